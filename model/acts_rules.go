package model

import (
	"slices"
	"strings"

	"github.com/tway/tway/internal/lazy"
)

// actsParser reads one rule of ACTS:
//
//	implication = or ["=>" implication]
//	or          = and {"||" and}
//	and         = comparison {"&&" comparison}
//	comparison  = "!" comparison | sum [("=" | "==" | "!=" | "<" | "<=" | ">" | ">=") sum]
//	atom        = "(" implication ")" | number | text | name
type actsParser struct{ scanner }

var (
	actsLabel = lazy.Regexp(`^\w+\s*:`)
	actsWord  = lazy.Regexp(`^[\pL\pN_$#][\pL\pN_$#.]*`)
)

// parseACTSRule reads "[label:] implication [;]".
func (s *source) parseACTSRule(line span) error {
	// A rule ends with its line, so the scanner must not see beyond it.
	whole := s.text
	s.text = whole[:line.at+len(line.text)]
	defer func() { s.text = whole }()

	const noComments = "\x00" // which no text holds
	label := actsLabel().FindString(line.text)
	p := &actsParser{scanner{source: s, commentMark: noComments, at: line.at + len(label)}}
	e, err := p.asCondition(p.implication())
	if err != nil {
		return err
	}
	p.accept(";")
	if p.next() != "" {
		return p.unexpected("&&, ||, => or the end of the line")
	}
	p.addRule(line.at, e)
	return nil
}

// asCondition also takes a boolean parameter by itself, or true or false.
func (p *actsParser) asCondition(t term, err error) (Expr, error) {
	switch {
	case err != nil:
		return Expr{}, err
	case t.condition != nil:
		return *t.condition, nil
	case t.isBare() && !p.isBooleanTerm(t):
		return Expr{}, p.unknownParameter(t)
	case !p.isBooleanTerm(t):
		return Expr{}, p.errorAt(t.at, "expected a condition, such as a comparison or a boolean parameter")
	}
	return p.tabulate(t.at, t.scope, nil, func(cells []operand) bool { return strings.EqualFold(t.value(cells).key, "true") })
}

func isBoolean(word string) bool {
	return strings.EqualFold(word, "true") || strings.EqualFold(word, "false")
}

func (p *actsParser) isBooleanTerm(t term) bool {
	if t.domain != nil {
		return !slices.ContainsFunc(t.domain.matcher.values, func(v Value) bool { return !v.Negative && !isBoolean(v.Name) })
	}
	return t.literal != nil && isBoolean(t.literal.spelling)
}

func (p *actsParser) or() (term, error)  { return p.junction("||", OpOr, p.and) }
func (p *actsParser) and() (term, error) { return p.junction("&&", OpAnd, p.comparison) }

func (p *actsParser) implication() (term, error) {
	left, err := p.or()
	if err != nil || !p.accept("=>") {
		return left, err
	}
	premise, err := p.asCondition(left, nil)
	if err != nil {
		return term{}, err
	}
	conclusion, err := p.asCondition(nested(&p.scanner, p.implication))
	return conditionTerm(left.at, Or(Not(premise), conclusion)), err
}

// junction reads operands joined by one operator. A lone operand need not be a condition.
func (p *actsParser) junction(token string, op Op, operand func() (term, error)) (term, error) {
	first, err := operand()
	if err != nil || !p.accept(token) {
		return first, err
	}
	head, err := p.asCondition(first, nil)
	if err != nil {
		return term{}, err
	}
	rest, err := p.chain(token, op, func() (Expr, error) { return p.asCondition(operand()) })
	return conditionTerm(first.at, join(op, []Expr{head, rest})), err
}

func (p *actsParser) comparison() (term, error) {
	at := p.at
	if p.accept("!") {
		e, err := p.asCondition(nested(&p.scanner, p.comparison))
		return conditionTerm(at, Not(e)), err
	}
	left, err := p.sum(p.atom)
	if err != nil || strings.HasPrefix(p.next(), "=>") {
		return left, err
	}
	r, found := p.acceptRelation(actsRelations)
	if !found {
		return left, nil
	}
	right, err := p.sum(p.atom)
	if err != nil {
		return term{}, err
	}
	e, err := p.compare(left, r, right)
	return conditionTerm(left.at, e), err
}

var actsRelations = slices.Concat([]relation{{token: "==", ifEqual: true}, {token: "!=", ifLess: true, ifGreater: true}}, relations)

func (p *actsParser) compare(left term, r relation, right term) (Expr, error) {
	if left.condition != nil || right.condition != nil {
		return p.compareConditions(left, r, right)
	}
	c := newComparison(left, r, right)
	if index, found := classIndex(c); found {
		return p.compareIndexes(c, index)
	}
	if err := p.checkTypes(c); err != nil {
		return Expr{}, err
	}
	p.warnOfMembers(c)
	return p.evaluate(c)
}

// checkTypes sees that each word names something, and that numbers meet numbers.
func (p *actsParser) checkTypes(c *comparison) error {
	left, right := c.left, c.right
	if left.isBare() && !p.isBooleanTerm(left) {
		return p.unknownParameter(left)
	}
	mixed := left.numeric != right.numeric
	switch {
	case c.isWithLiteral():
		_, isValue := left.domain.matcher.Match(right.literal.spelling)
		if right.isBare() && !isValue {
			return p.unknownParameter(right)
		}
		// A parameter of numbers may still be asked whether it is one of its negative values.
		namesValue := isValue && c.isEquality()
		mixed = c.numeric && right.literal.number.isNaN() && !namesValue
	case right.isBare() && !p.isBooleanTerm(right):
		return p.unknownParameter(right)
	case c.isEquality() && left.domain != nil && right.domain != nil:
		mixed = mixed && left.domain.isText != right.domain.isText
	}
	if mixed {
		return p.errorAt(right.at, "a number cannot be compared with text")
	}
	return nil
}

func (p *actsParser) compareConditions(left term, r relation, right term) (Expr, error) {
	a, errLeft := p.asCondition(left, nil)
	b, errRight := p.asCondition(right, nil)
	if !r.isEquality() || errLeft != nil || errRight != nil {
		return Expr{}, p.errorAt(left.at, "a condition can be compared only with another, by = or !=")
	}
	// Both sides appear twice, so a chain of these would double at every link.
	const maxSize = 100_000
	if a.size()+b.size() > maxSize {
		return Expr{}, p.errorAt(left.at, "the conditions that are compared are too large; split the rule into several")
	}
	if !r.ifEqual {
		b = Not(b)
	}
	return equivalent(a, b), nil
}

func (p *actsParser) atom() (term, error) {
	word := actsWord().FindString(p.next())
	at := p.at
	switch {
	case p.accept("("):
		inner, err := nested(&p.scanner, p.implication)
		if err != nil {
			return term{}, err
		}
		return inner, p.expect(")", `an operator or ")"`)
	case p.accept(`"`):
		text, err := p.until('"')
		return p.quotedTerm(span{text.text, at}), err
	case word == "":
		return term{}, p.unexpected(`a parameter, a value or "("`)
	}
	p.take(len(word))
	if parameter, named := p.parameters[p.model.Key(word)]; named {
		return p.parameterTerm(at, parameter), nil
	}
	return p.wordTerm(span{word, at}), nil
}
