package dnnf

import (
	"cmp"
	"context"
	"errors"

	"github.com/tway/tway/internal/sat"
)

// Budget is the work that may still be done, in steps of about a nanosecond.
type Budget struct {
	Steps int64
	// Spending, if set, hears now and then how many steps have been spent in all.
	Spending func(spent int64)

	spent, reported int64
}

// stepsPerReport is a few milliseconds.
const stepsPerReport = 5_000_000

// ErrOverBudget is the error of a problem that takes too many steps, or too much memory.
var ErrOverBudget = errors.New("over budget")

func (b *Budget) spend(steps int) {
	b.Steps -= int64(steps)
	b.spent += int64(steps)
}

// spendWorkOf charges what a solver has done since it was last charged.
func (b *Budget) spendWorkOf(solver *sat.Solver) {
	b.Steps -= solver.Work
	b.spent += solver.Work
	solver.Work = 0
}

// check returns an error if the work must end.
func (b *Budget) check(ctx context.Context) error {
	if b.Steps < 0 {
		return ErrOverBudget
	}
	if b.Spending != nil && b.spent-b.reported >= stepsPerReport {
		b.reported = b.spent
		b.Spending(b.spent)
	}
	return ctx.Err()
}

// solve looks for a solution with some literals, and leaves it on the solver's trail.
func (b *Budget) solve(ctx context.Context, solver *sat.Solver, literals ...sat.Literal) (solved bool, err error) {
	if solver.Assume(literals...) {
		solved, err = solver.SolveWithin(ctx, b.Steps)
	}
	b.spendWorkOf(solver)
	if errors.Is(err, sat.ErrTooHard) {
		return false, ErrOverBudget
	}
	return solved, cmp.Or(err, b.check(ctx))
}

// What each kind of work is charged. These are round figures, set so that a step
// takes about a nanosecond on public feature models; BenchmarkModelCountStep in
// package space gives its time on random rules. They decide when a compilation gives up.
const (
	stepsPerLoadedLiteral   = 60 // that is copied, sorted or filed
	stepsPerSortedNeighbour = 30
	stepsPerNeighbour       = 1
	stepsPerCandidate       = 300
	stepsPerSplit           = 200
	stepsPerVertex          = 20
	stepsPerValue           = 3
	stepsPerRule            = 10
	stepsPerLiteral         = 3
	stepsPerEdge            = 40 // with the counting that follows
	stepsPerEntry           = 500
)

// The memory of a compilation. The garbage collector may take as much again.
const (
	maxBytes      = 256 << 20
	bytesPerEntry = 64 // of the cache, besides its key
	bytesPerEdge  = 32 // with the counts that follow
)

// The branching heuristic. A change to these changes the graph, and so seeded draws.
const (
	// rulesPerDepth is how many open rules make up for a level of depth. On public feature
	// models, 1 took up to 25 times as long as 10, and depth alone about a third longer.
	rulesPerDepth = 10
	// maxClique is the most vertices that a rule joins pair by pair, and maxFillDegree the most
	// neighbours whose missing edges are counted. They keep the decomposition from taking cubic time.
	maxClique     = 64
	maxFillDegree = 150
)
