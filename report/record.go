package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/seeds"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

// Limits on the auditor's part.
const (
	maxListedValues = 100 // of one parameter
	// maxHolderWork bounds gaps × tests, in the search for the tests that hold a gap without covering it.
	maxHolderWork = 30_000_000
)

// notProved is what input coverage does not prove.
var notProved = []string{
	"That the tests check the right things. A combination counts as covered if a test used it, whatever that test asserted.",
	"That the model is complete. A parameter or value that it leaves out is in no denominator, and a wrong rule hides real combinations.",
	"That faults which need more values together, or depend on order, timing, load or stored state, are absent.",
	"That one member of an equivalence class behaves like the others.",
	"Any code coverage, or any failure rate. Confidence bounds need tests that were drawn at random.",
}

// addRecord fills in the auditor's part, leaving out the lists that are empty.
func (r *Report) addRecord(ctx context.Context) error {
	denominators, err := r.denominators(ctx)
	if err != nil {
		return err
	}
	impossible, err := r.impossibleValues(ctx)
	if err != nil {
		return err
	}
	gaps, err := r.gaps(ctx)
	if err != nil {
		return err
	}
	listings := []listing{
		r.provenance(), r.reconciliation(), r.invalidTests(), r.skippedTests(), r.maskedTests(), r.reading(), denominators,
		r.parameters(), r.rules(), r.otherColumns(), impossible, r.warnings(), gaps,
	}
	r.Record = lists.Filter(listings, listing.hasRows)
	r.Limits = notProved
	return nil
}

func newProvenance(options Options) listing {
	l := listing{Title: "How this report was made", Header: []string{"Item", "Value"}, Align: "ll"}
	l.addRow("Version", "tway "+options.Version)
	l.addRow("Command", options.Command)
	l.addRow("Seed", strconv.FormatUint(seeds.Resolve(options.Seed), 10))
	return l
}

func (r *Report) provenance() listing {
	origin := "declared in " + r.audit.Suite.Model.Name
	if r.audit.Suite.Inferred {
		origin = "inferred from the values seen"
	}
	l := newProvenance(r.options)
	l.addRow("Model", origin)
	l.addRow("Tests that count", r.audit.Basis.String())
	for _, input := range r.options.Inputs {
		l.addRow("SHA-256 of "+input.Name, input.SHA256)
	}
	return l
}

func (r *Report) reconciliation() listing {
	rows := r.audit.Rows
	l := listing{Title: "Every row accounted for", Header: []string{"Rows", "Number"}, Align: "lr"}
	l.addRow("Used", words.Number(rows.Used))
	l.addRow("Invalid: they break a rule, or cannot be completed", words.Number(rows.Invalid))
	l.addRow("Skipped: not among the "+r.audit.Basis.String()+" tests", words.Number(rows.Skipped))
	l.addRow("Read", words.Number(rows.Read))
	return l
}

// reading lists what the files settled beyond a plain table, and what in them is no test.
func (r *Report) reading() listing {
	s := r.audit.Suite
	l := listing{Title: "How the files were read", Header: []string{"Where", "What"}, Align: "ll"}
	for _, decision := range s.Reading.Decisions {
		l.addRow(s.Name, words.Capitalised(decision.Text))
	}
	for _, item := range s.Reading.LeftOut {
		l.addRow(item.Place.String(), "Left out as "+item.Reason+": "+words.Quote(item.Text))
	}
	return l.shortened("tway audit --show skipped lists them all.")
}

// infeasibleColumn is where the denominators add columns to those of CoverageRow.
const infeasibleColumn = 3

func (r *Report) denominators(ctx context.Context) (listing, error) {
	l := listing{
		Title:  "Denominators",
		Note:   "Coverage is covered ÷ feasible, rounded down. A tuple is feasible if some test that obeys every rule holds it.",
		Header: r.denominatorHeader(),
		Align:  "lrrrrrrrrr",
	}
	if r.audit.Suite.Inferred {
		l.Note = "Coverage is covered ÷ possible, rounded down. Without a model, every combination of the values seen counts as possible."
	}
	for _, c := range r.coverage {
		row, err := r.denominatorRow(ctx, c)
		if err != nil {
			return listing{}, err
		}
		l.addRow(row...)
	}
	return l, nil
}

func (r *Report) denominatorHeader() []string {
	header := slices.Insert(CoverageHeader(r.audit), infeasibleColumn, "infeasible")
	header[0] = "tuples"
	if r.hasWaivedGaps() {
		header = slices.Insert(header, infeasibleColumn, "waived")
	}
	if r.audit.Suite.Outcomes != nil {
		for _, basis := range coded.Bases {
			header = append(header, basis.String())
		}
	}
	for i, name := range header {
		header[i] = words.Capitalised(name)
	}
	return header
}

func (r *Report) denominatorRow(ctx context.Context, c metrics.Coverage) ([]string, error) {
	infeasible := words.Number(c.Infeasible)
	if r.audit.Suite.Inferred {
		infeasible = "not known"
	}
	row := slices.Insert(CoverageRow(c), infeasibleColumn, infeasible)
	row[0] = words.Capitalised(row[0])
	if r.hasWaivedGaps() {
		row = slices.Insert(row, infeasibleColumn, words.Number(c.Waived))
	}
	if r.audit.Suite.Outcomes == nil {
		return row, nil
	}
	counts, err := r.audit.ByBasis(ctx, c)
	if err != nil {
		return nil, err
	}
	for _, count := range counts {
		row = append(row, count.Percent())
	}
	return row, nil
}

