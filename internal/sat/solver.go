package sat

import "github.com/tway/tway/internal/bitset"

// Solver holds a partial assignment to a formula's variables, with all that unit
// propagation draws from it. It is not safe for concurrent use.
//
// The assignment is a trail of literals, in levels. Level 0 holds what the formula
// implies by itself. Assume and Try each open a level, and Backtrack closes levels.
// What is assumed binds the search, and what is only tried does not.
type Solver struct {
	// Work grows by about the nanoseconds that each step takes.
	Work int64

	clauses     []Literal   // a header and the literals of each clause of three or more
	firstLearnt clauseRef   // the clauses from here on may be forgotten
	implied     [][]Literal // by literal: what it implies through clauses of two
	watches     [][]watch   // by literal: the clauses to visit when it turns false
	occurrences [][]watch   // by literal: the formula's clauses that hold it; made for the first Repair

	truth       []truth   // by literal
	causes      []cause   // by variable
	preferred   []Literal // by variable: the literal to decide, which is the last that it had
	trail       []Literal
	levelStarts []int32 // by level, from 1: where it starts in the trail
	propagated  int     // how much of the trail has been propagated
	assumed     int     // the last level that Assume opened

	conflict      []Literal  // all false, if the last level is inconsistent
	conflictPair  [2]Literal // the memory of a conflict of two
	refuted       Literal    // the assumption that was false already, if that is why the last level is inconsistent
	contradictory bool       // the formula itself has no solution
	learntUnits   []Literal  // to be added at level 0, when the solver is next there

	order       order
	learner     learner
	learntCount int
	learntLimit int
}

type truth int8

const (
	unassigned truth = iota
	isTrue
	isFalse
)

// cause says when and why a variable got its value.
type cause struct {
	level  int32
	reason reason
}

// reason is a clauseRef, or decided, or the false literal of a clause of two as byLiteral gives it.
type reason int32

const decided reason = -1

func byLiteral(l Literal) reason { return -2 - reason(l) }

func (r reason) literal() Literal { return Literal(-2 - r) }

// NewSolver returns a solver at level 0.
func NewSolver(f *Formula) *Solver {
	s := &Solver{
		truth:       make([]truth, 2*f.variables),
		causes:      make([]cause, f.variables),
		preferred:   make([]Literal, f.variables),
		trail:       make([]Literal, 0, f.variables),
		order:       newOrder(f.variables),
		learner:     learner{seen: make([]bool, f.variables)},
		learntLimit: firstLearntLimit,
	}
	for v := range s.preferred {
		s.preferred[v] = Positive(v).Not()
	}
	s.reserve(f)
	for clause := range f.Clauses() {
		switch len(clause) {
		case 0:
			s.contradictory = true
		case 1:
			s.learntUnits = append(s.learntUnits, clause[0])
		default:
			s.attach(clause, 0)
		}
	}
	s.firstLearnt = clauseRef(len(s.clauses))
	s.addUnits()
	return s
}

// reserve makes room for the clauses, so that their lists seldom have to grow.
func (s *Solver) reserve(f *Formula) {
	implications := make([]int32, len(s.truth))
	occurrences := make([]int32, len(s.truth))
	size := 0
	for clause := range f.Clauses() {
		if len(clause) == 2 {
			implications[clause[0].Not()]++
			implications[clause[1].Not()]++
		} else if len(clause) > 2 {
			size += headerSize + len(clause)
			for _, l := range clause {
				occurrences[l]++
			}
		}
	}
	s.clauses = make([]Literal, 0, size)
	s.implied = carve[Literal](implications)
	s.watches = carve[watch](occurrences)
}

// Level is the number of open levels.
func (s *Solver) Level() int { return len(s.levelStarts) }

// Trail returns the true literals, oldest first, until the next change.
func (s *Solver) Trail() []Literal { return s.trail }

// IsTrue reports whether a literal is on the trail.
func (s *Solver) IsTrue(l Literal) bool { return s.truth[l] == isTrue }

// IsFalse reports whether a literal's opposite is on the trail.
func (s *Solver) IsFalse(l Literal) bool { return s.truth[l] == isFalse }

// Assignment returns the true literals as a set.
func (s *Solver) Assignment() bitset.Set {
	literals := bitset.New(len(s.truth))
	for _, l := range s.trail {
		literals.Add(int(l))
	}
	return literals
}

// Prefer makes the search try a literal before its opposite, until the variable is next assigned.
func (s *Solver) Prefer(l Literal) { s.preferred[l.Variable()] = l }

// Assume opens a level on which all the literals hold. If propagation refutes them
// it is false, and then only Blame may be called until the level is closed.
func (s *Solver) Assume(literals ...Literal) bool {
	s.openLevel()
	s.assumed = s.Level()
	s.conflict = nil
	s.refuted = noLiteral
	if s.contradictory {
		return false
	}
	for _, l := range literals {
		switch s.truth[l] {
		case unassigned:
			s.assign(l, decided)
		case isFalse:
			s.refuted = l
			return false
		case isTrue:
		}
	}
	return s.propagate()
}

// Try makes a literal true, on a level of its own, unless propagation refutes it.
func (s *Solver) Try(l Literal) bool {
	if s.truth[l] != unassigned {
		return s.truth[l] == isTrue
	}
	s.openLevel()
	s.assign(l, decided)
	if s.propagate() {
		return true
	}
	s.Backtrack(s.Level() - 1)
	return false
}

// Forbid goes back to level 0, and adds that one literal, or two together, cannot hold.
// It is for what the formula implies but propagation does not see. Of two, neither may be forced.
func (s *Solver) Forbid(literals ...Literal) {
	s.Backtrack(0)
	if len(literals) == 2 {
		s.attach([]Literal{literals[0].Not(), literals[1].Not()}, 0)
		return
	}
	s.learntUnits = append(s.learntUnits, literals[0].Not())
	s.addUnits()
}

// Backtrack closes the levels above the given one.
func (s *Solver) Backtrack(level int) {
	if level >= s.Level() {
		return
	}
	start := int(s.levelStarts[level])
	for _, l := range s.trail[start:] {
		s.truth[l] = unassigned
		s.truth[l.Not()] = unassigned
		s.preferred[l.Variable()] = l
	}
	s.order.rewind()
	s.trail = s.trail[:start]
	s.propagated = start
	s.levelStarts = s.levelStarts[:level]
	s.assumed = min(s.assumed, level)
	if level == 0 && len(s.learntUnits) > 0 {
		s.addUnits()
	}
}

func (s *Solver) openLevel() { s.levelStarts = append(s.levelStarts, int32(len(s.trail))) }

func (s *Solver) assign(l Literal, why reason) {
	s.truth[l] = isTrue
	s.truth[l.Not()] = isFalse
	s.causes[l.Variable()] = cause{level: int32(len(s.levelStarts)), reason: why}
	s.trail = append(s.trail, l)
}

// addUnits puts the clauses of one literal on level 0.
func (s *Solver) addUnits() {
	for _, l := range s.learntUnits {
		switch s.truth[l] {
		case unassigned:
			s.assign(l, decided)
		case isFalse:
			s.contradictory = true
		case isTrue:
		}
	}
	s.learntUnits = s.learntUnits[:0]
	if !s.propagate() {
		s.contradictory = true
	}
}
