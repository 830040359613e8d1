package coded

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/tway/tway/model"
	"github.com/tway/tway/table"
)

// Addition is new tests of a model, alone or to be added to a suite of it.
type Addition struct {
	Model *model.Model
	Tests [][]model.Code
	To    *Suite // may be nil
	// Changes holds, by row, what some tests of that suite become.
	Changes map[int][]model.Code
	// Note names a further column, if any, whose cell for each test NoteOf gives.
	Note   string
	NoteOf func(test int) string
}

// Sheet returns the tests to write. They get the columns of the suite that they are added to, IDs that
// continue its series, and a mark in AddedColumn. Unless only the new ones are wanted, the old rows come first.
// A changed one loses its result, and has the parameters that changed in ChangedColumn. In the format of
// the suite's file, a sheet with the old rows is that file, edited.
func (a Addition) Sheet(spelling model.Spelling, onlyNew bool) table.Sheet {
	var oldRows []int
	var revision table.Revision
	if a.To != nil && !onlyNew {
		oldRows = a.To.allRows()
		revision = a.To.Source.Revise(func() (Revision, error) { return a.revision(oldRows, spelling) })
	}
	layout := a.layOut(oldRows)
	return table.Sheet{Fields: layout.fields, Revision: revision, Rows: func(write func([]string) error) error {
		w := a.newWriter(layout, spelling, write)
		if err := w.writeOld(oldRows); err != nil {
			return err
		}
		return w.writeNew()
	}}
}

// additionLayout says where things stand in the sheet of an Addition.
type additionLayout struct {
	fields []table.Field
	// columns holds that of each parameter, or -1 for a hidden one.
	columns []int
	// The columns that tway adds, each of which is set only if it is needed.
	withdrawn, added, changed, note int
}

func (a Addition) layOut(oldRows []int) additionLayout {
	var l additionLayout
	l.columns = slices.Repeat([]int{-1}, len(a.Model.Parameters))
	if a.To != nil {
		l.fields, l.withdrawn = a.To.fieldsOf(oldRows)
		l.columns = a.To.ParameterColumns()
	}
	for _, p := range a.Model.Written() {
		if l.columns[p] < 0 {
			l.columns[p] = len(l.fields)
			l.fields = append(l.fields, Field(a.Model, p))
		}
	}
	if a.To != nil {
		l.fields, l.added = withField(l.fields, AddedColumn)
	}
	if len(a.Changes) > 0 {
		l.fields, l.changed = withField(l.fields, ChangedColumn)
	}
	if a.Note != "" {
		l.fields, l.note = withField(l.fields, a.Note)
	}
	return l
}

type additionWriter struct {
	Addition
	additionLayout
	speller *model.Speller
	// spellings holds the suite's own, by parameter. They are found on demand.
	spellings []map[model.Code]string
	// featureSpellings are those that the suite has in any feature's column, for a value that its own column lacks.
	featureSpellings func() [2]string
	// keepsPadding is set within the suite's own file, where a value without its stray spaces would be a second spelling.
	keepsPadding bool
	write        func(row []string) error
}

func (a Addition) newWriter(layout additionLayout, spelling model.Spelling, write func(row []string) error) additionWriter {
	spellings := make([]map[model.Code]string, len(a.Model.Parameters))
	return additionWriter{
		Addition: a, additionLayout: layout, speller: a.Model.NewSpeller(spelling), write: write,
		spellings: spellings, featureSpellings: sync.OnceValue(a.To.featureSpellings),
	}
}

func (w additionWriter) writeOld(rows []int) error {
	cells := make([]string, len(w.fields))
	for _, row := range rows {
		w.To.fill(cells, row, w.withdrawn)
		if test, isChanged := w.Changes[row]; isChanged {
			for column, text := range w.changes(row, test) {
				cells[column] = text
			}
		}
		if err := w.To.writeTest(cells, row, w.write); err != nil {
			return err
		}
	}
	return nil
}

// changes returns the cells that an old test gets, by column. Those that keep their value stay as they are spelt.
func (w additionWriter) changes(row int, test []model.Code) map[int]string {
	cells := map[int]string{}
	var names []string
	for p, value := range test[:len(w.Model.Shown())] {
		if value != w.To.Cells[p][row] {
			cells[w.columns[p]] = w.spell(p, value)
			names = append(names, w.Model.Parameters[p].Name)
		}
	}
	cells[w.changed] = strings.Join(names, ", ")
	if result := w.To.ColumnWith(Result); result >= 0 {
		cells[result] = ""
	}
	return cells
}

func (w additionWriter) writeNew() error {
	cells := make([]string, len(w.fields))
	var ids *idSeries
	if w.To != nil {
		cells[w.added] = "yes"
		ids = w.To.idSeries()
	}
	for i, test := range w.Tests {
		for p, value := range test[:len(w.Model.Shown())] {
			cells[w.columns[p]] = w.spell(p, value)
		}
		if ids != nil {
			cells[ids.column] = ids.next()
		}
		if w.Note != "" {
			cells[w.note] = w.NoteOf(i)
		}
		if err := w.write(cells); err != nil {
			return err
		}
	}
	return nil
}

// spell writes a value as its parameter's column does, which if it is a flag must stay one.
func (w additionWriter) spell(parameter int, value model.Code) string {
	column := w.columns[parameter]
	if w.To == nil || column >= len(w.To.Columns) {
		return w.speller.Spell(parameter, value)
	}
	if flag := w.To.Columns[column]; flag.Mark != "" {
		if value == flag.Marked {
			return flag.Mark
		}
		return ""
	}
	if w.spellings[parameter] == nil {
		w.spellings[parameter] = w.To.spellingsOf(parameter, column)
	}
	if own, used := w.spellings[parameter][value]; used {
		if w.keepsPadding {
			return own
		}
		return strings.TrimSpace(own)
	}
	if w.Model.Parameters[parameter].Feature && w.featureSpellings()[value] != "" {
		return w.featureSpellings()[value]
	}
	return w.speller.Spell(parameter, value)
}

// spellingsOf returns how the last test with each value spells it, such as "1,50" for 1.5.
// It leaves out classes and values with aliases, whose spellings take turns.
func (s *Suite) spellingsOf(parameter, column int) map[model.Code]string {
	spellings := map[model.Code]string{}
	values := s.Model.Parameters[parameter].Values
	for row, code := range slices.Backward(s.Cells[parameter]) {
		if _, known := spellings[code]; !known && code != model.Empty && !values[code].IsClass() && len(values[code].Aliases) == 0 {
			spellings[code] = s.Source.Cell(row, column)
		}
		if len(spellings) == len(values) {
			break
		}
	}
	return spellings
}

// featureSpellings returns how the first features that are off and on spell that, leaving out flags.
func (s *Suite) featureSpellings() (spellings [2]string) {
	for c, column := range s.Columns {
		if column.Role != Parameter || column.Mark != "" || !s.Model.Parameters[column.Parameter].Feature {
			continue
		}
		for value, text := range s.spellingsOf(column.Parameter, c) {
			spellings[value] = cmp.Or(spellings[value], strings.TrimSpace(text))
		}
	}
	return spellings
}
