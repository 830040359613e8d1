package covering

import (
	"context"
	"fmt"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/covering/internal/problem"
	"github.com/tway/tway/covering/internal/seedrows"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/waived"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
)

// maxListed is the most things that warnings name one by one.
const maxListed = 10

func (g *generator) warn(format string, args ...any) {
	g.warnings = append(g.warnings, fmt.Sprintf(format, args...))
}

// oldSuite returns the suite to extend, with the tests that earn their tuples, and warns of the others.
func (g *generator) oldSuite(ctx context.Context) (*problem.Suite, error) {
	old := g.options.Extend
	if old == nil {
		return problem.EmptySuite(g.model), nil
	}
	basis, err := old.Basis(g.options.Basis)
	if err != nil {
		return nil, err
	}
	earning, rejected, err := g.space.Screen(ctx, old.Cells)
	if err != nil {
		return nil, err
	}
	for _, r := range rejected[:min(len(rejected), maxListed)] {
		g.warn("%s %s, so it stays but earns nothing", old.Describe(r.Row), r.Describe(g.model))
	}
	if len(rejected) > maxListed {
		g.warn("%s stay but earn nothing; an audit lists them", words.Count(len(rejected)-maxListed, "further invalid test"))
	}
	valid := earning.Count()
	earning.Intersect(old.Counting(basis))
	notRun := valid - earning.Count() - len(old.Withdrawn)
	if notRun > 0 && basis == coded.Executed {
		g.warn("%s: what only the %s not yet run would cover is covered again", old.Name, words.Count(notRun, "test"))
		last := g.warnings[len(g.warnings)-1]
		g.remedies = map[string][]remedy.Setting{last: {remedy.Basis.Set(coded.Planned.String(), "to count them")}}
	}
	return &problem.Suite{Cells: old.Cells, Earning: earning}, nil
}

// indexWaivers returns the waivers in force, or nil.
func (g *generator) indexWaivers() *waived.Index {
	waivers := g.options.Waivers.Bind(subjectOf(g.model, g.options.Extend))
	return waived.NewIndex(g.space.Layout, coded.InForce(waivers))
}

// Subject is what the waivers were applied to: the extended suite, or else the model.
func (r *Result) Subject() coded.Subject { return subjectOf(r.Model, r.extended) }

func subjectOf(m *model.Model, extended *coded.Suite) coded.Subject {
	if extended != nil {
		return extended.Subject()
	}
	return coded.Subject{Model: m}
}

// findSeedRows gathers the tests that must appear.
func (g *generator) findSeedRows(ctx context.Context) ([][]model.Code, error) {
	if g.options.outdated != nil {
		return g.options.outdated, nil
	}
	repairer := g.space.NewRepairer()
	wanted, err := g.oneAtATime(ctx, repairer)
	if err != nil {
		return nil, err
	}
	included, err := g.included(ctx)
	if err != nil {
		return nil, err
	}
	wanted = append(wanted, included...)
	if len(wanted) == 0 {
		return nil, nil
	}
	var old [][]model.Code
	for row := range g.old.Earning.All() {
		old = append(old, g.options.Extend.Test(row))
	}
	return seedrows.Merge(ctx, repairer, g.space, wanted, old)
}

// oneAtATime returns the tests that Options.OneAtATime asks for, and warns of those that the rules forbid.
func (g *generator) oneAtATime(ctx context.Context, repairer *space.Repairer) ([][]model.Code, error) {
	if !g.options.OneAtATime {
		return nil, nil
	}
	tests, forbidden, err := seedrows.OneAtATime(ctx, repairer, g.space, g.options.Base)
	if err != nil {
		return nil, err
	}
	var changes []string
	for _, choice := range forbidden {
		changes = append(changes, g.model.Describe(model.Tuple{choice}))
	}
	if len(changes) > 0 {
		g.warn("the rules forbid %s from the base test: %s", words.Count(len(changes), "single change"), words.List(changes, maxListed))
	}
	return tests, nil
}

// included returns the rows of Options.Include. One that is not valid is an error, never dropped.
func (g *generator) included(ctx context.Context) (tests [][]model.Code, err error) {
	include := g.options.Include
	if include == nil {
		return nil, nil
	}
	_, rejected, err := g.space.Screen(ctx, include.Cells)
	if err != nil {
		return nil, err
	}
	if len(rejected) > 0 {
		r := rejected[0]
		return nil, fmt.Errorf("%s %s, so it cannot be included; change or remove it%s",
			include.Describe(r.Row), r.Describe(g.model), r.Quote(g.model, "    "))
	}
	for row := range include.Len() {
		tests = append(tests, include.Test(row))
	}
	return tests, nil
}
