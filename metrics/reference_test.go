package metrics_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tway/tway/internal/shared"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite"
)

// The expected figures here were worked out independently of this code.

// lettered makes a suite of rows with a character for each value, and parameters a, b, c and so on.
func lettered(modelText, rows string) *suite.Suite {
	var options suite.Options
	if modelText != "" {
		options.Model = must(model.Parse(modelText))
	}
	var cells [][]string
	for row := range strings.FieldsSeq(rows) {
		cells = append(cells, strings.Split(row, ""))
	}
	return must(suite.FromRows("suite", strings.Split("abcdefgh"[:len(cells[0])], ""), cells, options))
}

func checkFigures(t *testing.T, s *suite.Suite, want map[int]string) {
	t.Helper()
	for strength, figure := range want {
		if c := must(metrics.Measure(t.Context(), s, strength)); fmt.Sprint(c.Covered, "/", c.Feasible) != figure {
			t.Errorf("strength %d: %d/%d, want %s", strength, c.Covered, c.Feasible, figure)
		}
	}
}

const nistModel, nistRows = "a: 0, 1\nb: 0, 1\nc: 0, 1\nd: 0, 1", "0000 0110 1001 0111"

func TestKnownSuites(t *testing.T) {
	var factorial []string
	for i := range 400 {
		factorial = append(factorial, string([]rune{'a' + rune(i/20), 'a' + rune(i%20)}))
	}
	for _, c := range []struct {
		name, model, rows string
		want              map[int]string
		missingPairs      string
	}{
		{"NIST's example", nistModel, nistRows, map[int]string{2: "19/24", 3: "15/32", 4: "4/16"}, "a = 1, b = 1; a = 1, c = 1; a = 1, d = 0; b = 0, c = 1; b = 1, c = 0"},
		{"all singles", "", "111 222 333 444 555", map[int]string{1: "15/15", 2: "15/75"}, ""},
		{"five parameters", "", "AX1EG AY0FH BX0FH BY1EG CX1FH CY0EG", map[int]string{2: "46/48"}, "d = E, e = H; d = F, e = G"},
		{"six parameters", "", "AX1EGI AY0FHJ BX0FGI BY1EHJ CX1FHJ CY0EGI", map[int]string{2: "68/70"}, "e = G, f = J; e = H, f = I"},
		{"implied exclusion", "a: 0, 1\nb: 0, 1\nc: 0, 1\nIF [a]=1 THEN [b]=1;\nIF [b]=1 THEN [c]=1;", "000 001 011 111", map[int]string{2: "9/9"}, ""},
		{"more than a byte of pairs", "", strings.Join(factorial, " "), map[int]string{2: "400/400"}, ""},
		{"classes that meet", "a: low | {..5}, high | {6..}", "5 6", map[int]string{1: "2/2"}, ""},
		{"ranges as names", "a: {..5}, {6..}", "5 6", map[int]string{1: "2/2"}, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := lettered(c.model, c.rows)
			checkFigures(t, s, c.want)
			if c.missingPairs == "" {
				return
			}
			var got []string
			for _, gap := range must(must(metrics.NewAudit(t.Context(), s, metrics.Options{})).FirstGaps(t.Context(), 2, nil, 100)) {
				got = append(got, s.Model.Describe(gap))
			}
			if strings.Join(got, "; ") != c.missingPairs {
				t.Errorf("missing %q", got)
			}
		})
	}
}

func TestNISTExampleInDetail(t *testing.T) {
	a := must(metrics.NewAudit(t.Context(), lettered(nistModel, nistRows), metrics.Options{}))
	if c := must(a.Coverage(t.Context(), 2)); c.CompleteSets != 2 || c.Sets != 6 {
		t.Errorf("%d of %d sets complete, want 2 of 6", c.CompleteSets, c.Sets)
	}
	if got := fmt.Sprint(must(a.Completeness(t.Context(), 2)).Steps); got != "[{{1 1} 2} {{3 4} 5} {{1 2} 6}]" {
		t.Errorf("completeness %s", got)
	}
	if got := must(a.Curve(t.Context(), 2)).Covered; !slices.Equal(got, []int64{6, 11, 16, 19}) {
		t.Errorf("curve %v", got)
	}
}

func TestPublicSuites(t *testing.T) {
	checkFigures(t, must(suite.ReadFile(shared.Path(t, "suites/mushrooms.csv"), suite.Options{Ignore: []string{"type"}})),
		map[int]string{2: "3338/6428", 3: "45673/220536", 4: "378299/5300490"})
	signup := must(suite.ReadFile(shared.Path(t, "suites/signup.xlsx"), suite.Options{}))
	if len(signup.Cells) != 10 || signup.Len() != 60 {
		t.Errorf("%d parameters and %d tests, want 10 and 60", len(signup.Cells), signup.Len())
	}
	checkFigures(t, signup, map[int]string{2: "895/895"})
}

func TestFeasibleCountsOfBenchmarkModels(t *testing.T) {
	for _, row := range shared.Table(t, "models/benchmarks.tsv") {
		m := must(model.ReadFile(shared.Path(t, "models/"+row["model"]+".pict")))
		got := must(metrics.Check(t.Context(), m, []int{must(strconv.Atoi(row["t"]))}, 0, metrics.Options{})).Strengths[0]
		if fmt.Sprint(got.Feasible, got.Infeasible) != row["feasible"]+" "+row["infeasible"] {
			t.Errorf("%s: %+v, want %s and %s", row["model"], got, row["feasible"], row["infeasible"])
		}
	}
}

func TestRequiredByTheModel(t *testing.T) {
	for text, want := range map[string]metrics.Count{
		nistModel + "\n{a, b, c} @ 3":                  {Covered: 19 + 3, Feasible: 24 + 8},
		nistModel + "\n{a, b} @ 1":                     {Covered: 16 + 4, Feasible: 20 + 4},
		nistModel + "\n{a, b, c} @ 1\n{a, b}":          {Covered: 14 + 6, Feasible: 16 + 6},
		strings.Replace(nistModel, "d:", "d @ 3:", 1):  {Covered: 8 + 12, Feasible: 12 + 24},
		"a @ 1: 0, 1\nb @ 1: 0, 1\nc: 0, 1\nd: 0, 1\n": {Covered: 16 + 4, Feasible: 20 + 4},
	} {
		a := must(metrics.NewAudit(t.Context(), lettered(text, nistRows), metrics.Options{}))
		if got, special, err := a.Required(t.Context(), 2); got != want || !special || err != nil {
			t.Errorf("%q: %v, %t, %v; want %v", text, got, special, err, want)
		}
		checkFigures(t, a.Suite, map[int]string{2: "19/24"})
	}
}

func TestPercentNeverRoundsUp(t *testing.T) {
	for want, c := range map[string]metrics.Count{
		"99.9%": {Covered: 1<<62 - 1, Feasible: 1 << 62}, "100.0%": {Covered: 7, Feasible: 7}, "66.6%": {Covered: 2, Feasible: 3}, "n/a": {},
	} {
		if got := c.Percent(); got != want {
			t.Errorf("%v is %s, want %s", c, got, want)
		}
	}
}
