package report_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/shared"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/report"
	"github.com/tway/tway/suite"
)

// markdownOf is the Markdown report without the spaces that line up its tables.
func markdownOf(t *testing.T, a *metrics.Audit) string { return compact(newReport(t, a)) }

func compact(r *report.Report) string {
	text, _ := r.Markdown("")
	return regexp.MustCompile(" +").ReplaceAllString(string(text), " ")
}

func TestFiguresAreThoseOfMetrics(t *testing.T) {
	a := checkout(t)
	markdown, page := markdownOf(t, a), string(htmlOf(t, newReport(t, a)))
	for strength := 1; strength <= 3; strength++ {
		c := must(a.Coverage(t.Context(), strength))
		counts := words.OutOf(c.Covered, c.Feasible) + " feasible"
		record := []string{words.Number(c.Covered), words.Number(c.Feasible), words.Number(c.Infeasible), c.Percent(), words.OutOf(c.CompleteSets, c.Sets)}
		for _, basis := range coded.Bases {
			record = append(record, must(a.On(basis).Coverage(t.Context(), strength)).Percent())
		}
		wantParts(t, markdown, fmt.Sprintf("**%s** of %ss covered: %s", c.Percent(), words.Tuple(strength), counts), strings.Join(record, " | "))
		wantParts(t, page, "<strong>"+c.Percent()+"</strong>", counts, strings.Join(record, `</td><td class="number">`))
	}
	for _, gap := range must(a.FirstGaps(t.Context(), 2, nil, 1000)) {
		wantParts(t, page, "<li>"+a.Suite.Model.Describe(gap))
	}
	wantParts(t, markdown, "| Used | 112 |", "completed | 2 |", "tests | 6 |", "| Read | 120 |", "| Leave it | 0 | 112 | 73.4% | 42.3% |")
}

func TestNISTExample(t *testing.T) {
	wantParts(t, markdownOf(t, digits(t, sized([]int{2, 2, 2, 2}, ""), "0000 0110 1001 0111")),
		"leaves 5 of 24 feasible pairs", "15 of 32 feasible", "| Pairs | 19 | 24 | 0 | 79.1% | 2 of 6 |", "Missing pairs (5)",
		"| p0 = 1, p3 = 0 | values in 1 and 2 tests, never together |")
}

func TestMushrooms(t *testing.T) {
	s := must(suite.ReadFile(shared.Path(t, "suites/mushrooms.csv"), suite.Options{Ignore: []string{"type"}}))
	wantParts(t, markdownOf(t, audited(t, s)), "3,338 of 6,428 possible", "45,673 of 220,536 possible", "can err both ways",
		"| 6,428 | not known |", "Only the first 300 of 3,090 are listed", "tway gaps SUITE -t 2")
}

func TestOptionsDoWhatTheySay(t *testing.T) {
	withSubModel := sized([]int{3, 3, 3, 3, 3}, "{p0, p1, p2} @ 1")
	for _, a := range []*metrics.Audit{checkout(t), digits(t, withSubModel, "00000 11111 11111")} {
		markdown := markdownOf(t, a)
		closing := regexp.MustCompile(`(\d+) more tests would cover them all`).FindStringSubmatch(markdown)[1]
		wantParts(t, markdown, fmt.Sprintf("| Complete the pairs | %s | %d | 100.0%% |", closing, a.Rows.Used+must(strconv.Atoi(closing))))
		for _, row := range []string{`Start afresh, pairwise \| \d+ \| \d+ \| 100.0%`, `Reduce, keeping the pairs \| 0 \| \d+ \| ` + must(a.Coverage(t.Context(), 2)).Percent()} {
			if !regexp.MustCompile(row).MatchString(markdown) {
				t.Errorf("no row %s in:\n%s", row, markdown)
			}
		}
	}
}

