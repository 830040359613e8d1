package model

import (
	"fmt"
	"strings"

	"github.com/tway/tway/internal/words"
)

// split cuts a list at each separator that is not inside a class's braces, and trims the pieces.
func (s *source) split(list span, separator string) []span {
	var pieces []span
	alias := s.model.Dialect.aliasSeparator()
	start, closable := 0, true
	for i := 0; i < len(list.text); {
		if strings.HasPrefix(list.text[i:], separator) {
			pieces = append(pieces, list.upTo(i).from(start).trimmed())
			i += len(separator)
			start = i
			continue
		}
		if closable && list.text[i] == '{' && strings.HasSuffix(strings.TrimRight(list.text[:i], " \t"), alias) {
			length := closingBrace(list.text[i:])
			closable = length > 0
			i += max(length, 0)
		}
		i++
	}
	return append(pieces, list.from(start).trimmed())
}

// closingBrace returns the offset of the first "}" that is not escaped, or -1.
func closingBrace(text string) int {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '}':
			return i
		}
	}
	return -1
}

// valueList gathers the values of one parameter and keeps their names unambiguous.
type valueList struct {
	*source
	list   []Value
	owners map[string]int // the value that each spelling names, by key
	// weighted tells a weight that was written from one that repeats add up to.
	weighted []bool
}

func (s *source) parseValues(list span) ([]Value, error) {
	values := valueList{source: s, owners: map[string]int{}}
	pieces := s.split(list, s.model.Dialect.valueSeparator())
	for _, piece := range pieces {
		found, err := s.parseValueOrReuse(piece)
		for i := 0; i < len(found) && err == nil; i++ {
			err = values.add(found[i], piece)
		}
		if err != nil {
			return nil, err
		}
	}
	if last := pieces[len(pieces)-1]; last.text == "" {
		s.warnAt(last.at, func() string {
			return "the list ends with an empty value, which counts as one; if that is not meant, end it with a value"
		})
	}
	return values.list, nil
}

// parseValueOrReuse reads one value, or "<Name>" for all the values of an earlier parameter.
func (s *source) parseValueOrReuse(piece span) ([]Value, error) {
	if text := piece.text; len(text) > 2 && text[0] == '<' && text[len(text)-1] == '>' {
		name := text[1 : len(text)-1]
		if p, ok := s.parameters[s.model.Key(name)]; ok {
			return s.model.Parameters[p].Values, nil
		}
		if len(s.model.Warnings) < maxWarnings {
			if nearest, likely := words.Nearest(name, s.model.Names()); likely {
				s.warnAt(piece.at, func() string {
					return fmt.Sprintf("%s names no earlier parameter, so it is a plain value; did you mean <%s>?", words.Quote(text), words.Printable(nearest))
				})
			}
		}
	}
	v, err := s.parseValue(piece)
	return []Value{v}, err
}

// parseValue reads "[~]name | alias | {member} [(weight)]".
func (s *source) parseValue(piece span) (v Value, err error) {
	piece, v.Weight = cutWeight(piece)
	names := s.split(piece, s.model.Dialect.aliasSeparator())
	v.Name, v.Negative = strings.CutPrefix(names[0].text, s.model.Dialect.negativeMark())
	v.Name = strings.TrimSpace(v.Name)
	if inside, braced := unbrace(v.Name); braced {
		if r, ok, err := parseRange(inside); ok && err == nil {
			v.Ranges = append(v.Ranges, r) // a range may serve as its own name
		}
	}
	for _, name := range names[1:] {
		inside, braced := unbrace(name.text)
		switch {
		case braced:
			if err := v.addBrace(inside); err != nil {
				return v, s.errorAt(name.at, "%v", err)
			}
		case strings.HasPrefix(name.text, "{"):
			return v, s.errorAt(name.at, `expected one member, range or wildcard in braces, as in "adult | {18..<65} | {grown-up}"`)
		default:
			v.Aliases = append(v.Aliases, name.text)
		}
	}
	return v, nil
}

// cutWeight takes "(3)" off the end of a value; the weight is 0 if there is none.
func cutWeight(piece span) (rest span, weight int) {
	if open := strings.LastIndex(piece.text, "("); open >= 0 && strings.HasSuffix(piece.text, ")") {
		n, _ := ParseNumber(strings.TrimSpace(piece.text[open+1 : len(piece.text)-1]))
		if weight = wholeNumber(n); weight > 0 {
			return piece.upTo(open), weight
		}
	}
	return piece, 0
}

func unbrace(text string) (string, bool) {
	if strings.HasPrefix(text, "{") && closingBrace(text) == len(text)-1 {
		return text[1 : len(text)-1], true
	}
	return "", false
}

func (l *valueList) add(v Value, place span) error {
	index, repeated := l.owners[l.model.Key(v.Name)]
	if repeated && l.model.Key(l.list[index].Name) == l.model.Key(v.Name) {
		if err := l.merge(index, v, place); err != nil {
			return err
		}
	} else {
		if index = len(l.list); index == MaxValues {
			return l.errorAt(place.at, "a parameter may have up to %s values; group them into classes", words.Number(MaxValues))
		}
		l.list, l.weighted = append(l.list, v), append(l.weighted, v.Weight > 0)
	}
	for _, name := range v.spellings() {
		if owner, taken := l.owners[l.model.Key(name)]; taken && owner != index {
			return l.errorAt(place.at, "%s stands for both %s and %s, so a test that holds it would be ambiguous; keep it for one",
				words.Quote(name), words.Quote(l.list[owner].Name), words.Quote(v.Name))
		}
		l.owners[l.model.Key(name)] = index
	}
	return nil
}

// merge folds a repeated value into the first, which grows in weight.
func (l *valueList) merge(index int, v Value, place span) error {
	first := &l.list[index]
	switch name := words.Quote(v.Name); {
	case l.weighted[index] || v.Weight > 0:
		return l.errorAt(place.at, "two values are called %s, because a number in parentheses is a weight and no part of the name; drop the parentheses, or add (1) after them", name)
	case first.Negative != v.Negative || first.IsClass() || v.IsClass():
		return l.errorAt(place.at, "two different values are called %s; rename one", name)
	}
	if v.Name != first.Name {
		first.Aliases = append(first.Aliases[:len(first.Aliases):len(first.Aliases)], v.Name)
	}
	first.Aliases = append(first.Aliases[:len(first.Aliases):len(first.Aliases)], v.Aliases...)
	first.Weight = max(first.Weight, 1) + 1
	l.warnAt(place.at, func() string {
		if v.Name != first.Name {
			return fmt.Sprintf("%s and %s count as one value; --case-sensitive keeps them apart", words.Quote(first.Name), words.Quote(v.Name))
		}
		return words.Quote(v.Name) + " is listed again, and counts as one value"
	})
	return nil
}
