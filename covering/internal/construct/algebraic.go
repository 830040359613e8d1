// Package construct builds covering arrays, or most of one, from structure:
// finite fields, symmetry and smaller arrays. Its arrays are proposals. The
// caller fits them to a model, adds what they lack and keeps the smallest.
package construct

import (
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/tway/tway/model"
)

// Array is rows of symbols from 0, or model.Empty where any will do.
type Array [][]model.Code

// Direct returns the arrays that take no search and have fewer rows than limit.
// The sizes are the columns' numbers of symbols, descending. An array may leave
// out the later columns, and use symbols that a column lacks.
func Direct(t int, sizes []int, limit int) (arrays []Array) {
	if len(sizes) <= t || t < 2 {
		return nil
	}
	least := 1
	for _, size := range sizes[:t] {
		least *= size
	}
	if least < limit {
		arrays = append(arrays, zeroSum(sizes[:t+1]))
	}
	if t == 2 && sizes[0] == 2 {
		return append(arrays, binaryPairs(len(sizes)))
	}
	// A field too small for every column may be outdone by the next.
	for q := fieldOrder(sizes[0]); len(sizes) > t+1 && q <= maxField && power(q, t) < limit; q = fieldOrder(q + 1) {
		if q >= t {
			arrays = append(arrays, orthogonal(newField(q), t, len(sizes)))
		}
		if q+1 >= len(sizes) {
			break
		}
	}
	return arrays
}

// zeroSum is every combination of all columns but the last, which is their sum.
// The last has the fewest symbols, so any t of the columns hold every tuple.
func zeroSum(sizes []int) (rows Array) {
	t := len(sizes) - 1
	for values, more := make([]model.Code, t), true; more; more = model.Advance(values, sizes[:t]) {
		sum := 0
		for _, value := range values {
			sum += int(value)
		}
		rows = append(rows, append(values[:t:t], model.Code(sum%sizes[t])))
	}
	return rows
}

// BinaryPairRows is the fewest rows that cover the pairs of k binary columns
// (Kleitman and Spencer; Katona).
func BinaryPairRows(k int) int {
	rows := 4
	for combin.Binomial(rows-1, (rows+1)/2) < k {
		rows++
	}
	return rows
}

// binaryPairs has a row of zeros, above columns that are different majorities of the other rows.
func binaryPairs(k int) Array {
	rows := blank(BinaryPairRows(k), k)
	majorities := combin.NewCombinationGenerator(len(rows)-1, (len(rows)+1)/2)
	for column := 0; column < k && majorities.Next(); column++ {
		for _, row := range majorities.Combination(nil) {
			rows[row+1][column] = 1
		}
	}
	return rows
}

func blank(rows, columns int) Array {
	return slices.Collect(slices.Chunk(make([]model.Code, rows*columns), columns))
}

// orthogonal is Bush's array: the values of every polynomial of degree below t,
// and its leading coefficient. It has up to q+1 of the k columns, or q+2 for
// triples in a field of even order.
func orthogonal(f *field, t, k int) Array {
	var points [][]uint16
	for x := range uint16(f.q) {
		point := []uint16{1}
		for len(point) < t {
			point = append(point, f.mul(x, point[len(point)-1]))
		}
		points = append(points, point)
	}
	points = append(points, append(make([]uint16, t-1), 1))
	if t == 3 && f.q%2 == 0 {
		points = append(points, []uint16{0, 1, 0})
	}
	return f.evaluate(nil, points[:min(k, len(points))], 0)
}

// evaluate appends a row for every linear form on the points, but for the first few.
// The first q forms look only at a point's first coordinate.
func (f *field) evaluate(rows Array, points [][]uint16, skip int) Array {
	t := len(points[0])
	digits, sizes, form := make([]model.Code, t), slices.Repeat([]int{f.q}, t), make([]uint16, t)
	for i, row := range blank(power(f.q, t), len(points)) {
		copy(form, digits)
		slices.Reverse(form)
		if model.Advance(digits, sizes); i < skip {
			continue
		}
		for column, point := range points {
			row[column] = f.dot(form, point)
		}
		rows = append(rows, row)
	}
	return rows
}

// cyclotomic is Colbourn's array for a prime q = 1 (mod v): a cell is the
// discrete logarithm of its column minus its row, modulo v. It is repeated with
// shifts of the symbols, and one further column may hold the shift itself.
func cyclotomic(q, v, k, shifts int) Array {
	logarithms := make([]int, q)
	for exponent, x := range newField(q).powers {
		logarithms[x] = exponent
	}
	rows := blank(q*shifts, min(k, q+1))
	for r, row := range rows {
		for column := range row {
			switch difference := (column - r%q + q) % q; {
			case column == q:
				row[column] = model.Code(r / q)
			case difference == 0:
				row[column] = model.Empty
			default:
				row[column] = model.Code((logarithms[difference] + r/q) % v)
			}
		}
	}
	return rows
}

// Product covers the pairs of k columns, given pairwise arrays whose numbers of
// columns multiply to k or more. Two columns differ in at least one factor.
func Product(a, b Array, k int) Array {
	width := len(a[0])
	a, b = aligned(a), aligned(b)
	rows := blank(len(a)+len(b), k)
	for column := range k {
		for r := range a {
			rows[r][column] = a[r][column%width]
		}
		for r := range b {
			rows[len(a)+r][column] = b[r][column/width]
		}
	}
	return rows
}

// aligned renames each column's symbols so that rows which differ everywhere
// come first and are constant. In a product, the two factors' copies coincide.
func aligned(a Array) Array {
	names := make([]map[model.Code]model.Code, len(a[0]))
	for column := range names {
		names[column] = map[model.Code]model.Code{}
	}
	name := func(column int, symbol model.Code) model.Code {
		if _, named := names[column][symbol]; !named {
			names[column][symbol] = model.Code(len(names[column]))
		}
		return names[column][symbol]
	}
	for _, row := range a {
		fresh := true
		for column, symbol := range row {
			_, named := names[column][symbol]
			fresh = fresh && !named
		}
		for column := 0; fresh && column < len(row); column++ {
			name(column, row[column])
		}
	}
	renamed := blank(len(a), len(a[0]))
	for r, row := range a {
		for column, symbol := range row {
			renamed[r][column] = name(column, symbol)
		}
	}
	return renamed
}

// Doubled is Roux's array for triples of k columns of v symbols, from arrays for
// the triples and the pairs of half as many. A column and its twin agree in the
// first part, and differ by each shift in the rest.
func Doubled(triples, pairs Array, v, k int) Array {
	width := len(triples[0])
	var rows Array
	for shift := range v {
		source := pairs
		if shift == 0 {
			source = triples
		}
		for r, row := range blank(len(source), k) {
			for column := range row {
				row[column] = model.Code((int(source[r][column%width]) + column/width*shift) % v)
			}
			rows = append(rows, row)
		}
	}
	return rows
}
