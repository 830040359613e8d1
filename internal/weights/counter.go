package weights

import (
	"context"
	"maps"
	"slices"
)

type number interface{ uint32 | float64 }

// counter is one worker's memory for counting a log. A table has a cell for each
// combination of the symbols of some columns, with the first most significant.
type counter[N number] struct {
	*logSweep
	counts []N // by row; nil if each is 1

	jobCodes []uint32 // by row: the codes of the job's blocks as one number
	setCodes []int    // by row: likewise for the symbols of one set
	tables   [][]N    // by how many columns have been summed out
}

// target is a set whose distribution is wanted.
type target struct {
	places []int // in the pool
	into   *Distribution
}

// count fills in the sets of a job's families, with a pass for each block that holds last parameters.
func (c *counter[N]) count(ctx context.Context, job []int, families []family) error {
	jobSpan, firstBlock := 1, 0
	for _, b := range job {
		jobSpan = min(jobSpan*c.blocks[b].span, maxCells+1)
		firstBlock = b
	}
	if len(families) > 0 && c.suitsTable(jobSpan) {
		c.joinCodes(job)
	}
	var targets []target
	for b := firstBlock; b < len(c.blocks); b++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		targets = append(targets, targetsIn(&c.blocks[b], families)...)
		// The sets within the job's own blocks wait for the next table, which holds them too.
		if isOwn := slices.Contains(job, b); len(targets) > 0 && (!isOwn || b == len(c.blocks)-1) {
			c.countWith(job, jobSpan, b, targets)
			targets = nil
		}
	}
	return nil
}

// countWith fills in sets that lie within a job's blocks and one more, which may be among them.
func (c *counter[N]) countWith(job []int, jobSpan, b int, targets []target) {
	last := &c.blocks[b]
	switch isOwn := slices.Contains(job, b); {
	case isOwn && c.suitsTable(jobSpan):
		table := c.table(0, jobSpan)
		tally(table, c.jobCodes, c.counts)
		c.project(table, 0, 1, c.placesIn(job), targets)
	case !isOwn && c.suitsTable(jobSpan*last.span):
		table := c.table(0, jobSpan*last.span)
		tallyJoined(table, c.jobCodes, last, c.counts)
		c.project(table, 0, 1, c.placesIn(append(slices.Clip(job), b)), targets)
	default:
		for _, t := range targets {
			c.countAlone(t)
		}
	}
}

func (c *counter[N]) suitsTable(cells int) bool {
	return cells <= min(maxCells, max(minCells, maxCellsPerRow*c.usage.Len()))
}

// targetsIn lists the sets whose last parameter is in a block.
func targetsIn(b *block, families []family) (targets []target) {
	for _, f := range families {
		for place := max(b.first, f.firstLast); b.holds(place); place++ {
			targets = append(targets, target{places: append(slices.Clip(f.prefix), place), into: &f.sets[place-f.firstLast]})
		}
	}
	return targets
}

func (c *counter[N]) joinCodes(job []int) {
	if len(job) < 2 || c.jobCodes == nil {
		c.jobCodes = zeroed(c.jobCodes, c.usage.Len())
	}
	if len(job) >= 2 {
		// Taking two blocks at once spares triples two passes in three.
		join(c.jobCodes, c.blocks[job[0]].codes, &c.blocks[job[1]])
		job = job[2:]
	}
	for _, b := range job {
		join(c.jobCodes, c.jobCodes, &c.blocks[b])
	}
}

// join makes each row's code in a block the last digit of another code.
//
//go:noinline
func join[Code uint16 | uint32](joined []uint32, codes []Code, last *block) {
	codes, lastCodes, span := codes[:len(joined)], last.codes[:len(joined)], uint32(last.span)
	for row := range joined {
		joined[row] = uint32(codes[row])*span + uint32(lastCodes[row])
	}
}

// zeroed returns n zeros, in the memory of a list if they fit.
func zeroed[T any](memory []T, n int) []T {
	if cap(memory) < n {
		return make([]T, n)
	}
	clear(memory[:n])
	return memory[:n]
}

// table returns zeros in the memory for a depth.
func (c *counter[N]) table(depth, cells int) []N {
	if depth == len(c.tables) {
		c.tables = append(c.tables, nil)
	}
	c.tables[depth] = zeroed(c.tables[depth], cells)
	return c.tables[depth]
}

