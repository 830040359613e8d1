package model

import (
	"math"
	"regexp"
	"slices"
	"strings"
)

// actsParser reads one rule of ACTS:
//
//	implication = or ["=>" implication]
//	or          = and {"||" and}
//	and         = comparison {"&&" comparison}
//	comparison  = "!" comparison | sum [("=" | "==" | "!=" | "<" | "<=" | ">" | ">=") sum]
//	sum         = product {("+" | "-") product}
//	product     = atom {("*" | "/" | "%") atom}
//	atom        = "(" implication ")" | "-" atom | number | text | name
type actsParser struct{ scanner }

// term is a part of a rule: a condition, or else a number or text that depends on some parameters.
type term struct {
	at        int
	condition *Expr
	scope     []int
	value     func(cells []operand) operand // by parameter
	numeric   bool
	divided   bool // by / or %
	// word is the spelling of a constant, and bare is set if it had no quotes and names no parameter.
	word string
	bare bool
}

var (
	actsLabel = regexp.MustCompile(`^\w+\s*:`)
	actsWord  = regexp.MustCompile(`^[\pL\pN_$#][\pL\pN_$#.]*`)
)

func (s *source) parseACTSRule(line span) error {
	whole := s.text
	s.text = whole[:line.at+len(line.text)]
	defer func() { s.text = whole }()
	p := &actsParser{scanner: scanner{source: s, commentMark: "\x00", at: line.at + len(actsLabel.FindString(line.text))}}
	e, err := p.asCondition(p.implication())
	if p.accept(";"); err == nil && p.next() != "" {
		err = p.unexpected("&&, ||, => or the end of the line")
	}
	if err == nil {
		p.addRule(line.at, e)
	}
	return err
}

func conditionTerm(at int, e Expr) term { return term{at: at, condition: &e} }

// asCondition also takes a boolean parameter by itself, or true or false.
func (p *actsParser) asCondition(t term, err error) (Expr, error) {
	switch {
	case err != nil:
		return Expr{}, err
	case t.condition != nil:
		return *t.condition, nil
	case t.bare && !isBoolean(t.word):
		return Expr{}, p.unknown(t)
	case !p.isBooleanTerm(t):
		return Expr{}, p.errorAt(t.at, "expected a condition, such as a comparison or a boolean parameter")
	}
	return p.tabulate(t.at, t.scope, nil, func(cells []operand) bool { return strings.EqualFold(t.value(cells).key, "true") })
}

func isBoolean(word string) bool {
	return strings.EqualFold(word, "true") || strings.EqualFold(word, "false")
}

func (p *actsParser) isBooleanTerm(t term) bool {
	if len(t.scope) == 1 && !t.numeric {
		return !slices.ContainsFunc(p.model.Parameters[t.scope[0]].Values, func(v Value) bool { return !v.Negative && !isBoolean(v.Name) })
	}
	return isBoolean(t.word)
}

func (p *actsParser) unknown(t term) error {
	_, err := p.find(span{t.word, t.at})
	return err
}

func (p *actsParser) implication() (term, error) {
	left, err := p.junction("||", OpOr, func() (term, error) { return p.junction("&&", OpAnd, p.comparison) })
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
	if at := p.at; p.accept("!") {
		e, err := p.asCondition(nested(&p.scanner, p.comparison))
		return conditionTerm(at, Not(e)), err
	}
	left, err := p.arithmetic("+-")
	if err != nil || strings.HasPrefix(p.next(), "=>") {
		return left, err
	}
	i := slices.IndexFunc(actsRelations, func(r relation) bool { return p.accept(r.token) })
	if i < 0 {
		return left, nil
	}
	right, err := p.arithmetic("+-")
	if err != nil {
		return term{}, err
	}
	e, err := p.compare(left, actsRelations[i], right)
	return conditionTerm(left.at, e), err
}

var actsRelations = slices.Concat([]relation{{"==", same}, {"!=", relations[1].holds}}, relations)

func (p *actsParser) compare(left term, r relation, right term) (Expr, error) {
	equality := r.holds(operand{}, operand{key: "a"}) == r.holds(operand{key: "a"}, operand{})
	if left.condition != nil || right.condition != nil {
		return p.compareConditions(left, right, equality, r.holds(operand{}, operand{}))
	}
	if len(left.scope) == 0 && len(right.scope) > 0 {
		holds := r.holds
		left, right, r.holds = right, left, func(a, b operand) bool { return holds(b, a) }
	}
	switch word := right.word; {
	case left.bare && !isBoolean(left.word):
		return Expr{}, p.unknown(left)
	case len(right.scope) == 0 && len(left.scope) == 1 && left.word != "" && word != "":
		// A constant takes the type of the parameter that it is compared with.
		_, isValue := p.model.Matcher(left.scope[0]).Match(word)
		if right.bare && !isValue {
			return Expr{}, p.unknown(right)
		}
		if equality && !isValue {
			p.warnAt(right.at, func() string { return p.describeUnknownValue(left.scope[0], word) })
		}
		right = p.constant(right.at, word, left.numeric)
	}
	if left.numeric != right.numeric {
		return Expr{}, p.errorAt(right.at, "a number cannot be compared with text")
	}
	pivots, err := p.pivots(left, right, equality)
	if err != nil {
		return Expr{}, err
	}
	return p.tabulate(left.at, slices.Concat(left.scope, right.scope), pivots, func(cells []operand) bool { return r.holds(left.value(cells), right.value(cells)) })
}

