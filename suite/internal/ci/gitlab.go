package ci

import (
	"slices"
	"strings"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/matrix"
)

// GitLab's parallel:matrix is a list of entries, each of which runs the product of its variables.

// globalKeywords are the keys at the top of a pipeline that are no jobs.
var globalKeywords = []string{"default", "include", "stages", "variables", "workflow", "spec", "image", "services", "cache", "before_script", "after_script"}

// isInput recognises a value that is wholly an input of the pipeline, which may be a list.
var isInput = lazy.Matcher(`^\s*\$\[\[[^\]]*\]\]\s*$`)

// pipeline is a file of GitLab CI.
type pipeline struct {
	*file
	// parallels holds what parallelOf found, by job.
	parallels map[*node]*node
	followed  int
}

func (f *file) newPipeline() *pipeline { return &pipeline{file: f, parallels: map[*node]*node{}} }

func (f *file) readPipeline() error {
	p := f.newPipeline()
	for _, job := range f.root.members() {
		if strings.HasPrefix(job.key, ".") || slices.Contains(globalKeywords, job.key) {
			continue
		}
		parallel, err := p.parallelOf(job, 0)
		if err != nil {
			return err
		}
		if parallel == nil || parallel.get("matrix") == nil && !isUnknown(parallel) {
			continue
		}
		if err := f.addExpansion(p.expand(job, parallel)); err != nil {
			return err
		}
	}
	return nil
}

// isUnknown reports whether a value comes from outside the file, once references have been followed.
func isUnknown(n *node) bool { return n.kind == reference || isInput(n.text) }

// parallelOf returns a job's own "parallel", or else that of the last job that it extends and that has one, or nil.
func (p *pipeline) parallelOf(job *node, depth int) (*node, error) {
	if depth > maxDepth {
		return nil, p.Errorf(job.keyLine, "%s extends itself, or over %d levels of jobs", words.Quote(job.key), maxDepth)
	}
	if own := job.get("parallel"); own != nil {
		return p.follow(own), nil
	}
	parallel, known := p.parallels[job]
	if known || job.get("extends") == nil {
		return parallel, nil
	}
	for _, parent := range job.get("extends").items() {
		if p.root.get(parent.text) == nil {
			continue
		}
		inherited, err := p.parallelOf(p.root.get(parent.text), depth+1)
		if err != nil {
			return nil, err
		}
		if inherited != nil {
			parallel = inherited
		}
	}
	p.parallels[job] = parallel
	return parallel, nil
}

// follow returns what a reference leads to. One that leads out of the file, or in a circle, stays a reference.
func (p *pipeline) follow(n *node) *node {
	for depth := 0; n.kind == reference && depth < maxDepth; depth++ {
		target := p.root
		for _, key := range n.children {
			target = target.get(key.text)
		}
		if target == nil {
			break
		}
		n = target
	}
	return n
}

// countStep bounds the work of following references.
func (p *pipeline) countStep(n *node, depth int) error {
	p.followed++
	if depth > maxDepth || p.followed > maxNodes {
		return p.Errorf(n.line, "the references here lead in a circle, or to over a million values")
	}
	return nil
}

// flatten returns the items of a list, and of the lists in it.
func (p *pipeline) flatten(n *node, depth int) ([]*node, error) {
	if err := p.countStep(n, depth); err != nil {
		return nil, err
	}
	n = p.follow(n)
	if n.kind != sequence {
		return []*node{n}, nil
	}
	var items []*node
	for _, child := range n.children {
		inner, err := p.flatten(child, depth+1)
		if err != nil {
			return nil, err
		}
		items = append(items, inner...)
	}
	return items, nil
}

