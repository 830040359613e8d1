package model

import (
	"math"
	"slices"
	"strings"

	"github.com/tway/tway/internal/words"
)

// Matcher finds the value of one parameter that a cell stands for.
type Matcher struct {
	model  *Model
	values []Value
	// isFeature is set if words such as "true" name the values too.
	isFeature bool
	// spelt holds names, aliases and members in their own case, and folded holds
	// their keys. A key that several values share leads to Empty.
	spelt, folded map[string]Code
	numbers       map[float64][]coded[number]
	versions      bool           // whether the numbers may be versions, of which 3.1 is not 3.10
	ranges        []coded[Range] // ascending
	rangeEnds     map[float64]bool
	wildcards     []wildcard
}

// coded is something that leads to a value.
type coded[T any] struct {
	item  T
	value Code
}

// wildcard is a class's pattern, for texts that keep their case and for those that are folded.
type wildcard struct {
	spelt, folded Pattern
	// hasTwin is set if another class's pattern differs only in case.
	hasTwin bool
	value   Code
}

// spelling is a text as it is compared where case matters.
func spelling(text string) string { return words.Key(text, true) }

// Matcher prepares to match cells of a parameter.
func (m *Model) Matcher(parameter int) *Matcher {
	p := &m.Parameters[parameter]
	matcher := &Matcher{model: m, values: p.Values, isFeature: p.Feature, spelt: map[string]Code{}, folded: map[string]Code{}}
	for i := range p.Values {
		for _, name := range p.Values[i].spellings() {
			matcher.spelt[spelling(name)] = Code(i)
			claim(matcher.folded, m.Key(name), Code(i))
		}
	}
	matcher.addNumbers(p)
	matcher.addRanges(p)
	matcher.addWildcards(p)
	return matcher
}

// claim gives a key to a value, or to Empty if another value has claimed it.
func claim(owners map[string]Code, key string, value Code) {
	if owner, taken := owners[key]; taken && owner != value {
		value = Empty
	}
	owners[key] = value
}

func (m *Matcher) addNumbers(p *Parameter) {
	if !p.Numeric() {
		return
	}
	m.numbers = map[float64][]coded[number]{}
	for i := range p.Values {
		x, _ := parseExact(p.Values[i].Name)
		m.numbers[x.nearest] = append(m.numbers[x.nearest], coded[number]{x, Code(i)})
	}
	_, order := p.listedVersions()
	m.versions = order != plainOrder
}

func (m *Matcher) addRanges(p *Parameter) {
	m.ranges = p.sortedRanges()
	m.rangeEnds = map[float64]bool{}
	for _, r := range m.ranges {
		m.rangeEnds[r.item.Low] = true
		m.rangeEnds[r.item.High] = true
	}
}

func (m *Matcher) addWildcards(p *Parameter) {
	owners := map[string]Code{}
	spelt := map[string]bool{}
	for i := range p.Values {
		for _, w := range p.Values[i].Wildcards {
			text := spelling(w.String())
			if spelt[text] {
				continue // the first of two equal patterns takes every cell
			}
			spelt[text] = true
			folded := compilePattern(m.model.Key(text), true)
			claim(owners, folded.String(), Code(i))
			m.wildcards = append(m.wildcards, wildcard{spelt: compilePattern(text, true), folded: folded, value: Code(i)})
		}
	}
	for i, w := range m.wildcards {
		m.wildcards[i].hasTwin = owners[w.folded.String()] == Empty
	}
}

// spellings are the texts that name the value exactly.
func (v *Value) spellings() []string { return slices.Concat([]string{v.Name}, v.Aliases, v.Members) }

func (p *Parameter) sortedRanges() []coded[Range] {
	var ranges []coded[Range]
	for i := range p.Values {
		for _, r := range p.Values[i].Ranges {
			ranges = append(ranges, coded[Range]{r, Code(i)})
		}
	}
	slices.SortStableFunc(ranges, func(a, b coded[Range]) int { return compareLows(a.item, b.item) })
	return ranges
}

// Match tries names, aliases and members as text, then numbers, then ranges,
// then wildcards in the order written. An empty cell matches only a value that
// is declared empty.
func (m *Matcher) Match(cell string) (Code, bool) { return m.MatchAs(cell, cell) }

