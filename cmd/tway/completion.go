package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/internal/words"
)

// completeCommand is what the scripts run, with the line up to the cursor. Where it prints nothing, they offer files.
const completeCommand = "__complete"

var completionScripts = map[string]string{
	"bash": `_tway() { COMPREPLY=($(tway __complete "${COMP_LINE:0:COMP_POINT}")); }
complete -o default -F _tway tway`,
	"zsh": `_tway() {
  local -a found=(${(f)"$(tway __complete "${words[1,CURRENT]}")"})
  if (( $#found )); then compadd -a found; else _files; fi
}
compdef _tway tway`,
	"fish": `complete -c tway -a '(tway __complete (commandline -cp))'`,
	"pwsh": `Register-ArgumentCompleter -Native -CommandName tway -ScriptBlock {
  param($word, $ast, $cursor)
  $length = $cursor - $ast.Extent.StartOffset
  tway __complete $ast.ToString().PadRight($length).Substring(0, $length)
}`,
}

func (s *session) completionCommands() []*cli.Command {
	shells := slices.Sorted(maps.Keys(completionScripts))
	return []*cli.Command{{
		Name:        "completion",
		Usage:       "print a script that completes commands and flags",
		ArgsUsage:   strings.Join(shells, "|"),
		Description: "Load it from the shell's start-up file:\n\nsource <(tway completion bash)",
		Action: func(c *cli.Context) error {
			shell, err := operands(c, 1, 1)
			if err != nil {
				return err
			}
			script, known := completionScripts[shell[0]]
			if !known {
				return fmt.Errorf("no completion for %s; %s", words.Quote(shell[0]), words.Suggest(shell[0], shells))
			}
			s.printf("%s\n", script)
			return nil
		},
	}, {
		Name:   completeCommand,
		Hidden: true,
		Action: func(c *cli.Context) error {
			for _, word := range completions(c.App.Commands, c.Args().First()) {
				s.printf("%s\n", word)
			}
			return nil
		},
	}}
}

// completions returns the commands, chart kinds or flags that could end a line.
func completions(commands []*cli.Command, line string) (found []string) {
	typed := strings.Fields(line + "|") // the mark keeps an empty last word
	if len(typed) < 2 {
		return nil
	}
	partial, current := strings.TrimSuffix(typed[len(typed)-1], "|"), &cli.Command{Subcommands: commands}
	for _, word := range typed[1 : len(typed)-1] {
		if next := current.Command(word); next != nil {
			current = next
		}
	}
	switch previous := typed[len(typed)-2]; {
	case strings.HasPrefix(partial, "-"):
		for _, flag := range current.Flags {
			found = append(found, "--"+flag.Names()[0])
		}
	case previous == "plot":
		found = slices.Sorted(maps.Keys(chartKinds()))
	case previous == "completion":
		found = slices.Sorted(maps.Keys(completionScripts))
	default:
		found = commandNames(current)
	}
	return slices.DeleteFunc(found, func(word string) bool { return !strings.HasPrefix(word, partial) })
}

func commandNames(parent *cli.Command) []string {
	return listOf(parent.VisibleCommands(), func(command *cli.Command) string { return command.Name })
}
