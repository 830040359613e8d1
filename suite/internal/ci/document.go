package ci

import (
	"errors"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// document is YAML as it is written. It finds the bytes of each node, of which the parser tells only the first line and column.
type document struct {
	text string
	root *yaml.Node
	// lineStarts holds the offset of each line.
	lineStarts []int
}

func parseDocument(text string) (*document, error) {
	root, err := parseYAML(text)
	if err != nil {
		return nil, err
	}
	if root == nil {
		return nil, errors.New("it has no keys")
	}
	d := &document{text: text, root: root, lineStarts: []int{0}}
	for _, span := range lineBreak().FindAllStringIndex(text, -1) {
		d.lineStarts = append(d.lineStarts, span[1])
	}
	return d, nil
}

// member is a key of a mapping, with its value.
type member struct{ parent, key, value *yaml.Node }

func membersOf(parent *yaml.Node) []member {
	var members []member
	for i := 0; parent.Kind == yaml.MappingNode && i < len(parent.Content); i += 2 {
		members = append(members, member{parent, parent.Content[i], parent.Content[i+1]})
	}
	return members
}

// find follows keys down from the top, but neither aliases nor merge keys. Of keys that repeat, it takes the last.
func (d *document) find(path []string) (m member, found bool) {
	m.value = d.root
	for _, key := range path {
		found = false
		for _, candidate := range membersOf(m.value) {
			if candidate.key.Value == key {
				m = candidate
				found = true
			}
		}
		if !found {
			return member{}, false
		}
	}
	return m, true
}

func isFlow(n *yaml.Node) bool { return n.Style&yaml.FlowStyle != 0 }

func isBlockCollection(n *yaml.Node) bool { return len(n.Content) > 0 && !isFlow(n) }

// marginOf returns a space for each character before a node on its line.
func marginOf(n *yaml.Node) string { return strings.Repeat(" ", n.Column-1) }

// start returns the offset of a node, or of its anchor or tag.
func (d *document) start(n *yaml.Node) int {
	if n.Line > len(d.lineStarts) {
		return len(d.text)
	}
	at := d.lineStarts[n.Line-1]
	for range n.Column - 1 {
		_, size := utf8.DecodeRuneInString(d.text[at:])
		at += size
	}
	return at
}

// end returns the offset after a node's last character.
func (d *document) end(n *yaml.Node) int {
	switch n.Kind {
	case yaml.AliasNode:
		return d.advance(d.start(n), len("*")+len(n.Value))
	case yaml.ScalarNode:
		return d.scalarEnd(n)
	}
	opening := d.contentStart(n)
	end := d.advance(opening, 1)
	if len(n.Content) > 0 {
		end = d.end(n.Content[len(n.Content)-1])
	}
	hasBrackets := isFlow(n) && d.hasAnyAt(opening, "[{") // the pair in [key: value] has none
	if !hasBrackets {
		return end
	}
	for end = d.skipBlank(end); d.hasAnyAt(end, ",:"); {
		end = d.skipBlank(end + 1)
	}
	return d.advance(end, 1)
}

func (d *document) scalarEnd(n *yaml.Node) int {
	at := d.contentStart(n)
	switch {
	case n.Style&yaml.DoubleQuotedStyle != 0:
		return d.quotedEnd(at, `"`, `\`)
	case n.Style&yaml.SingleQuotedStyle != 0:
		return d.quotedEnd(at, "'", "''")
	case n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		at = d.lineEnd(at)
	case n.Value == "":
		return d.propertiesEnd(n)
	}
	// With no escapes, the text and the value differ only in white space.
	for word := range strings.FieldsSeq(n.Value) {
		if offset := strings.Index(d.text[at:], word); offset >= 0 {
			at += offset + len(word)
		}
	}
	return at
}

// quotedEnd passes over escapes, which are two bytes as far as it matters here.
func (d *document) quotedEnd(opening int, quote, escape string) int {
	for at := opening + 1; at < len(d.text); at++ {
		if strings.HasPrefix(d.text[at:], escape) {
			at++
		} else if d.hasAnyAt(at, quote) {
			return at + 1
		}
	}
	return len(d.text)
}

// propertiesEnd returns the offset after a node's anchor and tag, or its start if it has neither.
func (d *document) propertiesEnd(n *yaml.Node) int {
	at := d.start(n)
	for _, hasProperty := range []bool{n.Anchor != "", n.Style&yaml.TaggedStyle != 0} {
		if hasProperty {
			at = d.nextOf(d.skipBlank(at), " \t\r\n,]}")
		}
	}
	return at
}

func (d *document) contentStart(n *yaml.Node) int { return d.skipBlank(d.propertiesEnd(n)) }

// afterColon returns the offset that follows a key and its colon.
func (d *document) afterColon(m member) int { return d.advance(d.skipBlank(d.end(m.key)), 1) }

// bodyStart returns the end of the line after which a block collection starts.
func (d *document) bodyStart(m member) int {
	if end := d.propertiesEnd(m.value); end > d.start(m.value) {
		return d.lineEnd(end)
	}
	return d.lineEnd(d.afterColon(m))
}

// bodyEnd returns the end of a node's last line, or of the last comment under it that is indented by more than a margin.
func (d *document) bodyEnd(n *yaml.Node, margin string) int {
	end := d.lineEnd(d.end(n))
	for at := end; at < len(d.text); {
		start := at + 1
		at = d.lineEnd(start)
		line := d.text[start:at]
		if strings.TrimSpace(line) == "" {
			continue
		}
		if !isBlankOrComment(line) || indentOf(line) <= len(margin) {
			break
		}
		end = at
	}
	return end
}

// skipBlank passes over white space and comments.
func (d *document) skipBlank(at int) int {
	for {
		switch {
		case d.hasAnyAt(at, " \t\r\n"):
			at++
		case d.hasAnyAt(at, "#"):
			at = d.lineEnd(at)
		default:
			return at
		}
	}
}

func (d *document) advance(at, bytes int) int { return min(at+bytes, len(d.text)) }

func (d *document) hasAnyAt(at int, characters string) bool {
	return at < len(d.text) && strings.IndexByte(characters, d.text[at]) >= 0
}

// nextOf returns the offset of the next of some characters, or else the end of the text.
func (d *document) nextOf(at int, characters string) int {
	if offset := strings.IndexAny(d.text[at:], characters); offset >= 0 {
		return at + offset
	}
	return len(d.text)
}

// lineEnd returns the offset of the next line break.
func (d *document) lineEnd(at int) int { return d.nextOf(at, "\r\n") }

// lineStart returns the offset that follows the last line break.
func (d *document) lineStart(at int) int { return strings.LastIndexAny(d.text[:at], "\r\n") + 1 }

// newline returns the line break before the line of an offset, or else the file's first.
func (d *document) newline(at int) string {
	before := d.text[:d.lineStart(at)]
	if before == "" && len(d.lineStarts) > 1 {
		before = d.text[:d.lineStarts[1]]
	}
	for _, ending := range []string{"\r\n", "\r"} {
		if strings.HasSuffix(before, ending) {
			return ending
		}
	}
	return "\n"
}
