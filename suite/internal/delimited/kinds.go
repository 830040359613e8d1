package delimited

import (
	"slices"
	"strings"

	"github.com/tway/tway/internal/lazy"
)

// This file recognises the kinds of text that are mistaken for tables. The
// shares of lines were tried on some thousands of files from Go, Python and Debian packages.

var (
	opensHTML   = lazy.Matcher(`(?i)^\s*<(?:!doctype html|html)[^\t,;|]*$`)
	opensXML    = lazy.Matcher(`^\s*<(?:\?xml\s|!DOCTYPE\s)`)
	opensScript = lazy.Matcher(`^(?:#! ?/|<\?php\b)`)
	opensCode   = lazy.Matcher(`^(?:(?:package|import|using|module|namespace|use) [\w."(/:-]+(?: as \w+)?;?$|from [\w.]+ import |/[/*]|""")`)
	directive   = lazy.Matcher(`^#\s?(?:include\s*[<"]|(?:define|ifdef|ifndef|pragma|undef) \w|endif\b)`)

	isTag     = lazy.Matcher(`^\s*<[/!]?[A-Za-z-].*>$`)
	closesTag = lazy.Matcher(`</|/>`)
	isHTMLTag = lazy.Matcher(`(?i)<(?:body|div|p|table|td|span|ul|h\d|a href)\b`)

	isYAMLKey  = lazy.Matcher(`^\s*(?:- +)?(?:[\w./$-]+(?: [\w./-]+){0,2}|"[^"]*"|'[^']*'):(?: |$)`)
	isYAMLItem = lazy.Matcher(`^\s*- |^---$`)
	isYAMLList = lazy.Matcher(`^[\w.-]+: +\[[^\[\]]*\]$`)
	isSection  = lazy.Matcher(`^\[\[?[^\[\],]+\]\]?$`)
	isSetting  = lazy.Matcher(`^\s*(?:export )?[\w.*"-]+(?: [\w.-]+)? *[:?+]?=`)
	isJSON     = lazy.Matcher(`^\s*(?:"[^"]*": |[\[\]{}],?$)`)

	isStatement = lazy.Matcher(`[{(\[]$|\S;$|^\s*[})\]]+[,;]?$|^\s*(?://|/\*|\* |\*/|-- )|:= |^\s*[\w.]+\(.*\)$|^\s*[\w.\[\]]+ [-+|]?= ` +
		`|^\s*(?:func|def|class|return|import|package|const|var|let|type|elif|else|fi|end|raise|assert|echo)\b(?: \S|:?$)` +
		`|^\s*(?:if|for|while|with|try|except)\b.*:$|^from [\w.]+ import |^\s*(?:SELECT|FROM|WHERE|CREATE|INSERT) `)

	isWordy                = lazy.Matcher(`(?:\pL[\pL'’-]*[,.;:]? +){6}`)
	endsSentence           = lazy.Matcher(`\pL\pL[)"]?[.!?](?: +\p{Lu}|$)`)
	endsSentenceBegunAbove = lazy.Matcher(`^\s*\p{Ll}.*\pL\pL\. +\p{Lu}`)

	isParameter = lazy.Matcher(`^\s*\pL[^:,;\t"]*:(?:\s+[^\s\[{]|[\pL~<])[^\t]*$`)
	isModelRule = lazy.Matcher(`(?i)^\s*(?:(?:IF\b|NOT\b|\()[\s(]*(?:NOT\b[\s(]*)?\[|\[[^\]]+\]\s*(?:[-+*=<>]|(?:IN|LIKE|NOT)\b)|\{[^{}]+\}\s*@\s*\d)`)
)

func isCode(line string) bool { return isStatement(line) || directive(line) }

// declaredKind is what the first line says that the file is.
func (t text) declaredKind() string {
	switch {
	case opensHTML(t.lines[0]):
		return "HTML"
	case opensXML(t.lines[0]):
		return "XML"
	case opensScript(t.firstLine):
		return "source code"
	}
	return ""
}

