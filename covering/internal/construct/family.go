package construct

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// family searches for a covering perfect hash family (Sherwood, Martirosyan and
// Colbourn). In each block, every column is a point of GF(q)^t, and the rows are
// all linear forms. A block covers the sets of columns whose points are independent.
type family struct {
	t, k, q, blocks int
	// affine points start with 1, so the blocks share their q constant rows.
	affine bool
	random *rand.Rand

	field        *field
	candidates   [][]uint16
	ranking      *tuples.Ranking // of sets of columns
	points       [][]int         // by block and column, into candidates
	best         [][]int
	covers       []uint16 // by set: a bit for each block that covers it
	open, fewest int      // sets that no block covers
	changedAt    [][]int  // by block and column
	moves        int

	forms   [][][]uint16 // by depth: a basis of the forms that vanish on the points chosen so far
	clashes []int32      // by candidate
	work    int64
}

const maxBlocks = 16

func familyRows(q, t, blocks int, affine bool) int {
	shared := 1
	if affine {
		shared = q
	}
	return blocks*(power(q, t)-shared) + shared
}

func (f *family) start() {
	f.field = newField(f.q)
	sizes := slices.Repeat([]int{f.q}, f.t)
	for point := make([]model.Code, f.t); model.Advance(point, sizes); {
		if lead := slices.IndexFunc(point, func(x uint16) bool { return x != 0 }); point[lead] == 1 && (lead == 0 || !f.affine) {
			f.candidates = append(f.candidates, slices.Clone(point))
		}
	}
	f.ranking = tuples.NewRanking(nil, slices.Repeat([]int{1}, f.k), f.t)
	f.covers, f.open, f.clashes = make([]uint16, f.ranking.Size), f.ranking.Size, make([]int32, len(f.candidates))
	for depth := range f.t + 1 {
		f.forms = append(f.forms, blank(f.t+1, f.t)[:f.t-depth])
	}
	for i, form := range f.forms[0] {
		form[i] = 1
	}
	for block := range f.blocks {
		order := f.random.Perm(max(f.k, len(f.candidates)))[:f.k]
		for column := range order {
			order[column] %= len(f.candidates)
		}
		f.points, f.changedAt = append(f.points, order), append(f.changedAt, slices.Repeat([]int{-f.k}, f.k))
		for column := range f.k {
			f.refresh(block, column, column)
		}
	}
	f.fewest = f.open + 1
}

// others visits each set of a column and t-1 others before end, with the form
// that vanishes on the others' points in a block, or nil if they are dependent.
// The form is worked out only when asked for.
func (f *family) others(block, column, end int, visit func(set int32, form func() []uint16)) {
	chosen, ready, dependentAt := make([]int, f.t-1), 0, f.t
	form := func() []uint16 {
		for ; ready < f.t-1 && ready < dependentAt; ready++ {
			if !f.narrow(ready, f.candidates[f.points[block][chosen[ready]]]) {
				dependentAt = ready
			}
		}
		if dependentAt < f.t {
			return nil
		}
		return f.forms[f.t-1][0]
	}
	var extend func(depth, from int, rank int32, placed int)
	extend = func(depth, from int, rank int32, placed int) {
		if depth == f.t-1 {
			if f.work += 8; placed == 0 {
				rank += f.ranking.Term(depth, column, 0)
			}
			visit(rank, form)
			return
		}
		for other := from; other < end; other++ {
			if other == column {
				continue
			}
			if other > column && placed == 0 {
				rank, placed = rank+f.ranking.Term(depth, column, 0), 1
			}
			if chosen[depth], ready = other, min(ready, depth); dependentAt >= depth {
				dependentAt = f.t
			}
			extend(depth+1, other+1, rank+f.ranking.Term(depth+placed, other, 0), placed)
		}
	}
	extend(0, 0, 0, 0)
}

