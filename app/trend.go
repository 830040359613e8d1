package app

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/plots"
	"github.com/tway/tway/report"
	"github.com/tway/tway/suite"
	"github.com/tway/tway/table"
)

// TrendRequest asks how coverage has changed. Each of its Paths is a release of one suite, the oldest first.
// All are measured under one model, which without a file has the values of them all.
type TrendRequest struct {
	Input
	Scope
	Host Host
	// Strengths are 2 and 3 by default.
	Strengths []int
	// Labels name the releases. By default each has the shortest end of its path that tells it from the others.
	Labels []string
}

// TrendResult is the coverage of each release, and what it gained and lost.
type TrendResult struct {
	Provenance
	Releases []ReleaseResult `json:"releases"`

	// Measured is what charts and reports take.
	Measured []metrics.Release `json:"-"`
	Audits   []*metrics.Audit  `json:"-"`
}

// ReleaseResult is one release.
type ReleaseResult struct {
	Name      string         `json:"name"`
	Suite     string         `json:"suite"`
	Rows      metrics.Rows   `json:"rows"`
	Strengths []ChangeResult `json:"strengths"`
}

// ChangeResult is a release's figures at one strength, with the first of the tuples that it gained and lost.
type ChangeResult struct {
	metrics.Change
	Share       float64 `json:"coverage"`
	FirstGained []Tuple `json:"first_gained"`
	FirstLost   []Tuple `json:"first_lost"`
}

// maxChangesListed is the length of those lists. A difference of two releases has them all.
const maxChangesListed = 100

// Trend measures some releases of a suite.
func Trend(ctx context.Context, request TrendRequest) (*TrendResult, error) {
	if len(request.Paths) < 2 {
		return nil, fmt.Errorf("a trend needs two releases or more, not %d", len(request.Paths))
	}
	names, err := report.ChartNames(lists.Map(request.Paths, nameOf), request.Labels)
	if err != nil {
		return nil, err
	}
	options, err := request.readOptions(request.Host)
	if err != nil {
		return nil, err
	}
	audits, releases, err := request.measure(ctx, options, eachAlone(request.Paths), names)
	if err != nil {
		return nil, err
	}
	last := audits[len(audits)-1]
	request.Host.warnOfUnbound(last.Waiving(), last.Suite.Subject())
	result := &TrendResult{Provenance: newProvenance(request.Host, audits...), Measured: releases, Audits: audits}
	for i := range releases {
		release, err := result.describe(ctx, i)
		if err != nil {
			return nil, err
		}
		result.Releases = append(result.Releases, release)
	}
	return result, nil
}

// measure reads a release from each list of paths, and gives each its name.
func (request TrendRequest) measure(ctx context.Context, options suite.Options, pathLists [][]string, names []string) ([]*metrics.Audit, []metrics.Release, error) {
	host := request.Host
	scope, err := request.withWaivers(ctx, host, options)
	if err != nil {
		return nil, nil, err
	}
	read := func(options suite.Options) ([]*coded.Suite, error) {
		return readSuites(ctx, host, options, pathLists...)
	}
	suites, err := readEarlier(read, options, slices.Concat(pathLists...))
	if err != nil {
		return nil, nil, err
	}
	audits, err := scope.newAudits(ctx, host, suites)
	if err != nil {
		return nil, nil, err
	}
	strengths := strengthsOr(request.Strengths, suites[0].Model, 2, 3)
	if err := checkStrengths(audits[0], strengths); err != nil {
		return nil, nil, err
	}
	releases, err := metrics.Trend(ctx, audits, strengths)
	for i := range releases {
		host.warn(lackingColumns(suites[i])...)
		releases[i].Name = names[i]
	}
	return audits, releases, err
}

func (r *TrendResult) describe(ctx context.Context, i int) (ReleaseResult, error) {
	a := r.Audits[i]
	release := ReleaseResult{Name: r.Measured[i].Name, Suite: a.Suite.Name, Rows: a.Rows}
	for _, change := range r.Measured[i].Strengths {
		result := ChangeResult{Change: change, Share: change.Ratio(), FirstGained: []Tuple{}, FirstLost: []Tuple{}}
		if change.Gained+change.Lost > 0 {
			if err := result.list(ctx, a, r.Audits[i-1]); err != nil {
				return release, err
			}
		}
		release.Strengths = append(release.Strengths, result)
	}
	return release, nil
}

func (c *ChangeResult) list(ctx context.Context, a, previous *metrics.Audit) error {
	wanted := min(c.Gained, maxChangesListed) + min(c.Lost, maxChangesListed)
	return metrics.Differences(ctx, a, previous, c.Strength, nil, func(tuple model.Tuple, isGained bool) error {
		list := &c.FirstLost
		if isGained {
			list = &c.FirstGained
		}
		if len(*list) < maxChangesListed {
			*list = append(*list, Tuple{a.Suite.Model, slices.Clone(tuple)})
			wanted--
		}
		if wanted == 0 {
			return metrics.ErrEnough
		}
		return nil
	})
}

// Chart draws the releases.
func (r *TrendResult) Chart() (*plots.Chart, error) {
	chart, err := plots.Trend(r.Measured)
	if err == nil {
		report.Label(chart, r.Audits...)
	}
	return chart, err
}

// Table has a row for each release and strength.
func (r *TrendResult) Table() table.Sheet {
	fields := slices.Concat(
		table.TextFields("release"),
		table.Fields(table.Integer, "tests", "t", "covered", "feasible"),
		table.ShareFields(metrics.Percent, "coverage"),
		table.Fields(table.Integer, "waived", "gained", "lost"),
	)
	integers := func(numbers ...int64) []string {
		return lists.Map(numbers, func(n int64) string { return strconv.FormatInt(n, 10) })
	}
	var rows [][]string
	for i, release := range r.Measured {
		for _, c := range release.Strengths {
			changes := []string{"", ""}
			if i > 0 {
				changes = integers(c.Gained, c.Lost)
			}
			counts := integers(int64(release.Tests), int64(c.Strength), c.Covered, c.Feasible)
			share := strconv.FormatFloat(c.Ratio(), 'f', -1, 64)
			rows = append(rows, slices.Concat([]string{release.Name}, counts, []string{share}, integers(c.Waived), changes))
		}
	}
	return table.NewSheet(fields, rows)
}
