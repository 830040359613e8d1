package plots

import "gonum.org/v1/plot/vg"

// paint draws a shape on one of gonum's canvases, whose y runs upwards.
func paint(c vg.CanvasSizer, s shape) {
	_, height := c.Size()
	var all vg.Path
	for _, line := range s.paths {
		extend := all.Move
		for _, p := range line {
			extend(vg.Point{X: vg.Length(p.x), Y: height - vg.Length(p.y)})
			extend = all.Line
		}
	}
	c.SetColor(s.colour)
	if s.width == 0 {
		c.Fill(all)
		return
	}
	c.SetLineWidth(vg.Length(s.width))
	c.SetLineDash(mapped(s.dashes, vg.Points), 0)
	c.Stroke(all)
}
