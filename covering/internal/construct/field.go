package construct

import "slices"

// maxField is the order of the largest field, whose tables take a few megabytes.
const maxField = 1024

// field is GF(q), for q = p^n. An element is a polynomial over GF(p) of degree
// below n, its coefficients the digits in base p.
type field struct {
	q            int
	sum, product []uint16 // by a*q + b
	negative     []uint16
	powers       []uint16 // of a primitive element
}

// primeOf returns p if q is a power of the prime p, and else 0.
func primeOf(q int) int {
	if q < 2 {
		return 0
	}
	p := 2
	for q%p != 0 {
		p++
	}
	for q%p == 0 {
		q /= p
	}
	if q != 1 {
		return 0
	}
	return p
}

func isPrimePower(q int) bool { return primeOf(q) != 0 }

// nextPrimePower is the least order of a field from v.
func nextPrimePower(v int) int {
	for !isPrimePower(v) {
		v++
	}
	return v
}

func newField(q int) *field {
	f := &field{q: q, sum: make([]uint16, q*q), product: make([]uint16, q*q), negative: make([]uint16, q)}
	p := primeOf(q)
	for a := range q {
		for b := range q {
			// Digits add with no carry, and the sum of the higher ones is known already.
			higher := f.sum[a/p*q+b/p]
			sum := higher*uint16(p) + uint16((a+b)%p)
			f.sum[a*q+b] = sum
			if sum == 0 {
				f.negative[a] = uint16(b)
			}
		}
	}
	// Try each value for x^n until the powers of x run through every element but 0.
	for xToTheN := uint16(1); len(f.powers) != q-1; xToTheN++ {
		f.findPowers(p, xToTheN)
	}
	// Multiplying adds exponents.
	cycle := slices.Concat(f.powers, f.powers)
	for i, a := range f.powers {
		for j, b := range f.powers {
			f.product[int(a)*q+int(b)] = cycle[i+j]
		}
	}
	return f
}

// findPowers lists the powers of x until they return to 1, or are too many to do so.
func (f *field) findPowers(p int, xToTheN uint16) {
	f.powers = f.powers[:0]
	element := uint16(1)
	for len(f.powers) < f.q {
		f.powers = append(f.powers, element)
		// Multiplying by x shifts the digits, and the one that falls out counts x^n.
		shifted := int(element) * p
		element = uint16(shifted % f.q)
		for range shifted / f.q {
			element = f.add(element, xToTheN)
		}
		if element == 1 {
			return
		}
	}
}

func (f *field) add(a, b uint16) uint16 { return f.sum[int(a)*f.q+int(b)] }
func (f *field) mul(a, b uint16) uint16 { return f.product[int(a)*f.q+int(b)] }

func (f *field) dot(a, b []uint16) (sum uint16) {
	for i, x := range a {
		sum = f.add(sum, f.mul(x, b[i]))
	}
	return sum
}

// normalize scales a vector other than 0 so that its first coordinate other than 0 is 1.
func (f *field) normalize(vector []uint16) {
	leading := vector[slices.IndexFunc(vector, func(x uint16) bool { return x != 0 })]
	inverse := uint16(slices.Index(f.product[int(leading)*f.q:], 1))
	for i, x := range vector {
		vector[i] = f.mul(inverse, x)
	}
}
