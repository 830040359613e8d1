package suite

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/layout"
	"github.com/tway/tway/suite/internal/signs"
	"github.com/tway/tway/table"
)

// Revise returns the revision of the suite's files.
func (s source) Revise(describe func() (coded.Revision, error)) table.Revision {
	r := s.revision()
	r.plan = func() (*plan, error) {
		wanted, err := describe()
		if err != nil {
			return nil, err
		}
		p := &plan{}
		return p, s.revise(wanted, p)
	}
	r.configs = func() (*configTests, error) {
		wanted, err := describe()
		return s.reviseConfigs(wanted), err
	}
	return r
}

// revision has the suite's files, and no changes yet.
func (s source) revision() *revision {
	return &revision{reader: s.reader, parts: lists.Map(s.members, func(m member) *part { return m.part })}
}

// reviser undoes what a binder did: it shares out a suite's revision among its tables, in their own rows and columns.
type reviser struct {
	source
	coded.Revision
	plan *plan
	// keys holds what keyOf has found, by column and text.
	keys map[int]map[string]string
}

func (s source) revise(wanted coded.Revision, p *plan) error {
	r := &reviser{source: s, Revision: wanted, plan: p, keys: map[int]map[string]string{}}
	revisions, err := r.shareOld()
	if err != nil {
		return err
	}
	added, err := r.shareNew()
	if err != nil {
		return err
	}
	for i, m := range s.members {
		if err := r.complete(m, &revisions[i], added[i]); err != nil {
			return err
		}
		if err := p.add(m.part, revisions[i]); err != nil {
			return err
		}
	}
	return nil
}

// locate returns the index among the members of a test's table, and its row there.
func (r *reviser) locate(test int) (member, row int) {
	origin := r.frame.origin(r.first + test)
	member = memberOf(r.members, origin)
	return member, origin - r.members[member].first
}

// rowsOf returns a test's row in its table, and those below that go with it.
func (r *reviser) rowsOf(test int) []int {
	member, row := r.locate(test)
	first := r.members[member].first
	rows := []int{row}
	for _, further := range r.frame.continuations[first+row] {
		if further.belongs && further.origin < first+r.members[member].Len() {
			rows = append(rows, further.origin-first)
		}
	}
	return rows
}

// shareOld says for each table which rows stay. A row that lists values stays if any of its tests does.
func (r *reviser) shareOld() ([]layout.Revision, error) {
	revisions := make([]layout.Revision, len(r.members))
	settled := make([][]bool, len(r.members))
	for i, m := range r.members {
		settled[i] = make([]bool, m.Len())
	}
	previous, rows := 0, 0
	for _, test := range r.Kept {
		i, row := r.locate(test)
		if i < previous {
			return nil, edit.Refuse("%s holds the tests in several tables, which a new order would mix", words.Printable(r.members[i].File))
		}
		previous = i
		if !settled[i][row] {
			settled[i][row] = true
			revisions[i].Kept = append(revisions[i].Kept, r.rowsOf(test)...)
			rows++
		}
	}
	staying := 0
	for test := range r.Len() {
		if i, row := r.locate(test); settled[i][row] {
			staying++
		} else if r.isFirstOfRow(test) {
			revisions[i].Dropped = append(revisions[i].Dropped, r.rowsOf(test)...)
		}
	}
	if staying > len(r.Kept) {
		r.plan.note(fmt.Sprintf("a row that lists values stays whole, so the file has %s in %s", words.Count(staying, "test"), words.Count(rows, "row")))
	}
	return revisions, nil
}

func (r *reviser) isFirstOfRow(test int) bool {
	return test == 0 || r.frame.origin(r.first+test-1) != r.frame.origin(r.first+test)
}

// shareNew gives each new test to a table that is run: the last of those whose constant columns it agrees with best.
func (r *reviser) shareNew() ([][][]string, error) {
	added := make([][][]string, len(r.members))
	if len(r.Added) == 0 {
		return added, nil
	}
	constants := lists.Map(r.members, r.constantsOf)
	for _, cells := range r.Added {
		best, bestFit := -1, 0
		for i, m := range r.members {
			if fit := r.fit(cells, constants[i]); m.Withdrawn == "" && m.Len() > 0 && (best < 0 || fit >= bestFit) {
				best, bestFit = i, fit
			}
		}
		if best < 0 {
			return nil, edit.Refuse("%s has no table that is run, to which tests could be added", words.Printable(r.members[0].File))
		}
		added[best] = append(added[best], cells)
	}
	return added, nil
}

// constantsOf returns the value of each parameter that has just one in a table, as under a heading such as "On Linux".
func (r *reviser) constantsOf(m member) map[int]string {
	constants := map[int]string{}
	for own, c := range m.columns {
		if len(r.members) == 1 || !slices.Contains(r.Parameters, c) {
			continue
		}
		keys := lists.Map(m.Texts(own).List, func(text string) string { return r.keyOf(c, text) })
		if len(slices.Compact(keys)) == 1 {
			constants[c] = keys[0]
		}
	}
	return constants
}

// fit counts the constants that a test has, or else is less than 0 by those that it lacks.
func (r *reviser) fit(cells []string, constants map[int]string) int {
	lacking := 0
	for c, key := range constants {
		if r.keyOf(c, cells[c]) != key {
			lacking++
		}
	}
	if lacking > 0 {
		return -lacking
	}
	return len(constants)
}

