package heaviest

// The search maximises the weight that a fixed number of valid tests cover. Its move puts
// one value into a test, and repairs the test until the rules hold again. First the tests are
// built in turn, each by hill climbing on what the earlier ones leave. Then moves are taken at
// random, by threshold accepting (Dueck and Scheuer, 1990): one is undone if it loses more than
// a threshold, which falls from phase to phase. The best tests at the end of any phase are kept.

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/model"
)

const (
	// The threshold starts at the median loss of some trial moves, and loses an eighth in each phase: to about a 600th.
	phases         = 48
	thresholdDecay = 8
	trialMoves     = 200
	maxClimbPasses = 4 // over the values of one test; later ones seldom gain
	stepsPerTuple  = 2
	stepsPerMove   = 400
	// settledSteps are those for each test and value after which a small search gains no more.
	settledSteps = 3_000_000
)

// Options guide Maximize.
type Options struct {
	// Fixed holds the cells that the first tests must keep.
	Fixed [][]model.Code
	// KeepPolarity lets no test gain or lose its negative value.
	KeepPolarity bool
	// Steps are spent once the tests are built.
	Steps    int64
	Seed     uint64
	Progress func(done float64)
}

type searcher struct {
	*Table
	Options
	repairer *space.Repairer
	random   *rand.Rand
	choices  []model.Choice // every value of an input that has several

	// tests are those that the table counts. Between moves, each of trials equals its test.
	tests, trials [][]model.Code
	negative      []bool       // by test
	nothingFixed  []model.Code // an empty test
	undo          model.Tuple  // what the last move replaced
	moves         int64
}

// Maximize returns as many valid tests as it is given, which cover as much weight or more.
// The end of ctx ends the search, and is no error.
func (t *Table) Maximize(ctx context.Context, tests [][]model.Code, options Options) ([][]model.Code, error) {
	s, err := t.newSearcher(context.WithoutCancel(ctx), tests, options)
	if err != nil || len(s.choices) == 0 {
		return tests, err
	}
	t.reset()
	for _, test := range s.tests {
		t.earned(test, t.cover)
	}
	best, mostWeight := cloneAll(s.tests), t.covered
	keepIfBest := func() {
		if t.covered > mostWeight {
			best, mostWeight = cloneAll(s.tests), t.covered
		}
	}
	s.build(ctx)
	keepIfBest()
	if options.Steps > 0 {
		s.anneal(ctx, keepIfBest)
	}
	for row := range s.tests {
		s.climb(ctx, row)
	}
	keepIfBest()
	return best, nil
}

func cloneAll(tests [][]model.Code) [][]model.Code { return lists.Map(tests, slices.Clone) }

func (t *Table) newSearcher(ctx context.Context, tests [][]model.Code, options Options) (*searcher, error) {
	s := &searcher{
		Table:        t,
		Options:      options,
		repairer:     t.space.NewRepairer(),
		random:       rand.New(rand.NewPCG(options.Seed, 0)),
		nothingFixed: t.space.EmptyTest(),
	}
	s.Fixed = cloneAll(options.Fixed) // a repair writes to them
	for _, test := range tests {
		// A repair needs the outputs too.
		whole, err := s.repairer.Complete(ctx, test)
		if err != nil {
			return nil, err
		}
		s.tests = append(s.tests, slices.Clone(whole))
		s.negative = append(s.negative, t.space.Negatives(whole) > 0)
	}
	s.trials = cloneAll(s.tests)
	for p, size := range t.space.Layout.Sizes {
		for value := 0; size > 1 && value < size; value++ {
			s.choices = append(s.choices, model.Choice{Parameter: p, Value: model.Code(value)})
		}
	}
	return s, nil
}

// build makes the most of each test in turn, as if the later ones were not there.
func (s *searcher) build(ctx context.Context) {
	s.reset()
	for row, test := range s.tests {
		s.earned(test, s.cover)
		s.climb(ctx, row)
	}
}

