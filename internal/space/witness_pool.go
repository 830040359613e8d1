package space

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/sat"
)

// witnessPool is solutions, indexed to find one that holds a pair of values and a third.
// Values go by their numbers in a tripleSearch.
type witnessPool struct {
	literals  []sat.Literal // by value
	solutions []bitset.Set  // by witness: its literals
	values    []bitset.Set  // by witness
	holders   [][]uint64    // by block of 64 witnesses, then value: those that hold it
	random    *rand.Rand    // affects only the speed

	pair   [2]int
	shared []holderWord // the witnesses that hold the pair, oldest first
}

// holderWord is some of the witnesses of one block.
type holderWord struct {
	index int
	bits  uint64
}

func newWitnessPool(literals []sat.Literal) *witnessPool {
	return &witnessPool{literals: literals, random: rand.New(rand.NewPCG(1, 1))}
}

func (p *witnessPool) size() int { return len(p.solutions) }

func (p *witnessPool) add(solution bitset.Set) {
	witness := p.size()
	if witness%64 == 0 {
		p.holders = append(p.holders, make([]uint64, len(p.literals)))
	}
	last := witness / 64
	block := p.holders[last]
	values := bitset.New(len(p.literals))
	for value, l := range p.literals {
		held := solution[l>>6] >> (l & 63) & 1 // a branch on this would be mispredicted half the time
		values[value>>6] |= held << (value & 63)
		block[value] |= held << (witness & 63)
	}
	p.solutions = append(p.solutions, solution)
	p.values = append(p.values, values)
	if n := len(p.shared); n > 0 && p.shared[n-1].index == last {
		p.shared = p.shared[:n-1]
	}
	p.findShared(last)
}

// truncate keeps only so many of the oldest witnesses, or up to a whole block. The pool must be aimed again.
func (p *witnessPool) truncate(size int) {
	blocks := bitset.Words(size)
	p.holders = slices.Delete(p.holders, blocks, len(p.holders))
	p.solutions = slices.Delete(p.solutions, 64*blocks, len(p.solutions))
	p.values = slices.Delete(p.values, 64*blocks, len(p.values))
}

// aim sets the pair that the other questions are about.
func (p *witnessPool) aim(first, second int) {
	p.pair = [2]int{first, second}
	p.shared = p.shared[:0]
	p.findShared(0)
}

// findShared appends the witnesses of the pair, from a block on.
func (p *witnessPool) findShared(from int) {
	for index := from; index < len(p.holders); index++ {
		block := p.holders[index]
		if both := block[p.pair[0]] & block[p.pair[1]]; both != 0 {
			p.shared = append(p.shared, holderWord{index, both})
		}
	}
}

// valuesBeside returns the values of a witness that holds the pair and a third value, or nil if none does.
func (p *witnessPool) valuesBeside(third int) bitset.Set {
	for _, word := range slices.Backward(p.shared) {
		if all := word.bits & p.holders[word.index][third]; all != 0 {
			return p.values[word.index<<6|bits.TrailingZeros64(all)]
		}
	}
	return nil
}

// anySolution draws a witness of the pair, which must have one.
func (p *witnessPool) anySolution() bitset.Set {
	word := p.shared[p.random.IntN(len(p.shared))]
	turn := p.random.IntN(64)
	bit := (bits.TrailingZeros64(bits.RotateLeft64(word.bits, -turn)) + turn) % 64
	return p.solutions[word.index<<6|bit]
}
