package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tway/tway/covering"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
)

// Options guide New.
type Options struct {
	Title          string
	MinutesPerTest float64
	Effort         covering.Effort
	Seed           uint64
	Progress       func(task string, done float64)

	// What follows lets an auditor repeat the work.
	Version, Command string
	// GapsCommand lists the missing tuples, once "-t" and a strength are added.
	GapsCommand string
	Inputs      []Input
}

// Input is a file that was read.
type Input struct{ Name, SHA256 string }

// Report is the whole story of one suite: for the manager, in charts, and for the auditor.
type Report struct {
	content
	audit   *metrics.Audit
	options Options
	// coverage is by strength, from 1.
	coverage []metrics.Coverage
}

// content is what the templates show.
type content struct {
	Title, Subject, Verdict, Caveat string
	Figures                         []figure
	Worst, Choices                  listing
	Failures                        *listing
	Findings                        []string
	Charts                          []exhibit
	Explorer                        *explorer
	Record                          []listing
	Limits                          []string
}

// figure is a headline number.
type figure struct {
	Name, Percent, Detail string
	Share                 float64
}

// listing is a titled table.
type listing struct {
	Title, Note, Command string
	Header               []string
	Align                string // an "l" or "r" for each column
	Rows                 [][]string
	// Folded marks a long table, which starts closed on a screen.
	Folded bool
}

