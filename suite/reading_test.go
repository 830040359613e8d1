package suite_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite"
)

// readingCase is a file, with "/" for its line ends, and how it must be understood.
type readingCase struct {
	name, text string
	model      string
	options    suite.Options
	// want is a summary, or "ask" and the options of a refusal. "doubt" and the options of any doubt follow a summary.
	want string
}

func optionsOf(q remedy.Question) string {
	var names []string
	for _, setting := range q.Settings {
		names = append(names, string(setting.Option))
	}
	return strings.Join(names, " ")
}

func understanding(s *suite.Suite, err error) string {
	if question, asks := errors.AsType[*remedy.Question](err); asks {
		return "ask " + optionsOf(*question)
	}
	if err != nil {
		return err.Error()
	}
	text := summary(s)
	for _, doubt := range s.Doubts {
		text += "; doubt " + optionsOf(doubt)
	}
	return text
}

func checkReadings(t *testing.T, cases []readingCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if c.model != "" {
				c.options.Model = must(model.Parse(strings.ReplaceAll(c.model, " / ", "\n")))
			}
			if got := understanding(read(strings.ReplaceAll(c.text, " / ", "\n")+"\n", c.options)); got != c.want {
				t.Errorf("\n got %s\nwant %s", got, c.want)
			}
		})
	}
}

const gridModel = "OS: Win, Mac / Browser: Edge, Opera"

func TestRowsThatAreNoTests(t *testing.T) {
	const clean = "OS,Browser,Size; Win,Edge,S; Mac,Edge,L; Win,Opera,L"
	const tests = "Win,Edge,S / Mac,Edge,L / Win,Opera,L"
	checkReadings(t, []readingCase{
		{name: "titles", text: "Plan,, / By:,Kim, /  / OS,Browser,Size / " + tests, want: clean},
		{name: "a total", text: "OS,Browser,Size / " + tests + " / Total,,3", want: clean},
		{name: "a summary", text: "OS,Browser,Size / " + tests + " /  / Passed,2, / Failed,1, / Signed: Kim,,", want: clean},
		{name: "a legend", text: "OS,Browser,Size / " + tests + " /  / S means small,, / L means large,,", want: clean},
		{name: "headings", text: "OS,Browser,Size / Desktop,, / Win,Edge,S / Mac,Edge,L / Others,, / Win,Opera,L", want: clean},
		{name: "a repeated header", text: "OS,Browser,Size / Win,Edge,S / os,browser,size / Mac,Edge,L / Win,Opera,L", want: clean},
		{name: "banners", text: "ID,Platform,,Size / ,OS,Browser, / 1,Win,Edge,S / 2,Mac,Edge,L / 3,Win,Opera,L", want: clean},
		{name: "a list of values above", text: "OS,Browser,Size / Win,Edge,S / Mac,Opera,L / Linux,, /  / OS,Browser,Size / " + tests + " / Mac,Opera,S", want: clean + "; Mac,Opera,S"},
		{name: "a list of values beside", text: "OS,Size,,OS,Size / Win,S,,Win,S / Mac,L,,Mac,S / ,,,Win,L / ,,,Mac,L", want: "OS,Size; Win,S; Mac,S; Win,L; Mac,L"},
		{name: "units", text: "OS,Delay,Load / ,ms,[kg] / Win,1,5 / Mac,2,5", want: "OS,Delay,Load; Win,1,5; Mac,2,5"},
		{name: "units among words", text: "OS,Delay,Load / kind,(ms),(kg +/- 1) / Win,1,5 / Mac,2,5", want: "OS,Delay,Load; Win,1,5; Mac,2,5"},
		{name: "units beside a note", text: "Delay,Load,Notes / ms,kg,seen / 1,5,seen / 2,5,seen", want: "Delay,Load; 1,5; 2,5"},
		{name: "dashes for units", text: "OS,Delay,Load / ,-,- / Win,1,5 / Mac,2,5", want: "OS,Delay,Load; Win,1,5; Mac,2,5"},
		{name: "values like units", text: "Size,OS,Load / m,Win,none / l,Mac,2 / s,Mac,5", want: "Size,OS,Load; m,Win,none; l,Mac,2; s,Mac,5"},
		{name: "a value called Total", text: "Report,Year / Total,2023 / Detail,2024 / Total,2024", want: "Report,Year; Total,2023; Detail,2024; Total,2024"},
		{name: "a partial test", text: "OS,Browser,Size / " + tests + " /  / Mac,,", want: clean + "; Mac,,"},
		{name: "unnamed notes", text: "OS,Size,,, / Win,S,a,b,c / Mac,S,d,e,c / Win,L,f,g,c", want: "OS,Size; Win,S; Mac,S; Win,L"},
		{name: "merged cells, saved as text", text: "OS,Size / Win,S / ,L / Mac,S / ,M", want: "OS,Size; Win,S; Win,L; Mac,S; Mac,M"},
		{name: "the same as they stand", text: "OS,Size / Win,S / ,L / Mac,S / ,M", options: suite.Options{Layout: coded.Rows}, want: "OS,Size; Win,S; ,L; Mac,S; ,M"},
		{name: "no header", text: tests, want: "ask no-header layout"},
		{name: "no header, by the model", text: "Win,Edge / Mac,Opera", model: gridModel, want: "ask no-header layout"},
		{name: "no header, by the IDs", text: "TC-1,a,x / TC-2,b,y / TC-3,c,z", want: "ask no-header layout"},
		{name: "no header, by the results", text: "a,x,Failed / b,y,Passed / c,z,Passed", want: "ask no-header layout"},
	})
}

