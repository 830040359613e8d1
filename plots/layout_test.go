package plots

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/metrics"
)

func laidOut(t *testing.T, c *Chart, o Options) *page {
	t.Helper()
	p, err := c.layOut(o)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// inkOf encloses the outlines of a label's letters, which the layout does not use, as seen along its baseline.
func inkOf(p *page, l label) []vg.Point {
	var xs, ys []vg.Length
	for _, part := range l.outline(p.extraFont) {
		at := turned(part.Pos, -l.Rotation)
		if part.Type != vg.CloseComp {
			xs, ys = append(xs, at.X), append(ys, at.Y)
		}
	}
	left, right, bottom, top := slices.Min(xs), slices.Max(xs), slices.Min(ys), slices.Max(ys)
	corners := []vg.Point{{X: left, Y: top}, {X: right, Y: top}, {X: left, Y: bottom}, {X: right, Y: bottom}}
	return lists.Map(corners, func(at vg.Point) vg.Point { return turned(at, l.Rotation) })
}

// shadow is the stretch that some corners cover in each direction that a label can have: level, upright and the diagonals.
type shadow [4]struct{ from, to vg.Length }

func shadowOf(corners ...vg.Point) (s shadow) {
	for i, direction := range [...]vg.Point{{X: 1}, {Y: 1}, {X: 1, Y: 1}, {X: 1, Y: -1}} {
		along := lists.Map(corners, direction.Dot)
		s[i].from, s[i].to = slices.Min(along), slices.Max(along)
	}
	return s
}

// overlaps is the separating axis test.
func (s shadow) overlaps(other shadow) bool {
	for i := range s {
		if s[i].to <= other[i].from || other[i].to <= s[i].from {
			return false
		}
	}
	return true
}

func checkLabels(t *testing.T, p *page) {
	t.Helper()
	offPage := func(at vg.Point) bool { return min(at.X, at.Y) < 0 || at.X > p.size.X || at.Y > p.size.Y }
	var taken []shadow
	for _, l := range p.labels {
		ink := inkOf(p, l)
		if slices.ContainsFunc(ink, offPage) {
			t.Fatalf("%q leaves the page", l.text)
		}
		if i := slices.IndexFunc(taken, shadowOf(ink...).overlaps); i >= 0 {
			t.Fatalf("%q overlaps %q", l.text, p.labels[i].text)
		}
		taken = append(taken, shadowOf(ink...))
	}
}

func textsOf(p *page) []string { return lists.Map(p.labels, func(l label) string { return l.text }) }

func TestLabelsStayOnThePageAndApart(t *testing.T) {
	for name, chart := range samples(t) {
		chart.Title, chart.Subtitle = "Title", "" // others may wrap
		want := lists.Ascending(textsOf(laidOut(t, chart, Options{})))
		for _, o := range []Options{{}, {Width: 4, Height: 7}, {Width: 20, Height: 2}, {Width: 6}} {
			t.Run(fmt.Sprintf("%s at %g by %g", name, o.Width, o.Height), func(t *testing.T) {
				p := laidOut(t, chart, o)
				checkLabels(t, p)
				if o.Height > 0 && p.shown != (vg.Point{X: vg.Length(o.Width) * vg.Inch, Y: vg.Length(o.Height) * vg.Inch}) {
					t.Errorf("the page is %v points", p.shown)
				}
				for _, text := range want {
					isCellNote := strings.Contains(name, "heatmap") && strings.Contains(text, " / ")
					if !isCellNote && !slices.Contains(textsOf(p), text) {
						t.Fatalf("%q is lost", text)
					}
				}
			})
		}
	}
}

func TestLongTitlesWrap(t *testing.T) {
	chart := must(t)(sampleBars(shopSuites, 2, varied()))
	chart.Title = strings.Repeat("Wide words ", 20)
	chart.Subtitle = strings.Repeat("W", 5000)
	p := laidOut(t, chart, Options{})
	checkLabels(t, p)
	if all := strings.Join(textsOf(p), " "); strings.Count(all, "Wide words") != 20 {
		t.Errorf("some of the title is lost: %s", all)
	}
}

func TestChartsAreLegibleOnASlide(t *testing.T) {
	for name, chart := range samples(t) {
		p := laidOut(t, chart, Options{})
		if p.shown != (vg.Point{X: slideWidth, Y: slideHeight}) {
			t.Errorf("%s is %v points", name, p.shown)
		}
		smallest := slices.Min(lists.Map(p.labels, func(l label) vg.Length { return l.Font.Size * vg.Length(p.scale()) }))
		// Ten suites at eight strengths are too many for any slide.
		if smallest < 6 && !strings.HasSuffix(name, "-limit") {
			t.Errorf("%s has type of %.1f points", name, smallest)
		}
	}
}

var unitSquare = lineChart{x: percentAxis(""), y: percentAxis("")}

func TestThinningKeepsTheShape(t *testing.T) {
	const n = 1_000_000
	at := func(i int) plotter.XY {
		x := float64(i) / n
		if i > 700_000 {
			return plotter.XY{X: x, Y: 1} // a jump, then a level stretch
		}
		return plotter.XY{X: x, Y: math.Sqrt(x) / 2}
	}
	kept := unitSquare.thin(lists.Map(lists.UpTo(n), at))
	if len(kept) > 2/thinTolerance || kept[0] != at(0) || kept[len(kept)-1] != at(n-1) {
		t.Fatalf("kept %d points, from %v to %v", len(kept), kept[0], kept[len(kept)-1])
	}
	for i, k := 0, 1; i < n; i++ {
		p := at(i)
		for kept[k].X < p.X {
			k++
		}
		a, b := kept[k-1], kept[k]
		if drawn := a.Y + (b.Y-a.Y)*(p.X-a.X)/(b.X-a.X); math.Abs(drawn-p.Y) > thinTolerance {
			t.Fatalf("%v is drawn at height %g", p, drawn)
		}
	}
}

func TestCompletenessStepsDownAfterEachLevel(t *testing.T) {
	sets := metrics.Completeness{Strength: 2, Sets: 4, Steps: []metrics.Step{{Level: count(1, 1), Sets: 1}, {Level: count(1, 2), Sets: 4}}}
	got := must(t)(Completeness(one(sets))).body.(lineChart).lines[0]
	if want := (plotter.XYs{{Y: 1}, {X: 0.25, Y: 1}, {X: 1, Y: 0.5}}); !slices.Equal(got.XYs, want) || got.StepStyle != plotter.PreStep {
		t.Errorf("got %v in style %d, want %v", got.XYs, got.StepStyle, want)
	}
}
