package main

import (
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite"
)

// The flags on waivers, and their text.

const waiverCategory = "Accepting gaps:"

func waiverFlags() []cli.Flag {
	return []cli.Flag{
		listFlag("waivers", waiverCategory, "a `FILE` of accepted gaps: a table with a column for each parameter that it needs, and a reason"),
		textFlag("as-of", waiverCategory, "the `DATE` by which waivers have expired or not (default: today)"),
	}
}

func (f *flags) waivers() app.WaiverInput {
	in := app.WaiverInput{Paths: f.paths("waivers")}
	if f.given("as-of") {
		var err error
		if in.AsOf, err = suite.ParseDay(f.text("as-of"), f.dateOrder()); err != nil {
			f.fail("--as-of: %s", explainQuestion(remedy.Of(err)))
		}
	}
	return in
}

const (
	shownWaivers  = 10
	longestReason = 200
)

// printWaivers names first those that need someone's attention.
func (s *session) printWaivers(w app.Waiving, all bool) {
	if len(w.Waivers) == 0 {
		return
	}
	s.printf("\nWaivers as of %s: %s\n", w.AsOf, countWaivers(w))
	for _, state := range waiverStates {
		waivers := w.InState(state)
		shown := waivers
		if !all {
			shown = lists.First(waivers, shownWaivers)
		}
		for _, waiver := range shown {
			s.printf("  %s: %s\n", waiver.Values, describeEffect(waiver))
			s.printf("      %s\n", describeDecision(waiver))
		}
		s.printRest(len(waivers)-len(shown), "--all lists them")
	}
}

var waiverStates = []metrics.WaiverState{metrics.Expired, metrics.Idle, metrics.Active}

// countWaivers is "2 in force, 1 expired".
func countWaivers(w app.Waiving) string {
	counts := []string{words.Number(len(w.InState(metrics.Active))) + " in force"}
	if expired := len(w.InState(metrics.Expired)); expired > 0 {
		counts = append(counts, words.Number(expired)+" expired")
	}
	if idle := len(w.InState(metrics.Idle)); idle > 0 {
		counts = append(counts, words.Number(idle)+" matching nothing")
	}
	return strings.Join(counts, ", ")
}

// describeEffect is "waives 1 pair and 12 triples", or why a waiver does nothing.
func describeEffect(w app.WaiverResult) string {
	switch {
	case w.State == metrics.Expired:
		return w.Why + ", so it no longer counts"
	case w.State == metrics.Idle:
		return "matches nothing: " + w.Why
	case len(w.Gaps) == 0:
		return "in force"
	}
	return "waives " + words.And(lists.Map(w.Gaps, func(c app.WaivedCount) string { return words.Count(c.Gaps, words.Tuple(c.Strength)) }))
}

// describeDecision is the reason, then the owner, the last day and the place.
func describeDecision(w app.WaiverResult) string {
	var details []string
	if w.Owner != "" {
		details = append(details, words.Clip(w.Owner, longestReason))
	}
	if w.Expires != "" && w.State != metrics.Expired {
		details = append(details, "until "+w.Expires)
	}
	reason := words.Clip(strings.Join(strings.Fields(w.Reason), " "), longestReason)
	return words.Printable(reason + " (" + strings.Join(append(details, w.Place), ", ") + ")")
}
