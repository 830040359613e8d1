package covering

import (
	"context"

	"github.com/tway/tway/model"
)

// settleOutputs empties each output that the inputs of its test do not decide.
func (g *generator) settleOutputs(ctx context.Context, tests [][]model.Code) error {
	inputs, repairer := len(g.space.Layout.Sizes), g.space.NewRepairer()
	for i := 0; i < len(tests) && inputs < len(g.model.Parameters); i++ {
		partial := g.space.EmptyTest()
		copy(partial, tests[i][:inputs])
		for p := inputs; p < len(partial); p++ {
			var possible []model.Code
			for v := 0; v < len(g.model.Parameters[p].Values) && len(possible) < 2; v++ {
				partial[p] = model.Code(v)
				if test, err := repairer.Complete(ctx, partial); err != nil {
					return err
				} else if test != nil {
					possible = append(possible, partial[p])
				}
			}
			if partial[p], tests[i][p] = model.Empty, model.Empty; len(possible) == 1 {
				tests[i][p] = possible[0]
			}
		}
	}
	return nil
}
