package plots

import (
	"bytes"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg/recorder"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/metrics"
)

func wantTexts(t *testing.T, c *Chart, want ...string) {
	t.Helper()
	texts := svgTexts(t, c)
	for _, text := range want {
		if !slices.Contains(texts, text) {
			t.Errorf("%s lacks %q among %q", c.Title, text, texts)
		}
	}
}

func wantSubtitle(t *testing.T, c *Chart, part string) {
	t.Helper()
	if !strings.Contains(c.Subtitle, part) {
		t.Errorf("the subtitle %q lacks %q", c.Subtitle, part)
	}
}

func TestHeatmapHasEachPairOnceAndTheWeakestFirst(t *testing.T) {
	chart := must(t)(Heatmap([]string{"A", "B", "C"}, 2, []metrics.SetCoverage{
		{Parameters: []int{0, 1}, Count: count(4, 4)},
		{Parameters: []int{0, 2}, Count: count(3, 4)},
		{Parameters: []int{1, 2}, Count: count(1, 4)},
	}))
	g := chart.body.(grid)
	if !slices.Equal(g.columns, []string{"C", "B"}) || !slices.Equal(g.rows, []string{"B", "A"}) {
		t.Errorf("the columns are %q, and the rows %q", g.columns, g.rows)
	}
	notes := lists.Filter(svgTexts(t, chart), func(text string) bool { return strings.HasSuffix(text, " / 4") })
	if want := []string{"1 / 4", "3 / 4", "4 / 4"}; !slices.Equal(notes, want) {
		t.Errorf("the cells are %q, want %q", notes, want)
	}
}

func TestHeatCellsTellCompleteFromNearlyComplete(t *testing.T) {
	for c, want := range map[metrics.Count]int{
		count(0, 0): nothingFeasibleCell, count(7, 7): completeCell, count(0, 7): firstShadedCell + len(shadeFloors) - 1,
		count(7, 10): firstShadedCell + 2, count(699, 1000): firstShadedCell + 3, count(math.MaxInt64-1, math.MaxInt64): firstShadedCell,
	} {
		if got := heatCell(metrics.SetCoverage{Count: c}).look; got != want {
			t.Errorf("%v has look %d, want %d", c, got, want)
		}
	}
}

func TestLargeModelsShowTheirWorstPartAndSaySo(t *testing.T) {
	names := numbered("N%d", 500)
	// lastIsBad is complete for so many calls but the last.
	lastIsBad := func(calls int) level {
		return func() float64 {
			calls--
			return float64(min(calls, 1))
		}
	}
	heatmap := must(t)(sampleHeatmap(names, lastIsBad(500*499/2)))
	wantTexts(t, heatmap, "N499", "N500", "0.0%")
	wantSubtitle(t, heatmap, "the weakest 16 of 500 parameters")

	matrix := must(t)(sampleMatrix(names, names[:450], 1, lastIsBad(500*450)))
	wantTexts(t, matrix, "N500", "N450")
	wantSubtitle(t, matrix, "224,999 of 225,000 feasible pairs covered (99.9%); the 20 × 30 values with most gaps, of 500 × 450")

	frequency := must(t)(sampleFrequency(numbered("P%d", 20), names, 1, lastIsBad(20*500)))
	wantTexts(t, frequency, "P20", "N500", "untested")
	wantSubtitle(t, frequency, "of 10,000 values")
}

func TestWaivedGapsHaveTheirOwnLookAndAreCounted(t *testing.T) {
	for name, chart := range waivedSamples(t) {
		if !regexp.MustCompile("; 1 (pair )?waived").MatchString(chart.Subtitle) {
			t.Errorf("the subtitle of %s is %q", name, chart.Subtitle)
		}
		if name == "waived-trend" {
			continue
		}
		fills := 0
		for _, action := range laidOut(t, chart, Options{}).Actions {
			if set, ok := action.(*recorder.SetColor); ok && set.Color == waivedLook.colour {
				fills++
			}
		}
		inLegend := slices.ContainsFunc(svgTexts(t, chart), func(text string) bool { return text == "waived" || text == "all gaps waived" })
		if fills != 2 || !inLegend {
			t.Errorf("%s has the colour %d times, want once and in the legend (%t)", name, fills, inLegend)
		}
	}
}

func TestWaivedPairsAreNotWeak(t *testing.T) {
	if g := waivedSamples(t)["waived-heatmap"].body.(grid); g.columns[0] != "C" || g.rows[0] != "D" {
		t.Errorf("the first pair is %s × %s", g.columns[0], g.rows[0])
	}
}

