package space

import (
	"iter"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/model"
)

// rowMask is a set of the rows of a block.
type rowMask [screenBlockRows / 64]uint64

func (m *rowMask) add(row int) { bitset.Set(m[:]).Add(row) }

func (m *rowMask) all() iter.Seq[int] { return bitset.Set(m[:]).All() }

func (m *rowMask) unite(other *rowMask) {
	for w := range m {
		m[w] |= other[w]
	}
}

func (m *rowMask) intersect(other *rowMask) {
	for w := range m {
		m[w] &= other[w]
	}
}

// block evaluates conditions on some consecutive rows at once, with a bit for each.
type block struct {
	space    *Space
	cells    [][]model.Code // by parameter, then row of the suite
	from, to int
	every    rowMask
	holding  [][]rowMask // by parameter and value; made when first needed
	test     []model.Code
}

func (s *Space) newBlock(cells [][]model.Code, from, to int) *block {
	b := &block{space: s, cells: cells, from: from, to: to, holding: make([][]rowMask, len(cells)), test: s.EmptyTest()}
	for row := range to - from {
		b.every.add(row)
	}
	return b
}

// eval is model.Expr.Eval: it finds the rows in which a condition is plainly true, and plainly false.
func (b *block) eval(e *model.Expr, isTrue, isFalse *rowMask) {
	switch e.Op {
	case model.OpTable:
		b.evalTable(e, isTrue, isFalse)
	case model.OpNot:
		b.eval(&e.Args[0], isFalse, isTrue)
	case model.OpAnd:
		b.evalParts(e, true, isTrue, isFalse)
	case model.OpOr:
		b.evalParts(e, false, isFalse, isTrue)
	}
}

// evalParts finds the rows in which every part of a condition has a truth, and those in which any has the other.
func (b *block) evalParts(e *model.Expr, truth bool, every, some *rowMask) {
	*every = b.every
	*some = rowMask{}
	var has, lacks rowMask
	// Once every row is settled, the other parts can change nothing.
	for i := 0; i < len(e.Args) && *some != b.every; i++ {
		if truth {
			b.eval(&e.Args[i], &has, &lacks)
		} else {
			b.eval(&e.Args[i], &lacks, &has)
		}
		every.intersect(&has)
		some.unite(&lacks)
	}
}

func (b *block) evalTable(e *model.Expr, isTrue, isFalse *rowMask) {
	*isTrue = rowMask{}
	*isFalse = rowMask{}
	if len(e.Parameters) != 1 || len(e.Holds) > maxMaskedValues {
		b.lookUpEachRow(e, isTrue, isFalse)
		return
	}
	holding := b.rowsHolding(e.Parameters[0])
	for v, holds := range e.Holds {
		if holds {
			isTrue.unite(&holding[v])
		} else {
			isFalse.unite(&holding[v])
		}
	}
}

func (b *block) lookUpEachRow(e *model.Expr, isTrue, isFalse *rowMask) {
	for row := b.from; row < b.to; row++ {
		for _, p := range e.Parameters {
			b.test[p] = b.cells[p][row]
		}
		switch e.Eval(b.test) {
		case model.True:
			isTrue.add(row - b.from)
		case model.False:
			isFalse.add(row - b.from)
		case model.Unknown:
		}
	}
}

// rowsHolding returns the rows that hold each value of a parameter.
func (b *block) rowsHolding(p int) []rowMask {
	if b.holding[p] == nil {
		b.holding[p] = make([]rowMask, b.space.size(p))
		for row, value := range b.cells[p][b.from:b.to] {
			if value != model.Empty {
				b.holding[p][value].add(row)
			}
		}
	}
	return b.holding[p]
}
