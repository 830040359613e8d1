package app

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/plots"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite"
	"github.com/tway/tway/table"
)

// AuditRequest asks for the coverage of the suites in some files.
type AuditRequest struct {
	Input
	Scope
	Host Host
	// Strengths are 1, 2 and 3 by default. Those of the gates are always measured.
	// The default leaves out triples that are too big, with a warning.
	Strengths []int
	// Gates must hold in every suite that has enough parameters for them.
	Gates []Gate
	// Baseline lists the files or folders of an earlier version. Like a gate, it is missed if a tuple
	// that they cover, at a strength that is measured, is now uncovered and not waived.
	// With no Paths, all its suites have vanished.
	Baseline []string
	// Warnings are the caller's own, which the result is to carry with the others.
	Warnings []string
	// LostListed is how many of those tuples the result names. By default it is 100,000.
	LostListed int
	// Weighing asks for figures beside the plain ones. It needs the files to hold one suite, and bears on no gate.
	Weighing Weighing

	// Tables names some of AuditTables, and Curve asks for a chart of the cumulative coverage.
	// All but the LostTable need the files to hold one suite.
	Tables []string
	Curve  bool
	// Label, if set, names the suite in that chart.
	Label string

	// Estimate, if set, asks for estimates from random tuples in place of counts. It needs
	// the files to hold one suite. A gate is then met only if the whole interval meets it.
	Estimate *metrics.EstimateOptions
}

// AuditResult has an audit for each suite in the files, since their tuples cannot be added up.
// Where named files hold only one, the JSON is that of its audit.
type AuditResult struct {
	Model ModelOrigin `json:"model"`
	// SourceTables counts the tables that hold the tests.
	SourceTables int          `json:"tables"`
	Rows         metrics.Rows `json:"rows"`
	// Of the suites that were Found, some are Measured, some TooSmall to have pairs, and the rest could not be read.
	Found    int `json:"found"`
	Measured int `json:"measured"`
	TooSmall int `json:"too_small"`
	// PassedOver counts the files of a folder that hold no suite.
	PassedOver int          `json:"files_passed_over"`
	Suites     []GroupAudit `json:"suites"`
	Doubts     []string     `json:"doubts"`
	Notes      []string     `json:"notes"`
	Warnings   []string     `json:"warnings"`
	Waiving
	Baseline *BaselineResult `json:"baseline,omitempty"`

	// Searched is set if the suites were looked for in a folder.
	Searched bool         `json:"-"`
	Tables   []NamedTable `json:"-"`
	Curve    *plots.Chart `json:"-"`

	name   string
	basis  coded.Basis
	only   *SuiteAudit
	misses []remedy.Question
}

// NamedTable is one of the tables that an audit was asked for.
type NamedTable struct {
	Name  string
	Sheet table.Sheet
}

// GroupAudit is the audit of one of the suites in some files.
type GroupAudit struct {
	Number       int      `json:"group"`
	Titles       []string `json:"titles"`
	Columns      []string `json:"columns"`
	SourceTables int      `json:"tables"`
	Tests        int      `json:"tests"`
	Place        string   `json:"place"`
	// TooSmall is set if fewer than two parameters vary, and nothing is missing.
	TooSmall bool `json:"too_small"`
	// TestsToComplete is a number of further tests that would cover every missing pair, or nil if that is not known.
	TestsToComplete *int `json:"tests_to_complete_pairs,omitempty"`
	// NotMeasured says why the SuiteAudit is nil.
	NotMeasured string `json:"not_measured,omitempty"`
	*SuiteAudit

	Group *suite.Group `json:"-"`
}

