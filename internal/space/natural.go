package space

import (
	"cmp"
	"math/big"
	"math/bits"
	"math/rand/v2"
)

// natural is a count of any size, which never changes. Most are small, and take no memory of their own.
type natural struct {
	small uint64
	large *big.Int // set only if the count needs more than 64 bits
}

func (a natural) isZero() bool { return a == natural{} }

// big returns the count, which must not be changed.
func (a natural) big() *big.Int {
	if a.large != nil {
		return a.large
	}
	return new(big.Int).SetUint64(a.small)
}

func (a natural) plus(b natural) natural {
	sum, carry := bits.Add64(a.small, b.small, 0)
	if a.large == nil && b.large == nil && carry == 0 {
		return natural{small: sum}
	}
	return natural{large: new(big.Int).Add(a.big(), b.big())}
}

func (a natural) times(b natural) natural {
	high, low := bits.Mul64(a.small, b.small)
	switch {
	case a.large == nil && b.large == nil && high == 0:
		return natural{small: low}
	case a.isZero() || b.isZero():
		return natural{}
	case b.small == 1:
		return a
	}
	return natural{large: new(big.Int).Mul(a.big(), b.big())}
}

// product multiplies many counts. It gathers small ones into a word, to spare long multiplications.
type product struct{ gathered, word natural }

func emptyProduct() product { return product{gathered: natural{small: 1}, word: natural{small: 1}} }

func (p *product) multiply(factor natural) {
	overflow, _ := bits.Mul64(p.word.small, factor.small)
	switch {
	case factor.large != nil:
		p.gathered = factor.times(p.gathered)
	case overflow != 0:
		p.gathered = p.gathered.times(p.word)
		p.word = factor
	default:
		p.word.small *= factor.small
	}
}

func (p *product) value() natural { return p.gathered.times(p.word) }

// randomNatural is a uniform number below a large count. Its words are drawn, from the
// top, only as comparisons need them, so a draw is exact and yet seldom takes more than two.
type randomNatural struct {
	random *rand.Rand
	size   int      // in words of 64 bits
	words  []uint64 // from the top
}

// drawBelow starts a new number. It takes as many bits as the limit has, until they make a number below it.
func (r *randomNatural) drawBelow(limit natural) {
	length := limit.big().BitLen()
	r.size = (length + 63) / 64
	for {
		r.words = append(r.words[:0], r.random.Uint64()>>(64*r.size-length))
		if r.isBelow(limit) {
			return
		}
	}
}

// isBelow compares the number with a count that has no more words than the limit.
func (r *randomNatural) isBelow(count natural) bool {
	for i := range r.size {
		if i == len(r.words) {
			r.words = append(r.words, r.random.Uint64())
		}
		if order := cmp.Compare(r.words[i], count.word(r.size-1-i)); order != 0 {
			return order < 0
		}
	}
	return false
}

// word returns the count's i-th 64 bits, from the bottom, whatever the size of a big.Word.
func (a natural) word(i int) (word uint64) {
	if a.large == nil {
		if i == 0 {
			word = a.small
		}
		return word
	}
	const perWord = 64 / bits.UintSize
	digits := a.large.Bits()
	for k := 0; k < perWord && i*perWord+k < len(digits); k++ {
		word |= uint64(digits[i*perWord+k]) << (k * bits.UintSize)
	}
	return word
}
