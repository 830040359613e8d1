package covering

// WithSteps sets an effort small enough for tests that generate hundreds of suites.
func WithSteps(options Options, steps int64) Options {
	options.Effort, options.steps = Normal, steps
	return options
}
