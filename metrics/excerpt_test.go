package metrics_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite"
)

func TestExcerptsAreTheWorstPartsOfMatrices(t *testing.T) {
	values := func(n int) string { return strings.Join(lists.Map(lists.UpTo(n), strconv.Itoa), ", ") }
	m, err := model.Parse(fmt.Sprintf("a: %s\nb: %s\nc: 0, 1, 2, ~3\nIF [a] < 4 THEN [b] > 8;", values(17), values(11)))
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	rows := make([][]string, 200)
	for i := range rows {
		rows[i] = lists.Map(m.Sizes(), func(size int) string { return strconv.Itoa(random.IntN(size)) })
	}
	s, err := suite.FromRows("suite", m.Names(), rows, suite.Options{Model: m})
	if err != nil {
		t.Fatal(err)
	}
	waivers := &coded.Waivers{List: []coded.Waiver{{Values: []coded.NamedValue{{Parameter: "a", Value: "9"}}}}}
	a, err := metrics.NewAudit(t.Context(), s, metrics.Options{Waivers: waivers})
	if err != nil {
		t.Fatal(err)
	}
	frame := func(p, q, cells int) metrics.Frame {
		return metrics.Frame{RowParameter: p, ColumnParameter: q, Cells: cells}
	}
	frames := []metrics.Frame{frame(0, 1, 1000), frame(0, 1, 25), frame(1, 0, 25), frame(0, 2, 40), frame(2, 0, 1)}
	shapes := [][2]int{{17, 11}, {5, 5}, {5, 5}, {10, 4}, {1, 1}}
	excerpts, err := a.Excerpts(t.Context(), frames)
	if err != nil {
		t.Fatal(err)
	}
	for i, e := range excerpts {
		whole, err := a.Matrix(t.Context(), frames[i].RowParameter, frames[i].ColumnParameter)
		if err != nil {
			t.Fatal(err)
		}
		if shape := [2]int{len(e.Rows), len(e.Columns)}; shape != shapes[i] || e.Count != whole.Count || e.Waived != whole.Waived {
			t.Errorf("%v: %v with %+v, want %v with %+v and %d waived", frames[i], shape, e.SetCoverage, shapes[i], whole.Count, whole.Waived)
		}
		checkExcerpt(t, e, whole)
	}
}

func checkExcerpt(t *testing.T, e metrics.Excerpt, whole metrics.Matrix) {
	t.Helper()
	var cells []metrics.Usage
	var firsts []int
	fewestGapsShown, mostGapsHidden := len(whole.ColumnValues), 0
	for row, usages := range whole.Cells {
		gaps := len(lists.Filter(usages, func(u metrics.Usage) bool { return u.State() == "missing" }))
		if slices.Contains(e.Rows, row) {
			fewestGapsShown = min(fewestGapsShown, gaps)
			cells = append(cells, lists.Map(e.Columns, func(column int) metrics.Usage { return usages[column] })...)
		} else {
			mostGapsHidden = max(mostGapsHidden, gaps)
		}
		for _, u := range lists.Filter(usages, func(u metrics.Usage) bool { return u.Tests > 0 }) {
			firsts = append(firsts, u.First)
		}
	}
	if !slices.Equal(e.Cells, cells) || !slices.Equal(e.Firsts, lists.Ascending(firsts)) {
		t.Errorf("%v: the cells or their first tests are not the matrix's", e.Parameters)
	}
	if mostGapsHidden > fewestGapsShown {
		t.Errorf("%v: a row with %d gaps is hidden, and one with %d shown", e.Parameters, mostGapsHidden, fewestGapsShown)
	}
}
