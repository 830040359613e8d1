package ci

import (
	"slices"
	"strings"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/matrix"
)

func (f *file) readWorkflow() error {
	for _, job := range f.root.get("jobs").members() {
		strategy := job.get("strategy")
		definition := strategy.get("matrix")
		if strategy != nil && isExpression(strategy.text) {
			definition = strategy
		}
		if definition == nil {
			continue
		}
		if err := f.addExpansion(f.expandStrategy(job.key, definition)); err != nil {
			return err
		}
	}
	return nil
}

// strategy is a matrix as it is written.
type strategy struct {
	*file
	axes             []*node
	include, exclude []*node
	// keys holds the first spelling of the axes and then of the other keys, since their case does not matter.
	keys []string
	// versions holds the numbers that have had a warning.
	versions map[string]bool
}

func (f *file) expandStrategy(name string, written *node) (*expansion, error) {
	if isComputed(written) {
		return nil, f.errComputed(written.keyLine, name)
	}
	e, err := f.newExpansion(gitHub, name, written.keyLine, written)
	if err != nil {
		return nil, err
	}
	s, err := f.parseDefinition(e)
	if err != nil {
		return nil, err
	}
	added, err := s.expand(e)
	if err != nil {
		return nil, err
	}
	if e.block != nil {
		chosen, err := s.readChosen(e)
		if err != nil {
			return nil, err
		}
		added = append(added, chosen...)
	}
	f.tabulate(e)
	s.describeKeys(e.Matrix)
	s.addExclusions(e.Matrix, added)
	return e, f.checkJobs(e.Line, len(e.Jobs))
}

// parseDefinition parses the matrix in the block, or else the one that runs.
func (f *file) parseDefinition(e *expansion) (*strategy, error) {
	definition := withoutUnused(e.written)
	if e.block != nil {
		definition = e.block.definition
		if isComputed(definition) {
			return nil, f.errBlock(e.block.line, "it has an expression in place of a list or a key")
		}
	}
	s, err := f.parseStrategy(definition)
	if err != nil {
		return nil, err
	}
	e.axes = s.axes
	e.include = s.include
	e.isList = len(s.axes) == 0 || e.block != nil
	return s, nil
}

// readChosen makes the jobs of the definition mere candidates, and returns the entries that run in their place.
func (s *strategy) readChosen(e *expansion) ([]*node, error) {
	for _, member := range withoutUnused(e.written).children {
		if member.key != gitHub.listKey {
			return nil, s.errBlock(member.keyLine, "the matrix below it has "+words.Quote(member.key)+" beside include")
		}
	}
	entries, err := s.parseEntries(e.written.get(gitHub.listKey))
	if err != nil {
		return nil, err
	}
	if err := s.addKeys(entries); err != nil {
		return nil, err
	}
	e.candidates = e.jobs
	e.jobs = lists.Map(entries, s.jobOf)
	return entries, nil
}

// isComputed reports whether an expression stands for a matrix, a key, a list, or an entry of include or exclude.
func isComputed(definition *node) bool {
	hasComputedKey := func(n *node) bool {
		return slices.ContainsFunc(n.members(), func(member *node) bool { return isExpression(member.key) })
	}
	isComputedMapping := func(n *node) bool { return isExpression(n.text) || hasComputedKey(n) }
	return isComputedMapping(definition) || slices.ContainsFunc(definition.members(), func(member *node) bool {
		hasEntries := member.key == "include" || member.key == "exclude"
		return isExpression(member.text) || hasEntries && slices.ContainsFunc(member.children, isComputedMapping)
	})
}

