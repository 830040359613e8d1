package covering

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/ranked"
)

// setCover chooses rows that have every item between them, at the least cost.
// Rows are numbered in order of preference.
type setCover struct {
	items
	costs []int64
	// chosen rows are in every solution from here on; alive ones may yet join.
	chosen []int
	alive  bitset.Set
	open   []byte  // by item: 1 if some row has it, and no chosen one
	supply []int32 // by item: the alive rows that have it
	gains  []int64 // by row: its open items

	list, rows []int32
	among      bitset.Set
	work       int64
}

func newSetCover(ctx context.Context, all items, costs []int64) (*setCover, error) {
	n := len(costs)
	c := &setCover{items: all, costs: costs, alive: bitset.Full(n), open: make([]byte, all.size()), supply: make([]int32, all.size()), gains: make([]int64, n), among: bitset.New(n)}
	for row := 0; row < n && ctx.Err() == nil; row++ {
		c.list = all.of(row, c.list[:0])
		c.gains[row] = int64(len(c.list))
		addAll(c.supply, c.list, 1)
	}
	for item, supply := range c.supply {
		c.open[item] = byte(min(supply, 1))
	}
	return c, ctx.Err()
}

func (c *setCover) choose(row int) {
	c.chosen = append(c.chosen, row)
	c.alive.Remove(row)
	c.take(row, c.open, c.gains)
}

func (c *setCover) findHolders(item int32, among bitset.Set) []int32 {
	var work int64
	c.rows, work = c.holders(item, among, c.rows[:0])
	c.work += work
	return c.rows
}

// simplify chooses the rows that alone have some item, and discards those that
// another row outdoes, in turn, until nothing changes or the steps are spent.
func (c *setCover) simplify(ctx context.Context, steps int64) {
	for changed, limit := true, c.work+steps; changed && ctx.Err() == nil; {
		changed = false
		for item := 0; item < len(c.open) && ctx.Err() == nil; item++ {
			if c.open[item] != 0 && c.supply[item] == 1 {
				c.choose(int(c.findHolders(int32(item), c.alive)[0]))
			}
		}
		// Rows with few items are the likeliest to be outdone; of equals, the later goes.
		rows := slices.Collect(c.alive.All())
		slices.SortFunc(rows, func(a, b int) int { return cmp.Or(cmp.Compare(c.gains[a], c.gains[b]), b-a) })
		for _, row := range rows {
			if c.gains[row] == 0 {
				c.alive.Remove(row)
				continue
			}
			if c.work >= limit || ctx.Err() != nil {
				break
			}
			c.alive.Remove(row)
			c.list = slices.DeleteFunc(c.of(row, c.list[:0]), func(item int32) bool { return c.open[item] == 0 })
			if c.work += int64(4 * len(c.list)); c.standIn(c.list, c.costs[row], c.alive) < 0 {
				c.alive.Add(row)
				continue
			}
			addAll(c.supply, c.list, -1)
			changed = true
		}
	}
}

// standIn returns the first row, among some, that has all the items at no more than a cost, or -1.
func (c *setCover) standIn(items []int32, cost int64, among bitset.Set) int {
	// The scarcest item rules out most, and a stride keeps like tuples apart.
	scarcest := slices.Index(items, slices.MinFunc(items, func(a, b int32) int { return int(c.supply[a] - c.supply[b]) }))
	items[0], items[scarcest] = items[scarcest], items[0]
	rows := slices.DeleteFunc(slices.Clone(c.findHolders(items[0], among)), func(row int32) bool { return c.costs[row] > cost })
	for i := len(items) - 1; i > 0 && len(rows) > 0; i-- {
		for _, row := range rows {
			c.among.Add(int(row))
		}
		left := c.findHolders(items[i], c.among)
		for _, row := range rows {
			c.among.Remove(int(row))
		}
		rows = append(rows[:0], left...)
	}
	if len(rows) == 0 {
		return -1
	}
	return int(rows[0])
}

// greedy returns alive rows that cover the open items, each the one that adds most for its cost.
func (c *setCover) greedy(ctx context.Context) (picks []int) {
	open, gains := slices.Clone(c.open), slices.Clone(c.gains)
	queue := ranked.NewQueue(len(gains), func(row int) float64 {
		if !c.alive.Has(row) {
			return 0
		}
		return float64(gains[row]) / (float64(c.costs[row]) + 1e-3)
	})
	for row := queue.Best(); gains[row] > 0 && c.alive.Has(row) && ctx.Err() == nil; row = queue.Best() {
		picks = append(picks, row)
		c.take(row, open, gains)
	}
	return picks
}

func (c *setCover) cost(rows []int) (total int64) {
	for _, row := range rows {
		total += c.costs[row]
	}
	return total
}

// lowerBound is a cost below which no rows cover the open items. Each item, the
// scarcest first, is charged the most that all its rows can still bear.
func (c *setCover) lowerBound(steps int64) (bound int64) {
	var items []int32
	for item, open := range c.open {
		if open != 0 {
			items = append(items, int32(item))
		}
	}
	slices.SortStableFunc(items, func(a, b int32) int { return int(c.supply[a] - c.supply[b]) })
	left := slices.Clone(c.costs)
	for i, limit := 0, c.work+steps; i < len(items) && c.work < limit; i++ {
		rows, charge := c.findHolders(items[i], c.alive), int64(math.MaxInt64)
		for _, row := range rows {
			charge = min(charge, left[row])
		}
		for _, row := range rows {
			left[row] -= charge
		}
		bound += charge
	}
	return bound
}