func TestCompleteAndEmptySuites(t *testing.T) {
	m := sized([]int{2, 2, 2}, "")
	wantParts(t, markdownOf(t, digits(t, m, "000 011 101 110")), "every feasible pair of values, and 50.0% of the triples", "so these are triples", "| Complete the triples | 4 | 8 |")
	wantParts(t, markdownOf(t, digits(t, m, "000 011 101 110 111 100 010 001")), "and every triple", "No triple is missing", "| Reduce, keeping the pairs | 0 | 4 |")
	wantParts(t, markdownOf(t, digits(t, sized([]int{2, 2}, "[p0] <> [p1];"), "00 11")), "leaves 2 of 2", "| Leave it | 0 | 0 | 0.0% |")
}

func TestMarkdownLinksToItsFiles(t *testing.T) {
	text, files := newReport(t, checkout(t)).Markdown("Q3 (draft)-")
	if len(files) != 19 {
		t.Errorf("%d files, want the tests of five options, and seven charts with their data", len(files))
	}
	for _, file := range files {
		wantParts(t, string(text), "](Q3%20%28draft%29-"+strings.TrimPrefix(file.Name, "Q3 (draft)-")+")")
		if len(file.Data) == 0 {
			t.Errorf("%s is empty", file.Name)
		}
	}
	wantParts(t, string(text), "## Worst gaps", "## Options", "Payment = PayPal, Coupon = Percent", "## For the auditor", "### What input coverage does not prove")
}

func TestMarkdownEscapesNames(t *testing.T) {
	if markdown := markdownOf(t, namedWithMarkup(t)); regexp.MustCompile(`[^\\](<|\|")`).MatchString(markdown) {
		t.Errorf("markup in:\n%s", markdown)
	}
}

func TestReportHasTheSameBytes(t *testing.T) {
	sameOnAnyCores(t, func() []byte {
		r := newReport(t, checkout(t))
		text, files := r.Markdown("")
		for _, file := range files {
			text = append(text, file.Data...)
		}
		return append(text, htmlOf(t, r)...)
	})
}

func TestOfferedTestsReachWhatTheTableSays(t *testing.T) {
	for _, a := range []*metrics.Audit{checkout(t), checkoutWithWaivers(t)} {
		r := newReport(t, a)
		_, files := r.Markdown("")
		for _, offer := range []struct {
			name, file   string
			adds, areNew bool
		}{
			{"Add 10 tests", "add-tests.csv", true, true},
			{"Complete the pairs", "complete-pairs.csv", true, true},
			{"Complete the triples", "complete-triples.csv", true, true},
			{"Start afresh, pairwise", "pairwise.csv", false, true},
			{"Reduce, keeping the pairs", "reduced.csv", false, false},
		} {
			path := filepath.Join(t.TempDir(), offer.file)
			data := files[slices.IndexFunc(files, func(f report.File) bool { return f.Name == offer.file })].Data
			if err := os.WriteFile(path, data, 0o600); err != nil {
				t.Fatal(err)
			}
			m := a.Suite.Model
			tests := audited(t, must(suite.ReadFile(path, suite.Options{Model: m}))).Counted()
			newTests := 0
			if offer.areNew {
				newTests = len(tests)
			}
			if offer.adds {
				tests = append(a.Counted(), tests...)
			}
			meter := must(metrics.NewMeter(t.Context(), m, 0, metrics.Options{}))
			pairs, triples := must(meter.Coverage(t.Context(), tests, 2)), must(meter.Coverage(t.Context(), tests, 3))
			wantParts(t, compact(r), fmt.Sprintf("| %s | %d | %d | %s | %s |", offer.name, newTests, len(tests), pairs.Percent(), triples.Percent()))
		}
	}
}

func TestRowsLeftOutHaveTheirPlaceAndReason(t *testing.T) {
	wantParts(t, markdownOf(t, checkout(t)), "Skipped tests (6)", `legacy.csv:43 (TC-042) | its result is "Blocked" | Sandbox account locked |`,
		`legacy.csv:121 (TC-120) | its result is "Not run" |`, "legacy.csv:18 (TC-017) | breaks the rule on line 12 | passed |",
		`legacy.csv:64 (TC-063) | Coupon = \~Expired |`)
}

