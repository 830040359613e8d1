package suite

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/layout"
	"github.com/tway/tway/suite/internal/signs"
	"github.com/tway/tway/table"
)

// Stream goes through the tests of files without keeping them. Large files of
// delimited text or Parquet are held a piece at a time, and others whole.
type Stream struct {
	// Warnings and Doubts are complete once Each has returned. The latter are those about which rows are tests.
	Warnings []string
	Doubts   []remedy.Question

	reader *reader
	paths  []string
	lineup lineup
	// tables are those that have been gone through.
	tables []*streamedTable
	// large is the file in hand, if it is being read a piece at a time.
	large *streamedTable

	// The test in hand is a row of a batch of a frame. Batches counts those so far.
	frame        *frame
	batch        *grid.Batch
	row, batches int
	test         int // in the frame
	// places holds the stream's column for each of the frame's.
	places []int
}

// streamedTable is what it takes to edit a table once its tests are drawn.
type streamedTable struct {
	*part
	// tests is set for a table that is held whole, and removal for one that is not. That removes all its tests.
	tests   source
	removal *edit.Table
}

// NewStream returns a stream of the tests in some files.
func NewStream(paths []string, options Options) *Stream {
	r := newReader(options)
	return &Stream{reader: r, paths: paths, lineup: lineup{key: r.columnKey}}
}

// Name names the files for messages.
func (s *Stream) Name() string { return words.Printable(strings.Join(s.paths, ", ")) }

// Fields describes the columns met so far.
func (s *Stream) Fields() []table.Field {
	fields := fieldsOf(s.lineup.header, s.lineup.stored)
	for c := range fields {
		// With no model, any column may be a parameter.
		if p, _ := s.reader.parameter(fields[c].Name); p >= 0 || s.reader.Model == nil {
			fields[c].Meanings = s.reader.meanings(p)
		}
	}
	return fields
}

// heldRows is how many rows of a file are held to tell its layout. One that has more must be a plain table.
const heldRows = 50_000

// Each calls visit at every test that is not withdrawn.
func (s *Stream) Each(ctx context.Context, visit func() error) error {
	if len(s.reader.Split)+len(s.reader.Expand) > 0 {
		return fmt.Errorf("rows are drawn as they stand, so their cells cannot be split or expanded; write the plain table first")
	}
	r := *s.reader
	r.drain = func(g *grid.Grid, partitions []partition) error {
		if s.large == nil && g.Len() < heldRows {
			return nil
		}
		rows := withPartitions(g, partitions)
		defer func() { g.Batches = nil }()
		return s.visitPiece(ctx, rows, visit)
	}
	return r.readPaths(ctx, s.paths, func(f file) error {
		s.Warnings = append(s.Warnings, f.Warnings...)
		if s.large != nil {
			s.large.format, s.large.original, s.large.partitioned = f.format, f.original, f.partitioned
			s.large = nil
			return nil
		}
		return s.visitFile(ctx, f, visit)
	})
}

// visitFile goes through a file that is held whole.
func (s *Stream) visitFile(ctx context.Context, f file, visit func() error) error {
	in := &input{}
	in.parts, _ = s.reader.findSuites(ctx, f)
	parts := in.parts
	if s.reader.Group != "" || slices.ContainsFunc(parts, func(p *part) bool { return p.alone }) {
		var err error
		if parts, err = s.reader.onlyGroup(ctx, in); err != nil {
			return err
		}
	}
	for _, p := range parts {
		if p.Err != nil {
			return p.Err
		}
		s.Doubts = append(s.Doubts, p.Doubts...)
		tests := s.testsOf(ctx, p)
		s.tables = append(s.tables, &streamedTable{part: p, tests: tests})
		if err := s.visitFrame(ctx, tests.frame, visit); err != nil {
			return err
		}
	}
	return nil
}

// testsOf joins the rows that belong to one test, as a suite does. Rows are drawn from tables that
// are no suites too, such as a list of customers, and there each stands for itself.
func (s *Stream) testsOf(ctx context.Context, p *part) source {
	if p.Len() > 0 && p.Len() < heldRows && !p.Settled {
		if b, err := s.reader.newBinder([]*part{p}); err == nil && b.findTests(ctx) == nil && b.frame.Len() > 0 {
			return b.sourceOf(b.frame.members)
		}
	}
	rows := newFrame([]*part{p}, s.reader.columnKey)
	return source{frame: rows, reader: s.reader, members: rows.members, end: rows.Len()}
}

