package model

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/tway/tway/internal/words"
)

// placed is an XML element with where it starts.
type placed[T any] struct {
	element T
	at      int
}

func (p *placed[T]) UnmarshalXML(decoder *xml.Decoder, start xml.StartElement) error {
	p.at = int(decoder.InputOffset()) - 1
	return decoder.DecodeElement(&p.element, &start)
}

type xmlParameter struct {
	Name    string   `xml:"name,attr"`
	Values  []string `xml:"values>value"`
	Invalid []string `xml:"invalidValues>invalidValue"`
}

type xmlSystem struct {
	Parameters []placed[xmlParameter] `xml:"Parameters>Parameter"`
	Outputs    []xmlParameter         `xml:"OutputParameters>Parameter"`
	Relations  []placed[struct {
		Strength   int            `xml:"Strength,attr"`
		Default    bool           `xml:"Default,attr"`
		Parameters []xmlParameter `xml:"Parameter"`
	}] `xml:"Relations>Relation"`
	Rules []placed[struct {
		Text string `xml:"text,attr"`
	}] `xml:"Constraints>Constraint"`
	Tests []placed[struct {
		Values []string `xml:"Value"`
	}] `xml:"Testset>Testcase"`
	Header []string `xml:"Header>Value"`
}

func spansAt(at int, texts ...string) []span {
	spans := make([]span, len(texts))
	for i, text := range texts {
		spans[i] = span{strings.TrimSpace(text), at}
	}
	return spans
}

func (s *source) parseACTSXML() (err error) {
	var system xmlSystem
	decoder := xml.NewDecoder(strings.NewReader(s.text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	if err := decoder.Decode(&system); err != nil {
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			err = errors.New(syntax.Msg)
		}
		return s.errorAt(min(int(decoder.InputOffset()), len(s.text)), "not valid ACTS XML: %s", words.Printable(err.Error()))
	}
	if len(system.Parameters) == 0 {
		return s.errorAt(0, "the model has no parameters")
	}
	for i := 0; i < len(system.Parameters) && err == nil; i++ {
		p, at := system.Parameters[i].element, system.Parameters[i].at
		valid := slices.DeleteFunc(p.Values, func(value string) bool { return slices.Contains(p.Invalid, value) })
		err = s.addACTSParameter(span{p.Name, at}, spansAt(at, valid...), spansAt(at, p.Invalid...))
	}
	for _, relation := range system.Relations {
		var names []span
		for _, p := range relation.element.Parameters {
			names = append(names, span{p.Name, relation.at})
		}
		// The default relation only records the strength that was last used.
		if err == nil && !relation.element.Default {
			err = s.addRelation(names, relation.element.Strength, relation.at)
		}
	}
	for i := 0; i < len(system.Rules) && err == nil; i++ {
		err = s.parseDetachedRule(system.Rules[i].element.Text, system.Rules[i].at)
	}
	if err != nil {
		return err
	}
	return s.addXMLTests(&system)
}

// parseDetachedRule reads a rule whose text, with its escapes undone, is not in the source.
func (s *source) parseDetachedRule(text string, at int) error {
	detached := *s
	detached.text, detached.lineStarts, detached.linesBefore = strings.Join(strings.Fields(text), " "), []int{0}, s.lineOf(at)-1
	err := detached.parseACTSRule(span{text: detached.text})
	s.tableCells = detached.tableCells
	return err
}

// addXMLTests reads test cases, whose first value is their number, and whose last may be outputs.
func (s *source) addXMLTests(system *xmlSystem) error {
	header := slices.Concat([]string{"Test case"}, s.model.Names())
	for _, output := range system.Outputs {
		header = append(header, output.Name)
	}
	if len(system.Header) > len(s.model.Parameters) {
		header = slices.Concat(header[:1], system.Header[1:])
	}
	if len(system.Tests) > 0 {
		s.model.Tests = &TestSet{Header: header}
	}
	for _, test := range system.Tests {
		if err := s.addTest(spansAt(test.at, test.element.Values...), test.at); err != nil {
			return err
		}
	}
	return nil
}
