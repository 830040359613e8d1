package formula

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// translations gives formulas as they are when copied one row down and one column to the right.
var translations = map[string]string{
	`A1+$A1+A$1+$A$1`:                         `B2+$A2+B$1+$A$1`,
	`SUM(a1:z9,A:$C,2:$4)`:                    `SUM(B2:AA10,B:$C,3:$4)`,
	`SUM(F$4:F3)`:                             `SUM(G4:G$4)`,
	`Tests!A1&'It''s A1'!A1&Jan:Mar!A1`:       `Tests!B2&'It''s A1'!B2&Jan:Mar!B2`,
	`"A1 ""A1"" '"&A1`:                        `"A1 ""A1"" '"&B2`,
	`LOG10(A1)+ATAN2(1E5,1.5E+3)`:             `LOG10(B2)+ATAN2(1E5,1.5E+3)`,
	`A1B+_A1+A1.x+XFE1+A1048577+Größe1+A0`:    `A1B+_A1+A1.x+XFE1+A1048577+Größe1+A0`,
	`Tab1[[#This Row],[A1]]+T[a']A1]+[@B2]`:   `Tab1[[#This Row],[A1]]+T[a']A1]+[@B2]`,
	`[1]Tests!A1+'[1]My tests'!A1+[1]!Total`:  `[1]Tests!B2+'[1]My tests'!B2+[1]!Total`,
	`IFERROR(#DIV/0!,#N/A)+Tests!#REF!+A1`:    `IFERROR(#DIV/0!,#N/A)+Tests!#REF!+B2`,
	`A1:INDEX(A:A,2)+A1:Tests!B2+{1,2;3,"A"}`: `B2:INDEX(B:B,2)+B2:Tests!C3+{1,2;3,"A"}`,
	`XFD1048576`:                              `A1`,
}

func TestTranslate(t *testing.T) {
	for text, want := range translations {
		if got := Parse(text).Translate(Point{1, 1}).String(); got != want {
			t.Errorf("%s became %s, want %s", text, got, want)
		}
	}
}

func TestScopes(t *testing.T) {
	var got []Scope
	for _, r := range Parse(`A1+Tests!A1+'It''s'!A:A+Jan:Mar!A1+'Q 1:Q 4'!A1+[1]Tests!A1+#REF!A1`).References {
		got = append(got, r.Scope)
	}
	want := []Scope{
		{}, {Sheet: "Tests"}, {Sheet: "It's"}, {Sheet: "Jan", LastSheet: "Mar"}, {Sheet: "Q 1", LastSheet: "Q 4"},
		{Sheet: "Tests", External: true}, {External: true},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestFrame(t *testing.T) {
	f := Parse(`row()+SUM(T[[#This Row],[Rate]:[No '#]], T[#All], [@Size])+"OFFSET("`)
	want := []Selection{
		{Table: "T", Columns: []string{"Rate", "No #"}, ThisRow: true},
		{Table: "T"},
		{Columns: []string{"Size"}, ThisRow: true},
	}
	if diff := cmp.Diff(want, f.Selections); diff != "" {
		t.Error(diff)
	}
	if !f.Counts(Rows) || f.Counts(Columns) || f.IsIndirect() || f.HasComputedRange {
		t.Errorf("misread as %+v", f.Frame)
	}
}

func TestDependents(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	randomPoint := func() Point { return Point{1 + random.IntN(40), random.IntN(40)} }
	for range 100 {
		var index Dependents[int]
		ranges := make([]Range, 20)
		for i := range ranges {
			ranges[i] = randomPoint().Range().Union(randomPoint().Range())
			index.Add(ranges[i], i)
		}
		var found []int
		for range 5 {
			cell := randomPoint()
			taken := index.Take(cell)
			found = append(found, taken...)
			for i, r := range ranges {
				if r.Has(cell) && !slices.Contains(found, i) || !r.Has(cell) && slices.Contains(taken, i) {
					t.Fatalf("wrong about %s in %s", cell, r)
				}
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range translations {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed := Parse(text)
		for _, r := range parsed.References {
			if r.Size() == 0 || r.Intersect(Sheet) != r.Range {
				t.Fatalf("%q has the range %v", text, r.Range)
			}
		}
		if again := Parse(parsed.String()); !again.SameReferences(parsed) {
			t.Fatalf("%q is written as %q", text, parsed)
		}
	})
}
