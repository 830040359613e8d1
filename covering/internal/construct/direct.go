package construct

import (
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/tway/tway/model"
)

// Direct returns the arrays that take no search and have fewer rows than limit.
// The sizes are the columns' numbers of symbols, descending. An array may leave
// out the later columns, and use symbols that a column lacks.
func Direct(t int, sizes []int, limit int) (arrays []Array) {
	k := len(sizes)
	if k <= t || t < 2 {
		return nil
	}
	fewestRows := 1
	for _, size := range sizes[:t] {
		fewestRows *= size
	}
	if fewestRows < limit {
		arrays = append(arrays, zeroSum(sizes[:t+1]))
	}
	if t == 2 && sizes[0] == 2 {
		return append(arrays, binaryPairs(k))
	}
	if k == t+1 {
		return arrays // the zero-sum array is optimal
	}
	if sizes[0] == 2 && t <= nordstromRobinsonStrength && k <= t+10 && 2<<t < limit {
		arrays = append(arrays, nordstromRobinson(t, k))
	}
	v := sizes[0]
	// A field too small for every column may be outdone by the next.
	for q := nextPrimePower(v); q <= maxField && power(q, t) < limit; q = nextPrimePower(q + 1) {
		width := q + 1
		if t == 2 {
			width = widestProjection(q, v)
			arrays = append(arrays, projection(newField(q), v, min(k, width)))
		} else if q >= t {
			arrays = append(arrays, orthogonal(newField(q), t, k))
		}
		if width >= k {
			break
		}
	}
	q := nextPrimePower(v)
	if t == 2 && q > v && isPrimePower(v-1) && k <= v && addedSymbolRows(v, k) < min(limit, q*q) {
		arrays = append(arrays, addedSymbol(newField(v-1), k))
	}
	if t == 3 && k > q+2 && k <= pointCount(q, 3)+q && 2*power(q, 3) <= limit {
		arrays = append(arrays, reversedCycle(newField(q), k))
	}
	return arrays
}

// zeroSum is every combination of all columns but the last, which is their sum.
// The last has the fewest symbols, so any t of the columns hold every tuple.
func zeroSum(sizes []int) (rows Array) {
	t := len(sizes) - 1
	values := make([]model.Code, t)
	for {
		sum := 0
		for _, value := range values {
			sum += int(value)
		}
		row := append(slices.Clip(values), model.Code(sum%sizes[t])) // a copy, as values has no room
		rows = append(rows, row)
		if !model.Advance(values, sizes[:t]) {
			return rows
		}
	}
}

// BinaryPairRows is the fewest rows that cover the pairs of k binary columns
// (Kleitman and Spencer, 1973, "Families of k-independent sets"; also Katona, 1973).
func BinaryPairRows(k int) int {
	rows := 4
	for combin.Binomial(rows-1, (rows+1)/2) < k {
		rows++
	}
	return rows
}

// binaryPairs meets BinaryPairRows. Its first row is zeros, and each column has
// ones in a different majority of the other rows.
func binaryPairs(k int) Array {
	rows := zeros(BinaryPairRows(k), k)
	majorities := combin.NewCombinationGenerator(len(rows)-1, (len(rows)+1)/2)
	for column := 0; column < k && majorities.Next(); column++ {
		for _, row := range majorities.Combination(nil) {
			rows[row+1][column] = 1
		}
	}
	return rows
}

// orthogonal is the array of Bush (1952, "Orthogonal arrays of index unity"): the
// values of every polynomial of degree below t, and its leading coefficient. It has
// up to q+1 of the k columns, or q+2 for triples in a field of even order.
func orthogonal(f *field, t, k int) Array {
	var points [][]uint16
	for x := range uint16(f.q) {
		powers := []uint16{1}
		for len(powers) < t {
			powers = append(powers, f.mul(x, powers[len(powers)-1]))
		}
		points = append(points, powers)
	}
	leading := make([]uint16, t)
	leading[t-1] = 1
	points = append(points, leading)
	if t == 3 && f.q%2 == 0 {
		points = append(points, []uint16{0, 1, 0})
	}
	return linearForms(f, points[:min(k, len(points))])
}

// linearForms has a column for each point of GF(q)^t, and a row for every linear
// form. The first is the zero form, and the first q look only at a point's first
// coordinate. Any t independent points have every tuple in their columns.
func linearForms(f *field, points [][]uint16) Array {
	t := len(points[0])
	sizes := slices.Repeat([]int{f.q}, t)
	digits := make([]model.Code, t)
	form := make([]uint16, t)
	rows := zeros(power(f.q, t), len(points))
	for _, row := range rows {
		copy(form, digits)
		slices.Reverse(form)
		for column, point := range points {
			row[column] = f.dot(form, point)
		}
		model.Advance(digits, sizes)
	}
	return rows
}

// nordstromRobinsonStrength is that of the whole code, which has 16 columns.
const nordstromRobinsonStrength = 7

// nordstromRobinson has 2^(t+1) rows, and up to t+9 of k binary columns. It is the code of Nordstrom
// and Robinson, shortened until its strength is t. That code is the Gray image of the extended cyclic
// code of length 7 over the integers modulo 4 (Hammons, Kumar, Calderbank, Sloane and Solé, 1994,
// "The Z4-linearity of Kerdock, Preparata, Goethals, and related codes").
func nordstromRobinson(t, k int) (rows Array) {
	generator := []model.Code{3, 1, 2, 1} // x³+x+1, lifted to divide x⁷-1 modulo 4
	shortened := nordstromRobinsonStrength - t
	message := make([]model.Code, 4)
	for more := true; more; more = model.Advance(message, []int{4, 4, 4, 4}) {
		var word [8]model.Code
		for i, a := range message {
			for j, b := range generator {
				word[i+j] += a * b
				word[7] += 3 * a * b // so that the sum is 0
			}
		}
		var row []model.Code
		for _, digit := range word {
			row = append(row, digit/2%2, (digit+digit/2)%2)
		}
		if !slices.Contains(row[:shortened], 1) {
			rows = append(rows, row[shortened:min(shortened+k, len(row))])
		}
	}
	return rows
}
