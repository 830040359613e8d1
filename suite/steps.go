package suite

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
)

var (
	numberedStep    = regexp.MustCompile(`^(?i:step|event|action|activity)[-_ .#]*(\d{1,9})$`)
	sequenceHeaders = vocabulary{" order sequence events steps path actions trace ", " tway test event step of "}
	eventHeaders    = vocabulary{" event activity action concept ", " name type "}
	caseHeaders     = vocabulary{" case test session trace run scenario tc id ", " name no number key concept "}
	timeHeaders     = vocabulary{" timestamp time datetime date ts step position seq sequence order ", " stamp start event no number "}
)

// hasStepHeader reports whether the header is plainly one: it numbers the steps, or names a column that holds them all.
func (s *Suite) hasStepHeader() bool {
	for c, column := range s.Columns {
		if sequenceHeaders.matches(column.Name) && stepSeparator(s.Text(0, c), false) != "" {
			return true
		}
	}
	return s.namesSteps()
}

// namesSteps reports whether the header numbers the steps.
func (s *Suite) namesSteps() bool {
	numbered := 0
	for _, c := range s.Columns {
		if numberedStep.MatchString(strings.TrimSpace(c.Name)) {
			numbered++
		}
	}
	// Events may be called "step 1" too, but then they recur below.
	return numbered > 0 && !numberedStep.MatchString(strings.TrimSpace(s.Text(0, len(s.Columns)-1)))
}

// column returns the named column or, with no name, the only spare one with a kind of header. It is -1 if there is none.
func (r *stepReader) column(name string, kind vocabulary) (int, error) {
	if name != "" {
		return r.Suite.Column(name)
	}
	found := slices.DeleteFunc(r.spareColumns(), func(c int) bool { return !kind.matches(r.Suite.Columns[c].Name) })
	if len(found) > 1 {
		return 0, fmt.Errorf("%s: %s could each have the same use; leave out all but one with --ignore", r.Suite.Name, r.describe(found...))
	}
	return append(found, -1)[0], nil
}

// spareColumns are those that are neither parameters, results nor ignored.
func (r *stepReader) spareColumns() (columns []int) {
	for c, column := range r.Suite.Columns {
		if column.Role != Parameter && column.Role != Result && column.Reason != namedBy+"--ignore" {
			columns = append(columns, c)
		}
	}
	return columns
}

func (r *stepReader) describe(columns ...int) string {
	var names []string
	for _, c := range columns {
		names = append(names, words.Quote(r.Suite.Columns[c].Name))
	}
	return map[bool]string{true: "column ", false: "columns "}[len(names) == 1] + words.List(names, 6)
}

func (r *stepReader) outcome(row int) Outcome {
	if r.Suite.Outcomes == nil {
		return Passed
	}
	return r.Suite.Outcomes[row]
}

// readSteps finds out the layout, and reads the tests.
func (r *stepReader) readSteps() error {
	o := r.options
	if o.Model == nil && len(o.Columns) == 0 {
		event, err := r.column(o.Event, eventHeaders)
		if err != nil {
			return err
		}
		if o.Case != "" || o.Event != "" || event >= 0 && !r.Suite.namesSteps() && r.separator(event, false) == "" {
			return r.readLog(event)
		}
	}
	columns, err := r.stepColumns()
	if err != nil {
		return err
	}
	separator := ""
	if r.Layout = r.describe(columns...); len(columns) == 1 {
		separator = r.separator(columns[0], true)
	}
	for row := range r.Suite.Len() {
		test := Sequence{Row: row, Outcome: r.outcome(row), Steps: make([]int, 0, len(columns))}
		for _, c := range columns {
			if separator == "" {
				test.Steps = r.appendStep(test.Steps, r.Suite.Text(row, c), row)
				continue
			}
			for _, name := range splitSteps(r.Suite.Text(row, c), separator) {
				test.Steps = r.appendStep(test.Steps, name, row)
			}
		}
		r.Tests = append(r.Tests, test)
	}
	return nil
}

// stepColumns returns the columns of the steps, in order, or the one that holds them all.
func (r *stepReader) stepColumns() (columns []int, err error) {
	s := r.Suite
	for _, name := range r.options.Columns {
		c, err := s.Column(name)
		if err != nil {
			return nil, err
		}
		columns = append(columns, c)
	}
	if columns != nil {
		return columns, nil
	}
	number := func(c int) int {
		n, _ := strconv.Atoi("0" + numberedStep.ReplaceAllString(strings.TrimSpace(s.Columns[c].Name), "$1"))
		return n
	}
	if r.options.Model == nil && s.namesSteps() {
		columns = slices.DeleteFunc(r.spareColumns(), func(c int) bool { return !numberedStep.MatchString(strings.TrimSpace(s.Columns[c].Name)) })
		slices.SortStableFunc(columns, func(a, b int) int { return number(a) - number(b) })
		return columns, nil
	}
	c, err := r.column("", sequenceHeaders)
	switch {
	case err != nil || c >= 0 && (r.options.Model != nil || r.separator(c, true) != ""):
		return []int{c}, err
	case r.options.Model != nil:
		return nil, fmt.Errorf("%s has no column %s; add one that holds the order in which each test sets its parameters, such as %s, or name it with --columns",
			s.Name, words.Quote(orderColumn(r.Model)), words.Quote(strings.Join(r.Model.Names()[:min(3, len(r.Model.Inputs()))], " > ")))
	}
	columns = slices.DeleteFunc(r.spareColumns(), func(c int) bool {
		name := s.Columns[c].Name
		return s.Columns[c].Reason == allEmpty || isIDHeader(name) || isNoteHeader(name) || isOwnHeader(name) || s.Columns[c].Role == ID && (r.options.ID != "" || testIDForm.MatchString(strings.TrimSpace(s.Text(0, c))))
	})
	if len(columns) == 0 {
		return nil, fmt.Errorf("%s: no column looks like a step; name them with --columns", s.Name)
	}
	return columns, nil
}

