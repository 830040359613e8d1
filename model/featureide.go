package model

import (
	"slices"
	"strings"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
)

var featureIDEStart = lazy.Regexp(xmlProlog + `<(?:featureModel|extendedFeatureModel)[\s>]`)

// IsFeatureIDE reports whether the start of a file is that of one of FeatureIDE's models.
func IsFeatureIDE(start []byte) bool { return featureIDEStart().Match(start) }

func isFeatureIDE(text string) bool { return featureIDEStart().MatchString(text) }

// featureIDERemarks are the elements beside features and formulas that have no bearing on the valid tests.
var featureIDERemarks = []string{"description", "graphics", "calculations", "property", "properties", "attribute", "tags"}

// featureIDEParser reads the XML in which FeatureIDE saves a feature model.
type featureIDEParser struct{ featureTree }

func (s *source) parseFeatureIDE() error {
	document, err := s.readElements("FeatureIDE")
	if err != nil {
		return err
	}
	p := &featureIDEParser{featureTree{source: s}}
	if imports := document.within("imports"); len(imports) > 0 {
		return s.errorAt(imports[0].at, "imports are not read; export the whole model as DIMACS")
	}
	roots := withoutRemarks(document.within("struct"))
	if len(roots) == 0 {
		return s.errorAt(document.at, "the model has no features; they belong in <struct>")
	}
	if len(roots) > 1 {
		return p.secondRoot(roots[1].at)
	}
	if _, err := p.readFeature(roots[0]); err != nil {
		return err
	}
	if err := p.build(); err != nil {
		return err
	}
	for _, rule := range withoutRemarks(document.within("constraints")) {
		if err := p.addConstraint(rule); err != nil {
			return err
		}
	}
	return nil
}

func withoutRemarks(elements []*element) []*element {
	return lists.Filter(elements, func(e *element) bool { return !slices.Contains(featureIDERemarks, e.name) })
}

// readFeature returns the feature's index. One that is hidden="true" is only kept out of
// FeatureIDE's configuration editor: it still changes the product, so it is a parameter.
func (p *featureIDEParser) readFeature(e *element) (int, error) {
	if !slices.Contains([]string{"feature", "and", "or", "alt"}, e.name) {
		return 0, p.errorAt(e.at, "expected <feature>, <and>, <or> or <alt>, but found %s", e.tag())
	}
	name := strings.TrimSpace(e.attribute("name"))
	if name == "" {
		return 0, p.errorAt(e.at, "this feature has no name")
	}
	isAbstract, err := p.flag(e, "abstract")
	if err != nil {
		return 0, err
	}
	index := p.add(feature{name: span{name, e.at}, hidden: isAbstract})
	return index, p.readChildren(e, index)
}

// readChildren adds a feature's groups. As in FeatureIDE, mandatory means nothing in <or> and <alt>.
func (p *featureIDEParser) readChildren(e *element, parent int) error {
	chosen := featureGroup{at: e.at, parent: parent, most: anyNumber}
	mandatory := featureGroup{at: e.at, parent: parent, mandatory: true}
	switch e.name {
	case "alt":
		chosen.least = 1
		chosen.most = 1
	case "or":
		chosen.least = 1
	}
	for _, below := range withoutRemarks(e.children) {
		child, err := p.readFeature(below)
		if err != nil {
			return err
		}
		isMandatory, err := p.flag(below, "mandatory")
		if err != nil {
			return err
		}
		if isMandatory && chosen.least == 0 {
			mandatory.children = append(mandatory.children, child)
		} else {
			chosen.children = append(chosen.children, child)
		}
	}
	p.groups = append(p.groups, mandatory, chosen)
	return nil
}

func (p *featureIDEParser) flag(e *element, attribute string) (bool, error) {
	value := e.attribute(attribute)
	if value != "" && value != "true" && value != "false" {
		return false, p.errorAt(e.at, `%s must be "true" or "false", not %s`, attribute, words.Quote(value))
	}
	return value == "true", nil
}

func (p *featureIDEParser) addConstraint(rule *element) error {
	formulas := withoutRemarks(rule.children)
	if rule.name != "rule" || len(formulas) != 1 {
		return p.errorAt(rule.at, "expected a <rule> with one formula")
	}
	e, err := p.formula(formulas[0])
	if err != nil {
		return err
	}
	var text strings.Builder
	writeFormula(&text, formulas[0])
	p.require(rule.at, e, text.String())
	return nil
}

// connective is how a formula's element is written in a rule's text, and how many operands it takes; 0 is one or more.
type connective struct {
	before, between, after string
	operands               int
}

var connectives = map[string]connective{
	"not":     {before: "!", operands: 1},
	"conj":    {between: " & "},
	"disj":    {between: " | "},
	"imp":     {between: " => ", operands: 2},
	"eq":      {between: " <=> ", operands: 2},
	"atmost1": {before: "at most one of (", between: ", ", after: ")"},
}

func (p *featureIDEParser) formula(e *element) (Expr, error) {
	c, isConnective := connectives[e.name]
	switch {
	case e.name == "var" && len(e.children) == 0:
		return p.selected(span{strings.TrimSpace(string(e.text)), e.at})
	case !isConnective:
		return Expr{}, p.errorAt(e.at, "expected <var> with a name, <not>, <conj>, <disj>, <imp>, <eq> or <atmost1>, but found %s", e.tag())
	case len(e.children) == 0 || c.operands > 0 && len(e.children) != c.operands:
		return Expr{}, p.errorAt(e.at, "%s cannot have %s", e.tag(), words.Count(len(e.children), "operand"))
	}
	args := make([]Expr, len(e.children))
	for i, child := range e.children {
		var err error
		if args[i], err = p.formula(child); err != nil {
			return Expr{}, err
		}
	}
	switch e.name {
	case "not":
		return Not(args[0]), nil
	case "conj":
		return And(args...), nil
	case "disj":
		return Or(args...), nil
	case "imp":
		return Or(Not(args[0]), args[1]), nil
	case "eq":
		return p.equivalence(e.at, args[0], args[1])
	}
	few := atMostOne(lists.Map(args, Not))
	return few, p.grow(e.at, few.size())
}

// writeFormula writes a sound formula in UVL's signs.
func writeFormula(text *strings.Builder, e *element) {
	if e.name == "var" {
		text.WriteString(constraintText(string(e.text)))
		return
	}
	c := connectives[e.name]
	text.WriteString(c.before)
	for i, child := range e.children {
		if i > 0 {
			text.WriteString(c.between)
		}
		continuesChain := child.name == e.name && c.operands == 0
		if len(child.children) < 2 || continuesChain {
			writeFormula(text, child)
			continue
		}
		text.WriteString("(")
		writeFormula(text, child)
		text.WriteString(")")
	}
	text.WriteString(c.after)
}
