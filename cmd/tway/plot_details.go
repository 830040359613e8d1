package main

import (
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/metrics"
	"github.com/tway/tway/plots"
)

// The charts that look inside one suite.

// shownParameters reads -p, which by default is all.
func shownParameters(c *cli.Context, a *metrics.Audit) ([]int, error) {
	shown, err := parameters(c, a.Suite.Model)
	if shown != nil || err != nil {
		return ascending(shown), err
	}
	for p := range a.Suite.Model.Inputs() {
		shown = append(shown, p)
	}
	return shown, nil
}

func heatmapChart(c *cli.Context, audits []*metrics.Audit) (*plots.Chart, error) {
	a := audits[0]
	t, err := strength(c, a.Suite.Model)
	if err != nil {
		return nil, err
	}
	shown, err := shownParameters(c, a)
	if err != nil {
		return nil, err
	}
	all, err := a.Pairs(c.Context, t)
	if err != nil {
		return nil, err
	}
	var pairs []metrics.SetCoverage
	for _, pair := range all {
		i, first := slices.BinarySearch(shown, pair.Parameters[0])
		if j, second := slices.BinarySearch(shown, pair.Parameters[1]); first && second {
			pairs = append(pairs, metrics.SetCoverage{Parameters: []int{i, j}, Count: pair.Count})
		}
	}
	return plots.Heatmap(listOf(shown, func(p int) string { return a.Suite.Model.Parameters[p].Name }), t, pairs)
}

func matrixChart(c *cli.Context, audits []*metrics.Audit) (*plots.Chart, error) {
	a := audits[0]
	pair, err := parameters(c, a.Suite.Model)
	if err != nil {
		return nil, err
	}
	if len(pair) > 2 {
		return nil, errors.New("a matrix shows two parameters, as in -p OS -p Browser")
	}
	if len(pair) < 2 {
		coverage, err := a.Coverage(c.Context, 2, pair...)
		if err != nil {
			return nil, err
		}
		// With no weak set to show, any will do.
		candidates := []int{0, 1}
		if len(coverage.Weakest) > 0 {
			candidates = coverage.Weakest[0].Parameters
		}
		pair = append(pair, slices.DeleteFunc(candidates, func(p int) bool { return slices.Contains(pair, p) })...)
	}
	matrix, err := a.Matrix(c.Context, pair[0], pair[1])
	if err != nil {
		return nil, err
	}
	return plots.Matrix(matrix)
}

func frequencyChart(c *cli.Context, audits []*metrics.Audit) (*plots.Chart, error) {
	a := audits[0]
	shown, err := shownParameters(c, a)
	if err != nil {
		return nil, err
	}
	all, err := a.Frequencies(c.Context)
	if err != nil {
		return nil, err
	}
	return plots.Frequency(listOf(shown, func(p int) metrics.Frequency { return all[p] }))
}