// narrow finds the forms of one depth that also vanish on a point. It is false if all do.
func (f *family) narrow(depth int, point []uint16) bool {
	forms, field := f.forms[depth], f.field
	f.work += int64(6 * f.t * len(forms))
	pivot, scale := -1, uint16(0)
	next := f.forms[depth+1]
	for i, form := range forms {
		value := field.dot(form, point)
		switch {
		case pivot >= 0:
			for j := range form {
				next[i-1][j] = field.add(field.mul(scale, form[j]), field.mul(field.negative[value], forms[pivot][j]))
			}
		case value != 0:
			pivot, scale = i, value
		case i < len(next):
			copy(next[i], form)
		}
	}
	return pivot >= 0
}

// refresh works out which sets of a column, and others before end, a block covers.
func (f *family) refresh(block, column, end int) {
	point, bit := f.candidates[f.points[block][column]], uint16(1)<<block
	f.others(block, column, end, func(set int32, form func() []uint16) {
		before := f.covers[set]
		if f.covers[set] &^= bit; form() != nil && f.field.dot(form(), point) != 0 {
			f.covers[set] |= bit
		}
		f.open += int(min(before, 1)) - int(min(f.covers[set], 1))
	})
}

// bestPoint returns another point for a column, and how many more sets it leaves open.
func (f *family) bestPoint(block, column int) (point int, loss int32) {
	const maxTried = 160
	first, tried := f.random.IntN(len(f.candidates)), min(len(f.candidates), maxTried)
	clashes, openNow := f.clashes[:tried], int32(0)
	clear(clashes)
	f.others(block, column, f.k, func(set int32, form func() []uint16) {
		if f.covers[set]&^(1<<block) != 0 || form() == nil {
			return
		}
		if f.covers[set] == 0 {
			openNow++
		}
		f.work += int64(tried * (2 + f.t))
		vanishing := form()
		for i, at := 0, first; i < tried; i, at = i+1, at+1 {
			if at == len(f.candidates) {
				at = 0
			}
			clashes[i] += int32(uint32(f.field.dot(vanishing, f.candidates[at]))-1) >> 31 & 1
		}
	})
	point, loss = f.points[block][column], 1<<30
	for i, clash := range clashes {
		if candidate := (first + i) % len(f.candidates); candidate != f.points[block][column] && clash-openNow < loss {
			point, loss = candidate, clash-openNow
		}
	}
	return point, loss
}

// Improve is a tabu search, in which each move mends one open set as cheaply as it can.
func (f *family) Improve(ctx context.Context, steps int64) (improved bool) {
	if f.work = 0; f.field == nil {
		f.start()
	}
	for {
		if f.open < f.fewest {
			f.fewest, improved, f.best = f.open, true, f.best[:0]
			for _, points := range f.points {
				f.best = append(f.best, slices.Clone(points))
			}
		}
		if f.open == 0 || f.work >= steps || ctx.Err() != nil {
			return improved
		}
		f.move()
	}
}

func (f *family) move() {
	start := f.random.IntN(len(f.covers))
	set := start + slices.Index(f.covers[start:], 0)
	if set < start {
		set = slices.Index(f.covers, 0)
	}
	f.moves++
	f.work += int64(100 + len(f.covers)/(2*f.open))
	bestBlock, bestColumn, bestPoint, least := -1, 0, 0, int32(0)
	for _, cell := range f.ranking.Unrank(int32(set), nil) {
		for block := range f.blocks {
			if f.moves-f.changedAt[block][cell.Place] <= 2+f.random.IntN(4) {
				continue
			}
			if point, loss := f.bestPoint(block, cell.Place); bestBlock < 0 || loss < least {
				bestBlock, bestColumn, bestPoint, least = block, cell.Place, point, loss
			}
		}
	}
	if bestBlock >= 0 {
		f.points[bestBlock][bestColumn], f.changedAt[bestBlock][bestColumn] = bestPoint, f.moves
		f.refresh(bestBlock, bestColumn, f.k)
	}
}

func (f *family) Array() (rows Array) {
	skip := 0
	for _, chosen := range f.best {
		points := make([][]uint16, f.k)
		for column, candidate := range chosen {
			points[column] = f.candidates[candidate]
		}
		rows, skip = f.field.evaluate(rows, points, skip), familyRows(f.q, f.t, 0, f.affine)
	}
	return rows
}
