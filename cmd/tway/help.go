package main

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/internal/lists"
)

// The help is our own, since the library's sorts flags by name, and shows them all.

const (
	helpFlag     = "--help"
	fullHelpFlag = "--help-all"
	helpWidth    = 100
)

// foldedCategories are those whose flags the short help only names. Most runs need none of them.
var foldedCategories = []string{waiverCategory, weighingCategory, chartCategory, columnCategory, fileCategory, modelCategory, projectCategory}

// helpTopic is a command whose help is wanted.
type helpTopic struct {
	command *cli.Command
	name    string // the whole of it, as in "tway sequence audit"
	full    bool
}

// findHelpTopic reports whether arguments, as flagsFirst returns them, ask for help.
func findHelpTopic(program *cli.App, args []string) (helpTopic, bool) {
	topic := helpTopic{command: rootCommand(program), name: program.Name}
	for _, arg := range args {
		if isHelpFlag(arg) {
			topic.full = arg == fullHelpFlag
			return topic, true
		}
		if topic.command = topic.command.Command(arg); topic.command == nil {
			break
		}
		topic.name += " " + arg
	}
	return helpTopic{}, false
}

func isHelpFlag(arg string) bool {
	return slices.Contains([]string{helpFlag, fullHelpFlag, "-help", "-h", "--h"}, arg)
}

// rootCommand is the program in the shape of a command.
func rootCommand(program *cli.App) *cli.Command {
	return &cli.Command{Usage: program.Usage, Description: program.Description, Subcommands: program.Commands}
}

func (s *session) printHelp(topic helpTopic) {
	command := topic.command
	s.printf("%s: %s\n\n", topic.name, command.Usage)
	s.printf("Usage: %s\n\n", usage(topic.name, command))
	s.printDescription(command.Description)
	if len(command.Subcommands) > 0 {
		s.printCommands(command.VisibleCommands())
		s.printf("\n%s COMMAND %s gives a command's options.\n", topic.name, helpFlag)
		return
	}
	s.printFlags(command.Flags, topic.full)
}

// usage is a command's synopsis, and what a project gives in the place of its operands.
func usage(name string, command *cli.Command) string {
	synopsis := strings.TrimSpace(name + " " + command.ArgsUsage)
	switch {
	case len(command.Subcommands) > 0:
		synopsis += " COMMAND"
	case len(command.Flags) > 0:
		synopsis += " [options]"
	}
	return strings.TrimSpace(synopsis + "\n" + projectUses[name].help)
}

// printDescription indents the examples.
func (s *session) printDescription(description string) {
	for line := range strings.SplitSeq(description, "\n") {
		if strings.HasPrefix(line, "tway ") || strings.HasPrefix(line, "source ") {
			line = "  " + line
		}
		s.printf("%s\n", line)
	}
}

// printCommands keeps the order in which the commands are listed.
func (s *session) printCommands(commands []*cli.Command) {
	entries := lists.Map(commands, func(command *cli.Command) helpEntry {
		return helpEntry{heading: command.Category, term: command.Name, meaning: strings.Fields(command.Usage)}
	})
	s.printEntries(entries)
}

// printFlags leads with the flags that have a short name, and otherwise keeps the order of each category.
func (s *session) printFlags(flags []cli.Flag, full bool) {
	const foldedHeading = "More options, which " + fullHelpFlag + " explains:"
	flags = slices.Clone(flags)
	slices.SortStableFunc(flags, func(a, b cli.Flag) int { return len(b.Names()) - len(a.Names()) })
	var entries []helpEntry
	for _, category := range categoriesOf(flags) {
		members := lists.Filter(flags, func(flag cli.Flag) bool { return flagCategory(flag) == category })
		if full || !slices.Contains(foldedCategories, category) {
			entries = append(entries, lists.Map(members, describeFlag)...)
		} else {
			entries = append(entries, helpEntry{heading: foldedHeading, term: strings.TrimSuffix(category, ":"), meaning: lists.Map(members, spellFlag)})
		}
	}
	s.printEntries(entries)
}

// categoriesOf keeps the order of the flags, but puts the folded categories last.
func categoriesOf(flags []cli.Flag) []string {
	var categories []string
	for _, category := range lists.Map(flags, flagCategory) {
		if !slices.Contains(categories, category) {
			categories = append(categories, category)
		}
	}
	slices.SortStableFunc(categories, func(a, b string) int {
		return slices.Index(foldedCategories, a) - slices.Index(foldedCategories, b)
	})
	return categories
}

// helpEntry is a command, a flag or a category of flags, with the words that explain it.
type helpEntry struct {
	heading, term string
	meaning       []string
}

// printEntries sets terms and meanings in two columns, with a heading wherever that changes.
func (s *session) printEntries(entries []helpEntry) {
	const margins = 4 // before and after a term
	termWidth := 0
	for _, entry := range entries {
		termWidth = max(termWidth, len(entry.term))
	}
	for i, entry := range entries {
		if i == 0 || entry.heading != entries[i-1].heading {
			s.printf("\n%s\n", entry.heading)
		}
		term := entry.term
		for _, line := range wrap(entry.meaning, helpWidth-termWidth-margins) {
			s.printf("  %-*s  %s\n", termWidth, term, line)
			term = ""
		}
	}
}

// wrap joins words into lines of at most a width.
func wrap(words []string, width int) []string {
	var lines []string
	for _, word := range words {
		last := len(lines) - 1
		if last >= 0 && utf8.RuneCountInString(lines[last]+word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