func TestTestsAsColumns(t *testing.T) {
	const clean = "OS,Browser; Win,Edge; Mac,Edge; Win,Opera"
	checkReadings(t, []readingCase{
		{name: "by the model", text: "OS,Win,Mac,Win / Browser,Edge,Edge,Opera", model: gridModel, want: clean},
		{name: "by repeats", text: "OS,Win,Mac,Win / Browser,Edge,Edge,Opera", want: clean},
		{name: "by their IDs", text: ",TC1,TC2,TC3 / OS,Win,Mac,Win / Browser,Edge,Edge,Opera", want: clean},
		{name: "by their names", text: "Parameter,Smoke,Long,Odd / OS,Win,Mac,Win / Browser,Edge,Edge,Opera", want: clean},
		{name: "with names that may be parameters", text: "Kind,Smoke,Long,Odd / OS,Win,Mac,Win / Browser,Edge,Edge,Opera", want: "ask layout layout"},
		{name: "by a row of results", text: "OS,Win,Mac / Browser,Edge,Opera / QA,Pass,Not run", want: "OS,Browser; Win,Edge,passed; Mac,Opera,skipped"},
		{name: "a decision table", text: "Conditions,R1,R2,R3 / Member,Y,Y,N / Coupon,Y,N,- / Actions,,, / Free,Y,N,N", want: "Member,Coupon; Y,Y; Y,N; N,"},
		{name: "any value, in words", text: "Conditions,R1,R2,R3 / Member,Y,Y,N / Coupon,Y,Doesn't matter,Don’t Care / Actions,,, / Free,Y,N,N", want: "Member,Coupon; Y,Y; Y,; N,"},
		{name: "sections to the left", text: ",,1,2 / Conditions,Member,Y,N / ,Coupon,N,N / Actions,Free,Y,N / ,Gift,N,N", want: "Member,Coupon; Y,N; N,N"},
		{name: "sections to the right", text: "R1,R2,Conditions / Y,N,Member / N,N,Coupon / ,,Actions / X,,Free", want: "ask layout"},
		{name: "the same with three rules", text: "R3,R2,R1,Conditions / Y,N,N,Member / N,N,Y,Coupon / ,,,Actions / X,,,Free", want: "ask layout"},
		{name: "actions in other words", text: ",Condition/Action,1,2,3 / Condition,Member,T,F,F / ,Coupon,_,T,F / Hành động,Price,9,8,10", want: "Member,Coupon; T,; F,T; F,F"},
		{name: "plus and minus", text: "Conditions,R1,R2,R3 / Member,+,+,- / Coupon,+,-,+ / Actions,,, / Free,+,-,-", want: "Member,Coupon; +,+; +,-; -,+"},
		{name: "rules as rows, with no banner", text: "Rule,Member,Coupon,Action / R1,Y,Y,free / R2,Y,N,pay / R3,N,N,pay", want: "Member,Coupon; Y,Y; Y,N; N,N"},
		{name: "coded labels", text: ",,Rule 1,Rule 2 / C1,Member,Y,N / C2,Coupon,N,Y / A1,Free,Y,N", want: "Member,Coupon; Y,N; N,Y"},
		{name: "actions as marks", text: ",1,2,3 / Member,Y,Y,N / Coupon,Y,N,N / Free,X,, / Refuse,,X,X", want: "Member,Coupon; Y,Y; Y,N; N,N"},
		{name: "no actions", text: "Conditions,R1,R2 / Member,Y,N / Free,Y,N", want: "Member,Free; Y,Y; N,N; doubt ignore columns"},
		{name: "a parameter called Action", text: ",TC1,TC2 / Action,buy,sell / Size,S,L", want: "Action,Size; buy,S; sell,L"},
		{name: "rules as rows", text: ",Conditions,,Actions, / Rule,Member,Coupon,Free,Gift / 1,Y,N,Y,N / 2,N,N,N,N", want: "Member,Coupon; Y,N; N,N"},
		{name: "a row for each value", text: ",,T1,T2,T3 / OS,Win,X,,X / ,Mac,,X, / Browser,Edge,X,X, / ,Opera,,,X", want: clean},
		{name: "the same under numbers", text: "Factor,Level,1,2,3 / OS,Win,○,,○ / OS,Mac,,○, / Browser,Edge,○,○, / Browser,Opera,,,○", want: clean},
		{name: "names above their values", text: ",,T1,T2,T3 / OS,,,, / ,Win,x,,x / ,Mac,,x, / Browser,,,, / ,Edge,x,x, / ,Opera,,,x", want: clean},
		{name: "the same by a model", text: ",T1,T2,T3 / OS,,, / Win,x,,x / Mac,,x, / Browser,,, / Edge,x,x, / Opera,,,x", model: gridModel, want: clean},
		{name: "parameters called T1 and T2", text: "ID,T1,T2 / 1,hot,cold / 2,cold,cold", want: "T1,T2; hot,cold; cold,cold"},
		{name: "all singles", text: "a,b,c,d / 1,1,1,1 / 2,2,2,2", want: "a,b,c,d; 1,1,1,1; 2,2,2,2"},
	})
}

