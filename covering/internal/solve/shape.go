package solve

import (
	"cmp"
	"context"
	"slices"

	"github.com/tway/tway/covering/internal/construct"
	"github.com/tway/tway/covering/internal/ipog"
	"github.com/tway/tway/covering/internal/problem"
	"github.com/tway/tway/covering/internal/search"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// A structured array covers every tuple of columns of one size, so it wastes rows
// on a problem that is far from that. These say how far is too far, as rules of thumb.
const (
	minNeededPercent = 80 // of the tuples
	minSizePercent   = 70 // of the largest column's size
)

// shape is a problem's strongest layer, as constructions see it.
type shape struct {
	strength   int
	parameters []int // by column
	sizes      []int // by column, descending
	// constructible says that a construction could help. None can with seed rows,
	// or if much is covered already or forbidden.
	constructible bool

	// The base of a product is given rows that are constant in so many columns. Arrays
	// count those among their rows, and suites do not.
	given    construct.Array
	constant int
}

func shapeOf(p *problem.Problem) (s shape) {
	if len(p.Layers) == 0 || len(p.SeedRows) > 0 {
		return shape{}
	}
	strongest := slices.MaxFunc(p.Layers, func(a, b *problem.Layer) int {
		return cmp.Or(a.Strength-b.Strength, a.Size-b.Size)
	})
	s.strength = strongest.Strength
	s.parameters, s.sizes = p.Columns(strongest)
	if s.strength < 2 || len(s.sizes) <= s.strength {
		return s
	}
	all := tuples.Total[float64](s.sizes, s.strength)
	s.constructible = 100*float64(strongest.NeededCount()) >= minNeededPercent*all
	return s
}

// largeColumns counts the columns of about the largest size, which come first.
func (s shape) largeColumns() (n int) {
	for n < len(s.sizes) && 100*s.sizes[n] >= minSizePercent*s.sizes[0] {
		n++
	}
	return n
}

// goal is the large columns, on which structure pays. The others are grown.
func (s shape) goal() construct.Goal {
	return construct.Goal{Strength: s.strength, Columns: s.largeColumns(), Symbols: s.sizes[0], Constant: s.constant}
}

// nearlyUniform reports whether enough columns are large for a search for structure
// to pay: more than a direct construction always handles, and over a quarter of all.
func (s shape) nearlyUniform() bool {
	return s.largeColumns() > max(s.strength+1, len(s.sizes)/4)
}

// completeArray fits an array to a problem, and grows it into a suite. Cells that
// the parameters lack or the rules forbid are left empty.
func completeArray(ctx context.Context, p *problem.Problem, s shape, array construct.Array) (suite, error) {
	repairer := p.Space.NewRepairer()
	blank, err := p.NewRow(ctx, repairer, nil)
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	var rows []*problem.Row
	for _, symbols := range array {
		key := model.CodesKey(symbols)
		isGiven := slices.ContainsFunc(s.given, func(given []model.Code) bool { return problem.Agrees(symbols, given) })
		if seen[key] || isGiven {
			continue
		}
		seen[key] = true
		r := blank.Clone()
		for column, symbol := range symbols {
			if int(symbol) < s.sizes[column] {
				parameter := s.parameters[column]
				r.TryAdd(repairer, model.Tuple{{Parameter: parameter, Value: p.Values[parameter][symbol]}})
			}
		}
		rows = append(rows, r)
	}
	return ipog.Grow(ctx, p, rows, search.Silent)
}
