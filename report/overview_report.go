package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
)

// How much of each suite's gaps a report on many shows.
const (
	maxDetailedSuites = 100
	maxGapsOfSuite    = 5
)

// NewOfSuites makes a report that opens on the table of many suites. It then names the first gaps of the worst.
func NewOfSuites(ctx context.Context, o *Overview, options Options) (*Report, error) {
	r := &Report{options: options}
	r.Title = options.titleFor(o.Name)
	r.Subject = o.Summary() + "."
	r.Verdict = cmp.Or(o.Verdict(), "No suite has two parameters that vary, so there are no pairs to cover.")
	r.Cautions = o.cautions()
	r.SignOff = options.signOff()
	for _, line := range o.Suites {
		for _, doubt := range line.Audit.Suite.Doubts {
			r.Doubts = append(r.Doubts, fmt.Sprintf("group %d: %s", line.Group, doubt.Text))
		}
	}
	gaps, err := o.firstGaps(ctx)
	if err != nil {
		return nil, err
	}
	sections := []section{
		{ID: "suites", Title: "Suites, the worst first", Tables: []listing{o.listing()}},
		{ID: "gaps", Title: "Pairs that are not covered", Tables: []listing{gaps}},
		{ID: "failures", Title: words.Count(o.failed(), "failure"), Tables: []listing{o.failures()}},
	}
	r.Sections = lists.Filter(sections, func(s section) bool { return s.Tables[0].hasRows() })
	if o.Waivers.Waivers != nil {
		r.Sections = append(r.Sections, o.Waivers.section())
	}
	record := []listing{o.provenance(options), o.unread(), o.counts(), o.remarks(), hashes(options.Inputs)}
	r.Record = lists.Filter(record, listing.hasRows)
	r.Limits = notProved
	return r, nil
}

func (o *Overview) cautions() (cautions []string) {
	if slices.ContainsFunc(o.Suites, func(line SuiteLine) bool { return line.Audit.Suite.Inferred }) {
		cautions = append(cautions, "Where a suite has no model, its values are those seen in it. Its figures "+NoModelCaveat(" "))
	}
	if len(o.Unread) > 0 {
		cautions = append(cautions, words.Count(len(o.Unread), "suite")+" could not be read, and no figure counts such a suite.")
	}
	return slices.Concat(cautions, withoutEmpty([]string{o.Waivers.caution()}), firstWarnings(o.allWarnings()))
}

// allWarnings are those of the files, and then any others that a suite has.
func (o *Overview) allWarnings() []string {
	warnings := slices.Clone(o.Warnings)
	for _, line := range o.Suites {
		for _, warning := range slices.Concat(line.Audit.Suite.Warnings, line.Audit.Warnings) {
			if !slices.Contains(o.Warnings, warning) {
				warnings = append(warnings, fmt.Sprintf("group %d: %s", line.Group, warning))
			}
		}
	}
	return warnings
}

// listing puts each suite's name first, to label its row.
func (o *Overview) listing() listing {
	rows := lists.Map(o.Rows(), func(row []string) []string {
		last := len(row) - 1
		return slices.Concat(row[last:], row[:last])
	})
	l := listingOf("", labelThenNumbers(rows[0]), rows)
	l.Note = "Each test function, scenario outline and CI job is measured by itself. The tests to add would cover every missing pair"
	if o.Waivers.Waivers != nil {
		l.Note += " that is not waived"
	}
	l.Note += "."
	return l
}

// failed counts the failures of the suites that were measured.
func (o *Overview) failed() (failed int) {
	for _, line := range o.Suites {
		failed += len(failedRows(line.Audit.Suite))
	}
	return failed
}

