package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/internal/lists"
)

// The three kinds of flag. Names are given as "long,s".

// textFlag is a flag with a value.
func textFlag(names, category, usage string) cli.Flag {
	all := strings.Split(names, ",")
	return &cli.StringFlag{Name: all[0], Aliases: all[1:], Category: category, Usage: usage}
}

// listFlag is a flag with a value that may be repeated.
func listFlag(names, category, usage string) cli.Flag {
	all := strings.Split(names, ",")
	return &cli.StringSliceFlag{Name: all[0], Aliases: all[1:], Category: category, Usage: usage, KeepSpace: true}
}

func switchFlag(name, category, usage string) cli.Flag {
	return &cli.BoolFlag{Name: name, Category: category, Usage: usage, DisableDefaultText: true}
}

// flagName is the long name. It does without Names, whose regular expression would slow the start of every command.
func flagName(flag cli.Flag) string {
	switch flag := flag.(type) {
	case *cli.StringFlag:
		return flag.Name
	case *cli.StringSliceFlag:
		return flag.Name
	}
	return flag.(*cli.BoolFlag).Name
}

// describeFlag is a flag's entry in the help, such as "-m, --model MODEL". The word in
// backquotes in its usage stands for the value.
func describeFlag(flag cli.Flag) helpEntry {
	names := lists.Map(flag.Names(), withDashes)
	slices.Reverse(names)
	term := strings.Join(names, ", ")
	parts := strings.Split(flag.(cli.DocGenerationFlag).GetUsage(), "`")
	if len(parts) > 1 {
		term += " " + parts[1]
	}
	return helpEntry{heading: cmp.Or(flagCategory(flag), "Options:"), term: term, meaning: strings.Fields(strings.Join(parts, ""))}
}

// spellFlag is a flag's long name, as it is typed.
func spellFlag(flag cli.Flag) string { return withDashes(flagName(flag)) }

func withDashes(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}

func jsonFlag() cli.Flag { return switchFlag("json", "", "write the result as JSON") }

func noLimitFlag() cli.Flag {
	return switchFlag("no-limit", "", "run a job that would be refused as too long")
}