func TestCrosstabs(t *testing.T) {
	const verdicts = "Page,Edge,Opera,Status / Cart,✅,❌,Fail / Help,✅,✅,Pass"
	const marks = "OS,Edge,Opera / Win,X,X / Mac,X,"
	checkReadings(t, []readingCase{
		{name: "results", text: "OS,Edge,Opera / Win,Pass,N/A / Mac,Fail,Not run", want: "OS,Column; Win,Edge,passed; Mac,Edge,failed; Mac,Opera,skipped"},
		{name: "marks", text: marks, want: "ask layout layout"},
		{name: "marks, as asked", text: marks, options: suite.Options{Layout: coded.Crosstab}, want: "OS,Column; Win,Edge; Win,Opera; Mac,Edge"},
		{name: "marks, as flags", text: marks, options: suite.Options{Layout: coded.Rows}, want: "OS,Edge,Opera; Win,X,X; Mac,X,"},
		{name: "marks, by the model", text: marks, model: gridModel, want: "OS,Browser; Win,Edge; Win,Opera; Mac,Edge"},
		{name: "marks, by the corner", text: `OS \ Browser,Edge,Opera / Win,X,X / Mac,X,`, want: "OS,Browser; Win,Edge; Win,Opera; Mac,Edge"},
		{name: "answers, by the model", text: ",Win,Mac / Edge,Yes,No / Opera,No,Yes", model: gridModel, want: "OS,Browser; Win,Edge; Mac,Opera"},
		{name: "counts, by the model", text: "OS,Edge,Opera,Total / Win,2,0,2 / Mac,0,1,1 / Total,2,1,3", model: gridModel, want: "OS,Browser; Win,Edge; Mac,Opera"},
		{name: "answers", text: "OS,Edge,Opera / Win,Y,N / Mac,N,Y / Linux,Y,Y", want: "OS,Edge,Opera; Win,Y,N; Mac,N,Y; Linux,Y,Y; doubt layout layout"},
		{name: "words of the user's own", text: "OS,Edge,Opera,Lynx / Win,Good,Poor,Good / Mac,Good,Good,Good", want: "ask layout layout"},
		{name: "tests by their IDs", text: "OS,Edge,Opera / Win,TC-1,TC-2 / Mac,,TC-3", want: "OS,Column; Win,Edge; Win,Opera; Mac,Opera"},
		{name: "a banner", text: ",Browser, / OS,Edge,Opera / Win,Pass, / Mac,,Fail", want: "OS,Browser; Win,Edge,passed; Mac,Opera,failed"},
		{
			name: "two rows and two columns", text: ",,Edge,,Opera, / OS,Bits,en,de,en,de / Win,32,✔,,, / ,64,,❌,, / Mac,64,,,,✔",
			want: "OS,Bits,Column,Column 2; Win,32,Edge,en,passed; Win,64,Edge,de,failed; Mac,64,Opera,de,passed",
		},
		{
			name: "notes, totals and a legend", text: "OS,Edge,Opera,Notes / Win,Pass,Fail,slow / Mac,Pass,, / Total,2,1, /  / Blank means untested,,,",
			want: "OS,Column; Win,Edge,passed; Win,Opera,failed; Mac,Edge,passed",
		},
		{
			name: "a checklist", text: "ID,Area,Check,Edge,Opera / 1,Cart,The cart shows totals,Pass,Pass / 2,Cart,The cart can empty,Fail,",
			want: "Check,Column; The cart shows totals,Edge,passed; The cart shows totals,Opera,passed; The cart can empty,Edge,failed",
		},
		{
			name: "strange words in the first column", text: "OS,Edge,Opera,Lynx / Win,Good,Pass,Fail / Mac,Good,Pass, / BSD,Not run,,",
			want: "OS,Edge,Column; Win,Good,Opera,passed; Win,Good,Lynx,failed; Mac,Good,Opera,passed; doubt result-word model",
		},
		{
			name: "strange words in the last", text: "OS,Edge,Opera,Lynx / Win,Pass,Fail,Good / Mac,Pass,,Poor",
			want: "OS,Column; Win,Edge,passed; Win,Opera,failed; Mac,Edge,passed; doubt ignore result-word",
		},
		{
			name: "the same, ignored", text: "OS,Edge,Opera,Lynx / Win,Pass,Fail,Good / Mac,Pass,,Poor", options: suite.Options{Ignore: []string{"Lynx"}},
			want: "OS,Column; Win,Edge,passed; Win,Opera,failed; Mac,Edge,passed",
		},
		{name: "question marks", text: `OS \ Browser,Edge,Opera / Win,O,? / Mac,X,O`, want: "OS,Browser; Win,Edge; Mac,Edge; Mac,Opera"},
		{
			name: "a column that describes the rows", text: "Browser,Since,Win,Mac / A,9,Pass, / B,9,,Pass / C,7,Fail, / D,8,,",
			want: "Browser,Since,Column; A,9,Win,passed; B,9,Mac,passed; C,7,Win,failed; doubt ignore columns",
		},
		{name: "remarks and footnotes", text: "OS,Edge,Opera / Win,Fail (see 1),N/A¹ (gone) / Mac,N/A²,Pass†", want: "OS,Column; Win,Edge,failed; Mac,Opera,passed"},
		{name: "other texts under a corner", text: `OS \ Browser,Edge,Opera / Win,slow,fine / Mac,odd,fine`, want: "ask layout layout"},
		{name: "ticks and a verdict", text: verdicts, want: "ask layout layout"},
		{name: "the same, as asked", text: verdicts, options: suite.Options{Layout: coded.Crosstab}, want: "Page,Column; Cart,Edge,passed; Cart,Opera,failed; Help,Edge,passed; Help,Opera,passed"},
		{name: "two runs", text: "OS,Browser,Run 1,Run 2 / Win,Edge,Fail,Pass / Mac,Edge,Pass,", want: "OS,Browser; Win,Edge,passed; Mac,Edge,skipped; doubt result layout"},
		{name: "flags", text: "Test,Gift,Express / T1,X,X / T2,,X / T3,,", want: "Gift,Express; X,X; ,X; ,"},
		{name: "flags among repeats", text: "OS,Gift,Express / Win,X,X / Win,,X / Mac,X,", want: "OS,Gift,Express; Win,X,X; Win,,X; Mac,X,"},
	})
}

