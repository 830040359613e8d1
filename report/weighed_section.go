package report

import (
	"context"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/plots"
)

// Weighed coverage in reports and charts.

// maxMisfits is how many of a log's forbidden combinations a report lists, and of its values outside the model.
const maxMisfits = 20

// addWeighings follows addChoices, since it adds to the verdict.
func (r *Report) addWeighings(ctx context.Context) error {
	for _, w := range r.options.Weighings {
		weighed, err := Weigh(ctx, r.audit, w, strengthsOf(r.coverage))
		if err != nil {
			return err
		}
		r.weighed = append(r.weighed, weighed)
		r.Sections = append(r.Sections, weighed.section())
		r.Verdict += " " + weighed.Verdict(weighed.Headline())
	}
	return nil
}

func (w *Weighed) section() section {
	definition := "Each figure is a mean over the parameter sets: of the share of a set's feasible tuples that is covered, " +
		"where a tuple weighs the product of its values' weights."
	if w.Log != nil {
		definition = "Each figure is a mean over the parameter sets: of the share of the log's uses whose tuple in that set is covered."
	}
	figures := w.Figures().listing()
	s := section{ID: w.Name(), Title: figures.Title, Sentences: append([]string{definition}, w.Caveats()...)}
	figures.Title = ""
	s.Tables = []listing{figures}
	if focus, hasGaps := w.Focus(); hasGaps {
		s.Tables = append(s.Tables, w.Gaps(focus, maxWorstGaps).listing())
	}
	s.Tables = append(s.Tables, lists.Map(w.Misfits(maxMisfits), Excerpt.listing)...)
	return s
}

func (e Excerpt) listing() listing {
	l := listingOf(e.Title, e.Align, e.Rows)
	if e.More > 0 {
		l.Note = "The " + words.OutOf(len(l.Rows), len(l.Rows)+e.More) + " with most uses. tway audit --json lists more."
	}
	return l
}

func nameInCharts(w coded.Weighing) string {
	if w.Log != nil {
		return "by usage"
	}
	return "by weights"
}

// Bars is the figures as plots.Bars takes them.
func (w *Weighed) Bars() plots.Weighed {
	return plots.Weighed{Name: nameInCharts(w.Weighing), Figures: w.Strengths}
}

// WeighedCurves measures some strengths for plots.Curve.
func WeighedCurves(ctx context.Context, a *metrics.Audit, w coded.Weighing, strengths []int) (plots.Weighed, error) {
	weighed := plots.Weighed{Name: nameInCharts(w)}
	for _, t := range strengths {
		curve, err := a.WeighedCurve(ctx, w, t)
		if err != nil {
			return plots.Weighed{}, err
		}
		weighed.Curves = append(weighed.Curves, curve)
	}
	return weighed, nil
}

// LabelWeighings adds to a chart's subtitle the log that its usage comes from.
func LabelWeighings(chart *plots.Chart, weighings []coded.Weighing) {
	for _, w := range weighings {
		if w.Log != nil {
			chart.Subtitle += "; usage from " + words.ShortPath(w.Log.Name)
		}
	}
}
