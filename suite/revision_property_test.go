package suite_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite"
	"github.com/tway/tway/table"
)

// savedSuite is a random suite in a file, as it was read with its model.
type savedSuite struct {
	*suite.Suite
	arrangement
	seed int
	path string
}

// eachSavedSuite visits random suites in every layout and in every format that can be edited.
func eachSavedSuite(t *testing.T, visit func(random *rand.Rand, s savedSuite)) {
	for seed := range *trialsFlag / 3 {
		random := rand.New(rand.NewPCG(uint64(seed), 2))
		p := randomPlan(random)
		if len(p.tests) < 4 || slices.Contains([]int{len(p.seen(len(p.names) - 1)), len(p.seen(len(p.names) - 2))}, 1) {
			continue
		}
		a := p.arrange(random)
		extensions := []string{"csv", "tsv", "xlsx", "md"}
		if a.layout == "rows" {
			extensions = append(extensions, "json", "jsonl", "parquet")
		}
		extension := pickOne(random, extensions)
		if slices.Contains([]string{"csv", "tsv", "xlsx"}, extension) {
			a.rows = decorated(random, a.rows)
		}
		path := saveRows(t, a.rows, extension)
		if s, err := suite.ReadFile(path, suite.Options{Model: p.model()}); err == nil && s.Len() > 2 {
			visit(random, savedSuite{s, a, seed, path})
		}
	}
}

// writeBack returns the file with a sheet's changes.
func (s savedSuite) writeBack(t *testing.T, sheet table.Sheet) ([]byte, suite.Written) {
	t.Helper()
	var out bytes.Buffer
	written, err := suite.Write(t.Context(), &out, sheet, suite.WriteOptions{Format: must(suite.FormatOf(s.path))})
	if err != nil || !written.Edited {
		t.Fatalf("seed %d, %s in %s: edited is %t, with the error %v\n%s", s.seed, s.layout, filepath.Base(s.path), written.Edited, err, showRows(s.rows))
	}
	return out.Bytes(), written
}

// expect checks the tests of the edited file, in order unless it is a cross-tab.
func (s savedSuite) expect(t *testing.T, sheet table.Sheet, want []string) {
	t.Helper()
	edited, written := s.writeBack(t, sheet)
	path := saveText(t, filepath.Base(s.path), string(edited))
	options := suite.Options{Model: s.Model}
	if written.Doubts != nil {
		options.Layout = s.Reading.Layouts[0]
	}
	again, err := suite.ReadFile(path, options)
	if err != nil {
		t.Fatalf("seed %d, %s: %v\n%s", s.seed, s.layout, err, edited)
	}
	got := testsOf(again, allRows(again))
	if s.Reading.Layouts[0] == coded.Crosstab {
		slices.Sort(got)
		slices.Sort(want)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("seed %d, %s: got %v, want %v\n%s\n\n%s", s.seed, s.layout, got, want, showRows(s.rows), edited)
	}
}

func allRows(s *suite.Suite) []int {
	rows := make([]int, s.Len())
	for row := range rows {
		rows[row] = row
	}
	return rows
}

// testsOf gives each test's values, and whether it failed.
func testsOf(s *suite.Suite, rows []int) []string {
	return lists.Map(rows, func(row int) string {
		return fmt.Sprint(s.Test(row), s.Outcomes != nil && s.Outcomes[row] == coded.Failed)
	})
}

func TestKeepingEveryTestGivesTheSameBytes(t *testing.T) {
	eachSavedSuite(t, func(_ *rand.Rand, s savedSuite) {
		for _, sheet := range []table.Sheet{s.SheetOf(allRows(s.Suite)), coded.Addition{Model: s.Model, To: s.Suite}.Sheet(model.Concrete, false)} {
			if edited, _ := s.writeBack(t, sheet); !bytes.Equal(edited, must(os.ReadFile(s.path))) {
				t.Fatalf("seed %d, %s: the file became\n%s", s.seed, s.layout, edited)
			}
		}
	})
}

func TestAnEditedFileHoldsTheKeptTests(t *testing.T) {
	eachSavedSuite(t, func(random *rand.Rand, s savedSuite) {
		kept := random.Perm(s.Len())[:3+random.IntN(s.Len()-2)]
		if s.Reading.Layouts[0] == coded.Crosstab || random.IntN(2) == 0 {
			slices.Sort(kept)
		}
		s.expect(t, s.SheetOf(kept), testsOf(s.Suite, kept))
	})
}

func TestAnEditedFileHoldsTheAddedTests(t *testing.T) {
	eachSavedSuite(t, func(random *rand.Rand, s savedSuite) {
		addition := coded.Addition{Model: s.Model, To: s.Suite}
		want := testsOf(s.Suite, allRows(s.Suite))
		for range 4 {
			test := lists.Map(s.Model.Sizes(), func(size int) model.Code { return model.Code(random.IntN(size)) })
			if !slices.Contains(want, fmt.Sprint(test, false)) && !slices.Contains(want, fmt.Sprint(test, true)) {
				addition.Tests = append(addition.Tests, test)
				want = append(want, fmt.Sprint(test, false))
			}
		}
		s.expect(t, addition.Sheet(model.Concrete, false), want)
	})
}
