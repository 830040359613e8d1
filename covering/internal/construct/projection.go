package construct

import (
	"slices"

	"github.com/tway/tway/model"
)

// ConstantRows returns a row for each of v symbols, which holds that symbol in the
// first so many of k columns, and the last symbol in the others.
func ConstantRows(v, k, constant int) Array {
	rows := zeros(v, k)
	for symbol, row := range rows {
		for column := range row {
			row[column] = model.Code(v - 1)
			if column < constant {
				row[column] = model.Code(symbol)
			}
		}
	}
	return rows
}

// widestProjection is the most columns of a projection.
func widestProjection(q, v int) int { return q + 1 + (q - v) }

// projection covers the pairs of k columns of v symbols with the lines of the plane
// over GF(q), for q ≥ v. It starts with v constant rows, and has q²-q more.
//
// The first q columns are a line's heights, and the next is its slope: an orthogonal
// array. Symbols from v on are left empty. Each of those makes room for a further column,
// which says where the line is at that height (Colbourn, 2008, "Strength two covering
// arrays: existence tables and projection").
func projection(f *field, v, k int) Array {
	q := f.q
	rows := ConstantRows(v, k, k)
	if k == q+1 {
		// The level lines have a slope of their own, which is the last symbol if any is left for it.
		for _, row := range rows {
			row[q] = symbolOrEmpty(q-1, v)
		}
	}
	row := make([]model.Code, max(k, q+1))
	for slope := 1; slope < q; slope++ {
		for intercept := range uint16(q) {
			row[q] = symbolOrEmpty(slope-1, v)
			for x := range min(k, q) {
				height := int(f.add(f.mul(uint16(slope), uint16(x)), intercept))
				row[x] = symbolOrEmpty(height, v)
				further := q + 1 + height - v
				if height < v || further >= k {
					continue
				}
				row[further] = symbolOrEmpty(x, v)
				if x < v {
					// The lines through this point pair x with all of every column but this one.
					row[x] = row[q]
				}
			}
			rows = append(rows, slices.Clone(row[:k]))
		}
	}
	return rows
}

func symbolOrEmpty(symbol, v int) model.Code {
	if symbol >= v {
		return model.Empty
	}
	return model.Code(symbol)
}

// addedSymbolRows is the size of addedSymbol for v symbols.
func addedSymbolRows(v, k int) int { return (v-1)*(v-2+BinaryPairRows(k)-1) + 1 }

// addedSymbol covers the pairs of up to q columns of q+1 symbols. It is an orthogonal array
// whose constant rows give way to copies of the binary pairwise array, each with one old
// symbol and the new one. With one column more, it lacks the pairs of one symbol there.
func addedSymbol(f *field, k int) Array {
	added := model.Code(f.q)
	rows := projection(f, f.q, k)[f.q:]
	for old := range added {
		for _, row := range binaryPairs(k)[1:] {
			for column, bit := range row {
				row[column] = added
				if bit == 1 {
					row[column] = old
				}
			}
			rows = append(rows, row)
		}
	}
	return append(rows, slices.Repeat([]model.Code{added}, k))
}
