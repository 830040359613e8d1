package model

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// Draft writes the parameters and their values in PICT's language, without
// rules or hidden parameters. A value that the language would misread becomes a class with that one
// member, so the text matches the same cells as the model.
func (m *Model) Draft() string {
	names := make([]string, len(m.Shown()))
	width := 0
	taken := map[string]bool{}
	for p := range names {
		names[p] = m.unused(draftParameterName(m.Parameters[p].Name), taken)
		width = max(width, uniseg.StringWidth(names[p]))
	}
	var text strings.Builder
	for p, name := range names {
		padding := strings.Repeat(" ", width-uniseg.StringWidth(name))
		fmt.Fprintf(&text, "%s:%s %s\n", name, padding, strings.Join(m.draftValues(m.Parameters[p].Values), ", "))
	}
	return text.String()
}

// draftParameterName drops the punctuation that has a meaning before the colon.
// Headers match by their letters and digits, so the column is still found.
func draftParameterName(name string) string {
	plain := replaceRunes(name, ":@[]{}", ' ')
	plain = strings.Join(strings.Fields(strings.TrimLeft(plain, "#$ ")), " ")
	if plain == "" || firstRule().MatchString(plain+": x") {
		return "_" + plain
	}
	return plain
}

func replaceRunes(text, unwanted string, with rune) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || strings.ContainsRune(unwanted, r) {
			return with
		}
		return r
	}, text)
}

// unused lengthens a name until it is not taken, and takes it.
func (m *Model) unused(name string, taken map[string]bool) string {
	for taken[m.Key(name)] {
		name += "_"
	}
	taken[m.Key(name)] = true
	return name
}

func (m *Model) draftValues(values []Value) []string {
	taken := map[string]bool{}
	for i := range values {
		taken[m.Key(values[i].Name)] = true
	}
	texts := make([]string, len(values))
	for i := range values {
		texts[i] = m.draftValue(&values[i], taken)
	}
	return texts
}

func (m *Model) draftValue(v *Value, taken map[string]bool) string {
	names := []string{v.Name}
	if plain := plainValueName(v.Name); plain != v.Name {
		names = []string{m.unused(plain, taken), inBraces(patternFor(v.Name))}
	}
	for _, member := range v.Members {
		names = append(names, inBraces(Pattern(member)))
	}
	for _, r := range v.Ranges {
		names = append(names, inBraces(r))
	}
	if len(names) == 1 && endsInWeight(v.Name) {
		return v.Name + " (1)" // which is taken as the weight, and leaves the name whole
	}
	return strings.Join(names, " | ")
}

func inBraces(item fmt.Stringer) string { return "{" + item.String() + "}" }

// patternFor matches a name. Line breaks cannot be written, so "?" stands in for them.
func patternFor(name string) Pattern {
	pattern := Pattern(strings.TrimSpace(name))
	for at, r := range pattern {
		if unicode.IsControl(r) {
			pattern[at] = anyOne
		}
	}
	return pattern
}

// plainValueName returns a name in which nothing has a meaning to the language.
func plainValueName(name string) string {
	if strings.TrimSpace(name) == "" {
		return "(empty)"
	}
	plain := replaceRunes(name, ",|", ';')
	if strings.HasPrefix(plain, "~") || strings.HasPrefix(plain, "{") || isInAngleBrackets(plain) {
		return "_" + plain
	}
	return plain
}

func endsInWeight(name string) bool {
	_, weight := cutWeight(span{text: name})
	return weight > 0
}
