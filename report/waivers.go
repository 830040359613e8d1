package report

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

// WaiverAccount is what became of some waivers, in one suite or in many. The zero value is for no waivers.
type WaiverAccount struct {
	Waivers *coded.Waivers
	// Uses count their gaps at each of the Strengths.
	Uses      []metrics.WaiverUse
	Strengths []int
}

// addWaivers says which gaps are accepted, by whom and until when.
func (r *Report) addWaivers(context.Context) error {
	if r.waivers.Waivers == nil {
		return nil
	}
	s := r.waivers.section()
	if pairs := r.pairs(); pairs.Waived > 0 {
		owed := pairs.Owed()
		s.Sentences = append(s.Sentences, fmt.Sprintf("Of the pairs that are not waived, the suite covers %s (%s), which is the figure that a gate tests.",
			words.OutOf(owed.Covered, owed.Feasible), owed.Percent()))
	}
	r.Sections = append(r.Sections, s)
	return nil
}

func (w WaiverAccount) section() section {
	tables := []listing{
		w.active(),
		w.inactive(metrics.Expired, "Expired, so they accept nothing"),
		w.inactive(metrics.Idle, "Idle, since they match no gap"),
	}
	introduction := fmt.Sprintf("A waiver accepts the gaps that contain its values. They stay uncovered, and no percentage counts them as covered. "+
		"These are the waivers of %s, as of %s.", words.ShortPath(w.Waivers.Name), w.Waivers.AsOf.Format(time.DateOnly))
	return section{ID: "waivers", Title: "Waivers", Sentences: []string{introduction}, Tables: lists.Filter(tables, listing.hasRows)}
}

func (w WaiverAccount) in(state metrics.WaiverState) []metrics.WaiverUse {
	return lists.Filter(w.Uses, func(use metrics.WaiverUse) bool { return use.State == state })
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

func (w WaiverAccount) active() listing {
	l := listing{
		Title:  "In force",
		Note:   "The numbers are the gaps that each accepts. Waivers that overlap each count a gap.",
		Header: slices.Concat(waiverHeader, tupleHeader(w.Strengths)),
		Align:  strings.Repeat("l", len(waiverHeader)) + strings.Repeat("r", len(w.Strengths)),
	}
	for _, use := range w.in(metrics.Active) {
		l.addRow(slices.Concat(waiverCells(use), lists.Map(use.Gaps, words.Number))...)
	}
	return l.withoutEmptyColumns().shortened(restInInputs)
}

func (w WaiverAccount) inactive(state metrics.WaiverState, title string) listing {
	l := listing{Title: title, Header: slices.Concat(waiverHeader, []string{"Why"})}
	l.Align = strings.Repeat("l", len(l.Header))
	for _, use := range w.in(state) {
		l.addRow(append(waiverCells(use), use.Why)...)
	}
	return l.withoutEmptyColumns().shortened(restInInputs)
}

// caution tells of the waivers that a reader may think to be in force.
func (w WaiverAccount) caution() string {
	var counts []string
	for _, state := range []metrics.WaiverState{metrics.Expired, metrics.Idle} {
		if n := len(w.in(state)); n > 0 {
			counts = append(counts, words.Number(n)+" "+string(state))
		}
	}
	if len(counts) == 0 {
		return ""
	}
	return "Some waivers accept nothing: " + words.And(counts) + " of " + words.Number(len(w.Uses)) + "."
}
