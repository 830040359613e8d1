package metrics

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/internal/waived"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
)

// WaiverState says what a waiver does for a suite.
type WaiverState string

// The states.
const (
	// Active is a waiver that accepts some gap, though perhaps at a strength that was not measured.
	Active WaiverState = "active"
	// Expired is one whose last day has passed.
	Expired WaiverState = "expired"
	// Idle is one that matches nothing.
	Idle WaiverState = "idle"
)

// WaiverUse is what became of one waiver.
type WaiverUse struct {
	*coded.Waiver
	// Values is "OS = Linux, Browser = Edge", in the model's spelling if it has them all.
	Values string
	// Tuple is nil unless the model has them all.
	Tuple model.Tuple
	State WaiverState
	// Why says why it is not Active.
	Why string
	// Gaps counts those that it accepts in each coverage. Waivers that overlap each count a gap.
	Gaps []int64
}

// Warning names a waiver that is not Active.
func (u WaiverUse) Warning() string {
	if u.State == Expired {
		return fmt.Sprintf("%s: the waiver of %s %s, so it no longer counts", u.Place, u.Values, u.Why)
	}
	return fmt.Sprintf("%s: the waiver of %s matches nothing: %s", u.Place, u.Values, u.Why)
}

// Waiving returns the audit's waivers, or nil if it was given none.
func (a *Audit) Waiving() *coded.Waivers { return a.options.Waivers }

func (a *Audit) bindWaivers() {
	a.waivers = a.options.Waivers.Bind(a.Suite.Subject())
	a.waived = waived.NewIndex(a.space.Layout, coded.InForce(a.waivers))
}

// countMode is the least that a scanner must record to count waived tuples too.
func (a *Audit) countMode() tuples.Mode {
	if a.waived != nil {
		return tuples.KeepTuples
	}
	return tuples.CountOnly
}

// WaiversOf returns the waivers in force that a tuple contains. They waive it if it is a gap.
func (a *Audit) WaiversOf(tuple model.Tuple) []*coded.Waiver {
	return lists.Map(a.waived.Matching(tuple), func(w int) *coded.Waiver { return a.waivers[w].Waiver })
}

// BindWaivers tells what can be said of some waivers, which may be nil, before any gap is counted.
func BindWaivers(waivers *coded.Waivers, subject coded.Subject) []WaiverUse {
	return lists.Map(waivers.Bind(subject), func(w coded.BoundWaiver) WaiverUse { return newWaiverUse(subject.Model, w) })
}

func newWaiverUse(m *model.Model, waiver coded.BoundWaiver) WaiverUse {
	use := WaiverUse{Waiver: waiver.Waiver, Values: describeWaiver(m, waiver), Tuple: waiver.Tuple, State: Active}
	switch {
	case waiver.Expired:
		use.State = Expired
		use.Why = "expired on " + waiver.Expires.Format(time.DateOnly)
	case waiver.Tuple == nil:
		use.State = Idle
		use.Why = waiver.Mismatch
	}
	return use
}

// Waivers tells what each of the audit's waivers does in some coverages that it has measured.
func (a *Audit) Waivers(ctx context.Context, coverages ...Coverage) ([]WaiverUse, error) {
	uses := make([]WaiverUse, len(a.waivers))
	for w, waiver := range a.waivers {
		use := newWaiverUse(a.model, waiver)
		use.Gaps = lists.Map(coverages, func(c Coverage) int64 { return countAt(c.ByWaiver, w) })
		acceptsNone := !slices.ContainsFunc(use.Gaps, func(gaps int64) bool { return gaps > 0 })
		if use.State == Active && acceptsNone {
			var err error
			if use.Why, err = a.whyIdle(ctx, use.Tuple); err != nil {
				return nil, err
			}
			if use.Why != "" {
				use.State = Idle
			}
		}
		uses[w] = use
	}
	return uses, nil
}

// countAt takes nil for counts that are all 0.
func countAt(counts []int64, i int) int64 {
	if counts == nil {
		return 0
	}
	return counts[i]
}

// whyIdle is for a waiver that accepts no measured gap. It is empty if the waiver's own tuple is a gap.
func (a *Audit) whyIdle(ctx context.Context, tuple model.Tuple) (string, error) {
	if len(tuple) == 0 {
		return "the suite has no gap", nil
	}
	finder, err := a.finder(ctx)
	if err != nil {
		return "", err
	}
	if row, covered := finder.First(tuple); covered {
		return a.Suite.Describe(row) + " covers it", nil
	}
	verdict, err := a.space.ValidateTuple(ctx, tuple)
	if err != nil || verdict.Standing == space.Valid {
		return "", err
	}
	return "it is infeasible, since it " + verdict.Describe(a.model), nil
}

// finder looks for single tuples in the tests that count.
func (a *Audit) finder(ctx context.Context) (_ *tuples.Finder, err error) {
	if a.latest.finder == nil {
		a.latest.finder, err = a.index.NewFinder(ctx, a.counted)
	}
	return a.latest.finder, err
}

func describeWaiver(m *model.Model, waiver coded.BoundWaiver) string {
	if len(waiver.Tuple) > 0 {
		return m.Describe(waiver.Tuple)
	}
	values := lists.Filter(waiver.Values, func(v coded.NamedValue) bool { return !v.MayBeNote })
	switch {
	case len(values) == 0 && waiver.Suite != "":
		return "every gap of " + words.Printable(waiver.Suite)
	case len(values) == 0:
		return "every gap"
	}
	texts := lists.Map(values, func(v coded.NamedValue) string { return v.Parameter + " = " + v.Value })
	return words.Printable(words.List(texts, len(texts)))
}

// WaivedGaps gives visit every gap of strength t that a waiver accepts, as Gaps does the others.
func (a *Audit) WaivedGaps(ctx context.Context, t int, parameters []int, visit func(model.Tuple) error) error {
	if a.waived == nil {
		return nil
	}
	return a.list(ctx, t, parameters, (*space.SetCounter).Waived, visit)
}

// gatherWaived adds the waived tuples of one prefix's sets that are in the scope.
func (c *Coverage) gatherWaived(sc *scope, counter *space.SetCounter) {
	for _, last := range counter.Waivable {
		i := counter.IndexOf(last)
		if !sc.holds(counter, i) {
			continue
		}
		count := counter.CountWaived(i, c.ByWaiver)
		c.Waived += count
		for _, p := range counter.Set(i) {
			c.WaivedByParameter[p] += count
		}
	}
}
