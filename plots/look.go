package plots

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// look is how one state is drawn, in a cell, a bar or the legend.
type look struct {
	name   string
	colour color.RGBA
	// mark is a character over the colour, for those who cannot tell colours apart.
	mark string
}

var (
	missingLook    = look{name: "missing", colour: red, mark: "×"}
	waivedLook     = look{name: "waived", colour: rgb(0xCDBFE8), mark: "○"}
	infeasibleLook = look{name: "infeasible", colour: paleGrey, mark: "–"}
)

// Thumbnail fills the canvas with the colour and the mark.
func (l look) Thumbnail(c *draw.Canvas) {
	c.SetColor(l.colour)
	c.Fill(c.Path())
	l.drawMark(c)
}

func (l look) drawMark(cell *draw.Canvas) {
	const maxType = 26
	size := min(0.88*min(cell.Size().X, cell.Size().Y), maxType)
	cell.FillText(coloured(centred(sized(strongText, size)), inkOn(l.colour)), cell.Center(), l.mark)
}

// addLegend lists the looks in a plot's top right corner, and returns the width that they take.
func addLegend(p *plot.Plot, looks []look) vg.Length {
	if len(looks) == 0 {
		return 0
	}
	for _, l := range looks {
		p.Legend.Add(l.name, l)
	}
	return p.Legend.Rectangle(draw.Canvas{}).Size().X + 2*gap
}
