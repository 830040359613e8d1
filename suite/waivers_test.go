package suite_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite"
	"github.com/tway/tway/table"
)

const waivedModel = "OS: Linux, Mac | macOS\nWeb browser: Edge, Firefox\nOwner: me, you\n"

// waiversIn describes each waiver of a file, in the terms of waivedModel.
func waiversIn(t testing.TB, path string) ([]string, error) {
	waivers, err := suite.ReadWaivers(t.Context(), []string{path}, time.Date(2030, 2, 13, 23, 0, 0, 0, time.UTC), suite.Options{})
	if err != nil {
		return nil, err
	}
	m := must(model.Parse(waivedModel))
	described := []string{}
	for _, w := range waivers.Bind(coded.Subject{Model: m}) {
		described = append(described, fmt.Sprintf("%s%s: %s, expired: %v", m.Describe(w.Tuple), w.Mismatch, w.Reason, w.Expired))
	}
	return described, nil
}

func waiverFile(t testing.TB, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestWaiversReadAlikeHoweverTheyAreKept(t *testing.T) {
	want := []string{"OS = Mac, Web browser = Edge: rare, expired: false", "OS = Linux: old, expired: true"}
	paths := []string{
		waiverFile(t, "title.csv", "Accepted gaps\n\nOS,Web browser,reason,expires\nMac,Edge,rare,2030-02-13\n,,,\nLinux,,old,2030-02-12\n"),
		waiverFile(t, "german.csv", "\ufeffos;web_browser;Justification;Valid until;Ticket\r\nmacos ;EDGE;rare;13.02.2030;QA-1\r\nlinux;*;old;01.02.2030;\r\n"),
		waiverFile(t, "american.tsv", "Reason\tExpiry date\tOS\tWeb browser\nrare\t2/13/2030\tMac\tEdge\n# was\t\tMac\t\nold\t2/1/2030\tLinux\n"),
		waiverFile(t, "gaps.csv", "parameter_1,value_1,parameter_2,value_2,share,reason,owner,expires\n"+
			"OS,Mac,Web browser,Edge,0.5,rare,QA,never\nOS,Mac,Web browser,Firefox,0.2,,,\nOS,Linux,,,0.1,old,QA,12 Feb 2030\n"),
		waiverFile(t, "two.csv", "OS,Web browser,reason\nMac,Edge,rare\n\nreason,expires,OS\nold,2020-01-01,Linux\n"),
		waiverFile(t, "page.md", "# Waivers\n\n| OS | Web browser | Reason | Expires |\n|--|--|--|--|\n| Mac | Edge | rare | - |\n| ~~Mac~~ | | ~~gone~~ | |\n| Linux | | old | 2030-01-01 |\n"),
		waiverFile(t, "gaps.json", `[{"tuple": {"OS": "Mac", "Web browser": "Edge"}, "reason": "rare"}, {"tuple": {"OS": "Linux"}, "reason": "old", "expires": "2030-01-01"}]`),
	}
	sheet := table.NewSheet(table.TextFields("OS", "Web browser", "reason", "expires"), [][]string{{"Mac", "Edge", "rare", ""}, {"Linux", "", "old", "2030-01-01"}})
	for _, extension := range []string{".xlsx", ".parquet", ".jsonl"} {
		path := filepath.Join(t.TempDir(), "waivers"+extension)
		must(0, suite.WriteFile(path, sheet))
		paths = append(paths, path)
	}
	for _, path := range paths {
		if got, err := waiversIn(t, path); !slices.Equal(got, want) {
			t.Errorf("%s: %q, %v", filepath.Base(path), got, err)
		}
	}
}

func TestWaiversAreNeverWiderThanWritten(t *testing.T) {
	for text, want := range map[string]string{
		"OS,Locale,reason\nMac,de,rare\n":                 `no parameter named "Locale"`,
		"OS,reason,owner\nMac,rare,QA\n":                  `"Owner" has no value "QA"`,
		"OS,reason,Owner,tway_owner\nMac,rare,me,QA\n":    "OS = Mac, Owner = me: rare",
		"OS,reason\n,rare\n":                              "it names no value",
		"OS,os,reason\nMac,Linux,rare\n":                  "two values",
		"suite,OS,reason\nother,Mac,rare\n":               `it is for the suite "other"`,
		"OS,reason\nMac,rare, and old\n":                  `:2: "and old" stands in column 3, which has no header`,
		"OS,reason,expires\nMac,rare,next year\n":         `:2: the expiry "next year" is no date`,
		"OS,reason,expires\nMac,rare,01/02/2030\n":        "could be 2030-02-01 or 2030-01-02",
		"parameter_1,value_1,reason\n,Mac,rare\n":         "has no parameter beside it",
		"OS,reason,Reason\nMac,rare,old\n":                "two columns could hold",
		"OS,Web browser\nMac,Edge\n":                      `has no column "reason"`,
		"parameter_1,value_1,value_2,reason\nOS,Mac,x,ok": "is out of turn",
	} {
		got, err := waiversIn(t, waiverFile(t, "w.csv", text))
		if outcome := fmt.Sprint(got, err); !strings.Contains(outcome, want) {
			t.Errorf("%q gives %s, want %s", text, outcome, want)
		}
	}
}

func FuzzWaivers(f *testing.F) {
	f.Add("OS,Web browser,reason,expires\nMac,Edge,rare,2030-02-13\n")
	f.Add("title\nparameter_1,value_1,reason,suite\nOS,Mac,rare,a\nreason,OS\nx,Linux")
	f.Fuzz(func(t *testing.T, text string) {
		described, _ := waiversIn(t, waiverFile(t, "w.csv", text))
		for _, waiver := range described {
			if strings.HasPrefix(waiver, ": ") {
				t.Errorf("a row with no values waives every gap: %q", waiver)
			}
		}
	})
}
