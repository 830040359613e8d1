package ci

import (
	"errors"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/edit"
)

// verify reads an edited text, and refuses it unless the matrices have the wanted jobs and all else is as it was.
func (f *file) verify(text string, plans []*plan) error {
	edited, err := readMatrices(f.File, text)
	if err != nil {
		return f.errRewrite(plans[0], err)
	}
	for _, e := range f.expansions {
		at := slices.IndexFunc(plans, func(p *plan) bool { return p.expansion == e })
		switch {
		case at >= 0 && !edited.hasJobs(e.Name, plans[at].wantedJobs()):
			return f.errRewrite(plans[at], errors.New("it would not have the jobs that were chosen"))
		case at < 0 && !edited.hasJobs(e.Name, e.jobs):
			return edit.Refuse("%s: the jobs of %s would change too, since it shares the matrix; give it one of its own first", f.Place(e.Line), words.Quote(e.Name))
		}
	}
	before, after := f.root, edited.root
	for _, p := range plans {
		before = without(before, p.path())
		after = without(after, p.path())
	}
	if !equal(before, after) {
		return f.errRewrite(plans[0], errors.New("another part of the file would change with it"))
	}
	return nil
}

func (f *file) hasJobs(name string, jobs []job) bool {
	e := f.expansionNamed(name)
	return e != nil && slices.EqualFunc(e.jobs, jobs, isSameJob)
}

// without returns a copy of a node that lacks what a path leads to.
func without(n *node, path []string) *node {
	inner := n.get(path[0])
	if inner == nil {
		return n
	}
	members := lists.Filter(n.children, func(member *node) bool { return member != inner })
	if len(path) > 1 {
		members = append(members, without(inner, path[1:]))
	}
	return newObject(members...).withKey(n.key)
}

// findSharedAnchor returns the error to give if the matrix has an anchor that is used outside it, and otherwise nil.
func (r rewriter) findSharedAnchor() error {
	m, found := r.find(r.path())
	if !found {
		return nil
	}
	var err error
	walk(r.root, func(n *yaml.Node) {
		if err == nil && n.Kind == yaml.AliasNode && r.contains(m.value, n.Alias) && !r.contains(m.value, n) {
			err = edit.Refuse("%s: the anchor %s is used here, and would go with the matrix of %s; write its value out first",
				r.file.Place(n.Line), words.Quote(n.Value), words.Quote(r.Name))
		}
	})
	return err
}

// checkNeeds refuses to remove a job of GitLab that another names in needs:parallel:matrix, since the pipeline would not start.
func (f *file) checkNeeds(p *plan) error {
	for _, owner := range f.root.members() {
		needs := owner.get("needs")
		if needs == nil {
			continue
		}
		for _, need := range needs.items() {
			if lost := f.lostNeed(p, need); lost != nil {
				return edit.Refuse("%s: %s needs the job %s of %s, which would no longer run",
					f.Place(need.line), words.Quote(owner.key), words.Printable(flowYAML(lost)), words.Quote(p.Name))
			}
		}
	}
	return nil
}

// lostNeed returns an old job that an entry of needs names and that is not kept, or nil.
func (f *file) lostNeed(p *plan, need *node) *node {
	name, parallel := need.get("job"), need.get("parallel")
	if name == nil || name.text != p.Name || parallel.get(gitLab.listKey) == nil {
		return nil
	}
	needed, err := f.newPipeline().expand(name, parallel)
	if err != nil {
		return nil // then what it needs is not known
	}
	for _, j := range needed.jobs {
		isNeeded := func(other job) bool { return label(j.object()) == label(other.object()) }
		if slices.ContainsFunc(p.jobs, isNeeded) && !slices.ContainsFunc(p.wantedJobs(), isNeeded) {
			return j.object()
		}
	}
	return nil
}
