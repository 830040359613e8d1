package space

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// coreSearch finds the cores of a component, smallest first. They are the minimum
// forbidden tuples of Yu, Duan, Lei, Kacker and Kuhn, "Constraint handling in
// combinatorial test generation using forbidden tuples" (2015). That paper derives
// them from one another; this search finds them by elimination, asking the solver
// as little as it can.
//
// Its state is the cores so far and a suite of solutions, each a witness that
// all its tuples are feasible. A tuple is undecided if it holds no core and no
// witness covers it. A round lists such tuples as an audit lists gaps, and
// decides a sample of them: each gains a witness or becomes a core. It is minimal
// because every smaller core is known already. Witnesses are randomised, so each
// decides many other tuples too. A size is done after a round in which no worker had to
// sample, since it found so few undecided tuples that it decided them all.
//
// In layout, cores and witnesses, parameters are numbered by their place in the component.
type coreSearch struct {
	space     *Space
	component *component
	layout    *tuples.Layout

	completeUpTo int // the size up to which every core is known
	cores        []Core
	witnesses    [][]model.Code // by parameter, then row

	random *rand.Rand // affects only the speed
	// The order of questions varies with the number of processors. A repairer
	// and a solver of its own keep that from showing in anyone else's answers.
	repairer *Repairer
	solver   *solver
	partial  []model.Code // the tuple being decided, as a test
	witness  []model.Code // the test being made for it
}

func newCoreSearch(s *Space, c *component) *coreSearch {
	inputs := make([]model.Parameter, c.inputs)
	for i := range inputs {
		inputs[i] = s.Model.Parameters[c.parameters[i]]
	}
	layout := tuples.NewLayout(inputs, tuples.AsWritten)
	search := &coreSearch{
		space:     s,
		component: c,
		layout:    layout,
		random:    rand.New(rand.NewPCG(1, 1)),
		repairer:  s.NewRepairer(),
		partial:   s.EmptyTest(),
		witness:   s.EmptyTest(),
	}
	for _, value := range c.example {
		search.witnesses = append(search.witnesses, []model.Code{value})
	}
	if c.onlyNegative {
		search.cores = []Core{{Soft: true}}
	}
	return search
}

// continueFrom takes over the cores of up to so many values, and the witnesses of pairs.
func (s *coreSearch) continueFrom(small *pairSearch, size int) {
	s.completeUpTo = size
	s.cores = small.cores(size)
	for _, witness := range small.witnesses {
		for i, value := range small.clauses.Values(witness) {
			s.witnesses[i] = append(s.witnesses[i], value)
		}
	}
}

// findUpTo finds every core of up to t values.
func (s *coreSearch) findUpTo(ctx context.Context, t int) error {
	for s.completeUpTo < min(t, s.component.inputs) {
		if err := s.findOfSize(ctx, s.completeUpTo+1); err != nil {
			return err
		}
		s.completeUpTo++
	}
	return nil
}

func (s *coreSearch) findOfSize(ctx context.Context, size int) error {
	progress := s.space.coreProgress(size)
	// The number of rounds is not known, so each is shown as a third of what is left.
	left := 1.0
	for sampleSize := firstSampleSize; ; sampleSize *= 2 {
		start, span := 1-left, left/3
		left -= span
		samples, err := s.sampleUndecided(ctx, size, sampleSize, func(done float64) { progress(start + done*span/2) })
		if err != nil {
			return err
		}
		var sampled []model.Tuple
		for _, sample := range samples {
			sampled = append(sampled, sample.tuples...)
		}
		for i, tuple := range sampled {
			progress(start + (1+float64(i)/float64(len(sampled)))*span/2)
			if err := s.decide(ctx, tuple); err != nil {
				return err
			}
		}
		if !slices.ContainsFunc(samples, (*sample).skippedAny) {
			return nil
		}
	}
}

// sample is a systematic sample: every stride-th tuple of a stream. When it is
// full it drops every other tuple, and doubles the stride.
type sample struct {
	tuples   []model.Tuple
	capacity int
	stride   int64
	skip     int64 // how many tuples to pass over before the next is kept
}

func (s *sample) skippedAny() bool { return s.stride > 1 }

// offerMissing puts the missing tuples of the counter's i-th set through the sample.
func (s *sample) offerMissing(counter *SetCounter, i int) {
	missing := counter.Feasible[i] - counter.Covered[i]
	if missing <= s.skip {
		s.skip -= missing
		return
	}
	for rank := range counter.Missing(i).All() {
		if s.skip > 0 {
			s.skip--
		} else {
			s.keep(counter.Tuple(i, rank, nil))
		}
	}
}

