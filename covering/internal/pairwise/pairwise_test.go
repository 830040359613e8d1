package pairwise

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tway/tway/covering/internal/cost"
	"github.com/tway/tway/covering/internal/problem"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/oracle"
	"github.com/tway/tway/internal/pairs"
	"github.com/tway/tway/internal/sat"
	"github.com/tway/tway/model"
)

// example is a model with the inputs of all its valid tests, found by brute force.
type example struct {
	text  string
	valid [][]int
}

// randomClauses returns a Boolean model, mostly of implications, whose last few variables are hidden.
func randomClauses(random *rand.Rand) example {
	variables := 5 + random.IntN(7)
	shown := variables - random.IntN(4)
	clauses := make([][]int, 1+random.IntN(2*variables))
	text := fmt.Sprintf("p cnf %d %d\nc p show", variables, len(clauses))
	for v := range shown {
		text += fmt.Sprint(" ", v+1)
	}
	text += " 0\n"
	for i := range clauses {
		for _, v := range random.Perm(variables)[:2+random.IntN(2)*random.IntN(3)] {
			clauses[i] = append(clauses[i], (v+1)*(2*random.IntN(2)-1))
		}
		text += strings.Trim(fmt.Sprint(clauses[i]), "[]") + " 0\n"
	}
	e := example{text: text}
	for assignment := range 1 << variables {
		holds := func(l int) bool { return (assignment>>(max(l, -l)-1)&1 == 1) == (l > 0) }
		if !slices.ContainsFunc(clauses, func(clause []int) bool { return !slices.ContainsFunc(clause, holds) }) {
			e.valid = append(e.valid, lists.Map(lists.UpTo(shown), func(v int) int { return assignment >> v & 1 }))
		}
	}
	return e
}

// eachExample runs a check on Boolean and many-valued models that have a valid test and two inputs.
func eachExample(t *testing.T, check func(t *testing.T, e example, job Job, random *rand.Rand)) {
	for seed := range 240 {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		e := randomClauses(random)
		if seed%2 == 0 {
			om := oracle.NewRandom(seed).Model()
			for _, negative := range om.Negative {
				clear(negative)
			}
			e = example{om.Text(), om.Valid()}
		}
		if len(e.valid) == 0 || len(e.valid[0]) < 2 {
			continue
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			m, err := model.Parse(e.text)
			if err != nil {
				t.Fatal(err)
			}
			sp, err := problem.NewSpace(t.Context(), m)
			if err != nil {
				t.Fatal(err)
			}
			if !sp.SuitsPairwise() {
				t.Skip("a parameter has too many values")
			}
			check(t, e, Job{Space: sp, Given: problem.EmptySuite(m), Seed: uint64(seed)}, random)
			if t.Failed() {
				t.Log(e.text)
			}
		})
	}
}

// cover runs a job, and checks that its tests are valid.
func (e example) cover(t *testing.T, job Job, steps int64) (*Suite, [][]int) {
	job.Steps = func(int64) int64 { return steps }
	suite, err := job.Cover(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var tests [][]int
	for _, codes := range suite.Tests {
		test := lists.Map(codes[:len(e.valid[0])], func(c model.Code) int { return int(c) })
		if !slices.ContainsFunc(e.valid, func(valid []int) bool { return slices.Equal(valid, test) }) {
			t.Errorf("%v is not valid", test)
		}
		tests = append(tests, test)
	}
	return suite, tests
}

func pairsIn(tests [][]int) map[[4]int]bool {
	held := map[[4]int]bool{}
	for _, test := range tests {
		for p, a := range test {
			for q, b := range test[:p] {
				if a != oracle.Empty && b != oracle.Empty {
					held[[4]int{p, a, q, b}] = true
				}
			}
		}
	}
	return held
}

func TestMoreStepsNeverGiveMoreRowsNorPassTheBound(t *testing.T) {
	eachExample(t, func(t *testing.T, e example, job Job, _ *rand.Rand) {
		fewest, bound := len(e.valid), 0
		for _, steps := range []int64{0, cost.Millisecond, 5 * cost.Millisecond} {
			suite, tests := e.cover(t, job, steps)
			if got, want := len(pairsIn(tests)), len(pairsIn(e.valid)); got != want {
				t.Errorf("%d of %d pairs are covered", got, want)
			}
			if len(tests) > fewest || suite.LowerBound < bound || suite.LowerBound > len(tests) {
				t.Errorf("%d tests and the bound %d, after %d and %d", len(tests), suite.LowerBound, fewest, bound)
			}
			fewest, bound = len(tests), suite.LowerBound
		}
	})
}

func TestNoValidTestHoldsTwoOfTheClique(t *testing.T) {
	eachExample(t, func(t *testing.T, e example, job Job, _ *rand.Rand) {
		var err error
		if job.model, err = job.Space.Pairwise(t.Context()); err != nil {
			t.Fatal(err)
		}
		job.rarity = pairs.Rarities(job.model.Conflicts)
		job.solver = sat.NewSolver(&job.model.Formula)
		needed := job.model.Feasible()
		rows, err := job.build(t.Context(), needed.Clone(), job.rarity, len(e.valid))
		if err != nil {
			t.Fatal(err)
		}
		im := job.newImprover(t.Context(), needed, rows, job.largestPairing(needed))
		im.improve(t.Context(), cost.Millisecond, func(float64) {})
		holders := make([]int, len(im.bounder.clique))
		for _, test := range e.valid {
			var literals []sat.Literal
			for p, value := range test {
				literals = append(literals, job.model.Literal(p, model.Code(value)))
			}
			held := 0
			for i, pair := range im.bounder.clique {
				if slices.Contains(literals, pair[0]) && slices.Contains(literals, pair[1]) {
					holders[i]++
					held++
				}
			}
			if held > 1 {
				t.Fatalf("%v holds %d of the clique", test, held)
			}
		}
		if len(holders) == 0 || slices.Contains(holders, 0) {
			t.Errorf("the members have %v valid tests", holders)
		}
	})
}

// partialTests returns valid tests with some cells emptied.
func (e example) partialTests(job Job, n int, random *rand.Rand) (tests [][]int, codes [][]model.Code) {
	for range n {
		test := slices.Clone(e.valid[random.IntN(len(e.valid))])
		cells := job.Space.EmptyTest()
		for p, value := range test {
			if random.IntN(3) == 0 {
				test[p] = oracle.Empty
			} else {
				cells[p] = model.Code(value)
			}
		}
		tests = append(tests, test)
		codes = append(codes, cells)
	}
	return tests, codes
}

func TestExtendsKeepsSeedRowsAndHeedsTheBudget(t *testing.T) {
	eachExample(t, func(t *testing.T, e example, job Job, random *rand.Rand) {
		old, oldCodes := e.partialTests(job, random.IntN(8), random)
		job.Given = job.Given.With(oldCodes)
		_, job.SeedRows = e.partialTests(job, random.IntN(3), random)
		if random.IntN(2) == 0 {
			job.Budget = len(job.SeedRows) + 1 + random.IntN(3)
		}
		suite, tests := e.cover(t, job, cost.Millisecond)
		for i, seed := range job.SeedRows {
			if !problem.Agrees(seed, suite.Tests[i]) {
				t.Errorf("%v does not hold the seed row %v", tests[i], seed)
			}
		}
		missing := len(pairsIn(e.valid)) - len(pairsIn(slices.Concat(old, tests)))
		if missing > 0 && !suite.OverBudget || job.Budget > 0 && len(tests) > job.Budget {
			t.Errorf("%d tests miss %d pairs, with a budget of %d", len(tests), missing, job.Budget)
		}
	})
}
