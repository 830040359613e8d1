package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/table"
)

// Overview sets many suites side by side, such as all those of a repository.
type Overview struct {
	// Name is that of the files or folders, and Basis says which of their tests count.
	Name  string
	Basis coded.Basis
	// Suites are those that were measured. With the Unread and the TooSmall, they are all that were Found.
	Suites          []SuiteLine
	Unread          []UnreadSuite
	Found, TooSmall int
	// PassedOver counts the files that hold no suite.
	PassedOver      int
	Notes, Warnings []string
	Waivers         WaiverAccount
}

// SuiteLine is the figures of one suite.
type SuiteLine struct {
	Group int
	Name  string
	Audit *metrics.Audit
	// Coverages are in the order of their strengths.
	Coverages []metrics.Coverage
	// TestsToComplete is a number of further tests that would cover every missing pair, if that is known.
	TestsToComplete *int
}

// UnreadSuite is a suite that could not be measured.
type UnreadSuite struct {
	Group  int
	Reason string
}

// At returns the coverage at a strength, if the suite was measured there.
func (l SuiteLine) At(strength int) (metrics.Coverage, bool) {
	i := slices.IndexFunc(l.Coverages, func(c metrics.Coverage) bool { return c.Strength == strength })
	if i < 0 {
		return metrics.Coverage{}, false
	}
	return l.Coverages[i], true
}

// Strengths are those to show: every one that was measured, less that of single values if there are others.
func (o *Overview) Strengths() []int {
	var all []int
	for _, line := range o.Suites {
		for _, c := range line.Coverages {
			all = append(all, c.Strength)
		}
	}
	all = lists.Ascending(all)
	if len(all) > 1 && all[0] == 1 {
		return all[1:]
	}
	return all
}

// SortWorstFirst orders the suites by their owed coverage at each strength in turn. Of equals, the one with more gaps is worse.
func (o *Overview) SortWorstFirst() {
	strengths := o.Strengths()
	slices.SortStableFunc(o.Suites, func(a, b SuiteLine) int {
		for _, t := range strengths {
			// A strength that a suite lacks counts as complete.
			coverageA, _ := a.At(t)
			coverageB, _ := b.At(t)
			countA, countB := coverageA.Owed(), coverageB.Owed()
			if order := cmp.Or(cmp.Compare(countA.Ratio(), countB.Ratio()), cmp.Compare(countB.Missing(), countA.Missing())); order != 0 {
				return order
			}
		}
		return 0
	})
}

// Summary is "12 suites found: 9 measured, 2 too small to measure, 1 not read".
func (o *Overview) Summary() string {
	measured := words.Number(len(o.Suites)) + " measured"
	if doubtful := lists.Filter(o.Suites, SuiteLine.isInDoubt); len(doubtful) > 0 {
		measured += " (" + words.Number(len(doubtful)) + " in doubt)"
	}
	text := fmt.Sprintf("%s found: %s, %s too small to measure", words.Count(o.Found, "suite"), measured, words.Number(o.TooSmall))
	if len(o.Unread) > 0 {
		text += ", " + words.Number(len(o.Unread)) + " not read"
	}
	if o.PassedOver > 0 {
		text += "; " + words.Count(o.PassedOver, "other file") + " passed over"
	}
	return text
}

// Verdict says how many of the suites cover every pair, and what the others need. It is "" if no pairs were measured.
func (o *Overview) Verdict() string {
	withPairs, complete, needed := 0, 0, 0
	anyWaived, isNeededKnown := false, true
	for _, line := range o.Suites {
		pairs, measured := line.At(2)
		if !measured {
			continue
		}
		withPairs++
		anyWaived = anyWaived || pairs.Waived > 0
		switch {
		case openGaps(pairs) == 0:
			complete++
		case line.TestsToComplete == nil:
			isNeededKnown = false
		default:
			needed += *line.TestsToComplete
		}
	}
	proviso := ""
	if anyWaived {
		proviso = ", but for those that are waived"
	}
	switch {
	case withPairs == 0:
		return ""
	case complete == withPairs:
		return "Every measured suite covers all its pairs" + proviso + "."
	case complete == 0 && !isNeededKnown:
		return "No measured suite covers all its pairs."
	case complete == 0:
		return fmt.Sprintf("No measured suite covers all its pairs. %s would cover them%s.", words.Count(needed, "more test"), proviso)
	}
	suites := "measured suites"
	if withPairs < len(o.Suites) {
		suites += " that have pairs"
	}
	verdict := fmt.Sprintf("Every pair is covered in %s %s%s.", words.OutOf(complete, withPairs), suites, proviso)
	if !isNeededKnown {
		return verdict
	}
	return verdict + " " + words.Count(needed, "more test") + " would complete the rest."
}