func (s *sample) keep(tuple model.Tuple) {
	s.tuples = append(s.tuples, tuple)
	if len(s.tuples) > s.capacity {
		half := s.capacity / 2
		for i := range half {
			s.tuples[i] = s.tuples[2*i+1]
		}
		s.tuples = s.tuples[:half]
		s.stride *= 2
	}
	s.skip = s.stride - 1
}

// sampleUndecided returns, for each worker, a sample of the undecided tuples of t values.
func (s *coreSearch) sampleUndecided(ctx context.Context, t, capacity int, progress func(done float64)) ([]*sample, error) {
	index := tuples.NewIndex(s.layout, s.witnesses[:s.component.inputs])
	witnesses, err := index.Select(ctx, bitset.Full(len(s.witnesses[0])), t)
	if err != nil {
		return nil, err
	}
	oneComponent := make([]int, s.component.inputs)
	known := newExclusions(s.layout, oneComponent, s.cores)
	var samples []*sample
	err = s.layout.Sweep(ctx, s.layout.Order, t, progress, func() tuples.Visit {
		counter := known.NewSetCounter(witnesses, tuples.KeepTuples)
		undecided := &sample{capacity: capacity, stride: 1}
		samples = append(samples, undecided)
		return func(prefix []int) error {
			counter.Measure(prefix)
			for i := range counter.Lasts {
				undecided.offerMissing(counter, i)
			}
			return nil
		}
	})
	return samples, err
}

// decide adds a witness of the tuple, or else the tuple as a core.
func (s *coreSearch) decide(ctx context.Context, tuple model.Tuple) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	chosen := s.component.inModel(tuple)
	for _, choice := range chosen {
		s.partial[choice.Parameter] = choice.Value
	}
	defer func() {
		for _, choice := range chosen {
			s.partial[choice.Parameter] = model.Empty
		}
	}()
	if s.space.breaksRule(s.partial, chosen) {
		s.cores = append(s.cores, Core{Tuple: tuple})
		return nil
	}
	standing, err := s.findWitness(ctx, chosen)
	if err != nil {
		return err
	}
	if standing != Valid {
		s.cores = append(s.cores, Core{Tuple: tuple, Soft: standing == NeedsNegative})
		return nil
	}
	s.randomiseWitness()
	for i, p := range s.component.parameters {
		s.witnesses[i] = append(s.witnesses[i], s.witness[p])
	}
	return nil
}

// findWitness makes the witness a solution with the chosen values, by repairing
// an earlier one or else with the solver.
func (s *coreSearch) findWitness(ctx context.Context, chosen model.Tuple) (Standing, error) {
	c := s.component
	if !c.onlyNegative {
		s.loadRandomWitness()
		answer := s.repairer.Impose(s.witness, s.space.nothingFixed, chosen)
		if answer == Found {
			return Valid, nil
		}
		// Repair never brings in a negative value, so it cannot rule out that one would help.
		negativeMayHelp := c.hasNegatives() && s.space.negativesAmong(s.partial, c.parameters) == 0
		if answer == Impossible && !negativeMayHelp {
			return Invalid, nil
		}
	}
	if s.solver == nil {
		s.solver = newSolver(s.space, c)
	}
	standing, err := s.solver.standing(ctx, s.partial)
	if standing == Valid && err == nil {
		c.scatter(s.solver.solution(), s.witness)
	}
	return standing, err
}

// loadRandomWitness makes the witness an earlier one that has no negative value.
func (s *coreSearch) loadRandomWitness() {
	c := s.component
	row := s.random.IntN(len(s.witnesses[0]))
	for i, p := range c.parameters {
		s.witness[p] = s.witnesses[i][row]
	}
	if s.space.negativesAmong(s.witness, c.parameters) > 0 {
		c.scatter(c.example, s.witness)
	}
}

// randomiseWitness changes the witness outside the tuple, where the rules allow,
// so that it is unlike the earlier ones.
func (s *coreSearch) randomiseWitness() {
	parameters := s.component.parameters
	for range repairsPerWitness {
		p := parameters[s.random.IntN(len(parameters))]
		if value, ok := s.drawOtherValue(p); ok {
			s.repairer.Impose(s.witness, s.partial, model.Tuple{{Parameter: p, Value: value}})
		}
	}
	for _, p := range parameters {
		if value, ok := s.drawOtherValue(p); ok && s.repairer.Allows(s.witness, p, value) {
			s.witness[p] = value
		}
	}
}

// drawOtherValue draws a value, and reports whether the witness may change to it.
func (s *coreSearch) drawOtherValue(p int) (model.Code, bool) {
	value := model.Code(s.random.IntN(s.space.size(p)))
	inTuple := s.partial[p] != model.Empty
	return value, value != s.witness[p] && !inTuple && !s.space.IsNegative(p, value)
}
