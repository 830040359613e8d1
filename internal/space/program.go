package space

import "github.com/tway/tway/model"

// program is the rules as jumping code: a comparison names the next to make if it holds, and the next
// if it fails, as a compiler does for && and ||. That is quicker than walking their trees.
//
// Negations are pushed down to the comparisons, so a rule only gains when one of those holds.
// It is therefore True if it holds with every unknown comparison failing, and False if it fails with every one holding.
type program struct {
	starts      []address // by rule
	comparisons []comparison
}

// address is an index into the comparisons, or an end.
type address int32

const (
	ruleHolds address = -1
	ruleFails address = -2
)

type comparison struct {
	// values has a bit for each value of the parameter for which it holds, unless there is a table.
	values    uint64
	parameter int32
	negated   bool        // of the table
	table     *model.Expr // for several parameters, or more values than fit in a word

	ifHolds, ifFails address
}

func newProgram(rules []model.Rule) *program {
	p := &program{starts: make([]address, len(rules))}
	for r := range rules {
		p.starts[r] = p.compile(&rules[r].Expr, false, ruleHolds, ruleFails)
	}
	return p
}

// compile adds the code of a condition or its negation, and returns where that starts.
func (p *program) compile(e *model.Expr, negated bool, ifHolds, ifFails address) address {
	switch e.Op {
	case model.OpTable:
		p.comparisons = append(p.comparisons, newComparison(e, negated, ifHolds, ifFails))
		return address(len(p.comparisons) - 1)
	case model.OpNot:
		return p.compile(&e.Args[0], !negated, ifHolds, ifFails)
	}
	// The last part is compiled first, so that each knows where the next starts.
	if needsEveryPart(e, !negated) {
		for i := len(e.Args) - 1; i >= 0; i-- {
			ifHolds = p.compile(&e.Args[i], negated, ifHolds, ifFails)
		}
		return ifHolds
	}
	for i := len(e.Args) - 1; i >= 0; i-- {
		ifFails = p.compile(&e.Args[i], negated, ifHolds, ifFails)
	}
	return ifFails
}

func newComparison(table *model.Expr, negated bool, ifHolds, ifFails address) comparison {
	c := comparison{negated: negated, ifHolds: ifHolds, ifFails: ifFails}
	if len(table.Parameters) != 1 || len(table.Holds) > 64 {
		c.table = table
		return c
	}
	c.parameter = int32(table.Parameters[0])
	for value, holds := range table.Holds {
		if holds != negated {
			c.values |= 1 << value
		}
	}
	return c
}

// holds runs a rule on a test. A comparison with an empty cell has the outcome ifUnknown.
func (p *program) holds(rule int32, test []model.Code, ifUnknown bool) bool {
	at := p.starts[rule]
	for at >= 0 {
		c := &p.comparisons[at]
		outcome := ifUnknown
		if c.table == nil {
			if value := test[c.parameter]; value != model.Empty {
				outcome = c.values>>(value&63)&1 != 0
			}
		} else if truth := c.table.Eval(test); truth != model.Unknown {
			outcome = (truth == model.True) != c.negated
		}
		at = c.ifFails
		if outcome {
			at = c.ifHolds
		}
	}
	return at == ruleHolds
}
