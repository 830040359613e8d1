package sat

import "github.com/tway/tway/internal/bitset"

// Repair extends the trail until it is a solution when the unassigned variables
// take the values that they have in a known one. It takes time in proportion to
// what changes, where Solve takes it in proportion to the formula. It is false if
// it meets a dead end, which does not show that there is no solution.
//
// Only a clause with a literal that was true in the known solution and is now false
// can be broken. Repair mends each such clause by trying its literals, from the
// lowest cost of changing that variable. The costs may be nil, or too few: the rest are 0.
func (s *Solver) Repair(known bitset.Set, costs []int32) bool { return s.RepairFrom(0, known, costs) }

// RepairFrom is Repair for a known solution that has so many literals from the start of the trail.
func (s *Solver) RepairFrom(settled int, known bitset.Set, costs []int32) bool {
	if s.occurrences == nil {
		s.listOccurrences()
	}
	if s.Level() == 0 {
		return true
	}
	for at := max(settled, int(s.levelStarts[0])); at < len(s.trail); at++ {
		l := s.trail[at]
		if known.Has(int(l)) {
			continue
		}
		occurrences := s.occurrences[l.Not()]
		s.Work += int64(2 * len(occurrences))
		for i := range occurrences {
			o := &occurrences[i]
			if !s.holdsWith(known, o.blocker) && !s.findBlocker(known, o) && !s.mend(o.clause, costs) {
				return false
			}
		}
	}
	return true
}

// listOccurrences leaves out clauses of two, which propagation mends, and those that always hold.
func (s *Solver) listOccurrences() {
	counts := make([]int32, len(s.truth))
	var refs []clauseRef
nextClause:
	for ref := clauseRef(0); ref < s.firstLearnt; ref = s.after(ref) {
		for _, l := range s.literalsOf(ref) {
			if s.IsTrue(l) && s.levelOf(l) == 0 {
				continue nextClause
			}
		}
		refs = append(refs, ref)
		for _, l := range s.literalsOf(ref) {
			counts[l]++
		}
	}
	s.occurrences = carve[watch](counts)
	for _, ref := range refs {
		for _, l := range s.literalsOf(ref) {
			s.occurrences[l] = append(s.occurrences[l], watch{blocker: l, clause: ref})
		}
	}
}

// holdsWith reports whether a literal holds when the unassigned variables are as in a known solution.
func (s *Solver) holdsWith(known bitset.Set, l Literal) bool {
	return s.truth[l] == isTrue || s.truth[l] == unassigned && known.Has(int(l))
}

// findBlocker looks in a clause for a literal that holdsWith a known solution, and remembers it for the next time.
func (s *Solver) findBlocker(known bitset.Set, occurrence *watch) bool {
	s.Work += 3 * workPerWatch
	for _, l := range s.literalsOf(occurrence.clause) {
		if s.holdsWith(known, l) {
			occurrence.blocker = l
			return true
		}
	}
	return false
}

// mend makes a clause true by its cheapest literal that propagation allows.
func (s *Solver) mend(ref clauseRef, costs []int32) bool {
	for {
		cheapest := s.cheapestLiteral(ref, costs)
		if cheapest == noLiteral {
			return false
		}
		if s.Try(cheapest) {
			return true
		}
		if !s.Try(cheapest.Not()) {
			return false
		}
	}
}

// cheapestLiteral returns a literal of a clause that is true, or else the cheapest unassigned one, or noLiteral.
func (s *Solver) cheapestLiteral(ref clauseRef, costs []int32) Literal {
	cheapest, leastCost := noLiteral, int32(0)
	for _, l := range s.literalsOf(ref) {
		if s.IsTrue(l) {
			return l
		}
		cost := int32(0)
		if l.Variable() < len(costs) {
			cost = costs[l.Variable()]
		}
		if !s.IsFalse(l) && (cheapest == noLiteral || cost < leastCost) {
			cheapest = l
			leastCost = cost
		}
	}
	return cheapest
}

// Repaired returns a known solution with the trail laid over it.
func (s *Solver) Repaired(known bitset.Set) bitset.Set {
	solution := append(bitset.Set(nil), known...)
	s.LayOver(solution, 0)
	return solution
}

// LayOver is Repaired in place, for a solution that has so many literals from the start of the trail.
func (s *Solver) LayOver(solution bitset.Set, settled int) {
	for _, l := range s.trail[settled:] {
		solution.Add(int(l))
		solution.Remove(int(l.Not()))
	}
}
