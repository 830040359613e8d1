package plots

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	// gap is the usual space between a label and its neighbour.
	gap vg.Length = 6
	// seriesWidth is that of a line of data.
	seriesWidth vg.Length = 2
)

var (
	white     = rgb(0xFFFFFF)
	paleGrey  = rgb(0xEEF0F2)
	lightGrey = rgb(0xD9DDE1)
	midGrey   = rgb(0x9AA3AC)
	grey      = rgb(0x5F6770)
	ink       = rgb(0x1C2229)
	blue      = rgb(0x0072B2)
	red       = rgb(0xC24E00)

	// seriesColours are Okabe and Ito's colour-blind-safe set without its faint
	// yellow, then three from Paul Tol's "muted" set.
	seriesColours = [maxSuites]color.RGBA{
		blue, rgb(0xE69F00), rgb(0x009E73), rgb(0xCC79A7), rgb(0x56B4E9),
		rgb(0xD55E00), ink, rgb(0x882255), rgb(0x999933), rgb(0x332288),
	}
	seriesDashes = [maxStrengths][]vg.Length{
		nil, {7, 3}, {2, 2}, {8, 2, 2, 2}, {13, 3}, {7, 2, 2, 2, 2, 2}, {2, 5}, {4, 6},
	}

	titleText  = textKind{size: 19, bold: true, colour: ink}
	strongText = textKind{size: 11, bold: true, colour: ink}
	labelText  = textKind{size: 11, colour: ink}
	noteText   = textKind{size: 11, colour: grey}

	gridLine   = draw.LineStyle{Color: lightGrey, Width: 0.6}
	leaderLine = draw.LineStyle{Color: grey, Width: 0.5, Dashes: []vg.Length{1, 2}} // unlike any line of data
	axisLine   = draw.LineStyle{Color: grey, Width: 0.8}
)

// newPlot returns an empty plot in the charts' type and colours.
func (t *typesetter) newPlot() *plot.Plot {
	p := plot.New()
	p.TextHandler = t
	for _, a := range []*plot.Axis{&p.X, &p.Y} {
		a.LineStyle = axisLine
		a.Padding = 0
		a.Label.TextStyle = t.style(labelText, text.XCenter)
		a.Label.TextStyle.YAlign = text.YBottom
		a.Label.Padding = gap
		a.Tick.LineStyle = axisLine
	}
	p.X.Tick.Length = gap // which keeps the first labels of the two axes apart
	p.Y.Tick.Length = gap / 2
	p.X.Tick.Label = t.style(noteText, text.XCenter)
	p.X.Tick.Label.YAlign = text.YTop
	p.Y.Tick.Label = t.style(noteText, text.XRight)
	p.Legend.TextStyle = t.style(labelText.sized(10), text.XLeft)
	p.Legend.TextStyle.YAlign = text.YBottom
	p.Legend.Padding = 2
	p.Legend.Top = true
	return p
}

// strengthColour is the same in every chart. Pairs, then triples, have the first colours.
func strengthColour(t int) color.RGBA {
	if t <= 3 {
		return seriesColours[(t+1)%3]
	}
	return seriesColours[(t-1)%maxSuites]
}

func rgb(hex uint32) color.RGBA {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xFF}
}

func toRGBA(c color.Color) color.RGBA { return color.RGBAModel.Convert(c).(color.RGBA) }

// tint is a pale shade of a colour.
func tint(c color.RGBA) color.RGBA {
	pale := func(part uint8) uint8 { return 0xFF - (0xFF-part)/4 }
	return color.RGBA{R: pale(c.R), G: pale(c.G), B: pale(c.B), A: 0xFF}
}

// inkOn is the text colour that reads best on a background.
func inkOn(background color.RGBA) color.RGBA {
	luma, _, _ := color.RGBToYCbCr(background.R, background.G, background.B)
	if luma < 135 {
		return white
	}
	return ink
}
