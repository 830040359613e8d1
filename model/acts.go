package model

import (
	"strconv"
	"strings"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/words"
)

// The files of NIST's ACTS and CCM are told by their content, whatever they are called.
var (
	actsText = lazy.Regexp(`(?i)\A\x{FEFF}?(?:\s*--[^\n]*\n)*\s*\[(?:System|Parameter)\][ \t\r]*\n`)
	actsXML  = lazy.Regexp(xmlProlog + `<System[\s>]`)
)

func isACTSText(text string) bool { return actsText().MatchString(text) }
func isACTSXML(text string) bool  { return actsXML().MatchString(text) }

// IsACTS reports whether the start of a file is that of an ACTS model, in text or XML.
func IsACTS(start []byte) bool { return actsText().Match(start) || actsXML().Match(start) }

// TestSet is the tests that an ACTS file holds beside its model.
type TestSet struct {
	Header []string
	Rows   [][]string
	Lines  []int // by row
}

var actsSection = lazy.Regexp(`(?i)^\[(System|Parameter|Relation|Constraint|Test ?Set|Misc)s?\]$`)

// parseACTS reads the text format. Rules and relations may only name parameters above them.
func (s *source) parseACTS() (err error) {
	section := ""
	for line := range s.lines("--") {
		if name := actsSection().FindStringSubmatch(line.text); name != nil {
			section = words.Letters(name[1], false)
			continue
		}
		// In the sections that are passed over, a misspelt heading would hide all below it.
		passedOver := section == "SYSTEM" || section == "MISC"
		if passedOver && line.text[0] == '[' {
			return s.errorAt(line.at, "no such section; the choices are [System], [Parameter], [Relation], [Constraint] and [Test Set]")
		}
		switch section {
		case "PARAMETER":
			err = s.parseACTSParameter(line)
		case "RELATION":
			err = s.parseRelation(line)
		case "CONSTRAINT":
			err = s.parseACTSRule(line)
		case "TESTSET":
			err = s.addTest(s.split(line, ","), line.at)
		}
		if err != nil {
			return err
		}
	}
	if len(s.model.Parameters) == 0 {
		return s.errorAt(0, `the model has no parameters; write them under [Parameter], as in "OS (enum): Linux, Windows"`)
	}
	return nil
}

var actsParameter = lazy.Regexp(`^([^:(]*[^:(\s])\s*(?:\(\s*(\w*)\s*\))?\s*:`)

// parseACTSParameter reads "Name (type): value, value; invalid value".
func (s *source) parseACTSParameter(line span) error {
	head := actsParameter().FindStringSubmatch(line.text)
	if head == nil {
		return s.errorAt(line.at, `expected a parameter, as in "OS (enum): Linux, Windows"`)
	}
	valid, invalid, closed := splitACTSValues(line.from(len(head[0])))
	if !closed {
		return s.errorAt(line.at+len(line.text), unclosedBracket)
	}
	p := Parameter{Name: head[1], Text: strings.EqualFold(head[2], "enum")}
	return s.addACTSParameter(p, line.at, valid, invalid)
}

const unclosedBracket = "a bracket is not closed, so it is unclear where the values end"

var actsRelation = lazy.Regexp(`^(?:[^:(]*:)?\s*\((.*),\s*(\d{1,3})\s*\)$`)

// parseRelation reads "R1: (A, B, C, 3)".
func (s *source) parseRelation(line span) error {
	at := actsRelation().FindStringSubmatchIndex(line.text)
	if at == nil {
		return s.errorAt(line.at, `expected parameters and a strength, as in "R1: (A, B, C, 3)"`)
	}
	names := line.upTo(at[3]).from(at[2])
	strength, _ := strconv.Atoi(line.text[at[4]:at[5]])
	return s.addRelation(s.split(names, ","), strength, line.at)
}

func (s *source) addRelation(names []span, strength, at int) error {
	parameters, err := s.findAll(names)
	if err != nil {
		return err
	}
	if strength < 1 || strength > len(parameters) {
		return s.errorAt(at, "a relation of %s cannot have strength %d", words.Count(len(parameters), "parameter"), strength)
	}
	s.model.Groups = append(s.model.Groups, Group{Parameters: parameters, Strength: strength})
	return nil
}

// addTest adds a row to the test set, in which "*" is an empty cell. A first row of the parameters' names is its header.
func (s *source) addTest(pieces []span, at int) error {
	cells := make([]string, len(pieces))
	for i, piece := range pieces {
		if piece.text != "*" {
			cells[i] = piece.text
		}
	}
	if s.model.Tests == nil {
		if s.areParameters(cells) {
			s.model.Tests = &TestSet{Header: cells}
			return nil
		}
		s.model.Tests = &TestSet{Header: s.model.Names()}
	}
	tests := s.model.Tests
	if len(cells) != len(tests.Header) {
		return s.errorAt(at, "this test has %s, for %s; write * where any will do",
			words.Count(len(cells), "value"), words.Count(len(tests.Header), "parameter"))
	}
	tests.Rows = append(tests.Rows, cells)
	tests.Lines = append(tests.Lines, s.lineOf(at))
	return nil
}

func (s *source) areParameters(names []string) bool {
	for _, name := range names {
		if _, found := s.parameters[s.model.Key(name)]; !found {
			return false
		}
	}
	return true
}
