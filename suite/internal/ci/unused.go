package ci

import (
	"slices"
	"strings"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/lists"
)

// A step may name a key that no remaining job has. GitHub gives it null, but a linter takes it for a
// misspelling. To give the key to some job would change that job, and no one value suits every use.
// So such keys are declared as axes, whose product is then excluded:
//
//	coverage: [true]
//	tway_unused: [true]
//	exclude:
//	  - {tway_unused: true}

const unusedKey = "tway_unused"

func declaresUnused(written *node) bool {
	return equal(written.get(unusedKey), unusedFlagAxis()) && equal(written.get("exclude"), unusedExclusion())
}

func unusedFlag() *node { return &node{kind: boolean, text: "true", key: unusedKey} }

func unusedFlagAxis() *node { return newList(unusedFlag()).withKey(unusedKey) }

func unusedExclusion() *node { return newList(newObject(unusedFlag())).withKey("exclude") }

// withoutUnused returns a matrix without the axes that only declare keys.
func withoutUnused(written *node) *node {
	if !declaresUnused(written) {
		return written
	}
	return newObject(lists.Filter(written.children, func(member *node) bool { return member.key == gitHub.listKey })...)
}

// unusedAxis returns the axis that only declares a key, or nil.
func unusedAxis(written *node, key string) *node {
	if !declaresUnused(written) {
		return nil
	}
	return written.getFolded(key)
}

// unusedMembers returns what a matrix needs beside its list, so that all that its owner names is declared.
func (p *plan) unusedMembers(owner *node) []*node {
	var axes []*node
	for _, path := range namedPaths(owner) {
		value := p.lostValue(path)
		if value == nil {
			continue
		}
		at := slices.IndexFunc(axes, func(axis *node) bool { return axis.key == value.key })
		switch {
		case at < 0:
			axes = append(axes, newList(value).withKey(value.key))
		case !slices.ContainsFunc(axes[at].children, func(other *node) bool { return hasPath(other, path[1:]) }):
			axes[at].children = append(axes[at].children, value)
		}
	}
	if len(axes) == 0 {
		return nil
	}
	return append(axes, unusedFlagAxis(), unusedExclusion())
}

// lostValue returns a value of the file that has what a path names, if no wanted job has it. Otherwise it returns nil.
func (p *plan) lostValue(path []string) *node {
	if slices.ContainsFunc(p.wanted, func(w wantedJob) bool { return hasPath(w.object(), path) }) {
		return nil
	}
	keys := slices.Concat(p.keys(), lists.Map(p.written.children, func(member *node) string { return member.key }))
	for _, key := range lists.Filter(keys, func(key string) bool { return strings.EqualFold(key, path[0]) }) {
		for _, value := range p.knownValues(key) {
			if hasPath(value, path[1:]) {
				return value
			}
		}
	}
	return nil
}

func hasPath(value *node, path []string) bool {
	for _, key := range path {
		value = value.getFolded(key)
	}
	return value != nil
}

var (
	matrixProperty = lazy.Regexp(`(?i)\bmatrix((?:\.[\w-]+|\[\s*'[^']+'\s*\])+)`)
	propertyName   = lazy.Regexp(`\.([\w-]+)|'([^']+)'`)
)

// namedPaths finds matrix.db.port and matrix['db'] in a node. It lists each path after the shorter ones that lead to it.
func namedPaths(n *node) [][]string {
	var paths [][]string
	for _, property := range matrixProperty().FindAllStringSubmatch(n.text, -1) {
		var path []string
		for _, name := range propertyName().FindAllStringSubmatch(property[1], -1) {
			path = append(slices.Clip(path), name[1]+name[2])
			paths = append(paths, path)
		}
	}
	for _, child := range n.children {
		paths = append(paths, namedPaths(child)...)
	}
	return paths
}

// declareUnused replaces the axes that only declare keys with those that are now needed.
func (r rewriter) declareUnused() error {
	members := r.unusedMembers(r.file.root.at(r.ownerPath()))
	if len(members) == 0 && !declaresUnused(r.written) {
		return nil
	}
	if err := r.removeAllButList(); err != nil || len(members) == 0 {
		return err
	}
	list, found := r.find(append(r.path(), gitHub.listKey))
	if !found {
		return errNotFound
	}
	added := r.addMembers(list.parent, members...)
	if !isFlow(list.parent) {
		const remark = " # steps name keys that no job has, so these axes declare them and make no jobs"
		flag := flowMember(unusedFlagAxis())
		added.text = strings.Replace(added.text, flag, flag+remark, 1)
	}
	return r.apply(added)
}

func (r rewriter) removeAllButList() error {
	list, found := r.find(append(r.path(), gitHub.listKey))
	if !found {
		return errNotFound
	}
	others := lists.Filter(membersOf(list.parent), func(m member) bool { return m != list })
	return r.apply(lists.Map(others, func(m member) splice { return r.removeMember(m, list) })...)
}
