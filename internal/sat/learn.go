package sat

import "slices"

// learner is the memory of conflict analysis.
type learner struct {
	seen    []bool  // by variable
	visited []int32 // the variables that are seen
	clause  []Literal
	levels  []int32
	pair    [1]Literal
}

func (a *learner) see(l Literal) {
	a.seen[l.Variable()] = true
	a.visited = append(a.visited, int32(l.Variable()))
}

func (a *learner) forgetSeen() {
	for _, v := range a.visited {
		a.seen[v] = false
	}
	a.visited = a.visited[:0]
}

// workPerAnalysed is what a variable of a conflict adds to Solver.Work.
const workPerAnalysed = 60

func (s *Solver) levelOf(l Literal) int32 { return s.causes[l.Variable()].level }

// antecedents returns the false literals that forced a literal's variable, until the next call.
func (s *Solver) antecedents(l Literal) []Literal {
	switch why := s.causes[l.Variable()].reason; {
	case why == decided:
		return nil
	case why < decided:
		s.learner.pair[0] = why.literal()
		return s.learner.pair[:]
	default:
		return s.literalsOf(clauseRef(why))[1:]
	}
}

// learn adds a clause that explains the conflict, jumps back to where that clause
// forces a literal, but not past an assumption, and assigns the literal.
func (s *Solver) learn() {
	a := &s.learner
	s.resolveToFirstUIP()
	s.minimizeLearnt()
	s.Work += int64(workPerAnalysed * len(a.visited))
	s.order.promote(a.visited)
	a.forgetSeen()

	asserted := a.clause[0]
	if len(a.clause) == 1 {
		s.Backtrack(s.assumed)
		s.assign(asserted, decided)
		// It holds whatever is assumed, so no analysis need look behind it.
		s.causes[asserted.Variable()].level = 0
		s.learntUnits = append(s.learntUnits, asserted)
		return
	}
	// The literal of the highest level is the first to come free, so it is watched.
	for i := 2; i < len(a.clause); i++ {
		if s.levelOf(a.clause[i]) > s.levelOf(a.clause[1]) {
			a.clause[1], a.clause[i] = a.clause[i], a.clause[1]
		}
	}
	glue := s.glueOfLearnt()
	s.Backtrack(max(s.assumed, int(s.levelOf(a.clause[1]))))
	s.assign(asserted, s.attach(a.clause, glue))
	s.learntCount++
}

// resolveToFirstUIP resolves the conflict with the reasons of its literals, latest
// first, until one literal of the last level is left. That one starts the learnt clause.
func (s *Solver) resolveToFirstUIP() {
	a := &s.learner
	a.clause = append(a.clause[:0], noLiteral)
	lastLevel := int32(s.Level())
	unresolved := 0
	at := len(s.trail)
	for literals := s.conflict; ; literals = s.antecedents(s.trail[at]) {
		for _, l := range literals {
			level := s.levelOf(l)
			if a.seen[l.Variable()] || level == 0 {
				continue
			}
			a.see(l)
			if level == lastLevel {
				unresolved++
			} else {
				a.clause = append(a.clause, l)
			}
		}
		at--
		for !a.seen[s.trail[at].Variable()] {
			at--
		}
		unresolved--
		if unresolved == 0 {
			a.clause[0] = s.trail[at].Not()
			return
		}
	}
}

// minimizeLearnt drops the literals that the others imply (Sörensson and Biere, "Minimizing learned clauses", 2009).
func (s *Solver) minimizeLearnt() {
	const maxDepth = 3 // deeper searches seldom succeed, and would need their failures remembered
	a := &s.learner
	rest := slices.DeleteFunc(a.clause[1:], func(l Literal) bool { return s.followsFromSeen(l, maxDepth) })
	a.clause = a.clause[:1+len(rest)]
}

func (s *Solver) followsFromSeen(l Literal, depth int) bool {
	if depth == 0 || s.causes[l.Variable()].reason == decided {
		return false
	}
	for _, antecedent := range s.antecedents(l) {
		known := s.learner.seen[antecedent.Variable()] || s.levelOf(antecedent) == 0
		if !known && !s.followsFromSeen(antecedent, depth-1) {
			return false
		}
	}
	return true
}

// glueOfLearnt counts the levels in the learnt clause.
func (s *Solver) glueOfLearnt() int {
	a := &s.learner
	a.levels = a.levels[:0]
	for _, l := range a.clause {
		a.levels = append(a.levels, s.levelOf(l))
	}
	slices.Sort(a.levels)
	return len(slices.Compact(a.levels))
}

// Blame returns assumptions that cannot all hold, after Assume or Solve has found
// that some cannot. They are those that the proof used, which may be more than need be.
func (s *Solver) Blame() (blamed []Literal) {
	a := &s.learner
	defer a.forgetSeen()
	pending := slices.Clone(s.conflict)
	if s.refuted != noLiteral {
		blamed = append(blamed, s.refuted)
		pending = append(pending, s.refuted)
	}
	for len(pending) > 0 {
		l := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if a.seen[l.Variable()] || s.levelOf(l) == 0 {
			continue
		}
		a.see(l)
		if s.causes[l.Variable()].reason == decided {
			blamed = append(blamed, l.Not())
		}
		pending = append(pending, s.antecedents(l)...)
	}
	return blamed
}