// isModel reports whether the text is lines such as "OS: Linux, Windows", and
// then rules. Its commas can make it look as even as a table.
func (t text) isModel() bool {
	if !strings.Contains(t.lines[0], ":") {
		return false // as with most tables, which are spared a search for rules
	}
	parameters := t.lines
	firstRule := slices.IndexFunc(t.lines, isModelRule)
	if firstRule >= 0 {
		parameters = t.lines[:firstRule]
	}
	lists := count(parameters, func(line string) bool { return strings.Contains(line, ",") })
	if len(parameters) == 0 || count(parameters, isParameter) < len(parameters) || !haveOwnKeys(parameters, ":") {
		return false
	}
	return firstRule >= 0 || len(parameters) >= 2 && 2*lists > len(parameters)
}

// haveOwnKeys reports whether the lines all differ before a mark. Tests would repeat their keys.
func haveOwnKeys(lines []string, mark string) bool {
	seen := map[string]bool{}
	for _, line := range lines {
		key, _, _ := strings.Cut(line, mark)
		if seen[key] {
			return false
		}
		seen[key] = true
	}
	return true
}

// kindOfLines names what most lines are, in a text that lacks the shape of a table.
func (t text) kindOfLines() string {
	nested := slices.ContainsFunc(t.lines, isIndented)
	laidOut := nested || len(t.blocks) > 1 // which a list of values is not
	switch {
	case isTag(t.lines[0]) && t.mostly(0.5, isTag) && slices.ContainsFunc(t.lines, closesTag):
		if slices.ContainsFunc(t.lines, isHTMLTag) {
			return "HTML"
		}
		return "XML"
	case t.isINI():
		return "an INI file"
	case t.isYAML(nested):
		return "YAML"
	case nested && t.mostly(0.7, isJSON):
		return "JSON"
	case t.mostly(0.9, isSetting) && len(t.lines) > 1 && haveOwnKeys(t.lines, "="):
		return "a list of settings"
	case laidOut && (opensCode(t.lines[0]) || len(t.lines) > 2 && t.mostly(0.4, isCode)), opensCode(t.lines[0]) && t.mostly(0.5, isCode):
		return "source code"
	case t.isProse():
		return "prose"
	case len(t.lines) > 3 && t.mostly(0.3, startsWithSpaces) && !t.mostly(1, isIndented):
		return "indented text"
	}
	return ""
}

// isProse asks less of a text that is set out in paragraphs.
func (t text) isProse() bool {
	if len(t.blocks) > 2 && t.mostly(0.2, isWordy) && t.mostly(0.1, endsSentence) {
		return true
	}
	return t.mostly(0.35, isWordy) && t.mostly(0.15, endsSentence)
}

var startsWithSpaces = lazy.Matcher(`^(?:  |\t+[^\t]+$)`)

func (t text) isINI() bool {
	first := slices.IndexFunc(t.lines, func(line string) bool { return line[0] != ';' && !isSetting(line) })
	isPart := func(line string) bool {
		return isSection(line) || isSetting(line) || isYAMLKey(line) || isIndented(line) || line[0] == ';'
	}
	hasSettings := slices.ContainsFunc(t.lines, isSetting) || slices.ContainsFunc(t.lines, isYAMLKey)
	return first >= 0 && isSection(t.lines[first]) && hasSettings && t.mostly(0.7, isPart)
}

func (t text) isYAML(nested bool) bool {
	isEntry := func(line string) bool { return isYAMLKey(line) || isYAMLItem(line) }
	if !isEntry(t.lines[0]) || !slices.ContainsFunc(t.lines, isYAMLKey) {
		return false
	}
	if nested {
		return t.mostly(0.9, func(line string) bool { return isEntry(line) || isIndented(line) })
	}
	return len(t.lines) > 1 && t.mostly(1, isEntry) && (slices.ContainsFunc(t.lines, isYAMLItem) || haveOwnKeys(t.lines, ":"))
}
