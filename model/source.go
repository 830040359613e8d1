package model

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tway/tway/internal/words"
)

// source is a model's text and the model being built from it.
type source struct {
	model       *Model
	syntax      syntax
	text        string
	lineStarts  []int
	linesBefore int                // in the file, if the text is only a piece of it
	parameters  map[string]int     // by key
	values      int                // in all parameters
	tableCells  int                // in all rules
	domains     map[int]*domain    // by parameter; made on first use
	cells       []operand          // by parameter: room to evaluate terms in
	unknown     map[unknownKey]int // as in Expr
}

func newSource(m *Model, text string) *source {
	s := &source{
		model:      m,
		text:       strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text),
		lineStarts: []int{0},
		parameters: map[string]int{},
		domains:    map[int]*domain{},
		unknown:    map[unknownKey]int{},
	}
	for at := range len(s.text) {
		if s.text[at] == '\n' {
			s.lineStarts = append(s.lineStarts, at+1)
		}
	}
	return s
}

// lines yields the trimmed lines that are neither blank nor, if there is a mark for them, comments.
func (s *source) lines(commentMark string) iter.Seq[span] {
	return func(yield func(span) bool) {
		at := 0
		for text := range strings.Lines(s.text) {
			line := span{text, at}.trimmed()
			at += len(text)
			isComment := commentMark != "" && strings.HasPrefix(line.text, commentMark)
			if line.text == "" || isComment {
				continue
			}
			if !yield(line) {
				return
			}
		}
	}
}

func (s *source) lineOf(at int) int {
	line, _ := slices.BinarySearch(s.lineStarts, at+1)
	return s.linesBefore + line
}

func (s *source) errorAt(at int, format string, args ...any) *Error {
	line := s.lineOf(at)
	start := s.lineStarts[line-s.linesBefore-1]
	text, _, _ := strings.Cut(s.text[start:], "\n")
	return &Error{
		File:    s.model.Name,
		Line:    line,
		Column:  utf8.RuneCountInString(s.text[start:at]) + 1,
		Message: fmt.Sprintf(format, args...),
		Text:    text,
	}
}

const maxWarnings = 100

// warnAt takes its message lazily, since a suggestion is costly and most of a flood is dropped.
func (s *source) warnAt(at int, message func() string) {
	switch m := s.model; {
	case len(m.Warnings) < maxWarnings:
		m.Warnings = append(m.Warnings, s.errorAt(at, "%s", message()).firstLine())
	case len(m.Warnings) == maxWarnings:
		m.Warnings = append(m.Warnings, words.Printable(m.Name)+": further warnings are left out")
	}
}

// find returns the index of the parameter that name refers to.
func (s *source) find(name span) (int, error) {
	if p, ok := s.parameters[s.model.Key(name.text)]; ok {
		return p, nil
	}
	_, err := s.model.Find(name.text)
	return 0, s.errorAt(name.at, "%v", err)
}

// findAll returns the indexes of the parameters that names refer to, ascending and without repeats.
func (s *source) findAll(names []span) ([]int, error) {
	parameters := make([]int, len(names))
	for i, name := range names {
		p, err := s.find(name)
		if err != nil {
			return nil, err
		}
		parameters[i] = p
	}
	return sortedSet(parameters), nil
}

// addParameter adds p, whose name stands at the given offset.
func (s *source) addParameter(p Parameter, at int) error {
	const maxTotalValues = 1 << 20
	key := s.model.Key(p.Name)
	s.values += len(p.Values)
	switch first, taken := s.parameters[key]; {
	case taken:
		return s.errorAt(at, "%s is already defined on line %d; give each parameter its own name", words.Quote(p.Name), s.model.Parameters[first].Line)
	case len(s.model.Parameters) == MaxParameters:
		return s.errorAt(at, "a model may have up to %s parameters", words.Number(MaxParameters))
	case s.values > maxTotalValues:
		return s.errorAt(at, "a model may have up to %s values in all; group them into classes", words.Number(maxTotalValues))
	case !slices.ContainsFunc(p.Values, func(v Value) bool { return !v.Negative }):
		return s.errorAt(at, "%s has only negative values; add one that is valid", words.Quote(p.Name))
	}
	if err := s.checkRanges(&p, at); err != nil {
		return err
	}
	p.Line = s.lineOf(at)
	s.parameters[key] = len(s.model.Parameters)
	s.model.Parameters = append(s.model.Parameters, p)
	return nil
}

// checkRanges sees that a parameter's ranges are of one kind and do not overlap.
func (s *source) checkRanges(p *Parameter, at int) error {
	ranges := p.sortedRanges()
	for i := 1; i < len(ranges); i++ {
		a, b := ranges[i-1], ranges[i]
		if a.item.Dates != b.item.Dates {
			return s.errorAt(at, "%s has ranges of both numbers and dates; keep one kind", words.Quote(p.Name))
		}
		if a.item.reaches(b.item) {
			return s.errorAt(at, `the ranges {%s} of %s and {%s} of %s overlap; "<" leaves an end out, as in {0..<18} and {18..}`,
				a.item, words.Quote(p.Values[a.value].Name), b.item, words.Quote(p.Values[b.value].Name))
		}
	}
	return nil
}

// table is Model.Table within the limit on the size of all rules.
func (s *source) table(at int, parameters []int, holds func(values []Code) bool) (Expr, error) {
	const maxTableCells = 1 << 26
	cells := 1
	for _, p := range parameters {
		cells = min(cells*len(s.model.Parameters[p].Values), maxTableCells+1)
	}
	s.tableCells += cells
	if s.tableCells > maxTableCells {
		return Expr{}, s.errorAt(at, "the rules compare more than %s combinations of values; group the values into classes", words.Number(maxTableCells))
	}
	return s.model.Table(parameters, holds), nil
}
