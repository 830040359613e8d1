package move

import (
	"testing"

	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/xlsx/formula"
)

// planOf changes a table in A3:K9 of the second of three sheets.
func planOf(change func(*edit.Table)) *Plan {
	t := &edit.Table{Area: grid.Span{First: grid.Cell{Line: 3}, Last: grid.Cell{Line: 9, Column: 10}}}
	change(t)
	return NewPlan(t, Setting{Sheets: []string{"Cover", "My tests", "Sums"}, Edited: 1})
}

func extend(t *edit.Table) {
	t.Rows.Add(9, 9)
	t.Rows.Add(9, 9)
	t.Columns.Add(10, 10)
}

func reduce(t *edit.Table) {
	t.Rows.Remove(4)
	t.Rows.Remove(7)
}

func reorder(t *edit.Table) { t.Rows.Moved = map[int]int{4: 8, 5: 9, 6: 4, 7: 5, 8: 7, 9: 6} }

func closeUp(t *edit.Table) {
	t.Rows.Moved = map[int]int{7: 8, 8: 9}
	t.Rows.Vacated = map[int]bool{9: true}
}

func cellNamed(name string) formula.Point {
	r, _ := formula.ParseRange(name)
	return r.First()
}

var rewrites = []struct {
	change           func(*edit.Table)
	cell, text, want string
}{
	{extend, "A12", `COUNTIF(K4:K9,"K9")+K9+K10+M1`, `COUNTIF(K4:K11,"K9")+K9+K12+N1`},
	{extend, "A12", `COUNTA(A9:K9,A4:K9,K4:K8,M4:M9,K9:K9)`, `COUNTA(A9:K9,A4:K11,K4:K8,N4:N9,K9:K11)`},
	{extend, "A12", `SUM(K:K,M:M,4:9,K4:K1048576)`, `SUM(K:K,N:N,4:11,K4:K1048576)`},
	{extend, "G9", `SUM(F$4:F9)/SUM(F$4:F$9)`, `SUM(F$4:F9)/SUM(F$4:F$11)`},
	{extend, "G8", `AVERAGE(F7:F9)`, `AVERAGE(F7:F9)`},
	{extend, "M9", `SUM(F$4:F9)+SUM(F4:F9)`, `SUM(F$4:F9)+SUM(F4:F11)`},
	{extend, "A12", `'MY TESTS'!A10+Sums!A10+'[1]My tests'!A10`, `'MY TESTS'!A12+Sums!A10+'[1]My tests'!A10`},
	{extend, "A12", `SUM(Cover:Sums!K4:K9)`, `SUM(Cover:Sums!K4:K9)`},
	{extend, "A12", `SUM(Cover:Sums!K12)`, ErrUneven.Error()},
	{reduce, "A12", `SUM($K$4:$K$9,K4:K5,K7:K8)+K9`, `SUM($K$4:$K$7,K4:K4,K6:K6)+K7`},
	{reduce, "A12", `K7`, ErrGone.Error()},
	{reduce, "A12", `SUM(7:7)`, ErrGone.Error()},
	{reorder, "A12", `SUM(K4:K9,K:K,K4:K5,A8:K8)+K6+M6`, `SUM(K4:K9,K:K,K6:K7,A4:K4)+K9+M6`},
	{reorder, "A12", `SUM(K4:K6)`, ErrTorn.Error()},
	{reorder, "A12", `SUM(A8:M8)`, ErrTorn.Error()},
	{closeUp, "M1", `SUM(K4:K9,K8:K9)+K9+M9`, `SUM(K4:K9,K7:K8)+K8+M9`},
	{closeUp, "M1", `K7`, ErrGone.Error()},
}

func TestRewrite(t *testing.T) {
	for _, c := range rewrites {
		f, err := planOf(c.change).Rewrite(formula.Parse(c.text), Site{Sheet: 1, Cell: cellNamed(c.cell)})
		got := f.String()
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%s in %s became %s, want %s", c.text, c.cell, got, c.want)
		}
	}
}

func TestFill(t *testing.T) {
	p := planOf(func(t *edit.Table) {
		reduce(t)
		extend(t)
	})
	const text = `G8+F9+SUM(F$4:F9)/SUM(F$4:F$9)*$M$12+Sums!A9`
	f, err := p.Fill(formula.Parse(text), formula.Rows, cellNamed("G9"), cellNamed("G9"))
	if want := `G8+F9+SUM(F$4:F9)/SUM(F$4:F$9)*$N$12+Sums!A11`; err != nil || f.String() != want {
		t.Errorf("got %s and %v, want %s", f, err, want)
	}
}

func TestRelativeNamesStay(t *testing.T) {
	f, err := planOf(reduce).RewriteName(formula.Parse(`'My tests'!$A7+'My tests'!$A$9`), Site{Sheet: NoSheet})
	if want := `'My tests'!$A7+'My tests'!$A$7`; err != nil || f.String() != want {
		t.Errorf("got %s and %v, want %s", f, err, want)
	}
}

func FuzzRewrite(f *testing.F) {
	for _, c := range rewrites {
		f.Add(c.text, uint8(9))
	}
	plans := []*Plan{planOf(extend), planOf(reduce), planOf(reorder), planOf(closeUp)}
	f.Fuzz(func(t *testing.T, text string, row uint8) {
		site := Site{Sheet: 1, Cell: formula.Point{1 + int(row), 2}}
		for _, p := range plans {
			rewritten, _ := p.Rewrite(formula.Parse(text), site)
			filled, _ := p.Fill(formula.Parse(text), formula.Rows, site.Cell, cellNamed("C10"))
			for _, r := range append(rewritten.References, filled.References...) {
				if r.Size() == 0 || r.Intersect(formula.Sheet) != r.Range {
					t.Fatalf("%q came to have the range %v", text, r.Range)
				}
			}
		}
	})
}
