package construct

import "slices"

// maxField is the order of the largest field, whose tables take a few megabytes.
const maxField = 1024

// field is GF(q). An element is a polynomial over GF(p), its coefficients the digits in base p.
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

// fieldOrder is the least prime power from v.
func fieldOrder(v int) int {
	for primeOf(v) == 0 {
		v++
	}
	return v
}

func newField(q int) *field {
	p := primeOf(q)
	f := &field{q: q, sum: make([]uint16, q*q), product: make([]uint16, q*q), negative: make([]uint16, q)}
	for a := range q {
		for b := range q {
			if f.sum[a*q+b] = uint16((a + b) % p); a+b > 0 {
				f.sum[a*q+b] += uint16(p) * f.sum[a/p*q+b/p]
			}
			if f.sum[a*q+b] == 0 {
				f.negative[a] = uint16(b)
			}
		}
	}
	// Try each value for x^n until the powers of x run through every element.
	for top := 1; len(f.powers) != q-1; top++ {
		f.powers = f.powers[:0]
		for x := uint16(1); len(f.powers) < q && (x != 1 || len(f.powers) == 0); {
			f.powers = append(f.powers, x)
			carry := int(x) * p / q
			for x = uint16(int(x) * p % q); carry > 0; carry-- {
				x = f.add(x, uint16(top))
			}
		}
	}
	cycle := slices.Concat(f.powers, f.powers)
	for i, a := range f.powers {
		for j, b := range f.powers {
			f.product[int(a)*q+int(b)] = cycle[i+j]
		}
	}
	return f
}

func (f *field) add(a, b uint16) uint16 { return f.sum[int(a)*f.q+int(b)] }
func (f *field) mul(a, b uint16) uint16 { return f.product[int(a)*f.q+int(b)] }

func (f *field) dot(a, b []uint16) (sum uint16) {
	for i, x := range a {
		sum = f.add(sum, f.mul(x, b[i]))
	}
	return sum
}

func power(base, exponent int) int {
	const vast = 1 << 40
	result := 1
	for range exponent {
		result = min(result*base, vast)
	}
	return result
}
