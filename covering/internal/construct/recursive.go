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

// OrderedDesignRows is the size of an OrderedDesign, given that of its binary array.
func OrderedDesignRows(v, binaryRows int) int {
	return v*(v-1)*(v-2) + v*(v-1)/2*(binaryRows-1) + 1
}

// HasOrderedDesign reports whether there is an OrderedDesign for k columns of v symbols, and no field of that order.
func HasOrderedDesign(k, v int) bool { return k <= v && isPrimePower(v-1) && !isPrimePower(v) }

// OrderedDesign covers the triples of up to v columns of v symbols, given an array for the
// triples of as many binary columns (Cohen, Colbourn and Ling, 2008, "Constructing strength
// three covering arrays with augmented annealing"). The symbols and the columns are the points
// of the projective line over GF(v-1), whose maps take any three points to any other three.
// That leaves the triples of two symbols, and each two get a copy of the binary array.
func OrderedDesign(binary Array, v int) Array {
	k := len(binary[0])
	rows := slices.Concat(zeros(1, k), projectiveMaps(newField(v-1), k))
	for high := range model.Code(v) {
		for low := range high {
			// The copy's first row would be all low, which another copy or the first row covers.
			for r, row := range zeros(len(binary)-1, k) {
				for column := range row {
					row[column] = low
					if binary[r+1][column] != binary[0][column] {
						row[column] = high
					}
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