// keyOf is equal for the spellings of one value.
func (r *reviser) keyOf(c int, text string) string {
	if r.keys[c] == nil {
		r.keys[c] = map[string]string{}
	}
	key, known := r.keys[c][text]
	if known {
		return key
	}
	key = r.reader.key(table.Plain(text))
	if r.reader.Model != nil && c < len(r.columns) && r.columns[c].Role == coded.Parameter {
		if value, _ := r.reader.columnMatcher(r.columns[c].Parameter, []string{text}).match(text); value != model.Empty {
			key = fmt.Sprint("\x00", value)
		}
	}
	r.keys[c][text] = key
	return key
}

// complete gives a table's revision its changed and its new tests.
func (r *reviser) complete(m member, revision *layout.Revision, added [][]string) error {
	changed, err := r.changesIn(m)
	if err != nil {
		return err
	}
	if len(revision.Dropped)+len(added)+len(changed) > 0 || !slices.IsSorted(revision.Kept) {
		r.writeOutRepeats(changed)
	}
	for _, cells := range added {
		for _, j := range r.frame.joins {
			cells[j.column] = j.text(func(c int) string { return cells[c] })
		}
	}
	columns, err := r.columnsFor(m, changed, added)
	if err != nil {
		return err
	}
	revision.Names = lists.Map(columns[len(m.columns):], func(c int) string { return r.Names[c] })
	revision.Changed = map[int]map[int]string{}
	for row, texts := range changed {
		revision.Changed[row] = map[int]string{}
		for own, c := range columns {
			if text, isSet := texts[c]; isSet {
				revision.Changed[row][own] = text
			}
		}
	}
	for _, cells := range added {
		revision.Added = append(revision.Added, lists.Map(columns, func(c int) string { return cells[c] }))
	}
	for own, c := range columns {
		if slices.Contains(r.Parameters, c) || r.frame.isJoined(c) {
			revision.Parameters = append(revision.Parameters, own)
		}
	}
	revision.Key = func(own int, text string) string { return r.keyOf(columns[own], text) }
	if len(added) > 0 {
		_, end := r.frame.rowsOf(m)
		_, revision.Like = r.locate(end - 1 - r.first)
		r.noteExpectations(m)
	}
	return nil
}

// changesIn returns the new texts of a table's old tests, by its row and the suite's column.
func (r *reviser) changesIn(m member) (map[int]map[int]string, error) {
	changed := map[int]map[int]string{}
	for _, test := range slices.Sorted(maps.Keys(r.Changed)) {
		i, row := r.locate(test)
		if r.members[i].part != m.part {
			continue
		}
		if !r.isFirstOfRow(test) || test+1 < r.Len() && !r.isFirstOfRow(test+1) {
			return nil, edit.Refuse("%s lists several tests, of which one would change", r.Place(test))
		}
		texts := maps.Clone(r.Changed[test])
		for _, j := range r.frame.joins {
			texts[j.column] = j.text(func(c int) string {
				if text, isSet := texts[c]; isSet {
					return text
				}
				return r.Cell(test, c)
			})
		}
		changed[row] = texts
	}
	return changed, nil
}

// writeOutRepeats fills the blanks that repeat the value above, which other rows around them would give another meaning.
func (r *reviser) writeOutRepeats(changed map[int]map[int]string) {
	for _, c := range r.frame.filledDown {
		r.plan.note("a value that blank cells repeated is now written in each of them")
		for _, test := range r.Kept {
			_, row := r.locate(test)
			if _, isSet := changed[row][c]; isSet || grid.Filled(r.members[0].Text(row, c)) {
				continue
			}
			if changed[row] == nil {
				changed[row] = map[int]string{}
			}
			changed[row][c] = r.Cell(test, c)
		}
	}
}

// columnsFor returns the suite's column for each of a table's, and then those that it must gain.
func (r *reviser) columnsFor(m member, changed map[int]map[int]string, added [][]string) ([]int, error) {
	filled := make([]bool, len(r.Names))
	for _, texts := range changed {
		for c, text := range texts {
			filled[c] = filled[c] || text != ""
		}
	}
	for _, cells := range added {
		for c, text := range cells {
			filled[c] = filled[c] || text != ""
		}
	}
	columns := slices.Clone(m.columns)
	for c, name := range r.Names {
		switch {
		case !filled[c] || slices.Contains(m.columns, c) || r.frame.isPart(c) || !m.takesColumn(name):
		case !m.HasHeader():
			return nil, edit.Refuse("%s has no header, so it cannot gain the column %s", m.Name(), words.Quote(name))
		default:
			columns = append(columns, c)
		}
	}
	return columns, nil
}

// takesColumn is false for a column of tway's own that a table is better without. The mark of
// added tests would change every line of a document, and in a matrix any column is a key of the jobs.
func (p *part) takesColumn(name string) bool {
	if p.Matrix != nil {
		return !signs.IsOwn(name)
	}
	return name != coded.AddedColumn || !p.format.byExtension && p.Layout != coded.Crosstab && p.HasHeader()
}

// noteExpectations tells what is left to do in a table that has gained tests.
func (r *reviser) noteExpectations(m member) {
	var names []string
	for own, use := range m.Uses {
		if use == grid.Expectation && !slices.Contains(r.Parameters, m.columns[own]) {
			names = append(names, strings.TrimSpace(m.Header[own]))
		}
	}
	if names != nil {
		r.plan.note("the new tests need their expected values, in " + words.QuotedList(names))
	}
}
