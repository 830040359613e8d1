package model

import (
	"slices"
	"strconv"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/words"
)

// uvlStart matches comments, and then the line that opens a section.
var uvlStart = lazy.Regexp(`\A(?:\s|//[^\n]*\n|/\*(?s:.*?)\*/)*` +
	`(?:namespace[ \t]+(?:"[^"\n]*"|[^\s:,"])+|include|imports|features)[ \t]*(?:\n|//|/\*|\z)`)

func isUVL(text string) bool { return uvlStart().MatchString(text) }

// beyondBoolean ends the error of what UVL's other levels add.
const beyondBoolean = "only UVL's Boolean level is read"

// uvlParser reads the Boolean level of the Universal Variability Language.
type uvlParser struct {
	featureTree
	namespace string
	// constraints holds the tokens of each, to be read once all the features are known.
	constraints [][]span
}

func (s *source) parseUVL() error {
	sections, err := s.uvlLines()
	if err != nil {
		return err
	}
	p := &uvlParser{featureTree: featureTree{source: s}}
	for _, section := range sections {
		if err := p.section(section); err != nil {
			return err
		}
	}
	if len(p.features) == 0 {
		return s.errorAt(0, `the model has no features; write its root, indented, below a line "features"`)
	}
	if err := p.build(); err != nil {
		return err
	}
	for _, tokens := range p.constraints {
		if err := p.addConstraint(tokens); err != nil {
			return err
		}
	}
	return nil
}

func (p *uvlParser) section(line *uvlLine) (err error) {
	c := p.newUVLCursor(line.tokens)
	switch {
	case c.accept("namespace"):
		err = p.readNamespace(c, line)
	case c.accept("include"): // it only announces levels, and what they add is refused where it stands
		err = p.checkFlat(line.below...)
	case c.accept("imports"):
		if len(line.below) > 0 {
			err = p.errorAt(line.below[0].tokens[0].at, "imports are not read; write the imported features into this file, or export the whole model as DIMACS")
		}
	case c.accept("features"):
		err = p.readRoot(line.below)
	case c.accept("constraints"):
		err = p.checkFlat(line.below...)
		for _, constraint := range line.below {
			p.constraints = append(p.constraints, constraint.tokens)
		}
	default:
		err = c.unexpected("an indented line, or a section such as features or constraints")
	}
	if err != nil {
		return err
	}
	return c.expectEnd("the end of the line")
}

func (p *uvlParser) readNamespace(c *uvlCursor, line *uvlLine) error {
	name, err := c.name()
	if err != nil {
		return err
	}
	p.namespace = name.text
	return p.checkFlat(line)
}

// checkFlat sees that nothing is indented below some lines, where it would be passed over.
func (p *uvlParser) checkFlat(lines ...*uvlLine) error {
	for _, line := range lines {
		if len(line.below) > 0 {
			return p.errorAt(line.below[0].tokens[0].at, "this line is indented too far; only brackets carry a line on")
		}
	}
	return nil
}

func (p *uvlParser) readRoot(lines []*uvlLine) error {
	for _, line := range lines {
		if len(p.features) > 0 {
			return p.secondRoot(line.tokens[0].at)
		}
		if _, err := p.readFeature(line); err != nil {
			return err
		}
	}
	return nil
}

// uvlGroups holds the groups that have a word.
var uvlGroups = map[string]featureGroup{
	"mandatory":   {mandatory: true},
	"optional":    {most: anyNumber},
	"or":          {least: 1, most: anyNumber},
	"alternative": {least: 1, most: 1},
}

