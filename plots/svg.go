package plots

import (
	"bytes"
	"fmt"
	"html"
	"io"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// writeSVG leaves the shapes to gonum and adds the labels itself. Gonum would
// name one font and no anchor, so without that font text would turn serif and drift.
func writeSVG(w io.Writer, p *page) error {
	canvas := vgsvg.New(vg.Length(p.width), vg.Length(p.height))
	for _, s := range p.shapes {
		paint(canvas, s)
	}
	var svg bytes.Buffer
	if _, err := canvas.WriteTo(&svg); err != nil {
		return err
	}
	svg.Truncate(bytes.LastIndex(svg.Bytes(), []byte("</svg>")))
	fmt.Fprintf(&svg, "<title>%s</title>\n", html.EscapeString(p.title))
	// Arial and Helvetica have the same widths as Liberation Sans.
	svg.WriteString(`<g font-family="'Liberation Sans', Arial, Helvetica, sans-serif" xml:space="preserve">` + "\n")
	for _, l := range p.labels {
		writeSVGLabel(&svg, l)
	}
	svg.WriteString("</g>\n</svg>\n")
	_, err := svg.WriteTo(w)
	return err
}

func writeSVGLabel(svg *bytes.Buffer, l label) {
	fmt.Fprintf(svg, `<text x="%.1f" y="%.1f" font-size="%.3g" fill="#%02X%02X%02X"`,
		l.anchor.x, l.anchor.y, l.size, l.colour.R, l.colour.G, l.colour.B)
	if l.bold {
		svg.WriteString(` font-weight="bold"`)
	}
	switch l.align {
	case centred:
		svg.WriteString(` text-anchor="middle"`)
	case flushRight:
		svg.WriteString(` text-anchor="end"`)
	}
	if l.degrees != 0 {
		fmt.Fprintf(svg, ` transform="rotate(%g %.1f %.1f)"`, -l.degrees, l.anchor.x, l.anchor.y)
	}
	fmt.Fprintf(svg, ">%s</text>\n", html.EscapeString(l.text))
}