func (o *Overview) failures() listing {
	l := listing{Title: "Failed tests of the measured suites", Header: slices.Insert(slices.Clone(failureHeader), 1, "Group"), Align: "lrll"}
	for _, line := range o.Suites {
		for _, row := range lists.First(failedRows(line.Audit.Suite), maxListedRows-len(l.Rows)) {
			l.addRow(slices.Insert(failureCells(line.Audit, row), 1, strconv.Itoa(line.Group))...)
		}
	}
	return l.withoutEmptyColumns().firstOf(int64(o.failed()), restInInputs)
}

func (o *Overview) firstGaps(ctx context.Context) (listing, error) {
	l := listing{Header: []string{"Suite", "Group", "Missing", "Such as"}, Align: "lrrl"}
	incomplete := lists.Filter(o.Suites, func(line SuiteLine) bool {
		pairs, _ := line.At(2)
		return openGaps(pairs) > 0
	})
	for _, line := range lists.First(incomplete, maxDetailedSuites) {
		gaps, err := line.Audit.FirstGaps(ctx, 2, nil, maxGapsOfSuite)
		if err != nil {
			return listing{}, err
		}
		pairs, _ := line.At(2)
		examples := strings.Join(lists.Map(gaps, line.Audit.Suite.Model.Describe), "; ")
		l.addRow(line.Name, strconv.Itoa(line.Group), words.Number(openGaps(pairs)), examples)
	}
	if len(incomplete) > maxDetailedSuites {
		l.Note = "The worst " + words.OutOf(maxDetailedSuites, len(incomplete)) + " suites with gaps."
	}
	return l, nil
}

func (o *Overview) provenance(options Options) listing {
	l := newProvenance(options)
	l.addRow("Tests that count", o.Basis.String()+"; all, in a suite with no results")
	l.Note = "With --group and a suite's number, the same command writes a full report on that suite."
	return l
}

func (o *Overview) unread() listing {
	l := listing{Title: "Suites that could not be read", Header: []string{"Group", "Why"}, Align: "rl"}
	for _, suite := range o.Unread {
		l.addRow(strconv.Itoa(suite.Group), suite.Reason)
	}
	return l
}

// counts accounts for every row of each suite, and gives the counts behind its percentages.
func (o *Overview) counts() listing {
	strengths := o.Strengths()
	l := listing{Title: "The counts behind the figures", Header: []string{"Group", "Model", "Read", "Used", "Invalid", "Skipped"}}
	for _, t := range strengths {
		l.Header = append(l.Header, words.Capitalised(words.Tuples(t)))
	}
	l.Align = "rl" + strings.Repeat("r", len(l.Header)-2)
	for _, line := range o.Suites {
		origin, rows := "declared", line.Audit.Rows
		if line.Audit.Suite.Inferred {
			origin = "values seen"
		}
		cells := []string{strconv.Itoa(line.Group), origin, words.Number(rows.Read), words.Number(rows.Used), words.Number(rows.Invalid), words.Number(rows.Skipped)}
		for _, t := range strengths {
			cell := notApplicable
			if count, measured := line.At(t); measured {
				cell = words.OutOf(count.Covered, count.Feasible)
				if count.Waived > 0 {
					cell += ", " + words.Number(count.Waived) + " waived"
				}
			}
			cells = append(cells, cell)
		}
		l.addRow(cells...)
	}
	l.Folded = len(l.Rows) > maxUnfoldedRows
	return l
}

func (o *Overview) remarks() listing {
	l := listing{Title: "Notes and warnings", Header: []string{"Kind", "Text"}, Align: "ll"}
	for _, note := range o.Notes {
		l.addRow("Note", note)
	}
	for _, warning := range o.allWarnings() {
		l.addRow("Warning", warning)
	}
	l.Folded = len(l.Rows) > maxUnfoldedRows
	return l
}

func hashes(inputs []Input) listing {
	l := listing{Title: "The files that were measured", Header: []string{"File", "SHA-256"}, Align: "ll", Folded: len(inputs) > maxUnfoldedRows}
	for _, input := range inputs {
		l.addRow(input.Name, input.SHA256)
	}
	return l
}
