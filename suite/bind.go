package suite

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/grid"
)

// binder turns a frame into coded tests. It settles each column's role, then which rows are tests, then their values.
type binder struct {
	*reader
	frame   *frame
	columns []coded.Column // with no Role until it is settled
	cells   []*grid.Texts  // by column
	// featureSigns is nil unless the table has some.
	featureSigns *featureSigns

	decisions, doubts []remedy.Question
	warnings          []string
	leftOut           map[*part][]coded.LeftOut
}

// bind settles roles and values over all tables together, then cuts out each list's suite.
func (r *reader) bind(ctx context.Context, lists [][]*part) ([]*Suite, error) {
	if r.Model != nil {
		if err := r.Model.Validate(); err != nil {
			return nil, err
		}
	}
	parts := slices.Concat(lists...)
	for _, p := range parts {
		if p.Err != nil {
			return nil, p.Err
		}
	}
	b, err := r.newBinder(parts)
	if err != nil {
		return nil, err
	}
	members := make([][]member, len(lists))
	rest := b.frame.members
	for i, list := range lists {
		members[i], rest = rest[:len(list)], rest[len(list):]
	}
	if err := b.checkHasTests(members); err != nil {
		return nil, err
	}
	if err := b.findTests(ctx); err != nil {
		return nil, err
	}
	if err := b.checkHasTests(members); err != nil {
		return nil, err
	}
	return b.suites(ctx, members)
}

func (r *reader) newBinder(parts []*part) (*binder, error) {
	own, err := r.withModelOf(parts).withMatricesOf(parts)
	if err != nil {
		return nil, err
	}
	b := &binder{reader: own, frame: newFrame(parts, r.columnKey), leftOut: map[*part][]coded.LeftOut{}}
	for _, p := range parts {
		b.warnings = append(b.warnings, p.Warnings...)
		if p.Model != nil && p.Model == b.Model {
			b.warnings = append(b.warnings, p.Model.Warnings...)
		}
		for _, doubt := range p.Doubts {
			b.doubt(&doubt)
		}
	}
	b.columns = make([]coded.Column, len(b.frame.Header))
	for c := range b.columns {
		b.columns[c].Name = b.frame.name(c)
	}
	return b, nil
}

// findTests settles the roles, and leaves the frame with a whole row for each test.
func (b *binder) findTests(ctx context.Context) error {
	for _, stage := range []func(context.Context) error{b.gatherCells, b.assignRoles, b.dropOtherRows, b.fillDown, b.expand} {
		if err := stage(ctx); err != nil {
			return err
		}
	}
	return nil
}

// withModelOf returns the reader for tables of which one may have brought a model. That counts unless the options pick the columns.
func (r *reader) withModelOf(parts []*part) *reader {
	at := slices.IndexFunc(parts, func(p *part) bool { return p.Model != nil })
	if at < 0 || r.Model != nil || r.NoParameters || len(r.Columns) > 0 {
		return r
	}
	options := r.Options
	options.Model = parts[at].Model
	return newReader(options)
}

// ErrNoTests is the error of a table with nothing below its header. Its text follows the file's name.
var ErrNoTests = errors.New("has no tests; a suite is a header of parameter names, then a row for each test")

func (b *binder) checkHasTests(lists [][]member) error {
	for _, members := range lists {
		if s := b.sourceOf(members); s.Len() == 0 {
			return grid.NoSuite{Err: fmt.Errorf("%s %w", describe(members), ErrNoTests), Reason: "a table with no tests"}
		}
	}
	return nil
}

func (b *binder) sourceOf(members []member) source {
	first, _ := b.frame.rowsOf(members[0])
	_, end := b.frame.rowsOf(members[len(members)-1])
	return source{frame: b.frame, reader: b.reader, members: members, columns: b.columns, first: first, end: end}
}

// gatherCells finds the different texts of every column, as is needed whenever the rows change.
func (b *binder) gatherCells(ctx context.Context) error {
	b.cells = make([]*grid.Texts, len(b.columns))
	return parallel.Each(ctx, len(b.cells), func(c int) error {
		b.cells[c] = b.frame.Texts(c)
		return nil
	})
}

