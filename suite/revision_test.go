package suite_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/sampling"
	"github.com/tway/tway/suite"
	"github.com/tway/tway/table"
)

func platformModel() *model.Model {
	m := must(model.Parse("OS: Win, Mac, Linux\nBrowser: Edge, Firefox, Safari\n"))
	m.Parameters[1].Values[2].Name = "Sa|fari" // which tables must escape
	return m
}

// change is what becomes of a suite.
type change func(s *suite.Suite) table.Sheet

func keeping(rows ...int) change {
	return func(s *suite.Suite) table.Sheet { return s.SheetOf(rows) }
}

func adding(tests ...[]model.Code) change {
	return func(s *suite.Suite) table.Sheet {
		return coded.Addition{Model: s.Model, To: s, Tests: tests}.Sheet(model.Concrete, false)
	}
}

func changing(row int, test ...model.Code) change {
	return func(s *suite.Suite) table.Sheet {
		return coded.Addition{Model: s.Model, To: s, Changes: map[int][]model.Code{row: test}}.Sheet(model.Concrete, false)
	}
}

var (
	macFirefox  = []model.Code{1, 1}
	linuxSafari = []model.Code{2, 2}
)

func writeBack(t *testing.T, path string, sheet table.Sheet) (string, error) {
	var out bytes.Buffer
	_, err := suite.Write(t.Context(), &out, sheet, suite.WriteOptions{Format: must(suite.FormatOf(path)), Extension: filepath.Ext(path)})
	return out.String(), err
}