func TestSuitesStandSideBySideWithinAStrength(t *testing.T) {
	suites := series([]string{"old", "new"}, 2, func(_, t int) metrics.Coverage { return metrics.Coverage{Strength: t} })
	suites[0].Tests = 112
	suites[1].Tests = 1
	rows := lists.Map(must(t)(Bars(suites)).body.(barChart).columns[0], func(b bar) string { return b.heading + b.name })
	if want := []string{"Pairs", "old (112 tests)", "new (1 test)", "Triples", "old (112 tests)", "new (1 test)"}; !slices.Equal(rows, want) {
		t.Errorf("the rows are %q, want %q", rows, want)
	}
}

func TestCurvesLeaveOutIdleTests(t *testing.T) {
	suites := one(metrics.Curve{Strength: 2, Feasible: 4, Covered: []int64{0, 1, 1, 3}, Idle: []int{0, 2}})
	suites[0].Weighed = []Weighed{{Name: "by usage", Curves: []metrics.WeighedCurve{{Strength: 2, Covered: []float64{0, 0.5, 0.5, 0.9}}}}}
	chart := must(t)(Curve(suites))
	wantTexts(t, chart, "plain (2 tests)", "75.0%", "by usage (2 tests)", "90.0%")
	if first := chart.body.(lineChart).lines[0].XYs[1]; first.X != 1 || first.Y != 0.25 {
		t.Errorf("the first test is at %v", first)
	}
}

func TestLogarithmicAxisTakesASuiteWithNoTests(t *testing.T) {
	long := metrics.Curve{Strength: 2, Feasible: 1, Covered: slices.Repeat([]int64{1}, 2000)}
	chart := must(t)(Curve(slices.Concat(one(long), one(metrics.Curve{Strength: 2, Feasible: 1}))))
	wantTexts(t, chart, "Number of tests (logarithmic scale)", "s #2 (0 tests)")
}

func TestLinesAreNamedOnce(t *testing.T) {
	all := samples(t)
	for _, name := range []string{"curve-suites", "completeness-suites", "lines"} {
		mentions := lists.Filter(svgTexts(t, all[name]), func(text string) bool { return strings.HasPrefix(text, "random") })
		if lines := len(all[name].body.(lineChart).lines); len(mentions) != max(1, lines/len(shopSuites)) {
			t.Errorf("%s has %q", name, mentions)
		}
	}
	wantTexts(t, all["lines"], "two tests: 60%", "most trials")
}

func TestTrendShowsEachRelease(t *testing.T) {
	chart := must(t)(Trend(sampleReleases(5, 2)))
	wantTexts(t, chart, "v4.1", "v4.5", "80", "108", "+15", "−45", "−315", "pairs lost", "triples gained", "73.2%")
	wantSubtitle(t, chart, "shaded where it fell")
	if bands := chart.body.(trendChart).bands; len(bands) != 1 || bands[0].outline[0].X != 2.5 {
		t.Errorf("the shades are %v, want one for the fourth release", bands)
	}
	many := must(t)(Trend(sampleReleases(45, 1)))
	wantTexts(t, many, "v4.6", "v4.45")
	wantSubtitle(t, many, "the last 40 of 45")
}

func TestEveryPlotCanBeSavedByGonum(t *testing.T) {
	save := func(c *Chart, format string, w io.Writer) {
		p, err := c.Plot()
		if err != nil {
			t.Fatal(err)
		}
		file, err := p.WriterTo(slideWidth, slideHeight, format)
		if err == nil {
			_, err = file.WriteTo(w)
		}
		if err != nil {
			t.Errorf("%s as %s: %v", c.Title, format, err)
		}
	}
	for _, chart := range samples(t) {
		save(chart, "svg", io.Discard)
	}
	for _, f := range formats {
		var boxed, blank bytes.Buffer
		save(valueChart(t, "東"), string(f), &boxed)
		save(valueChart(t, "\u2003"), string(f), &blank)
		if boxed.Len() <= blank.Len() {
			t.Errorf("gonum's %s shows nothing for a missing character", f)
		}
	}
}

func TestFrequencyIsScaledToTheValuesThatItShows(t *testing.T) {
	usage := slices.Repeat([]metrics.Usage{{Tests: 2, Feasible: true}}, 200)
	usage[0].Tests = 1000
	chart := must(t)(Frequency([]metrics.Frequency{{Parameter: "P", Values: numbered("v%d", 200), Usage: usage}}))
	if end := chart.body.(barChart).x.Max; end > 3 {
		t.Errorf("the axis ends at %g, for bars of 2", end)
	}
}
