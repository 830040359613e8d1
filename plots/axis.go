package plots

import (
	"cmp"
	"fmt"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/tway/tway/internal/words"
)

const testsTitle = "Number of tests"

// The most steps on an axis of counts. A bar chart's columns may be narrow.
const (
	wideAxisSteps   = 7
	narrowAxisSteps = 2
)

// newAxis is linear, and in the charts' type and colours.
func newAxis(title string, from, to float64, ticks plot.ConstantTicks) plot.Axis {
	// Gonum leaves out the last line of a grid if rounding puts it beyond the end.
	const slack = 1e-9
	a := plot.Axis{Min: from, Max: to + slack*(to-from), Scale: plot.LinearScale{}, LineStyle: axisLine}
	a.Label.Text = title
	a.Label.TextStyle = aligned(labelText, text.XCenter, text.YBottom)
	a.Label.Padding = gap
	a.Tick.Marker = ticks
	a.Tick.Label = noteText
	a.Tick.LineStyle = axisLine
	a.Tick.Length = gap // which keeps the first labels of two axes apart
	return a
}

// steppedAxis has a tick at each step from one multiple of it to another.
func steppedAxis(title string, from, to, step float64, name func(float64) string) plot.Axis {
	var ticks []plot.Tick
	for i := range int(math.Round((to-from)/step)) + 1 {
		at := from + float64(i)*step
		ticks = append(ticks, plot.Tick{Value: at, Label: name(at)})
	}
	return newAxis(title, from, to, ticks)
}

func percentAxis(title string) plot.Axis { return steppedAxis(title, 0, 1, 0.25, percentLabel) }

func percentLabel(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

// countAxis runs from 0 to a round number no less than most, in at most the given number of steps.
// Gonum's DefaultTicks may leave out 0, and mark half a test.
func countAxis(title string, most, steps int) plot.Axis {
	end := max(1, float64(most))
	step := roundStep(end, steps)
	return steppedAxis(title, 0, step*math.Ceil(end/step), step, countLabel)
}

func countLabel(n float64) string { return words.Grouped(fmt.Sprintf("%.0f", n)) }

// roundStep is the least of 1, 2, 5, 10, 20, … that reaches end in the given number of steps.
func roundStep(end float64, steps int) float64 {
	factors := [...]float64{2, 2.5, 2}
	step := 1.0
	for i := 0; step*float64(steps) < end; i++ {
		step *= factors[i%len(factors)]
	}
	return step
}

// logAxis runs between powers of ten around least and most.
func logAxis(title string, least, most float64, unit string) plot.Axis {
	const (
		maxSteps        = 8
		maxSpeltOut     = 9    // a power beyond it is written as 10^n
		roundingInLog10 = 1e-9 // must not add a decade
	)
	first := int(math.Floor(math.Log10(least) + roundingInLog10))
	last := max(first+1, int(math.Ceil(math.Log10(most)-roundingInLog10)))
	stride := (last - first + maxSteps - 1) / maxSteps
	var ticks []plot.Tick
	for _, tick := range (plot.LogTicks{}).Ticks(math.Pow10(first), math.Pow10(last)) {
		power := int(math.Round(math.Log10(tick.Value)))
		switch {
		case !tick.IsMinor() && (power-first)%stride == 0:
			ticks = append(ticks, plot.Tick{Value: math.Pow10(power), Label: powerLabel(power, max(last, -first) > maxSpeltOut) + unit})
		case stride == 1:
			ticks = append(ticks, tick)
		}
	}
	a := newAxis(title+" (logarithmic scale)", math.Pow10(first), math.Pow10(last), ticks)
	a.Scale = plot.LogScale{}
	return a
}

func powerLabel(power int, asExponent bool) string {
	switch {
	case asExponent:
		return fmt.Sprintf("10^%d", power)
	case power < 0:
		return fmt.Sprintf("%.*f", -power, math.Pow10(power))
	}
	return countLabel(math.Pow10(power))
}

// namedAxis has the names at 0, 1, 2 and so on, in type of a size, and no line.
func namedAxis(title string, names []string, size vg.Length) plot.Axis {
	var ticks []plot.Tick
	for i, name := range names {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: name})
	}
	a := newAxis(title, -0.5, float64(len(names))-0.5, ticks)
	a.Label.TextStyle.Font = strongText.Font
	a.Tick.Label = sized(labelText, size)
	a.Tick.Length = 0
	a.Width = 0
	a.Padding = gap / 2
	return a
}

// rowAxis has its names from the top down.
func rowAxis(title string, names []string, size vg.Length) plot.Axis {
	a := namedAxis(title, names, size)
	a.Scale = plot.InvertedScale{Normalizer: a.Scale}
	return a
}

// nameSize shrinks as the names along an axis get more.
func nameSize(names int) vg.Length {
	const pointsForAllNames = 180
	return min(labelText.Font.Size, max(8, vg.Length(pointsForAllNames/names)))
}

// slantNames turns the names below a plot if they cannot stand level in the
// width that it has, less a margin on its right. It returns the width that each has.
func slantNames(p *plot.Plot, names []string, width, margin vg.Length) (pitch vg.Length) {
	data := p.DataCanvas(draw.NewCanvas(nil, width, slideHeight))
	pitch = (width - margin - data.Min.X) / vg.Length(len(names))
	style := &p.X.Tick.Label
	if widest(*style, names)+gap <= pitch {
		return pitch
	}
	style.Rotation = math.Pi / 4
	style.XAlign = text.XRight
	p.X.Padding = gap // a slanted name rises above its anchor
	// Gonum makes no room for a name that juts out on the left, but it does for a title.
	var jut vg.Length
	for i, name := range names {
		jut = max(jut, style.Width(name)/math.Sqrt2-(vg.Length(i)+0.5)*pitch-data.Min.X)
	}
	if jut > 0 {
		p.Y.Label.Text = cmp.Or(p.Y.Label.Text, "\n")
		p.Y.Label.Padding += jut
	}
	return pitch - jut/vg.Length(len(names))
}
