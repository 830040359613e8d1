package ci

import (
	"slices"
	"strings"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/matrix"
	"github.com/tway/tway/table"
)

// expansion is a matrix of a YAML file, with the types and spellings that writing it again needs.
type expansion struct {
	*matrix.Matrix
	system *system
	// written is the mapping that CI runs: GitHub's "matrix", or GitLab's "parallel".
	written *node
	// block is nil unless the jobs were chosen from a matrix that is kept in comments.
	block *block
	// isList is set if each job is one entry of the written list, in order.
	isList bool
	// jobs and candidates are those of the Matrix.
	jobs, candidates []job
	// axes and include are those of GitHub's definition, which is in the block if there is one.
	axes, include []*node
}

func (f *file) newExpansion(s *system, name string, line int, written *node) (*expansion, error) {
	b, err := f.readBlock(written, s.listKey)
	return &expansion{Matrix: &matrix.Matrix{Name: name, Line: line}, system: s, written: written, block: b}, err
}

func (f *file) addExpansion(e *expansion, err error) error {
	if err != nil {
		return f.add(nil, err)
	}
	f.expansions = append(f.expansions, e)
	before := len(f.found.Grids)
	if err := f.add(e.Matrix, nil); err != nil {
		return err
	}
	if len(f.found.Grids) > before && e.system.isTyped {
		f.found.Grids[before].Stored = f.storedTypes(e, f.found.Grids[before].Header)
	}
	return nil
}

// storedTypes tells the types of the jobs' values, by key.
func (f *file) storedTypes(e *expansion, keys []string) []table.Stored {
	var types grid.Types
	for _, j := range e.jobs {
		for _, value := range j.values {
			stored := table.Value{Kind: table.Other, Literal: f.labels[value]}
			switch value.kind {
			case boolean, number:
				stored = table.ValueOf(f.labels[value])
			case null, text:
				stored.Kind = table.Text
			}
			if column := slices.Index(keys, value.key); column >= 0 {
				types.Add(column, f.labels[value], stored)
			}
		}
	}
	return types.Stored()
}

// expansionNamed returns the matrix of a job, or nil.
func (f *file) expansionNamed(name string) *expansion {
	at := slices.IndexFunc(f.expansions, func(e *expansion) bool { return e.Name == name })
	if at < 0 {
		return nil
	}
	return f.expansions[at]
}

// tabulate gives the Matrix its jobs and candidates.
func (f *file) tabulate(e *expansion) {
	labelled := func(j job) matrix.Job {
		values := make(map[string]string, len(j.values))
		for _, value := range j.values {
			if _, known := f.labels[value]; !known { // many jobs share a value, which may be a large object
				f.labels[value] = e.system.label(value)
			}
			values[value.key] = f.labels[value]
		}
		return matrix.Job{Line: j.line, Values: values}
	}
	e.Jobs = lists.Map(e.jobs, labelled)
	e.Candidates = lists.Map(e.candidates, labelled)
}

func (e *expansion) path() []string { return e.system.path(e.Name) }

// ownerPath leads to the job of the workflow or pipeline that has the matrix.
func (e *expansion) ownerPath() []string { return e.path()[:e.system.ownerDepth] }

// keys returns the parameters and then the notes.
func (e *expansion) keys() []string {
	return append(lists.Map(e.Parameters, func(p matrix.Parameter) string { return p.Name }), e.Notes...)
}

// axis returns the axis with a key in any letter case, or nil.
func (e *expansion) axis(key string) *node {
	axes := node{kind: mapping, children: e.axes}
	return axes.getFolded(key)
}

// knownValues returns each value that the file has for a key, whether or not a job runs with it.
func (e *expansion) knownValues(key string) []*node {
	var values []*node
	seen := map[*node]bool{}
	for _, j := range slices.Concat(e.jobs, e.candidates) {
		if value := j.get(key); value != nil && !seen[value] {
			seen[value] = true
			values = append(values, value)
		}
	}
	for _, axis := range []*node{e.axis(key), unusedAxis(e.written, key)} {
		if axis != nil {
			values = append(values, keyedValues(axis)...)
		}
	}
	return values
}

// job is one job of a matrix. Its values have keys, and are in the order in which they make up its name.
type job struct {
	line   int
	values []*node
	// isCombination is set if it comes from a product.
	isCombination bool
}

// keyedValues returns the items of a list, each with the list's key.
func keyedValues(list *node) []*node {
	return lists.Map(list.children, func(value *node) *node { return value.withKey(list.key) })
}

// jobOfCombination takes one of the values of each key.
func jobOfCombination(line int, values [][]*node, combination []int) job {
	result := job{line: line, values: make([]*node, len(combination)), isCombination: true}
	for key, choice := range combination {
		result.values[key] = values[key][choice]
	}
	return result
}

func (j *job) indexOf(key string) int {
	return slices.IndexFunc(j.values, func(value *node) bool { return value.key == key })
}

// get returns nil for a key that the job lacks.
func (j *job) get(key string) *node {
	if at := j.indexOf(key); at >= 0 {
		return j.values[at]
	}
	return nil
}

// set adds values, or replaces those with their keys.
func (j *job) set(values ...*node) {
	for _, value := range values {
		if at := j.indexOf(value.key); at >= 0 {
			j.values[at] = value
		} else {
			j.values = append(j.values, value)
		}
	}
}

func (j *job) remove(key string) {
	j.values = slices.DeleteFunc(j.values, func(value *node) bool { return value.key == key })
}

func (j *job) clone() job {
	result := *j
	result.values = slices.Clone(j.values)
	return result
}

func (j *job) object() *node { return newObject(j.values...) }

// isSameJob lets keys differ in letter case, since a matrix takes their spelling from the first job that has them.
func isSameJob(a, b job) bool {
	lacks := func(value *node) bool {
		return !slices.ContainsFunc(b.values, func(other *node) bool {
			return strings.EqualFold(value.key, other.key) && equal(value, other)
		})
	}
	return len(a.values) == len(b.values) && !slices.ContainsFunc(a.values, lacks)
}