func (b *binder) suites(ctx context.Context, lists [][]member) ([]*Suite, error) {
	outcomes, err := b.outcomes()
	if err != nil {
		return nil, err
	}
	m, cells, err := b.encode(ctx)
	if err != nil {
		return nil, err
	}
	suites := make([]*Suite, len(lists))
	for i, members := range lists {
		suites[i] = b.suite(members, m, cells, outcomes)
	}
	b.nameParametersInDoubts()
	for _, s := range suites {
		s.Doubts = b.doubts
	}
	suites[0].Warnings = b.warnings
	return suites, nil
}

func (b *binder) nameParametersInDoubts() {
	for _, doubt := range b.doubts {
		for i := range doubt.Settings {
			if setting := &doubt.Settings[i]; setting.Value == allParameters {
				setting.Value = strings.Join(b.names(b.withRole(coded.Parameter)), ",")
			}
		}
	}
}

func (b *binder) suite(members []member, m *model.Model, cells [][]model.Code, outcomes []coded.Outcome) *Suite {
	rows := b.sourceOf(members)
	s := &Suite{Name: describe(members), Model: m, Inferred: b.Model == nil, Columns: b.columns, Source: rows, Withdrawn: b.withdrawn(members)}
	for _, column := range cells {
		s.Cells = append(s.Cells, column[rows.first:rows.end:rows.end])
	}
	if c := s.ColumnWith(coded.Result); c >= 0 && b.frame.Slice(rows.first, rows.end).Holds(c, grid.Filled) {
		s.Outcomes = outcomes[rows.first:rows.end:rows.end]
		for row := range s.Withdrawn {
			s.Outcomes[row] = coded.NotRun
		}
		for _, m := range members {
			if !slices.Contains(m.columns, c) && m.Len() > 0 {
				b.warn("%s has no column %s, so its tests count as planned but not executed", m.Name(), words.Quote(b.columns[c].Name))
			}
		}
	}
	s.Reading = b.reading(members)
	s.Aliases = []string{b.Alias}
	for _, m := range members {
		s.Aliases = append(s.Aliases, m.Title)
	}
	s.Aliases = slices.Compact(s.Aliases)
	return s
}

// reading gathers what was decided for some tables.
func (b *binder) reading(members []member) coded.Reading {
	var reading coded.Reading
	hidden := 0
	decided := map[string]bool{}
	for _, m := range members {
		reading.Files = append(reading.Files, m.Files()...)
		reading.Formats = appendNew(reading.Formats, m.formatName())
		reading.Layouts = appendNew(reading.Layouts, m.Layout)
		reading.LeftOut = append(append(reading.LeftOut, m.LeftOut...), b.leftOut[m.part]...)
		hidden += m.Hidden
		for _, decision := range m.Decisions {
			if !decided[decision.Text] {
				decided[decision.Text] = true
				reading.Decisions = append(reading.Decisions, decision)
			}
		}
	}
	reading.Files = slices.Compact(reading.Files)
	reading.Decisions = append(reading.Decisions, b.decisions...)
	if hidden > 0 {
		reading.Decisions = append(reading.Decisions, *remedy.Ask("hidden rows count, since a filter may have been left on: %s", words.Count(hidden, "test")))
	}
	return reading
}

// formatName tells delimited text by its separator, whatever its extension.
func (p *part) formatName() string {
	switch {
	case p.format.name != CSV && p.format.name != TSV:
		return string(p.format.name)
	case p.Separator == '\t':
		return string(TSV)
	case p.Separator == ',':
		return string(CSV)
	}
	return fmt.Sprintf("%s with %s between cells", CSV, words.Quote(string(rune(p.Separator))))
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func (b *binder) warn(format string, args ...any) {
	b.warnings = append(b.warnings, fmt.Sprintf(format, args...))
}

func (b *binder) decide(q *remedy.Question) { b.decisions = append(b.decisions, *q) }

// doubt raises each once, though several tables may have it.
func (b *binder) doubt(q *remedy.Question) {
	if !slices.ContainsFunc(b.doubts, func(other remedy.Question) bool { return other.Text == q.Text }) {
		b.doubts = append(b.doubts, *q)
	}
}

// describe names the files for messages.
func (b *binder) describe() string { return describe(b.frame.members) }

// quoted is a column's name for messages.
func (b *binder) quoted(c int) string { return words.Quote(b.columns[c].Name) }

// placeOf says where a text of a column first stands.
func (b *binder) placeOf(c, index int) string { return b.frame.place(b.cells[c].First(index)).String() }