func TestTextIsEditedInPlace(t *testing.T) {
	for _, c := range []struct {
		name, text string
		options    suite.Options
		change     change
		want       string
	}{
		{"title and total.csv", "Plan\r\n\r\nID;OS;Browser;Cost\r\nT1;win ;Edge;=A1\r\nT2;MAC;Edge;\"a\r\nb\"\r\nTotal;;;2", suite.Options{}, adding(macFirefox),
			"Plan\r\n\r\nID;OS;Browser;Cost;tway_added\r\nT1;win ;Edge;=A1;\r\nT2;MAC;Edge;\"a\r\nb\";\r\nT3;MAC;Firefox;;yes\r\nTotal;;;2"},
		{"all quoted.csv", "\uFEFFsep=,\n\"OS\",\"Browser\"\n\"Win\",\"Edge\"", suite.Options{}, adding(macFirefox),
			"\uFEFFsep=,\n\"OS\",\"Browser\",\"tway_added\"\n\"Win\",\"Edge\",\n\"Mac\",\"Firefox\",\"yes\""},
		{"western.csv", "OS,Browser,Notes\nWin,Edge,gr\xf6\xdfe\nMac,Edge,\n", suite.Options{Encoding: "windows-1252"}, keeping(0), "OS,Browser,Notes\nWin,Edge,gr\xf6\xdfe\n"},
		{"tabs.csv", "OS\tBrowser\rWin\tEdge\rMac\tEdge\rLinux\tEdge", suite.Options{}, keeping(2, 0), "OS\tBrowser\rLinux\tEdge\rWin\tEdge"},
		{"no header.csv", "Win,Edge\nMac,Edge\n", suite.Options{NoHeader: true}, adding(macFirefox), "Win,Edge\nMac,Edge\nMac,Firefox\n"},
		{"pages.csv", "OS,Browser\nWin,Edge\nOS,Browser\nMac,Edge\n", suite.Options{}, adding(macFirefox),
			"OS,Browser,tway_added\nWin,Edge,\nOS,Browser,tway_added\nMac,Edge,\nMac,Firefox,yes\n"},
		{"steps.csv", "ID,OS,Browser,Step\nT1,Win,Edge,open\n,,,pay\nT2,Mac,Edge,open\n,,,leave\nT3,Mac,Firefox,look\n", suite.Options{}, keeping(2, 0),
			"ID,OS,Browser,Step\nT3,Mac,Firefox,look\nT1,Win,Edge,open\n,,,pay\n"},
		{"configurations.csv", "ID,Configuration\nT1,\"Edge, Win\"\nT2,\"Edge, Mac\"\n", suite.Options{}, adding(macFirefox),
			"ID,Configuration,tway_added\nT1,\"Edge, Win\",\nT2,\"Edge, Mac\",\nT3,\"Firefox, Mac\",yes\n"},
		{"lists.csv", "OS,Browser\nWin,Edge/Firefox\nMac,Edge\n", suite.Options{Expand: []string{"Browser"}}, keeping(1), "OS,Browser\nWin,Edge/Firefox\n"},
		{"repeats.csv", "OS,Browser\nWin,Edge\n,Firefox\nMac,Edge\n,Firefox\n", suite.Options{}, keeping(1, 3), "OS,Browser\nWin,Firefox\nMac,Firefox\n"},
		{"beside.csv", "OS,Browser,,Systems,Browsers\nWin,Edge,,Win,Edge\nWin,Firefox,,Mac,Firefox\nMac,Edge,,,\nMac,Firefox,,,\nMac,Edge,,,\n", suite.Options{}, keeping(1, 2, 3),
			"OS,Browser,,Systems,Browsers\nWin,Firefox,,Win,Edge\nMac,Edge,,Mac,Firefox\nMac,Firefox,,,\n,,,,\n,,,,\n"},
		{"above a wider table.csv", "Test,T1,T2,,\nOS,Win,Mac,,\nBrowser,Edge,Edge,,\n,,,,\n,,,,\nTest,T1,T2,T3,T4\nSize,S,S,L,L\nPay,card,cash,card,cash\n", suite.Options{}, adding(macFirefox, linuxSafari, macFirefox),
			"Test,T1,T2,T3,T4,T5\nOS,Win,Mac,Mac,Linux,Mac\nBrowser,Edge,Edge,Firefox,Sa|fari,Firefox\ntway_added,,,yes,yes,yes\n,,,,\n,,,,\nTest,T1,T2,T3,T4\nSize,S,S,L,L\nPay,card,cash,card,cash\n"},
		{"beside a longer table.csv", "Size,Pay,,,\nS,card,,,\nS,cash,,OS,Browser\nM,card,,Win,Edge\nM,cash,,Mac,Edge\nL,card,,,\nL,cash,,,\n", suite.Options{}, adding(macFirefox),
			"Size,Pay,,,\nS,card,,,\nS,cash,,OS,Browser,tway_added\nM,card,,Win,Edge,\nM,cash,,Mac,Edge,\nL,card,,Mac,Firefox,yes\nL,cash,,,\n"},
		{"changed.csv", "OS,Browser,Result\nwin,Edge,Pass\nMac,Edge,Fail\n", suite.Options{}, changing(0, 0, 1), "OS,Browser,Result,tway_changed\nwin,Firefox,,Browser\nMac,Edge,Fail,\n"},
		{"marks.csv", "OS,Edge,Firefox\nWin,●,●\nMac,●,\n", suite.Options{}, adding(macFirefox, linuxSafari), "OS,Edge,Firefox,Sa|fari\nWin,●,●,\nMac,●,●,\nLinux,,,●\n"},
		{"results.csv", "OS,Edge,Firefox\nWin,Pass,Untested\nMac,Fail,\n", suite.Options{}, adding(macFirefox), "OS,Edge,Firefox\nWin,Pass,Untested\nMac,Fail,Untested\n"},
		{"spare columns.csv", "Test,T1,T2,T3\nOS,Win,Mac,\nBrowser,Edge,Edge,\n", suite.Options{}, adding(macFirefox, linuxSafari),
			"Test,T1,T2,T3,T4\nOS,Win,Mac,Mac,Linux\nBrowser,Edge,Edge,Firefox,Sa|fari\ntway_added,,,yes,yes\n"},
		{"value rows.md", "|Name|Value|T1|T2|\n|-|-|-|-|\n|OS|Win|x||\n||Mac||x|\n|Browser|Edge|x|x|\n||Firefox|||\n", suite.Options{}, adding([]model.Code{2, 1}),
			"|Name|Value|T1|T2|T3|\n|-|-|-|-|---|\n|OS|Win|x|||\n||Mac||x||\n||Linux|||x|\n|Browser|Edge|x|x||\n||Firefox|||x|\n"},
		{"by system.md", "# Mac\n\n| OS    | Browser |\n|-------|---------|\n| `Mac` | Edge    |\n\n# Win\n\nOS | Browser\n--- | ---\nWin | Edge\n\nEnd", suite.Options{},
			adding(macFirefox, []model.Code{0, 2}),
			"# Mac\n\n| OS    | Browser |\n|-------|---------|\n| `Mac` | Edge    |\n| `Mac` | Firefox |\n\n# Win\n\nOS | Browser\n--- | ---\nWin | Edge\nWin | Sa\\|fari\n\nEnd"},
		{"tagged.feature", "Feature: f\r\n Scenario Outline: s\r\n  Given <OS> <Browser>\r\n  Examples:\r\n   | OS    | Browser |\r\n   # why\r\n   | Win   | Edge    |\r\n  @wip\r\n  Examples:\r\n   | OS | Browser |\r\n   | Mac | Edge |\r\n",
			suite.Options{}, adding(macFirefox),
			"Feature: f\r\n Scenario Outline: s\r\n  Given <OS> <Browser>\r\n  Examples:\r\n   | OS    | Browser |\r\n   # why\r\n   | Win   | Edge    |\r\n   | Mac   | Firefox |\r\n  @wip\r\n  Examples:\r\n   | OS | Browser |\r\n   | Mac | Edge |\r\n"},
	} {
		c.options.Model = platformModel()
		path := saveText(t, c.name, c.text)
		got, err := writeBack(t, path, c.change(must(suite.ReadFile(path, c.options))))
		if diff := cmp.Diff(c.want, got); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", c.name, err, diff)
		}
	}
}

