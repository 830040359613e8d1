package main

import (
	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/report"
)

// The flags on weighing coverage by use or by risk, and its text.

const weighingCategory = "Weighing by use or risk:"

func weighingFlags() []cli.Flag {
	return append(weighingChoices(), textFlag("weight", weighingCategory, "the `COLUMN` of the log that counts the uses of each row"))
}

// weighingChoices leaves --weight to a command that has a further use for it.
func weighingChoices() []cli.Flag {
	return []cli.Flag{
		listFlag("usage", weighingCategory, "weigh each tuple by how often it occurs in a `LOG` of real use, in any format of suites"),
		switchFlag("weighted", weighingCategory, "weigh each tuple by the product of the model's weights"),
	}
}

func (f *flags) weighing() app.Weighing {
	w := app.Weighing{Usage: f.paths("usage"), Counts: f.text("weight"), Weighted: f.on("weighted")}
	if f.given("weight") && w.Counts == "" {
		f.fail("--weight needs the name of a column, and is empty")
	}
	return w
}

// weighingArgs are those for a command that goes by one weighing, which is usage if both were given.
func (l commandLine) weighingArgs() []string {
	byUsage := l.args(func(flag givenFlag) bool { return flag.name == "usage" || flag.name == "weight" })
	if len(byUsage) > 0 {
		return byUsage
	}
	return l.argsIn(weighingCategory)
}

// How much of each list a terminal gets.
const (
	shownHeaviest = 10
	shownMisfits  = 5
)

// printWeighed prints the figures of a weighing, what could skew them, and what is most worth testing.
func (s *session) printWeighed(w *report.Weighed) {
	s.printExcerpt(w.Figures())
	s.printf("%s\n", w.Verdict(w.Headline()))
	for _, caveat := range w.Caveats() {
		s.printf("%s\n", caveat)
	}
	if focus, hasGaps := w.Focus(); hasGaps {
		s.printExcerpt(w.Gaps(focus, shownHeaviest))
	}
	for _, misfits := range w.Misfits(shownMisfits) {
		s.printExcerpt(misfits)
	}
}

// noteWeighed gives the figure of one strength, beside a table on standard output.
func (s *session) noteWeighed(weighed []*report.Weighed) {
	for _, w := range weighed {
		s.note("%s", w.Verdict(w.Headline()))
		for _, caveat := range w.Caveats() {
			s.note("%s", caveat)
		}
	}
}

func (s *session) printExcerpt(e report.Excerpt) {
	s.printf("\n%s:\n", e.Title)
	for i, row := range e.Rows {
		e.Rows[i] = append([]string{""}, row...) // an empty column indents the table
	}
	s.printColumns("l"+e.Align, e.Rows)
	s.printRest(e.More, "--json lists more")
}
