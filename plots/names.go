package plots

import (
	"fmt"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
)

const maxNameLength, maxHeadingLength = 30, 300

// plain makes a user's text safe to draw, with each accent joined to its letter.
func plain(text string) string { return words.Printable(norm.NFC.String(text)) }

// heading makes a title or a subtitle safe to draw.
func heading(text string) string { return words.Clip(plain(text), maxHeadingLength) }

func fullName(name string) string {
	if name == "" {
		return "(empty)"
	}
	return plain(name)
}

func shortName(name string) string { return words.Clip(fullName(name), maxNameLength) }

// shortNames gives each name a short label that no other has. Names that clip
// alike keep the part where they differ; failing that, they get their position.
func shortNames(names []string) []string {
	labels := lists.Map(names, shortName)
	for _, alike := range clashes(labels) {
		full := lists.Map(alike, func(i int) []rune { return []rune(fullName(names[i])) })
		for n, i := range alike {
			labels[i] = keepDifference(full, n)
		}
	}
	// A numbered label may itself be somebody's name.
	for groups := clashes(labels); len(groups) > 0; groups = clashes(labels) {
		for _, alike := range groups {
			for _, i := range alike {
				labels[i] += fmt.Sprintf(" #%d", i+1)
			}
		}
	}
	return labels
}

// clashes groups the indexes of the labels that occur more than once.
func clashes(labels []string) (groups [][]int) {
	indexes := map[string][]int{}
	for i, text := range labels {
		indexes[text] = append(indexes[text], i)
	}
	for i, text := range labels {
		if alike := indexes[text]; len(alike) > 1 && alike[0] == i {
			groups = append(groups, alike)
		}
	}
	return groups
}

// keepDifference shortens names[n] to its start and the part where it departs
// from the name most like it.
func keepDifference(names [][]rune, n int) string {
	const (
		head = maxNameLength / 3
		tail = maxNameLength - head - 1 // after the ellipsis
	)
	name := names[n]
	if len(name) <= maxNameLength {
		return string(name)
	}
	departs := 0
	for i, other := range names {
		if i != n {
			departs = max(departs, sharedPrefixLength(name, other))
		}
	}
	// The tail is centred on the difference, and then moved up to the start of a word.
	from := max(head, min(departs-tail/2, len(name)-tail))
	latest := min(departs, from+tail/2)
	for i := from; i < latest; i++ {
		if unicode.IsSpace(name[i-1]) || unicode.IsPunct(name[i-1]) {
			from = i
			break
		}
	}
	return string(name[:head]) + "…" + words.Clip(string(name[from:]), tail)
}

func sharedPrefixLength(a, b []rune) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}
