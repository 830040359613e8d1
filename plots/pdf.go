package plots

import (
	"cmp"
	"image/color"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"

	"github.com/tway/tway/internal/lists"
)

const (
	pdfFont            = "LiberationSans"
	pdfFill, pdfStroke = "F", "D"
)

// pdf is a document of one page.
type pdf struct {
	*fpdf.Fpdf
	*page
}

// writePDF uses the library beneath gonum's PDF canvas, because that canvas
// garbles all text but ASCII and stamps the file with the time of day.
func writePDF(w io.Writer, p *page) error {
	size := fpdf.SizeType{Wd: p.shown.X.Points(), Ht: p.shown.Y.Points()}
	doc := pdf{fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: size}), p}
	doc.SetCatalogSort(true)
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	// Cloned, because fpdf writes to the bytes as it picks out the glyphs in use.
	doc.AddUTF8FontFromBytes(pdfFont, "", slices.Clone(liberationsansregular.TTF))
	doc.AddUTF8FontFromBytes(pdfFont, "B", slices.Clone(liberationsansbold.TTF))
	doc.AddPage()
	doc.TransformBegin()
	doc.TransformScale(100*p.scale(), 100*p.scale(), 0, 0)
	for _, action := range p.Actions {
		switch a := action.(type) {
		case *recorder.SetColor:
			doc.setColour(cmp.Or[color.Color](a.Color, color.Black))
		case *recorder.SetLineWidth:
			doc.SetLineWidth(a.Width.Points())
		case *recorder.SetLineDash:
			doc.SetDashPattern(lists.Map(a.Dashes, vg.Length.Points), 0)
		case *recorder.Fill:
			doc.drawPath(a.Path, pdfFill)
		case *recorder.Stroke:
			// A line of no width is none to gonum, but a hairline in PDF.
			if doc.GetLineWidth() > 0 {
				doc.drawPath(a.Path, pdfStroke)
			}
		}
	}
	for _, l := range p.labels {
		doc.drawLabel(l)
	}
	doc.TransformEnd()
	return doc.Output(w)
}

// fromTop gives a point's distances from the top left corner of the page.
func (p *page) fromTop(at vg.Point) (x, y float64) { return at.X.Points(), (p.size.Y - at.Y).Points() }

func (doc pdf) setColour(colour color.Color) {
	c := toRGBA(colour)
	for _, set := range []func(r, g, b int){doc.SetFillColor, doc.SetDrawColor, doc.SetTextColor} {
		set(int(c.R), int(c.G), int(c.B))
	}
}

func (doc pdf) drawPath(path vg.Path, operator string) {
	for _, part := range path {
		x, y := doc.fromTop(part.Pos)
		switch part.Type {
		case vg.MoveComp:
			doc.MoveTo(x, y)
		case vg.LineComp:
			doc.LineTo(x, y)
		case vg.ArcComp:
			const degrees = 180 / math.Pi
			doc.ArcTo(x, y, part.Radius.Points(), part.Radius.Points(), 0, part.Start*degrees, (part.Start+part.Angle)*degrees)
		case vg.CurveComp:
			x1, y1 := doc.fromTop(part.Control[0])
			x2, y2 := doc.fromTop(part.Control[1])
			doc.CurveBezierCubicTo(x1, y1, x2, y2, x, y)
		case vg.CloseComp:
			doc.ClosePath()
		}
	}
	doc.DrawPath(operator)
}

// drawLabel writes text, which can be searched and copied, unless it needs a font that fpdf may fail to embed.
func (doc pdf) drawLabel(l label) {
	doc.setColour(l.Color)
	if strings.ContainsFunc(l.text, isForeign) {
		doc.drawPath(l.outline(doc.extraFont), pdfFill)
		return
	}
	weight := ""
	if l.isBold() {
		weight = "B"
	}
	doc.SetFont(pdfFont, weight, l.Font.Size.Points())
	x, y := doc.fromTop(l.start(vg.Length(doc.GetStringWidth(l.text))))
	if l.Rotation != 0 {
		doc.TransformBegin()
		doc.TransformRotate(l.degrees(), x, y)
		defer doc.TransformEnd()
	}
	doc.Text(x, y, l.text)
}