// Audit measures each suite in some files. A gate that is missed is no error here: see [AuditResult.CheckGates].
func Audit(ctx context.Context, request AuditRequest) (*AuditResult, error) {
	if err := cmp.Or(checkGates(request.Gates), request.checkEstimate(), request.checkTables()); err != nil {
		return nil, err
	}
	options, err := request.readOptions(request.Host)
	if err != nil {
		return nil, err
	}
	if request.Scope, err = request.withWaivers(ctx, request.Host, options); err != nil {
		return nil, err
	}
	options.PassOver = slices.Concat(options.PassOver, request.Baseline, request.Waivers.Paths)
	if len(request.Baseline) > 0 {
		return request.auditSince(ctx, options)
	}
	_, result, err := request.readAndAudit(ctx, options)
	return result, err
}

func (request AuditRequest) readAndAudit(ctx context.Context, options suite.Options) (*suite.Collection, *AuditResult, error) {
	found, err := suite.ReadGroups(ctx, request.Paths, options)
	if err != nil {
		return nil, nil, err
	}
	request.Host.warnOf(found)
	result, err := request.audit(ctx, found)
	if err != nil {
		return nil, nil, err
	}
	result.warn(request.Host, request.Warnings)
	return found, result, nil
}

// isGated reports whether the result will be relied on unseen.
func (request AuditRequest) isGated() bool {
	return len(request.Gates) > 0 || len(request.Baseline) > 0
}

func (request AuditRequest) audit(ctx context.Context, found *suite.Collection) (*AuditResult, error) {
	groups := found.Groups
	if request.isGated() {
		if err := checkGroupsCertain(groups); err != nil {
			return nil, err
		}
	}
	needsOneSuite := request.Curve || len(request.tablesOfOneSuite()) > 0 || request.Estimate != nil || request.Weighing.isAsked()
	switch {
	case len(groups) == 1 && (needsOneSuite || !found.Searched):
		return request.auditOnly(ctx, groups[0])
	case needsOneSuite:
		return nil, suite.ErrSeveral(groups)
	}
	return request.auditGroups(ctx, found)
}

func checkGroupsCertain(groups []*suite.Group) error {
	doubtful := lists.Filter(groups, func(g *suite.Group) bool { return g.Suite != nil && len(g.Suite.Doubts) > 0 })
	if len(doubtful) == 0 {
		return nil
	}
	first := doubtful[0]
	err := first.Suite.CheckCertain("a gate")
	switch {
	case len(doubtful) > 1:
		return fmt.Errorf("%s suites are in doubt, and an audit with no gate marks them; the first is group %d, at %s: %w",
			words.OutOf(len(doubtful), len(groups)), first.Number, first.Place(), err)
	case len(groups) > 1:
		return fmt.Errorf("group %d, at %s: %w", first.Number, first.Place(), err)
	}
	return err
}

// AuditTables names the tables that an audit can be asked for.
var AuditTables = append(slices.Clone(metrics.Tables), LostTable)

func (request AuditRequest) checkTables() error {
	if slices.Contains(request.Tables, LostTable) && len(request.Baseline) == 0 {
		return remedy.Ask("the table %s compares with an earlier suite", words.Quote(LostTable)).With(remedy.Baseline.Set("SUITE", ""))
	}
	return nil
}

func (request AuditRequest) tablesOfOneSuite() []string {
	return lists.Filter(request.Tables, func(name string) bool { return name != LostTable })
}

func (r *AuditResult) warn(host Host, warnings []string) {
	host.warn(warnings...)
	r.Warnings = append(r.Warnings, warnings...)
	if r.only != nil {
		r.only.Warnings = append(r.only.Warnings, warnings...)
	}
}

// Name is that of the files or folders.
func (r *AuditResult) Name() string { return r.name }

// Only returns the audit of the one suite in the named files, or nil if the result is a list of suites.
func (r *AuditResult) Only() *SuiteAudit { return r.only }

// Table has a row for each strength of the Only suite, or else for each suite.
func (r *AuditResult) Table(ctx context.Context) (table.Sheet, error) {
	if r.only == nil {
		return r.Overview().Table(), nil
	}
	if r.only.Estimates != nil {
		return estimateTable(r.only.Estimates), nil
	}
	return r.only.table(ctx, "coverage", r.only.counted())
}

