package suite_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/suite"
)

func TestAllureRetriesSpanFiles(t *testing.T) {
	// The trace comes first, so that only the name tells the format.
	const result = `{"statusDetails":{"trace":%q},"name":"pay[os=%s]","historyId":%[2]q,"status":%q,"start":%d}`
	trace := strings.Repeat("at pay ", 2000)
	folder := t.TempDir()
	var paths []string
	for i, text := range []string{
		fmt.Sprintf(result, "", "mac", "passed", 2),
		fmt.Sprintf(result, trace, "mac", "failed", 1),
		fmt.Sprintf(result, trace, "win", "failed", 3),
	} {
		path := filepath.Join(folder, fmt.Sprintf("%032d-result.json", i))
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		paths = append(paths, path)
	}
	s, err := suite.Read(t.Context(), paths, suite.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(s.Outcomes, []coded.Outcome{coded.Passed, coded.Failed}) {
		t.Error(s.Outcomes)
	}
}

func TestFailuresKeepTheirMessages(t *testing.T) {
	const goEvent = `{"Action":%q,"Package":"shop","Test":"TestPay/os=%s","Output":%q}` + "\n"
	const cucumber = `{"testRunStarted":{}}
{"gherkinDocument":{"feature":{"children":[{"scenario":{"name":"pay","location":{"line":1},"examples":[{"location":{"line":2},"tableHeader":{"location":{"line":3},"cells":[{"value":"os"}]},` +
		`"tableBody":[{"id":"r1","location":{"line":4},"cells":[{"value":"mac"}]}]}]}}]}}}
{"pickle":{"id":"p","name":"pay","astNodeIds":["s","r1"]}}
{"testCase":{"id":"c","pickleId":"p"}}
{"testCaseStarted":{"id":"a","testCaseId":"c"}}
{"testStepFinished":{"testCaseStartedId":"a","testStepResult":{"status":"FAILED","message":"card declined"}}}
{"testCaseFinished":{"testCaseStartedId":"a"}}`
	for name, text := range map[string]string{
		"junit.xml":       `<testsuite><testcase name="pay[os=mac]"><failure message="card declined">at pay</failure></testcase></testsuite>`,
		"junit-error.xml": "<testsuite><testcase name=\"pay[os=mac]\"><error>\n card\n declined</error></testcase></testsuite>",
		"nunit.xml":       `<test-run><test-case name="Pay(os: 1)" fullname="T.Pay(os: 1)" result="Failed"><failure><message>card declined</message></failure></test-case></test-run>`,
		"xunit.xml":       `<assemblies><test name="T.Pay(os: 1)" type="T" method="Pay" result="Fail"><failure><message>card declined</message></failure></test></assemblies>`,
		"run.trx":         `<TestRun><UnitTestResult testName="Pay(os: 1)" outcome="Failed"><Output><ErrorInfo><Message>card declined</Message></ErrorInfo></Output></UnitTestResult></TestRun>`,
		"testng.xml": `<testng-results><class name="T"><test-method name="pay" status="FAIL"><params><param><value>mac</value></param></params>` +
			`<exception><message><![CDATA[card declined]]></message></exception></test-method></class></testng-results>`,
		"allure.json": `{"uuid":"1","historyId":"h","labels":[],"name":"pay[os=mac]","status":"failed","statusDetails":{"message":"card declined"}}`,
		"go.json": fmt.Sprintf(goEvent, "run", "mac", "") + fmt.Sprintf(goEvent, "output", "mac", "    pay_test.go:9: card declined\n") +
			fmt.Sprintf(goEvent, "output", "mac", "--- FAIL: TestPay/os=mac\n") + fmt.Sprintf(goEvent, "fail", "mac", ""),
		"run.ndjson": cucumber,
		"table.csv":  "os,Expected error,Result,Comments\nmac,none,fail,card declined\nwin,none,pass,\n",
	} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		s, err := suite.Read(t.Context(), []string{path}, suite.Options{})
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := strings.TrimPrefix(s.Message(0), "pay_test.go:9: "); got != "card declined" {
			t.Errorf("%s: the message is %q", name, got)
		}
	}
}

func TestTablesAmongAllureResultsAreAttachments(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"pay-result.json": `{"uuid":"1","historyId":"1","labels":[],"name":"pay[os=mac]","status":"passed"}`,
		"data.csv":        "ID,OS,Result\nTC-1,mac,Passed\nTC-2,win,Failed\n",
	} {
		must(0, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	found := must(suite.ReadGroups(t.Context(), []string{folder}, suite.Options{}))
	if len(found.Groups) != 1 || found.Groups[0].CodeKind() != suite.TestRuns || found.PassedOver != 1 {
		t.Errorf("%d groups, and %d files passed over", len(found.Groups), found.PassedOver)
	}
}

func TestALevelThatAllSubtestsShareIsNoParameter(t *testing.T) {
	var log strings.Builder
	for _, name := range []string{"a.txt/fast", "b.txt/slow"} {
		fmt.Fprintf(&log, `{"Action":"pass","Package":"p","Test":"TestRead/testdata/%s"}`+"\n", name)
	}
	s := must(suite.ReadFile(saveText(t, "run.json", log.String()), suite.Options{}))
	if got, want := summary(s), "arg 2,arg 3; a.txt,fast,passed; b.txt,slow,passed"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
