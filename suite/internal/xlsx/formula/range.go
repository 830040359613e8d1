package formula

import "strconv"

// Dimension indexes a Point or a Range, so that one piece of code serves both rows and columns.
type Dimension int

// The dimensions. Rows count from 1 and columns from 0, as in a grid.
const (
	Rows Dimension = iota
	Columns
)

// Dimensions lists both.
var Dimensions = [2]Dimension{Rows, Columns}

// Other returns the dimension that crosses d.
func (d Dimension) Other() Dimension { return 1 - d }

// Interval is the rows or columns from First to Last. It is empty if Last is less.
type Interval struct{ First, Last int }

// Len counts the rows or columns.
func (i Interval) Len() int { return max(i.Last-i.First+1, 0) }

// Has reports whether a row or column is among them.
func (i Interval) Has(place int) bool { return i.First <= place && place <= i.Last }

// Contains reports whether all of another interval is.
func (i Interval) Contains(other Interval) bool { return i.Has(other.First) && i.Has(other.Last) }

// Intersect returns those that are in both.
func (i Interval) Intersect(other Interval) Interval {
	return Interval{max(i.First, other.First), min(i.Last, other.Last)}
}

// Union returns the shortest interval that contains both.
func (i Interval) Union(other Interval) Interval {
	return Interval{min(i.First, other.First), max(i.Last, other.Last)}
}

// Point is the row and the column of a cell.
type Point [2]int

// Range returns that of the cell alone.
func (p Point) Range() Range { return Range{{p[Rows], p[Rows]}, {p[Columns], p[Columns]}} }

// Minus returns the offset from another cell.
func (p Point) Minus(other Point) Point {
	return Point{p[Rows] - other[Rows], p[Columns] - other[Columns]}
}

// Append adds the cell's name, such as "AB12".
func (p Point) Append(text []byte) []byte {
	return appendPlace(appendPlace(text, Columns, p[Columns]), Rows, p[Rows])
}

func (p Point) String() string { return string(p.Append(nil)) }

func appendPlace(text []byte, d Dimension, place int) []byte {
	const letters = 26
	if d == Rows {
		return strconv.AppendInt(text, int64(place), 10)
	}
	if place >= letters {
		text = appendPlace(text, Columns, place/letters-1)
	}
	return append(text, byte('A'+place%letters))
}

// Range is a rectangle of cells.
type Range [2]Interval

// Sheet is the range of all the cells that a sheet can have.
var Sheet = Range{Rows: {1, 1 << 20}, Columns: {0, 1<<14 - 1}}

// First returns the top left cell.
func (r Range) First() Point { return Point{r[Rows].First, r[Columns].First} }

// Last returns the bottom right cell.
func (r Range) Last() Point { return Point{r[Rows].Last, r[Columns].Last} }

// Size counts the cells.
func (r Range) Size() int64 { return int64(r[Rows].Len()) * int64(r[Columns].Len()) }

// Has reports whether a cell is in the range.
func (r Range) Has(p Point) bool { return r[Rows].Has(p[Rows]) && r[Columns].Has(p[Columns]) }

// Intersect returns the cells that are in both.
func (r Range) Intersect(other Range) Range {
	return Range{r[Rows].Intersect(other[Rows]), r[Columns].Intersect(other[Columns])}
}

// Union returns the smallest range that contains both.
func (r Range) Union(other Range) Range {
	return Range{r[Rows].Union(other[Rows]), r[Columns].Union(other[Columns])}
}

// With returns the range with other rows, or other columns.
func (r Range) With(d Dimension, i Interval) Range {
	r[d] = i
	return r
}

// String names the range, as "A1:C2" or "A1".
func (r Range) String() string {
	if r.Size() == 1 {
		return r.First().String()
	}
	return r.First().String() + ":" + r.Last().String()
}

// ParseRange reads a range that names no sheet, such as "A1", "$A$1:C2" or "A:C".
func ParseRange(text string) (Range, bool) {
	reference, length := leadingReference(text)
	return reference.Range, length > 0 && length == len(text)
}
