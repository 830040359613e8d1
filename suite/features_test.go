package suite_test

import (
	"strings"
	"testing"

	"github.com/tway/tway/model"
	"github.com/tway/tway/suite"
)

// valuesOf writes each test as its inputs' values, with ? for an empty cell, or else gives the error.
func valuesOf(s *suite.Suite, err error) string {
	if err != nil {
		return understanding(nil, err)
	}
	var tests []string
	for row := range s.Len() {
		var values []string
		for p := range s.Model.Inputs() {
			label := "?"
			if value := s.Cells[p][row]; value != model.Empty {
				label = s.Model.Label(p, value)
			}
			values = append(values, label)
		}
		tests = append(tests, strings.Join(values, ","))
	}
	for _, doubt := range s.Doubts {
		tests = append(tests, "doubt "+optionsOf(doubt))
	}
	return strings.Join(tests, " ")
}

func TestTablesOfFeatures(t *testing.T) {
	m := must(model.Parse("features\n Status {abstract}\n  optional\n   A\n   B\n   C\n"))
	const both = "1,0,0 1,1,0"
	for text, want := range map[string]string{
		"A,B,C / 1,0,0 / 1,1,0":                     both,
		"A,B,C / TRUE,false,n / yes,on,0.0":         both,
		"A,B,C / x,, / X,x,":                        both,
		"A,B,C / +,-,- / +,+,-":                     both,
		"A,B,C / 1,, / 1,1,":                        both,
		"A,B,C,Status / 1,0,0,0 / 1,1,0,1":          both,
		"Feature\\Product;0;1 / A;x;x / B;;x / C;;": both,
		"A,B,C / 1,0, / 1,1,":                       "1,0,? 1,1,?",
		"A,B,C / 1,0,- / 1,1,-":                     "1,0,? 1,1,?",
		`[{"A": true, "B": null, "C": true}]`:       "1,?,1",
		"A,B,C / o,x,x / o,o,x":                     `standard input: the features have the marks "o", "x", and it is unclear which of them mean on; write 1 and 0`,
	} {
		if got := valuesOf(read(strings.ReplaceAll(text, " / ", "\n")+"\n", suite.Options{Model: m})); got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestTheColumnOfAHiddenParameter(t *testing.T) {
	m := must(model.Parse("features\n Status {abstract}\n  optional\n   A\n"))
	noted := must(read("A,Status\n1,0\n0,1\n", suite.Options{Model: m}))
	if noted.Columns[1].Reason != "hidden in the model" || noted.Cells[1][0] != model.Empty || noted.Outcomes != nil {
		t.Errorf("got %+v with the cells %v", noted.Columns[1], noted.Cells[1])
	}
	if results := must(read("A,Status\n1,passed\n0,failed\n", suite.Options{Model: m})); results.Outcomes == nil {
		t.Error("the results are lost")
	}
	if _, err := read("A,Status\n1,1\n", suite.Options{Model: m, Partial: true}); err == nil || !strings.Contains(err.Error(), "hidden parameter") {
		t.Errorf("asked for: got %v", err)
	}
}
