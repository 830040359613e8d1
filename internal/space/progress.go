package space

import "github.com/tway/tway/internal/words"

// progressOf returns the function that reports on one task.
func (s *Space) progressOf(task string) func(done float64) {
	return func(done float64) {
		if s.Progress != nil {
			s.Progress(task, min(done, 1))
		}
	}
}

// coreProgress returns the function that reports on the search for cores of a size.
func (s *Space) coreProgress(size int) func(done float64) {
	return s.progressOf("applying the rules to " + words.Tuples(size))
}
