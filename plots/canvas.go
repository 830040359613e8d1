package plots

import (
	"gonum.org/v1/plot/vg"

	"github.com/tway/tway/internal/lists"
)

// paint draws a shape on one of gonum's canvases, whose y runs upwards.
func paint(c vg.CanvasSizer, s shape) {
	_, height := c.Size()
	var all vg.Path
	for _, line := range s.paths {
		for i, p := range line {
			at := vg.Point{X: vg.Length(p.x), Y: height - vg.Length(p.y)}
			if i == 0 {
				all.Move(at)
			} else {
				all.Line(at)
			}
		}
	}
	c.SetColor(s.colour)
	if s.fills() {
		c.Fill(all)
		return
	}
	c.SetLineWidth(vg.Length(s.width))
	c.SetLineDash(lists.Map(s.dashes, vg.Points), 0)
	c.Stroke(all)
}
