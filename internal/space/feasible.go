package space

import (
	"context"
	"slices"

	"github.com/tway/tway/model"
)

// Prober decides single tuples, where finding every core would be too much work.
// It repairs one witness again and again, so a question costs only what the
// tuple's own rules do. Each goroutine needs its own.
type Prober struct {
	repairer *Repairer
	witness  []model.Code // a valid test with no negative value, or nil if there is none
	empty    []model.Code
}

// NewProber returns a Prober.
func (s *Space) NewProber(ctx context.Context) (*Prober, error) {
	p := &Prober{repairer: s.NewRepairer(), empty: s.EmptyTest()}
	var err error
	p.witness, err = p.repairer.Complete(ctx, p.empty)
	return p, err
}

// Feasible reports whether a valid test holds a tuple, and no negative value outside it.
func (p *Prober) Feasible(ctx context.Context, tuple model.Tuple) (bool, error) {
	if p.repairer.space.Layout.Negatives(tuple) > 1 {
		return false, nil
	}
	if answer := p.repairWitness(tuple); answer != GaveUp {
		return answer == Found, nil
	}
	partial := slices.Clone(p.empty)
	for _, c := range tuple {
		partial[c.Parameter] = c.Value
	}
	return p.repairer.completable(ctx, partial)
}

// repairWitness tries to put a tuple into the witness, and leaves that as it was.
func (p *Prober) repairWitness(tuple model.Tuple) Answer {
	if p.witness == nil {
		return GaveUp
	}
	answer := p.repairer.Impose(p.witness, p.empty, tuple)
	if answer == Found {
		for _, change := range slices.Backward(p.repairer.Changes()) {
			p.witness[change.Parameter] = change.Old
		}
	}
	return answer
}
