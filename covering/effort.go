package covering

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/tway/tway/covering/internal/cost"
	"github.com/tway/tway/internal/words"
)

// Effort is how long to look for a smaller suite. It is counted in steps, so
// that the result is the same on any machine.
type Effort uint8

// The efforts. The zero value is the default.
const (
	Normal Effort = iota // a moment for pairs, and up to about two seconds
	Fast                 // the first complete suite
	Best                 // up to about half a minute
)

var effortNames = [...]string{Normal: "normal", Fast: "fast", Best: "best"}

func (e Effort) String() string { return effortNames[e] }

// ParseEffort reads "fast", "normal" or "best".
func ParseEffort(name string) (Effort, error) {
	for e, known := range effortNames {
		if strings.EqualFold(name, known) {
			return Effort(e), nil
		}
	}
	return 0, fmt.Errorf("no effort named %s; the choices are fast, normal and best", words.Quote(name))
}

// generateSteps is what the effort spends on so many tuples, of up to a strength.
func (e Effort) generateSteps(timeLimit time.Duration, tuples int64, strength int) int64 {
	switch {
	case e == Fast:
		return 0
	case e == Best && timeLimit > 0:
		// The stages share out the steps, so they cannot be endless. These are meant to last the time.
		return cost.Steps(timeLimit)
	case e == Best:
		return cost.GenerateBest(tuples)
	}
	return cost.GenerateNormal(tuples, strength)
}

// weighSteps is what the effort spends on covering more weight within a budget.
func (e Effort) weighSteps(timeLimit time.Duration) int64 {
	switch {
	case e == Fast:
		return 0
	case e == Best && timeLimit > 0:
		return cost.Steps(timeLimit) / 2 // the complete suite has the other half
	case e == Best:
		return cost.WeighBest
	}
	return cost.WeighNormal
}

// reduceSteps is what the effort spends on choosing among so many rows.
func (e Effort) reduceSteps(timeLimit time.Duration, rows int) int64 {
	switch {
	case e == Fast:
		return 0
	case e == Best && timeLimit > 0:
		return math.MaxInt64
	case e == Best:
		return cost.ReduceBest(rows)
	}
	return cost.ReduceNormal(rows)
}