// tally adds each row to the cell of its code.
func tally[N number, Code uint32 | int](table []N, codes []Code, counts []N) {
	if counts == nil {
		for _, code := range codes {
			table[code]++
		}
		return
	}
	for row, code := range codes {
		table[code] += counts[row]
	}
}

// tallyJoined is tally for codes that are followed by those of a block. Nearly all the time
// is spent here. It is not inlined, so that its loops have the registers to themselves.
//
//go:noinline
func tallyJoined[N number](table []N, codes []uint32, last *block, counts []N) {
	lastCodes, span := last.codes[:len(codes)], uint32(last.span)
	if counts == nil {
		// Four rows at a time share the loop's own work.
		for ; len(codes) >= 4 && len(lastCodes) >= 4; codes, lastCodes = codes[4:], lastCodes[4:] {
			table[codes[0]*span+uint32(lastCodes[0])]++
			table[codes[1]*span+uint32(lastCodes[1])]++
			table[codes[2]*span+uint32(lastCodes[2])]++
			table[codes[3]*span+uint32(lastCodes[3])]++
		}
		for row, code := range codes {
			table[code*span+uint32(lastCodes[row])]++
		}
		return
	}
	counts = counts[:len(codes)]
	for row, code := range codes {
		table[code*span+uint32(lastCodes[row])] += counts[row]
	}
}

// project gives each target its part of a table. The table's first columns, which have
// keptSpan combinations, are in every target. The others are at the places that are left.
func (c *counter[N]) project(table []N, depth, keptSpan int, left []int, targets []target) {
	if len(left) == 0 {
		c.fill(targets[0], table)
		return
	}
	place, symbols := left[0], c.columns[left[0]].symbols
	holding := 0
	for i, t := range targets {
		if slices.Contains(t.places, place) {
			targets[i], targets[holding] = targets[holding], t
			holding++
		}
	}
	if holding > 0 {
		c.project(table, depth, keptSpan*symbols, left[1:], targets[:holding])
	}
	if holding < len(targets) {
		smaller := c.table(depth+1, len(table)/symbols)
		sumOut(smaller, table, keptSpan, symbols)
		c.project(smaller, depth+1, keptSpan, left[1:], targets[holding:])
	}
}

// sumOut adds up a table over the column that comes after those with keptSpan combinations.
//
//go:noinline
func sumOut[N number](sums, table []N, keptSpan, symbols int) {
	run := len(sums) / keptSpan
	for kept := range keptSpan {
		into := sums[kept*run:][:run]
		copy(into, table[kept*symbols*run:])
		for symbol := 1; symbol < symbols; symbol++ {
			for i, n := range table[(kept*symbols+symbol)*run:][:run] {
				into[i] += n
			}
		}
	}
}

// countAlone makes a pass for one set, whose blocks have too many codes for a table.
func (c *counter[N]) countAlone(t target) {
	c.setCodes = zeroed(c.setCodes, c.usage.Len())
	cells := 1
	for _, place := range t.places {
		appendDigit(c.setCodes, &c.columns[place])
		cells *= c.columns[place].symbols
	}
	if c.suitsTable(cells) {
		table := c.table(0, cells)
		tally(table, c.setCodes, c.counts)
		c.fill(t, table)
		return
	}
	sums := map[int]float64{}
	for row, code := range c.setCodes {
		sums[code] += c.usage.Count(row)
	}
	for _, code := range slices.Sorted(maps.Keys(sums)) {
		c.add(t, code, sums[code])
	}
}

// fill gives a target the table of its own columns.
func (c *counter[N]) fill(t target, table []N) {
	t.into.entries = make([]entry, 0, min(len(table), c.usage.Len()))
	for code, n := range table {
		c.add(t, code, float64(n))
	}
}

// add gives a target the uses with some symbols. One with a blank has no tuple of the set.
func (c *counter[N]) add(t target, code int, uses float64) {
	if uses == 0 {
		return
	}
	rank, stride, outside := 0, 1, false
	for _, place := range slices.Backward(t.places) {
		column := &c.columns[place]
		symbol := code % column.symbols
		code /= column.symbols
		if column.isBlank(symbol) {
			return
		}
		outside = outside || symbol == column.values
		rank += symbol * stride
		stride *= column.values
	}
	if outside {
		t.into.Outside += uses
	} else {
		t.into.entries = append(t.into.entries, entry{rank: rank, weight: uses})
	}
}
