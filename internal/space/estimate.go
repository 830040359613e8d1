package space

import (
	"slices"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/tuples"
)

// ForecastWork is EstimateNanoseconds for a space that knows its pairs, and so how hard its rules are.
// It is close enough to choose among quick jobs, and is the same on any number of cores.
func (s *Space) ForecastWork(t int) float64 {
	work := s.EstimateNanoseconds(t)
	var ruled []int // sizes
	for _, c := range s.components {
		if c.pairSearch != nil {
			work += float64(c.pairSearch.solver.Work)
		}
		inputs := c.parameters[:c.inputs]
		sizes := slices.Sorted(slices.Values(lists.Map(inputs, s.size)))
		ruled = append(ruled, sizes...)
		if size := min(t, c.inputs); size > s.sizeOnClauses(inputs) {
			// Each tuple of the largest parameters needs a witness of its own.
			witnesses := tuples.Total[float64](sizes[len(sizes)-size:], size)
			_, literals := c.clauses.Size()
			work += nsPerTupleOfCoreSearch*tuples.Total[float64](sizes, size) + nsPerWitnessAndLiteral*witnesses*float64(literals)
		}
	}
	if t > 3 || t == 3 && !s.suitsTripleTable() {
		work += tuples.Total[float64](ruled, t) // a Counter may go through them one by one
	}
	return work
}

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