func TestHeadingsOfACrosstabDeclareValues(t *testing.T) {
	s := must(read("OS,Edge,Opera,Lynx\nWin,Pass,Fail,\nMac,,,\n", suite.Options{}))
	if got := fmt.Sprint(s.Model.Labels(0), s.Model.Labels(1), s.Place(1)); got != "[Win Mac] [Edge Opera Lynx]standard input:2 column 3" {
		t.Error(got)
	}
}

func TestResultsAreKnownByTheirCells(t *testing.T) {
	under := func(header, first, second string) string {
		return "OS,Browser," + header + " / Win,Edge," + first + " / Mac,Edge," + second
	}
	const two = "OS,Browser; Win,Edge,%s; Mac,Edge,%s"
	checkReadings(t, []readingCase{
		{name: "any header", text: under("Kim", "Pass", "Not run"), want: fmt.Sprintf(two, "passed", "skipped")},
		{name: "no header", text: under("", "OK", "Skipped"), want: fmt.Sprintf(two, "passed", "skipped")},
		{name: "remarks", text: under("State", "✅ Pass", "Failed (BUG-12)"), want: fmt.Sprintf(two, "passed", "failed")},
		{name: "initials", text: under("Result", "P", "F"), want: fmt.Sprintf(two, "passed", "failed")},
		{name: "answers", text: under("Passed?", "yes", "no"), want: fmt.Sprintf(two, "passed", "failed")},
		{name: "an expectation", text: under("Expected", "Pass", "Fail"), want: "OS,Browser; Win,Edge; Mac,Edge"},
		{name: "what was observed", text: under("Actual Result BCD", "1", "2"), want: "OS,Browser; Win,Edge; Mac,Edge"},
		{name: "a parameter", text: "OS,Check / Win,Pass / Mac,Fail", model: "OS: Win, Mac / Check: Pass, Fail", want: "OS,Check; Win,Pass; Mac,Fail"},
		{name: "ok and error", text: under("Reply", "ok", "error"), want: "OS,Browser,Reply; Win,Edge,ok; Mac,Edge,error; doubt result columns"},
		{name: "the same with a model", text: under("Reply", "ok", "error"), model: gridModel, want: fmt.Sprintf(two, "passed", "failed")},
		{name: "the same beside results", text: under("Reply,Result", "ok,Pass", "error,Pass"), want: "OS,Browser,Reply; Win,Edge,ok,passed; Mac,Edge,error,passed"},
		{name: "the same, as asked", text: under("Reply", "ok", "error"), options: suite.Options{Result: "reply"}, want: fmt.Sprintf(two, "passed", "failed")},
		{name: "inputs that fail", text: under("Payment", "paid", "failed"), want: "OS,Browser,Payment; Win,Edge,paid; Mac,Edge,failed"},
		{name: "a constant letter", text: under("Veil", "p", "p"), want: "OS,Browser,Veil; Win,Edge,p; Mac,Edge,p"},
		{name: "several", text: under("Result,Retest", "Fail,Pass", "Pass,"), want: fmt.Sprintf(two, "failed", "passed") + "; doubt result"},
		{name: "a few strange ones", text: under("Result", "Pass", "Flaky") + " / Mac,Opera,Fail", want: fmt.Sprintf(two, "passed", "skipped") + "; Mac,Opera,failed; doubt result-word"},
		{name: "only that some were run", text: under("Tested?", "yes", "no"), want: "OS,Browser; Win,Edge; Mac,Edge; doubt result ignore"},
		{name: "the same, settled", text: under("Tested?", "yes", "no"), options: suite.Options{Result: "Tested?"}, want: fmt.Sprintf(two, "passed", "skipped")},
	})
}

