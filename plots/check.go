package plots

import (
	"fmt"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

func checkLimit(n, limit int, noun string) error {
	if n > limit {
		return fmt.Errorf("%s are too many for this chart, which holds %s; plot fewer at a time", words.Count(n, noun), words.Number(limit))
	}
	return nil
}

func checkCount(c metrics.Count) error {
	if c.Covered < 0 || c.Covered > c.Feasible {
		return fmt.Errorf("cannot plot %d covered of %d feasible tuples", c.Covered, c.Feasible)
	}
	return nil
}

func checkWaived(c metrics.Count, waived int64) error {
	if err := checkCount(c); err != nil {
		return err
	}
	if waived < 0 || waived > c.Missing() {
		return fmt.Errorf("cannot plot %d waived of %d missing tuples", waived, c.Missing())
	}
	return nil
}

func checkUsage(parameter string, values []string, usage []metrics.Usage) error {
	if len(values) == 0 || len(values) != len(usage) {
		return fmt.Errorf("cannot plot %s for the %s of parameter %s",
			words.Count(len(usage), "count"), words.Count(len(values), "value"), words.Quote(parameter))
	}
	for i, u := range usage {
		if u.Tests < 0 {
			return fmt.Errorf("cannot plot %d tests for value %s", u.Tests, words.Quote(values[i]))
		}
	}
	return nil
}
