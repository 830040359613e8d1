package plots

import (
	"image/color"
	"math"

	"github.com/tway/tway/internal/lists"
)

// look is how one kind of cell is drawn.
type look struct {
	colour color.RGBA
	mark   []step // a short stroke through the centre in each direction
}

// step leads from a cell to one of its neighbours.
type step struct{ right, down int }

var (
	across    = step{1, 0}
	dashMark  = []step{across}
	crossMark = []step{{1, 1}, {-1, 1}}
)

func (l look) swatch(p *page, b box) {
	one := cells{looks: []uint8{0}, columns: 1, corner: point{b.left, b.top}, cell: size{b.width(), b.height()}}
	one.draw(p, []look{l})
}

// maxMarkLength is that of a mark's stroke.
const maxMarkLength = 16

// cells places a grid's cells on a page.
type cells struct {
	looks   []uint8 // row after row
	columns int
	corner  point
	cell    size
}

func (c cells) rows() int { return len(c.looks) / c.columns }

// draw keeps files small: a run of equal cells is one thick line, and their
// marks are the dashes of one thin line.
func (c cells) draw(p *page, looks []look) {
	halfCell := point{c.cell.width / 2, 0}
	for kind, runs := range c.runs(across, len(looks)) {
		p.add(pen{colour: looks[kind].colour, width: c.cell.height}, lengthened(runs, halfCell)...)
	}
	c.drawBorders(p)
	for kind, l := range looks {
		for _, direction := range l.mark {
			c.drawStrokes(p, looks, kind, direction)
		}
	}
}

// drawStrokes draws one stroke of the mark in every cell of a kind.
func (c cells) drawStrokes(p *page, looks []look, kind int, direction step) {
	length := min(0.5*min(c.cell.width, c.cell.height), maxMarkLength)
	stroke := pen{colour: inkOn(looks[kind].colour), width: length / 7}
	if c.cell.width != c.cell.height && direction != across {
		// The diagonals of oblong cells would make a squashed cross, so each cell gets its own stroke.
		offTheGrid := step{right: c.columns}
		singleCells := c.runs(offTheGrid, len(looks))[kind]
		half := point{float64(direction.right), float64(direction.down)}.times(length / math.Sqrt2 / 2)
		p.add(stroke, lengthened(singleCells, half)...)
		return
	}
	stride := point{float64(direction.right) * c.cell.width, float64(direction.down) * c.cell.height}
	period := math.Hypot(stride.x, stride.y)
	stroke.dashes = []float64{length, period - length}
	half := stride.times(length / period / 2)
	p.add(stroke, lengthened(c.runs(direction, len(looks))[kind], half)...)
}

// runs finds, for each look, the longest lines of equal cells in a direction,
// from the centre of the first to the centre of the last.
func (c cells) runs(direction step, looks int) [][]path {
	runs := make([][]path, looks)
	for i, kind := range c.looks {
		column, row := i%c.columns, i/c.columns
		if c.has(column-direction.right, row-direction.down, kind) {
			continue // inside a run
		}
		start := c.centre(column, row)
		for c.has(column+direction.right, row+direction.down, kind) {
			column += direction.right
			row += direction.down
		}
		runs[kind] = append(runs[kind], path{start, c.centre(column, row)})
	}
	return runs
}

// has reports whether there is a cell of a kind at a place.
func (c cells) has(column, row int, kind uint8) bool {
	inside := column >= 0 && column < c.columns && row >= 0 && row < c.rows()
	return inside && c.looks[row*c.columns+column] == kind
}

func (c cells) centre(column, row int) point {
	return c.corner.plus(point{(float64(column) + 0.5) * c.cell.width, (float64(row) + 0.5) * c.cell.height})
}

// lengthened extends both ends of each run.
func lengthened(runs []path, by point) []path {
	return lists.Map(runs, func(run path) path { return path{run[0].plus(by.times(-1)), run[1].plus(by)} })
}

func (c cells) drawBorders(p *page) {
	rows := c.rows()
	far := c.corner.plus(point{float64(c.columns) * c.cell.width, float64(rows) * c.cell.height})
	var borders []path
	for i := 1; i < c.columns; i++ {
		x := c.corner.x + float64(i)*c.cell.width
		borders = append(borders, path{{x, c.corner.y}, {x, far.y}})
	}
	for i := 1; i < rows; i++ {
		y := c.corner.y + float64(i)*c.cell.height
		borders = append(borders, path{{c.corner.x, y}, {far.x, y}})
	}
	p.add(pen{colour: white, width: min(2, c.cell.height/14)}, borders...)
}
