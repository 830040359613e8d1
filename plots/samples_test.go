package plots

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/metrics"
)

var (
	shopParameters = []string{"Browser", "OS", "Payment method", "Région", "Ελλάδα", "Доставка", "Account type", "", "Coupon"}
	shopSuites     = []string{"legacy.xlsx", "2-way", "random"}
)

func numbered(format string, n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprintf(format, i+1)
	}
	return names
}

func longNames(n int) []string {
	return numbered("checkout.payment.provider.settings.option %d.retry policy after a timeout", n)
}

func count(covered, feasible int64) metrics.Count {
	return metrics.Count{Covered: covered, Feasible: feasible}
}

// level makes up a coverage from 0 to 1.
type level func() float64

func always(ratio float64) level { return func() float64 { return ratio } }

func varied() level {
	random := rand.New(rand.NewPCG(1, 2))
	return func() float64 { return min(1, max(0, 1.6*random.Float64()-0.2)) }
}

func series[T any](names []string, strengths int, result func(suite, strength int) T) (suites []Series[T]) {
	for i, name := range names {
		s := Series[T]{Name: name}
		for t := 2; t < 2+strengths; t++ {
			s.Results = append(s.Results, result(i, t))
		}
		suites = append(suites, s)
	}
	return suites
}

func sampleCurve(names []string, strengths, tests int, ceiling float64) (*Chart, error) {
	return Curve(series(names, strengths, func(suite, t int) metrics.Curve {
		c := metrics.Curve{Strength: t, Feasible: int64(500 * t * t), Covered: make([]int64, tests/(1+suite*suite))}
		for i := range c.Covered {
			share := ceiling * (1 - math.Exp(-float64((i+1)*(suite+1))/math.Pow(4, float64(t))/2))
			c.Covered[i] = int64(min(1, share) * float64(c.Feasible))
		}
		return c
	}))
}

func sampleBars(names []string, strengths int, next level) (*Chart, error) {
	return Bars(series(names, strengths, func(_, t int) metrics.Coverage {
		feasible := 4 * math.Pow(11, float64(t))
		return metrics.Coverage{Strength: t, Count: count(int64(next()*feasible), int64(feasible))}
	}))
}

func sampleCompleteness(names []string, strengths int, next level) (*Chart, error) {
	return Completeness(series(names, strengths, func(_, t int) metrics.Completeness {
		c := metrics.Completeness{Strength: t, Sets: int64(9 * t * t)}
		covered := make([]int64, c.Sets)
		for i := range covered {
			covered[i] = int64(24 * math.Pow(0.6*next()+0.4*next(), float64(t)/3))
		}
		slices.Sort(covered)
		for i, n := range slices.Backward(covered) {
			if i == 0 || covered[i-1] != n {
				c.Steps = append(c.Steps, metrics.Step{Level: count(n, 24), Sets: c.Sets - int64(i)})
			}
		}
		return c
	}))
}

func sampleHeatmap(names []string, next level) (*Chart, error) {
	var pairs []metrics.SetCoverage
	for b := range names {
		for a := range b {
			pairs = append(pairs, metrics.SetCoverage{Parameters: []int{a, b}, Count: count(int64(24*next()), 24)})
		}
	}
	return Heatmap(names, 2, pairs)
}

func sampleUsage(n, tests int, next level) []metrics.Usage {
	usage := make([]metrics.Usage, n)
	for i := range usage {
		if ratio := next(); ratio < 0.4 || ratio > 0.5 {
			usage[i] = metrics.Usage{Tests: int(ratio * float64(tests)), Feasible: true}
		}
	}
	return usage
}

func sampleMatrix(rows, columns []string, tests int, next level) (*Chart, error) {
	m := metrics.Matrix{RowParameter: "Payment method", ColumnParameter: "Region", RowValues: rows, ColumnValues: columns}
	for range rows {
		usage := sampleUsage(len(columns), tests, next)
		m.Cells = append(m.Cells, usage)
		for _, u := range usage {
			if m.Covered += int64(min(1, u.Tests)); u.Feasible {
				m.Feasible++
			}
		}
	}
	return Matrix(m)
}

