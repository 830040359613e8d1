// Package matrix is a CI matrix once it is expanded, whichever system it was
// written for, and the model that it amounts to.
package matrix

import "slices"

// Matrix is the jobs that one definition stands for.
type Matrix struct {
	// Name is the definition's id, such as "test".
	Name       string
	Line       int
	Parameters []Parameter
	// Notes are the keys that only decorate jobs.
	Notes      []string
	Jobs       []Job
	Exclusions []Exclusion
	// Candidates are the jobs that Jobs were chosen from, if the file records that.
	// They do not run, but they are valid and their values are expected.
	Candidates []Job
}

// ValidJobs returns the candidates, and then the jobs that run.
func (m *Matrix) ValidJobs() []Job { return slices.Concat(m.Candidates, m.Jobs) }

// Parameter is a key that tells jobs apart.
type Parameter struct {
	Name string
	// Unnamed is set if the file gives no name, so that Name is made up.
	Unnamed bool
	// Declared lists values whether or not a job has them. Jobs may bring more.
	Declared []string
}

// Job is one test.
type Job struct {
	Line int
	// Values is by key, and lacks the keys that the job lacks.
	Values map[string]string
}

// Exclusion rules out the combinations that match it in all its parameters.
type Exclusion struct {
	Line int
	Text string
	// Matches holds, by parameter, the values that it matches.
	Matches map[string][]string
}

// NeedsModel reports whether the jobs alone would be misread: excluded combinations
// would be gaps, a key whose only value is "" would be an empty column,
// and a value that only candidates have would be unknown.
func (m *Matrix) NeedsModel() bool {
	isOnlyEmpty := func(p Parameter) bool { return slices.Equal(p.Declared, []string{""}) }
	return len(m.Exclusions) > 0 || len(m.Candidates) > 0 || slices.ContainsFunc(m.Parameters, isOnlyEmpty)
}

// Constrains reports whether an exclusion names a parameter.
func (m *Matrix) Constrains(parameter string) bool {
	return slices.ContainsFunc(m.Exclusions, func(e Exclusion) bool { return e.Matches[parameter] != nil })
}
