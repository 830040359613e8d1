package plots

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"

	"github.com/tway/tway/internal/lists"
)

const (
	slideWidth, slideHeight = 10 * vg.Inch, 5.625 * vg.Inch
	minInches, maxInches    = 2, 200 // PDF readers refuse a larger page
	sideMargin, topMargin   = 22, 16
)

// page is a chart that has been drawn, in no particular format: shapes, with labels on top of them.
type page struct {
	size   vg.Point
	title  string
	shapes recorder.Canvas
	labels []label
	fonts  *fonts
}

// layOut draws the chart on ever larger pages until its labels are apart,
// which gonum does not see to, and scales that page to the size that was asked for.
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
	t := newTypesetter(nil)
	if o.Font != nil {
		if t.extra, err = firstFont(o.Font); err != nil {
			return nil, err
		}
	}
	// The first page is no larger than a slide, so that the type on a poster grows with the poster.
	zoom := max(min(1, max(slideWidth/asked.X, slideHeight/asked.Y)), minWidth/asked.X)
	for trial := 1; ; trial++ {
		p := &page{size: asked.Scale(zoom), fonts: &t.fonts}
		hadRoom := c.draw(p, t)
		if hadRoom && p.labelsFit() || trial == maxTrials {
			p.scaleTo(asked)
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
func (c *Chart) draw(p *page, t *typesetter) (hadRoom bool) {
	t.put = func(_ vg.Canvas, l label) { p.labels = append(p.labels, l) }
	p.title = heading(c.Title)
	area := draw.NewCanvas(&p.shapes, p.size.X, p.size.Y)
	area.SetColor(white)
	area.Fill(area.Path())
	area = draw.Crop(area, sideMargin, -sideMargin, topMargin, -topMargin)
	write := func(s string, kind textKind) {
		if s == "" {
			return
		}
		s = t.wrap(s, kind, area.Size().X)
		style := t.style(kind, text.XLeft)
		style.YAlign = text.YTop
		area.FillText(style, vg.Point{X: area.Min.X, Y: area.Max.Y}, s)
		area.Max.Y -= style.Height(s)
	}
	write(p.title, titleText)
	write(heading(c.Subtitle), noteText)
	area.Max.Y -= 2 * gap
	return c.body.figure(t, area.Size().X).drawIn(area)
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

// scaleTo changes the shapes themselves, since gonum's PNG canvas does not scale the width of lines.
func (p *page) scaleTo(size vg.Point) {
	factor := size.X / p.size.X
	p.size = size
	stay := vg.Point{}.Add
	for _, action := range p.shapes.Actions {
		switch a := action.(type) {
		case *recorder.Fill:
			a.Path = transformed(a.Path, factor, stay)
		case *recorder.Stroke:
			a.Path = transformed(a.Path, factor, stay)
		case *recorder.SetLineWidth:
			a.Width *= factor
		case *recorder.SetLineDash:
			a.Dashes = lists.Map(a.Dashes, func(dash vg.Length) vg.Length { return dash * factor })
		}
	}
	for i := range p.labels {
		l := &p.labels[i]
		l.anchor = l.anchor.Scale(factor)
		l.Font.Size *= factor
	}
}
