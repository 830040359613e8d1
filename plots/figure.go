package plots

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// body is the part of a chart below its titles.
type body interface {
	// figure sets up a plot that will be about so wide.
	figure(width vg.Length) figure
}

// figure is a plot with the sizes at which its area of data reads well.
type figure struct {
	*plot.Plot
	least, most vg.Point // a side is 0 if it has no limit of its own
}

// newPlot returns a plot whose axes stay as they are given, whatever the range of the plotters.
func newPlot(x, y plot.Axis, plotters ...plot.Plotter) *plot.Plot {
	p := plot.New()
	p.Add(plotters...)
	p.X = x
	p.X.Tick.Label = aligned(x.Tick.Label, text.XCenter, text.YTop)
	p.Y = y
	p.Y.Tick.Label = flushRight(y.Tick.Label)
	p.Y.Tick.Length /= 2
	p.Y.Width = 0
	p.Legend.TextStyle = aligned(sized(labelText, 10), text.XLeft, text.YBottom)
	p.Legend.Padding = 2
	p.Legend.Top = true
	return p
}

// drawIn centres the figure on a canvas, and reports whether it had the room that it needs.
func (f figure) drawIn(c draw.Canvas) bool {
	const minWidth, minHeight = 160, 100
	data := f.DataCanvas(c).Size()
	var spare vg.Point
	if f.most.X > 0 {
		spare.X = max(0, data.X-f.most.X) / 2
	}
	if f.most.Y > 0 {
		spare.Y = max(0, data.Y-f.most.Y) / 2
	}
	f.Draw(draw.Crop(c, spare.X, -spare.X, spare.Y, -spare.Y))
	titleLength := f.Y.Label.TextStyle.Width(f.Y.Label.Text)
	return data.X >= max(minWidth, f.least.X) && data.Y >= max(minHeight, titleLength, f.least.Y)
}

// overlay is a plotter for what depends on the size of the canvas, such as
// the thickness of bars. It keeps margins beside the data, and may draw there.
type overlay struct {
	draw               func(c draw.Canvas, p *plot.Plot)
	top, right, bottom vg.Length
}

func (o overlay) Plot(c draw.Canvas, p *plot.Plot) { o.draw(c, p) }

func (o overlay) GlyphBoxes(*plot.Plot) []plot.GlyphBox {
	return []plot.GlyphBox{
		{Y: 1, Rectangle: vg.Rectangle{Max: vg.Point{Y: o.top}}},
		{X: 1, Rectangle: vg.Rectangle{Max: vg.Point{X: o.right}}},
		{Rectangle: vg.Rectangle{Min: vg.Point{Y: -o.bottom}}},
	}
}

// labelAt is a plotter of one text, at some distance from a point of data.
func labelAt(at plotter.XY, offset vg.Point, style text.Style, s string) *plotter.Labels {
	return &plotter.Labels{XYs: plotter.XYs{at}, Labels: []string{s}, TextStyle: []text.Style{style}, Offset: offset}
}

// onCanvas is where a point of data is drawn.
func onCanvas(c draw.Canvas, p *plot.Plot, at plotter.XY) vg.Point {
	return vg.Point{X: c.X(p.X.Norm(at.X)), Y: c.Y(p.Y.Norm(at.Y))}
}

// around is the part of a canvas that has a size and a middle.
func around(c draw.Canvas, middle, size vg.Point) *draw.Canvas {
	half := size.Scale(0.5)
	c.Rectangle = vg.Rectangle{Min: middle.Sub(half), Max: middle.Add(half)}
	return &c
}