// Named is Match for names, aliases, members and the words for a feature alone. Where two values differ
// only in case, a cell must have the case of one of them.
func (m *Matcher) Named(cell string) (Code, bool) {
	value, ok := m.folded[m.model.Key(cell)]
	if ok && value == Empty {
		value, ok = m.spelt[spelling(cell)]
	}
	switch {
	case ok:
		return value, true
	case m.isFeature:
		return featureValue(cell)
	case strings.Contains(cell, noBreakSpace):
		// Text pasted from a page looks the same. A model that lists both spellings has matched above.
		return m.Named(strings.ReplaceAll(cell, noBreakSpace, " "))
	}
	return Empty, false
}

const noBreakSpace = "\u00a0"

// MatchAs is Match for a cell that is a number or date, and reads as models write them.
func (m *Matcher) MatchAs(cell, reading string) (Code, bool) {
	return m.match(cell, reading, m.findByReading)
}

// MatchClass is MatchAs for a cell that its reading does not wholly stand for,
// such as "3.10" read as 3.1, or a timestamp read as its day. The reading may
// put the cell in a range or wildcard, but never makes it a listed value.
func (m *Matcher) MatchClass(cell, reading string) (Code, bool) {
	return m.match(cell, reading, m.findClass)
}

// match tries a cell as it is spelt, then as a marked negative value, and then leaves it to find.
func (m *Matcher) match(cell, reading string, find func(cell, reading string) (Code, bool)) (Code, bool) {
	if value, ok := m.Named(cell); ok {
		return value, true
	}
	if bare, marked := m.cutNegativeMark(cell); marked {
		value, ok := m.Named(bare)
		if !ok {
			value, ok = find(bare, bare)
		}
		if ok && m.values[value].Negative {
			return value, true
		}
	}
	return find(cell, reading)
}

func (m *Matcher) cutNegativeMark(cell string) (bare string, marked bool) {
	cell = strings.TrimSpace(cell)
	mark := m.model.Dialect.negativeMark()
	if len(cell) < len(mark) || m.model.Key(cell[:len(mark)]) != m.model.Key(mark) {
		return cell, false
	}
	return cell[len(mark):], true
}

func (m *Matcher) findByReading(cell, reading string) (Code, bool) {
	if value, ok := m.Named(reading); ok {
		return value, true
	}
	if value, ok := m.findNumber(strings.TrimSpace(reading)); ok {
		return value, true
	}
	return m.findClass(cell, reading)
}

// findNumber finds the only value that is the same number as text.
func (m *Matcher) findNumber(text string) (Code, bool) {
	nearest, isNumber := ParseNumber(text)
	if !isNumber || len(m.numbers[nearest]) == 0 {
		return Empty, false
	}
	x, _ := parseExact(text)
	var equal []Code
	for _, candidate := range m.numbers[nearest] {
		if candidate.item.compare(x) == 0 {
			equal = append(equal, candidate.value)
		}
	}
	if len(equal) != 1 {
		return Empty, false
	}
	if m.versions && parseVersion(text).compare(parseVersion(m.values[equal[0]].Name)) != 0 {
		return Empty, false
	}
	return equal[0], true
}

func (m *Matcher) findClass(cell, reading string) (Code, bool) {
	if strings.TrimSpace(cell) == "" {
		return Empty, false
	}
	if value, ok := m.findRange(strings.TrimSpace(reading)); ok {
		return value, true
	}
	for _, w := range m.wildcards {
		if m.fits(w, cell) || reading != cell && m.fits(w, reading) {
			return w.value, true
		}
	}
	return Empty, false
}

func (m *Matcher) fits(w wildcard, text string) bool {
	if w.hasTwin || words.KeepsCase(text) {
		return w.spelt.Match(spelling(text))
	}
	return w.folded.Match(m.model.Key(text))
}

// InRange reports whether a text is a number or date in one of the ranges.
func (m *Matcher) InRange(text string) bool {
	_, ok := m.findRange(text)
	return ok
}

func (m *Matcher) findRange(text string) (Code, bool) {
	if len(m.ranges) == 0 {
		return Empty, false
	}
	dates := m.ranges[0].item.Dates
	parse := ParseNumber
	if dates {
		parse = parseDay
	}
	nearest, ok := parse(text)
	if !ok || math.IsInf(nearest, 0) || math.IsNaN(nearest) {
		return Empty, false
	}
	x := number{nearest: nearest}
	// Only a number that rounds to the same float64 as an end needs all its digits.
	if !dates && m.rangeEnds[nearest] {
		x, _ = parseExact(text)
	}
	at, _ := slices.BinarySearchFunc(m.ranges, x, func(r coded[Range], x number) int {
		if r.item.endsBelow(x) {
			return -1
		}
		return 1
	})
	if at < len(m.ranges) && m.ranges[at].item.contains(x) {
		return m.ranges[at].value, true
	}
	return Empty, false
}
