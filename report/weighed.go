package report

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
)

// Weighed is a suite's coverage by one weighing, with the words that a terminal and a report share.
type Weighed struct {
	coded.Weighing
	Strengths []metrics.Weighed
	// Fit is nil without a log.
	Fit *metrics.LogFit

	model *model.Model
	// inferred is set if the model is merely the values of the suite.
	inferred bool
}

// Weigh measures some strengths by a weighing. Parameters narrow the sets as for metrics.Audit.Coverage.
func Weigh(ctx context.Context, a *metrics.Audit, w coded.Weighing, strengths []int, parameters ...int) (*Weighed, error) {
	result := &Weighed{Weighing: w, model: a.Suite.Model, inferred: a.Suite.Inferred}
	for _, t := range strengths {
		weighed, err := a.Weigh(ctx, w, t, parameters...)
		if err != nil {
			return nil, err
		}
		result.Strengths = append(result.Strengths, weighed)
	}
	if w.Log == nil {
		return result, nil
	}
	var err error
	result.Fit, err = a.Fit(ctx, w.Log)
	return result, err
}

// WeighTests is Weigh for valid tests of a meter's model, at one strength.
func WeighTests(ctx context.Context, meter *metrics.Meter, m *model.Model, tests [][]model.Code, w coded.Weighing, t int) (*Weighed, error) {
	weighed, err := meter.Weigh(ctx, tests, w, t)
	result := &Weighed{Weighing: w, Strengths: []metrics.Weighed{weighed}, model: m}
	if err != nil || w.Log == nil {
		return result, err
	}
	result.Fit, err = meter.Fit(ctx, w.Log)
	return result, err
}

// LogCaveats are the Caveats that a log has at any strength, beside a suite of its model.
func LogCaveats(ctx context.Context, s *coded.Suite, usage *coded.Log) ([]string, error) {
	meter, err := metrics.NewMeter(ctx, s.Model, 0, metrics.Options{})
	if err != nil {
		return nil, err
	}
	w := &Weighed{Weighing: coded.Weighing{Log: usage}, model: s.Model, inferred: s.Inferred}
	if w.Fit, err = meter.Fit(ctx, usage); err != nil {
		return nil, err
	}
	return w.Caveats(), nil
}

// title names the figures and their source.
func (w *Weighed) title() string {
	if w.Log == nil {
		return "Weighted coverage, by the weights in " + words.Printable(w.model.Name)
	}
	title := "Usage coverage, by the " + describeUses(w.Fit.Uses) + " in " + w.Log.Name
	if w.Log.Counts != nil {
		title += " (" + words.Count(w.Log.Len(), "row") + ")"
	}
	return title
}

// Figures has a row for each strength.
func (w *Weighed) Figures() Excerpt {
	rows := [][]string{{"tuples", "covered", "missing"}}
	for _, s := range w.Strengths {
		rows = append(rows, []string{words.Tuples(s.Strength), s.Percent(), partOf(s, s.Missing)})
	}
	addColumn := func(name string, share func(metrics.Weighed) float64) {
		rows[0] = append(rows[0], name)
		for i, s := range w.Strengths {
			rows[i+1] = append(rows[i+1], partOf(s, share(s)))
		}
	}
	if w.Fit != nil && w.Fit.WithForbidden > 0 {
		addColumn("forbidden", func(s metrics.Weighed) float64 { return s.Forbidden })
	}
	if w.Fit != nil && w.Fit.WithOutside > 0 {
		addColumn(w.outside(), func(s metrics.Weighed) float64 { return s.Outside })
	}
	return Excerpt{Title: w.title(), Align: "l" + strings.Repeat("r", len(rows[0])-1), Rows: rows}
}

func partOf(s metrics.Weighed, share float64) string {
	if s.Sets == 0 {
		return "n/a"
	}
	return roundShare(share)
}

// outside says where a value of the log is, if it is none of the model's.
func (w *Weighed) outside() string {
	if w.inferred {
		return "outside the suite"
	}
	return "outside the model"
}

// Verdict says in a sentence what the figure of one strength means.
func (w *Weighed) Verdict(s metrics.Weighed) string {
	tuple := words.Tuple(s.Strength)
	switch {
	case s.Sets == 0:
		return "No use in the log holds a whole " + tuple + "."
	case w.Log == nil:
		return fmt.Sprintf("By the model's weights, %s of the %ss are tested.", s.Percent(), tuple)
	}
	return fmt.Sprintf("Of the %ss that users meet, counted as often as they meet them, %s are tested.", tuple, s.Percent())
}

// Caveats are sentences on all that could skew the figures.
func (w *Weighed) Caveats() (caveats []string) {
	if w.Log == nil {
		if !w.model.HasWeights() {
			caveats = append(caveats, "The model has no weights, so the tuples of each parameter set weigh the same.")
		}
		return caveats
	}
	for _, doubt := range w.Log.Doubts {
		caveats = append(caveats, "In doubt: "+doubt.Text+".")
	}
	if len(w.Fit.Absent) > 0 {
		const shown = 8
		names := lists.Map(w.Fit.Absent, func(p int) string { return words.Quote(w.Log.Model.Parameters[p].Name) })
		caveats = append(caveats, "The log has no column for "+words.List(names, shown)+", so no parameter set with such a parameter is weighed.")
	}
	for _, kind := range []struct {
		uses         float64
		what, effect string
	}{
		{w.Fit.WithBlanks, "With a blank", "left out only of the sets with that parameter"},
		{w.Fit.WithOutside, "With a value " + w.outside(), "untested in the sets with that parameter"},
		{w.Fit.WithForbidden, "Against the rules", "untested in the sets where the tuple is infeasible"},
	} {
		if kind.uses > 0 {
			caveats = append(caveats, fmt.Sprintf("%s: %s (%s), %s.", kind.what, describeUses(kind.uses), w.shareOfUses(kind.uses), kind.effect))
		}
	}
	for _, s := range w.Strengths {
		if s.EmptySets > 0 {
			sets := words.OutOf(s.EmptySets, s.EmptySets+s.Sets)
			caveats = append(caveats, fmt.Sprintf("Left out of the mean for %s: %s parameter sets, which no use fills.", words.Tuples(s.Strength), sets))
		}
	}
	return caveats
}

