package space

import (
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/sat"
	"github.com/tway/tway/model"
)

// Clauses is some parameters and their rules, compiled for package sat.
//
// A parameter of two values is one variable, which is true for the second. Any other
// has a variable for each value. A nested condition gets an auxiliary variable that
// implies it, as in Plaisted and Greenbaum, "A structure-preserving clause form
// translation" (1986). The variables of inputs come first, then those of outputs.
type Clauses struct {
	sat.Formula
	// Parameters are in ascending order. An index into them is a place.
	Parameters []int
	// InputLiterals is the number of literals that belong to inputs.
	InputLiterals int

	space         *Space
	first         []sat.Literal // by place: of its first variable
	domainClauses int           // how many clauses come before those of the rules
	// If any value is negative, these imply that there is at most one, and none.
	oneNegative, noNegative []sat.Literal
}

// newClauses gives each of the parameters exactly one value. They have no rules yet.
func (s *Space) newClauses(parameters []int) *Clauses {
	f := &Clauses{Parameters: parameters, space: s, first: make([]sat.Literal, len(parameters))}
	for place, p := range parameters {
		f.first[place] = sat.Positive(f.Variables())
		for range variablesFor(s.size(p)) {
			f.NewVariable()
		}
		if p < s.inputs() {
			f.InputLiterals = 2 * f.Variables()
		}
	}
	var values, negatives []sat.Literal
	for _, p := range parameters {
		values = values[:0]
		for v := range model.Code(s.size(p)) {
			values = append(values, f.Literal(p, v))
			if s.IsNegative(p, v) {
				negatives = append(negatives, values[v])
			}
		}
		f.Add(values...)
		f.atMostOne(values)
	}
	f.limitNegatives(negatives)
	f.domainClauses, _ = f.Size()
	return f
}

// variablesFor is the number of variables of a parameter with so many values.
func variablesFor(values int) int {
	if values == 2 {
		return 1
	}
	return values
}

// inputs returns the first of the Parameters.
func (f *Clauses) inputs() []int {
	inputs, _ := slices.BinarySearch(f.Parameters, f.space.inputs())
	return f.Parameters[:inputs]
}

// compile returns the clauses of some rules, over the parameters that they mention at least.
func (s *Space) compile(parameters, rules []int) *Clauses {
	f := s.newClauses(parameters)
	for _, r := range rules {
		f.require(&s.Model.Rules[r].Expr, true, nil)
	}
	return f
}

// Literal returns the literal which says that a parameter has a value.
func (f *Clauses) Literal(parameter int, value model.Code) sat.Literal {
	place := f.space.placeOf[parameter]
	// That is the place in the parameter's component, which most clauses are of.
	if place >= len(f.Parameters) || f.Parameters[place] != parameter {
		place = f.findPlace(parameter)
	}
	return f.LiteralAt(place, value)
}

func (f *Clauses) findPlace(parameter int) int {
	if len(f.Parameters) == len(f.space.placeOf) {
		return parameter
	}
	place, _ := slices.BinarySearch(f.Parameters, parameter)
	return place
}

// LiteralAt is Literal for the parameter at a place.
func (f *Clauses) LiteralAt(place int, value model.Code) sat.Literal {
	if f.space.size(f.Parameters[place]) == 2 {
		return f.first[place] + 1 - sat.Literal(value)
	}
	return f.first[place] + 2*sat.Literal(value)
}

// valueOf is the inverse of LiteralAt.
func (f *Clauses) valueOf(place int, l sat.Literal) model.Code {
	if f.space.size(f.Parameters[place]) == 2 {
		return model.Code(f.first[place] + 1 - l)
	}
	return model.Code((l - f.first[place]) / 2)
}

// AppendFilled appends the literals of a test's filled cells.
func (f *Clauses) AppendFilled(literals []sat.Literal, test []model.Code) []sat.Literal {
	for place, p := range f.Parameters {
		if test[p] != model.Empty {
			literals = append(literals, f.LiteralAt(place, test[p]))
		}
	}
	return literals
}

// Values returns, by place, the values that a solution gives the parameters.
func (f *Clauses) Values(solution bitset.Set) []model.Code {
	values := make([]model.Code, len(f.Parameters))
	for place := range values {
		for !solution.Has(int(f.LiteralAt(place, values[place]))) {
			values[place]++
		}
	}
	return values
}

