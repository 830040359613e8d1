package model

import (
	"slices"
	"strings"
)

// addConstraint reads a constraint. As in UVL's own grammar, every operator groups from the left:
//
//	constraint  = implication {"<=>" implication}
//	implication = disjunction {"=>" disjunction}
//	disjunction = conjunction {"|" conjunction}
//	conjunction = operand {"&" operand}
//	operand     = {"!"} (name | "(" constraint ")")
func (p *uvlParser) addConstraint(tokens []span) error {
	if at := slices.IndexFunc(tokens, isComparison); at >= 0 {
		return p.errorAt(tokens[at].at, "this compares numbers or texts, but %s", beyondBoolean)
	}
	c := p.newUVLCursor(tokens)
	e, err := p.constraint(c)
	if err != nil {
		return err
	}
	if err := c.expectEnd("&, |, =>, <=> or the end of the constraint"); err != nil {
		return err
	}
	start := tokens[0].at
	p.require(start, e, constraintText(p.text[start:c.end]))
	return nil
}

func isComparison(token span) bool {
	return slices.Contains([]string{"==", "!=", "<", "<=", ">", ">="}, token.text)
}

// operands reads what stands between the uses of one operator.
func (c *uvlCursor) operands(operator string, operand func(*uvlCursor) (Expr, error)) ([]Expr, error) {
	var args []Expr
	for {
		e, err := operand(c)
		if err != nil {
			return nil, err
		}
		args = append(args, e)
		if !c.accept(operator) {
			return args, nil
		}
	}
}

func (p *uvlParser) constraint(c *uvlCursor) (Expr, error) {
	at := c.peek().at
	sides, err := c.operands("<=>", p.implication)
	if err != nil {
		return Expr{}, err
	}
	e := sides[0]
	for _, side := range sides[1:] {
		if e, err = p.equivalence(at, e, side); err != nil {
			return Expr{}, err
		}
	}
	return e, nil
}

func (p *uvlParser) implication(c *uvlCursor) (Expr, error) {
	at := c.peek().at
	sides, err := c.operands("=>", p.disjunction)
	if err != nil {
		return Expr{}, err
	}
	if len(sides) > MaxNesting {
		return Expr{}, p.errorAt(at, "a chain of implications may have up to %d links", MaxNesting)
	}
	if len(sides) > 2 {
		p.warnAt(at, func() string {
			return `UVL reads "A => B => C" as "(A => B) => C"; add parentheses to show what is meant`
		})
	}
	e := sides[0]
	for _, side := range sides[1:] {
		e = Or(Not(e), side)
	}
	return e, nil
}

func (p *uvlParser) disjunction(c *uvlCursor) (Expr, error) {
	args, err := c.operands("|", p.conjunction)
	return Or(args...), err
}

func (p *uvlParser) conjunction(c *uvlCursor) (Expr, error) {
	args, err := c.operands("&", p.operand)
	return And(args...), err
}

func (p *uvlParser) operand(c *uvlCursor) (Expr, error) {
	negated := false
	for c.accept("!") {
		negated = !negated
	}
	e, err := p.atom(c)
	if negated {
		e = Not(e)
	}
	return e, err
}

// atom needs no limit on its depth, since the brackets have one.
func (p *uvlParser) atom(c *uvlCursor) (Expr, error) {
	if c.accept("(") {
		e, err := p.constraint(c)
		if err == nil && !c.accept(")") {
			err = c.unexpected("&, |, =>, <=> or )")
		}
		return e, err
	}
	name, err := c.name()
	if err != nil {
		return Expr{}, err
	}
	if _, isFeature := p.indexes[spelling(name.text)]; !isFeature {
		name.text = strings.TrimPrefix(name.text, p.namespace+".")
	}
	return p.selected(name)
}
