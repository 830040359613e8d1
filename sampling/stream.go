package sampling

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/internal/seeds"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/model"
)

// Drawing is a way to draw valid tests. It starts the stream of a seed, and is safe for concurrent use.
type Drawing func(ctx context.Context, seed uint64) (*Stream, error)

// Stream is valid tests that are drawn as they are asked for. Only their inputs are filled.
type Stream struct {
	source *source
	draw   drawer
	tests  [][]model.Code
}

// Tests returns the first n tests, which are the same for a seed however they are asked for.
func (s *Stream) Tests(n int) ([][]model.Code, error) {
	test := s.source.space.EmptyTest()
	for len(s.tests) < n {
		if err := s.draw(test); err != nil {
			return nil, err
		}
		s.tests = append(s.tests, slices.Clone(test))
	}
	return s.tests[:n:n], nil
}

// Work is what the tests so far took to draw, in steps of about a nanosecond. It is the same on any machine.
func (s *Stream) Work() int64 { return s.source.work() }

// Different draws what Draw does, with DrawOptions.NonUniform. No more tests may be asked for than CheckDraws allows.
func (p *Population) Different() Drawing {
	return func(ctx context.Context, seed uint64) (*Stream, error) {
		source := p.newSource(newTestRandom(seed))
		draw, err := p.newDrawer(ctx, 0, DrawOptions{NonUniform: true}, source)
		return &Stream{source: source, draw: draw}, err
	}
}

// ValueByValue is random testing as it is mostly done: each parameter in turn takes
// any value that the rules still allow, all equally likely. Tests may repeat. Under
// rules the tests are not equally likely, so no confidence bound holds for them.
func (p *Population) ValueByValue() Drawing { return p.stepwise(false) }

func (p *Population) stepwise(weighted bool) Drawing {
	return func(ctx context.Context, seed uint64) (*Stream, error) {
		source := p.newSource(newTestRandom(seed))
		return &Stream{source: source, draw: drawWithReplacement(ctx, source.proposeStepwise(ctx, weighted))}, nil
	}
}

// ByUsage draws each test in proportion to the product of its values' weights, so
// tests may repeat. If the population is not Uniform, it can only weigh each value in turn.
func (p *Population) ByUsage(ctx context.Context) (Drawing, error) {
	if !p.Uniform {
		return p.stepwise(true), nil
	}
	count, err := p.countFor(ctx, DrawOptions{Weighted: true})
	return func(ctx context.Context, seed uint64) (*Stream, error) {
		source := p.newSource(newTestRandom(seed))
		return &Stream{source: source, draw: drawWithReplacement(ctx, source.proposeFrom(ctx, count))}, nil
	}, err
}

func newTestRandom(seed uint64) *rand.Rand {
	return rand.New(rand.NewPCG(seeds.Resolve(seed), testStream))
}

// source is the state of one series of draws, and counts their work.
type source struct {
	space     *space.Space
	random    *rand.Rand
	repairer  *space.Repairer
	builder   *space.TestBuilder // nil unless tests are drawn a value at a time
	proposals int64
}

// The work of proposing a test, besides that on the rules. Both are rounded from
// the times of draws from the public models, which they match within a factor of three.
const (
	workPerProposal = 150
	workPerCell     = 25
)

func (p *Population) newSource(random *rand.Rand) *source {
	return &source{space: p.space, random: random, repairer: p.space.NewRepairer()}
}

func (s *source) work() int64 {
	perProposal := workPerProposal + workPerCell*int64(len(s.space.Layout.Sizes))
	work := s.proposals*perProposal + s.repairer.Work + s.repairer.SolverWork()
	if s.builder != nil {
		work += s.builder.Work()
	}
	return work
}

// proposeFrom draws from a count, independently each time.
func (s *source) proposeFrom(ctx context.Context, count *space.ModelCount) proposer {
	drawCounted := count.Drawer(s.random)
	return func(test []model.Code) (bool, error) {
		s.proposals++
		drawCounted(test)
		if count.Exact {
			return true, nil
		}
		return s.repairer.Valid(ctx, test)
	}
}
