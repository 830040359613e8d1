package ci

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/lists"
)

// Values are written as YAML here and not by the encoder, so that each keeps its spelling and a job takes one line.

const defaultStep = "  "

// flowYAML writes a value on one line.
func flowYAML(n *node) string {
	switch n.kind {
	case mapping:
		return "{" + strings.Join(lists.Map(n.children, flowMember), ", ") + "}"
	case sequence:
		return "[" + strings.Join(lists.Map(n.children, flowYAML), ", ") + "]"
	case reference:
		return "!reference " + flowYAML(newList(n.children...))
	}
	return scalarYAML(n)
}

func flowMember(member *node) string { return keyYAML(member.key) + ": " + flowYAML(member) }

// blockYAML writes the members of a mapping on lines of their own, and so the entries of a list of mappings.
func blockYAML(members []*node, step string) []string {
	var lines []string
	for _, member := range members {
		var inner []string
		switch {
		case member.kind == mapping:
			inner = blockYAML(member.children, step)
		case member.kind == sequence && slices.ContainsFunc(member.children, func(item *node) bool { return item.kind == mapping }):
			inner = lists.Map(member.children, func(item *node) string { return "- " + flowYAML(item) })
		}
		if len(inner) == 0 {
			lines = append(lines, flowMember(member))
			continue
		}
		lines = append(lines, keyYAML(member.key)+":")
		lines = append(lines, indent(inner, step)...)
	}
	return lines
}

var (
	isPlainKey = lazy.Matcher(`^[A-Za-z_][\w.-]*$`)
	// isKeyword finds the words that some version of YAML takes for other than text.
	isKeyword = lazy.Matcher(`(?i)^(?:true|false|null|yes|no|on|off)$`)
	// needsQuotesInFlow finds what may be plain on a line of its own, but not between brackets.
	needsQuotesInFlow = lazy.Matcher(`[,\[\]{}:?]|^-?$`)
)

func keyYAML(key string) string {
	if isPlainKey(key) && !isKeyword(key) {
		return key
	}
	return strconv.Quote(key)
}

// scalarYAML keeps a scalar's quotes, or its lack of them, if it can.
func scalarYAML(n *node) string {
	isPrintable := !strings.ContainsFunc(n.text, func(r rune) bool { return !unicode.IsPrint(r) })
	switch {
	case n.kind == null && n.text == "":
		return "null"
	case n.kind != text, n.style == 0 && isPrintable && !needsQuotesInFlow(n.text):
		return n.text
	case n.style == yaml.SingleQuotedStyle && isPrintable:
		return "'" + strings.ReplaceAll(n.text, "'", "''") + "'"
	}
	return strconv.Quote(n.text) // Go's escapes are all YAML's too
}

// indent leaves empty lines empty.
func indent(lines []string, margin string) []string {
	return lists.Map(lines, func(line string) string {
		if line == "" {
			return ""
		}
		return margin + line
	})
}

// dedent takes up to so many spaces from the start of each line.
func dedent(lines []string, spaces int) []string {
	return lists.Map(lines, func(line string) string { return line[min(spaces, indentOf(line)):] })
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

func isBlankOrComment(line string) bool {
	content := strings.TrimSpace(line)
	return content == "" || content[0] == '#'
}
