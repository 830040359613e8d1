package app

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/report"
	"github.com/tway/tway/suite"
	"github.com/tway/tway/table"
)

// GapsRequest asks for the feasible tuples that a suite does not cover.
type GapsRequest struct {
	Input
	Scope
	Selection
	Host Host
	// Weighing lists the heaviest gaps first, with their shares. It takes usage or weights, not both.
	Weighing Weighing
}

// GapsResult counts the gaps. They may be millions, so Table and WriteJSON find them as they are written.
type GapsResult struct {
	Provenance
	Rows     metrics.Rows `json:"rows"`
	Strength int          `json:"t"`
	metrics.Count
	// Gaps counts those that are not Waived.
	Gaps    int64          `json:"missing"`
	Waived  int64          `json:"waived"`
	Weakest []ParameterSet `json:"weakest"`
	WeighedFigures
	WeighedSources
	Waiving

	Audit    *metrics.Audit   `json:"-"`
	Coverage metrics.Coverage `json:"-"`

	scope    Scope
	selected selected
	weighing *coded.Weighing
}

// Gaps counts what a suite does not cover.
func Gaps(ctx context.Context, request GapsRequest) (*GapsResult, error) {
	a, err := request.readAudit(ctx, request.Host, request.Scope)
	if err != nil {
		return nil, err
	}
	selected, err := request.resolve(a.Suite.Model)
	if err != nil {
		return nil, err
	}
	coverage, err := a.Coverage(ctx, selected.strength, selected.parameters...)
	if err != nil {
		return nil, err
	}
	weighing, err := request.Weighing.readOne(ctx, request.Host, a.Suite.Model, beside(a.Suite, request.Options))
	if err != nil {
		return nil, err
	}
	result := &GapsResult{
		Provenance: newProvenance(request.Host, a),
		Rows:       a.Rows,
		Strength:   selected.strength,
		Count:      coverage.Count,
		Gaps:       coverage.Owed().Missing(),
		Waived:     coverage.Waived,
		Weakest:    newParameterSets(a.Suite.Model, coverage.Weakest),
		Audit:      a,
		Coverage:   coverage,
		scope:      request.Scope,
		selected:   selected,
		weighing:   weighing,
	}
	if result.Waiving, err = newWaiving(ctx, a, coverage); err != nil {
		return nil, err
	}
	if len(selected.parameters) == 0 {
		request.Host.warnOfWaivers(result.Waiving)
	} else {
		request.Host.warnOfUnbound(a.Waiving(), a.Suite.Subject())
	}
	if weighing == nil {
		return result, nil
	}
	weighed, err := report.Weigh(ctx, a, *weighing, []int{selected.strength}, selected.parameters...)
	if err != nil {
		return nil, err
	}
	result.WeighedFigures.add(a.Suite.Model, weighed, 0)
	result.WeighedSources.add(a.Suite.Model, weighed)
	return result, nil
}

// maxSorted is the most gaps that are put in order. They take about 200 bytes of memory each.
const maxSorted = 20_000_000

func (r *GapsResult) checkListable() error {
	if r.weighing != nil && r.Gaps > maxSorted && !r.scope.NoLimit {
		return remedy.Ask("too big: %s gaps cannot be sorted by weight in memory; lower the strength", words.Number(r.Gaps)).
			With(remedy.Parameter.Set("NAMES", "to narrow it"), remedy.NoLimit.Set("", ""))
	}
	return r.scope.checkListable(r.Gaps + r.Waived)
}

// Table has a row for each gap.
func (r *GapsResult) Table(ctx context.Context) (table.Sheet, error) {
	if r.weighing != nil {
		return r.Audit.HeaviestGapTable(ctx, *r.weighing, r.Strength, r.selected.parameters), r.checkListable()
	}
	return r.Audit.GapTable(ctx, r.Strength, r.selected.parameters), r.checkListable()
}