// A reader checks "never together" against every row of the file, and not only those that count.
func TestNeverTogetherIsTrueOfEveryRow(t *testing.T) {
	a := checkout(t)
	markdown := markdownOf(t, a)
	claims := regexp.MustCompile(`\| (.*) \| .*never together`).FindAllStringSubmatch(markdown, -1)
	if len(claims) == 0 {
		t.Error("no gap is said to be never together")
	}
	for _, claim := range claims {
		tuple := must(a.Suite.Model.ParseTuple(strings.Split(strings.ReplaceAll(claim[1], " = ", "="), ", ")...))
		for row := range a.Suite.Len() {
			if !slices.ContainsFunc(tuple, func(c model.Choice) bool { return a.Suite.Cells[c.Parameter][row] != c.Value }) {
				t.Errorf("%s holds %s", a.Suite.Describe(row), claim[1])
			}
		}
	}
	wantParts(t, markdown, "Customer = Business | values in 52 and 23 tests; TC-063 and 1 more hold it, but do not count for it: TC-063 has the negative value",
		"OS = iOS, Region = EU (TC-058 holds it, but breaks the rule on line 14)", "covers only the combinations that include that value")
}

func TestFailuresOfInvalidTestsAreCounted(t *testing.T) {
	s := checkout(t).Suite
	const tc017, tc058 = 16, 57
	s.Outcomes[tc017] = coded.Failed
	s.Outcomes[tc058] = coded.Failed
	wantParts(t, markdownOf(t, audited(t, s)), "## 5 failures", "5 tests failed, including 2 invalid tests", "the passed tests alone cover 72.5%",
		"explains every failure of a valid test", "(TC-017) | Safari 5 for Windows | breaks the rule on line 12 |",
		"(TC-068) | Discount missing from the PayPal total |")

	for row := range s.Outcomes {
		if s.HasFailed(row) && row != tc017 {
			s.Outcomes[row] = coded.Passed
		}
	}
	wantParts(t, markdownOf(t, audited(t, s)), "## 1 failure", "No valid test failed", "No figure counts a failed test")
}

func TestWaiversAreShownAndNeedNoTests(t *testing.T) {
	a := checkoutWithWaivers(t)
	pairs := must(a.Coverage(t.Context(), 2))
	markdown := markdownOf(t, a)
	wantParts(t, markdown, fmt.Sprintf("**73.4%%** of pairs covered: 332 of 452 feasible, %d more waived", pairs.Waived),
		fmt.Sprintf("Waivers accept %d of them.", pairs.Waived), fmt.Sprintf("would cover the other %d.", 120-pairs.Waived),
		fmt.Sprintf("Missing pairs (%d)", 120-pairs.Waived), fmt.Sprintf("| Pairs | 332 | 452 | %d |", pairs.Waived), "as of 2030-06-01", "1 expired and 1 idle of 4",
		fmt.Sprintf("| Payment = Gift card | not launched | Ann | 2030-06-01 | waivers.csv | 1 | %d |", pairs.Waived-1),
		"| OS = Linux | was on order | Ann | 2030-05-31 | waivers.csv | expired on 2030-05-31 |", "out of date | Ann | never |", `"BeOS"`)
	toComplete := func(markdown string) int {
		return must(strconv.Atoi(regexp.MustCompile(`Complete the pairs \| (\d+)`).FindStringSubmatch(markdown)[1]))
	}
	if with, without := toComplete(markdown), toComplete(markdownOf(t, checkout(t))); with >= without {
		t.Errorf("%d tests complete the pairs with waivers, and %d without", with, without)
	}
}