func TestExports(t *testing.T) {
	const testRail = `ID,Case ID,Title,Status,Run Configuration,Priority,Type,Section,Run,Run ID,Tested By,Tested On / ` +
		`T1,C1,Login,Passed,"Edge, Win",High,Other,Account,R1,7,qa1,2026-10-21 / T2,C1,Login,Untested,"Opera, Mac",Low,Functional,Account,R2,8,,`
	const both = "Win,Edge,passed; Mac,Opera,skipped"
	checkReadings(t, []readingCase{
		{name: "TestRail, by the model", text: testRail, model: gridModel, want: "OS,Browser; " + both},
		{name: "TestRail, split", text: testRail, options: suite.Options{Split: []string{"Run Configuration={Browser}, {OS}"}}, want: "Browser,OS; Edge,Win,passed; Opera,Mac,skipped"},
		{name: "TestRail", text: testRail, want: "Run Configuration; Edge, Win,passed; Opera, Mac,skipped; doubt split columns"},
		{
			name: "Zephyr", want: "OS,Browser; " + both,
			text: "Execution ID,Cycle Name,Issue Key,Test Summary,Project,Component,Priority,Executed By,Execution Status,OS,Browser / " +
				"1,Ad hoc,SHOP-12,Pay by card,Shop,Cart,Major,qa1,PASS,Win,Edge / 2,Sprint,SHOP-97,Pay in cash,Shop,Till,Minor,,UNEXECUTED,Mac,Opera",
		},
		{
			name: "Xray", model: gridModel, want: "OS,Browser; " + both,
			text: "Key;Summary;Test Environments;Assignee;Status / SHOP-12;Pay by card;Win Edge;qa1;PASS / SHOP-97;Pay in cash;Opera Mac;qa2;TODO",
		},
		{
			name: "Azure DevOps, with rows for the steps", want: "OS,Browser; Win,Edge; Mac,Opera",
			text: "ID,Work Item Type,Title,Test Step,Step Action,Step Expected,Area Path,Assigned To,State,OS,Browser / " +
				"41,Test Case,Pay by card,,,,Shop,qa1,Design,Win,Edge / ,,,1,Open the cart page,It opens,,,,, / ,,,2,Press the pay button,It pays,,,,, / " +
				"57,Test Case,Pay in cash,,,,Shop,qa2,Ready,Mac,Opera / ,,,1,Go to the till,It rings,,,,,",
		},
		{name: "inputs with the names of fields", text: "Title,Plan,State,Type / Mr,free,CA,a / Ms,paid,CA,b / Mr,paid,TX,a", want: "Title,Plan,State,Type; Mr,free,CA,a; Ms,paid,CA,b; Mr,paid,TX,a"},
		{name: "a priority", text: "ID,OS,Priority / 1,Win,High / 2,Mac,Low", want: "OS,Priority; Win,High; Mac,Low; doubt ignore columns"},
		{name: "a date after the results", text: "OS,Result,Date / Win,Pass,2024-01-02 / Mac,Pass,2024-01-03", want: "OS; Win,passed; Mac,passed"},
	})
}

func TestCellsWithSeveralThings(t *testing.T) {
	const lists = `OS,Browser / Win,Edge / Mac,"Edge, Opera" / All,Opera`
	checkReadings(t, []readingCase{
		{name: "lists", text: lists, want: "OS,Browser; Win,Edge; Mac,; ,Opera; doubt expand missing columns; doubt expand missing columns"},
		{name: "lists, by the model", text: lists, model: gridModel, want: "OS,Browser; Win,Edge; Mac,; ,Opera; doubt expand missing; doubt expand missing"},
		{name: "expanded", text: lists, options: suite.Options{Expand: []string{"OS,Browser"}}, want: "OS,Browser; Win,Edge; Mac,Edge; Mac,Opera; Win,Opera; Mac,Opera"},
		{name: "as values", text: lists, options: suite.Options{Columns: []string{"OS,Browser"}}, want: "OS,Browser; Win,Edge; Mac,Edge, Opera; All,Opera"},
		{name: "All in the model", text: "Log / All / Errors", model: "Log: Errors, All", want: "Log; All; Errors"},
		{name: "All beside None", text: "Log,OS / All,a / None,a / Errors,b", want: "Log,OS; All,a; None,a; Errors,b"},
		{name: "a decimal comma", text: "Size;OS / 1;a / 5;a / 1,5;b", want: "Size,OS; 1,a; 5,a; 1,5,b"},
		{name: "parts in any order", text: "Setup / Opera on Win / Mac on Edge", model: gridModel, want: "OS,Browser; Win,Opera; Mac,Edge"},
		{name: "a part outside the model", text: "Setup / Edge-Win / Opera-Mac / Lynx-Mac", model: gridModel, want: "OS,Browser; Win,Edge; Mac,Opera; Mac,"},
		{name: "a cell that does not fit", text: "Setup / a+b / c", options: suite.Options{Split: []string{"Setup={A}+{B}"}}, want: `standard input:3: "c" does not fit the split "Setup={A}+{B}"`},
	})
}

