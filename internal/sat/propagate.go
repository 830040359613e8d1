package sat

// clauseRef is where a clause's header starts in Solver.clauses.
type clauseRef int32

// A header holds the clause's size and its glue: the levels that it spanned when it was learnt.
const (
	sizeField = iota
	glueField
	resumeField // for bringForward
	headerSize
)

// watch is a clause that need not be looked at while its blocker is true.
type watch struct {
	blocker Literal
	clause  clauseRef
}

// What propagation adds to Solver.Work.
const (
	workPerLiteral     = 16 // with its backtracking
	workPerImplication = 1
	workPerWatch       = 4
)

// literalsOf returns a clause. The first two literals are watched, and if it is a reason, the first is true.
func (s *Solver) literalsOf(ref clauseRef) []Literal {
	return s.clauses[ref+headerSize:][:s.clauses[ref+sizeField]]
}

// after returns the clause that follows one.
func (s *Solver) after(ref clauseRef) clauseRef {
	return ref + headerSize + clauseRef(s.clauses[ref+sizeField])
}

// attach adds a clause of two literals or more, and returns it as the reason for its first.
func (s *Solver) attach(clause []Literal, glue int) reason {
	first, second := clause[0], clause[1]
	if len(clause) == 2 {
		s.implied[first.Not()] = append(s.implied[first.Not()], second)
		s.implied[second.Not()] = append(s.implied[second.Not()], first)
		return byLiteral(second)
	}
	ref := clauseRef(len(s.clauses))
	s.clauses = append(s.clauses, Literal(len(clause)), Literal(glue), 0)
	s.clauses = append(s.clauses, clause...)
	s.watches[first] = append(s.watches[first], watch{blocker: second, clause: ref})
	s.watches[second] = append(s.watches[second], watch{blocker: first, clause: ref})
	return reason(ref)
}

// propagate assigns all that the clauses force. It is false at a conflict.
func (s *Solver) propagate() bool {
	for s.propagated < len(s.trail) {
		l := s.trail[s.propagated]
		s.propagated++
		implied := s.implied[l]
		s.Work += int64(workPerLiteral + workPerImplication*len(implied))
		for _, consequence := range implied {
			switch s.truth[consequence] {
			case unassigned:
				s.assign(consequence, byLiteral(l.Not()))
			case isFalse:
				s.conflictPair = [2]Literal{consequence, l.Not()}
				s.conflict = s.conflictPair[:]
				return false
			case isTrue:
			}
		}
		if len(s.watches[l.Not()]) > 0 && !s.visitWatches(l.Not()) {
			return false
		}
	}
	return true
}

// visitWatches finds each clause that watches a newly false literal another to
// watch (Moskewicz and others, "Chaff", 2001). One that has none forces its other
// watched literal, or is a conflict.
func (s *Solver) visitWatches(falsified Literal) bool {
	truth := s.truth
	watches := s.watches[falsified]
	s.Work += int64(workPerWatch * len(watches))
	kept := 0
nextWatch:
	for i, w := range watches {
		if truth[w.blocker] == isTrue {
			watches[kept] = w
			kept++
			continue
		}
		clause := s.literalsOf(w.clause)
		other := clause[0] ^ clause[1] ^ falsified
		w.blocker = other
		if truth[other] == isTrue {
			watches[kept] = w
			kept++
			continue
		}
		clause[0] = other
		if len(clause) > longClause {
			s.bringForward(w.clause)
		}
		for k := 2; k < len(clause); k++ {
			if replacement := clause[k]; truth[replacement] != isFalse {
				clause[1] = replacement
				clause[k] = falsified
				s.watches[replacement] = append(s.watches[replacement], w)
				s.Work += int64(2*workPerWatch + k)
				continue nextWatch
			}
		}
		clause[1] = falsified
		watches[kept] = w
		kept++
		if truth[other] == isFalse {
			kept += copy(watches[kept:], watches[i+1:])
			s.watches[falsified] = watches[:kept]
			s.conflict = clause
			return false
		}
		s.assign(other, reason(w.clause))
	}
	s.watches[falsified] = watches[:kept]
	return true
}

// longClause is a round figure, above the clauses of most rules and below those of large ranges.
const longClause = 256

// bringForward moves a literal that is not false, if there is one, to just after the watched
// ones. It looks on from where it last found one, or else a clause whose literals turn false one by
// one would take quadratic time (Gent, "Optimal implementation of watched literals", 2013).
func (s *Solver) bringForward(ref clauseRef) {
	unwatched := s.literalsOf(ref)[2:]
	resume := int(s.clauses[ref+resumeField])
	for i := range unwatched {
		s.Work++
		if k := (resume + i) % len(unwatched); s.truth[unwatched[k]] != isFalse {
			unwatched[0], unwatched[k] = unwatched[k], unwatched[0]
			s.clauses[ref+resumeField] = Literal(k)
			return
		}
	}
}
