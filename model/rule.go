package model

import "slices"

// Rule is a condition that every test must meet.
type Rule struct {
	Text string // as written, on one line
	Line int
	Expr Expr
}

// Op is the kind of an Expr.
type Op uint8

// The kinds of Expr. Every comparison is worked out in advance into a table,
// so that the engines never see names, numbers or patterns.
const (
	OpTable Op = iota
	OpAnd
	OpOr
	OpNot
)

// Expr is a condition on a test.
type Expr struct {
	Op   Op
	Args []Expr // of OpAnd, OpOr and OpNot
	// An OpTable looks up the values of Parameters, which have Sizes values
	// each, in Holds. The last parameter varies fastest.
	Parameters []int
	Sizes      []int
	Holds      []bool

	// unknown is 1 + the index of the model's UnknownValue that this table stands for, or 0.
	unknown int
}

// Truth is the result of a condition on a test that may have empty cells.
type Truth uint8

// The truths, ordered so that AND is the minimum and OR the maximum.
const (
	False Truth = iota
	Unknown
	True
)

// Eval decides the condition as far as the test's filled cells plainly do.
func (e *Expr) Eval(test []Code) Truth {
	switch e.Op {
	case OpTable:
		at := 0
		for i, p := range e.Parameters {
			if test[p] == Empty {
				return Unknown
			}
			at = at*e.Sizes[i] + int(test[p])
		}
		if e.Holds[at] {
			return True
		}
		return False
	case OpAnd:
		truth := True
		for i := 0; i < len(e.Args) && truth != False; i++ {
			truth = min(truth, e.Args[i].Eval(test))
		}
		return truth
	case OpOr:
		truth := False
		for i := 0; i < len(e.Args) && truth != True; i++ {
			truth = max(truth, e.Args[i].Eval(test))
		}
		return truth
	}
	return True - e.Args[0].Eval(test)
}

// Scope returns the parameters that the condition mentions, ascending.
func (e *Expr) Scope() []int {
	scope := e.appendParameters(make([]int, 0, len(e.Parameters)+len(e.Args)))
	slices.Sort(scope)
	return slices.Compact(scope)
}

func (e *Expr) appendParameters(parameters []int) []int {
	parameters = append(parameters, e.Parameters...)
	for i := range e.Args {
		parameters = e.Args[i].appendParameters(parameters)
	}
	return parameters
}

// Not is the opposite of e.
func Not(e Expr) Expr { return Expr{Op: OpNot, Args: []Expr{e}} }

// And holds when all of args do.
func And(args ...Expr) Expr { return join(OpAnd, args) }

// Or holds when any of args does.
func Or(args ...Expr) Expr { return join(OpOr, args) }

// equivalent holds when both a and b do, or neither.
func equivalent(a, b Expr) Expr { return And(Or(Not(a), b), Or(a, Not(b))) }

func join(op Op, args []Expr) Expr {
	if len(args) == 1 {
		return args[0]
	}
	return Expr{Op: op, Args: args}
}

// Table returns a condition on some parameters, all different. It calls holds
// once for every combination of their values.
func (m *Model) Table(parameters []int, holds func(values []Code) bool) Expr {
	e := Expr{Op: OpTable, Parameters: parameters}
	cells := 1
	for _, p := range parameters {
		e.Sizes = append(e.Sizes, len(m.Parameters[p].Values))
		cells *= len(m.Parameters[p].Values)
	}
	e.Holds = make([]bool, cells)
	values := make([]Code, len(parameters))
	for at := range e.Holds {
		e.Holds[at] = holds(values)
		Advance(values, e.Sizes)
	}
	return e
}

// Advance steps values to the next combination, the last varying fastest. After
// the final one it starts again and returns false.
func Advance(values []Code, sizes []int) bool {
	for i := len(values) - 1; i >= 0; i-- {
		values[i]++
		if int(values[i]) < sizes[i] {
			return true
		}
		values[i] = 0
	}
	return false
}

// size counts the nodes of the expression.
func (e *Expr) size() int {
	size := 1
	for i := range e.Args {
		size += e.Args[i].size()
	}
	return size
}
