package app

import (
	"context"
	"errors"
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/report"
	"github.com/tway/tway/table"
)

// SuiteAudit is the coverage of one suite.
type SuiteAudit struct {
	Suite string `json:"suite"`
	Provenance
	Layout string       `json:"layout"`
	Rows   metrics.Rows `json:"rows"`
	// AddedNotRun counts the tests that tway added and nobody has run yet.
	AddedNotRun int `json:"added_not_run"`
	// Strengths holds only exact figures. It is empty if Estimates were asked for.
	Strengths []StrengthResult   `json:"strengths"`
	Estimates []StrengthEstimate `json:"estimates,omitempty"`
	Gates     []GateResult       `json:"gates"`
	// Untested lists the feasible values that no test covers, and Impossible those that the rules forbid.
	Untested     []Tuple      `json:"untested"`
	Impossible   []Exclusion  `json:"impossible_values"`
	InvalidTests InvalidTests `json:"invalid_tests"`
	Parameters   []Parameter  `json:"parameters"`
	Constant     []string     `json:"constant_parameters"`
	OtherColumns []Column     `json:"other_columns"`
	WeighedSources

	// Audit answers further questions about the suite.
	Audit *metrics.Audit `json:"-"`

	misses  []remedy.Question
	waiving Waiving
}

// StrengthResult is the figures of one strength.
type StrengthResult struct {
	metrics.Coverage
	Share float64 `json:"coverage"`
	// OwedShare is set under waivers. It is covered ÷ (feasible − waived), which a gate tests.
	OwedShare *float64 `json:"owed_coverage,omitempty"`
	// ByBasis has a count for the name of each basis.
	ByBasis map[string]metrics.Count `json:"by_basis"`
	// Required is set if the model asks for other than all the tuples of this strength.
	Required    *metrics.Count `json:"required,omitempty"`
	WeakestSets []ParameterSet `json:"weakest"`
	WeighedFigures
}

// InvalidTests is the tests that break a rule. They may be many, so each is described only on demand.
type InvalidTests struct{ audit *metrics.Audit }

// InvalidTest is a test, and the rules that it breaks.
type InvalidTest struct {
	Test
	Conflict
	Failed bool `json:"failed,omitempty"`
}

// List describes each test.
func (t InvalidTests) List() []InvalidTest {
	s := t.audit.Suite
	return lists.Map(t.audit.Invalid, func(test metrics.InvalidTest) InvalidTest {
		return InvalidTest{Failed: s.HasFailed(test.Row), Test: newTest(s, test.Row), Conflict: newConflict(s.Model, test.Conflict)}
	})
}

// MarshalJSON writes the List.
func (t InvalidTests) MarshalJSON() ([]byte, error) { return marshal(t.List()) }

// At returns the figures of a strength, or nil if it was not measured.
func (r *SuiteAudit) At(strength int) *StrengthResult {
	i := slices.IndexFunc(r.Strengths, func(s StrengthResult) bool { return s.Strength == strength })
	if i < 0 {
		return nil
	}
	return &r.Strengths[i]
}

// auditSuite measures some strengths, among which are those of the gates.
func (request AuditRequest) auditSuite(ctx context.Context, s *coded.Suite, strengths []int, gates []Gate) (*SuiteAudit, error) {
	a, err := request.newAudit(ctx, request.Host, s)
	if err != nil {
		return nil, err
	}
	result := &SuiteAudit{
		Suite:        s.Name,
		Provenance:   newProvenance(request.Host, a),
		Layout:       layoutName(s),
		Rows:         a.Rows,
		AddedNotRun:  s.AddedAndNotRun(),
		Strengths:    []StrengthResult{},
		Gates:        []GateResult{},
		InvalidTests: InvalidTests{a},
		Parameters:   parametersOf(s.Model),
		Constant:     ConstantParameters(s.Model),
		OtherColumns: OtherColumns(s),
		Audit:        a,
	}
	if request.Estimate != nil {
		err = result.estimate(ctx, strengths, gates, *request.Estimate)
	} else {
		err = request.count(ctx, result, strengths, gates)
	}
	if err != nil {
		return nil, err
	}
	if result.waiving, err = newWaiving(ctx, a, result.coverages()...); err != nil {
		return nil, err
	}
	return result, result.findUncoveredValues(ctx)
}

