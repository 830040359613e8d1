package report

import (
	"cmp"
	"fmt"

	"github.com/tway/tway/internal/words"
)

// addSummary fills in the top of the report, but for the verdict, which needs the choices.
func (r *Report) addSummary() {
	s := r.audit.Suite
	r.Title = cmp.Or(r.options.Title, "Test coverage of "+s.Name)
	r.Subject = r.subject()
	for _, c := range r.coverage {
		// Without a model, that every value seen is covered would flatter the suite.
		if c.Strength == 1 && s.Inferred && c.Missing() == 0 {
			continue
		}
		r.Figures = append(r.Figures, figure{
			Name:    words.Tuples(c.Strength),
			Percent: c.Percent(),
			Detail:  words.OutOf(c.Covered, c.Feasible) + " " + r.audit.Denominator(),
			Share:   100 * c.Ratio(),
		})
	}
	for _, doubt := range s.Doubts {
		r.Doubts = append(r.Doubts, doubt.Text)
	}
	if s.Inferred {
		r.Caveat = "No model was given, so the values are those seen in the suite. The figures " + NoModelCaveat(" ")
	}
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
	return text + " from " + s.Model.Name + "."
}

// verdict is given the number of tests that would cover the missing pairs, or 0 if that is not known.
func (r *Report) verdict(testsNeeded int) string {
	pairs := r.pairs()
	if pairs.Missing() == 0 {
		return "The suite covers every " + r.audit.Denominator() + " pair of values" + r.triplesClause() + "."
	}
	text := fmt.Sprintf("The suite never tries %s %s pairs of values, so a fault that needs one of those would go unseen.",
		words.OutOf(pairs.Missing(), pairs.Feasible), r.audit.Denominator())
	if testsNeeded > 0 {
		text += " " + words.Count(testsNeeded, "more test") + " would cover them all."
	}
	return text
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
