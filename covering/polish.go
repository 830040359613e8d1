package covering

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/model"
)

// polish changes cells so that a suite too small to be complete covers more. It
// climbs, and wanders where it is level, until the steps are spent or ctx ends.
func (p *problem) polish(ctx context.Context, rows []*row, steps int64, random *rand.Rand) {
	t, err := p.newTally(ctx, testsOf(rows))
	repairer := p.space.NewRepairer()
	var trial []model.Code
	for err == nil && len(rows) > 0 && t.work+repairer.Work < steps && ctx.Err() == nil {
		r, parameter := rows[random.IntN(len(rows))], random.IntN(len(p.values))
		values := p.values[parameter]
		t.work += 100
		now := slices.Index(values, r.test[parameter])
		if now < 0 || r.fixed[parameter] != model.Empty {
			continue
		}
		worth, best := t.worth(r.test, parameter, values), now
		for i, start := 0, random.IntN(len(values)); i < len(values); i++ {
			if at := (start + i) % len(values); at != now && worth[at] >= worth[best] && (best == now || worth[at] > worth[best]) {
				best = at
			}
		}
		trial = append(trial[:0], r.test...)
		if best == now || repairer.Impose(trial, r.fixed, model.Tuple{{Parameter: parameter, Value: values[best]}}) != space.Found {
			continue
		}
		before := slices.Clone(r.test)
		if t.change(r.test, trial) < 0 {
			t.change(r.test, before)
		}
		copy(r.cells, r.test[:len(p.values)])
	}
}

// change makes a test like another, and returns how many more tuples are covered.
func (t *tally) change(test, like []model.Code) (gain int) {
	for parameter, value := range like[:len(t.values)] {
		if value != test[parameter] {
			worth := t.worth(test, parameter, []model.Code{test[parameter], value})
			gain += worth[1] - worth[0]
			t.set(test, parameter, value)
		}
	}
	copy(test, like)
	return gain
}
