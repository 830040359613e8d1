package oracle

import "slices"

// Tuple is up to six pairs of parameter and value, each plus one, so that unused places are zero.
type Tuple [6][2]int32

func choice(parameter, value int) [2]int32 { return [2]int32{int32(parameter + 1), int32(value + 1)} }

// With returns the tuple with a further value, of a later parameter.
func (t Tuple) With(parameter, value int) Tuple {
	t[len(t.Parameters())] = choice(parameter, value)
	return t
}

// Parameters returns the tuple's parameters.
func (t Tuple) Parameters() (parameters []int) {
	for _, pair := range t {
		if pair[0] != 0 {
			parameters = append(parameters, int(pair[0]-1))
		}
	}
	return parameters
}

// Tuples returns the tuples of strength t that tests earn, each with the first test that does.
// It takes the tests to be valid.
func (m Model) Tuples(tests [][]int, t int) map[Tuple]int {
	first := map[Tuple]int{}
	for i, test := range tests {
		m.eachEarned(test, t, func(tuple Tuple) {
			if _, seen := first[tuple]; !seen {
				first[tuple] = i
			}
		})
	}
	return first
}

// eachEarned visits the tuples of a test. A negative value may hide the rest of
// its test, so such a test earns only the tuples that hold that value.
func (m Model) eachEarned(test []int, t int, visit func(Tuple)) {
	needed := m.Negatives(test)
	var extend func(tuple Tuple, size, from, negatives int)
	extend = func(tuple Tuple, size, from, negatives int) {
		if size == t {
			if negatives == needed {
				visit(tuple)
			}
			return
		}
		for p := from; p < len(test); p++ {
			if test[p] == Empty {
				continue
			}
			tuple[size] = choice(p, test[p])
			if m.Negative[p][test[p]] {
				extend(tuple, size+1, p+1, negatives+1)
			} else {
				extend(tuple, size+1, p+1, negatives)
			}
		}
	}
	extend(Tuple{}, 0, 0, 0)
}

// Contains reports whether the tuple has every value of another.
func (t Tuple) Contains(other Tuple) bool {
	for _, choice := range other {
		if choice[0] != 0 && !slices.Contains(t[:], choice) {
			return false
		}
	}
	return true
}
