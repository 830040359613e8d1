package main

import (
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/internal/lists"
)

func (s *session) sequenceCommand() *cli.Command {
	return &cli.Command{
		Name:  "sequence",
		Usage: "cover or measure the order of events",
		Description: "For faults that show only when some events come in a certain order.\n\n" +
			"tway sequence generate --events login,search,add,pay,logout --before login,pay -o orders.csv\n" +
			"tway sequence audit orders.csv --before login,pay",
		Action:      chooseCommand,
		Subcommands: inGroup("Commands:", s.sequenceGenerateCommand(), s.sequenceAuditCommand()),
	}
}

const orderCategory = "Events and their order:"

// orderFlags say what is to be ordered, and how.
func orderFlags() []cli.Flag {
	return []cli.Flag{
		listFlag("events", orderCategory, "the `NAMES` of all the events, such as a,b,c"),
		textFlag("model,m", orderCategory, "a `MODEL`, whose values are covered in every order of its parameters"),
		listFlag("before", orderCategory, "a `RULE` such as a,b: a comes before b"),
		listFlag("screens", orderCategory, "`GROUPS` that come one after another, such as 'a,b;c,d'; or one group, repeated"),
		switchFlag("consecutive", orderCategory, "cover every run of adjacent events"),
	}
}

// ordering reads the orderFlags, but for -m.
func (f *flags) ordering() app.Ordering {
	splitNames := func(text string) []string { return strings.Split(text, ",") }
	isBreak := func(r rune) bool { return r == ';' || r == '|' || r == '>' }
	screens := strings.FieldsFunc(strings.Join(f.list("screens"), ";"), isBreak)
	if f.given("events") && f.given("model") {
		f.fail("--events and -m both say what is to be ordered; choose one")
	}
	if len(screens) == 1 {
		f.fail("--screens needs two groups or more, such as 'a,b;c,d'")
	}
	return app.Ordering{
		Events:      f.items("events"),
		Before:      lists.Map(f.list("before"), splitNames),
		Screens:     lists.Map(screens, splitNames),
		Consecutive: f.on("consecutive"),
	}
}
