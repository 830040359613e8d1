package cost_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tway/tway/covering/internal/construct"
	"github.com/tway/tway/covering/internal/cost"
	"github.com/tway/tway/covering/internal/ipog"
	"github.com/tway/tway/covering/internal/problem"
	"github.com/tway/tway/covering/internal/search"
	"github.com/tway/tway/covering/internal/sequence"
	"github.com/tway/tway/covering/internal/setcover"
	"github.com/tway/tway/covering/internal/shrink"
	"github.com/tway/tway/internal/oracle"
	"github.com/tway/tway/internal/orders"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/model"
)

// steps is what each search is given. No case can meet its lower bound, so all are spent.
const steps = 500 * cost.Millisecond

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newRandom() *rand.Rand { return rand.New(rand.NewPCG(1, 0)) }

// reportPer reports the nanoseconds of each of the units in one iteration.
func reportPer(b *testing.B, units int64, unit string) {
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(units), "ns/"+unit)
}

// shape is k parameters of v values at strength t, with any rules.
type shape struct {
	t, k, v int
	rules   string
}

func (s shape) String() string {
	return fmt.Sprintf("t=%d,k=%d,v=%d,rules=%t", s.t, s.k, s.v, s.rules != "")
}

func (s shape) pose(b *testing.B) *problem.Problem {
	m := must(model.Parse(oracle.Plain(slices.Repeat([]int{s.v}, s.k)...).Text() + s.rules))
	sp := must(problem.NewSpace(b.Context(), m))
	return must(problem.Pose(b.Context(), sp, m.Demand(s.t).Layers(), problem.EmptySuite(m), nil))[0]
}

// The last three fall in the three ranges of cost.CountUpdate.
var shapes = []shape{
	{t: 2, k: 30, v: 6},
	{t: 2, k: 30, v: 6, rules: "[p0] <> [p1] OR [p2] < [p3]; [p3] <> [p4]; [p4] <= [p5];"},
	{t: 3, k: 20, v: 4},
	{t: 3, k: 50, v: 4},
	{t: 4, k: 30, v: 4},
}

// cost.MaxGrowWork is in the unit that this reports: one set of parameters in one test.
func BenchmarkGrow(b *testing.B) {
	for _, s := range shapes {
		b.Run(s.String(), func(b *testing.B) {
			p := s.pose(b)
			for b.Loop() {
				must(ipog.Grow(b.Context(), p, nil, search.Silent))
			}
			// The limit is applied beforehand, so it goes by the fewest tests that there could be.
			reportPer(b, int64(p.LowerBound())*p.TuplesPerTest(), "set")
		})
	}
}

func BenchmarkShrink(b *testing.B) {
	for _, s := range shapes {
		b.Run(s.String(), func(b *testing.B) {
			p := s.pose(b)
			rows := must(ipog.Grow(b.Context(), p, nil, search.Silent))
			for b.Loop() {
				options := shrink.Options{Steps: steps, WeightPeriod: 30, Random: newRandom(), Progress: search.Silent}
				shrink.Shrink(b.Context(), p, rows, options)
			}
			reportPer(b, steps, "step")
		})
	}
}

func BenchmarkMaximizeCoverage(b *testing.B) {
	for _, s := range shapes[:3] {
		b.Run(s.String(), func(b *testing.B) {
			p := s.pose(b)
			rows := must(ipog.Grow(b.Context(), p, nil, search.Silent))
			for b.Loop() {
				shrink.MaximizeCoverage(b.Context(), p, problem.CloneRows(rows[:len(rows)/2]), steps, newRandom())
			}
			reportPer(b, steps, "step")
		})
	}
}

// The limit on rows is too low for the search to succeed.
func BenchmarkStarters(b *testing.B) {
	for b.Loop() {
		searches := construct.Searches(3, 40, 4, 140, 1)
		searches[len(searches)-1].Improve(b.Context(), steps)
	}
	reportPer(b, steps, "step")
}

// The first is for cover starters, and the others for hash families.
func BenchmarkClimb(b *testing.B) {
	for _, s := range []shape{{t: 2, k: 30, v: 16}, {t: 3, k: 90, v: 4}, {t: 5, k: 17, v: 5}} {
		b.Run(s.String(), func(b *testing.B) {
			const rowLimit = 20_000
			var spent int64
			for b.Loop() {
				goal := construct.Goal{Strength: s.t, Columns: s.k, Symbols: s.v}
				spent = construct.NewClimb(goal, rowLimit, 1, 1).Persist(b.Context(), steps)
			}
			reportPer(b, spent, "step")
		})
	}
}

// randomRows returns the tuples of random tests, and a cost of 1 for each test.
func randomRows(p *problem.Problem, n int) (setcover.Union, []int64) {
	random := newRandom()
	tests := make([][]model.Code, n)
	for i := range tests {
		for _, values := range p.Values {
			tests[i] = append(tests[i], values[random.IntN(len(values))])
		}
	}
	return setcover.Union{setcover.NewTuples(p.Layers[0].Ranking, tests)}, slices.Repeat([]int64{1}, n)
}

// cost.MaxReduceWork is in the unit that this reports.
func BenchmarkIndexRows(b *testing.B) {
	const rows = 20_000
	p := shape{t: 3, k: 20, v: 4}.pose(b)
	items, costs := randomRows(p, rows)
	for b.Loop() {
		must(setcover.New(b.Context(), items, costs))
	}
	reportPer(b, rows*p.TuplesPerTest(), "set")
}

// Few rows take local search alone, and many a beam search too. The time includes
// the stages before those, which are short beside them.
func BenchmarkSetCover(b *testing.B) {
	for _, rows := range []int{1000, 20_000} {
		b.Run(fmt.Sprint("rows=", rows), func(b *testing.B) {
			items, costs := randomRows(shape{t: 2, k: 20, v: 4}.pose(b), rows)
			options := setcover.Options{Steps: func(int) int64 { return steps }, UnitCosts: true, Progress: search.Silent}
			for b.Loop() {
				instance := must(setcover.New(b.Context(), items, costs))
				if _, _, err := instance.Minimize(b.Context(), options); err != nil {
					b.Fatal(err)
				}
			}
			reportPer(b, steps, "step")
		})
	}
}

// Two searches run side by side, so this needs two idle cores.
func BenchmarkSequences(b *testing.B) {
	var events []string
	for i := range 20 {
		events = append(events, fmt.Sprint("e", i))
	}
	m := must(model.Events(events, false))
	for _, consecutive := range []bool{false, true} {
		b.Run(fmt.Sprint("consecutive=", consecutive), func(b *testing.B) {
			sp := must(space.New(b.Context(), m))
			goal := orders.Goal{Order: model.NewOrder(m), Strength: 3, Consecutive: consecutive}
			tally := must(orders.NewTally(b.Context(), sp, goal))
			for b.Loop() {
				must(sequence.Solve(b.Context(), sp, tally, sequence.Options{Steps: steps}))
			}
			reportPer(b, steps, "step")
		})
	}
}
