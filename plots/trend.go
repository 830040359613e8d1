package plots

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

// Trend charts coverage by release, with a line for each strength. Below it
// are each release's tests and the tuples that it gained and lost, and a
// release whose coverage fell is shaded. Of over 40 releases it shows the last.
func Trend(releases []metrics.Release) (*Chart, error) {
	const maxReleases = 40
	if err := checkReleases(releases); err != nil {
		return nil, err
	}
	shown := releases[max(0, len(releases)-maxReleases):]
	latest := lists.Map(shown[len(shown)-1].Strengths, func(c metrics.Change) metrics.Coverage { return c.Coverage })
	all, err := lineupOf([]Series[metrics.Coverage]{{Results: latest}}, func(c metrics.Coverage) int { return c.Strength })
	if err != nil {
		return nil, err
	}
	names := shortNames(lists.Map(shown, func(r metrics.Release) string { return r.Name }))
	chart := trendChart{
		lineChart: lineChart{x: namedAxis("", names, nameSize(len(names))), y: trendAxis(shown), heading: "Latest"},
		names:     names,
	}
	tests := lists.Map(shown, func(r metrics.Release) string { return words.Number(r.Tests) })
	chart.rows = []trendRow{{name: "tests", style: labelText, cells: tests}}
	for i := range latest {
		chart.addStrength(all, lists.Map(shown, func(r metrics.Release) metrics.Change { return r.Strengths[i] }))
	}

	subtitle := "Share of feasible " + all.noun() + " covered in each release"
	if len(shown) < len(releases) {
		subtitle += "; the last " + words.OutOf(len(shown), len(releases))
	}
	if chart.shadeFalls(shown) {
		subtitle += "; shaded where it fell"
	}
	if waived := waivedByStrength(latest); waived != "" {
		subtitle += waived + " in the latest"
	}
	return &Chart{NamesSuite: true, Title: "Coverage by release", Subtitle: subtitle, body: chart}, nil
}

func checkReleases(releases []metrics.Release) error {
	if len(releases) == 0 || len(releases[0].Strengths) == 0 {
		return errors.New("there is no release, or no strength, to plot")
	}
	sameStrength := func(a, b metrics.Change) bool { return a.Strength == b.Strength }
	for _, r := range releases {
		if !slices.EqualFunc(r.Strengths, releases[0].Strengths, sameStrength) {
			return fmt.Errorf("release %s must have the same strengths as the first", words.Quote(r.Name))
		}
		for _, c := range r.Strengths {
			if err := checkCount(c.Count); err != nil {
				return err
			}
		}
	}
	return nil
}

// trendAxis runs from a round percentage below the lowest coverage, so that a small fall shows.
func trendAxis(releases []metrics.Release) plot.Axis {
	const steps = 5
	lowest := 0.99
	for _, r := range releases {
		for _, c := range r.Strengths {
			lowest = min(lowest, c.Ratio())
		}
	}
	span := 100 * (1 - lowest)
	step := roundStep(span, steps)
	return steppedAxis("Coverage", (100-step*math.Ceil(span/step))/100, 1, step/100, percentLabel)
}

// trendChart is a lineChart with a table between its lines and the names of the releases.
type trendChart struct {
	lineChart
	names []string
	rows  []trendRow
}

type trendRow struct {
	name  string
	style text.Style
	cells []string // by release
}

// addStrength adds the line and the rows for one strength's changes, by release.
func (c *trendChart) addStrength(all lineup, changes []metrics.Change) {
	const maxForPercentages = 12 // beyond which they would not stand level
	latest := changes[len(changes)-1]
	noun := words.Tuples(latest.Strength)
	gained := trendRow{name: noun + " gained", style: noteText}
	lost := trendRow{name: noun + " lost", style: coloured(strongText, red)}
	signed := func(sign string, n int64) string {
		if n == 0 {
			return ""
		}
		return sign + words.Number(n)
	}
	var points plotter.XYs
	for i, change := range changes {
		points = append(points, plotter.XY{X: float64(i), Y: change.Ratio()})
		gained.cells = append(gained.cells, signed("+", change.Gained))
		lost.cells = append(lost.cells, signed("−", change.Lost))
	}
	drawn := all.line(0, latest.Strength, points, latest.Percent())
	drawn.dotted = true
	c.lines = append(c.lines, drawn)
	if len(changes) <= maxForPercentages {
		c.rows = append(c.rows, trendRow{name: noun + " covered", style: labelText, cells: lists.Map(changes, metrics.Change.Percent)})
	}
	c.rows = append(c.rows, gained, lost)
}

// shadeFalls puts a band behind each release that covers less than the one before, and reports whether any does.
func (c *trendChart) shadeFalls(releases []metrics.Release) bool {
	fell := func(change metrics.Change) bool { return change.Lost > change.Gained }
	for i, r := range releases {
		if slices.ContainsFunc(r.Strengths, fell) {
			left, right := float64(i)-0.5, float64(i)+0.5
			outline := plotter.XYs{{X: left, Y: c.y.Min}, {X: left, Y: 1}, {X: right, Y: 1}, {X: right, Y: c.y.Min}}
			c.bands = append(c.bands, band{colour: tint(red), outline: outline})
		}
	}
	return c.bands != nil
}

func (c trendChart) figure(width vg.Length) figure {
	const maxType = 9.5
	f := c.lineChart.figure(width)
	pitch := slantNames(f.Plot, c.names, width, c.newKey().width)
	top := -1.5 * gap // of each row, from the foot of the lines
	for _, row := range c.rows {
		style := centred(sized(row.style, min(maxType, nameSize(len(c.names)))))
		height := vg.Length(leading*maxType + 1)
		// Figures that cannot stand level stand upright, and their row is as high as they are long.
		if longest := widest(style, row.cells); longest+cellPadding > pitch {
			style.Rotation = math.Pi / 2
			height = max(height, longest+gap)
		}
		middle, foot := top-height/2, top-height
		f.Add(overlay{bottom: gap/2 - foot, draw: func(canvas draw.Canvas, p *plot.Plot) {
			for release, cell := range row.cells {
				labelAt(plotter.XY{X: float64(release), Y: c.y.Min}, vg.Point{Y: middle}, style, cell).Plot(canvas, p)
			}
			canvas.FillText(sized(noteText, maxType), vg.Point{X: canvas.Max.X + leaderWidth, Y: canvas.Min.Y + middle}, row.name)
			canvas.StrokeLine2(gridLine, canvas.Min.X, canvas.Min.Y+foot, canvas.Max.X, canvas.Min.Y+foot)
		}})
		top = foot
	}
	return f
}
