package report

import (
	"context"
	"fmt"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

// addSummary fills in the top of the report, but for the verdict, which needs the choices.
func (r *Report) addSummary(ctx context.Context) (err error) {
	s := r.audit.Suite
	r.Title = r.options.titleFor(s.Name)
	r.Subject = r.subject()
	r.SignOff = r.options.signOff()
	for _, c := range r.coverage {
		// Without a model, that every value seen is covered would flatter the suite.
		if c.Strength > 1 || !s.Inferred || c.Missing() > 0 {
			r.Figures = append(r.Figures, r.figureOf(c))
		}
	}
	for _, doubt := range s.Doubts {
		r.Doubts = append(r.Doubts, doubt.Text)
	}
	r.Cautions, err = r.cautions(ctx)
	return err
}

func (r *Report) figureOf(c metrics.Coverage) figure {
	f := figure{
		Name:    words.Tuples(c.Strength),
		Percent: c.Percent(),
		Detail:  words.OutOf(c.Covered, c.Feasible) + " " + r.audit.Denominator(),
		Share:   100 * c.Ratio(),
	}
	if c.Waived > 0 {
		f.Waived = words.Number(c.Waived) + " more waived"
		f.WaivedShare = 100 * float64(c.Waived) / float64(c.Feasible)
	}
	return f
}

func (r *Report) subject() string {
	s := r.audit.Suite
	text := r.audit.DescribeRows()
	if s.Outcomes == nil {
		text += ", all only planned, since there are no results"
	}
	text += ". " + words.Count(len(s.Model.Inputs()), "parameter")
	if s.Inferred {
		return text + ", no model."
	}
	if hidden := s.Model.HiddenCount(); hidden > 0 {
		text += ", " + words.Number(hidden) + " more that only the rules see,"
	}
	if len(s.Model.Rules) > 0 {
		text += " and " + words.Count(len(s.Model.Rules), "rule")
	}
	return text + " from " + words.ShortPath(s.Model.Name) + "."
}

// verdict is given the number of tests that would close the open gaps among the pairs, or 0 if that is not known.
func (r *Report) verdict(testsNeeded int) string {
	pairs := r.pairs()
	if pairs.Missing() == 0 {
		return "The suite covers every " + r.audit.Denominator() + " pair of values" + r.triplesClause() + "."
	}
	gaps := fmt.Sprintf("The suite leaves %s %s pairs of values uncovered, so a fault that needs one of those could go unseen.",
		words.OutOf(pairs.Missing(), pairs.Feasible), r.audit.Denominator())
	if openGaps(pairs) == 0 {
		return gaps + " Waivers accept every such gap."
	}
	rest := "them all"
	if pairs.Waived > 0 {
		gaps += " Waivers accept " + words.Number(pairs.Waived) + " of them."
		rest = "the other " + words.Number(openGaps(pairs))
	}
	if testsNeeded > 0 {
		return fmt.Sprintf("%s %s would cover %s.", gaps, words.Count(testsNeeded, "more test"), rest)
	}
	if least := leastTestsToClose(pairs); least > 0 {
		return fmt.Sprintf("%s It would take at least %s to cover %s.", gaps, words.Count(least, "more test"), rest)
	}
	return gaps
}

// leastTestsToClose is a lower bound, since a test holds only one tuple of each parameter set.
func leastTestsToClose(c metrics.Coverage) (least int64) {
	for _, set := range c.Weakest {
		least = max(least, set.Owed().Missing())
	}
	return least
}

func (r *Report) triplesClause() string {
	triples, measured := r.triples()
	switch {
	case !measured:
		return ""
	case triples.Missing() == 0:
		return " and every triple"
	}
	return ", and " + triples.Percent() + " of the triples"
}
