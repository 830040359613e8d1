package covering

import (
	"context"

	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// tally counts how often rows cover each needed tuple. Unlike a ledger, it
// allows empty cells and any number of open tuples.
type tally struct {
	*problem
	counts [][]int32 // by layer, then rank
	walker tuples.Walker
	work   int64
}

func (p *problem) newTally(ctx context.Context, rows [][]model.Code) (*tally, error) {
	t := &tally{problem: p}
	for _, l := range p.layers {
		counts, err := countRows[int32](ctx, l, rows)
		if err != nil {
			return nil, err
		}
		t.counts = append(t.counts, counts)
	}
	return t, nil
}

// through visits the counts of the tuples that each of some values of a parameter would form in a row.
func (t *tally) through(cells []model.Code, parameter int, values []model.Code, visit func(i int, counts, ranks []int32)) {
	for index, l := range t.layers {
		if place := l.places[parameter]; place >= 0 {
			t.walker.Through(l.Ranking, cells, place, false, func(position int, run tuples.Run) {
				for i, value := range values {
					visit(i, t.counts[index][run.Base+l.Term(position, place, value):], run.Sums)
				}
				t.work += int64(len(values) * (8 + len(run.Sums)))
			})
			t.work += int64(3 * l.Strength * len(l.Sizes))
		}
	}
}

// set changes a filled cell, or empties it.
func (t *tally) set(cells []model.Code, parameter int, value model.Code) {
	values := []model.Code{cells[parameter], value}
	if value == model.Empty {
		values = values[:1]
	}
	t.through(cells, parameter, values, func(i int, counts, ranks []int32) { addAll(counts, ranks, int32(2*i-1)) })
	cells[parameter] = value
}

// worth returns, for each value, the tuples that it would cover in a cell and no other row does.
func (t *tally) worth(cells []model.Code, parameter int, values []model.Code) []int {
	worth := make([]int, len(values))
	t.through(cells, parameter, values, func(i int, counts, ranks []int32) {
		alone, n := int32(0), 0
		if values[i] == cells[parameter] {
			alone = 1
		}
		for _, rank := range ranks {
			if counts[rank] == alone {
				n++
			}
		}
		worth[i] += n
	})
	return worth
}
