package sampling

import (
	"errors"
	"math"
	"math/big"

	"github.com/tway/tway/internal/confidence"
)

func checkPopulation(population *big.Int) error {
	if population != nil && population.Sign() <= 0 {
		return errors.New("the population must be 1 or more")
	}
	return nil
}

// populationSize is a population as a float, which is +Inf if it is nil or vast.
func populationSize(population *big.Int) float64 {
	if population == nil {
		return math.Inf(1)
	}
	size, _ := population.Float64()
	if size >= confidence.VastPopulation {
		return math.Inf(1)
	}
	return size
}