func sampleFrequency(parameters, values []string, tests int, next level) (*Chart, error) {
	return Frequency(lists.Map(parameters, func(name string) metrics.Frequency {
		return metrics.Frequency{Parameter: name, Values: values, Usage: sampleUsage(len(values), tests, next)}
	}))
}

// sampleReleases grow, but for every fourth.
func sampleReleases(n, strengths int) (releases []metrics.Release) {
	for i, name := range numbered("v4.%d", n) {
		r := metrics.Release{Name: name, Tests: 80 + 7*i}
		for s := range strengths {
			feasible := int64(452 * math.Pow(7, float64(s)))
			change := metrics.Change{Coverage: metrics.Coverage{Strength: s + 2, Count: count(feasible*7/int64(10+6*s), feasible)}}
			if i > 0 {
				change.Gained = feasible / int64(4*n+10)
				if i%4 == 3 {
					change.Lost = 3 * change.Gained
				}
				change.Covered = releases[i-1].Strengths[s].Covered + change.Gained - change.Lost
			}
			r.Strengths = append(r.Strengths, change)
		}
		releases = append(releases, r)
	}
	return releases
}

// everyState has a value that is covered, one missing, one waived and one infeasible.
var everyState = []metrics.Usage{{Tests: 3, Feasible: true}, {Feasible: true}, {Feasible: true, Waived: true}, {}}

// waivedSamples hold each chart that shows waivers.
func waivedSamples(t *testing.T) map[string]*Chart {
	chart, values := must(t), []string{"Card", "PayPal", "Gift card", "Invoice"}
	releases := sampleReleases(3, 1)
	releases[2].Strengths[0].Waived = 1
	return map[string]*Chart{
		"waived-bars":      chart(Bars(one(metrics.Coverage{Strength: 2, Count: count(7, 10), Waived: 1}))),
		"waived-frequency": chart(Frequency([]metrics.Frequency{{Parameter: "Payment", Values: values, Usage: everyState}})),
		"waived-matrix": chart(Matrix(metrics.Matrix{
			RowParameter: "Region", ColumnParameter: "Payment", RowValues: []string{"EU"}, ColumnValues: values,
			Cells: [][]metrics.Usage{everyState}, Count: count(1, 3), Waived: 1,
		})),
		"waived-heatmap": chart(Heatmap([]string{"A", "B", "C", "D"}, 2, []metrics.SetCoverage{
			{Parameters: []int{0, 1}, Count: count(1, 2), Waived: 1},
			{Parameters: []int{2, 3}, Count: count(9, 10)},
			{Parameters: []int{0, 2}},
		})),
		"waived-trend": chart(Trend(releases)),
	}
}

// sampleLines has a band, and a mark.
func sampleLines(x Axis) (*Chart, error) {
	places := []float64{1, 2, 3, 4}
	return Lines("Strategies", "", x, Axis{Title: "Coverage", Scale: Shares}, []Line{
		{Name: "pairwise", X: places, Y: []float64{0.3, 0.8, 0.95, 1}, Figure: "100%", Dotted: true},
		{
			Name: "random", X: places, Y: []float64{0.2, 0.6, 0.7, 0.75}, Figure: "75%", Colour: 1,
			Low: []float64{0.1, 0.5, 0.6, 0.7}, High: []float64{0.3, 0.7, 0.8, 0.8}, Band: "most trials",
			Marks: []Mark{{X: 2, Y: 0.6, Text: "two tests: 60%"}},
		},
	})
}

func must(t *testing.T) func(*Chart, error) *Chart {
	return func(c *Chart, err error) *Chart {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return c
	}
}

