package plots

import (
	"image/color"
	"math"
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
	cells{[]uint8{0}, 1, point{b.left, b.top}, size{b.width(), b.height()}}.draw(p, []look{l})
}

// cells places a grid's cells on a page.
type cells struct {
	looks   []uint8 // row after row
	columns int
	corner  point
	cell    size
}

// draw keeps files small: a run of equal cells is one thick line, and their
// marks are the dashes of one thin line.
func (c cells) draw(p *page, looks []look) {
	for kind, runs := range c.runs(across, len(looks)) {
		half := point{c.cell.width / 2, 0}
		p.add(pen{colour: looks[kind].colour, width: c.cell.height}, lengthened(runs, half)...)
	}
	c.drawBorders(p)
	side := min(c.cell.width, c.cell.height)
	for kind, l := range looks {
		for _, direction := range l.mark {
			length := min(0.5*side, 16)
			stride := point{float64(direction.right) * c.cell.width, float64(direction.down) * c.cell.height}
			period := math.Hypot(stride.x, stride.y)
			with := pen{inkOn(l.colour), length / 7, []float64{length, period - length}}
			if c.cell.width == c.cell.height || direction == across {
				p.add(with, lengthened(c.runs(direction, len(looks))[kind], stride.times(length/period/2))...)
				continue
			}
			// The diagonals of oblong cells would make a squashed cross.
			half := point{float64(direction.right), float64(direction.down)}.times(length / math.Sqrt2 / 2)
			with.dashes = nil
			p.add(with, lengthened(c.runs(step{c.columns, 0}, len(looks))[kind], half)...)
		}
	}
}

// runs finds, for each look, the longest lines of equal cells in a direction,
// from the centre of the first to the centre of the last.
func (c cells) runs(direction step, looks int) [][]path {
	runs := make([][]path, looks)
	for i, kind := range c.looks {
		column, row := i%c.columns, i/c.columns
		same := func(steps int) bool {
			x, y := column+steps*direction.right, row+steps*direction.down
			return x >= 0 && x < c.columns && y >= 0 && y < len(c.looks)/c.columns && c.looks[y*c.columns+x] == kind
		}
		if same(-1) {
			continue
		}
		n := 0
		for same(n + 1) {
			n++
		}
		runs[kind] = append(runs[kind], path{c.centre(column, row), c.centre(column+n*direction.right, row+n*direction.down)})
	}
	return runs
}

func (c cells) centre(column, row int) point {
	return c.corner.plus(point{(float64(column) + 0.5) * c.cell.width, (float64(row) + 0.5) * c.cell.height})
}

func lengthened(runs []path, by point) []path {
	return mapped(runs, func(run path) path { return path{run[0].plus(by.times(-1)), run[1].plus(by)} })
}

func (c cells) drawBorders(p *page) {
	rows := len(c.looks) / c.columns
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
