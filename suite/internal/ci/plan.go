package ci

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/matrix"
	"github.com/tway/tway/suite/internal/signs"
	"github.com/tway/tway/table"
)

// plan is the jobs that a matrix is to have.
type plan struct {
	*expansion
	wanted []wantedJob
	// newKeys are those of the columns that are added.
	newKeys []string
	// isOrdered is set if old jobs were put in another order on purpose.
	isOrdered bool
}

// wantedJob is a job with the index of the old one that it stands for, or noOrigin.
type wantedJob struct {
	job
	origin int
}

const noOrigin = -1

func (p *plan) wantedJobs() []job { return lists.Map(p.wanted, func(w wantedJob) job { return w.job }) }

// isKept reports whether a job is an old one with the same values.
func (p *plan) isKept(w wantedJob) bool {
	return w.origin != noOrigin && isSameJob(w.job, p.jobs[w.origin])
}

func (p *plan) countKept() int { return len(lists.Filter(p.wanted, p.isKept)) }

// changes reports whether the matrix has to be written. The order of new rows alone is no reason.
func (p *plan) changes() bool {
	hasSameJobs := len(p.wanted) == len(p.jobs) && p.countKept() == len(p.jobs)
	return !hasSameJobs || p.isOrdered
}

// planner turns the rows of a table into jobs.
type planner struct {
	*plan
	table   *edit.Table
	columns []column
	// compared are the parameters for which new rows have cells. An old job that agrees in them is the same job.
	compared []column
	// twins holds, by signature, indexes of the old jobs and then of the candidates. taken marks the old jobs that have a row.
	twins map[string][]int
	taken map[int]bool
}

// column is a key, and the id of its column in the table.
type column struct {
	id     int
	values *keyValues
}

func newPlan(e *expansion, t *edit.Table) (*plan, error) {
	p := &planner{plan: &plan{expansion: e, isOrdered: len(t.Rows.Moved) > 0}, table: t, taken: map[int]bool{}}
	rows := p.listRows()
	if err := p.listColumns(rows); err != nil {
		return nil, err
	}
	p.indexTwins(lists.Filter(rows, edit.IsNew))
	for _, row := range rows {
		wanted, err := p.jobOfRow(row)
		if err != nil {
			return nil, err
		}
		if len(wanted.values) == 0 {
			return nil, edit.Refuse("a job of %s would have no values", words.Quote(e.Name))
		}
		p.wanted = append(p.wanted, wanted)
	}
	return p.plan, nil
}

// listRows returns the rows of the edited table, and marks the old jobs among them as taken.
func (p *planner) listRows() []int {
	var rows []int
	for place := 0; place <= len(p.jobs); place++ {
		for _, row := range p.table.Rows.At(place) {
			if row != 0 && !p.table.Rows.Vacated[row] { // new rows may follow place 0, which is no job
				rows = append(rows, p.table.Occupant(row))
			}
		}
	}
	for _, row := range rows {
		if !edit.IsNew(row) {
			p.taken[row-1] = true
		}
	}
	return rows
}

// listColumns leaves out tway's own columns, such as the mark of an added test, which are of no use to a job.
func (p *planner) listColumns(rows []int) error {
	for place := -1; place < len(p.table.Grid.Header); place++ {
		ids := p.table.Columns.Added()[place]
		if place >= 0 {
			ids = slices.Insert(slices.Clone(ids), 0, place)
		}
		for _, id := range ids {
			key := p.table.Name(id)
			if edit.IsNew(id) && signs.IsOwn(key) {
				continue
			}
			texts := lists.Map(rows, func(row int) string { return p.table.Texts(row)[id] })
			p.columns = append(p.columns, column{id, p.newKeyValues(key, texts)})
			if edit.IsNew(id) {
				p.newKeys = append(p.newKeys, key)
			}
		}
	}
	return p.checkNewKeys()
}

func (p *planner) checkNewKeys() error {
	for _, key := range p.newKeys {
		if scalar, _ := p.system.escape(key); scalar != key || key == "" {
			return edit.Refuse("%s cannot be a key of a matrix", words.Quote(key))
		}
	}
	if !p.system.isTyped || len(p.newKeys) == 0 {
		return nil
	}
	return checkDistinct(slices.Concat(p.table.Grid.Header, p.newKeys))
}

// checkDistinct refuses keys that GitHub takes for one.
func checkDistinct(keys []string) error {
	for i, key := range keys {
		if at := slices.IndexFunc(keys[:i], func(other string) bool { return strings.EqualFold(key, other) }); at >= 0 {
			return fmt.Errorf("%s and %s would be one key of the matrix, since GitHub ignores letter case", words.Quote(keys[at]), words.Quote(key))
		}
	}
	return nil
}