// readFeature reads "[type] name [{attributes}]" and the groups below it, and returns the feature's index.
func (p *uvlParser) readFeature(line *uvlLine) (int, error) {
	c := p.newUVLCursor(line.tokens)
	first := c.peek()
	if _, isGroup := uvlGroups[first.text]; isGroup || first.text == "[" {
		return 0, c.unexpected("a feature, since a group stands below one")
	}
	isTyped := len(c.tokens) > 1 && c.tokens[1].text != "{"
	if isTyped && slices.Contains([]string{"Integer", "Real", "String"}, first.text) {
		return 0, p.errorAt(first.at, "this feature has the type %s, but %s; list its values as an alternative group", first.text, beyondBoolean)
	}
	if isTyped {
		c.accept("Boolean")
	}
	name, err := c.name()
	if err != nil {
		return 0, err
	}
	if next := c.peek(); next.text == "cardinality" {
		return 0, p.errorAt(next.at, "this makes copies of %s, but %s; give each copy a feature", words.Quote(name.text), beyondBoolean)
	}
	f := feature{name: name}
	if c.peek().text == "{" {
		if err := p.readAttributes(c.items(), &f); err != nil {
			return 0, err
		}
	}
	if err := c.expectEnd("the end of the line (a name with spaces or signs needs quotes)"); err != nil {
		return 0, err
	}
	index := p.add(f)
	for _, group := range line.below {
		if err := p.readGroup(group, index); err != nil {
			return 0, err
		}
	}
	return index, nil
}

// readAttributes passes over all but those that bear on the valid tests.
func (p *uvlParser) readAttributes(attributes [][]span, f *feature) error {
	for _, tokens := range attributes {
		c := p.newUVLCursor(tokens)
		expected := "a comma"
		switch {
		case c.accept("abstract"), c.accept(`"abstract"`):
			f.hidden = c.accept("true") || !c.accept("false")
			expected = "true, false or a comma"
		case c.accept("constraint"):
			if len(c.tokens) == 0 {
				return c.unexpected("a constraint")
			}
			p.constraints = append(p.constraints, c.tokens)
			continue
		case c.accept("constraints"):
			if c.peek().text != "[" {
				return c.unexpected("constraints between [ and ]")
			}
			p.constraints = append(p.constraints, c.items()...)
		default:
			if err := p.checkOtherAttribute(tokens); err != nil {
				return err
			}
			continue
		}
		if err := c.expectEnd(expected); err != nil {
			return err
		}
	}
	return nil
}

// checkOtherAttribute sees that no attribute which counts is lost in another, for want of a comma.
func (p *uvlParser) checkOtherAttribute(tokens []span) error {
	for _, token := range tokens {
		if opensBracket(token) {
			break
		}
		if slices.Contains([]string{"abstract", "constraint", "constraints"}, token.text) {
			return p.errorAt(token.at, "expected a comma before %s", token.text)
		}
	}
	return nil
}

func (p *uvlParser) readGroup(line *uvlLine, parent int) (err error) {
	c := p.newUVLCursor(line.tokens)
	first := c.peek()
	g, isWord := uvlGroups[first.text]
	switch {
	case isWord:
		c.accept(first.text)
	case c.accept("["):
		g, err = c.cardinality()
	default:
		err = c.unexpected("a group: mandatory, optional, or, alternative, or a cardinality such as [1..2]")
	}
	if err != nil {
		return err
	}
	if err := c.expectEnd("the end of the line"); err != nil {
		return err
	}
	if len(line.below) == 0 {
		return p.errorAt(first.at, "this group has no features; write them below it, indented")
	}
	g.at = first.at
	g.parent = parent
	// The group takes its place before those below it, so that the rules come in the order of the text.
	place := len(p.groups)
	p.groups = append(p.groups, g)
	for _, below := range line.below {
		child, err := p.readFeature(below)
		if err != nil {
			return err
		}
		p.groups[place].children = append(p.groups[place].children, child)
	}
	return nil
}

// cardinality reads the rest of "[2]", "[1..3]" or "[2..*]".
func (c *uvlCursor) cardinality() (g featureGroup, err error) {
	at := c.peek().at
	if g.least, err = c.number(); err != nil {
		return g, err
	}
	switch {
	case !c.accept(".."):
		g.most = g.least
	case c.accept("*"):
		g.most = max(anyNumber, g.least)
	default:
		if g.most, err = c.number(); err != nil {
			return g, err
		}
	}
	if !c.accept("]") {
		return g, c.unexpected("]")
	}
	if g.least > g.most {
		return g, c.errorAt(at, "the lower bound comes first, as in [%d..%d]", g.most, g.least)
	}
	return g, nil
}

func (c *uvlCursor) number() (int, error) {
	text := c.peek().text
	number, err := strconv.Atoi(text)
	if err != nil {
		return 0, c.unexpected("a whole number")
	}
	c.accept(text)
	return number, nil
}
