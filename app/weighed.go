package app

import (
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/report"
)

// WeighedFigures stand beside the plain figures of one strength. Each is set only if it
// is asked for, and a coverage only if some parameter set has weight.
type WeighedFigures struct {
	UsageCoverage    *float64       `json:"usage_coverage,omitempty"`
	WeightedCoverage *float64       `json:"weighted_coverage,omitempty"`
	Usage            *WeighedDetail `json:"usage,omitempty"`
	Weighted         *WeighedDetail `json:"weighted,omitempty"`
}

// WeighedDetail says where the weight lies.
type WeighedDetail struct {
	metrics.Weighed
	HeaviestGaps []WeighedGap `json:"heaviest_gaps"`
}

// WeighedGap is a metrics.WeighedGap with its names.
type WeighedGap struct {
	Tuple Tuple   `json:"tuple"`
	Share float64 `json:"share"`
	Uses  float64 `json:"uses,omitempty"`
}

// add takes the figures of a weighing's i-th strength.
func (f *WeighedFigures) add(m *model.Model, w *report.Weighed, i int) {
	detail := &WeighedDetail{Weighed: w.Strengths[i]}
	detail.HeaviestGaps = lists.Map(detail.Heaviest, func(gap metrics.WeighedGap) WeighedGap {
		return WeighedGap{Tuple: Tuple{m, gap.Tuple}, Share: gap.Share, Uses: gap.Uses}
	})
	var coverage *float64
	if detail.Sets > 0 {
		coverage = &detail.Covered
	}
	if w.Log != nil {
		f.Usage, f.UsageCoverage = detail, coverage
	} else {
		f.Weighted, f.WeightedCoverage = detail, coverage
	}
}

// UsageLog accounts for a log. Its amounts are numbers of uses, as in metrics.LogFit.
type UsageLog struct {
	Log           string   `json:"log"`
	Rows          int      `json:"rows"`
	Uses          float64  `json:"uses"`
	Absent        []string `json:"absent_parameters"`
	WithBlanks    float64  `json:"with_blanks"`
	WithOutside   float64  `json:"with_outside"`
	WithForbidden float64  `json:"with_forbidden"`
	// OutsideValues counts the different ones, of which Outside lists the most used.
	OutsideValues int            `json:"outside_values"`
	Outside       []OutsideUse   `json:"outside"`
	Forbidden     []ForbiddenUse `json:"forbidden"`
	Doubts        []string       `json:"doubts"`
	Notes         []string       `json:"notes"`
	Warnings      []string       `json:"warnings"`
}

// OutsideUse is a value that a log has and the model lacks.
type OutsideUse struct {
	Parameter string  `json:"parameter"`
	Value     string  `json:"value"`
	Uses      float64 `json:"uses"`
	Place     string  `json:"place"` // of the first
}

// ForbiddenUse is a combination that a log has and the rules forbid.
type ForbiddenUse struct {
	Exclusion
	Uses  float64 `json:"uses"`
	Place string  `json:"place"` // of the first
}

// maxOutside bounds the list of values outside the model, since a column of free text has one for each row.
const maxOutside = 1000

func newUsageLog(fit *metrics.LogFit) *UsageLog {
	usage, m := fit.Log, fit.Log.Model
	return &UsageLog{
		Log:           usage.Name,
		Rows:          usage.Len(),
		Uses:          fit.Uses,
		Absent:        namesOf(m, fit.Absent),
		WithBlanks:    fit.WithBlanks,
		WithOutside:   fit.WithOutside,
		WithForbidden: fit.WithForbidden,
		OutsideValues: len(fit.Outside),
		Outside: lists.Map(lists.First(fit.Outside, maxOutside), func(use metrics.OutsideUse) OutsideUse {
			return OutsideUse{Parameter: m.Parameters[use.Parameter].Name, Value: use.Text, Uses: use.Uses, Place: usage.Place(int(use.Rows[0]))}
		}),
		Forbidden: lists.Map(fit.Forbidden, func(use metrics.ForbiddenUse) ForbiddenUse {
			exclusion := Exclusion{Tuple: Tuple{m, use.Tuple}, Conflict: newConflict(m, use.Conflict)}
			return ForbiddenUse{Exclusion: exclusion, Uses: use.Uses, Place: usage.Place(use.FirstRow)}
		}),
		Doubts:   lists.Map(usage.Doubts, func(doubt remedy.Question) string { return doubt.Text }),
		Notes:    logNotes(usage),
		Warnings: lists.Join(usage.Warnings),
	}
}

// WeighedSources is what the weighed figures of a result rest on.
type WeighedSources struct {
	UsageLog *UsageLog `json:"usage_log,omitempty"`
	// ModelHasWeights is set if weighted coverage is asked for.
	ModelHasWeights *bool `json:"model_has_weights,omitempty"`
	// Weighed has the figures and the words of each weighing, by usage first.
	Weighed []*report.Weighed `json:"-"`
}

func (s *WeighedSources) add(m *model.Model, w *report.Weighed) {
	s.Weighed = append(s.Weighed, w)
	if w.Fit != nil {
		s.UsageLog = newUsageLog(w.Fit)
	} else {
		s.ModelHasWeights = new(m.HasWeights())
	}
}