// visitPiece goes through the next rows of a large file.
func (s *Stream) visitPiece(ctx context.Context, rows *grid.Grid, visit func() error) error {
	piece, err := s.readPiece(rows)
	if err != nil {
		return err
	}
	removal := s.large.removal
	for _, batch := range piece.Batches {
		for _, line := range batch.Lines {
			removal.Rows.Remove(int(line))
			removal.Area.Last.Line = int(line)
		}
	}
	return s.visitFrame(ctx, newFrame([]*part{{Table: piece}}, s.reader.columnKey), visit)
}

func (s *Stream) readPiece(rows *grid.Grid) (*layout.Table, error) {
	hints := s.reader.hints()
	hints.Partial = true
	if s.large != nil {
		return layout.Continue(s.large.Table, rows, hints)
	}
	tables, _ := layout.Find([]*grid.Grid{rows}, hints)
	first := tables[0]
	if first.Err != nil {
		return nil, first.Err
	}
	if first.Layout != coded.Rows {
		return nil, fmt.Errorf("%s has over %s rows, so tests can be drawn from it only as a plain table; write that first", rows.Name(), words.Number(heldRows))
	}
	// Only the start is kept, so that memory does not grow with the number of files.
	start := &layout.Table{Grid: first.Like(), Layout: first.Layout, Start: first.Start}
	s.large = &streamedTable{part: &part{Table: start}, removal: first.NewEdit()}
	s.tables = append(s.tables, s.large)
	return first, nil
}

