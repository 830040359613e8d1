package space

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tway/tway/model"
)

const tangledParameters, tangledValues = 60, 3

// tangledSpace has random rules that each forbid a pair, but never one with the first value of both.
func tangledSpace(b *testing.B, rules int) *Space {
	random := rand.New(rand.NewPCG(1, 1))
	var text strings.Builder
	for p := range tangledParameters {
		fmt.Fprintf(&text, "p%d: 0, 1, 2\n", p)
	}
	for range rules {
		pair := random.Perm(tangledParameters)[:2]
		fmt.Fprintf(&text, "IF [p%d] = %d THEN [p%d] <> %d;\n", pair[0], 1+random.IntN(tangledValues-1), pair[1], random.IntN(tangledValues))
	}
	m, err := model.Parse(text.String())
	if err != nil {
		b.Fatal(err)
	}
	s, err := New(b.Context(), m)
	if err != nil {
		b.Fatal(err)
	}
	return s
}

func randomPair(random *rand.Rand, pair model.Tuple) model.Tuple {
	const half = tangledParameters / 2
	return append(pair[:0],
		model.Choice{Parameter: random.IntN(half), Value: model.Code(random.IntN(tangledValues))},
		model.Choice{Parameter: half + random.IntN(half), Value: model.Code(random.IntN(tangledValues))})
}

// BenchmarkRepair should give about 1 ns/work, if workPerRule and workPerParameter are right.
func BenchmarkRepair(b *testing.B) {
	const repairs = 2000
	for _, rules := range []int{60, 250} {
		b.Run(fmt.Sprint(rules, " rules"), func(b *testing.B) {
			s := tangledSpace(b, rules)
			r := s.NewRepairer()
			random := rand.New(rand.NewPCG(2, 2))
			test := make([]model.Code, tangledParameters)
			var pair model.Tuple
			gaveUp := 0
			for b.Loop() {
				for range repairs {
					pair = randomPair(random, pair)
					if r.Impose(test, s.nothingFixed, pair) == GaveUp {
						gaveUp++
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(r.Work), "ns/work")
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*repairs), "ns/repair")
			b.ReportMetric(100*float64(gaveUp)/float64(b.N*repairs), "%gave-up")
		})
	}
}

// BenchmarkSolve gives the time of the questions that BenchmarkRepair answers without the solver.
func BenchmarkSolve(b *testing.B) {
	const questions = 2000
	s := tangledSpace(b, 250)
	solver := s.components[0].solver
	random := rand.New(rand.NewPCG(2, 2))
	test := s.EmptyTest()
	var pair model.Tuple
	for b.Loop() {
		for range questions {
			copy(test, s.nothingFixed)
			pair = randomPair(random, pair)
			for _, c := range pair {
				test[c.Parameter] = c.Value
			}
			if _, err := solver.solve(b.Context(), test, false); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*questions), "ns/question")
}

// BenchmarkCores gives the time to find the cores of up to three values, and the witnesses that it takes.
func BenchmarkCores(b *testing.B) {
	s := tangledSpace(b, 250)
	var search *coreSearch
	for b.Loop() {
		search = newCoreSearch(s, s.components[0])
		if err := search.findUpTo(b.Context(), 3); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(len(search.cores)), "cores")
	b.ReportMetric(float64(len(search.witnesses[0])), "witnesses")
}

// BenchmarkModelCountStep spends a tenth of ModelCountBudget on rules that it does not suffice for.
func BenchmarkModelCountStep(b *testing.B) {
	const budget = ModelCountBudget / 10
	s := tangledSpace(b, 250)
	for b.Loop() {
		if count, err := s.CountModels(b.Context(), budget); err != nil || count.Exact {
			b.Fatal("the budget was not spent", err)
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()*1e9/float64(b.N)/budget, "ns/step")
}
