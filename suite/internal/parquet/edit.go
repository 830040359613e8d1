package parquet

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"

	pq "github.com/parquet-go/parquet-go"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/signs"
	"github.com/tway/tway/table"
)

// Edit writes a file again with some changes, and with its own schema, metadata and
// compression. It goes through the rows twice: first through those that are set or
// new, to see whether the schema can hold them, and then through all that are written.
func Edit(ctx context.Context, w io.Writer, file edit.File) (edit.Report, error) {
	s, err := open(ctx, &file.Source)
	if err != nil {
		return edit.Report{}, err
	}
	if !file.Tables[0].Changes() {
		_, err := io.Copy(w, io.NewSectionReader(file.At, 0, file.Size))
		return edit.Report{}, err
	}
	e := &editor{schema: s, table: file.Tables[0], origin: grid.Origin{File: file.Name, Rowed: true}, out: &output{w: w}}
	err = survive(func() error { return e.edit(ctx) })
	_, isRefusal := errors.AsType[*remedy.Question](err)
	switch {
	case e.out.err != nil:
		return edit.Report{}, e.out.err
	case err != nil && !isRefusal:
		return edit.Report{}, unreadable(ctx, file.Source, err)
	}
	return edit.Report{Notes: e.notes}, err
}

type editor struct {
	*schema
	table  *edit.Table
	origin grid.Origin
	out    *output

	paths      [][]step // by leaf of the file
	places     []place  // by column of the grid
	newColumns []int
	change     schemaChange
	// texts holds the text that was set, by the column and text that it reads back as.
	texts map[readBack]string
	notes []string
}

type readBack struct {
	column int
	text   string
}

func (e *editor) edit(ctx context.Context) error {
	e.paths = pathsOf(e.file.Root())
	e.places = e.schema.places(e.paths)
	e.texts = map[readBack]string{}
	e.change.relaxed = make([]bool, len(e.paths))
	if err := e.planColumns(); err != nil {
		return err
	}
	if err := e.eachRow(ctx, e.rows(e.isChanged), e.relax); err != nil {
		return err
	}
	e.noteRelaxed()
	return e.write(ctx)
}

func (e *editor) planColumns() error {
	columns := &e.table.Columns
	if len(columns.Moved)+len(columns.Vacated) > 0 || !columns.Removed().IsEmpty() {
		return edit.Refuse("%s: columns cannot be moved in Parquet or taken out of it", e.origin.Name())
	}
	for _, after := range slices.Sorted(maps.Keys(columns.Added())) {
		for _, column := range columns.Added()[after] {
			name := e.table.Name(column)
			if e.file.Root().Column(name) != nil || slices.Contains(e.change.added, name) {
				return edit.Refuse("%s already has a column %s", e.origin.Name(), words.Quote(name))
			}
			e.newColumns = append(e.newColumns, column)
			e.change.added = append(e.change.added, name)
		}
	}
	return nil
}

// rows yields those of the edited file that pass a test, in order.
func (e *editor) rows(test func(id int) bool) iter.Seq[int] {
	return func(yield func(int) bool) {
		count := 0
		for _, group := range e.file.RowGroups() {
			count += int(group.NumRows())
		}
		for line := 0; line <= count; line++ {
			for _, place := range e.table.Rows.At(line) {
				if id := e.table.Occupant(place); id != 0 && test(id) && !yield(id) {
					return
				}
			}
		}
	}
}

func (e *editor) isChanged(id int) bool {
	for column := range e.table.Texts(id) {
		if !edit.IsNew(column) {
			return true
		}
	}
	return edit.IsNew(id)
}

// eachRow visits rows with their old columns edited, and with the levels of the old schema.
func (e *editor) eachRow(ctx context.Context, ids iter.Seq[int], visit func(id int, row pq.Row) error) error {
	const movedValues = 1 << 21 // each window of moved rows may take a pass over the file
	values := pendingValues
	if len(e.table.Rows.Moved) > 0 {
		values = movedValues
	}
	old := &cursor{groups: e.file.RowGroups()}
	defer old.close()
	for window := range windows(ids, max(values/max(len(e.paths), 1), 1)) {
		rows, err := old.fetch(ctx, window)
		if err != nil {
			return err
		}
		for i, id := range window {
			row, err := e.editRow(id, rows[i])
			if err != nil {
				return err
			}
			if err := visit(id, row); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

func (e *editor) editRow(id int, old pq.Row) (pq.Row, error) {
	if !e.isChanged(id) {
		return old, nil
	}
	tree := assemble(e.file.Root(), e.paths, old)
	texts := e.table.Texts(id)
	for _, column := range slices.Sorted(maps.Keys(texts)) {
		if edit.IsNew(column) {
			continue
		}
		if err := e.set(tree, column, texts[column]); err != nil {
			return nil, edit.Refuse("%s: column %s: %v", e.origin.Name(), words.Quote(e.header[column]), err)
		}
	}
	var row pq.Row
	for leaf, path := range e.paths {
		row = tree.shred(row, path, leaf, 0, 0)
	}
	return row, nil
}

// set refuses two texts that the column's type would make one, such as the versions 3.1 and 3.10.
func (e *editor) set(tree *record, column int, text string) error {
	shown, err := e.places[column].set(tree, text)
	if err != nil || text == "" || e.places[column].kind != table.Real {
		return err
	}
	other, known := e.texts[readBack{column, shown}]
	losesZero := shown != text && signs.HasTrailingZero(text)
	if known && other != text && (losesZero || other != shown && signs.HasTrailingZero(other)) {
		return fmt.Errorf("it holds numbers, so %s and %s would be one value", words.Quote(other), words.Quote(text))
	}
	if !known && losesZero {
		e.notes = append(e.notes, fmt.Sprintf("column %s holds numbers, so %s is stored as %s", words.Quote(e.header[column]), text, shown))
	}
	e.texts[readBack{column, shown}] = text
	return nil
}

// relax makes optional the required leaves for which a row has no value.
func (e *editor) relax(_ int, row pq.Row) error {
	for _, value := range row {
		if leaf := value.Column(); lacksValue(value, e.leafAt(leaf)) {
			e.change.relaxed[leaf] = true
		}
	}
	return nil
}

func (e *editor) leafAt(leaf int) *pq.Column { return e.paths[leaf][len(e.paths[leaf])-1].Column }

func (e *editor) noteRelaxed() {
	var names []string
	for leaf, isRelaxed := range e.change.relaxed {
		if isRelaxed {
			names = append(names, nameOf(e.leafAt(leaf).Path()))
		}
	}
	if names != nil {
		e.notes = append(e.notes, fmt.Sprintf("some tests have no value for %s, so what was required is now optional", words.QuotedList(names)))
	}
}