// climb takes the moves in one test that gain weight.
func (s *searcher) climb(ctx context.Context, row int) {
	for range maxClimbPasses {
		before := s.covered
		for _, choice := range s.choices {
			if ctx.Err() != nil {
				return
			}
			s.try(row, choice, -1)
		}
		if s.covered == before {
			return
		}
	}
}

func (s *searcher) anneal(ctx context.Context, afterPhase func()) {
	threshold := s.medianLoss()
	steps := min(s.Steps, settledSteps*int64(len(s.tests))*int64(len(s.choices)))
	for phase := range phases {
		s.Progress(float64(phase) / phases)
		lastStep := s.work() + steps/phases
		for s.work() < lastStep && ctx.Err() == nil {
			s.tryAtRandom(s.random.Int64N(threshold + 1))
		}
		afterPhase()
		threshold -= threshold / thresholdDecay
	}
}

func (s *searcher) work() int64 {
	return stepsPerTuple*s.visited + stepsPerMove*s.moves + s.repairer.Work
}

// medianLoss is that of the random moves that lose weight.
func (s *searcher) medianLoss() int64 {
	losses := []int64{0}
	for range trialMoves {
		if loss := s.tryAtRandom(0); loss > 0 {
			losses = append(losses, loss)
		}
	}
	slices.Sort(losses)
	return losses[len(losses)/2]
}

func (s *searcher) tryAtRandom(maxLoss int64) (loss int64) {
	row := s.random.IntN(len(s.tests))
	return s.try(row, s.choices[s.random.IntN(len(s.choices))], maxLoss)
}

// try makes a move, and undoes it if it loses more weight than is allowed. The loss is 0 if there is no such move.
func (s *searcher) try(row int, choice model.Choice, maxLoss int64) (loss int64) {
	s.moves++
	test, trial := s.tests[row], s.trials[row]
	if test[choice.Parameter] == choice.Value || s.repairer.Impose(trial, s.fixedIn(row), model.Tuple{choice}) != space.Found {
		return 0
	}
	s.undo = s.undo[:0]
	for _, change := range s.repairer.Changes() {
		s.undo = append(s.undo, model.Choice{Parameter: change.Parameter, Value: test[change.Parameter]})
	}
	wasNegative, negatives := s.negative[row], s.negativesInTrial(row)
	if negatives > 1 || s.KeepPolarity && wasNegative != (negatives > 0) {
		s.restore(trial)
		return 0
	}
	before := s.covered
	s.adopt(row, negatives > 0)
	loss = before - s.covered
	if loss > maxLoss {
		s.restore(trial)
		s.adopt(row, wasNegative)
	}
	return loss
}

func (s *searcher) fixedIn(row int) []model.Code {
	if row < len(s.Fixed) {
		return s.Fixed[row]
	}
	return s.nothingFixed
}

// negativesInTrial counts them only if the test had one, or a changed cell has.
func (s *searcher) negativesInTrial(row int) int {
	trial := s.trials[row]
	isNegative := func(c model.Choice) bool { return s.space.IsNegative(c.Parameter, trial[c.Parameter]) }
	if !s.negative[row] && !slices.ContainsFunc(s.undo, isNegative) {
		return 0
	}
	return s.space.Negatives(trial)
}

func (s *searcher) restore(trial []model.Code) {
	for _, old := range s.undo {
		trial[old.Parameter] = old.Value
	}
}

// adopt makes a test equal to its trial, which differs only in the cells of the last move.
func (s *searcher) adopt(row int, negative bool) {
	test, trial := s.tests[row], s.trials[row]
	masked := negative || s.negative[row]
	s.negative[row] = negative
	if masked {
		s.earned(test, s.uncover)
		copy(test, trial)
		s.earned(test, s.cover)
		return
	}
	for _, old := range s.undo {
		p := old.Parameter
		if p >= len(s.space.Layout.Sizes) || test[p] == trial[p] {
			test[p] = trial[p] // an output forms no tuples
			continue
		}
		s.through(test, p, s.uncover)
		test[p] = trial[p]
		s.through(test, p, s.cover)
	}
}
