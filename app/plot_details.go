package app

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/plots"
)

// The charts that look inside one suite.

// shownParameters are those that the chart names or else all, in the model's order.
func (c Chart) shownParameters(m *model.Model) ([]int, error) {
	shown, err := findParameters(m, c.Parameters)
	if shown != nil || err != nil {
		return lists.Ascending(shown), err
	}
	for p := range m.Inputs() {
		shown = append(shown, p)
	}
	return shown, nil
}

func (c Chart) heatmap(ctx context.Context, a *metrics.Audit) (*plots.Chart, error) {
	m := a.Suite.Model
	strengths := strengthsOr(c.Strengths, m, defaultStrength)
	if len(strengths) > 1 {
		return nil, errors.New("a heatmap shows one strength")
	}
	shown, err := c.shownParameters(m)
	if err != nil {
		return nil, err
	}
	all, err := a.Pairs(ctx, strengths[0])
	if err != nil {
		return nil, err
	}
	var cells []metrics.SetCoverage
	for _, pair := range all {
		row, rowShown := slices.BinarySearch(shown, pair.Parameters[0])
		column, columnShown := slices.BinarySearch(shown, pair.Parameters[1])
		if rowShown && columnShown {
			pair.Parameters = []int{row, column}
			cells = append(cells, pair)
		}
	}
	return plots.Heatmap(namesOf(m, shown), strengths[0], cells)
}

func (c Chart) matrix(ctx context.Context, a *metrics.Audit) (*plots.Chart, error) {
	pair, err := findParameters(a.Suite.Model, c.Parameters)
	switch {
	case err != nil:
	case len(pair) > 2:
		err = fmt.Errorf("a matrix shows two parameters, not %d", len(pair))
	case len(pair) < 2:
		pair, err = weakestPair(ctx, a, pair)
	}
	if err != nil {
		return nil, err
	}
	matrix, err := a.Matrix(ctx, pair[0], pair[1])
	if err != nil {
		return nil, err
	}
	return plots.Matrix(matrix)
}

// weakestPair completes one parameter, or none, to the two with the least coverage.
func weakestPair(ctx context.Context, a *metrics.Audit, given []int) ([]int, error) {
	coverage, err := a.Coverage(ctx, 2, given...)
	if err != nil {
		return nil, err
	}
	candidates := []int{0, 1} // with no weak set to show, any will do
	if len(coverage.Weakest) > 0 {
		candidates = coverage.Weakest[0].Parameters
	}
	others := lists.Filter(candidates, func(p int) bool { return !slices.Contains(given, p) })
	return append(given, others...), nil
}

func (c Chart) frequency(ctx context.Context, a *metrics.Audit) (*plots.Chart, error) {
	shown, err := c.shownParameters(a.Suite.Model)
	if err != nil {
		return nil, err
	}
	all, err := a.Frequencies(ctx)
	if err != nil {
		return nil, err
	}
	return plots.Frequency(lists.Map(shown, func(p int) metrics.Frequency { return all[p] }))
}
