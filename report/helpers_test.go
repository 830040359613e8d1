package report_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/covering"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/report"
	"github.com/tway/tway/suite"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// sized is a model of parameters p0, p1 and so on, with values from 0, and any further text.
func sized(sizes []int, further string) *model.Model {
	var text strings.Builder
	for p, size := range sizes {
		values := make([]string, size)
		for v := range values {
			values[v] = strconv.Itoa(v)
		}
		fmt.Fprintf(&text, "p%d: %s\n", p, strings.Join(values, ", "))
	}
	return must(model.Parse(text.String() + further))
}

func audited(t *testing.T, s *suite.Suite) *metrics.Audit {
	return must(metrics.NewAudit(t.Context(), s, metrics.Options{}))
}

// digits audits rows that have a character for each value.
func digits(t *testing.T, m *model.Model, rows string) *metrics.Audit {
	var cells [][]string
	for row := range strings.FieldsSeq(rows) {
		cells = append(cells, strings.Split(row, ""))
	}
	return audited(t, must(suite.FromRows("suite", m.Names(), cells, suite.Options{Model: m})))
}

func checkout(t *testing.T) *metrics.Audit {
	m := must(model.ReadFile("../examples/checkout/checkout.pict"))
	return audited(t, must(suite.ReadFile("../examples/checkout/legacy.csv", suite.Options{Model: m})))
}

// checkoutWithWaivers has one waiver in force for a value, one for a pair, one that has expired and one that is idle.
func checkoutWithWaivers(t *testing.T) *metrics.Audit {
	asOf := time.Date(2030, time.June, 1, 0, 0, 0, 0, time.UTC)
	waive := func(reason string, expires time.Time, namesAndValues ...string) coded.Waiver {
		w := coded.Waiver{Reason: reason, Owner: "Ann", Expires: expires, Place: coded.Place{File: "waivers.csv"}}
		for pair := range slices.Chunk(namesAndValues, 2) {
			w.Values = append(w.Values, coded.NamedValue{Parameter: pair[0], Value: pair[1]})
		}
		return w
	}
	waivers := &coded.Waivers{Name: "waivers.csv", AsOf: asOf, List: []coded.Waiver{
		waive("not launched", asOf, "Payment", "Gift card"),
		waive("no licence", time.Time{}, "Region", "UK", "Payment", "PayPal"),
		waive("was on order", asOf.AddDate(0, 0, -1), "OS", "Linux"),
		waive("out of date", time.Time{}, "OS", "BeOS"),
	}}
	return must(metrics.NewAudit(t.Context(), checkout(t).Suite, metrics.Options{Waivers: waivers}))
}

// randomSuite audits random tests of a model without rules.
func randomSuite(t *testing.T, sizes []int, tests int) *metrics.Audit {
	m := sized(sizes, "")
	random := rand.New(rand.NewPCG(1, 2))
	rows := make([][]string, tests)
	for i := range rows {
		rows[i] = lists.Map(sizes, func(size int) string { return strconv.Itoa(random.IntN(size)) })
	}
	return audited(t, must(suite.FromRows("suite", m.Names(), rows, suite.Options{Model: m})))
}

// markup is a name that would run, fetch or break out if it were not escaped.
const markup = `</script><script>window.ran=1</script><img src=x>|"&`

func namedWithMarkup(t *testing.T) *metrics.Audit {
	rows := [][]string{{markup, "<b>", "x"}, {"a", "<script>", "y"}, {"a", "<b>", "y"}}
	return audited(t, must(suite.FromRows(markup, []string{"<script>", markup, "</svg>"}, rows, suite.Options{})))
}

func newReport(t *testing.T, a *metrics.Audit) *report.Report {
	return must(report.New(t.Context(), a, report.Options{Seed: 1, Effort: covering.Fast}))
}

func htmlOf(t *testing.T, r *report.Report) []byte {
	t.Helper()
	var page bytes.Buffer
	if err := r.WriteHTML(&page); err != nil {
		t.Fatal(err)
	}
	return page.Bytes()
}

func wantParts(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func sameOnAnyCores(t *testing.T, output func() []byte) {
	t.Helper()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	first := output()
	if runtime.GOMAXPROCS(5); !bytes.Equal(first, output()) {
		t.Error("two runs differ")
	}
}
