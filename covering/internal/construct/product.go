package construct

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/tway/tway/model"
)

// Factor is the size of a pairwise array in a product.
type Factor struct {
	Columns int
	// Constant is in how many columns, from the first, row s holds s for every symbol s.
	Constant int
	Rows     int
}

func (f Factor) allConstant() bool { return f.Constant == f.Columns }

// Product is a plan for a pairwise array: a base, multiplied by projections in turn.
// It follows Colbourn, Martirosyan, Mullen, Shasha, Sherwood and Yucas (2006, "Products
// of mixed covering arrays of strength two"), and uses empty cells as do Colbourn and
// Torres-Jimenez (2013, "Profiles of covering arrays of strength two").
type Product struct {
	// Base is the array that the caller must find. Its rows, and so those of the product, are an estimate.
	Base Factor
	Rows int

	k, v        int
	multipliers []multiplier
}

// multiplier is a projection, as a factor.
type multiplier struct {
	Factor
	array Array
	spare int // the fewest empty cells in any column
}

func newMultiplier(f *field, v, columns int) multiplier {
	m := multiplier{array: projection(f, v, columns)}
	m.Factor = Factor{Columns: columns, Constant: columns, Rows: len(m.array)}
	if columns == f.q+1 {
		m.Constant = f.q
	}
	m.spare = m.Rows
	for column := range columns {
		m.spare = min(m.spare, len(emptyRows(m.array, column)))
	}
	return m
}

// emptyRows lists the rows in which a column is empty.
func emptyRows(a Array, column int) (rows []int) {
	for r, row := range a {
		if row[column] == model.Empty {
			rows = append(rows, r)
		}
	}
	return rows
}

// times is the size of what multiply makes.
func (m multiplier) times(b Factor, v int) Factor {
	return Factor{
		Columns:  m.Constant*b.Columns + (m.Columns-m.Constant)*b.Constant,
		Constant: m.Constant * b.Constant,
		Rows:     m.Rows + max(0, b.Rows-v-m.spare),
	}
}

// multiply makes each of m's columns a group of copies, one for each column of b. Columns
// of different groups are covered by m. Within a group, m covers the pairs of equal symbols,
// so the rest take only b's other rows. Those go into the group's empty cells, and then below.
//
// If m has no empty cell, b need not be constant in all columns. Its first rows then stand
// in for m's constant ones, and the group in which m has none takes only b's constant columns.
func (m multiplier) multiply(b Array, size Factor, v int) Array {
	product := m.times(size, v)
	rows := zeros(m.Rows+max(0, len(b)-v-m.spare), product.Columns)
	next := 0
	addCopies := func(group, from, to int) {
		free := emptyRows(m.array, group)
		for r := m.Rows; r < len(rows); r++ {
			free = append(free, r)
		}
		for column := from; column < to; column++ {
			for r, row := range m.array {
				rows[r][next] = row[group]
				if r < v && group < m.Constant {
					rows[r][next] = b[r][column]
				}
			}
			for i, r := range free {
				rows[r][next] = model.Empty
				if v+i < len(b) {
					rows[r][next] = b[v+i][column]
				}
			}
			next++
		}
	}
	// The constant columns come first.
	for group := range m.Columns {
		addCopies(group, 0, size.Constant)
	}
	for group := range m.Constant {
		addCopies(group, size.Constant, size.Columns)
	}
	return rows
}

// Array multiplies a base, which must start with the ConstantRows that the plan asks for.
func (p Product) Array(base Array) Array {
	rows, size := base, p.Base
	for _, m := range p.multipliers {
		rows = m.multiply(rows, size, p.v)
		size = m.times(size, p.v)
	}
	for r := range rows {
		rows[r] = rows[r][:p.k]
	}
	return rows
}

// productFields is how many fields, from the smallest with enough symbols, give multipliers.
const productFields = 2

// Products returns the plans for k columns of v symbols, fewest rows first, and each with a different base.
func Products(k, v int) (plans []Product) {
	q := nextPrimePower(v)
	for range productFields {
		f := newField(q)
		for columns := q; columns <= min(k/2, widestProjection(q, v)); columns++ {
			last := newMultiplier(f, v, columns)
			// Empty cells are of use only if the array so far is constant in all columns.
			earlier := last
			if q > v && !last.allConstant() {
				earlier = newMultiplier(f, v, q)
			}
			for multipliers := []multiplier{last}; power(columns, len(multipliers)) < k; {
				plans = append(plans, planProduct(k, v, multipliers, allColumns))
				if q == v && !last.allConstant() {
					plans = append(plans, planProduct(k, v, multipliers, allButOne), planProduct(k, v, multipliers, noColumns))
				}
				multipliers = slices.Concat([]multiplier{earlier}, multipliers)
			}
		}
		q = nextPrimePower(q + 1)
	}
	slices.SortStableFunc(plans, func(a, b Product) int {
		return cmp.Or(a.Rows-b.Rows, a.Base.Columns-b.Base.Columns)
	})
	var distinct []Product
	for _, plan := range plans {
		if !slices.ContainsFunc(distinct, func(p Product) bool { return p.Base == plan.Base }) {
			distinct = append(distinct, plan)
		}
	}
	return distinct
}

// These say in how many of its columns a base is to be constant.
func allColumns(columns int) int { return columns }
func allButOne(columns int) int  { return columns - 1 }
func noColumns(int) int          { return 0 }

// planProduct finds the narrowest base that some multipliers take to k columns.
func planProduct(k, v int, multipliers []multiplier, constant func(columns int) int) Product {
	multiplied := func(size Factor) Factor {
		for _, m := range multipliers {
			size = m.times(size, v)
		}
		return size
	}
	base := Factor{Columns: 2, Constant: constant(2)}
	for multiplied(base).Columns < k {
		base.Columns++
		base.Constant = constant(base.Columns)
	}
	base.Rows = likelyPairRows(base, v)
	return Product{Base: base, Rows: multiplied(base).Rows, k: k, v: v, multipliers: multipliers}
}

// likelyPairRows estimates the rows that the other constructions and the searches give a base.
func likelyPairRows(base Factor, v int) int {
	k := base.Columns
	q := nextPrimePower(v)
	for widestProjection(q, v) < k {
		q = nextPrimePower(q + 1)
	}
	// Shrinking wins back about a quarter of the rows that a projection has beyond v².
	rows := q*q - (q*q-v*v)/4
	if q == v && k == q+1 && base.allConstant() {
		rows += v - 1 // the column of slopes is not constant
	}
	if k <= v && isPrimePower(v-1) {
		rows = min(rows, addedSymbolRows(v, k))
	}
	for _, s := range coverStarterShapes(k, v, base.Constant) {
		s.period = max(s.period, s.shortestPeriod())
		rows = min(rows, s.rows())
	}
	if k > v+1 && v <= maxSearchedSymbols {
		rows = min(rows, searchedPairRows(k, v)+v*base.Constant/(2*k))
	}
	return rows
}

// maxSearchedSymbols is the most for which a search over tests can keep up with the constructions.
const maxSearchedSymbols = 10

// searchedPairRows is about what shrinking reaches, as fitted to its results: each
// doubling of the columns beyond v adds (30 + 2v)% of v² rows.
func searchedPairRows(k, v int) int {
	// The logarithm is in 256ths, and straight between powers of two.
	ratio := 256 * k / v
	whole := bits.Len(uint(ratio)) - 9
	logarithm := 256*whole + ratio>>whole - 256
	return v*v + v*v*(30+2*v)*logarithm/(100*256)
}
