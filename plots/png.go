package plots

import (
	"io"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

const (
	slideDPI  = 192  // a slide is 1920 × 1080 pixels
	maxPixels = 36e6 // a larger chart gets fewer dots per inch
)

// writePNG draws labels as outlines, since gonum drops the characters that its font lacks.
func writePNG(w io.Writer, p *page) error {
	squareInches := float64(p.size.X / vg.Inch * p.size.Y / vg.Inch)
	dpi := min(slideDPI, int(math.Sqrt(maxPixels/squareInches)))
	canvas := vgimg.NewWith(vgimg.UseWH(p.size.X, p.size.Y), vgimg.UseDPI(dpi))
	if err := p.shapes.ReplayOn(canvas); err != nil {
		return err
	}
	for _, l := range p.labels {
		canvas.SetColor(l.Color)
		canvas.Fill(l.outline(p.fonts))
	}
	_, err := vgimg.PngCanvas{Canvas: canvas}.WriteTo(w)
	return err
}
