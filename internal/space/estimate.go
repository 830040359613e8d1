package space

import "github.com/tway/tway/internal/tuples"

// EstimateNanoseconds is roughly the time that Exclusions takes on one core, if nothing is known yet.
func (s *Space) EstimateNanoseconds(t int) (total float64) {
	for _, c := range s.components {
		inputs := c.parameters[:c.inputs]
		onClauses := s.sizeOnClauses(inputs)
		if min(t, onClauses) >= 3 {
			values := float64(c.clauses.inputValues().Count())
			total += nsPerPairAndVariable * values * values / 2 * float64(c.clauses.Variables())
		}
		for size := onClauses + 1; size <= min(t, c.inputs); size++ {
			total += nsPerSetOfCoreSearch * tuples.Choose(c.inputs, size)
		}
	}
	return total
}