func TestValuesStayDistinct(t *testing.T) {
	checkReadings(t, []readingCase{
		{name: "versions", text: "Py / 3.10 / 3.9", model: "Py: 3.1, 3.9", want: "Py; ; 3.9"},
		{name: "padding", text: "Price / 3.10 / 3.90", model: "Price: 3.1, 3.9", want: "Price; 3.1; 3.9"},
		{name: "options", text: "Flag,OS / -o,a / -O,A", want: "Flag,OS; -o,a; -O,a"},
		{name: "both spellings", text: "Mode / r / R", model: "Mode: r, R", want: "Mode; r; R"},
		{name: "codes", text: "Cipher,OS / AES-128,a / AES-192,a / AES-256,b", want: "Cipher,OS; AES-128,a; AES-192,a; AES-256,b"},
		{name: "IDs", text: "Ref,OS / PAY-1,a / PAY-2,a / PAY-4,b / PAY-5,b", want: "OS; a; a; b; b"},
		{name: "spaces", text: "Age,OS / over 9,a / over9,b", want: "Age,OS; over 9,a; over9,b; doubt model columns"},
		{name: "quotes", text: "Kind,OS / user's,a / user’s,b", want: "Kind,OS; user's,a; user’s,b; doubt model columns"},
		{name: "a full stop", text: "Side,OS / out,a / out.,b", want: "Side,OS; out,a; out.,b; doubt model columns"},
		{name: "wide letters", text: "Side,OS / out,a / ｏｕｔ,b", want: "Side,OS; out,a; ｏｕｔ,b; doubt model columns"},
		{name: "spaces between numbers", text: "Keys,OS / 1 2,a / 12,b", want: "Keys,OS; 1 2,a; 12,b"},
		{name: "a model's name for an unnamed column", text: "OS,,Size / a,x,S / b,x,L", model: "OS: a, b / column 2: x / Size: S, L", want: "OS,column 2,Size; a,x,S; b,x,L"},
		{name: "timestamps", text: "Day / 2024-03-31T23:30:00-05:00 / 2024-04-01 00:10", model: "Day: Q1 | {..2024-03-31}, Q2 | {2024-04-01..}", want: "Day; Q1; Q2"},
		{name: "a flag, by the model", text: "ID,Gift / 1,X / 2,", model: "Gift: no, yes", want: "Gift; yes; no"},
		{name: "a blank beside a value", text: "ID,Gift,OS / 1,yes,a / 2,,a", model: "Gift: no, yes / OS: a", want: "Gift,OS; yes,a; ,a"},
	})
}

func TestRunsOfAnExperimentAreNoParameters(t *testing.T) {
	checkReadings(t, []readingCase{
		{name: "orders", text: "StdOrder,RunOrder,Blocks,Speed,Probe / 3,1,1,15,out / 1,2,1,15,in / 4,3,2,30,out / 2,4,2,30,in", want: "Speed,Probe; 15,out; 15,in; 30,out; 30,in"},
		{name: "with a point and a gap", text: "Speed,Probe,Run / 15,out,3.0 / 15,in,1.0 / 30,out, / 30,in,2.0 / 45,in,5.0", want: "Speed,Probe; 15,out; 15,in; 30,out; 30,in; 45,in"},
		{name: "an order that recurs", text: "Order,Block / 1,a / 2,a / 1,b / 2,b", want: "Order,Block; 1,a; 2,a; 1,b; 2,b"},
		{
			name: "numbers under another name", text: "OS,Slot / a,3 / b,1 / a,2 / b,9 / a,4 / b,10 / a,5 / b,8 / a,6 / b,7",
			want: "OS,Slot; a,3; b,1; a,2; b,9; a,4; b,10; a,5; b,8; a,6; b,7; doubt ignore columns",
		},
	})
}

func TestTextThatIsNoTable(t *testing.T) {
	checkReadings(t, []readingCase{
		{name: "YAML", text: "name: docs / on: push / jobs: /   build: /     image: linux", want: "ask input-format"},
		{name: "INI", text: "[server] / host = a / port = 1", want: "ask input-format"},
		{name: "a model", text: gridModel, want: "ask input-format"},
	})
}

func TestOneFileDoesNotChangeHowAnotherIsRead(t *testing.T) {
	export := saveText(t, "export.csv", "#  '*' represents don't care value\nOp,N\n*,1\n")
	plain := saveText(t, "plain.csv", "Op,N\n*,2\n+,1\n")
	if got := summary(must(suite.Read(t.Context(), []string{export, plain}, suite.Options{}))); got != "Op,N; ,1; *,2; +,1" {
		t.Error(got)
	}
}

func TestFurtherRowsStayWithTheirTest(t *testing.T) {
	s := must(read("ID,OS,Browser,Steps\n1,Win,Edge,open\n,,,pay\n2,Mac,Edge,close\n", suite.Options{}))
	if got := fmt.Sprint(s.Len(), cellsOf(s)); got != `2["1" "Win" "Edge" "open"]["" "" "" "pay"]["2" "Mac" "Edge" "close"]` {
		t.Error(got)
	}
}