const restInInputs = "The input files have the rest."

func (r *Report) parameters() listing {
	m := r.audit.Suite.Model
	l := listing{Title: "Parameters", Header: []string{"Parameter", "Values"}, Align: "ll"}
	for p, input := range m.Inputs() {
		l.addRow(input.Name, words.List(m.Labels(p), maxListedValues))
	}
	return l.shortened(restInInputs)
}

func (r *Report) rules() listing {
	l := listing{Title: "Rules", Header: []string{"Line", "Rule"}, Align: "rl"}
	for _, rule := range r.audit.Suite.Model.Rules {
		l.addRow(strconv.Itoa(rule.Line), rule.Text)
	}
	return l.shortened(restInInputs)
}

func (r *Report) otherColumns() listing {
	l := listing{Title: "Columns that are not parameters", Header: []string{"Column", "Why"}, Align: "ll"}
	for _, column := range r.audit.Suite.Columns {
		if column.Role != coded.Parameter {
			l.addRow(column.Name, column.Reason)
		}
	}
	return l.shortened(restInInputs)
}

func (r *Report) impossibleValues(ctx context.Context) (listing, error) {
	values, err := r.audit.ImpossibleValues(ctx)
	if err != nil {
		return listing{}, err
	}
	m := r.audit.Suite.Model
	l := listing{
		Title:  "Values that the rules make impossible",
		Note:   "No figure counts them.",
		Header: []string{"Value", "Why"},
		Align:  "ll",
	}
	for _, value := range values {
		l.addRow(m.Describe(value.Tuple), words.Capitalised(value.Describe(m)))
	}
	return l.shortened("tway check lists them all."), nil
}

func (r *Report) invalidTests() listing {
	s, invalid := r.audit.Suite, r.audit.Invalid
	l := listing{Title: "Invalid tests", Header: []string{"Test", "Why", "Result"}, Align: "lll"}
	for _, test := range lists.First(invalid, maxListedRows) {
		result := ""
		if s.Outcomes != nil {
			result = s.Outcomes[test.Row].String()
		}
		l.addRow(s.Describe(test.Row), test.Describe(s.Model), result)
	}
	return l.withoutEmptyColumns().firstOf(int64(len(invalid)), "tway audit --show invalid lists them all.")
}

func (r *Report) skippedTests() listing {
	s := r.audit.Suite
	skipped := bitset.Full(s.Len())
	skipped.Subtract(s.Counting(r.audit.Basis))
	for _, test := range r.audit.Invalid {
		skipped.Remove(test.Row)
	}
	l := listing{Title: "Skipped tests", Header: []string{"Test", "Why", "Message or note"}, Align: "lll"}
	for _, row := range lists.First(slices.Collect(skipped.All()), maxListedRows) {
		l.addRow(s.Describe(row), s.WhySkipped(row), messageOf(s, row))
	}
	return l.withoutEmptyColumns().firstOf(int64(skipped.Count()), "tway audit --show skipped lists them all.")
}

func (r *Report) maskedTests() listing {
	s, tests := r.audit.Suite, r.negativeTests()
	l := listing{
		Title:  "Tests with a negative value",
		Note:   "They are used, but each covers only the combinations that include its negative value.",
		Header: []string{"Test", "Negative value"},
		Align:  "ll",
	}
	for _, test := range lists.First(tests, maxListedRows) {
		l.addRow(s.Describe(test.row), s.Model.Describe(test.value))
	}
	return l.firstOf(int64(len(tests)), restInInputs)
}

func (r *Report) warnings() listing {
	l := listing{Title: "Warnings", Header: []string{"Warning"}, Align: "l"}
	for _, warning := range r.allWarnings() {
		l.addRow(warning)
	}
	return l.shortened("")
}

// gaps lists the missing pairs or, if there are none, triples.
func (r *Report) gaps(ctx context.Context) (listing, error) {
	c, found := r.firstIncomplete()
	if !found {
		return listing{}, nil
	}
	gaps, err := r.audit.FirstGaps(ctx, c.Strength, nil, maxListedRows)
	if err != nil {
		return listing{}, err
	}
	l := listing{Title: "Missing " + words.Tuples(c.Strength), Header: []string{"No test covers"}, Align: "l"}
	if c.Waived > 0 {
		l.Note = "Those that are waived are not among them."
	}
	namesHolders := len(gaps)*r.audit.Suite.Len() <= maxHolderWork
	if !namesHolders {
		l.Note = sentences(l.Note, "Some may be in tests that do not count for them; tway explain says.")
	}
	for _, gap := range gaps {
		text := r.audit.Suite.Model.Describe(gap)
		if namesHolders {
			if holders := r.describeHolders(gap); holders != "" {
				text += " (" + holders + ")"
			}
		}
		l.addRow(text)
	}
	if openGaps(c) > maxListedRows {
		l.Command = fmt.Sprintf("%s -t %d -o gaps.csv", cmp.Or(r.options.GapsCommand, "tway gaps SUITE"), c.Strength)
	}
	return l.firstOf(openGaps(c), "This lists them all:"), nil
}
