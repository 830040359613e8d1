package main

import (
	"fmt"

	"github.com/tway/tway/app"
	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
)

// What a command says of how it read a suite.

// printDoubts puts the doubts above the figures that they bear on.
func (s *session) printDoubts(doubts []string) {
	for _, doubt := range doubts {
		s.printf("In doubt: %s\n", words.Printable(doubt))
	}
}

// repeatDoubts is printDoubts for a command that has told them on standard error, but whose result may be read apart from that.
func (s *session) repeatDoubts(doubts []string) {
	if !s.terminal {
		s.printDoubts(doubts)
	}
}

func (s *session) printNotes(notes []string, indent string) {
	for _, note := range notes {
		s.printf("%sNote: %s\n", indent, words.Printable(note))
	}
}

// listedColumns is how many names of columns fit in a line or two.
const listedColumns = 12

// printModel says where the parameters come from, and which columns are not among them.
func (s *session) printModel(tests *coded.Suite) {
	m := tests.Model
	if tests.Inferred {
		s.printf("No model: %s, with the values seen\n", words.Count(len(m.Parameters), "parameter"))
	} else {
		s.printf("Model %s\n", describeModel(m))
	}
	if others := app.OtherColumns(tests); len(others) > 0 {
		s.printf("Not parameters: %s\n", describeColumns(others))
	}
	measurements := lists.Filter(tests.Columns, func(c coded.Column) bool { return c.Measurement })
	if len(measurements) > 0 {
		names := lists.Map(measurements, func(c coded.Column) string { return c.Name })
		s.printf("Measurements, for which tway infer --bins 4 proposes classes: %s\n", listColumns(names))
	}
	if constant := app.ConstantParameters(m); tests.Inferred && len(constant) > 0 {
		s.printf("Never varied: %s\n", listColumns(constant))
	}
}

// describeModel is "checkout.pict: 6 parameters, 3 rules".
func describeModel(m *model.Model) string {
	parameters := words.Count(len(m.Inputs()), "parameter")
	if hidden := m.HiddenCount(); hidden > 0 {
		parameters += " and " + words.Number(hidden) + " hidden"
	}
	return fmt.Sprintf("%s: %s, %s", words.Printable(m.Name), parameters, words.Count(len(m.Rules), "rule"))
}

func describeColumns(columns []app.Column) string {
	return listColumns(lists.Map(columns, func(c app.Column) string { return c.Name + " (" + c.Reason + ")" }))
}

func listColumns(names []string) string { return words.Printable(words.List(names, listedColumns)) }
