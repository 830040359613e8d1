package plots

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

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

// corners encloses a label from its capitals to its descenders.
func corners(p *page, l label) path {
	return lists.Map(box{0, -0.75 * l.size, p.fonts.width(l.textStyle, l.text), 0.2 * l.size}.outline(), p.fonts.place(l))
}

// apart reports whether a level, upright or diagonal line separates two labels' corners.
func apart(a, b path) bool {
	for _, normal := range []point{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
		project := func(p point) float64 { return p.x*normal.x + p.y*normal.y }
		onA, onB := lists.Map(a, project), lists.Map(b, project)
		if slices.Max(onA) <= slices.Min(onB) || slices.Max(onB) <= slices.Min(onA) {
			return true
		}
	}
	return false
}

func checkLabels(t *testing.T, p *page) {
	t.Helper()
	outlines := lists.Map(p.labels, func(l label) path { return corners(p, l) })
	for i, outline := range outlines {
		if slices.ContainsFunc(outline, func(at point) bool { return at.x < 0 || at.y < 0 || at.x > p.width || at.y > p.height }) {
			t.Fatalf("%q leaves the page", p.labels[i].text)
		}
		for j := range i {
			if !apart(outline, outlines[j]) {
				t.Fatalf("%q overlaps %q", p.labels[i].text, p.labels[j].text)
			}
		}
	}
}

func TestLabelsStayOnThePageAndApart(t *testing.T) {
	for name, chart := range samples(t) {
		for _, o := range []Options{{}, {Width: 4, Height: 7}, {Width: 20, Height: 2}, {Width: 6}} {
			t.Run(fmt.Sprintf("%s at %g by %g", name, o.Width, o.Height), func(t *testing.T) {
				p := laidOut(t, chart, o)
				checkLabels(t, p)
				if o.Width > 0 && math.Abs(p.width-o.Width*inch) > 0.01 || o.Height > 0 && math.Abs(p.height-o.Height*inch) > 0.01 {
					t.Errorf("the page is %v points", p.size)
				}
			})
		}
	}
}

func TestLongTitlesWrap(t *testing.T) {
	chart := must(t)(sampleBars(shopSuites, 2, varied()))
	chart.Title, chart.Subtitle = strings.Repeat("Wide words ", 20), strings.Repeat("W", 5000)
	p := laidOut(t, chart, Options{})
	checkLabels(t, p)
	if all := strings.Join(lists.Map(p.labels, func(l label) string { return l.text }), " "); strings.Count(all, "Wide words") != 20 {
		t.Errorf("some of the title is lost: %s", all)
	}
}

func TestUsualChartsFitASlide(t *testing.T) {
	all := samples(t)
	for _, name := range []string{"curve", "curve-suites", "bars", "bars-suites", "completeness", "heatmap", "matrix", "frequency-small"} {
		if p := laidOut(t, all[name], Options{}); p.size != (size{slideWidth, slideHeight}) {
			t.Errorf("%s is %v points", name, p.size)
		}
	}
}

func TestThinningKeepsTheShape(t *testing.T) {
	const n = 1_000_000
	at := func(i int) point {
		x := float64(i) / n
		if i > 700_000 {
			return point{x, 1} // a jump, then a level stretch
		}
		return point{x, math.Sqrt(x) / 2}
	}
	kept := thin(n, at)
	if len(kept) > 2/thinTolerance || kept[0] != at(0) || kept[len(kept)-1] != at(n-1) {
		t.Fatalf("kept %d points, from %v to %v", len(kept), kept[0], kept[len(kept)-1])
	}
	for i, k := 0, 1; i < n; i++ {
		p := at(i)
		for kept[k].x < p.x {
			k++
		}
		a, b := kept[k-1], kept[k]
		if drawn := a.y + (b.y-a.y)*(p.x-a.x)/(b.x-a.x); math.Abs(drawn-p.y) > thinTolerance {
			t.Fatalf("%v is drawn at height %g", p, drawn)
		}
	}
}

func TestStaircase(t *testing.T) {
	got := staircase(metrics.Completeness{Sets: 4, Steps: []metrics.Step{{Level: count(1, 1), Sets: 1}, {Level: count(1, 2), Sets: 4}}})
	if want := (path{{0, 1}, {0.25, 1}, {0.25, 0.5}, {1, 0.5}}); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
