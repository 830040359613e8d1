// Package grid is what every file format reads into: rows of text cells, each
// row with its place, and each different text of a column stored once. A reader
// reports what the file holds and decides nothing about what it means.
package grid

import (
	"fmt"
	"math"
	"sort"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/matrix"
	"github.com/tway/tway/table"
)

// Limits on a grid.
const (
	MaxColumns  = 20_000
	MaxCellSize = 1 << 20       // bytes
	MaxCells    = 1_000_000_000 // held at once
	// MaxBatchRows lets any column of a batch be coded in 16 bits.
	MaxBatchRows = math.MaxUint16
)

// Grid is one rectangle of cells: a delimited file, a sheet, or a table of a
// document. Blank rows are not stored.
type Grid struct {
	Origin
	// Title is the sheet's name, the heading above a table, or the name of an outline or test function.
	Title string
	// Part marks one of the tables of a document. Those with the same columns form a suite.
	Part bool
	// Behaviour identifies the test function, scenario outline or CI job that the rows test, within and across files.
	// Grids of different behaviours are different suites, since one cannot fill another's gaps.
	Behaviour string
	// Model is set if the file declares the parameters and their values.
	Model *model.Model
	// Matrix is set if the rows are the jobs of a CI matrix.
	Matrix *matrix.Matrix

	// Header is set if the format itself names the columns, and is then not among the rows.
	Header     []string
	HeaderLine int
	// Uses is set, by column, if the format also settles that each row is a test.
	Uses    []Use
	Batches []Batch
	// Stored tells the types of the cells, by column, if the Source was Typed. It may be short, and hold nil.
	Stored []table.Stored

	// Merges lists the merged ranges, every cell of which holds the range's text.
	Merges []Span
	// Struck lists the filled cells whose whole text is struck through.
	Struck []Cell
	// Headings lists the lines of the rows that their style sets apart as headings, ascending.
	Headings []int
	// Hidden lists the lines of the rows that are hidden, ascending.
	Hidden []int32
	// Withdrawn, if set, says why none of the rows is run, as in "tagged @ignore".
	Withdrawn string
	// Verbatim marks what a machine wrote, in which letter case tells values apart.
	Verbatim bool
	// Separator is that of delimited text, and otherwise 0.
	Separator byte
	Warnings  []string
	// Decisions are what the reader settled, and Doubts what it could not. They are for a grid that has Uses.
	Decisions, Doubts []remedy.Question
	// Opaque lists the columns whose texts do not tell which values are equal, as where pytest has only numbered them.
	Opaque []int

	// Drain, if set, is called after each Add. It may take batches away, so that a large file is never held whole.
	Drain func(*Grid) error

	heldCells int
}

// Cell is a place in a grid: a line or row number from 1, and a column index from 0.
type Cell struct{ Line, Column int }

// Span is the cells from First to Last, both included.
type Span struct{ First, Last Cell }

// Holds reports whether a cell is one of them.
func (s Span) Holds(c Cell) bool {
	return s.First.Line <= c.Line && c.Line <= s.Last.Line && s.First.Column <= c.Column && c.Column <= s.Last.Column
}

// Use is what a format or a layout knows about a column.
type Use uint8

// The uses.
const (
	Unknown     Use = iota
	Input           // a parameter
	Expectation     // what a test should bring about
	Remark          // neither of these
	Axis            // a parameter whose name the file does not give
	TestName        // made up by the reader, like Outcome
	Outcome
)

// Origin names a grid's file, and what its line numbers count.
type Origin struct {
	File string
	// Sheet is set only in a workbook of several sheets.
	Sheet string
	// Rowed is set where lines are the rows of a sheet or a data set, and not lines of text.
	Rowed bool
	// RowFiles is set where each row is a whole file, by line from 1. File then names them all.
	RowFiles []string
}

// Files names what was read.
func (o Origin) Files() []string {
	if o.RowFiles != nil {
		return o.RowFiles
	}
	return []string{o.File}
}

// At is the place of a line and a column, which count from 1. Either may be 0.
func (o Origin) At(line, column int) coded.Place {
	if o.RowFiles != nil && line > 0 {
		return coded.Place{File: o.RowFiles[line-1]}
	}
	return coded.Place{File: o.File, Sheet: o.Sheet, Line: line, Column: column, Rowed: o.Rowed}
}

// Name is the file, with the sheet if there is one.
func (o Origin) Name() string { return o.At(0, 0).String() }

// Place names a line or row, as "legacy.csv:14" or "legacy.xlsx row 14".
func (o Origin) Place(line int) string { return o.At(line, 0).String() }

// Errorf describes a fault at a line or row.
func (o Origin) Errorf(line int, format string, args ...any) error {
	return fmt.Errorf("%s: %w", o.Place(line), fmt.Errorf(format, args...))
}

// CheckWidth refuses a row with too many columns.
func (o Origin) CheckWidth(line, width int) error {
	if width > MaxColumns {
		return o.Errorf(line, "a suite may have up to %s columns", words.Number(MaxColumns))
	}
	return nil
}

// CheckCell refuses a cell of too many bytes.
func (o Origin) CheckCell(line, size int) error {
	if size > MaxCellSize {
		return o.Errorf(line, "a cell may hold up to %d MB", MaxCellSize>>20)
	}
	return nil
}

// Add appends a batch of one row or more.
func (g *Grid) Add(batch Batch) error {
	const leastRowCost = 10 // cells, since a row's bookkeeping takes memory too
	if len(g.Batches) == 0 {
		g.heldCells = 0
	}
	g.heldCells += len(batch.Lines) * max(len(batch.Columns), leastRowCost)
	if g.heldCells > MaxCells {
		return g.Errorf(int(batch.Lines[0]), "a suite may have up to %s cells; draw a sample of its rows", words.Number(MaxCells))
	}
	g.Append(batch)
	if g.Drain != nil {
		return g.Drain(g)
	}
	return nil
}

// Append is Add for a batch that another grid has admitted already.
func (g *Grid) Append(batch Batch) {
	batch.first = g.Len()
	g.Batches = append(g.Batches, batch)
}

// Len counts the rows.
func (g *Grid) Len() int {
	if len(g.Batches) == 0 {
		return 0
	}
	last := &g.Batches[len(g.Batches)-1]
	return last.first + len(last.Lines)
}

// Width counts the columns.
func (g *Grid) Width() int {
	width := len(g.Header)
	for i := range g.Batches {
		width = max(width, len(g.Batches[i].Columns))
	}
	return width
}

// Locate returns the batch that holds a row, and the row's index in it.
func (g *Grid) Locate(row int) (*Batch, int) {
	after := sort.Search(len(g.Batches), func(i int) bool { return g.Batches[i].first > row })
	batch := &g.Batches[after-1]
	return batch, row - batch.first
}

// Text returns a cell.
func (g *Grid) Text(row, column int) string {
	batch, at := g.Locate(row)
	return batch.Text(at, column)
}

// Line returns the line or row number of a row.
func (g *Grid) Line(row int) int {
	batch, at := g.Locate(row)
	return int(batch.Lines[at])
}