func (p *planner) isParameter(key string) bool {
	return slices.ContainsFunc(p.Parameters, func(parameter matrix.Parameter) bool { return parameter.Name == key })
}

func (p *planner) indexTwins(newRows []int) {
	p.compared = lists.Filter(p.columns, func(c column) bool {
		isFilled := func(row int) bool { return p.table.Texts(row)[c.id] != "" }
		return p.isParameter(c.values.key) && slices.ContainsFunc(newRows, isFilled)
	})
	p.twins = map[string][]int{}
	for i, j := range slices.Concat(p.Jobs, p.Candidates) {
		signature := p.signature(func(c column) string { return j.Values[c.values.key] })
		p.twins[signature] = append(p.twins[signature], i)
	}
}

func (p *planner) signature(cell func(column) string) string {
	return fmt.Sprintf("%q", lists.Map(p.compared, func(c column) string { return valueKey(cell(c)) }))
}

// valueKey is what cells that name the same value have in common.
func valueKey(cell string) string { return words.Key(table.Plain(cell), true) }

// startOf returns the job that a row starts from. A new row that is an old job or a candidate gets all that job's keys.
func (p *planner) startOf(row int) wantedJob {
	if !edit.IsNew(row) {
		return wantedJob{p.jobs[row-1].clone(), row - 1}
	}
	twins := p.twins[p.signature(func(c column) string { return p.table.Texts(row)[c.id] })]
	if len(twins) == 0 || len(p.compared) == 0 {
		return wantedJob{origin: noOrigin}
	}
	twin := twins[max(slices.IndexFunc(twins, func(i int) bool { return !p.taken[i] }), 0)]
	switch {
	case twin >= len(p.jobs):
		return wantedJob{p.candidates[twin-len(p.jobs)].clone(), noOrigin}
	case p.taken[twin]:
		return wantedJob{p.jobs[twin].clone(), noOrigin}
	}
	p.taken[twin] = true
	return wantedJob{p.jobs[twin].clone(), twin}
}

func (p *planner) jobOfRow(row int) (wantedJob, error) {
	start := p.startOf(row)
	wanted := wantedJob{start.clone(), start.origin}
	var given []*node
	for _, c := range p.columns {
		value, err := p.valueOfCell(row, c, &start.job)
		switch {
		case err != nil:
			return wantedJob{}, err
		case value == nil:
			wanted.remove(c.values.key)
		default:
			wanted.set(value)
		}
		if value != nil && (p.isParameter(value.key) || value != start.get(value.key)) {
			given = append(given, value)
		}
	}
	if len(p.axes) > 0 && p.isOtherCombination(&start.job, &wanted.job) {
		wanted.job = p.decorated(given)
	}
	return wanted, nil
}

// valueOfCell returns nil if the job is to lack the key.
func (p *planner) valueOfCell(row int, c column, start *job) (*node, error) {
	old := start.get(c.values.key)
	cell, isSet := p.table.Texts(row)[c.id]
	fillsNothing := edit.IsNew(row) && cell == ""
	switch {
	case !edit.IsNew(c.id) && p.table.Columns.IsRemoved(c.id):
		return nil, nil
	case !isSet, fillsNothing && len(start.values) > 0:
		return old, nil
	case old != nil && valueKey(p.system.label(old)) == valueKey(cell):
		return old, nil
	case old == nil && valueKey(cell) == "" && len(start.values) > 0 && !edit.IsNew(c.id):
		return nil, nil // a key that a job lacks is read as the empty value
	}
	return c.values.valueOf(cell)
}

// isOtherCombination reports whether a job is new, or has another value of an axis than it had.
func (p *planner) isOtherCombination(start, wanted *job) bool {
	return len(start.values) == 0 || slices.ContainsFunc(p.axes, func(axis *node) bool {
		old := start.get(axis.key)
		return old != nil && old != wanted.get(axis.key)
	})
}

// decorated returns a job with some values, and the keys that include would add to it if the axes made it.
func (p *planner) decorated(given []*node) job {
	result := job{values: given}
	combination := result.object()
	var notes job
	for _, entry := range p.include {
		differs := func(member *node) bool {
			value := combination.getFolded(member.key)
			return p.axis(member.key) != nil && (value == nil || !matches(member, value))
		}
		if !slices.ContainsFunc(entry.children, differs) {
			notes.set(lists.Map(entry.children, p.withFirstSpelling)...)
		}
	}
	for _, note := range notes.values {
		if combination.getFolded(note.key) == nil {
			result.set(note)
		}
	}
	return result
}

func (p *planner) withFirstSpelling(member *node) *node {
	if at := slices.IndexFunc(p.Notes, func(key string) bool { return strings.EqualFold(key, member.key) }); at >= 0 {
		return member.withKey(p.Notes[at])
	}
	return member
}
