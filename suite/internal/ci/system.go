package ci

// system is what differs between GitHub Actions and GitLab CI in a matrix that lists its jobs.
type system struct {
	name string
	// maxJobs is the most that it runs of one matrix.
	maxJobs int
	// path leads from the top of the file to the mapping that defines a job's matrix.
	path func(job string) []string
	// ownerDepth is how many of those keys lead to the job.
	ownerDepth int
	// listKey is the key of that mapping under which jobs are listed.
	listKey string
	// isTyped is set if a value may be other than a text.
	isTyped bool
	// label returns a value as a cell.
	label func(value *node) string
	// escape returns a scalar that a job sees as the given text.
	escape func(content string) (scalar string, isPossible bool)
	// isComputed reports whether a value is known only at run time.
	isComputed func(value *node) bool
}

var (
	gitHub = &system{
		name:       "GitHub",
		maxJobs:    256,
		path:       func(job string) []string { return []string{"jobs", job, "strategy", "matrix"} },
		ownerDepth: 2,
		listKey:    "include",
		isTyped:    true,
		label:      label,
		escape:     escapeExpression,
		isComputed: holdsExpression,
	}
	gitLab = &system{
		name:       "GitLab",
		maxJobs:    200,
		path:       func(job string) []string { return []string{job, "parallel"} },
		ownerDepth: 1,
		listKey:    "matrix",
		label:      variableText,
		escape:     escapeVariables,
		isComputed: holdsVariable,
	}
)
