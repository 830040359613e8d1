package ci

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/suite/internal/grid"
)

type kind uint8

const (
	null kind = iota
	boolean
	number
	text
	sequence
	mapping
	reference // GitLab's !reference, a sequence of keys
)

// node is a YAML value with its aliases and merge keys resolved.
type node struct {
	kind kind
	line int
	// text is a scalar as it is written.
	text  string
	style yaml.Style
	// key and keyLine are set in the children of a mapping.
	key      string
	keyLine  int
	children []*node
	byKey    map[string]*node
}

// newObject returns a mapping of nodes that have keys.
func newObject(members ...*node) *node {
	n := &node{kind: mapping, children: members, byKey: map[string]*node{}}
	for _, member := range members {
		n.byKey[member.key] = member
	}
	return n
}

func newList(items ...*node) *node { return &node{kind: sequence, children: items} }

// withKey returns a copy that can be a member of a mapping.
func (n *node) withKey(key string) *node {
	keyed := *n
	keyed.key = key
	return &keyed
}

// at follows keys down from a node, and returns nil if one is missing.
func (n *node) at(path []string) *node {
	for _, key := range path {
		n = n.get(key)
	}
	return n
}

// equal compares types and values, but neither quotes nor the order of keys.
func equal(a, b *node) bool {
	switch {
	case a == nil || b == nil:
		return a == b
	case a.kind != b.kind || len(a.children) != len(b.children):
		return false
	case a.kind == mapping:
		return !slices.ContainsFunc(a.children, func(member *node) bool { return !equal(member, b.get(member.key)) })
	}
	return a.kind == null || a.text == b.text && slices.EqualFunc(a.children, b.children, equal)
}

// get returns the child with a key, or nil. The node may be nil too.
func (n *node) get(key string) *node {
	if n == nil {
		return nil
	}
	return n.byKey[key]
}

// getFolded is get in any letter case.
func (n *node) getFolded(key string) *node {
	if n == nil || n.kind != mapping {
		return nil
	}
	if child := n.byKey[key]; child != nil {
		return child
	}
	at := slices.IndexFunc(n.children, func(child *node) bool { return strings.EqualFold(child.key, key) })
	if at < 0 {
		return nil
	}
	return n.children[at]
}

// members returns the children of a mapping, and nil for anything else.
func (n *node) members() []*node {
	if n == nil || n.kind != mapping {
		return nil
	}
	return n.children
}

// items returns the children of a sequence, or else the node alone.
func (n *node) items() []*node {
	if n.kind == sequence {
		return n.children
	}
	return []*node{n}
}

func (n *node) isScalar() bool { return n.kind < sequence }

// set adds a child to a mapping, or replaces the one with its key.
func (n *node) set(child *node) {
	if earlier := n.byKey[child.key]; earlier != nil {
		*earlier = *child
		return
	}
	n.byKey[child.key] = child
	n.children = append(n.children, child)
}

// flow writes a value on one line. Keys are sorted, so that equal objects are written alike.
func (n *node) flow(spell func(scalar *node) string) string {
	switch n.kind {
	case mapping:
		members := lists.Map(n.children, func(child *node) string { return child.key + ": " + child.flow(spell) })
		slices.Sort(members)
		return "{" + strings.Join(members, ", ") + "}"
	case sequence, reference:
		items := lists.Map(n.children, func(child *node) string { return child.flow(spell) })
		return "[" + strings.Join(items, ", ") + "]"
	}
	spelt := spell(n)
	if spelt == "" || strings.ContainsAny(spelt, ",[]{}\"\n") {
		return strconv.Quote(spelt)
	}
	return spelt
}

// Limits on a file with its aliases written out, which a few lines can make vast or endless.
const (
	maxNodes    = 1_000_000
	maxTextSize = 64 << 20
	maxDepth    = 100
)

// resolver writes out aliases and merge keys.
type resolver struct {
	grid.Origin
	nodes, textSize int
}

func (r *resolver) resolve(source *yaml.Node, depth int) (*node, error) {
	r.nodes++
	r.textSize += len(source.Value)
	switch {
	case depth > maxDepth:
		return nil, r.Errorf(source.Line, "YAML may be nested up to %d deep, and an alias cannot be part of its own anchor", maxDepth)
	case r.nodes > maxNodes || r.textSize > maxTextSize:
		return nil, r.Errorf(source.Line, "with its aliases written out, YAML may have up to a million values and %d MB", maxTextSize>>20)
	case source.Kind == yaml.AliasNode:
		return r.resolve(source.Alias, depth+1)
	case source.Kind == yaml.ScalarNode:
		return &node{kind: scalarKind(source), line: source.Line, text: source.Value, style: source.Style}, nil
	}
	children := make([]*node, len(source.Content))
	for i, child := range source.Content {
		var err error
		if children[i], err = r.resolve(child, depth+1); err != nil {
			return nil, err
		}
	}
	switch {
	case source.Kind == yaml.MappingNode:
		return newMapping(source.Line, children), nil
	case isReference(source):
		return &node{kind: reference, line: source.Line, children: children}, nil
	}
	return &node{kind: sequence, line: source.Line, children: children}, nil
}

func isReference(source *yaml.Node) bool {
	return source.Kind == yaml.SequenceNode && source.Tag == "!reference"
}

func scalarKind(scalar *yaml.Node) kind {
	switch scalar.ShortTag() {
	case "!!null":
		return null
	case "!!bool":
		return boolean
	case "!!int", "!!float":
		return number
	}
	return text
}

// newMapping takes keys and values in turn. A mapping's own keys win over merged ones, and of those the first wins.
func newMapping(line int, keysAndValues []*node) *node {
	n := &node{kind: mapping, line: line, byKey: map[string]*node{}}
	for pair := range slices.Chunk(keysAndValues, 2) {
		key, value := pair[0], pair[1]
		if key.text != "<<" {
			value.key = key.text
			value.keyLine = key.line
			n.set(value)
			continue
		}
		for _, merged := range value.items() {
			for _, member := range merged.members() {
				if n.get(member.key) == nil {
					n.set(member)
				}
			}
		}
	}
	return n
}
