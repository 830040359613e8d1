package solve

import (
	"context"
	"slices"

	"github.com/tway/tway/covering/internal/construct"
	"github.com/tway/tway/covering/internal/cost"
	"github.com/tway/tway/covering/internal/ipog"
	"github.com/tway/tway/covering/internal/problem"
)

// suite is rows that cover a problem.
type suite = []*problem.Row

func fewerRows(a, b suite) int { return len(a) - len(b) }

// draft is a problem with the complete suites found for it so far.
type draft struct {
	*problem.Problem
	shape shape
	// grown is IPOG's suite, which has no structure and so often shrinks furthest. It may be nil.
	grown  suite
	others []suite
}

// newDraft solves a problem at once, by IPOG and by the direct constructions.
func newDraft(ctx context.Context, p *problem.Problem, progress func(done float64)) (*draft, error) {
	return newShapedDraft(ctx, p, shapeOf(p), progress)
}

func newShapedDraft(ctx context.Context, p *problem.Problem, s shape, progress func(done float64)) (*draft, error) {
	d := &draft{Problem: p, shape: s}
	if s.constructible {
		// An array that meets the bound with every column saves growing at all.
		err := d.addDirectArrays(ctx, p.LowerBound()+1, len(s.sizes))
		if err != nil || d.optimal() {
			return d, err
		}
	}
	var err error
	d.grown, err = ipog.Grow(ctx, p, nil, progress)
	if err != nil || !s.constructible || len(d.grown) <= p.LowerBound() {
		return d, err
	}
	// Growing a few columns out to many would double the time and gain nothing.
	minColumns := len(s.sizes) / 4
	if p.Size() > cost.MaxWidenedTuples {
		minColumns = max(minColumns, s.largeColumns()*3/4)
	}
	return d, d.addDirectArrays(ctx, len(d.grown), minColumns)
}

// addDirectArrays completes the direct constructions that have fewer rows than
// the limit and enough columns, until one is optimal.
func (d *draft) addDirectArrays(ctx context.Context, rowLimit, minColumns int) error {
	s := d.shape
	for _, array := range construct.Direct(s.strength, s.sizes, rowLimit+len(s.given)) {
		if len(array[0]) < minColumns || d.optimal() {
			continue
		}
		rows, err := completeArray(ctx, d.Problem, s, array)
		if err != nil {
			return err
		}
		d.others = append(d.others, rows)
	}
	return nil
}

func (d *draft) clone() *draft {
	return &draft{Problem: d.Problem, shape: d.shape, grown: d.grown, others: slices.Clone(d.others)}
}

// smallest returns the suite with the fewest rows, or nil if there is none yet.
// Of equals it is the first, and grown counts as the last.
func (d *draft) smallest() suite {
	if len(d.others) == 0 {
		return d.grown
	}
	best := slices.MinFunc(d.others, fewerRows)
	if d.grown != nil && len(d.grown) < len(best) {
		return d.grown
	}
	return best
}

// optimal reports whether a suite has met the lower bound.
func (d *draft) optimal() bool {
	best := d.smallest()
	return best != nil && len(best) == d.LowerBound()
}
