package construct

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// starter searches for a few rows whose images, under a rotation of the columns
// and a group of the symbols, are a covering array. It is enough that each orbit
// of tuples be met once, so the search is many times smaller than the array.
type starter struct {
	t, k    int
	symbols symbolGroup
	columns rotation
	count   int
	random  *rand.Rand

	rows, best Array
	orbits     []uint16
	// A view is one set of columns from each orbit of sets, turned by some amount.
	// codes holds, by row and view, the symbols in it as a number.
	codes   [][]int32
	through [][]view // by column
	hits    []int32  // by orbit of sets, then orbit of symbols

	open, fewest int32
}

// view is a column's part in one view.
type view struct{ index, firstHit, weight int32 }

func (s *starter) start() {
	var orbitCount int
	s.orbits, orbitCount = s.symbols.orbits(s.t)
	width := s.columns.width
	s.through = make([][]view, width)
	columns, turned, views := make([]int, width), make([]int, s.t), int32(0)
	for column := range columns {
		columns[column] = column
	}
	for set := range tuples.Subsets(columns, s.t) {
		if !s.firstOfOrbit(set, turned) {
			continue
		}
		for by := range s.columns.period {
			for i, column := range set {
				column = s.columns.turn(column, by)
				s.through[column] = append(s.through[column], view{views, int32(len(s.hits)), int32(power(s.symbols.v, s.t-1-i))})
			}
			views++
		}
		// Rows start as zeros. The exempt orbit has a hit to spare, so it never opens.
		hits := make([]int32, orbitCount)
		hits[0]++
		hits[s.orbits[0]] += int32(s.count * s.columns.period)
		s.hits = append(s.hits, hits...)
	}
	for _, hits := range s.hits {
		s.open += 1 - min(hits, 1)
	}
	s.rows = blank(s.count, width)
	for r := range s.rows {
		s.codes = append(s.codes, make([]int32, views))
		for column := range width {
			s.set(r, column, model.Code(s.random.IntN(s.symbols.v)))
		}
	}
	s.fewest = s.open + 1
}

func (s *starter) firstOfOrbit(set, turned []int) bool {
	for by := 1; by < s.columns.period; by++ {
		for i, column := range set {
			turned[i] = s.columns.turn(column, by)
		}
		if slices.Sort(turned); slices.Compare(turned, set) < 0 {
			return false
		}
	}
	return true
}

func (s *starter) set(row, column int, symbol model.Code) {
	s.open += shift(s.through[column], s.codes[row], s.hits, s.orbits, int32(symbol)-int32(s.rows[row][column]))
	s.rows[row][column] = symbol
}

// shift changes a column's symbol in its views, and returns how many more orbits are open.
func shift(views []view, codes, hits []int32, orbits []uint16, by int32) (opened int32) {
	for _, v := range views {
		code := codes[v.index]
		left, entered := &hits[v.firstHit+int32(orbits[code])], &hits[v.firstHit+int32(orbits[code+by*v.weight])]
		codes[v.index] = code + by*v.weight
		*left--
		opened += (*left-1)>>31&1 - (*entered-1)>>31&1
		*entered++
	}
	return opened
}

// Improve anneals, from warm to cold, once or more. Chances are whole numbers, so that every processor agrees.
func (s *starter) Improve(ctx context.Context, steps int64) (improved bool) {
	if s.rows == nil {
		s.start()
	}
	v, width := s.symbols.v, s.columns.width
	moves := steps / int64(25+4*len(s.through[0]))
	cooling := min(moves, int64(3000*s.count*width*v)) + 1
	for move := int64(0); s.fewest > 0; move++ {
		if s.open < s.fewest {
			s.fewest, improved, s.best = s.open, true, s.best[:0]
			for _, row := range s.rows {
				s.best = append(s.best, slices.Clone(row))
			}
		}
		if move >= moves || move%1024 == 0 && ctx.Err() != nil {
			break
		}
		row, column, other := s.random.IntN(s.count), s.random.IntN(width), s.random.IntN(2*width)
		before, old := s.open, s.rows[row][column]
		// Half of the moves swap two symbols, which keeps a row balanced.
		if other < width && s.rows[row][other] != old {
			s.set(row, column, s.rows[row][other])
			s.set(row, other, old)
		} else {
			other = -1
			s.set(row, column, model.Code((int(old)+1+s.random.IntN(v-1))%v))
		}
		if s.accepts(s.open-before, 1024-1024*(move%cooling)/cooling) {
			continue
		}
		if other >= 0 {
			s.set(row, other, s.rows[row][column])
		}
		s.set(row, column, old)
	}
	return improved
}

// accepts takes a worsening by one with a chance that falls with the heat, out of 1024, and by n with its n-th power.
func (s *starter) accepts(worsening int32, heat int64) bool {
	// Where many orbits are open, a move changes more of them, so it takes more heat.
	chance := uint64(min(900, (30+heat*heat/3000)*int64(16+min(s.fewest, 48))/16))
	for ; worsening > 0; worsening-- {
		if s.random.Uint64()%1024 >= chance {
			return false
		}
	}
	return true
}

func (s *starter) Array() (rows Array) {
	for _, row := range s.best {
		for _, element := range s.symbols.elements {
			for by, image := range blank(s.columns.period, s.k) {
				for column := range image {
					image[column] = element[row[s.columns.turn(column, by)]]
				}
				rows = append(rows, image)
			}
		}
	}
	for symbol := 0; s.symbols.constantRows && symbol < s.symbols.moved; symbol++ {
		rows = append(rows, slices.Repeat([]model.Code{model.Code(symbol)}, s.k))
	}
	return rows
}