func (f *file) parseStrategy(definition *node) (*strategy, error) {
	if definition.kind != mapping {
		return nil, f.Errorf(definition.keyLine, "a matrix must be keys with lists of values")
	}
	s := &strategy{file: f, versions: map[string]bool{}}
	for _, member := range definition.children {
		var err error
		switch member.key {
		case "include":
			s.include, err = f.parseEntries(member)
		case "exclude":
			s.exclude, err = f.parseEntries(member)
		default:
			err = s.addAxis(member)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, entry := range s.exclude {
		for _, member := range entry.children {
			if s.indexOf(member.key) < 0 {
				return nil, f.Errorf(member.keyLine, "exclude names %s, which is no key of the matrix; %s", words.Quote(member.key), words.Suggest(member.key, s.keys))
			}
		}
	}
	return s, s.addKeys(s.include)
}

func (s *strategy) addKeys(entries []*node) error {
	for _, entry := range entries {
		for _, member := range entry.children {
			if err := s.addKey(member); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *file) parseEntries(list *node) ([]*node, error) {
	if list.kind != sequence && list.kind != null {
		return nil, f.Errorf(list.keyLine, "%s must be a list", list.key)
	}
	if len(list.children) > maxEntries {
		return nil, f.Errorf(list.keyLine, "%s may have up to %s entries", list.key, words.Number(maxEntries))
	}
	for _, entry := range list.children {
		if len(entry.members()) == 0 {
			return nil, f.Errorf(entry.line, "an entry of %s must be keys with values", list.key)
		}
	}
	return list.children, nil
}

func (s *strategy) addAxis(axis *node) error {
	if axis.kind != sequence || len(axis.children) == 0 {
		return s.Errorf(axis.keyLine, "%s must be a list of one value or more", words.Quote(axis.key))
	}
	if s.indexOf(axis.key) >= 0 {
		return s.Errorf(axis.keyLine, "the matrix has the key %s twice", words.Quote(axis.key))
	}
	s.axes = append(s.axes, axis)
	return s.addKey(axis)
}

func (s *strategy) addKey(member *node) error {
	if s.indexOf(member.key) < 0 {
		s.keys = append(s.keys, member.key)
	}
	for _, value := range member.items() {
		if value.kind == number && endsInZero(value.text) && !s.versions[value.text] {
			s.versions[value.text] = true
			s.warn(value.line, "GitHub reads %s as the number %s; put it in quotes if it is a version", value.text, spell(value))
		}
	}
	return s.checkKeys(member.keyLine, len(s.keys))
}

func (s *strategy) indexOf(key string) int {
	return slices.IndexFunc(s.keys, func(known string) bool { return strings.EqualFold(known, key) })
}

// describeKeys tells parameters from notes. The axes are the parameters, if there are any.
func (s *strategy) describeKeys(m *matrix.Matrix) {
	defined := m.Jobs
	if len(m.Candidates) > 0 {
		defined = m.Candidates
	}
	for k, key := range s.keys {
		switch {
		case k < len(s.axes):
			m.Parameters = append(m.Parameters, matrix.Parameter{Name: key, Declared: lists.Map(s.axes[k].children, label)})
		case len(s.axes) > 0 || namesJobs(key, defined):
			m.Notes = append(m.Notes, key)
		default:
			m.Parameters = append(m.Parameters, matrix.Parameter{Name: key})
		}
	}
	if len(m.Parameters) == 0 { // so the names are all that tells the jobs apart
		m.Parameters = lists.Map(m.Notes, func(key string) matrix.Parameter { return matrix.Parameter{Name: key} })
		m.Notes = nil
	}
}

var isCaption = lazy.Matcher(`(?i)^(?:(?:job|display)[-_]?)?(?:name|id|title|label|description)$`)

// namesJobs reports whether a key is one such as "name", and no two jobs share its value.
func namesJobs(key string, jobs []matrix.Job) bool {
	seen := map[string]bool{}
	for _, job := range jobs {
		value, has := job.Values[key]
		if has && seen[value] {
			return false
		}
		seen[value] = has
	}
	return isCaption(key)
}

// addExclusions makes each entry of exclude a rule, which also holds for the values that added jobs bring.
func (s *strategy) addExclusions(m *matrix.Matrix, added []*node) {
	for _, entry := range s.exclude {
		exclusion := matrix.Exclusion{Line: entry.line, Text: "exclude " + label(entry), Matches: map[string][]string{}}
		for _, member := range entry.children {
			axis := s.axes[s.indexOf(member.key)]
			matched := lists.Filter(valuesOfAxis(axis, added), func(value *node) bool { return matches(member, value) })
			if len(matched) == 0 {
				s.warnOfNoMatch(member, axis)
				exclusion.Matches = nil
				break
			}
			exclusion.Matches[axis.key] = lists.Map(matched, label)
		}
		if exclusion.Matches != nil {
			m.Exclusions = append(m.Exclusions, exclusion)
		}
	}
}

func valuesOfAxis(axis *node, added []*node) []*node {
	values := slices.Clone(axis.children)
	for _, entry := range added {
		if value := entry.getFolded(axis.key); value != nil {
			values = append(values, value)
		}
	}
	return values
}

func (s *strategy) warnOfNoMatch(member, axis *node) {
	if holdsExpression(member) || holdsExpression(axis) {
		s.warn(member.keyLine, "whether this exclude matches %s is known only at run time, so its jobs count as run", words.Quote(axis.key))
		return
	}
	s.warn(member.keyLine, "this exclude has no effect, since %s has no value %s", words.Quote(axis.key), words.Quote(label(member)))
}
