package xlsx

import (
	"context"
	"errors"
	"fmt"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/grid"
)

// Limits on a workbook.
const (
	MaxUnzippedSize = 512 << 20  // bytes
	MaxCells        = 20_000_000 // in the sheets that are read, with the empty ones to the left of a filled one
)

// ErrTooLarge refuses a workbook over MaxUnzippedSize.
var ErrTooLarge = fmt.Errorf("a workbook may unpack to %d MB; save the sheet as a CSV or Parquet file, which may be larger", MaxUnzippedSize>>20)

var errTooManyCells = fmt.Errorf("a workbook may span up to %s cells; clear stray cells far to the right, or save the sheet as a CSV file", words.Number(MaxCells))

const bareFormulaWarning = "some formulas have no saved result and count as empty; open the workbook in a spreadsheet and save it"

// Read returns a grid for each visible worksheet that has cells, in the
// workbook's order, or else only for source.Sheet, which may be hidden.
func Read(ctx context.Context, source grid.Source) (grid.File, error) {
	file, err := read(ctx, source)
	if ctx.Err() != nil {
		return grid.File{}, ctx.Err()
	}
	return file, err
}

func read(ctx context.Context, source grid.Source) (grid.File, error) {
	book, err := openWorkbook(ctx, source)
	if err != nil {
		return grid.File{}, fmt.Errorf("%s: %w", words.Printable(source.Name), err)
	}
	book.isTyped = source.Typed
	if source.Sheet != "" {
		return book.readNamed(ctx, source.Sheet)
	}
	return book.readVisible(ctx)
}

func (w *workbook) readNamed(ctx context.Context, name string) (grid.File, error) {
	entry, err := w.findSheet(name)
	if err != nil {
		return grid.File{}, err
	}
	g, err := w.readGrid(ctx, entry)
	if err != nil {
		return grid.File{}, err
	}
	if g.Len() == 0 {
		return grid.File{}, noCells(g.Name()+": the sheet has no cells", g.Warnings)
	}
	return grid.File{Grids: []*grid.Grid{g}}, nil
}

func (w *workbook) findSheet(name string) (sheetEntry, error) {
	var names []string
	var found *sheetEntry
	for i, entry := range w.sheets {
		names = append(names, entry.name)
		// "Plan" and "Plan " can be two sheets, so the exact name comes first.
		if entry.name == name {
			return entry, nil
		}
		if found == nil && words.Key(entry.name, false) == words.Key(name, false) {
			found = &w.sheets[i]
		}
	}
	if found == nil {
		return sheetEntry{}, fmt.Errorf("%s: no sheet named %s; %s", words.Printable(w.file), words.Quote(name), words.Suggest(name, names))
	}
	return *found, nil
}

func (w *workbook) readVisible(ctx context.Context) (grid.File, error) {
	var file grid.File
	var hidden []string
	for _, entry := range w.sheets {
		if entry.hidden {
			if w.mayHaveCells(ctx, entry) {
				hidden = append(hidden, entry.name)
			}
			continue
		}
		g, err := w.readGrid(ctx, entry)
		if err != nil {
			return grid.File{}, err
		}
		if g.Len() == 0 {
			file.Warnings = append(file.Warnings, g.Warnings...)
			continue
		}
		file.Grids = append(file.Grids, g)
	}

	name := words.Printable(w.file)
	switch {
	case len(file.Grids) == 0 && len(hidden) == 0:
		return grid.File{}, noCells(name+": the workbook has no cells", file.Warnings)
	case len(file.Grids) == 0:
		return grid.File{}, remedy.Ask("%s: the only sheets with cells are hidden (%s)", name, words.QuotedList(hidden)).
			With(remedy.Sheet.Set(words.Printable(hidden[0]), "to read a hidden sheet"))
	case len(hidden) == 1:
		file.Warnings = append(file.Warnings, fmt.Sprintf("%s: the hidden sheet %s was not read", name, words.Quote(hidden[0])))
	case len(hidden) > 1:
		file.Warnings = append(file.Warnings, fmt.Sprintf("%s: the hidden sheets %s were not read", name, words.QuotedList(hidden)))
	}
	return file, nil
}

// noCells is the error of finding nothing. The only warning that a sheet can
// have is of formulas, which may then be the reason.
func noCells(message string, warnings []string) error {
	if len(warnings) > 0 {
		message += ": " + bareFormulaWarning
	}
	return errors.New(message)
}

// mayHaveCells reads no further than the first row. Damage to a sheet that
// nobody asked for is no reason to refuse the others.
func (w *workbook) mayHaveCells(ctx context.Context, entry sheetEntry) bool {
	s := sheet{book: w, firstRowOnly: true}
	err := s.read(ctx, entry)
	return err != nil || len(s.rows) > 0
}

func (w *workbook) readGrid(ctx context.Context, entry sheetEntry) (*grid.Grid, error) {
	g := &grid.Grid{Origin: grid.Origin{File: w.file, Rowed: true}, Title: entry.name}
	if len(w.sheets) > 1 {
		g.Sheet = entry.name
	}
	s := sheet{book: w, origin: g.Origin}
	if w.isTyped {
		s.types = newSheetTypes(w)
	}
	if err := s.read(ctx, entry); err != nil {
		return nil, err
	}
	if err := s.fillMerges(); err != nil {
		return nil, err
	}
	g.Merges = s.merges
	g.Struck = s.struckCells()
	g.Hidden = s.hidden
	if w.isTyped {
		g.Stored = s.types.Stored()
	}
	if s.hasBareFormula {
		g.Warnings = append(g.Warnings, g.Name()+": "+bareFormulaWarning)
	}
	return g, w.texts.addBatches(g, s.rows)
}