// workbook makes a sheet of each text, in which "|" parts cells. The first line is the sheet's name.
func workbook(sheets ...string) *excelize.File {
	book := excelize.NewFile()
	for _, sheet := range sheets {
		lines := strings.Split(sheet, " / ")
		must(book.NewSheet(lines[0]))
		for r, line := range lines[1:] {
			must(0, book.SetSheetRow(lines[0], fmt.Sprint("A", r+1), new(strings.Split(line, "|"))))
		}
	}
	return book
}

func groupsOf(t *testing.T, book *excelize.File, options suite.Options) string {
	options.Stdin = must(book.WriteToBuffer())
	var all []string
	for _, g := range must(suite.ReadGroups(t.Context(), []string{"-"}, options)).Groups {
		all = append(all, fmt.Sprint(g.Titles, understanding(g.Suite, g.Err)))
	}
	return strings.Join(all, " ")
}

func TestWorkbookIsReadSheetBySheet(t *testing.T) {
	book := workbook("Cover / Project|Shop / Author|QA / Version|2", "Values / OS|Browser / Win|Edge / Mac|Opera",
		"Web / OS|Browser / Win|Edge / Mac|Edge / Win|Opera / Mac|Opera", "Old / OS|Browser / Mac|Opera / Mac|Edge", "Sizes / Size|Colour / S|red / L|blue")
	const fitting = "[Web]OS,Browser; Win,Edge; Mac,Edge; Win,Opera; Mac,Opera [Old]OS,Browser; Mac,Opera; Mac,Edge"
	if got := groupsOf(t, book, suite.Options{}); got != fitting+" [Sizes]Size,Colour; S,red; L,blue" {
		t.Error(got)
	}
	if got := groupsOf(t, book, suite.Options{Model: must(model.Parse("OS: Win, Mac\nBrowser: Edge, Opera"))}); got != fitting {
		t.Error(got)
	}
}

func TestMergedCrosstab(t *testing.T) {
	book := workbook("Matrix / Plan / OS|Bits|Edge||Opera / ||en|de|en|de / Win|32|X / |64||X / Phones / iOS|64||||X")
	for _, cells := range []string{"A1:F1", "A2:A3", "B2:B3", "C2:D2", "E2:F2", "A4:A5", "A6:F6"} {
		first, last, _ := strings.Cut(cells, ":")
		must(0, book.MergeCell("Matrix", first, last))
	}
	if got := groupsOf(t, book, suite.Options{}); got != "[Matrix]OS,Bits,Column,Column 2; Win,32,Edge,en; Win,64,Edge,de; iOS,64,Opera,de" {
		t.Error(got)
	}
}

func TestStruckAndHiddenRows(t *testing.T) {
	book := workbook("Tests / OS|Browser|Notes / Win|Edge|old / Mac|Edge / Win|Opera")
	struck := must(book.NewStyle(&excelize.Style{Font: &excelize.Font{Strike: true}}))
	must(0, book.SetCellStyle("Tests", "C2", "C2", struck))
	must(0, book.SetCellStyle("Tests", "A3", "B3", struck))
	must(0, book.SetRowVisible("Tests", 4, false))
	s := must(read(must(book.WriteToBuffer()).String(), suite.Options{}))
	if got := fmt.Sprint(s.Withdrawn, s.Counting(coded.Planned).Count(), s.Reading.Decisions); !strings.HasPrefix(got, "map[1:struck through] 2 [{hidden rows count") {
		t.Error(got)
	}
	var plain strings.Builder
	must(suite.Write(t.Context(), &plain, s.Sheet(), suite.WriteOptions{Format: suite.CSV}))
	if again := must(read(plain.String(), suite.Options{})); fmt.Sprint(again.Withdrawn) != fmt.Sprint(s.Withdrawn) {
		t.Errorf("a withdrawn test came back to life in\n%s", plain.String())
	}
}