// count measures some strengths exactly, and applies the gates. Triples that nobody
// asked for are left out with a warning if they are too big, so that the pairs still come.
func (request AuditRequest) count(ctx context.Context, r *SuiteAudit, strengths []int, gates []Gate) error {
	estimate := remedy.Margin.Set("0.5%", "to estimate the coverage")
	isOptional := func(t int) bool {
		return t == 3 && len(request.Strengths) == 0 && !slices.ContainsFunc(gates, func(g Gate) bool { return g.Strength == t })
	}
	if err := checkStrengths(r.Audit, slices.DeleteFunc(slices.Clone(strengths), isOptional), estimate); err != nil {
		return err
	}
	for _, t := range strengths {
		if refusal := r.Audit.CheckStrength(t, estimate); refusal != nil {
			r.leaveOut(request.Host, t, refusal)
			continue
		}
		measured, err := measureStrength(ctx, r.Audit, t)
		if errors.Is(err, metrics.ErrTooManyCores) {
			err = remedy.Ask("%v", err).With(estimate)
			if isOptional(t) {
				r.leaveOut(request.Host, t, err)
				continue
			}
		}
		if err != nil {
			return err
		}
		r.Strengths = append(r.Strengths, measured)
	}
	r.applyGates(gates)
	return nil
}

// leaveOut warns that a strength is not counted.
func (r *SuiteAudit) leaveOut(host Host, t int, refusal error) {
	warning := words.Tuples(t) + " are left out: " + host.explainError(refusal)
	r.Warnings = append(r.Warnings, warning)
	r.Audit.Warnings = append(r.Audit.Warnings, warning)
	host.warn(warning)
}

// counted returns the strengths that were measured exactly.
func (r *SuiteAudit) counted() []int {
	return lists.Map(r.Strengths, func(s StrengthResult) int { return s.Strength })
}

func (r *SuiteAudit) coverages() []metrics.Coverage {
	return lists.Map(r.Strengths, func(s StrengthResult) metrics.Coverage { return s.Coverage })
}

// weigh adds the figures of some weighings to the strengths that have been counted.
func (r *SuiteAudit) weigh(ctx context.Context, weighings []coded.Weighing) error {
	m := r.Audit.Suite.Model
	for _, w := range weighings {
		weighed, err := report.Weigh(ctx, r.Audit, w, r.counted())
		if err != nil {
			return err
		}
		r.add(m, weighed)
		for i := range r.Strengths {
			r.Strengths[i].add(m, weighed, i)
		}
	}
	return nil
}

// table is one of metrics.Tables. That of coverage has the weighed figures too.
func (r *SuiteAudit) table(ctx context.Context, name string, strengths []int) (table.Sheet, error) {
	sheet, err := r.Audit.Table(ctx, name, strengths)
	if err != nil || name != "coverage" {
		return sheet, err
	}
	return report.WithWeighedColumns(sheet, r.Weighed), nil
}

// checkStrengths refuses a strength that is too great before any is measured.
func checkStrengths(a *metrics.Audit, strengths []int, otherWays ...remedy.Setting) error {
	for _, t := range strengths {
		if err := a.CheckStrength(t, otherWays...); err != nil {
			return err
		}
	}
	return nil
}

func measureStrength(ctx context.Context, a *metrics.Audit, t int) (StrengthResult, error) {
	coverage, err := a.Coverage(ctx, t)
	if err != nil {
		return StrengthResult{}, err
	}
	counts, err := a.ByBasis(ctx, coverage)
	if err != nil {
		return StrengthResult{}, err
	}
	required, differs, err := a.Required(ctx, t)
	if err != nil {
		return StrengthResult{}, err
	}
	result := StrengthResult{
		Coverage:    coverage,
		Share:       coverage.Ratio(),
		ByBasis:     map[string]metrics.Count{},
		WeakestSets: newParameterSets(a.Suite.Model, coverage.Weakest),
	}
	for i, basis := range coded.Bases {
		result.ByBasis[basis.String()] = counts[i]
	}
	if a.Waiving() != nil {
		result.OwedShare = new(coverage.Owed().Ratio())
	}
	if differs {
		result.Required = &required
	}
	return result, nil
}

func (r *SuiteAudit) applyGates(gates []Gate) {
	for _, g := range gates {
		coverage := r.At(g.Strength)
		count, things := coverage.Owed(), words.Tuples(g.Strength)
		if coverage.Waived > 0 {
			things += " that are not waived"
		}
		r.Gates = append(r.Gates, GateResult{Strength: g.Strength, Percent: g.Percent(), Met: g.Met(count)})
		if !g.Met(count) {
			r.misses = append(r.misses, g.miss(count, things))
		}
	}
}

func (r *SuiteAudit) findUncoveredValues(ctx context.Context) error {
	m := r.Audit.Suite.Model
	impossible, err := r.Audit.ImpossibleValues(ctx)
	if err != nil {
		return err
	}
	r.Impossible = newExclusions(m, impossible)
	r.Untested = []Tuple{}
	return r.Audit.Gaps(ctx, 1, nil, func(value model.Tuple) error {
		r.Untested = append(r.Untested, Tuple{m, slices.Clone(value)})
		return nil
	})
}