// WaiverForm is the Table with empty columns for a reason, an owner and an expiry.
// Each row that is given a reason is then a waiver.
func (r *GapsResult) WaiverForm(ctx context.Context) (table.Sheet, error) {
	gaps, err := r.Table(ctx)
	form := table.Sheet{Fields: slices.Concat(gaps.Fields, table.TextFields(suite.WaiverColumns...))}
	form.Rows = func(write func([]string) error) error {
		row := make([]string, len(form.Fields))
		return gaps.Rows(func(gap []string) error {
			copy(row, gap)
			return write(row)
		})
	}
	return form, err
}

// WriteJSON writes the result with every gap.
func (r *GapsResult) WriteJSON(ctx context.Context, w io.Writer) error {
	if err := r.checkListable(); err != nil {
		return err
	}
	gaps := tuplesMember("gaps", r.Audit.Suite.Model, func(list *tupleList) error {
		if r.weighing != nil {
			return r.listHeaviest(ctx, list)
		}
		return r.Audit.Gaps(ctx, r.Strength, r.selected.parameters, func(gap model.Tuple) error { return list.add(gap, "") })
	})
	if r.Audit.Waiving() == nil {
		return writeJSONWith(w, r, gaps)
	}
	waived := tuplesMember("waived_gaps", r.Audit.Suite.Model, func(list *tupleList) error { return r.listWaived(ctx, list) })
	return writeJSONWith(w, r, gaps, waived)
}

// listWaived gives each gap the reason and owner of the first waiver that accepts it.
func (r *GapsResult) listWaived(ctx context.Context, list *tupleList) error {
	return r.Audit.WaivedGaps(ctx, r.Strength, r.selected.parameters, func(gap model.Tuple) error {
		waiver := r.Audit.WaiversOf(gap)[0]
		return list.add(gap, textMember("reason", waiver.Reason)+textMember("owner", waiver.Owner))
	})
}

func (r *GapsResult) listHeaviest(ctx context.Context, list *tupleList) error {
	return r.Audit.HeaviestGaps(ctx, *r.weighing, r.Strength, r.selected.parameters, func(gap metrics.WeighedGap) error {
		members := fmt.Sprintf(`, "share": %v`, gap.Share)
		if r.weighing.Log != nil {
			members += `, "uses": ` + strconv.FormatFloat(gap.Uses, 'f', -1, 64)
		}
		return list.add(gap.Tuple, members)
	})
}

// ParameterGaps counts the gaps that involve a parameter.
type ParameterGaps struct {
	Name string
	Gaps int64
}

// ByParameter lists the parameters that have gaps, the one with most first.
func (r *GapsResult) ByParameter() []ParameterGaps {
	var ranked []ParameterGaps
	for p, count := range r.Coverage.ByParameter {
		gaps := count.Missing()
		if r.Waived > 0 {
			gaps -= r.Coverage.WaivedByParameter[p]
		}
		if gaps > 0 {
			ranked = append(ranked, ParameterGaps{Name: r.Audit.Suite.Model.Parameters[p].Name, Gaps: gaps})
		}
	}
	slices.SortStableFunc(ranked, func(a, b ParameterGaps) int { return cmp.Compare(b.Gaps, a.Gaps) })
	return ranked
}

// WeakSet is a parameter set with low coverage, and its first gaps.
type WeakSet struct {
	metrics.SetCoverage
	Gaps []Tuple
}

// WeakSets returns up to limit of the weakest sets of a coverage, each with up to gapsEach of its gaps.
func WeakSets(ctx context.Context, a *metrics.Audit, coverage metrics.Coverage, limit, gapsEach int) ([]WeakSet, error) {
	var sets []WeakSet
	for _, set := range lists.First(coverage.Weakest, limit) {
		// A set with too many tuples to list is still worth naming, so only an interruption is an error.
		gaps, _ := a.FirstGaps(ctx, coverage.Strength, set.Parameters, gapsEach)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		tuples := lists.Map(gaps, func(gap model.Tuple) Tuple { return Tuple{a.Suite.Model, gap} })
		sets = append(sets, WeakSet{SetCoverage: set, Gaps: tuples})
	}
	return sets, nil
}