func TestLogIsSortedByItsTimes(t *testing.T) {
	for text, want := range map[string]string{
		"case,logged,event / 1,2024-01-02,a / 1,2024-01-01,b":                              "b a",
		"case,when,event / 1,13/01/2024 1:05 PM,a / 1,13/01/2024 9:00 AM,b":                "b a",
		"case,x,event / 1,2024-01-01T10:00:00+09:00,a / 1,2024-01-01T09:00:00Z,b":          "a b",
		"case,day,clock,event / 1,2024-01-02,08:00,a / 1,2024-01-01,09:00,b":               "b a",
		"case,created_at,event / 1,1700000000000000002,a / 1,1700000000000000001,b":        "b a",
		"case,opened,closed,event / 1,2024-01-01,2024-01-09,a / 1,2024-01-02,2024-01-03,b": "ask sort-by",
		"case,when,event / 1,01/02/2024,a / 1,02/01/2024,b":                                "ask dates dates",
	} {
		options := suite.SequenceOptions{Options: suite.Options{Stdin: strings.NewReader(strings.ReplaceAll(text, " / ", "\n"))}}
		log, err := suite.ReadSequences(t.Context(), []string{"-"}, options)
		var got string
		if err != nil {
			got = understanding(nil, err)
		} else {
			got = log.Model.Names()[log.Tests[0].Steps[0]] + " " + log.Model.Names()[log.Tests[0].Steps[1]]
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestFootnotesAreNoPartOfAValue(t *testing.T) {
	checkReadings(t, []readingCase{{
		name: "explained or not", text: "| OS | Pattern | / |---|---| / | Win [^1] | [^a] | / | Win | b[^note] | /  / [^1]: 11 only / [^note]: see the log",
		want: "OS,Pattern; Win,[^a]; Win,b",
	}})
}

func TestTablesBesideASuiteGetNoFigure(t *testing.T) {
	const targets = " /  / | Browser | Load | Memory | / |---|---|---| / | Edge | <2 s | <100 MB | / | Opera | <3 s | <120 MB | / | Lynx | <1 s | <9 MB |"
	checkReadings(t, []readingCase{
		{name: "a list of figures", text: "| OS | Pay | / |---|---| / | Win | card | / | Win | cash |" + targets, want: "OS,Pay; Win,card; Win,cash"},
		{
			name: "beside a cross-tab", text: "| OS | Edge | Opera | / |---|---|---| / | Win | X | X | / | Mac | X | |" + targets,
			options: suite.Options{Layout: coded.Crosstab}, want: "OS,Column; Win,Edge; Win,Opera; Mac,Edge",
		},
	})
}

func TestBannersTellNamesApart(t *testing.T) {
	checkReadings(t, []readingCase{{
		name: "old and new", text: "ID,Old,,New, / ,Version,Zip,Version,Zip / 1,5,on,6,on / 2,5,off,7,on",
		want: "Old Version,Old Zip,New Version,New Zip; 5,on,6,on; 5,off,7,on",
	}})
}

func TestDecisionTablesOnOneSheet(t *testing.T) {
	const want = "[S]Mail,Code; Y,Y; N,Y [S]Name,Word; Y,N; Y,Y"
	beside := workbook("S / Signing up /  / Conditions|R1|R2||Conditions|R1|R2 / Mail|Y|N||Name|Y|Y / Code|Y|Y||Word|N|Y / Actions||||Actions / In|X|||In||X")
	must(0, beside.MergeCell("S", "A1", "G1"))
	stacked := workbook("S / Conditions / Mail|Y|N / Code|Y|Y / Actions / In|X /  / Conditions / Name|Y|Y / Word|N|Y / Actions / In||X")
	for name, book := range map[string]*excelize.File{"side by side": beside, "one above another": stacked} {
		got := groupsOf(t, book, suite.Options{})
		if got = strings.NewReplacer("[Signing up]", "[S]", "[Conditions]", "[S]", "[]", "[S]").Replace(got); got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
	const touching = "Conditions,R1,R2,Conditions,R1,R2,R3\nMail,Y,N,Name,Y,Y,N\nCode,Y,Y,Word,N,Y,N\n"
	if _, err := read(touching, suite.Options{}); err == nil || !strings.Contains(err.Error(), "numbered twice") {
		t.Errorf("got %v", err)
	}
}

func TestListOfValuesInOtherWordsIsNoSuite(t *testing.T) {
	book := workbook("S / Genre|Year / Blank|Blank / Set|Set", "T / ID|Genre|Year / 1|Set|Set / 2|Set|Unset / 3|Unset|Set / 4|Unset|Unset")
	if got := groupsOf(t, book, suite.Options{}); got != "[T]Genre,Year; Set,Set; Set,Unset; Unset,Set; Unset,Unset" {
		t.Error(got)
	}
}

func TestBoldRowOfACrosstabIsAHeading(t *testing.T) {
	const top = "| Page | Edge | Opera |\n|---|---|---|\n| **Shop** | | |\n"
	for rows, want := range map[string]string{
		"| Cart | Pass | Fail |\n| Help | Pass | |\n":         "[Cart Help]",
		"| **Cart** | Pass | Fail |\n| **Help** | Pass | |\n": "[Shop Cart Help]",
	} {
		if got := fmt.Sprint(must(read(top+rows, suite.Options{})).Model.Labels(0)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestWhatStandsBelowATableIsNoPartOfIt(t *testing.T) {
	const rules = "Conditions,R1,R2,R3,R4\nC1: member,T,T,F,F\nC2: coupon,T,F,T,F\nA1: discount,X,X,,\nNo discount,,,X,X\n"
	for text, want := range map[string][2]int{
		rules: {4, 2},
		rules + "\nNo.,Name,Kind,Price,Seen\n1,Lee,gold,10,ok\n2,Kim,none,20,ok\n3,Ada,gold,20,ok\n":            {4, 2},
		"OS,Browser,\nWin,Edge,Pass\nMac,Edge,Fail\nWin,Opera,Pass\nMac,Opera,Pass\n,Pass,3\n,Fail,1\n,N/A,0\n": {4, 2},
	} {
		s := must(read(text, suite.Options{Group: "1"}))
		if got := [2]int{s.Len(), len(s.Cells)}; got != want {
			t.Errorf("got %v tests and parameters, want %v, in\n%s", got, want, text)
		}
	}
}