// Rows are a header and a line for each suite, as people read them. The name is last, since it is long.
func (o *Overview) Rows() [][]string {
	strengths := o.Strengths()
	header := []string{"group", "tests", "parameters"}
	for _, t := range strengths {
		header = append(header, words.Tuples(t))
	}
	rows := [][]string{append(header, "tests to add", "suite")}
	for _, line := range o.Suites {
		row := []string{strconv.Itoa(line.Group), words.Number(line.Audit.Rows.Used), words.Number(len(line.Audit.Suite.Model.Inputs()))}
		for _, t := range strengths {
			row = append(row, line.percentAt(t))
		}
		rows = append(rows, append(row, line.describeTestsToComplete(), line.markedName()))
	}
	return rows
}

func (l SuiteLine) isInDoubt() bool { return len(l.Audit.Suite.Doubts) > 0 }

// markedName starts with any doubt, since a long name is cut at its end.
func (l SuiteLine) markedName() string {
	if l.isInDoubt() {
		return "(in doubt) " + l.Name
	}
	return l.Name
}

const notApplicable = "-"

func (l SuiteLine) percentAt(strength int) string {
	if coverage, measured := l.At(strength); measured {
		return PercentAndWaived(coverage)
	}
	return notApplicable
}

func (l SuiteLine) describeTestsToComplete() string {
	if l.TestsToComplete == nil {
		return notApplicable
	}
	return words.Number(*l.TestsToComplete)
}

// Table has a row for each suite, with its counts.
func (o *Overview) Table() table.Sheet {
	strengths := o.Strengths()
	fields := slices.Concat(table.Fields(table.Integer, "group"), table.Fields(table.Text, "suite"), table.Fields(table.Integer, "tests", "parameters"))
	for _, t := range strengths {
		suffix := "_t" + strconv.Itoa(t)
		fields = slices.Concat(fields, table.Fields(table.Integer, "covered"+suffix, "feasible"+suffix), table.ShareFields(metrics.Percent, "coverage"+suffix))
	}
	fields = append(fields, table.Fields(table.Integer, "tests_to_complete_pairs", "doubts")...)
	if o.hasWaivers() {
		for _, t := range strengths {
			fields = append(fields, table.Fields(table.Integer, "waived_t"+strconv.Itoa(t))...)
		}
	}
	return table.Sheet{Fields: fields, Rows: func(write func([]string) error) error {
		for _, line := range o.Suites {
			if err := write(line.cells(strengths)); err != nil {
				return err
			}
		}
		return nil
	}}
}

func (l SuiteLine) cells(strengths []int) []string {
	s := l.Audit.Suite
	cells := []string{strconv.Itoa(l.Group), l.Name, strconv.Itoa(l.Audit.Rows.Used), strconv.Itoa(len(s.Model.Inputs()))}
	for _, t := range strengths {
		if count, measured := l.At(t); measured {
			cells = append(cells, strconv.FormatInt(count.Covered, 10), strconv.FormatInt(count.Feasible, 10), strconv.FormatFloat(count.Ratio(), 'f', -1, 64))
		} else {
			cells = append(cells, "", "", "")
		}
	}
	needed := ""
	if l.TestsToComplete != nil {
		needed = strconv.Itoa(*l.TestsToComplete)
	}
	cells = append(cells, needed, strconv.Itoa(len(s.Doubts)))
	if l.Audit.Waiving() == nil {
		return cells
	}
	for _, t := range strengths {
		coverage, _ := l.At(t)
		cells = append(cells, strconv.FormatInt(coverage.Waived, 10))
	}
	return cells
}

func (o *Overview) hasWaivers() bool { return len(o.Suites) > 0 && o.Suites[0].Audit.Waiving() != nil }
