package plots

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/remedy"
)

// Chart is a picture of some results. Its constructor sets a title and a
// subtitle, which the caller may change or empty.
type Chart struct {
	Title, Subtitle string
	// NamesSuite is set if the chart was told the names of its suites.
	NamesSuite bool

	body body
}

// Options are the choices that do not depend on the results.
type Options struct {
	// Width and Height are in inches, from 2 to 200; zero takes one from
	// a 16:9 slide. A chart that needs more room than it is given is scaled down.
	Width, Height float64
	// Font is a TrueType or OpenType font for the characters that the
	// built-in one lacks. Of a collection, the first font is used.
	Font []byte
}

var errEmpty = errors.New("the chart is empty; make one with a constructor such as plots.Bars")

// Write draws the chart. The warnings tell of text that cannot be read as written.
func (c *Chart) Write(w io.Writer, f Format, o Options) (warnings []string, err error) {
	questions, err := c.Render(w, f, o)
	for _, q := range questions {
		warnings = append(warnings, q.Text)
	}
	return warnings, err
}

// Render is Write for a program that has options of its own: each warning
// comes with the settings, if any, that would mend it.
func (c *Chart) Render(w io.Writer, f Format, o Options) (warnings []remedy.Question, err error) {
	if c == nil || c.body == nil {
		return nil, errEmpty
	}
	encode := encoders[f]
	if encode == nil {
		return nil, fmt.Errorf("no chart format named %s; use svg, png or pdf", words.Quote(string(f)))
	}
	p, err := c.layOut(o)
	if err != nil {
		return nil, err
	}
	warnings = p.sizeWarnings()
	if f != SVG {
		warnings = append(warnings, p.scriptWarnings()...)
	}
	return warnings, encode(w, p)
}

// Drawing is a chart as SVG, with what a page needs to embed it.
type Drawing struct {
	SVG   []byte
	Width float64 // in points
}

// Draw returns the chart as SVG, as large as a slide.
func (c *Chart) Draw() (Drawing, error) {
	var svg bytes.Buffer
	_, err := c.Render(&svg, SVG, Options{})
	return Drawing{SVG: svg.Bytes(), Width: slideWidth.Points()}, err
}

// Plot returns the chart as a new gonum plot, to restyle, add to, or tile with
// others. It suits a canvas of about 10 × 5.625 inches; only Write makes sure
// that labels stay apart. Text that is bold, turned or beyond ASCII is drawn as outlines.
func (c *Chart) Plot() (*plot.Plot, error) {
	if c == nil || c.body == nil {
		return nil, errEmpty
	}
	p := c.body.figure(slideWidth).Plot
	titles := wrap(heading(c.Title), labelText, slideWidth) + "\n" + wrap(heading(c.Subtitle), labelText, slideWidth)
	p.Title.Text = strings.Trim(titles, "\n")
	p.Title.TextStyle = aligned(labelText, text.XCenter, text.YTop)
	p.Title.Padding = gap
	return p, nil
}
