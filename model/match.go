package model

import (
	"math"
	"math/big"
	"slices"
	"strings"
)

// Matcher finds the value of one parameter that a cell stands for.
type Matcher struct {
	model     *Model
	values    []Value
	names     map[string]Code
	numbers   map[float64][]coded[string]
	ranges    []coded[Range] // ascending
	wildcards []coded[Pattern]
}

// coded is something that leads to a value.
type coded[T any] struct {
	item  T
	value Code
}

// Matcher prepares to match cells of a parameter.
func (m *Model) Matcher(parameter int) *Matcher {
	p := &m.Parameters[parameter]
	matcher := &Matcher{model: m, values: p.Values, names: map[string]Code{}, numbers: map[float64][]coded[string]{}, ranges: p.sortedRanges()}
	numeric := p.Numeric()
	for i := range p.Values {
		v, code := &p.Values[i], Code(i)
		for _, name := range v.spellings() {
			matcher.names[m.Key(name)] = code
		}
		if number, _ := ParseNumber(v.Name); numeric {
			matcher.numbers[number] = append(matcher.numbers[number], coded[string]{v.Name, code})
		}
		for _, w := range v.Wildcards {
			matcher.wildcards = append(matcher.wildcards, coded[Pattern]{compilePattern(m.Key(w.String()), true), code})
		}
	}
	return matcher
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

// Named is Match for names, aliases and members alone.
func (m *Matcher) Named(cell string) (Code, bool) {
	value, ok := m.names[m.model.Key(cell)]
	return value, ok
}

// MatchAs is Match for a cell that is a number or date, and reads as models write them.
func (m *Matcher) MatchAs(cell, reading string) (Code, bool) {
	key := m.model.Key(cell)
	if value, ok := m.names[key]; ok {
		return value, true
	}
	if bare, marked := strings.CutPrefix(key, m.model.Key(m.model.Dialect.negativeMark())); marked {
		bare = strings.TrimSpace(bare)
		if value, ok := m.find(bare, bare); ok && m.values[value].Negative {
			return value, true
		}
	}
	return m.find(key, m.model.Key(reading))
}

func (m *Matcher) find(key, reading string) (Code, bool) {
	if value, ok := m.names[reading]; ok {
		return value, true
	}
	if key == "" {
		return Empty, false
	}
	if value, ok := m.findNumber(reading); ok {
		return value, true
	}
	for _, w := range m.wildcards {
		if w.item.Match(key) || reading != key && w.item.Match(reading) {
			return w.value, true
		}
	}
	return Empty, false
}

// InRange reports whether a text is a number or date in one of the ranges.
func (m *Matcher) InRange(text string) bool {
	_, ok := m.findRange(text)
	return ok
}

func (m *Matcher) findNumber(text string) (Code, bool) {
	if number, ok := ParseNumber(text); ok {
		if equal := m.numbers[number]; len(equal) == 1 && exactlyEqual(equal[0].item, text) {
			return equal[0].value, true
		}
	}
	return m.findRange(text)
}

func (m *Matcher) findRange(text string) (Code, bool) {
	if len(m.ranges) == 0 {
		return Empty, false
	}
	parse := ParseNumber
	if m.ranges[0].item.Dates {
		parse = parseDay
	}
	number, ok := parse(text)
	if !ok || math.IsInf(number, 0) || math.IsNaN(number) {
		return Empty, false
	}
	at, _ := slices.BinarySearchFunc(m.ranges, number, func(r coded[Range], x float64) int {
		if r.item.High < x || r.item.High == x && r.item.ExcludeHigh {
			return -1
		}
		return 1
	})
	if at < len(m.ranges) && m.ranges[at].item.Contains(number) {
		return m.ranges[at].value, true
	}
	return Empty, false
}

// exactlyEqual confirms that two numbers which round to one float64, as card
// numbers may, are the same.
func exactlyEqual(a, b string) bool {
	const faithfulDigits = 15
	if max(len(a), len(b)) <= faithfulDigits {
		return true
	}
	x, okX := new(big.Rat).SetString(a)
	y, okY := new(big.Rat).SetString(b)
	return okX && okY && x.Cmp(y) == 0
}