// New measures a suite and weighs what could be done about it.
func New(ctx context.Context, a *metrics.Audit, options Options) (*Report, error) {
	r := &Report{audit: a, options: options}
	for _, t := range measurable(a.Suite.Model, 3) {
		coverage, err := a.Coverage(ctx, t)
		if err != nil {
			return nil, err
		}
		r.coverage = append(r.coverage, coverage)
	}
	if len(r.coverage) < 2 {
		return nil, errors.New("a report needs two parameters or more; tway audit measures a single one")
	}
	r.Title, r.Subject = cmp.Or(options.Title, "Test coverage of "+a.Suite.Name), r.subject()
	for _, c := range r.coverage {
		r.Figures = append(r.Figures, figure{things(c.Strength), c.Percent(), words.OutOf(c.Covered, c.Feasible) + " " + a.Denominator(), 100 * c.Ratio()})
	}
	if a.Suite.Inferred {
		r.Caveat = "No model was given, so the values are those seen in the suite. The figures can err both ways: a value that nobody tested is invisible, and an impossible combination counts as a gap."
	}
	for i, step := range []func(context.Context) error{r.findWorst, r.weighChoices, r.diagnose, r.drawCharts, r.record} {
		if options.Progress != nil {
			options.Progress("writing the report", float64(i)/5)
		}
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func things(t int) string { return words.Tuple(t) + "s" }

// Hours writes a number of hours to a tenth.
func Hours(hours float64) string { return strconv.FormatFloat(hours, 'f', 1, 64) }

func (r *Report) subject() string {
	s := r.audit.Suite
	text := r.audit.DescribeRows() + ". " + words.Count(len(s.Model.Inputs()), "parameter")
	if s.Inferred {
		return text + ", no model."
	}
	return text + " and " + words.Count(len(s.Model.Rules), "rule") + " from " + s.Model.Name + "."
}

// weighChoices sets out what each course costs and buys, and draws the verdict from it.
func (r *Report) weighChoices(ctx context.Context) error {
	a, m := r.audit, r.audit.Suite.Model
	meter, err := metrics.NewMeter(ctx, m, 0, metrics.Options{})
	if err != nil {
		return err
	}
	r.Choices = listing{Title: "Options", Header: []string{"Option", "New tests", "Tests to run"}, Align: "lrrrrr"}
	if r.options.MinutesPerTest > 0 {
		r.Choices.Header = append(r.Choices.Header, "Hours a run")
	}
	for _, c := range r.coverage[1:] {
		r.Choices.Header = append(r.Choices.Header, capitalised(things(c.Strength)))
	}
	offer := func(name string, added, total int, tests [][]model.Code) {
		row := []string{name, words.Number(added), words.Number(total)}
		if r.options.MinutesPerTest > 0 {
			row = append(row, Hours(float64(total)*r.options.MinutesPerTest/60))
		}
		for _, c := range r.coverage[1:] {
			if tests != nil && err == nil {
				c, err = meter.Coverage(ctx, tests, c.Strength)
			}
			row = append(row, c.Percent())
		}
		r.Choices.Rows = append(r.Choices.Rows, row)
	}
	generate := func(options covering.Options) (tests [][]model.Code) {
		if options.Effort, options.Seed, options.Basis, options.Strength = r.options.Effort, r.options.Seed, a.Basis, cmp.Or(options.Strength, 2); err == nil {
			var result *covering.Result
			if result, err = covering.Generate(ctx, m, options); err == nil {
				tests = result.Tests
			}
		}
		return tests
	}
	const few = 10
	old, used := a.Counted(), a.Rows.Used
	offer("Leave it", 0, used, nil)
	closing := generate(covering.Options{Extend: a.Suite})
	if len(closing) > few {
		some := generate(covering.Options{Extend: a.Suite, Budget: few})
		offer("Add the best "+words.Count(len(some), "test"), len(some), used+len(some), slices.Concat(old, some))
	}
	if len(closing) > 0 {
		offer("Complete the pairs", len(closing), used+len(closing), slices.Concat(old, closing))
	} else if len(r.coverage) > 2 && r.coverage[2].Missing() > 0 && quickToGenerate(m, 3) {
		more := generate(covering.Options{Extend: a.Suite, Strength: 3})
		offer("Complete the triples", len(more), used+len(more), slices.Concat(old, more))
	}
	fresh := generate(covering.Options{})
	offer("Start afresh, pairwise", len(fresh), len(fresh), fresh)
	if kept := r.reduced(ctx, &err); len(kept) > 0 && len(kept) < used {
		offer("Reduce, keeping the pairs", 0, len(kept), kept)
	}
	if r.Verdict = r.verdict(len(closing)); errors.Is(err, covering.ErrTooBig) {
		r.Choices.Rows, r.Choices.Note = r.Choices.Rows[:1], "The model is too large for the other options to be worked out here."
		return nil
	}
	return err
}

func (r *Report) reduced(ctx context.Context, err *error) (kept [][]model.Code) {
	if *err != nil || r.coverage[1].Covered == 0 {
		return nil
	}
	var reduction *covering.Reduction
	if reduction, *err = covering.Reduce(ctx, r.audit.Suite, covering.ReduceOptions{Strength: 2, Basis: r.audit.Basis, Effort: r.options.Effort, Seed: r.options.Seed}); *err == nil {
		for _, row := range reduction.Kept {
			kept = append(kept, r.audit.Suite.Test(row))
		}
	}
	return kept
}

func (r *Report) verdict(closing int) string {
	pairs, denominator := r.coverage[1], r.audit.Denominator()
	if pairs.Missing() == 0 {
		text := "The suite covers every " + denominator + " pair of values"
		switch triples := r.coverage[len(r.coverage)-1]; {
		case triples.Strength < 3:
		case triples.Missing() == 0:
			text += " and every triple"
		default:
			text += ", and " + triples.Percent() + " of the triples"
		}
		return text + "."
	}
	text := fmt.Sprintf("The suite never tries %s %s pairs of values, so a fault that needs one of those would go unseen.", words.OutOf(pairs.Missing(), pairs.Feasible), denominator)
	if closing > 0 {
		text += fmt.Sprintf(" %s would close every such gap.", words.Count(closing, "more test"))
	}
	return text
}

func (r *Report) diagnose(ctx context.Context) error {
	if r.audit.Suite.Outcomes == nil {
		return nil
	}
	d, err := r.audit.Diagnose(ctx)
	if err != nil || d.Failed == 0 {
		return err
	}
	const shown = 10
	rows := SuspectRows(r.audit, d.Suspects[:min(len(d.Suspects), shown)])
	for i := range rows[0] {
		rows[0][i] = capitalised(rows[0][i])
	}
	r.Findings, r.Failures = Findings(r.audit, d), &listing{Title: "What causes the " + words.Count(d.Failed, "failure"), Header: rows[0], Align: "lrrrl", Rows: rows[1:]}
	if len(d.Suspects) > shown {
		r.Failures.Note = "The likeliest " + words.OutOf(shown, len(d.Suspects)) + " suspects. tway diagnose lists them all, and writes tests that separate them."
	}
	return nil
}

func capitalised(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