// visitFrame goes through the tests of one table.
func (s *Stream) visitFrame(ctx context.Context, f *frame, visit func() error) error {
	t := f.members[0]
	if t.Withdrawn != "" {
		return nil
	}
	s.Warnings = append(s.Warnings, t.Warnings...)
	rows, places := s.lineup.arrange(f.Grid)
	withdrawn := s.column(coded.WithdrawnColumn)
	s.frame, s.places, s.test = f, places, -1
	for b := range rows.Batches {
		s.batch = &rows.Batches[b]
		s.batches++
		for s.row = range s.batch.Lines {
			s.test++
			if len(t.Struck) > 0 && s.isStruck() || withdrawn >= 0 && grid.Filled(s.batch.Text(s.row, withdrawn)) {
				continue
			}
			if err := visit(); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

func (s *Stream) isStruck() bool {
	t := s.frame.members[0]
	return slices.ContainsFunc(t.Struck[s.frame.origin(s.test)], func(c int) bool { return !signs.IsNote(t.Header[c]) })
}

func (s *Stream) column(name string) int {
	return slices.IndexFunc(s.lineup.header, func(header string) bool { return s.reader.columnKey(header) == s.reader.columnKey(name) })
}

// Test returns a copy of the test in hand.
func (s *Stream) Test() coded.StreamedTest {
	cells := make([]string, len(s.lineup.header))
	for c := range cells {
		cells[c] = s.batch.Text(s.row, c)
	}
	test := coded.StreamedTest{Rows: [][]string{cells}, Table: len(s.tables) - 1, Index: s.test}
	if s.large != nil {
		test.Index = int(s.batch.Lines[s.row])
	}
	for _, own := range s.frame.furtherRows(s.test) {
		further := make([]string, len(cells))
		for c, text := range own {
			further[s.places[c]] = text
		}
		test.Rows = append(test.Rows, further)
	}
	return test
}

// Keeping returns the revision of the files that keeps only some tests, which are in the stream's order.
func (s *Stream) Keeping(tests []coded.StreamedTest, notes []table.Field) table.Revision {
	// Of a large table only the lines are known, which cannot gain a cell.
	if len(notes) > 0 && slices.ContainsFunc(s.tables, func(t *streamedTable) bool { return t.removal != nil }) {
		return nil
	}
	parts := lists.Map(s.tables, func(t *streamedTable) *part { return t.part })
	configs := func() (*configTests, error) {
		keep := func(test coded.StreamedTest) oldConfig {
			return oldConfig{Config: parts[test.Table].configs.Configs[test.Index]}
		}
		return &configTests{old: lists.Map(tests, keep)}, nil
	}
	return &revision{reader: s.reader, parts: parts, configs: configs, plan: func() (*plan, error) {
		kept := make([][]coded.StreamedTest, len(s.tables))
		for _, test := range tests {
			kept[test.Table] = append(kept[test.Table], test)
		}
		p := &plan{}
		for i, t := range s.tables {
			if err := t.keep(kept[i], notes, p); err != nil {
				return nil, err
			}
		}
		return p, nil
	}}
}

// keep takes the lines of the tests if the table is large, and otherwise their rows.
func (t *streamedTable) keep(tests []coded.StreamedTest, notes []table.Field, p *plan) error {
	if t.removal != nil {
		for _, test := range tests {
			t.removal.Rows.Restore(test.Index)
		}
		p.edits = append(p.edits, t.removal)
		return nil
	}
	fields, noted := coded.WithFields(t.tests.Fields(), notes)
	revision := coded.Revision{Names: table.Names(fields), Changed: map[int]map[int]string{}}
	for _, test := range tests {
		revision.Kept = append(revision.Kept, test.Index)
		if len(noted) > 0 {
			revision.Changed[test.Index] = map[int]string{}
		}
		for i, c := range noted {
			revision.Changed[test.Index][c] = test.Notes[i]
		}
	}
	for c, column := range t.tests.columns {
		if column.Role == coded.Parameter {
			revision.Parameters = append(revision.Parameters, c)
		}
	}
	return t.tests.revise(revision, p)
}

// follow returns a reader of one column, which works out each different text of a batch once.
func follow[T any](s *Stream, name string, prepare func(texts []string) func(text string) (T, error)) func() (T, error) {
	var column grid.Column
	var meanings []T
	var errs []error
	batch := 0
	return func() (none T, err error) {
		if batch != s.batches {
			c := s.column(name)
			if c < 0 {
				return none, fmt.Errorf("%s: no column named %s; %s", s.frame.members[0].Name(), words.Quote(name), words.Suggest(name, s.lineup.header))
			}
			batch, column = s.batches, s.batch.Columns[c]
			if column.Codes == nil {
				column = grid.Column{Texts: []string{""}, Codes: make([]uint16, len(s.batch.Lines))}
			}
			meanings, errs = make([]T, len(column.Texts)), make([]error, len(column.Texts))
			read := prepare(column.Texts)
			for i, text := range column.Texts {
				meanings[i], errs[i] = read(table.Plain(text))
			}
		}
		code := column.Codes[s.row]
		if errs[code] != nil {
			return none, fmt.Errorf("%s: column %s: %w", s.frame.place(s.test), words.Quote(name), errs[code])
		}
		return meanings[code], nil
	}
}

// Counts returns a reader of a column of counts, in which an empty cell is 0.
func (s *Stream) Counts(name string) func() (float64, error) {
	return follow(s, name, func(texts []string) func(string) (float64, error) {
		numbers := signs.NewNumbers(s.reader.Decimal, texts)
		return func(text string) (float64, error) {
			x, err := numbers.Amount(text)
			switch {
			case math.IsNaN(x), s.reader.isMissing(text):
				return 0, nil
			case x < 0:
				return 0, fmt.Errorf("%s is below 0", words.Quote(text))
			}
			return x, err
		}
	})
}

// Values returns a reader of a column's values, or classes if it is a parameter of the model.
func (s *Stream) Values(name string) func() (coded.Value, error) {
	p, _ := s.reader.parameter(name)
	return follow(s, name, func(texts []string) func(string) (coded.Value, error) {
		var matcher *columnMatcher
		if p >= 0 {
			matcher = s.reader.columnMatcher(p, texts)
		}
		return func(text string) (coded.Value, error) {
			if matcher == nil {
				return coded.Value{Name: strings.TrimSpace(text), Key: s.reader.key(text)}, nil
			}
			value, err := matcher.match(text)
			if value == model.Empty {
				return coded.Value{Name: strings.TrimSpace(text), Key: s.reader.key(text)}, err
			}
			label := s.reader.Model.Label(p, value)
			return coded.Value{Name: label, Key: label}, nil
		}
	})
}
