package plots

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"
)

const (
	slideWidth, slideHeight = 10 * vg.Inch, 5.625 * vg.Inch
	minInches, maxInches    = 2, 200 // PDF readers refuse a larger page
	sideMargin, topMargin   = 22, 16
)

// page is a chart that has been drawn, in no particular format: shapes, with labels on top of them.
type page struct {
	recorder.Canvas
	labels []label
	title  string
	// It was drawn at one size, and is to be shown at another of the same shape.
	size, shown vg.Point
	extraFont   *sfnt.Font // the user's, or nil
}

// scale is how many times larger the page is shown than it was drawn.
func (p *page) scale() float64 { return float64(p.shown.X / p.size.X) }

// layOut draws the chart on ever larger pages until its labels are apart,
// which gonum does not see to.
func (c *Chart) layOut(o Options) (*page, error) {
	const (
		growth    = 1.06
		maxTrials = 40 // the type is then a tenth of its size, and warned of
		minWidth  = 5 * vg.Inch
	)
	asked, err := o.size()
	if err != nil {
		return nil, err
	}
	var extraFont *sfnt.Font
	if o.Font != nil {
		if extraFont, err = firstFont(o.Font); err != nil {
			return nil, err
		}
	}
	// The first page is no larger than a slide, so that the type on a poster grows with the poster.
	zoom := max(min(1, max(slideWidth/asked.X, slideHeight/asked.Y)), minWidth/asked.X)
	for trial := 1; ; trial++ {
		p := &page{size: asked.Scale(zoom), shown: asked, title: heading(c.Title), extraFont: extraFont}
		hadRoom := c.draw(p)
		if hadRoom && p.labelsFit() || trial == maxTrials {
			return p, nil
		}
		zoom *= growth
	}
}

// size gives a side that is not set the proportions of a slide.
func (o Options) size() (vg.Point, error) {
	for _, inches := range []float64{o.Width, o.Height} {
		inRange := inches >= minInches && inches <= maxInches
		if inches != 0 && !inRange {
			return vg.Point{}, fmt.Errorf("a chart's width and height must be from %d to %d inches, not %g", minInches, maxInches, inches)
		}
	}
	height := vg.Length(o.Height) * vg.Inch
	width := cmp.Or(vg.Length(o.Width)*vg.Inch, height*slideWidth/slideHeight, slideWidth)
	height = cmp.Or(height, width*slideHeight/slideWidth)
	if math.Round(width.Points()) > (maxInches * vg.Inch).Points() {
		return vg.Point{}, fmt.Errorf("the chart would be %.0f × %.0f inches, and the limit is %d; set both its width and its height",
			width/vg.Inch, height/vg.Inch, maxInches)
	}
	return vg.Point{X: width, Y: height}, nil
}

// draw writes the titles itself, since gonum centres a plot's title and has no subtitle.
func (c *Chart) draw(p *page) (hadRoom bool) {
	const titleSize = 19
	area := draw.NewCanvas(p, p.size.X, p.size.Y)
	area.SetColor(white)
	area.Fill(area.Path())
	area = draw.Crop(area, sideMargin, -sideMargin, topMargin, -topMargin)
	write := func(s string, style text.Style) {
		if s == "" {
			return
		}
		s = wrap(heading(s), style, area.Size().X)
		area.FillText(aligned(style, text.XLeft, text.YTop), vg.Point{X: area.Min.X, Y: area.Max.Y}, s)
		area.Max.Y -= style.Height(s)
	}
	write(c.Title, sized(strongText, titleSize))
	write(c.Subtitle, noteText)
	area.Max.Y -= 2 * gap
	return c.body.figure(area.Size().X).drawIn(area)
}

// labelsFit reports whether every label is on the page, and clear of those that
// run the same way. Labels that run different ways have different parts of a plot.
func (p *page) labelsFit() bool {
	whole := draw.NewCanvas(nil, p.size.X, p.size.Y)
	taken := map[float64][]vg.Rectangle{}
	for _, l := range p.labels {
		b := l.box()
		overlaps := func(a vg.Rectangle) bool {
			return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
		}
		onPage := whole.Contains(turned(b.Min, l.Rotation)) && whole.Contains(turned(b.Max, l.Rotation))
		if !onPage || slices.ContainsFunc(taken[l.Rotation], overlaps) {
			return false
		}
		taken[l.Rotation] = append(taken[l.Rotation], b)
	}
	return true
}

// label is one line of text in its place.
type label struct {
	text.Style
	text   string
	anchor vg.Point // on the baseline
}

func (l label) isBold() bool     { return l.Font.Weight == xfont.WeightBold }
func (l label) degrees() float64 { return l.Rotation * 180 / math.Pi }

// start is where the baseline begins, if the text is so wide.
func (l label) start(width vg.Length) vg.Point {
	return l.anchor.Add(turned(vg.Point{X: vg.Length(l.XAlign) * width}, l.Rotation))
}

// box encloses the label from its accents to its descenders, on a page that is turned to make it level.
func (l label) box() vg.Rectangle {
	width := l.Width(l.text)
	corner := turned(l.anchor, -l.Rotation).Add(vg.Point{X: vg.Length(l.XAlign) * width, Y: -0.25 * l.Font.Size})
	return vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: width, Y: 1.1 * l.Font.Size})}
}

// turned rotates a point anticlockwise about the origin.
func turned(p vg.Point, radians float64) vg.Point {
	sin, cos := math.Sincos(radians)
	return vg.Point{X: p.X*vg.Length(cos) - p.Y*vg.Length(sin), Y: p.Y*vg.Length(cos) + p.X*vg.Length(sin)}
}