// stepSeparators are in order of preference. Only the arrows are sure signs.
var stepSeparators = []string{"->", "=>", "→", ">", "\n", ";", ",", "|", " "}

func stepSeparator(text string, loosely bool) string {
	const arrows = 4
	text = strings.TrimSpace(text)
	for i, separator := range stepSeparators {
		if (loosely || i < arrows) && strings.Contains(text, separator) {
			return separator
		}
	}
	return ""
}

// separator returns what parts the steps in the cells of a column, or "".
func (r *stepReader) separator(column int, loosely bool) string {
	best := len(stepSeparators)
	for row := range r.Suite.Len() {
		if at := slices.Index(stepSeparators, stepSeparator(r.Suite.Text(row, column), loosely)); at >= 0 {
			best = min(best, at)
		}
	}
	return append(slices.Clip(stepSeparators), "")[best]
}

var arrow = regexp.MustCompile(`->|=>|→|>`)

func splitSteps(text, separator string) []string {
	steps := []string{text}
	if arrow.MatchString(separator) {
		steps = arrow.Split(text, -1)
	} else if separator != "" {
		steps = strings.Split(text, separator)
	}
	return slices.DeleteFunc(steps, isBlank)
}

// readLog gathers the rows of each case. A case has failed if any step has, and is not run if any step says so.
func (r *stepReader) readLog(event int) error {
	s := r.Suite
	test, errCase := r.column(cmp.Or(r.options.Case, r.options.ID), caseHeaders)
	clock, errClock := r.column(r.options.SortBy, timeHeaders)
	if err := errors.Join(errCase, errClock); err != nil {
		return err
	}
	if test < 0 || event < 0 {
		return fmt.Errorf("%s: a log needs a column for the test and one for the event; name them with --case and --event", s.Name)
	}
	r.Layout = "a log of " + r.describe(event) + " by " + r.describe(test)
	var cases [][]int
	indexes, key := map[string]int{}, ""
	for row := range s.Len() {
		// A case's name may be written on its first row alone.
		if key = cmp.Or(r.Model.Key(s.Text(row, test)), key); key == "" {
			return fmt.Errorf("%s: %s is empty", s.Place(row), r.describe(test))
		}
		if _, met := indexes[key]; !met {
			indexes[key], cases = len(cases), append(cases, nil)
		}
		cases[indexes[key]] = append(cases[indexes[key]], row)
	}
	if clock >= 0 {
		r.Layout += ", in the order of " + r.describe(clock)
		if err := r.sortCases(cases, clock); err != nil {
			return err
		}
	}
	result := slices.IndexFunc(s.Columns, func(c Column) bool { return c.Role == Result })
	for _, rows := range cases {
		sequence, judged := Sequence{Row: rows[0], Outcome: Passed}, s.Outcomes == nil
		for _, row := range rows {
			if sequence.Steps = r.appendStep(sequence.Steps, s.Text(row, event), row); s.Outcomes != nil && !isBlank(s.Text(row, result)) {
				sequence.Outcome, judged = min(sequence.Outcome, s.Outcomes[row]), true
			}
		}
		if !judged {
			sequence.Outcome = NotRun
		}
		r.Tests = append(r.Tests, sequence)
	}
	return nil
}

var timeLayouts = []string{time.RFC3339, "2006-01-02 15:04:05Z07:00", "2006-01-02T15:04:05", time.DateTime, "2006-01-02 15:04", "2006-01-02T15:04", time.DateOnly, time.TimeOnly, "15:04"}

// sortCases puts the rows of each case in the order of a column of numbers or times.
func (r *stepReader) sortCases(cases [][]int, clock int) error {
	moments := make([][2]float64, r.Suite.Len()) // a number, or seconds and nanoseconds
	for row := range moments {
		text := strings.TrimSpace(r.Suite.Text(row, clock))
		number, read := model.ParseNumber(text)
		moments[row][0] = number
		for i := 0; i < len(timeLayouts) && !read; i++ {
			moment, err := time.Parse(timeLayouts[i], text)
			moments[row], read = [2]float64{float64(moment.Unix()), float64(moment.Nanosecond())}, err == nil
		}
		if !read {
			return fmt.Errorf("%s: %s in %s is neither a number nor a time such as 2024-01-31 09:30:00; if the rows are in order already, leave the column out with --ignore",
				r.Suite.Place(row), words.Quote(text), r.describe(clock))
		}
	}
	for _, rows := range cases {
		slices.SortStableFunc(rows, func(a, b int) int { return slices.Compare(moments[a][:], moments[b][:]) })
	}
	return nil
}