// samples holds every kind of chart at its usual size and at its extremes.
func samples(t *testing.T) map[string]*Chart {
	chart, one, values := must(t), shopSuites[:1], []string{"Card", "PayPal", "Gift card", ""}
	all := map[string]*Chart{
		"trend-1":              chart(Trend(sampleReleases(1, 1))),
		"trend-2":              chart(Trend(sampleReleases(2, 2))),
		"trend":                chart(Trend(sampleReleases(9, 2))),
		"trend-20":             chart(Trend(sampleReleases(20, 3))),
		"trend-45":             chart(Trend(sampleReleases(45, 2))),
		"lines":                chart(sampleLines(Axis{Title: "Tests"})),
		"lines-log":            chart(sampleLines(Axis{Title: "Margin", Scale: Logarithmic, Unit: "%"})),
		"lines-vast":           chart(Lines("", "", Axis{Scale: Logarithmic}, Axis{}, []Line{{X: []float64{1e-200, 1e200}, Y: []float64{0, 1}}})),
		"sizes":                chart(Sizes("Tests", "", []Size{{Group: "By strength", Name: "1-way", Tests: 6, Colour: Neutral}, {Name: "random", Tests: 16_588}})),
		"curve":                chart(sampleCurve(one, 3, 212, 1)),
		"curve-suites":         chart(sampleCurve(shopSuites, 2, 212, 1)),
		"curve-crowded":        chart(sampleCurve(longNames(6), 3, 900, 1)),
		"curve-million":        chart(sampleCurve(one, 2, 1_000_000, 1)),
		"curve-one-test":       chart(sampleCurve(one, 3, 1, 100)),
		"curve-none":           chart(sampleCurve(shopSuites, 2, 1, 0)),
		"bars":                 chart(sampleBars(one, 3, varied())),
		"bars-suites":          chart(sampleBars(shopSuites, 2, varied())),
		"bars-crowded":         chart(sampleBars(longNames(6), 4, varied())),
		"bars-limit":           chart(sampleBars(longNames(maxSuites), maxStrengths, always(1))),
		"bars-none":            chart(sampleBars(one, 1, always(0))),
		"completeness":         chart(sampleCompleteness(one, 3, varied())),
		"completeness-suites":  chart(sampleCompleteness(shopSuites, 1, varied())),
		"completeness-limit":   chart(sampleCompleteness(longNames(maxSuites), maxStrengths, always(1))),
		"completeness-none":    chart(sampleCompleteness(one, 2, always(0))),
		"heatmap":              chart(sampleHeatmap(shopParameters, varied())),
		"heatmap-complete":     chart(sampleHeatmap(shopParameters[:3], always(1))),
		"heatmap-long-names":   chart(sampleHeatmap(longNames(20), varied())),
		"heatmap-100":          chart(sampleHeatmap(numbered("Parameter %d", 100), varied())),
		"heatmap-300":          chart(sampleHeatmap(longNames(300), varied())),
		"matrix":               chart(sampleMatrix(values, shopParameters[:6], 30, varied())),
		"matrix-one-cell":      chart(sampleMatrix(one, longNames(1), 1_000_000, always(1))),
		"matrix-wide":          chart(sampleMatrix(values, longNames(50), 1_000_000, varied())),
		"matrix-tall":          chart(sampleMatrix(longNames(50), values, 1, always(0))),
		"matrix-300":           chart(sampleMatrix(numbered("%d", 300), numbered("Zone %d", 300), 5, varied())),
		"frequency":            chart(sampleFrequency(shopParameters, values, 90, varied())),
		"frequency-small":      chart(sampleFrequency(shopParameters[:3], values[:2], 1, always(1))),
		"frequency-none":       chart(sampleFrequency(one, values, 1, always(0))),
		"frequency-100":        chart(sampleFrequency(longNames(100), values, 1_000_000, varied())),
		"frequency-300-values": chart(sampleFrequency(one, longNames(300), 50, varied())),
	}
	maps.Copy(all, waivedSamples(t))
	return all
}
