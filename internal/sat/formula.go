package sat

import (
	"iter"
	"slices"
)

// Literal is a variable or its negation. Variable v has the literals 2v, which
// says that it is true, and 2v+1.
type Literal int32

const noLiteral Literal = -1

// Positive returns the literal that says that a variable is true.
func Positive(variable int) Literal { return Literal(2 * variable) }

// Not returns the opposite literal.
func (l Literal) Not() Literal { return l ^ 1 }

// Variable returns the number of the literal's variable, from 0.
func (l Literal) Variable() int { return int(l >> 1) }

// Formula is a conjunction of clauses. The zero value has none, and no variables.
// Once it is built, any number of solvers may share it.
type Formula struct {
	variables int
	literals  []Literal // of one clause after another
	ends      []int32   // by clause
}

// NewVariable adds a variable, and returns its positive literal.
func (f *Formula) NewVariable() Literal {
	f.variables++
	return Positive(f.variables - 1)
}

// Variables is the number of variables.
func (f *Formula) Variables() int { return f.variables }

// Size is the number of clauses, and of the literals in them.
func (f *Formula) Size() (clauses, literals int) { return len(f.ends), len(f.literals) }

// Add requires one of the literals to hold. A clause that always holds is left out.
func (f *Formula) Add(literals ...Literal) {
	start := len(f.literals)
	f.literals = append(f.literals, literals...)
	clause := f.literals[start:]
	slices.Sort(clause)
	clause = slices.Compact(clause)
	for i := 1; i < len(clause); i++ {
		if clause[i] == clause[i-1].Not() {
			f.literals = f.literals[:start]
			return
		}
	}
	f.literals = f.literals[:start+len(clause)]
	f.ends = append(f.ends, int32(len(f.literals)))
}

// Clauses yields each clause, with its literals in ascending order. They must not be changed.
func (f *Formula) Clauses() iter.Seq[[]Literal] {
	return func(yield func([]Literal) bool) {
		start := int32(0)
		for _, end := range f.ends {
			if !yield(f.literals[start:end:end]) {
				return
			}
			start = end
		}
	}
}

// carve returns empty lists with the given capacities, all in one block of memory.
func carve[T any](capacities []int32) [][]T {
	total := 0
	for _, capacity := range capacities {
		total += int(capacity)
	}
	block := make([]T, total)
	lists := make([][]T, len(capacities))
	for i, capacity := range capacities {
		lists[i] = block[:0:capacity]
		block = block[capacity:]
	}
	return lists
}
