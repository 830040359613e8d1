package plots

import (
	"image/color"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// gap is the usual space between a label and its neighbour.
const gap vg.Length = 6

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

	strongText = sans(xfont.WeightBold, ink)
	labelText  = sans(xfont.WeightNormal, ink)
	noteText   = sans(xfont.WeightNormal, grey)

	gridLine   = draw.LineStyle{Color: lightGrey, Width: 0.6}
	leaderLine = draw.LineStyle{Color: grey, Width: 0.5, Dashes: []vg.Length{1, 2}} // unlike any line of data
	axisLine   = draw.LineStyle{Color: grey, Width: 0.8}
)

// sans is set flush left, and centred vertically.
func sans(weight xfont.Weight, colour color.RGBA) text.Style {
	in := font.Font{Typeface: "Liberation", Variant: "Sans", Weight: weight, Size: 11}
	return text.Style{Color: colour, Font: in, YAlign: text.YCenter, Handler: typesetter{text.Plain{Fonts: font.DefaultCache}}}
}

func sized(style text.Style, points vg.Length) text.Style {
	style.Font.Size = points
	return style
}

func aligned(style text.Style, x text.XAlignment, y text.YAlignment) text.Style {
	style.XAlign = x
	style.YAlign = y
	return style
}

func centred(style text.Style) text.Style    { return aligned(style, text.XCenter, text.YCenter) }
func flushRight(style text.Style) text.Style { return aligned(style, text.XRight, text.YCenter) }

func coloured(style text.Style, colour color.Color) text.Style {
	style.Color = colour
	return style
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
