package metrics

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/table"
)

// WeighedGap is a feasible tuple that no test covers, with what it weighs.
type WeighedGap struct {
	Tuple model.Tuple
	// Share is of all the uses in a log, or else of the weight of the tuple's parameter set.
	Share float64
	// Uses counts those in a log that hold the tuple.
	Uses float64
}

// HeaviestGaps gives visit every tuple that Gaps does, the greatest share first. Visit must
// not keep the tuple. The gaps that have weight are held in memory meanwhile.
func (a *Audit) HeaviestGaps(ctx context.Context, w coded.Weighing, t int, parameters []int, visit func(WeighedGap) error) error {
	newPart := func() *gapList { return new(a.newGapList(w, math.MaxInt/2)) }
	parts, err := sweepWeighed(ctx, a, w, t, parameters, newPart, (*gapList).gather)
	if err != nil {
		return err
	}
	all := newPart()
	for _, part := range parts {
		all.merge(*part)
	}
	gaps := all.sorted()
	for _, gap := range gaps {
		if err := visit(gap); err != nil {
			return unlessEnough(err)
		}
	}
	if w.Log == nil {
		return nil
	}
	// The rest are those that no use meets.
	compare := func(gap WeighedGap, tuple model.Tuple) int { return gap.Tuple.Compare(tuple) }
	slices.SortFunc(gaps, func(x, y WeighedGap) int { return compare(x, y.Tuple) })
	return a.Gaps(ctx, t, parameters, func(tuple model.Tuple) error {
		if _, visited := slices.BinarySearchFunc(gaps, tuple, compare); visited {
			return nil
		}
		return visit(WeighedGap{Tuple: tuple})
	})
}

// HeaviestGapTable is GapTable in the order of HeaviestGaps, with each gap's share and any uses.
func (a *Audit) HeaviestGapTable(ctx context.Context, w coded.Weighing, t int, parameters []int) table.Sheet {
	fields := slices.Concat(numberedFields(t, "parameter", "value"), table.ShareFields(threeDigits, "share"))
	if w.Log != nil {
		fields = append(fields, table.Fields(table.Real, "uses")...)
	}
	return table.Sheet{Fields: fields, Rows: func(write func([]string) error) error {
		var row []string
		return a.HeaviestGaps(ctx, w, t, parameters, func(gap WeighedGap) error {
			row = append(a.appendTuple(row[:0], gap.Tuple), formatReal(gap.Share))
			if w.Log != nil {
				row = append(row, formatReal(gap.Uses))
			}
			return write(row)
		})
	}}
}

// threeDigits is a percentage that does not turn a small share into 0.
func threeDigits(share float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(share, 'g', 3, 64), 64)
	return words.Share(rounded)
}

func formatReal(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// gapList keeps the heaviest gaps that it is given.
type gapList struct {
	layout *tuples.Layout
	limit  int
	uses   float64 // in all; 0 without a log
	gaps   []WeighedGap
	// least is a share below which no gap can be among the heaviest.
	least float64
}

func (a *Audit) newGapList(w coded.Weighing, limit int) gapList {
	list := gapList{layout: a.space.Layout, limit: limit}
	if w.Log != nil {
		list.uses = w.Log.Uses()
	}
	return list
}

func (l *gapList) gather(set *weighedSet) {
	whole := cmp.Or(l.uses, set.split.Total())
	if set.split.Missing == 0 || set.split.Missing/whole < l.least {
		return
	}
	for rank, weight := range set.weights.All() {
		gap := WeighedGap{Share: min(weight/whole, 1)}
		if gap.Share < l.least || !set.missing.Has(rank) || set.waived != nil && set.waived.Has(rank) {
			continue
		}
		gap.Tuple = l.layout.Unrank(set.parameters, rank, nil)
		if l.uses > 0 {
			gap.Uses = weight
		}
		l.gaps = append(l.gaps, gap)
		if len(l.gaps) >= 2*l.limit {
			l.least = l.sorted()[l.limit-1].Share
		}
	}
}

func (l *gapList) merge(other gapList) { l.gaps = append(l.gaps, other.gaps...) }

// sorted cuts the list to its limit. Ties go by the order of the tuples, so the number of workers does not matter.
func (l *gapList) sorted() []WeighedGap {
	slices.SortFunc(l.gaps, func(x, y WeighedGap) int {
		if x.Share != y.Share {
			return cmp.Compare(y.Share, x.Share)
		}
		return x.Tuple.Compare(y.Tuple)
	})
	l.gaps = l.gaps[:min(len(l.gaps), l.limit)]
	return l.gaps
}
