package report

import (
	"slices"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
)

// Page is the report on one suite of a project, and the name of the file that it is written to.
type Page struct {
	Suite, File string
	Report      *Report
}

// NewOfProject makes the page that leads to those of a project's suites, which lie beside it.
// Of the options, it takes the title, the label and the sign-off.
func NewOfProject(name string, pages []Page, options Options) *Report {
	r := &Report{options: options}
	r.Title = options.titleFor(name)
	r.Subject = words.Count(len(pages), "suite") + ", each with a report of its own."
	r.Verdict = projectVerdict(pages)
	r.SignOff = options.signOff()
	suites := listing{Header: []string{"Suite", "Tests", "Pairs", "Triples", "In short"}, Align: "lrrrl", Pages: map[int]string{}}
	var inputs []Input
	for i, page := range pages {
		suites.Pages[i] = page.File
		suites.addRow(slices.Concat([]string{page.Suite}, page.Report.headlineCells(), []string{page.Report.Verdict})...)
		r.Doubts = append(r.Doubts, lists.Map(page.Report.Doubts, func(doubt string) string { return page.Suite + ": " + doubt })...)
		inputs = append(inputs, lists.Filter(page.Report.options.Inputs, func(in Input) bool { return !slices.Contains(inputs, in) })...)
	}
	if inferred := lists.Filter(pages, func(p Page) bool { return p.Report.audit != nil && p.Report.audit.Suite.Inferred }); len(inferred) > 0 {
		names := lists.Map(inferred, func(p Page) string { return p.Suite })
		r.Cautions = []string{"There is no model for " + words.QuotedList(names) + ", so those figures " + NoModelCaveat(" ")}
	}
	r.Sections = []section{{ID: "suites", Title: "Suites", Tables: []listing{suites}}}
	r.Record = []listing{hashes(inputs)}
	r.Limits = notProved
	return r
}

// projectVerdict leaves it to their own pages to judge those that hold many suites.
func projectVerdict(pages []Page) string {
	single := lists.Filter(pages, func(p Page) bool { return p.Report.audit != nil })
	complete := lists.Filter(single, func(p Page) bool { return openGaps(p.Report.pairs()) == 0 })
	pairs := "Every pair"
	if slices.ContainsFunc(complete, func(p Page) bool { return p.Report.pairs().Waived > 0 }) {
		pairs = "Every pair that is not waived"
	}
	switch rest := len(pages) - len(single); {
	case len(single) == 0:
		return "Each of these holds many suites, which its own page lists."
	case rest > 0:
		return pairs + " is covered in " + words.OutOf(len(complete), len(single)) + " suites. The other " + words.Count(rest, "page") + " each hold many."
	}
	return pairs + " is covered in " + words.OutOf(len(complete), len(single)) + " suites."
}

// headlineCells are the tests, the pairs and the triples. A report on many suites has no such figures.
func (r *Report) headlineCells() []string {
	cells := []string{notApplicable, notApplicable, notApplicable}
	if r.audit == nil {
		return cells
	}
	cells[0] = words.Number(r.audit.Rows.Used)
	for i, c := range r.interactions() {
		cells[1+i] = PercentAndWaived(c)
	}
	return cells
}
