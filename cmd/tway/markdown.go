package main

import (
	"slices"
	"strings"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
)

// A page of Markdown that must fit in so many lines.

// section is a heading with a list, or a table, of which the end may be cut.
type section struct {
	// head always stands. A blank line comes before it.
	head  []string
	items []string
	// total counts the items with those that were never listed.
	total int
	// rest is the line that says how many are cut.
	rest func(cut int) string
}

func listSection(heading string, items []string) section {
	return section{
		head:  []string{heading},
		items: lists.Map(items, func(item string) string { return "- " + item }),
		total: len(items),
		rest:  func(cut int) string { return "- " + andMore(cut, "") },
	}
}

// tableSection takes a header and rows. Align has an "l" or "r" for each column.
func tableSection(align string, rows [][]string) section {
	line := func(cells []string) string { return "| " + strings.Join(cells, " | ") + " |" }
	rule := lists.Map([]rune(align), func(side rune) string { return map[rune]string{'l': ":--", 'r': "--:"}[side] })
	return section{
		head:  []string{line(rows[0]), line(rule)},
		items: lists.Map(rows[1:], line),
		total: len(rows) - 1,
		rest:  func(cut int) string { return "| " + andMore(cut, "") + strings.Repeat(" |", len(align)) },
	}
}

// lines shows at most so many lines below the head, of which the last may say what is cut.
func (s section) lines(room int) []string {
	if s.total <= min(room, len(s.items)) {
		return append(s.head, s.items...)
	}
	shown := lists.First(s.items, room-1)
	return slices.Concat(s.head, shown, []string{s.rest(s.total - len(shown))})
}

// fitSections deals the lines that the heads leave to the sections in turn, so that a long one crowds out no other.
func fitSections(sections []section, limit int) string {
	left := limit + 1 // the first section has no blank line
	for _, s := range sections {
		left -= 1 + len(s.head)
	}
	rooms := make([]int, len(sections))
	for dealt := true; dealt; {
		dealt = false
		for i, s := range sections {
			if left > 0 && rooms[i] < min(s.total, len(s.items)+1) {
				rooms[i]++
				left--
				dealt = true
			}
		}
	}
	texts := make([]string, len(sections))
	for i, s := range sections {
		texts[i] = strings.Join(s.lines(rooms[i]), "\n") + "\n"
	}
	return strings.Join(texts, "\n")
}

// longestCode keeps a summary far below the 65,536 characters of a comment on GitHub.
const longestCode = 400

// code sets users' text as code. Escapes would not do: a forge still turns "@name" into a mention, and "#12" into a link.
func code(text string) string {
	text = words.Printable(words.Clip(text, longestCode))
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if fence != "`" || strings.TrimSpace(text) != text || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// codeInTable is code for a cell, which a bar would end even there.
func codeInTable(text string) string { return strings.ReplaceAll(code(text), "|", `\|`) }
