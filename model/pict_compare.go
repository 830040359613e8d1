package model

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tway/tway/internal/words"
)

// operand is a value or a literal in the form that rules compare.
type operand struct {
	key    string
	number float64
}

// domain is a parameter's values as operands. As in PICT, rules see only first names.
type domain struct {
	name     string
	numeric  bool
	operands []operand
}

func (p *ruleParser) domain(parameter int) *domain {
	if p.domains[parameter] == nil {
		definition := &p.model.Parameters[parameter]
		d := &domain{name: words.Quote(definition.Name), numeric: definition.Numeric()}
		for _, v := range definition.Values {
			o := operand{key: p.model.Key(v.Name)}
			if d.numeric {
				o = operand{}
				o.number, _ = ParseNumber(v.Name)
			}
			d.operands = append(d.operands, o)
		}
		p.domains[parameter] = d
	}
	return p.domains[parameter]
}

type relation struct {
	token string
	holds func(a, b operand) bool
}

func less(a, b operand) bool { return cmp.Less(a.key, b.key) || a.number < b.number }
func same(a, b operand) bool { return a == b }

// relations lists longer tokens before their prefixes.
var relations = []relation{
	{"=", same},
	{"<>", func(a, b operand) bool { return a != b }},
	{"<=", func(a, b operand) bool { return less(a, b) || a == b }},
	{">=", func(a, b operand) bool { return less(b, a) || a == b }},
	{"<", less},
	{">", func(a, b operand) bool { return less(b, a) }},
}

// comparison reads
//
//	parameter (relation (literal | parameter) | ["NOT"] "IN" "{" literals "}" | ["NOT"] "LIKE" (text | parameter))
func (p *ruleParser) comparison() (Expr, error) {
	p.next()
	start := p.at
	left, err := p.parameter()
	if err != nil {
		return Expr{}, err
	}
	negated := p.accept("NOT")
	var e Expr
	switch {
	case p.accept("IN"):
		e, err = p.membership(left)
	case p.accept("LIKE"):
		if d := p.domain(left); d.numeric {
			return Expr{}, p.errorAt(start, "LIKE compares text, but the values of %s are numbers; use =, <, > or IN", d.name)
		}
		e, err = p.compare(left, relation{"LIKE", func(a, b operand) bool { return compilePattern(b.key, false).Match(a.key) }})
	case negated:
		return Expr{}, p.unexpected("IN or LIKE after NOT")
	default:
		i := slices.IndexFunc(relations, func(r relation) bool { return p.accept(r.token) })
		if i < 0 {
			return Expr{}, p.unexpected("one of =, <>, <, <=, >, >=, IN and LIKE")
		}
		e, err = p.compare(left, relations[i])
	}
	if negated {
		e = Not(e)
	}
	return e, err
}

func (p *ruleParser) parameter() (int, error) {
	if err := p.expect("[", "a parameter in square brackets, as in [OS]"); err != nil {
		return 0, err
	}
	name, err := p.until(']')
	if err != nil {
		return 0, err
	}
	return p.find(name)
}

func (p *ruleParser) compare(left int, r relation) (Expr, error) {
	d := p.domain(left)
	isParameter := strings.HasPrefix(p.next(), "[")
	at := p.at
	if !isParameter {
		literal, err := p.literal(left, r.token == "=" || r.token == "<>")
		if err != nil {
			return Expr{}, err
		}
		e, err := p.table(at, []int{left}, func(v []Code) bool { return r.holds(d.operands[v[0]], literal) })
		if err == nil && r.token != "=" && r.token != "<>" && constant(e.Holds) {
			p.warnAt(at, func() string {
				return fmt.Sprintf("the comparison is %t for every value of %s", e.Holds[0], d.name)
			})
		}
		return e, err
	}
	right, err := p.parameter()
	if err != nil {
		return Expr{}, err
	}
	other := p.domain(right)
	if right == left {
		return Expr{}, p.errorAt(at, "%s is compared with itself; name another parameter or a value", d.name)
	}
	if other.numeric != d.numeric {
		return Expr{}, p.errorAt(at, "%s and %s cannot be compared, since one holds numbers and the other text", d.name, other.name)
	}
	return p.table(at, []int{left, right}, func(v []Code) bool { return r.holds(d.operands[v[0]], other.operands[v[1]]) })
}

func constant(holds []bool) bool { return !slices.Contains(holds, !holds[0]) }

func (p *ruleParser) membership(parameter int) (Expr, error) {
	if err := p.expect("{", `a list in braces, as in {"a", "b"}`); err != nil {
		return Expr{}, err
	}
	listed := map[operand]bool{}
	for more := true; more; more = p.accept(",") {
		literal, err := p.literal(parameter, true)
		if err != nil {
			return Expr{}, err
		}
		listed[literal] = true
	}
	if err := p.expect("}", `"," or "}"`); err != nil {
		return Expr{}, err
	}
	operands := p.domain(parameter).operands
	return p.table(p.at-1, []int{parameter}, func(v []Code) bool { return listed[operands[v[0]]] })
}

var numberSyntax = regexp.MustCompile(`^[-+]?(?i:0x[0-9a-f]+|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|inf(?:inity)?\b)`)

// literal reads a number or quoted text of the parameter's type. If it should
// name a value and names none, that is legal in PICT, so only a warning.
func (p *ruleParser) literal(parameter int, shouldNameValue bool) (literal operand, err error) {
	d := p.domain(parameter)
	digits := numberSyntax.FindString(p.next())
	text := span{digits, p.at}
	switch {
	case digits != "" && d.numeric:
		p.take(len(digits))
		literal.number, _ = ParseNumber(digits)
	case digits != "":
		return literal, p.errorAt(p.at, `not every value of %s is a number, so it is compared as text; write "%s" in quotes`, d.name, digits)
	case !p.accept(`"`):
		return literal, p.unexpected(`a number, or text in straight double quotes`)
	case d.numeric:
		return literal, p.errorAt(text.at, "the values of %s are numbers; write a number without quotes", d.name)
	default:
		if text, err = p.until('"'); err != nil {
			return literal, err
		}
		literal.key = p.model.Key(text.text)
	}
	if shouldNameValue && !slices.Contains(d.operands, literal) {
		p.warnAt(text.at, func() string { return p.describeUnknownValue(parameter, text.text) })
	}
	return literal, nil
}
