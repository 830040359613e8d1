package plots

import (
	"image"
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
	width, height := float64(p.shown.X/vg.Inch), float64(p.shown.Y/vg.Inch)
	dpi := min(slideDPI, math.Floor(math.Sqrt(maxPixels/(width*height))))
	picture := image.NewRGBA(image.Rect(0, 0, int(math.Round(width*dpi)), int(math.Round(height*dpi))))
	// The page is scaled by the resolution, since the canvas's Scale leaves the width of lines as it is.
	canvas := vgimg.NewWith(vgimg.UseImage(picture), vgimg.UseDPI(max(1, int(dpi*p.scale()))))
	if err := p.ReplayOn(canvas); err != nil {
		return err
	}
	for _, l := range p.labels {
		canvas.SetColor(l.Color)
		canvas.Fill(l.outline(p.extraFont))
	}
	_, err := vgimg.PngCanvas{Canvas: canvas}.WriteTo(w)
	return err
}
