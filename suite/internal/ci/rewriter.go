package ci

import (
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tway/tway/internal/lists"
)

// rewriter carries out one plan on a document. The file and the plan describe the text as it first was.
type rewriter struct {
	*plan
	*document
	file *file
}

var errNotFound = errors.New("its key is not where it was expected")

func (r rewriter) rewrite() error {
	list, found := r.find(append(r.path(), r.system.listKey))
	isOwnList := found && list.value.Kind == yaml.SequenceNode && !isReference(list.value)
	var err error
	if isOwnList && (r.isList || r.block != nil) {
		err = r.editInPlace(list)
	} else {
		err = r.replaceMatrix()
	}
	if err != nil || r.system != gitHub {
		return err
	}
	return r.declareUnused()
}

// editInPlace edits a matrix that already is a list of jobs.
func (r rewriter) editInPlace(list member) error {
	edited, err := r.editList(list)
	if err != nil {
		return err
	}
	if r.block == nil || len(r.newAxes()) == 0 {
		return r.apply(edited)
	}
	definition, err := r.withNewAxes(r.block.lines)
	if err != nil {
		return err
	}
	// Matrices are edited from the last to the first, so the block is still on its lines.
	heading := r.lineStarts[r.block.line-1]
	block := r.insertLines(r.lineEnd(heading), indent(commentedBlock(definition)[1:], marginOf(list.key)))
	block.to = r.lineEnd(r.lineStarts[r.block.line-1+len(r.block.lines)])
	return r.apply(block, edited)
}

// replaceMatrix writes a block and a list in place of the job's matrix.
func (r rewriter) replaceMatrix() error {
	definition, err := r.definitionLines()
	if err != nil {
		return err
	}
	if definition, err = r.withNewAxes(definition); err != nil {
		return err
	}
	m, err := r.ownMatrix()
	if err != nil {
		return err
	}
	entries := lists.Map(r.wanted, func(w wantedJob) *node { return w.object() })
	list := newList(entries...).withKey(r.system.listKey)
	if !isFlow(m.parent) {
		return r.apply(r.replaceValue(m, append(commentedBlock(definition), blockYAML([]*node{list}, stepOf(m))...))...)
	}
	lines := lists.Map(entries, func(entry *node) string { return defaultStep + flowYAML(entry) + "," })
	lines = slices.Concat([]string{"{"}, commentedBlock(definition), []string{list.key + ": ["}, lines, []string{"]}"})
	return r.apply(r.replaceValue(m, lines)...)
}

// definitionLines returns the matrix as a YAML document that needs nothing else in the file.
func (r rewriter) definitionLines() ([]string, error) {
	if r.block != nil {
		return r.block.lines, nil
	}
	m, found := r.find(r.path())
	if !found || m.value.Kind != yaml.MappingNode {
		written, err := r.file.newPipeline().withoutReferences(withoutUnused(r.written), 0)
		if err != nil {
			return nil, err
		}
		return blockYAML(written.children, defaultStep), nil
	}
	splices, err := r.writeOut(m.value, func(n *yaml.Node) bool {
		return isReference(n) || n.Kind == yaml.AliasNode && !r.contains(m.value, n.Alias)
	})
	if err != nil {
		return nil, err
	}
	if isFlow(m.value) {
		source := strings.TrimSpace(r.excerpt(r.afterColon(m), r.end(m.value), splices...))
		return dedent(splitLines(source), len(marginOf(m.key))), nil
	}
	body := r.excerpt(r.bodyStart(m), r.bodyEnd(m.value, marginOf(m.key)), splices...)
	return dedent(splitLines(body)[1:], len(marginOf(m.value.Content[0]))), nil
}

// writeOut returns the splices that put values in place of some of the aliases and references in a node.
func (r rewriter) writeOut(source *yaml.Node, isWanted func(*yaml.Node) bool) ([]splice, error) {
	var links []*yaml.Node
	walk(source, func(n *yaml.Node) {
		if isWanted(n) {
			links = append(links, n)
		}
	})
	var splices []splice
	for _, link := range links {
		value, err := r.file.resolver.resolve(link, 0)
		if err != nil {
			return nil, err
		}
		if value, err = r.file.newPipeline().withoutReferences(value, 0); err != nil {
			return nil, err
		}
		splices = append(splices, splice{r.start(link), r.end(link), flowYAML(value)})
	}
	return splices, nil
}

// newAxes returns an axis for each new key. Only a matrix with axes needs them, as it takes other keys for notes.
func (p *plan) newAxes() []*node {
	var axes []*node
	for _, key := range p.newKeys {
		axis := newList().withKey(key)
		for _, w := range p.wanted {
			if value := w.get(key); value != nil && !slices.Contains(axis.children, value) {
				axis.children = append(axis.children, value)
			}
		}
		if len(p.axes) > 0 && len(axis.children) > 0 {
			axes = append(axes, axis)
		}
	}
	return axes
}

func (p *plan) withNewAxes(definition []string) ([]string, error) {
	axes := p.newAxes()
	if len(axes) == 0 {
		return definition, nil
	}
	d, err := parseDocument(strings.Join(definition, "\n"))
	if err != nil {
		return nil, err
	}
	return splitLines(d.excerpt(0, len(d.text), d.addMembers(d.root, axes...))), nil
}

// ownMatrix returns the job's matrix. What the job only borrows on the way there, by an alias, a merge key or extends, is first written out.
func (r rewriter) ownMatrix() (member, error) {
	path := r.path()
	for depth := 1; depth <= len(path); depth++ {
		value := &node{kind: null, key: path[depth-1]} // the matrix itself is about to be replaced
		if depth < len(path) {
			value = r.file.root.at(path[:depth])
		}
		if err := r.own(path[:depth], value); err != nil {
			return member{}, err
		}
	}
	m, found := r.find(path)
	if !found {
		return member{}, errNotFound
	}
	return m, nil
}

// own gives a value to a key that is missing, or whose value is an alias of a mapping that has to be entered.
func (r rewriter) own(path []string, value *node) error {
	m, found := r.find(path)
	switch {
	case !found:
		parent, _ := r.find(path[:len(path)-1])
		if parent.value == nil || len(membersOf(parent.value)) == 0 {
			return errNotFound
		}
		return r.apply(r.addMembers(parent.value, value))
	case m.value.Kind != yaml.AliasNode || value.kind != mapping:
		return nil
	case isFlow(m.parent):
		return r.apply(r.replaceValue(m, []string{flowYAML(value)})...)
	}
	return r.apply(r.replaceValue(m, blockYAML(value.children, defaultStep))...)
}
