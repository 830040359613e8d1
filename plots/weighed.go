package plots

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tway/tway/metrics"
)

// Weighed is a suite's results by one weighing. Bars draws its Figures, and Curve its Curves.
type Weighed struct {
	// Name is such as "by usage".
	Name    string
	Figures []metrics.Weighed
	Curves  []metrics.WeighedCurve
}

// withWeighings returns a lineup in which each suite is followed by its weighings, as if they were further suites.
func withWeighings[T any](all lineup, suites []Series[T]) (lineup, error) {
	if !anyWeighed(suites) {
		return all, nil
	}
	var names []string
	for i, s := range suites {
		plain, prefix := "plain", ""
		if len(suites) > 1 {
			plain, prefix = all.suites[i], all.suites[i]+" "
		}
		names = append(names, plain)
		for _, w := range s.Weighed {
			names = append(names, prefix+w.Name)
		}
	}
	return lineup{suites: names, strengths: all.strengths}, checkLimit(len(names), maxSuites, "plain or weighed suite")
}

func anyWeighed[T any](suites []Series[T]) bool {
	return slices.ContainsFunc(suites, func(s Series[T]) bool { return len(s.Weighed) > 0 })
}

// weighedClause follows the subtitle of a chart, if that has weighed results.
func weighedClause[T any](suites []Series[T]) string {
	if !anyWeighed(suites) {
		return ""
	}
	return "; weighed figures are means over the parameter sets"
}

// checkWeighed refuses a strength that the chart lacks, and shares that are not from 0 to 1 or that fall.
func (l lineup) checkWeighed(strength int, shares ...float64) error {
	if !slices.Contains(l.strengths, strength) {
		return fmt.Errorf("cannot plot weighed coverage at strength %d without the plain one", strength)
	}
	if !slices.IsSorted(slices.Concat([]float64{0}, shares, []float64{1})) {
		return errors.New("cannot plot weighed coverage that falls, or is not from 0 to 1")
	}
	return nil
}
