package xlsx

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/xlsx/formula"
	"github.com/tway/tway/suite/internal/xlsx/move"
)

// editor carries out an edit. Its steps go on after a fault, which the draft keeps.
type editor struct {
	*draft
	book  *workbook
	table *edit.Table
	plan  *move.Plan
	notes []string

	sheets []*oldSheet // by index in the workbook; nil for a chart or the like
	edited *oldSheet
	styles *styleTable
	lines  lineIndex

	// texts holds those that are set, and fills the first cell of the merged range whose text a cell takes over.
	texts byPosition[string]
	fills byPosition[formula.Point]
	// headings marks the texts that name a column of a list object, which must be stored as strings.
	headings map[formula.Point]bool

	lists            map[string]*listObject // by name in upper case
	deadLinks        int                    // hyperlinks that are dropped, since they led to what is removed
	recalculates     bool                   // some formula is written without a result
	testsLackResults bool                   // and one such is in the table
}

// byPosition holds something for some cells of the edited sheet, by row and column.
type byPosition[T any] map[int]map[int]T

func (m byPosition[T]) get(at formula.Point) (T, bool) {
	value, found := m[at[formula.Rows]][at[formula.Columns]]
	return value, found
}

func (m byPosition[T]) put(at formula.Point, value T) {
	if m[at[formula.Rows]] == nil {
		m[at[formula.Rows]] = map[int]T{}
	}
	m[at[formula.Rows]][at[formula.Columns]] = value
}

func (m byPosition[T]) delete(at formula.Point) { delete(m[at[formula.Rows]], at[formula.Columns]) }

// Edit writes a workbook again with changes to one table. Parts that the
// changes do not bear on are copied. If it refuses, it has written nothing.
func Edit(ctx context.Context, w io.Writer, file edit.File) (edit.Report, error) {
	e, err := prepare(ctx, file)
	if ctx.Err() != nil {
		return edit.Report{}, ctx.Err()
	}
	if err != nil {
		return edit.Report{}, fmt.Errorf("%s: %w", words.Printable(file.Name), err)
	}
	return edit.Report{Notes: e.notes}, e.write(ctx, w)
}

func prepare(ctx context.Context, file edit.File) (*editor, error) {
	if len(file.Tables) != 1 {
		return nil, edit.Refuse("only one table of a workbook can be edited at a time")
	}
	book, err := openWorkbook(ctx, file.Source)
	if err != nil {
		return nil, err
	}
	e := &editor{
		draft:    newDraft(book.parts),
		book:     book,
		table:    file.Tables[0],
		texts:    byPosition[string]{},
		fills:    byPosition[formula.Point]{},
		headings: map[formula.Point]bool{},
		lists:    map[string]*listObject{},
	}
	if e.table.Changes() {
		e.change(ctx)
	}
	e.suitExtension(file.Extension)
	return e, e.err
}

func (e *editor) change(ctx context.Context) {
	steps := []func(){
		func() { e.readSheets(ctx) },
		e.makePlan,
		e.placeTexts,
		e.moveMerges,
		e.moveLists,
		e.dropNeedlessTexts,
		e.rewriteFormulas,
		e.moveSheetRanges,
		e.moveColumns,
		e.moveAttachments,
		func() { e.writeRows(ctx) },
		e.writeFormulasElsewhere,
		e.askForCalculation,
	}
	for _, step := range steps {
		e.fail(ctx.Err())
		if e.err != nil {
			return
		}
		step()
	}
}

func (e *editor) readSheets(ctx context.Context) {
	index := slices.IndexFunc(e.book.sheets, func(s sheetEntry) bool { return s.name == e.table.Grid.Title && s.part != "" })
	if index < 0 {
		e.fail(errors.New("no sheet named " + words.Quote(e.table.Grid.Title)))
		return
	}
	e.sheets = make([]*oldSheet, len(e.book.sheets))
	for i, entry := range e.book.sheets {
		if entry.part != "" {
			e.sheets[i] = e.readOldSheet(ctx, i)
		}
	}
	e.edited = e.sheets[index]
	e.edited.columns = e.edited.columnFormats()
	e.styles = &styleTable{draft: e.draft, book: e.book, part: stylesPart(e.linksOf(e.book.main))}
}

// worksheets lists the sheets that have cells.
func (e *editor) worksheets() []*oldSheet {
	return slices.DeleteFunc(slices.Clone(e.sheets), func(s *oldSheet) bool { return s == nil })
}

func (e *editor) note(format string, args ...any) {
	e.notes = append(e.notes, fmt.Sprintf(format, args...))
}

// loseResult records that a formula is written without its result.
func (e *editor) loseResult(c *formulaCell) {
	e.recalculates = true
	e.testsLackResults = e.testsLackResults || e.plan.InTable(c.site)
}

// askForCalculation leaves it to the spreadsheet to work out the order of the formulas again, and any missing results.
func (e *editor) askForCalculation() {
	e.dropLinked(e.book.main, "calcChain")
	if !e.recalculates {
		return
	}
	root := e.tree(e.book.main)
	settings := root.child("calcPr")
	if settings == nil {
		settings = root.sibling("calcPr")
		at := 0
		for i, child := range root.children {
			if slices.Contains([]string{"sheets", "functionGroups", "externalReferences", "definedNames"}, child.name) {
				at = i + 1
			}
		}
		root.children = slices.Insert(root.children, at, settings)
	}
	settings.set("fullCalcOnLoad", "1")
	if e.testsLackResults {
		e.note("some formulas among the tests have no result until the workbook is opened in a spreadsheet and saved")
	}
}