func TestEditsThatAFileCannotTake(t *testing.T) {
	for _, c := range []struct {
		text, encoding string
		change         change
		want           string
	}{
		{"OS,Edge,Firefox\nWin,x,x\nMac,x,\n", "", keeping(1, 0), "tests have no order"},
		{"OS,Edge,Firefox\nWin,x,x\nMac,x,\n", "", changing(0, 1, 1), "cannot show how a test has changed"},
		{"OS,Browser\nWin,Edge\nOS,Browser\nMac,Edge\n", "", keeping(1, 0), "stand in sections"},
		{"OS,Browser\nWin,Edge\n", "windows-1252", func(s *suite.Suite) table.Sheet {
			s.Model.Parameters[0].Values[1].Name = "麒麟"
			return adding(macFirefox)(s)
		}, `lacks the "麒"`},
	} {
		path := saveText(t, "t.csv", c.text)
		got, err := writeBack(t, path, c.change(must(suite.ReadFile(path, suite.Options{Model: platformModel(), Encoding: c.encoding}))))
		if got != "" || err == nil || !strings.Contains(err.Error(), c.want) || !remedy.Of(err).Offers(remedy.Plain) {
			t.Errorf("got %q and the error %v, want one with %q", got, err, c.want)
		}
	}
}

func TestAFileThatHasChangedIsNotEdited(t *testing.T) {
	path := saveText(t, "t.csv", "OS,Browser\nWin,Edge\nMac,Edge\n")
	s := must(suite.ReadFile(path, suite.Options{}))
	must(0, os.WriteFile(path, []byte("OS,Browser\nMac,Edge\n"), 0o600))
	if _, err := writeBack(t, path, s.SheetOf([]int{1})); err == nil || !strings.Contains(err.Error(), "has changed") {
		t.Errorf("got the error %v", err)
	}
}

func TestASampleIsItsFileLessTheOtherTests(t *testing.T) {
	for _, tests := range []int{30, 120_000} { // the larger is read a piece at a time
		var text strings.Builder
		text.WriteString("Orders;;\r\nID;OS;Step\r\n")
		for i := range tests {
			fmt.Fprintf(&text, "T%d;%s;open\r\n", i+1, []string{"Win", "Mac"}[i%2])
			if tests < 100 {
				text.WriteString(";;pay\r\n")
			}
		}
		stream := suite.NewStream([]string{"-"}, suite.Options{Stdin: strings.NewReader(text.String()), Columns: []string{"OS"}, WriteBack: true})
		sample := must(sampling.DrawRows(t.Context(), stream, sampling.RowOptions{N: 5}))
		want := "Orders;;\r\nID;OS;Step\r\n"
		must(0, sample.Rows(func(row []string) error {
			want += strings.Join(row, ";") + "\r\n"
			return nil
		}))
		if got := must(writeBack(t, "t.csv", sample.Sheet)); got != want || sample.Population != tests || strings.Count(got, "open") != 5 {
			t.Errorf("of %d tests, got\n%s\nwant\n%s", sample.Population, got, want)
		}
	}
}

func TestLabelsOfTestsMayHaveGapsAndAnyOrder(t *testing.T) {
	for _, labels := range []string{"T3,T1,T2,T9,T4", "1,2,3,4,6", "7,1,2,3,4"} {
		s := must(read("Conditions,"+labels+"\nOS,Win,Mac,Win,Mac,Linux\nBrowser,Edge,Edge,Firefox,Firefox,Edge\n", suite.Options{}))
		if got := strings.Join(lists.Map(allRows(s), s.ID), ","); got != labels {
			t.Errorf("got the tests %s, want %s", got, labels)
		}
	}
}

// With every test kept the bytes are the same, and no other edit panics.
func FuzzEdit(f *testing.F) {
	for _, seed := range []string{"T\r\na;b\r\n1;\"2\n\"\r\n3;4", "a\tb\n\"x\"\t\"y\n\"z\t2\n", markdownSeed + "|1|2|", feature, "a,x,y\np,x,\nq,x,x\n"} {
		f.Add(seed, uint8(0))
	}
	f.Fuzz(func(t *testing.T, text string, drop uint8) {
		s, err := suite.ReadFile("-", suite.Options{Stdin: strings.NewReader(text), WriteBack: true})
		if err != nil {
			return
		}
		format, err := suite.ParseFormat(strings.Fields(s.Reading.Formats[0])[0])
		if err != nil {
			t.Fatal(err)
		}
		var out bytes.Buffer
		written, err := suite.Write(t.Context(), &out, s.SheetOf(allRows(s)), suite.WriteOptions{Format: format})
		isUTF16 := strings.HasPrefix(text, "\xFF\xFE") || strings.HasPrefix(text, "\xFE\xFF") // in which a damaged character is replaced
		if err == nil && written.Edited && written.Notes == nil && !isUTF16 && out.String() != text {
			t.Errorf("the file became %q", out.String())
		}
		kept := lists.Filter(allRows(s), func(row int) bool { return drop>>(row%8)&1 == 0 })
		for _, sheet := range []table.Sheet{s.SheetOf(kept), adding(make([]model.Code, len(s.Cells)))(s)} {
			_, _ = suite.Write(t.Context(), &out, sheet, suite.WriteOptions{Format: format})
		}
	})
}
