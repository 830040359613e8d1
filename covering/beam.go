package covering

import (
	"bytes"
	"cmp"
	"context"
	"math/bits"
	"slices"
)

// partialCover is the state of a greedy selection.
type partialCover struct {
	picks []int
	open  []byte
	gains []int64
	left  int64
	key   uint64 // the same for the same rows in any order
}

// branch is a row that a partial cover may take next.
type branch struct {
	from *partialCover
	row  int
	left int64
}

func (b branch) key() uint64 {
	high, low := bits.Mul64(uint64(b.row+1)*0x9e3779b97f4a7c15, uint64(b.row+1)*0xbf58476d1ce4e5b9)
	return b.from.key + (high ^ low)
}

// beam redoes the end of a greedy selection of equally costly rows, following
// many selections side by side. Among vastly more rows than are picked, no row can
// stand in for another, so exchanges gain nothing and this does.
func (c *setCover) beam(ctx context.Context, picks []int, steps int64) []int {
	const memory, stepsPerWidth = 100 << 20, 15 * millisecond
	width := int(min(steps/stepsPerWidth, memory/int64(16*len(c.gains)+2*len(c.open))))
	if width < 2 {
		return picks
	}
	start := &partialCover{open: slices.Clone(c.open), gains: slices.Clone(c.gains), left: int64(bytes.Count(c.open, []byte{1}))}
	// Closing an item goes through the rows that have it.
	var held int64
	for _, gain := range c.gains {
		held += gain
	}
	perItem, perLevel := held/start.left+int64(len(c.gains))/40, int64(2*len(c.gains)+len(c.open)/8)
	for int64(width)*(start.left*perItem+int64(len(picks)-len(start.picks))*perLevel) > steps {
		c.advance(start, picks[len(start.picks)])
	}
	var spare []*partialCover
	for level := []*partialCover{start}; len(level[0].picks) < len(picks)-1 && ctx.Err() == nil; {
		var next []*partialCover
		for _, b := range c.bestBranches(level, width) {
			if b.left == 0 {
				return append(b.from.picks, b.row)
			}
			child := &partialCover{}
			if len(spare) > 0 {
				child, spare = spare[len(spare)-1], spare[:len(spare)-1]
			}
			*child = partialCover{slices.Clone(b.from.picks), append(child.open[:0], b.from.open...), append(child.gains[:0], b.from.gains...), b.from.left, b.key()}
			c.advance(child, b.row)
			next = append(next, child)
		}
		level, spare = next, append(spare, level...)
	}
	return picks
}

func (c *setCover) advance(p *partialCover, row int) {
	p.picks, p.left = append(p.picks, row), p.left-p.gains[row]
	c.take(row, p.open, p.gains)
}

// bestBranches returns up to width different branches that leave the fewest items open.
func (c *setCover) bestBranches(level []*partialCover, width int) (best []branch) {
	for _, from := range level {
		bar := int64(0) // the gain that a row must pass
		for row, gain := range from.gains {
			if gain <= bar || !c.alive.Has(row) {
				continue
			}
			b := branch{from, row, from.left - gain}
			if !slices.ContainsFunc(best, func(other branch) bool { return other.key() == b.key() }) {
				at, _ := slices.BinarySearchFunc(best, b.left+1, func(other branch, left int64) int { return cmp.Compare(other.left, left) })
				best = slices.Insert(best, at, b)
			}
			if len(best) >= width {
				best = best[:width]
				bar = max(from.left-best[width-1].left, 0)
			}
		}
	}
	return best
}