func (w *Weighed) shareOfUses(uses float64) string { return roundShare(uses / w.Fit.Uses) }

// Headline is the figures of the lowest strength above 1, or else of strength 1.
func (w *Weighed) Headline() metrics.Weighed {
	if len(w.Strengths) > 1 && w.Strengths[0].Strength == 1 {
		return w.Strengths[1]
	}
	return w.Strengths[0]
}

// Focus is the figures to act on: the lowest strength above 1 that misses anything of weight, or else strength 1.
func (w *Weighed) Focus() (focus metrics.Weighed, found bool) {
	for _, s := range w.Strengths {
		if len(s.Heaviest) > 0 && focus.Strength <= 1 {
			focus, found = s, true
		}
	}
	return focus, found
}

// Excerpt is a titled table for people. Its first row is the header.
type Excerpt struct {
	Title string
	Align string // an "l" or "r" for each column
	Rows  [][]string
	// More counts the rows that are left out.
	More int
}

// Gaps lists up to limit of the heaviest gaps of one strength.
func (w *Weighed) Gaps(s metrics.Weighed, limit int) Excerpt {
	tuple, tuples := words.Tuple(s.Strength), words.Tuples(s.Strength)
	e := Excerpt{Title: "Heaviest uncovered " + tuples, Align: "rl", Rows: [][]string{{"share of its set", tuple}}}
	if w.Log != nil {
		e = Excerpt{Title: "Uncovered " + tuples + " that users meet most", Align: "rrl", Rows: [][]string{{"share", "uses", tuple}}}
	}
	for _, gap := range lists.First(s.Heaviest, limit) {
		row := []string{roundShare(gap.Share)}
		if w.Log != nil {
			row = append(row, amount(gap.Uses))
		}
		e.Rows = append(e.Rows, append(row, w.model.Describe(gap.Tuple)))
	}
	return e
}

// Misfits lists up to limit each of the log's forbidden combinations and of its values outside the model, if it has any.
func (w *Weighed) Misfits(limit int) []Excerpt {
	if w.Fit == nil {
		return nil
	}
	return lists.Filter([]Excerpt{w.forbidden(limit), w.outsideValues(limit)}, func(e Excerpt) bool { return len(e.Rows) > 1 })
}

func (w *Weighed) forbidden(limit int) Excerpt {
	m := w.Log.Model
	e := Excerpt{
		Title: "In the log, although the rules forbid it",
		Align: "rrlll",
		Rows:  [][]string{{"share", "uses", "combination", "why", "first at"}},
		More:  max(len(w.Fit.Forbidden)-limit, 0),
	}
	for _, use := range lists.First(w.Fit.Forbidden, limit) {
		e.Rows = append(e.Rows, []string{w.shareOfUses(use.Uses), amount(use.Uses), m.Describe(use.Tuple), use.Describe(m), w.Log.Place(use.FirstRow)})
	}
	return e
}

func (w *Weighed) outsideValues(limit int) Excerpt {
	e := Excerpt{
		Title: "In the log, but " + w.outside(),
		Align: "rrll",
		Rows:  [][]string{{"share", "uses", "value", "first at"}},
		More:  max(len(w.Fit.Outside)-limit, 0),
	}
	for _, use := range lists.First(w.Fit.Outside, limit) {
		value := describeOutside(w.Log.Model, use.OutsideValue)
		e.Rows = append(e.Rows, []string{w.shareOfUses(use.Uses), amount(use.Uses), value, w.Log.Place(int(use.Rows[0]))})
	}
	return e
}

func describeOutside(m *model.Model, value coded.OutsideValue) string {
	return words.Printable(m.Parameters[value.Parameter].Name) + " = " + words.Quote(value.Text)
}

// roundShare is a share to the nearest tenth of a percent, but never 0% or 100% unless it is exactly that.
func roundShare(share float64) string {
	tenths := math.Round(1000 * share)
	switch {
	case tenths == 0 && share > 0:
		return "<0.1%"
	case tenths == 1000 && share < 1:
		return ">99.9%"
	}
	return fmt.Sprintf("%.1f%%", tenths/10)
}

// describeUses is "1 use" or "1,250 uses".
func describeUses(n float64) string {
	if n == 1 {
		return "1 use"
	}
	return amount(n) + " uses"
}

// amount writes a sum of counts, which need not be whole, without its rounding errors.
func amount(n float64) string {
	const digits = 13
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'g', digits, 64), 64)
	whole, fraction, hasFraction := strings.Cut(strconv.FormatFloat(rounded, 'f', -1, 64), ".")
	if hasFraction {
		return words.Grouped(whole) + "." + fraction
	}
	return words.Grouped(whole)
}
