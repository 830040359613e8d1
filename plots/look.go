package plots

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// look is how one state is drawn, in a cell, a bar or the legend.
type look struct {
	name   string
	colour color.RGBA
	// mark is stroked over the colour, for those who cannot tell colours apart. It has a radius of 1.
	mark vg.Path
}

var (
	missingLook = look{name: "missing", colour: red, mark: vg.Path{
		{Type: vg.MoveComp, Pos: vg.Point{X: -0.7, Y: -0.7}}, {Type: vg.LineComp, Pos: vg.Point{X: 0.7, Y: 0.7}},
		{Type: vg.MoveComp, Pos: vg.Point{X: -0.7, Y: 0.7}}, {Type: vg.LineComp, Pos: vg.Point{X: 0.7, Y: -0.7}},
	}}
	waivedLook = look{name: "waived", colour: rgb(0xCDBFE8), mark: vg.Path{
		{Type: vg.MoveComp, Pos: vg.Point{X: 0.8}}, {Type: vg.ArcComp, Radius: 0.8, Angle: 2 * math.Pi}, {Type: vg.CloseComp},
	}}
	infeasibleLook = look{name: "infeasible", colour: paleGrey, mark: vg.Path{
		{Type: vg.MoveComp, Pos: vg.Point{X: -1}}, {Type: vg.LineComp, Pos: vg.Point{X: 1}},
	}}
)

func (l look) named(name string) look {
	l.name = name
	return l
}

// Thumbnail fills the canvas with the colour and the mark.
func (l look) Thumbnail(c *draw.Canvas) {
	c.SetColor(l.colour)
	c.Fill(c.Path())
	l.drawMark(*c, c.Center(), c.Size())
}

// drawMark draws the mark, if there is one, in the middle of a cell.
func (l look) drawMark(c draw.Canvas, middle, cell vg.Point) {
	const maxRadius = 8
	if l.mark == nil {
		return
	}
	radius := min(0.28*min(cell.X, cell.Y), maxRadius)
	c.SetLineStyle(draw.LineStyle{Color: inkOn(l.colour), Width: radius / 3.5})
	c.Stroke(transformed(l.mark, radius, middle.Add))
}

// addLegend lists the looks in a plot's top right corner, and returns the width that they take.
func addLegend(p *plot.Plot, looks []look) vg.Length {
	if len(looks) == 0 {
		return 0
	}
	for _, l := range looks {
		p.Legend.Add(l.name, l)
	}
	return p.Legend.Rectangle(draw.Canvas{}).Size().X + 2*gap
}
