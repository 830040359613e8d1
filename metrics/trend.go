package metrics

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