// CheckGates returns a *GateError if a gate was missed.
func (r *AuditResult) CheckGates() error { return gateError(r.misses) }

// MarshalJSON leaves out the Tables.
func (r *AuditResult) MarshalJSON() ([]byte, error) {
	if only := r.Only(); only != nil {
		return marshal(struct {
			*SuiteAudit
			Waiving
			Baseline *BaselineResult `json:"baseline,omitempty"`
		}{only, r.Waiving, r.Baseline})
	}
	type withoutMethods AuditResult
	return marshal((*withoutMethods)(r))
}

// WriteJSON writes the result with its Tables.
func (r *AuditResult) WriteJSON(ctx context.Context, w io.Writer) error {
	members := lists.Map(r.Tables, func(t NamedTable) streamedMember { return tableMember(ctx, t.Name+"_table", t.Sheet) })
	return writeJSONWith(w, r, members...)
}

func (request AuditRequest) strengthsFor(m *model.Model, gates []Gate) []int {
	return withGateStrengths(strengthsOr(request.Strengths, m, 1, 2, 3), gates)
}

func (request AuditRequest) auditOnly(ctx context.Context, g *suite.Group) (*AuditResult, error) {
	strengths := request.strengthsFor(g.Suite.Model, request.Gates)
	audit, err := request.auditSuite(ctx, g.Suite, strengths, request.Gates)
	if err != nil {
		return nil, err
	}
	weighings, err := request.Weighing.read(ctx, request.Host, g.Suite.Model, beside(g.Suite, request.Options))
	if err != nil {
		return nil, err
	}
	if err := audit.weigh(ctx, weighings); err != nil {
		return nil, err
	}
	result := &AuditResult{Model: audit.Model, Doubts: audit.Doubts, name: audit.Suite, only: audit, misses: audit.misses}
	result.add(newGroupAudit(g, audit))
	if request.Estimate == nil {
		strengths = audit.counted()
	}
	for _, name := range request.tablesOfOneSuite() {
		sheet, err := audit.table(ctx, name, strengths)
		if err != nil {
			return nil, err
		}
		result.Tables = append(result.Tables, NamedTable{Name: name, Sheet: sheet})
	}
	if request.Curve {
		chart := Chart{Kind: Curve, Strengths: request.Strengths, Weighings: weighings}
		if request.Label != "" {
			chart.Labels = []string{request.Label}
		}
		result.Curve, err = chart.Draw(ctx, audit.Audit)
	}
	return result, err
}

func newGroupAudit(g *suite.Group, audit *SuiteAudit) GroupAudit {
	return GroupAudit{
		Number:       g.Number,
		Titles:       lists.Join(g.Titles),
		Columns:      g.Columns,
		SourceTables: g.Tables,
		Tests:        g.Rows,
		Place:        g.Place().String(),
		SuiteAudit:   audit,
		Group:        g,
	}
}

// add counts a group in the totals. The tests of one that is not measured are skipped.
func (r *AuditResult) add(g GroupAudit) {
	rows := metrics.Rows{Read: g.Tests, Skipped: g.Tests}
	if g.SuiteAudit != nil {
		rows = g.Rows
		r.Warnings = append(r.Warnings, g.Warnings...)
		r.merge(g.waiving)
		g.waiving = Waiving{} // of which thousands of suites would each have a copy
	}
	r.Suites = append(r.Suites, g)
	r.Found++
	switch {
	case g.TooSmall:
		r.TooSmall++
	case g.SuiteAudit != nil:
		r.Measured++
	}
	r.SourceTables += g.SourceTables
	r.Rows.Read += rows.Read
	r.Rows.Used += rows.Used
	r.Rows.Invalid += rows.Invalid
	r.Rows.Skipped += rows.Skipped
}
