package app

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite"
)

// WaiverInput is files of waivers, or waivers in memory. The zero value is none.
type WaiverInput struct {
	Paths []string
	// AsOf is the day by which their waivers have expired or not. By default it is today.
	AsOf time.Time
	// Parsed, if set, stands for the files.
	Parsed *coded.Waivers
}

// withWaivers returns the scope with its waivers in memory. Options are those of the suite.
func (s Scope) withWaivers(ctx context.Context, host Host, options suite.Options) (Scope, error) {
	in := s.Waivers
	if len(in.Paths) == 0 || in.Parsed != nil {
		return s, nil
	}
	waivers, err := suite.ReadWaivers(ctx, in.Paths, cmp.Or(in.AsOf, time.Now()), withModel(options, nil, host))
	if err != nil {
		return s, err
	}
	for _, note := range waivers.Notes {
		host.notify(Note, remedy.Question{Text: note})
	}
	s.Waivers.Parsed = waivers
	return s, nil
}

// Waiving tells what became of each waiver. It is empty if none were given.
type Waiving struct {
	AsOf    string         `json:"as_of,omitempty"`
	Waivers []WaiverResult `json:"waivers,omitzero"`
}

// WaiverResult is one waiver, and the gaps that it accepts.
type WaiverResult struct {
	Place   string              `json:"place"`
	Values  string              `json:"values"`
	Tuple   *Tuple              `json:"tuple,omitempty"`
	Reason  string              `json:"reason"`
	Owner   string              `json:"owner"`
	Expires string              `json:"expires"`
	State   metrics.WaiverState `json:"state"`
	Why     string              `json:"why,omitempty"`
	// Gaps has a count for each strength at which there are any.
	Gaps []WaivedCount `json:"gaps"`

	waiver *coded.Waiver
	// acceptsOnlyLosses is set if its Gaps are tuples of a baseline that the suite's own model lacks.
	acceptsOnlyLosses bool
}

// WaivedCount is how many gaps of one strength a waiver accepts.
type WaivedCount struct {
	Strength int   `json:"t"`
	Gaps     int64 `json:"waived"`
}

// newWaiving describes an audit's waivers in some coverages that it has measured.
func newWaiving(ctx context.Context, a *metrics.Audit, coverages ...metrics.Coverage) (Waiving, error) {
	if a.Waiving() == nil {
		return Waiving{}, nil
	}
	uses, err := a.Waivers(ctx, coverages...)
	if err != nil {
		return Waiving{}, err
	}
	waiving := Waiving{AsOf: formatDay(a.Waiving().AsOf), Waivers: make([]WaiverResult, len(uses))}
	for w, use := range uses {
		result := newWaiverResult(a.Suite.Model, use)
		for i, gaps := range use.Gaps {
			result.add(WaivedCount{Strength: coverages[i].Strength, Gaps: gaps})
		}
		waiving.Waivers[w] = result
	}
	return waiving, nil
}

func newWaiverResult(m *model.Model, use metrics.WaiverUse) WaiverResult {
	result := WaiverResult{
		Place:   use.Place.String(),
		Values:  use.Values,
		Reason:  use.Reason,
		Owner:   use.Owner,
		Expires: formatDay(use.Expires),
		State:   use.State,
		Why:     use.Why,
		Gaps:    []WaivedCount{},
		waiver:  use.Waiver,
	}
	if use.Tuple != nil {
		result.Tuple = &Tuple{m, use.Tuple}
	}
	return result
}

// formatDay is "" for no day.
func formatDay(day time.Time) string {
	if day.IsZero() {
		return ""
	}
	return day.Format(time.DateOnly)
}

// add counts further gaps.
func (r *WaiverResult) add(count WaivedCount) {
	if count.Gaps == 0 {
		return
	}
	at, found := slices.BinarySearchFunc(r.Gaps, count.Strength, func(c WaivedCount, t int) int { return c.Strength - t })
	if !found {
		r.Gaps = slices.Insert(r.Gaps, at, WaivedCount{Strength: count.Strength})
	}
	r.Gaps[at].Gaps += count.Gaps
}

// merge adds what the same waivers did in another suite. A waiver is idle only if it is so in every one.
func (w *Waiving) merge(other Waiving) {
	if w.Waivers == nil {
		*w = other
		return
	}
	for i, theirs := range other.Waivers {
		own := &w.Waivers[i]
		isNearer := own.Tuple == nil && theirs.Tuple != nil
		if own.State == metrics.Idle && (theirs.State == metrics.Active || isNearer) {
			*own = theirs
			continue
		}
		for _, count := range theirs.Gaps {
			own.add(count)
		}
	}
}

// InState returns the waivers that are in a state.
func (w Waiving) InState(state metrics.WaiverState) []WaiverResult {
	return lists.Filter(w.Waivers, func(r WaiverResult) bool { return r.State == state })
}

// InForce keeps the waivers that accept some gap that was counted.
func (w Waiving) InForce() Waiving {
	w.Waivers = lists.Filter(w.Waivers, func(r WaiverResult) bool { return len(r.Gaps) > 0 })
	return w
}

// warnOfWaivers names the waivers that do nothing. It is for a result that has no room for them.
func (h Host) warnOfWaivers(w Waiving) {
	const shown = 10
	unused := lists.Filter(w.Waivers, func(r WaiverResult) bool { return r.State != metrics.Active })
	h.warn(lists.Map(lists.First(unused, shown), WaiverResult.Warning)...)
	if len(unused) > shown {
		h.warn(words.Count(len(unused)-shown, "further waiver") + " have expired or match nothing; an audit lists them")
	}
}

// warnOfUnbound is warnOfWaivers where no gap has been counted: it names only those that have expired, or lack a value in the model.
func (h Host) warnOfUnbound(waivers *coded.Waivers, subject coded.Subject) {
	uses := metrics.BindWaivers(waivers, subject)
	h.warnOfWaivers(Waiving{Waivers: lists.Map(uses, func(use metrics.WaiverUse) WaiverResult { return newWaiverResult(subject.Model, use) })})
}

// Warning names a waiver that is not active.
func (r WaiverResult) Warning() string {
	return metrics.WaiverUse{Waiver: r.waiver, Values: r.Values, State: r.State, Why: r.Why}.Warning()
}
