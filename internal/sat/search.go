package sat

import (
	"context"
	"errors"
	"math/bits"
	"slices"
)

// The policy of the search. The figures are the customary ones, not fitted here.
const (
	// MaxWork is the most Work that one Solve may take: about half a minute.
	MaxWork = 20_000_000_000
	// restartUnit is the conflicts in the shortest run between restarts.
	restartUnit = 100
	// The number of learnt clauses at which half are forgotten starts at firstLearntLimit, and grows each time.
	firstLearntLimit = 2000
	learntLimitStep  = 300
)

// ErrTooHard is the error of a search that has taken all the Work that it may.
var ErrTooHard = errors.New("the search for a solution gave up")

// Solve reports whether the assumptions, which propagation has not refuted, are
// part of a solution. If so, the trail is one. It keeps what was tried as far as
// the conflicts that it meets allow. If not, only Blame may be called until the
// level of the last assumptions is closed.
func (s *Solver) Solve(ctx context.Context) (bool, error) {
	return s.SolveWithin(ctx, MaxWork)
}

// SolveWithin is Solve with another limit on its Work.
func (s *Solver) SolveWithin(ctx context.Context, work int64) (bool, error) {
	if s.contradictory {
		return false, nil
	}
	workLimit := s.Work + work
	for run := 1; ; run++ {
		solved, answered := s.search(restartUnit * luby(run))
		if answered {
			return solved, nil
		}
		if err := ctx.Err(); err != nil {
			return false, err
		}
		if s.Work > workLimit {
			return false, ErrTooHard
		}
	}
}

// luby returns the i-th term, from 1, of 1 1 2 1 1 2 4 … (Luby, Sinclair and
// Zuckerman, "Optimal speedup of Las Vegas algorithms", 1993).
func luby(i int) int {
	for {
		half := 1 << (bits.Len(uint(i)) - 1)
		if i == 2*half-1 {
			return half
		}
		i -= half - 1
	}
}

// search decides and learns. After so many conflicts it restarts, with no answer.
func (s *Solver) search(conflicts int) (solved, answered bool) {
	for {
		if !s.propagate() {
			if s.Level() <= s.assumed {
				s.contradictory = s.Level() == 0
				return false, true
			}
			s.learn()
			conflicts--
			continue
		}
		if len(s.trail) == len(s.causes) {
			return true, true
		}
		if conflicts <= 0 {
			s.Backtrack(s.assumed)
			return false, false
		}
		if s.learntCount > s.learntLimit {
			s.forget()
		}
		decision := s.nextDecision()
		s.openLevel()
		s.assign(decision, decided)
	}
}

// forget drops the half of the learnt clauses that have the most glue (Audemard and
// Simon, "Predicting learnt clauses quality in modern SAT solvers", 2009), but for
// those that are reasons. The others move up, and keep their watched literals.
func (s *Solver) forget() {
	var glues []Literal
	for ref := s.firstLearnt; int(ref) < len(s.clauses); ref = s.after(ref) {
		glues = append(glues, s.clauses[ref+glueField])
	}
	s.learntLimit += learntLimitStep
	s.learntCount = 0
	if len(glues) == 0 {
		return
	}
	slices.Sort(glues)
	median := glues[len(glues)/2]
	for l, watches := range s.watches {
		s.watches[l] = slices.DeleteFunc(watches, func(w watch) bool { return w.clause >= s.firstLearnt })
	}
	learnt := slices.Clone(s.clauses[s.firstLearnt:])
	s.clauses = s.clauses[:s.firstLearnt]
	oldRef := s.firstLearnt
	for len(learnt) > 0 {
		size, glue := learnt[sizeField], learnt[glueField]
		clause := learnt[headerSize:][:size]
		why := &s.causes[clause[0].Variable()].reason
		isReason := s.IsTrue(clause[0]) && *why == reason(oldRef)
		if isReason {
			*why = s.attach(clause, int(glue))
			s.learntCount++
		} else if glue < median {
			s.attach(clause, int(glue))
			s.learntCount++
		}
		learnt = learnt[headerSize+size:]
		oldRef += headerSize + clauseRef(size)
	}
	s.Work += int64(len(s.clauses))
}
