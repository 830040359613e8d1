package suite

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite/table"
)

// Sequences is tests as the events that they go through, or as the order in which they set their parameters.
type Sequences struct {
	// Suite holds the rows that were read, and with a declared model their values.
	Suite *Suite
	// Model is that of Options, or else has a parameter for each event.
	Model *model.Model
	// Inferred is set if the events are merely those that were seen.
	Inferred bool
	Tests    []Sequence
	// Layout says in words which columns the steps came from.
	Layout   string
	Warnings []string
}

// Sequence is one test. An event may repeat, or be absent.
type Sequence struct {
	Row int // the first in the Suite
	// Steps holds a parameter of the model, or UnknownStep.
	Steps []int
	// Outcome is Passed in a suite with no results.
	Outcome Outcome
}

// UnknownStep is a step that is not among the events.
const UnknownStep = -1

// SequenceOptions guide ReadSequences. The zero value finds out the layout and the events.
type SequenceOptions struct {
	// With a Model, each row holds values and their order. Columns names the columns of the steps.
	Options
	// Events, if set, lists all the events.
	Events []string
	// Case, Event and SortBy name the columns of a log, which has a row for each step.
	Case, Event, SortBy string
}

// ReadSequences reads tests that are kept with a column for each step, with
// their steps in one cell such as "a > b > c", or as a log with a row for each step.
func ReadSequences(ctx context.Context, paths []string, options SequenceOptions) (*Sequences, error) {
	r := &stepReader{options: options, known: map[string]int{}, byText: map[string]int{}}
	r.Model, r.Inferred = options.Model, options.Model == nil && options.Events == nil
	var err error
	if options.Model == nil {
		if r.Model, err = model.Events(options.Events, options.CaseSensitive); err != nil {
			return nil, err
		}
	}
	for p, parameter := range r.Model.Inputs() {
		r.known[r.Model.Key(parameter.Name)] = p
	}
	if r.Suite, err = r.readRows(ctx, paths); err != nil {
		return nil, err
	}
	if err := r.readSteps(); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(r.Tests, func(test Sequence) bool { return len(test.Steps) > 1 }) {
		return nil, fmt.Errorf("%s: no test has two steps in %s; give each step a column, or write them in one cell as a > b > c, or name the columns of a log with --case and --event",
			r.Suite.Name, r.Layout)
	}
	if r.Warnings = slices.Clone(r.Suite.Warnings); len(r.strangers) > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("steps that are not among %s earn nothing: %s", words.Printable(r.Model.Name), words.List(r.strangers, 5)))
	}
	if r.Inferred {
		r.Model, err = model.Events(r.seen, options.CaseSensitive)
	}
	return &r.Sequences, err
}

// stepReader turns cells into steps.
type stepReader struct {
	Sequences
	options       SequenceOptions
	known, byText map[string]int // by key, and by the text as written
	seen          []string
	strangers     []string
}

// readRows reads the files, and again with no header if their first row is a test.
func (r *stepReader) readRows(ctx context.Context, paths []string) (*Suite, error) {
	o := r.options.Options
	o.Columns, o.NoParameters, o.ragged = nil, o.Model == nil, o.Model == nil
	var piped []byte
	if slices.Contains(paths, "-") && o.Stdin != nil {
		var err error
		if piped, err = readUpTo(o.Stdin, StandardInput); err != nil {
			return nil, err
		}
	}
	read := func(noHeader bool) (*Suite, error) {
		for o.NoHeader = noHeader; ; {
			o.Stdin = bytes.NewReader(piped)
			s, err := Read(ctx, paths, o)
			long, found := errors.AsType[table.LongRow](err)
			if !found || !noHeader || !o.ragged || long.Header < o.leastColumns {
				return s, err
			}
			o.leastColumns = max(long.Cells, min(2*long.Cells, table.MaxColumns))
		}
	}
	s, err := read(r.options.NoHeader)
	if o.Model != nil || r.options.NoHeader || err == nil && (len(r.options.Columns) > 0 || r.options.Event != "" || s.hasStepHeader()) {
		return s, err
	}
	bare, errBare := read(true)
	if errBare != nil || !r.startsWithTest(bare) {
		return s, err
	}
	counting := true
	for c := range bare.Columns {
		counting = counting && numberedStep.ReplaceAllString(strings.TrimSpace(bare.Text(0, c)), "$1") == strconv.Itoa(c+1)
	}
	if counting {
		return nil, fmt.Errorf("%s: the first row could be a test or the numbers of the steps; pass --no-header, or name the columns with --columns", bare.Place(0))
	}
	return bare, nil
}

// startsWithTest reports whether half the words of the first row are events: declared, or in other rows.
func (r *stepReader) startsWithTest(s *Suite) bool {
	isEvent := map[string]bool{}
	each := func(row int, visit func(key string)) {
		for c := range s.Columns {
			for _, name := range splitSteps(s.Text(row, c), stepSeparator(s.Text(row, c), len(s.Columns) == 1)) {
				visit(r.Model.Key(name))
			}
		}
	}
	each(0, func(key string) { _, isEvent[key] = r.known[key] })
	for row := 1; row < min(s.Len(), 1000); row++ {
		each(row, func(key string) {
			if _, first := isEvent[key]; first {
				isEvent[key] = true
			}
		})
	}
	events := 0
	for _, is := range isEvent {
		if is {
			events++
		}
	}
	return 2*events >= len(isEvent) || s.Len() == 1
}

// appendStep adds the step that a text names, unless it is blank.
func (r *stepReader) appendStep(steps []int, text string, row int) []int {
	if isBlank(text) || r.options.isMissing(text) {
		return steps
	}
	step, met := r.byText[text]
	if !met {
		key := r.Model.Key(text)
		if step, met = r.known[key]; !met && r.Inferred {
			step, r.seen = len(r.seen), append(r.seen, text)
		} else if !met {
			step, r.strangers = UnknownStep, append(r.strangers, words.Quote(strings.TrimSpace(text))+" at "+r.Suite.Place(row))
		}
		r.known[key], r.byText[text] = step, step
	}
	return append(steps, step)
}

// orderColumn is the name of the column that holds the order of a model's parameters.
func orderColumn(m *model.Model) string {
	if p, _ := newParameterNames(m).find("order"); p >= 0 {
		return OwnPrefix + "order"
	}
	return "order"
}

// OrderSheet returns tests with a further column for the order of their parameters, such as "B > A > C".
func OrderSheet(m *model.Model, tests [][]model.Code, steps [][]int, spelling model.Spelling) Sheet {
	return Addition{Model: m, Tests: tests, Note: orderColumn(m), NoteOf: func(test int) string {
		return strings.Join(stepNames(m, steps[test]), " > ")
	}}.Sheet(spelling, false)
}

// StepSheet returns orders of all the events of a model, with a column for each step.
func StepSheet(m *model.Model, tests [][]int) Sheet {
	rows := make([][]string, len(tests))
	for i, steps := range tests {
		rows[i] = stepNames(m, steps)
	}
	return NewSheet(StepFields(len(m.Inputs())), rows)
}

// StepFields returns the columns "step 1" to "step n".
func StepFields(n int) []table.Field {
	fields := make([]table.Field, n)
	for step := range fields {
		fields[step].Name = "step " + strconv.Itoa(step+1)
	}
	return fields
}

func stepNames(m *model.Model, steps []int) []string {
	names := make([]string, len(steps))
	for i, p := range steps {
		names[i] = m.Parameters[p].Name
	}
	return names
}
