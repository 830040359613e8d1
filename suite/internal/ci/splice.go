package ci

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tway/tway/internal/lists"
)

// splice replaces the bytes between two offsets of a document.
type splice struct {
	from, to int
	text     string
}

// excerpt returns a part of the text with some splices made. One that is not within it, or overlaps an earlier one, is left out.
func (d *document) excerpt(from, to int, splices ...splice) string {
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Compare(a.from, b.from) })
	var result strings.Builder
	for _, s := range splices {
		if from <= s.from && s.from <= s.to && s.to <= to {
			result.WriteString(d.text[from:s.from])
			result.WriteString(s.text)
			from = s.to
		}
	}
	result.WriteString(d.text[from:max(from, to)])
	return result.String()
}

// apply makes some splices, and parses the text again.
func (d *document) apply(splices ...splice) error {
	if len(splices) == 0 {
		return nil
	}
	changed, err := parseDocument(d.excerpt(0, len(d.text), splices...))
	if err != nil {
		return err
	}
	*d = *changed
	return nil
}

// insertLines returns the splice that puts lines after an offset, each with a line break before it.
func (d *document) insertLines(at int, lines []string) splice {
	newline := d.newline(at)
	return splice{at, at, newline + strings.Join(lines, newline)}
}

// addMembers returns the splice that appends to a mapping, which must have some already.
func (d *document) addMembers(parent *yaml.Node, members ...*node) splice {
	if isFlow(parent) {
		end := d.end(parent.Content[len(parent.Content)-1])
		return splice{end, end, ", " + strings.Join(lists.Map(members, flowMember), ", ")}
	}
	margin := marginOf(parent.Content[0])
	return d.insertLines(d.bodyEnd(parent, margin), indent(blockYAML(members, defaultStep), margin))
}

// removeMember returns the splice that takes a member from a mapping, in which another stays.
func (d *document) removeMember(m, staying member) splice {
	if !isFlow(m.parent) {
		previousLineEnd := len(strings.TrimRight(d.text[:d.start(m.key)], " \t\r\n"))
		return splice{from: d.lineEnd(previousLineEnd), to: d.lineEnd(d.end(m.value))}
	}
	at := slices.Index(m.parent.Content, m.key)
	if at < slices.Index(m.parent.Content, staying.key) {
		return splice{from: d.start(m.key), to: d.start(m.parent.Content[at+2])}
	}
	return splice{from: d.end(m.parent.Content[at-1]), to: d.end(m.value)}
}

// stepOf returns what a member's value is indented by, beyond its key.
func stepOf(m member) string {
	if m.value.Kind == yaml.MappingNode && isBlockCollection(m.value) {
		return strings.Repeat(" ", max(m.value.Content[0].Column-m.key.Column, 1))
	}
	return defaultStep
}

// replaceValue returns the splices that give a key another value. Its lines are in the style of the key's mapping.
func (d *document) replaceValue(m member, lines []string) []splice {
	margin := marginOf(m.key) + stepOf(m)
	if isBlockCollection(m.value) {
		body := d.insertLines(d.bodyStart(m), indent(lines, margin))
		body.to = d.bodyEnd(m.value, marginOf(m.key))
		return []splice{body}
	}
	value := splice{from: d.afterColon(m), to: d.end(m.value)}
	if isFlow(m.parent) {
		value.text = " " + strings.Join(lines, d.newline(value.from)+margin)
		return []splice{value}
	}
	return []splice{value, d.insertLines(d.lineEnd(value.to), indent(lines, margin))}
}

// contains reports whether a node is written inside another.
func (d *document) contains(outer, inner *yaml.Node) bool {
	at := d.start(inner)
	return d.start(outer) <= at && at < d.end(outer)
}