// NegativeLimit returns what to assume, if anything, for at most one negative value or for none.
func (f *Clauses) NegativeLimit(allowOne bool) []sat.Literal {
	if allowOne {
		return f.oneNegative
	}
	return f.noNegative
}

func (f *Clauses) limitNegatives(negatives []sat.Literal) {
	if len(negatives) == 0 {
		return
	}
	one, none := f.NewVariable(), f.NewVariable()
	f.oneNegative = []sat.Literal{one}
	f.noNegative = []sat.Literal{none}
	for _, l := range negatives {
		f.Add(none.Not(), l.Not())
	}
	f.atMostOne(negatives, one.Not())
}

// atMostOne allows one of the literals, or more if one of unless holds. Long
// lists are chained through auxiliary variables to stay linear.
func (f *Clauses) atMostOne(literals []sat.Literal, unless ...sat.Literal) {
	var earlier []sat.Literal
	for i, literal := range literals {
		if len(earlier) == maxPairwise && i < len(literals)-1 {
			anyEarlier := f.NewVariable()
			for _, e := range earlier {
				f.Add(e.Not(), anyEarlier)
			}
			earlier = append(earlier[:0], anyEarlier)
		}
		for _, e := range earlier {
			f.Add(append([]sat.Literal{e.Not(), literal.Not()}, unless...)...)
		}
		earlier = append(earlier, literal)
	}
}

// needsEveryPart reports whether an AND or an OR has the wanted truth only if all its parts do.
func needsEveryPart(e *model.Expr, want bool) bool { return (e.Op == model.OpAnd) == want }

// require gives e the wanted truth, unless one of the given literals holds.
func (f *Clauses) require(e *model.Expr, want bool, unless []sat.Literal) {
	switch {
	case e.Op == model.OpNot:
		f.require(&e.Args[0], !want, unless)
	case e.Op == model.OpTable && len(e.Parameters) > 1:
		f.requireTable(e, want, unless)
	case e.Op != model.OpTable && needsEveryPart(e, want):
		for i := range e.Args {
			f.require(&e.Args[i], want, unless)
		}
	default:
		const usualSize = 16
		clause := append(make([]sat.Literal, 0, usualSize), unless...)
		f.Add(f.appendAlternatives(clause, e, want)...)
	}
}

// requireTable is require for a truth table. For each choice of all its
// parameters but the last, a clause says which values the last may have.
func (f *Clauses) requireTable(e *model.Expr, want bool, unless []sat.Literal) {
	last := len(e.Parameters) - 1
	values := make([]model.Code, last)
	for row := range slices.Chunk(e.Holds, e.Sizes[last]) {
		if slices.Contains(row, !want) {
			literals := slices.Clone(unless)
			for i, v := range values {
				literals = append(literals, f.Literal(e.Parameters[i], v).Not())
			}
			f.Add(f.appendValues(literals, e.Parameters[last], row, want)...)
		}
		model.Advance(values, e.Sizes[:last])
	}
}

// appendAlternatives appends literals of which any gives e the wanted truth.
func (f *Clauses) appendAlternatives(literals []sat.Literal, e *model.Expr, want bool) []sat.Literal {
	switch {
	case e.Op == model.OpNot:
		return f.appendAlternatives(literals, &e.Args[0], !want)
	case e.Op == model.OpTable && len(e.Parameters) == 1:
		return f.appendValues(literals, e.Parameters[0], e.Holds, want)
	case e.Op != model.OpTable && !needsEveryPart(e, want):
		for i := range e.Args {
			literals = f.appendAlternatives(literals, &e.Args[i], want)
		}
		return literals
	}
	auxiliary := f.NewVariable()
	f.require(e, want, []sat.Literal{auxiliary.Not()})
	return append(literals, auxiliary)
}

// appendValues appends literals of which any gives a parameter a value v with holds[v] as wanted.
func (f *Clauses) appendValues(literals []sat.Literal, parameter int, holds []bool, want bool) []sat.Literal {
	unwanted := slices.Index(holds, !want)
	onlyOneUnwanted := unwanted >= 0 && !slices.Contains(holds[unwanted+1:], !want)
	if onlyOneUnwanted {
		return append(literals, f.Literal(parameter, model.Code(unwanted)).Not())
	}
	for v := range holds {
		if holds[v] == want {
			literals = append(literals, f.Literal(parameter, model.Code(v)))
		}
	}
	return literals
}
