package model

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"

	"github.com/tway/tway/internal/lazy"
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

// The types of parameter that need care. The last two are CCM's, and list all their classes in one <value>.
const (
	xmlEnum   = "1"
	xmlRanges = "3"
	xmlGroups = "4"
)

type xmlParameter struct {
	Name    string   `xml:"name,attr"`
	Type    string   `xml:"type,attr"`
	Values  []string `xml:"values>value"`
	Invalid []string `xml:"invalidValues>invalidValue"`
}

type xmlRelation struct {
	Strength   int            `xml:"Strength,attr"`
	Default    bool           `xml:"Default,attr"`
	Parameters []xmlParameter `xml:"Parameter"`
}

type xmlRule struct {
	Text string `xml:"text,attr"`
}

type xmlTest struct {
	Values []string `xml:"Value"`
}

type xmlSystem struct {
	Parameters []placed[xmlParameter] `xml:"Parameters>Parameter"`
	Outputs    []xmlParameter         `xml:"OutputParameters>Parameter"`
	Relations  []placed[xmlRelation]  `xml:"Relations>Relation"`
	Rules      []placed[xmlRule]      `xml:"Constraints>Constraint"`
	Tests      []placed[xmlTest]      `xml:"Testset>Testcase"`
	Header     []string               `xml:"Header>Value"`
}

func (s *source) parseACTSXML() error {
	system, err := s.decodeXML()
	if err != nil {
		return err
	}
	if len(system.Parameters) == 0 {
		return s.errorAt(0, "the model has no parameters")
	}
	for _, p := range system.Parameters {
		if err := s.addXMLParameter(p.element, p.at); err != nil {
			return err
		}
	}
	for _, relation := range system.Relations {
		if err := s.addXMLRelation(relation.element, relation.at); err != nil {
			return err
		}
	}
	for _, rule := range system.Rules {
		if err := s.parseDetachedRule(rule.element.Text, rule.at); err != nil {
			return err
		}
	}
	return s.addXMLTests(system)
}

func (s *source) decodeXML() (*xmlSystem, error) {
	decoder := s.newXMLDecoder()
	var system xmlSystem
	if err := decoder.Decode(&system); err != nil {
		return nil, s.xmlError(decoder, "ACTS", err)
	}
	return &system, nil
}

func (s *source) addXMLRelation(relation xmlRelation, at int) error {
	if relation.Default {
		return nil // it only records the strength that was last used
	}
	var names []span
	for _, p := range relation.Parameters {
		names = append(names, span{p.Name, at})
	}
	return s.addRelation(names, relation.Strength, at)
}

func spansAt(at int, texts ...string) []span {
	spans := make([]span, len(texts))
	for i, text := range texts {
		spans[i] = span{strings.TrimSpace(text), at}
	}
	return spans
}

func (s *source) addXMLParameter(p xmlParameter, at int) error {
	texts := slices.DeleteFunc(p.Values, func(value string) bool { return slices.Contains(p.Invalid, value) })
	if p.Type == xmlRanges || p.Type == xmlGroups {
		classes, rest, closed := splitACTSValues(span{text: strings.Join(texts, ",")})
		if !closed {
			return s.errorAt(at, unclosedBracket)
		}
		texts = nil
		for _, class := range slices.Concat(classes, rest) {
			texts = append(texts, class.text)
		}
	}
	parameter := Parameter{Name: p.Name, Text: p.Type == xmlEnum}
	return s.addACTSParameter(parameter, at, spansAt(at, texts...), spansAt(at, p.Invalid...))
}

var quotedOrSpaces = lazy.Regexp(`"(?:[^"\\]|\\.)*"|\s+`)

// oneLine makes one space of each run outside quotes.
func oneLine(rule string) string {
	return quotedOrSpaces().ReplaceAllStringFunc(strings.TrimSpace(rule), func(match string) string {
		if match[0] == '"' {
			return strings.ReplaceAll(match, "\n", " ")
		}
		return " "
	})
}

// parseDetachedRule reads a rule whose text, with its escapes undone, is not in the source.
func (s *source) parseDetachedRule(text string, at int) error {
	detached := *s
	detached.text = oneLine(text)
	detached.lineStarts = []int{0}
	detached.linesBefore = s.lineOf(at) - 1
	err := detached.parseACTSRule(span{text: detached.text})
	s.tableCells = detached.tableCells
	s.cells = detached.cells
	return err
}

// xmlColumns returns the parameters' names in the order of a test's values. ACTS
// leaves the header as it was when a parameter is renamed, so the header gives
// the order only if it names them all.
func (s *source) xmlColumns(header []string, at int) []string {
	names := s.model.Names()
	var named []string
	moved := false
	for i, title := range header {
		p, found := s.parameters[s.model.Key(title)]
		if found && !slices.Contains(named, names[p]) {
			named = append(named, names[p])
			moved = moved || p != i
		}
	}
	if len(named) == len(names) {
		return named
	}
	if moved {
		s.warnAt(at, func() string {
			return fmt.Sprintf("the header (%s) is out of date, so the tests are read in the order of the parameters", words.QuotedList(header))
		})
	}
	return names
}

// addXMLTests reads test cases, whose first value is their number, and whose last may be outputs.
func (s *source) addXMLTests(system *xmlSystem) error {
	if len(system.Tests) == 0 {
		return nil
	}
	header := slices.Concat([]string{"Test case"}, s.model.Names())
	for _, output := range system.Outputs {
		header = append(header, output.Name)
	}
	firstOutput := 1 + len(s.model.Parameters)
	if len(system.Header) >= firstOutput {
		inputs := s.xmlColumns(system.Header[1:firstOutput], system.Tests[0].at)
		header = slices.Concat(header[:1], inputs, system.Header[firstOutput:])
	}
	s.model.Tests = &TestSet{Header: header}
	for _, test := range system.Tests {
		if err := s.addTest(spansAt(test.at, test.element.Values...), test.at); err != nil {
			return err
		}
	}
	return nil
}
