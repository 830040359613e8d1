package construct

import (
	"slices"

	"github.com/tway/tway/model"
)

// Doubled covers the triples of k columns of v symbols, given arrays for the triples
// and the pairs of half as many. A column and its twin agree in the first part, and
// differ by each shift in the rest. This is Roux's construction, as extended to any v
// by Chateauneuf and Kreher (2002, "On the state of strength-three covering arrays").
func Doubled(triples, pairs Array, v, k int) Array {
	width := len(triples[0])
	var rows Array
	for shift := range v {
		source := pairs
		if shift == 0 {
			source = triples
		}
		for r, row := range zeros(len(source), k) {
			for column := range row {
				symbol := int(source[r][column%width])
				if column >= width {
					symbol += shift
				}
				row[column] = model.Code(symbol % v)
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// Multiplied covers the triples of k columns of v symbols, for a prime power v (Cohen, Colbourn
// and Ling, 2008, "Constructing strength three covering arrays with augmented annealing"). A
// column is one of wide's above one of narrow's, and both cover their triples. That leaves three
// columns at a corner of the grid, whose symbols differ by any two shifts other than 0. So there
// follow copies of unequal, which covers wide's pairs of unequal symbols, shifted by each
// multiple of each digit of narrow's column, in base v.
func Multiplied(wide, narrow, unequal Array, v, k int) Array {
	f := newField(v)
	width := len(wide[0])
	rows := slices.Concat(
		spread(wide, k, func(column int) int { return column % width }),
		spread(narrow, k, func(column int) int { return column / width }),
	)
	for digit := 1; digit < len(narrow[0]); digit *= v {
		for _, multiple := range f.powers {
			for _, row := range spread(unequal, k, func(column int) int { return column % width }) {
				for column, symbol := range row {
					row[column] = f.add(symbol, f.mul(multiple, uint16(column/width/digit%v)))
				}
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// Squared covers the triples of k binary columns, given an array for the triples of √k or more.
// The columns are the cells of a Latin square, and take a copy of the array by their row, by
// their column and by their entry. Three cells that are apart in no copy have another two
// together in each, and every binary triple has two equal symbols. The copies share their first row.
func Squared(binary Array, k int) Array {
	width := len(binary[0])
	rest := withoutZeroRow(binary)
	return slices.Concat(
		zeros(1, k),
		spread(rest, k, func(column int) int { return column % width }),
		spread(rest, k, func(column int) int { return column / width }),
		spread(rest, k, func(column int) int { return (column + column/width) % width }),
	)
}

// spread returns an array of k columns, each a copy of the one that source gives for it.
func spread(a Array, k int, source func(column int) int) Array {
	rows := zeros(len(a), k)
	for r, row := range rows {
		for column := range row {
			row[column] = a[r][source(column)]
		}
	}
	return rows
}

// withoutZeroRow flips the columns of a binary array so that its first row is zeros, and returns the others.
func withoutZeroRow(binary Array) Array {
	rows := cloneRows(binary[1:])
	for _, row := range rows {
		for column := range row {
			row[column] ^= binary[0][column]
		}
	}
	return rows
}

// OrderedDesignRows is the size of an OrderedDesign, given that of its binary array.
func OrderedDesignRows(v, binaryRows int) int {
	return v*(v-1)*(v-2) + v*(v-1)/2*(binaryRows-1) + 1
}

// HasOrderedDesign reports whether there is an OrderedDesign for k columns of v symbols, and no field of that order.
func HasOrderedDesign(k, v int) bool { return k <= v && isPrimePower(v-1) && !isPrimePower(v) }

// OrderedDesign covers the triples of up to v columns of v symbols, given an array for the
// triples of as many binary columns (also Cohen, Colbourn and
// Ling, 2008). The symbols and the columns are the points
// of the projective line over GF(v-1), whose maps take any three points to any other three.
// That leaves the triples of two symbols, and each two get a copy of the binary array.
func OrderedDesign(binary Array, v int) Array {
	k := len(binary[0])
	rows := slices.Concat(zeros(1, k), projectiveMaps(newField(v-1), k))
	for high := range model.Code(v) {
		for low := range high {
			// The copy's first row would be all low, which another copy or the first row covers.
			for _, row := range withoutZeroRow(binary) {
				for column, bit := range row {
					row[column] = low + bit*(high-low)
				}
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// projectiveMaps has a row for each element of PGL(2, q), with the images of k points of the line.
func projectiveMaps(f *field, k int) (rows Array) {
	line := newGeometry(f, 2).points
	symbolOf := map[[2]uint16]model.Code{}
	for symbol, point := range line {
		symbolOf[[2]uint16(point)] = model.Code(symbol)
	}
	// Up to a factor, a matrix's rows are two different points and a scale for the second.
	for i, top := range line {
		for _, bottom := range slices.Concat(line[:i], line[i+1:]) {
			for _, scale := range f.powers {
				row := make([]model.Code, k)
				for column, point := range line[:k] {
					image := [2]uint16{f.dot(top, point), f.mul(scale, f.dot(bottom, point))}
					f.normalize(image[:])
					row[column] = symbolOf[image]
				}
				rows = append(rows, row)
			}
		}
	}
	return rows
}