func TestTrendLabelAndSignOff(t *testing.T) {
	m := sized([]int{2, 2, 2}, "")
	before, after := digits(t, m, "000 011"), digits(t, m, "000 101 110")
	after.Suite.Name = "/home/ann/v2/suite.csv"
	options := report.Options{Trend: must(metrics.Trend(t.Context(), []*metrics.Audit{before, after}, []int{2}))}
	options.Trend[0].Name = "v1"
	options.Trend[1].Name = "v2"
	plain := must(report.New(t.Context(), after, options))
	wantParts(t, compact(plain), "# Test coverage of suite.csv\n", "v2, covers 75.0% of the pairs, against 50.0% for v1. It gained 6 pairs and lost 3.",
		"| v1 | 2 | 50.0% | - | - |", "| v2 | 3 | 75.0% | 6 | 3 |", "](trend.svg)")
	if page := string(htmlOf(t, plain)); strings.Contains(page, "/home/ann") || strings.Contains(page, "Sign-off") {
		t.Error("the page has a folder, or a sign-off block that nobody asked for")
	}

	labelled := must(report.New(t.Context(), after, report.Options{Label: "Release 2/3", PreparedBy: "Ann Lee", Date: "4 May 2030"}))
	wantParts(t, compact(labelled), "# Test coverage of Release 2/3\n", "| Prepared by | Ann Lee |", "| Date | 4 May 2030 |", "| Approved by | |")
	_, files := labelled.Markdown("")
	for _, file := range files {
		if strings.HasSuffix(file.Name, ".svg") {
			wantParts(t, string(file.Data), "Release 2/3")
		}
	}
}

func TestWarningsStandBesideTheFigures(t *testing.T) {
	m := sized([]int{2, 3}, "[p1] <> 2;")
	top, _, _ := strings.Cut(markdownOf(t, digits(t, m, "00 11 17")), "\n## ")
	wantParts(t, top, "The rules make 1 value impossible, such as p1 = 2", "Warning: ", `"7"`)
}

func TestRandomTestingQuotesTheOptionsPairwiseSuite(t *testing.T) {
	markdown := markdownOf(t, checkout(t))
	fresh := regexp.MustCompile(`Start afresh, pairwise \| \d+ \| ((\d+) \| .* \| .* \|)`).FindStringSubmatch(markdown)
	wantParts(t, markdown, "Pairwise covers every pair in "+fresh[2]+" tests", "| Pairwise | "+fresh[1], "| legacy.csv | 112 | 73.4% | 42.3% |",
		"of which there are 18,832", "| 95% | 5% | 377 | 59 |")
}

func TestLongSectionsAreCutShort(t *testing.T) {
	a := randomSuite(t, []int{400, 400, 400, 400}, 2000)
	least := must(a.Coverage(t.Context(), 2)).Weakest[0].Missing()
	wantParts(t, markdownOf(t, a), "It would take at least "+words.Number(least)+" more tests", `Left out, since the search would take long: "Complete the pairs"`,
		"Complete the pairs: not worked out", "Cut short, since it would take long")
}

func TestDownloadsHoldNoFormula(t *testing.T) {
	rows := [][]string{{"=1+1", "x"}, {"@SUM(A1)", "y"}}
	_, files := newReport(t, audited(t, must(suite.FromRows("suite", []string{"=a", "b"}, rows, suite.Options{})))).Markdown("")
	guarded := 0
	for _, file := range files {
		if !strings.HasSuffix(file.Name, ".csv") {
			continue
		}
		for _, cell := range slices.Concat(must(csv.NewReader(bytes.NewReader(file.Data)).ReadAll())...) {
			if strings.HasPrefix(cell, "=") || strings.HasPrefix(cell, "@") {
				t.Errorf("%s has the formula %s", file.Name, cell)
			}
			guarded += strings.Count(cell, "'=1+1")
		}
	}
	if guarded == 0 {
		t.Error("no file has the value")
	}
}