func (p *pipeline) expand(owner, parallel *node) (*expansion, error) {
	if isUnknown(parallel) {
		return nil, p.errComputed(owner.keyLine, owner.key)
	}
	e, err := p.newExpansion(gitLab, owner.key, owner.keyLine, parallel)
	if err != nil {
		return nil, err
	}
	if e.block != nil {
		if err := p.addCandidates(e); err != nil {
			return nil, err
		}
	}
	list := parallel.get(gitLab.listKey)
	if err := p.addEntries(e, list); err != nil {
		return nil, err
	}
	isIndirect := func(entry *node) bool { return entry.kind != mapping }
	e.isList = len(e.jobs) == len(list.children) && !slices.ContainsFunc(list.children, isIndirect)
	p.tabulate(e)
	return e, nil
}

func (p *pipeline) addCandidates(e *expansion) error {
	list := e.block.definition.get(gitLab.listKey)
	if list == nil {
		return p.errBlock(e.block.line, `it has no key "matrix"`)
	}
	err := p.addEntries(e, list)
	e.candidates = e.jobs
	e.jobs = nil
	return err
}

func (p *pipeline) addEntries(e *expansion, list *node) error {
	entries, err := p.flatten(list, 0)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if err := p.addEntry(e, entry); err != nil {
			return err
		}
	}
	return nil
}

func (p *pipeline) addEntry(e *expansion, entry *node) error {
	if isUnknown(entry) {
		return p.errComputed(entry.line, e.Name)
	}
	variables := entry.members()
	if len(variables) == 0 {
		return p.Errorf(entry.line, "an entry of a matrix must be variables with values")
	}
	values := make([][]*node, len(variables))
	for v, variable := range variables {
		var err error
		if values[v], err = p.addVariable(e.Matrix, variable); err != nil {
			return err
		}
	}
	combinations, err := p.product(entry.line, lists.Map(values, func(list []*node) int { return len(list) }))
	if err != nil {
		return err
	}
	for _, combination := range combinations {
		e.jobs = append(e.jobs, jobOfCombination(entry.line, values, combination))
	}
	return p.checkJobs(entry.line, len(e.jobs))
}

// addVariable makes a variable a parameter, and returns its values in one entry.
func (p *pipeline) addVariable(m *matrix.Matrix, variable *node) ([]*node, error) {
	values, err := p.flatten(variable, 0)
	switch {
	case err != nil:
		return nil, err
	case slices.ContainsFunc(values, isUnknown):
		return nil, p.errComputed(variable.keyLine, m.Name)
	case len(values) == 0 || slices.ContainsFunc(values, func(value *node) bool { return !value.isScalar() }):
		return nil, p.Errorf(variable.keyLine, "%s must be a text or a list of texts", words.Quote(variable.key))
	}
	if !slices.ContainsFunc(m.Parameters, func(known matrix.Parameter) bool { return known.Name == variable.key }) {
		m.Parameters = append(m.Parameters, matrix.Parameter{Name: variable.key})
	}
	return keyedValues(newList(values...).withKey(variable.key)), p.checkKeys(variable.keyLine, len(m.Parameters))
}

func variableText(scalar *node) string {
	if scalar.kind == null {
		return ""
	}
	return strings.ReplaceAll(scalar.text, "$$", "$")
}

// escapeVariables returns a scalar that a job sees as the given text. Nothing escapes an input.
func escapeVariables(content string) (scalar string, isPossible bool) {
	return strings.ReplaceAll(content, "$", "$$"), !strings.Contains(content, "$[[")
}

var startsVariable = lazy.Matcher(`\$[\w{\[]`)

func holdsVariable(scalar *node) bool {
	return startsVariable(strings.ReplaceAll(scalar.text, "$$", ""))
}

// withoutReferences returns a value with what its references lead to in their place.
func (p *pipeline) withoutReferences(n *node, depth int) (*node, error) {
	if err := p.countStep(n, depth); err != nil {
		return nil, err
	}
	result := p.follow(n).withKey(n.key)
	result.children = slices.Clone(result.children)
	for i, child := range result.children {
		var err error
		if result.children[i], err = p.withoutReferences(child, depth+1); err != nil {
			return nil, err
		}
	}
	if result.kind == mapping {
		return newObject(result.children...).withKey(n.key), nil
	}
	return result, nil
}
