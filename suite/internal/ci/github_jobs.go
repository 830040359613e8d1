package ci

import (
	"slices"

	"github.com/tway/tway/internal/lists"
)

// A matrix of GitHub Actions is expanded as MatrixBuilder does it in actions/runner: take the product of
// the axes, and drop what an entry of exclude matches. An entry of include then adds its other keys to the
// remaining jobs that match it in the axes. If there are none such, it is a job of its own.

// filter is an entry of include or exclude: for each axis that it names, which of the values it matches.
type filter []axisFilter

type axisFilter struct {
	axis    int
	matched []bool
}

func (s *strategy) newFilter(entry *node) filter {
	var result filter
	for _, member := range entry.children {
		if axis := s.indexOf(member.key); axis < len(s.axes) {
			matched := lists.Map(s.axes[axis].children, func(value *node) bool { return matches(member, value) })
			result = append(result, axisFilter{axis, matched})
		}
	}
	return result
}

func (f filter) matches(combination []int) bool {
	return !slices.ContainsFunc(f, func(a axisFilter) bool { return !a.matched[combination[a.axis]] })
}

// expand gives a matrix its jobs, and returns the entries of include that are jobs of their own.
func (s *strategy) expand(e *expansion) (added []*node, err error) {
	combinations, err := s.product(e.Line, lists.Map(s.axes, func(axis *node) int { return len(axis.children) }))
	if err != nil {
		return nil, err
	}
	if err := s.spend(e.Line, len(combinations)*(len(s.include)+len(s.exclude))); err != nil {
		return nil, err
	}
	for _, entry := range s.exclude {
		combinations = slices.DeleteFunc(combinations, s.newFilter(entry).matches)
	}
	values := lists.Map(s.axes, keyedValues)
	for _, combination := range combinations {
		e.jobs = append(e.jobs, jobOfCombination(e.Line, values, combination))
	}
	for _, entry := range s.include {
		if !s.decorate(e.jobs, combinations, entry) {
			added = append(added, entry)
			e.jobs = append(e.jobs, s.jobOf(entry))
		}
	}
	return added, nil
}

// decorate adds an entry's other keys to the jobs whose combinations it matches, and reports whether there are any.
func (s *strategy) decorate(jobs []job, combinations [][]int, entry *node) bool {
	notes := slices.DeleteFunc(s.jobOf(entry).values, s.isAxis)
	filter := s.newFilter(entry)
	matched := false
	for i, combination := range combinations {
		if filter.matches(combination) {
			matched = true
			jobs[i].set(notes...)
		}
	}
	return matched
}

// jobOf gives an entry's keys their first spellings. The axes come first, as they do in the job's name.
func (s *strategy) jobOf(entry *node) job {
	result := job{line: entry.line}
	for _, member := range slices.Concat(lists.Filter(entry.children, s.isAxis), entry.children) {
		result.set(member.withKey(s.keys[s.indexOf(member.key)]))
	}
	return result
}

func (s *strategy) isAxis(member *node) bool { return s.indexOf(member.key) < len(s.axes) }