func (p *actsParser) compareConditions(left, right term, equality, equal bool) (Expr, error) {
	a, errLeft := p.asCondition(left, nil)
	b, errRight := p.asCondition(right, nil)
	if !equality || errLeft != nil || errRight != nil {
		return Expr{}, p.errorAt(left.at, "a condition can be compared only with another, by = or !=")
	}
	// Both sides appear twice, so a chain of these would double at every link.
	const maxSize = 100_000
	if a.size()+b.size() > maxSize {
		return Expr{}, p.errorAt(left.at, "the conditions that are compared are too large; split the rule into several")
	}
	if !equal {
		b = Not(b)
	}
	return And(Or(Not(a), b), Or(a, Not(b))), nil
}

func (e *Expr) size() int {
	size := 1
	for i := range e.Args {
		size += e.Args[i].size()
	}
	return size
}

// arithmetic reads a sum, given "+-", or a product. Whole numbers divide as in Java, and by zero give no number.
func (p *actsParser) arithmetic(operators string) (term, error) {
	operand := p.atom
	if operators == "+-" {
		operand = func() (term, error) { return p.arithmetic("*/%") }
	}
	left, err := operand()
	for count := 0; err == nil && p.next() != "" && strings.Contains(operators, p.next()[:1]); count++ {
		operator := p.next()[0]
		p.take(1)
		var right term
		if right, err = operand(); err == nil && count > MaxNesting {
			err = p.errorAt(left.at, "a sum or product may have up to %d terms", MaxNesting)
		}
		if err == nil {
			left, err = p.combine(left, operator, right)
		}
	}
	return left, err
}

func (p *actsParser) combine(left term, operator byte, right term) (term, error) {
	for _, t := range []term{left, right} {
		if t.bare {
			return term{}, p.unknown(t)
		} else if !t.numeric {
			return term{}, p.errorAt(t.at, "arithmetic needs numbers, or parameters whose values are numbers")
		}
	}
	divided := left.divided || right.divided || operator == '/' || operator == '%'
	return term{at: left.at, scope: slices.Concat(left.scope, right.scope), numeric: true, divided: divided, value: func(cells []operand) operand {
		switch a, b := left.value(cells).number, right.value(cells).number; {
		case operator == '+':
			return operand{number: a + b}
		case operator == '-':
			return operand{number: a - b}
		case operator == '*':
			return operand{number: a * b}
		case b == 0:
			return operand{number: math.NaN()}
		case operator == '%':
			return operand{number: math.Mod(a, b)}
		case a == math.Trunc(a) && b == math.Trunc(b):
			return operand{number: math.Trunc(a / b)}
		default:
			return operand{number: a / b}
		}
	}}, nil
}

func (p *actsParser) constant(at int, word string, numeric bool) term {
	o, isNumber := operand{}, false
	if o.number, isNumber = ParseNumber(word); !numeric || !isNumber {
		o = operand{key: p.model.Key(word)}
	}
	return term{at: at, word: word, numeric: numeric && isNumber, value: func([]operand) operand { return o }}
}

func (p *actsParser) atom() (term, error) {
	word, at := actsWord.FindString(p.next()), p.at
	switch {
	case p.accept("("):
		inner, err := nested(&p.scanner, p.implication)
		if err != nil {
			return term{}, err
		}
		return inner, p.expect(")", `an operator or ")"`)
	case p.accept("-"):
		inner, err := nested(&p.scanner, p.atom)
		if err != nil || len(inner.scope) == 0 && inner.numeric && inner.word != "" && inner.word[0] != '-' {
			return p.constant(at, "-"+inner.word, true), err
		}
		return p.combine(p.constant(at, "0", true), '-', inner)
	case p.accept(`"`):
		text, err := p.until('"')
		return p.constant(at, text.text, false), err
	case word == "":
		return term{}, p.unexpected(`a parameter, a value or "("`)
	}
	p.take(len(word))
	if parameter, named := p.parameters[p.model.Key(word)]; named {
		_, numeric := p.samples(parameter, nil)
		return term{at: at, word: word, scope: []int{parameter}, numeric: numeric, value: func(cells []operand) operand { return cells[parameter] }}, nil
	}
	t := p.constant(at, word, true)
	t.bare = !t.numeric
	return t, nil
}
