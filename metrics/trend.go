package metrics

import "context"

// Release is one in a series of versions of a suite, which are measured under one model.
type Release struct {
	Name string `json:"name"`
	// Tests counts the tests that were used.
	Tests     int      `json:"tests"`
	Strengths []Change `json:"strengths"`
}

// Change is a release's coverage at one strength, and how it differs from the release before.
type Change struct {
	Coverage
	// Gained and Lost count the tuples that only this release covers, and those
	// that only the one before does. Both are 0 for the first release.
	Gained int64 `json:"gained"`
	Lost   int64 `json:"lost"`
}

// Trend measures some versions of a suite, the oldest first. They must share one model.
func Trend(ctx context.Context, audits []*Audit, strengths []int) ([]Release, error) {
	releases := make([]Release, len(audits))
	for i, a := range audits {
		if a.model != audits[0].model {
			return nil, errDifferentModels
		}
		releases[i] = Release{Name: a.Suite.Name, Tests: a.Rows.Used}
		var withPrevious *Audit
		if i > 0 {
			var err error
			if withPrevious, err = union(ctx, a, audits[i-1]); err != nil {
				return nil, err
			}
		}
		for s, t := range strengths {
			coverage, err := a.Coverage(ctx, t)
			if err != nil {
				return nil, err
			}
			change := Change{Coverage: coverage}
			if i > 0 {
				err = change.compare(ctx, withPrevious, releases[i-1].Strengths[s].Count)
			}
			if err != nil {
				return nil, err
			}
			releases[i].Strengths = append(releases[i].Strengths, change)
		}
	}
	return releases, nil
}

// compare fills in what is gained and lost, given the release's union with the previous one.
func (c *Change) compare(ctx context.Context, union *Audit, previous Count) error {
	inEither := c.Coverage
	if union != nil && c.Missing() > 0 {
		var err error
		if inEither, err = union.Coverage(ctx, c.Strength); err != nil {
			return err
		}
	}
	c.Gained = inEither.Covered - previous.Covered
	c.Lost = inEither.Covered - c.Covered
	return nil
}
