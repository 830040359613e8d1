package plots

import (
	"bytes"
	"fmt"
	"html"
	"io"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg/vgsvg"
)

// writeSVG leaves the shapes to gonum and adds the labels itself. Gonum would
// name one font and no anchor, so without that font text would turn serif and drift.
func writeSVG(w io.Writer, p *page) error {
	canvas := vgsvg.New(p.shown.X, p.shown.Y)
	canvas.Scale(p.scale(), p.scale())
	if err := p.ReplayOn(canvas); err != nil {
		return err
	}
	var svg bytes.Buffer
	if _, err := canvas.WriteTo(&svg); err != nil {
		return err
	}
	svg.Truncate(bytes.LastIndex(svg.Bytes(), []byte("</svg>")))
	fmt.Fprintf(&svg, "<title>%s</title>\n", html.EscapeString(p.title))
	// Arial and Helvetica have the same widths as Liberation Sans.
	fmt.Fprintf(&svg, `<g font-family="'Liberation Sans', Arial, Helvetica, sans-serif" xml:space="preserve" transform="scale(%.5g)">`+"\n", p.scale())
	for _, l := range p.labels {
		p.writeSVGLabel(&svg, l)
	}
	svg.WriteString("</g>\n</svg>\n")
	_, err := svg.WriteTo(w)
	return err
}

func (p *page) writeSVGLabel(svg *bytes.Buffer, l label) {
	x, y := p.fromTop(l.anchor)
	colour := toRGBA(l.Color)
	fmt.Fprintf(svg, `<text x="%.1f" y="%.1f" font-size="%.3g" fill="#%02X%02X%02X"`, x, y, l.Font.Size, colour.R, colour.G, colour.B)
	if l.isBold() {
		svg.WriteString(` font-weight="bold"`)
	}
	switch l.XAlign {
	case text.XCenter:
		svg.WriteString(` text-anchor="middle"`)
	case text.XRight:
		svg.WriteString(` text-anchor="end"`)
	}
	if l.Rotation != 0 {
		fmt.Fprintf(svg, ` transform="rotate(%.0f %.1f %.1f)"`, -l.degrees(), x, y)
	}
	fmt.Fprintf(svg, ">%s</text>\n", html.EscapeString(l.text))
}
