package metrics

import (
	"cmp"
	"context"
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// Baseline finds what an earlier version of a suite covered, and the suite no longer does.
//
// Suites that were read with one model are compared under it. Otherwise they are compared
// by the names of their parameters and values, so a value that has gone from the suite is a loss too.
// So is one of the earlier suite's Former values.
type Baseline struct {
	// Earlier is the audit of the earlier suite, in the model in which the two are compared.
	Earlier *Audit

	now *Audit
	// measured holds coverages of now that need not be counted again.
	measured []Coverage
	// both is nil if the earlier suite has no test that the suite lacks.
	both *Audit
}

// Loss counts the tuples of one strength that only the earlier suite covers.
type Loss struct {
	Strength int `json:"t"`
	// Lost counts those that no waiver accepts, and Waived the others.
	Lost   int64 `json:"lost"`
	Waived int64 `json:"waived"`

	// parameters are those of the lost tuples, and byWaiver counts the waived ones.
	parameters []int
	byWaiver   []int64
}

// Since prepares to compare the audit's suite with an earlier one. Any coverages must be the audit's own, of all its sets.
func (a *Audit) Since(ctx context.Context, earlier *coded.Suite, measured ...Coverage) (*Baseline, error) {
	then, err := screen(ctx, earlier, a.options)
	if err != nil {
		return nil, err
	}
	b := &Baseline{Earlier: then, now: a, measured: measured}
	if then.model != a.model || len(earlier.Former) > 0 {
		if err := b.joinModels(ctx); err != nil {
			return nil, err
		}
	}
	b.both, err = union(ctx, b.now, b.Earlier)
	return b, err
}

// NewBaseline is Since for a suite that has no audit: one in which nothing varies, or nil for one that has vanished.
func NewBaseline(ctx context.Context, earlier, now *coded.Suite, options Options) (*Baseline, error) {
	a, err := screen(ctx, cmp.Or(now, earlier), options)
	if err != nil {
		return nil, err
	}
	if now == nil {
		clear(a.counted)
	}
	return a.Since(ctx, earlier)
}

// joinModels puts both suites in a model that has the values of each, and no rules.
func (b *Baseline) joinModels(ctx context.Context) error {
	earlier, err := b.Earlier.Suite.WithFormer()
	if err != nil {
		return err
	}
	joint := model.Join(b.now.model, earlier.Model)
	if joint != b.now.model {
		sp, err := newSpace(ctx, joint)
		if err != nil {
			return err
		}
		b.now = b.now.recoded(b.now.Suite, sp)
		b.measured = nil
	}
	b.Earlier = b.Earlier.recoded(earlier, b.now.space)
	return nil
}

// recoded is enough of the audit to measure its tests, as a suite has them, in the space of a model with all their values.
func (a *Audit) recoded(s *coded.Suite, sp *space.Space) *Audit {
	other := *a
	other.Suite = s.In(sp.Model)
	other.model = sp.Model
	other.space = sp
	other.index = tuples.NewIndex(sp.Layout, other.Suite.Cells[:len(sp.Layout.Sizes)])
	other.latest = selection{}
	other.bindWaivers()
	return &other
}

// Loss counts what is lost at strength t: all that the two suites cover together, less what the suite covers.
func (b *Baseline) Loss(ctx context.Context, t int) (Loss, error) {
	loss := Loss{Strength: t}
	if b.both == nil {
		return loss, nil
	}
	now, err := b.coverageNow(ctx, t)
	if err != nil || now.Missing() == 0 {
		return loss, err
	}
	both, err := b.both.Coverage(ctx, t)
	if err != nil {
		return Loss{}, err
	}
	loss.Waived = now.Waived - both.Waived
	loss.Lost = both.Covered - now.Covered - loss.Waived
	for p := range now.ByParameter {
		if both.ByParameter[p] != now.ByParameter[p] {
			loss.parameters = append(loss.parameters, p)
		}
	}
	for w := range now.ByWaiver {
		loss.byWaiver = append(loss.byWaiver, now.ByWaiver[w]-both.ByWaiver[w])
	}
	return loss, nil
}

func (b *Baseline) coverageNow(ctx context.Context, t int) (Coverage, error) {
	if i := slices.IndexFunc(b.measured, func(c Coverage) bool { return c.Strength == t }); i >= 0 {
		return b.measured[i], nil
	}
	return b.now.Coverage(ctx, t)
}

// Accepts counts the tuples of a loss that contain one of the waivers, by its place in their list.
func (l Loss) Accepts(waiver int) int64 { return countAt(l.byWaiver, waiver) }

// Each gives visit every lost tuple that is not waived, with the first row of the earlier
// suite that covered it, until visit returns ErrEnough. Visit must not keep the tuple.
func (b *Baseline) Each(ctx context.Context, loss Loss, visit func(tuple model.Tuple, row int) error) error {
	if loss.Lost == 0 {
		return nil
	}
	finder, err := b.Earlier.finder(ctx)
	if err != nil {
		return err
	}
	var tuple model.Tuple

	return walkBoth(ctx, b.now, b.Earlier, loss.Strength, loss.parameters, func(now, then *space.SetCounter, i int) error {
		if countOf(now, i).Missing() == 0 {
			return nil
		}
		lost := now.Open(i)
		lost.Intersect(then.Seen(i))
		for rank := range lost.All() {
			tuple = now.Tuple(i, rank, tuple)
			row, _ := finder.First(tuple)
			if err := visit(tuple, row); err != nil {
				return err
			}
		}
		return nil
	})
}
