package report

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

// addWaivers says which gaps are accepted, by whom and until when.
func (r *Report) addWaivers(context.Context) error {
	waivers := r.audit.Waiving()
	if waivers == nil {
		return nil
	}
	s := section{ID: "waivers", Title: "Waivers"}
	s.Sentences = append(s.Sentences, fmt.Sprintf("A waiver accepts the gaps that contain its values. They stay uncovered, and no percentage counts them as covered. %s has %s, judged as of %s.",
		words.ShortPath(waivers.Name), words.Count(len(r.waivers), "waiver"), waivers.AsOf.Format(time.DateOnly)))
	if pairs := r.pairs(); pairs.Waived > 0 {
		owed := pairs.Owed()
		s.Sentences = append(s.Sentences, fmt.Sprintf("Of the pairs that are not waived, the suite covers %s (%s), which is the figure that a gate tests.",
			words.OutOf(owed.Covered, owed.Feasible), owed.Percent()))
	}
	s.Tables = lists.Filter([]listing{
		r.activeWaivers(),
		r.inactiveWaivers(metrics.Expired, "Expired, so they accept nothing"),
		r.inactiveWaivers(metrics.Idle, "Idle, since they match no gap"),
	}, listing.hasRows)
	r.Sections = append(r.Sections, s)
	return nil
}

func (r *Report) waiversIn(state metrics.WaiverState) []metrics.WaiverUse {
	return lists.Filter(r.waivers, func(use metrics.WaiverUse) bool { return use.State == state })
}

// waiverHeader names the columns of waiverCells.
var waiverHeader = []string{"Waiver of", "Reason", "Owner", "Expires", "Where"}

func waiverCells(use metrics.WaiverUse) []string {
	expires := "never"
	if !use.Expires.IsZero() {
		expires = use.Expires.Format(time.DateOnly)
	}
	return []string{use.Values, use.Reason, use.Owner, expires, use.Place.String()}
}

func (r *Report) activeWaivers() listing {
	l := listing{
		Title:  "In force",
		Note:   "The numbers are the gaps that each accepts. Waivers that overlap each count a gap.",
		Header: slices.Concat(waiverHeader, tupleHeader(strengthsOf(r.coverage))),
		Align:  strings.Repeat("l", len(waiverHeader)) + strings.Repeat("r", len(r.coverage)),
	}
	for _, use := range r.waiversIn(metrics.Active) {
		l.addRow(slices.Concat(waiverCells(use), lists.Map(use.Gaps, words.Number))...)
	}
	return l.withoutEmptyColumns().shortened(restInInputs)
}

func (r *Report) inactiveWaivers(state metrics.WaiverState, title string) listing {
	l := listing{Title: title, Header: slices.Concat(waiverHeader, []string{"Why"})}
	l.Align = strings.Repeat("l", len(l.Header))
	for _, use := range r.waiversIn(state) {
		l.addRow(append(waiverCells(use), use.Why)...)
	}
	return l.withoutEmptyColumns().shortened(restInInputs)
}

// waiverCaution tells of the waivers that a reader may think to be in force.
func (r *Report) waiverCaution() string {
	var counts []string
	for _, state := range []metrics.WaiverState{metrics.Expired, metrics.Idle} {
		if n := len(r.waiversIn(state)); n > 0 {
			counts = append(counts, words.Number(n)+" "+string(state))
		}
	}
	if len(counts) == 0 {
		return ""
	}
	return "Some waivers accept nothing: " + strings.Join(counts, " and ") + " of " + words.Number(len(r.waivers)) + "."
}
