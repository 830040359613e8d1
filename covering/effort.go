package covering

import (
	"fmt"
	"strings"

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

func (e Effort) String() string { return [...]string{"normal", "fast", "best"}[e] }

// ParseEffort reads "fast", "normal" or "best".
func ParseEffort(name string) (Effort, error) {
	for _, e := range []Effort{Fast, Normal, Best} {
		if strings.EqualFold(name, e.String()) {
			return e, nil
		}
	}
	return 0, fmt.Errorf("no effort named %s; the choices are fast, normal and best", words.Quote(name))
}

// millisecond is about the steps that one core takes in that time.
const millisecond = 1_000_000

// steps is what the effort spends on so many tuples, at up to strength t.
func (e Effort) steps(tuples int64, t int) int64 {
	switch {
	case e == Fast:
		return 0
	case e == Best:
		return min(tuples*40, 27_000) * millisecond
	case t <= 2:
		return min(tuples, 140+tuples/40, 1200) * millisecond
	}
	return min(tuples, 1250) * millisecond
}
