package main

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
)

var completionScripts = map[string]string{
	"bash": `_tway() { COMPREPLY=($(tway __complete "${COMP_LINE:0:COMP_POINT}")); }
complete -o default -F _tway tway`,
	"zsh": `_tway() {
  local -a found=(${(f)"$(tway __complete "${words[1,CURRENT]}")"})
  if (( $#found )); then compadd -a found; else _files; fi
}
# compinit defines compdef. With -i it skips folders that others can write to, and asks nothing.
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit -i; }
compdef _tway tway`,
	"fish": `complete -c tway -a '(tway __complete (commandline -cp))'`,
	"pwsh": `Register-ArgumentCompleter -Native -CommandName tway -ScriptBlock {
  param($word, $ast, $cursor)
  $length = $cursor - $ast.Extent.StartOffset
  tway __complete $ast.ToString().PadRight($length).Substring(0, $length)
}`,
}

func (s *session) completionCommand() *cli.Command {
	return &cli.Command{
		Name:      "completion",
		Usage:     "print a script that completes commands and flags",
		ArgsUsage: strings.Join(shells(), "|"),
		Description: "Load it from the shell's start-up file:\n\n" +
			"source <(tway completion bash)\n" +
			"source <(tway completion zsh)\n" +
			"tway completion fish | source\n" +
			"tway completion pwsh | Out-String | Invoke-Expression",
		Action: action(s, readCompletion, s.completion),
	}
}

// completeCommand is what the scripts run, with the line up to the cursor. Where it prints nothing, they offer files.
func (s *session) completeCommand() *cli.Command {
	return &cli.Command{
		Name:   "__complete",
		Hidden: true,
		Action: func(c *cli.Context) error {
			for _, word := range completions(rootCommand(s.program()), c.Args().First()) {
				s.printf("%s\n", word)
			}
			return nil
		},
	}
}

// readCompletion returns the script for the shell that is named.
func readCompletion(f *flags) string {
	shell := f.operands(1, 1)[0]
	script, known := completionScripts[shell]
	if !known {
		f.fail("no completion for %s; %s", words.Quote(shell), words.Suggest(shell, shells()))
	}
	return script
}

func (s *session) completion(_ context.Context, script string) error {
	s.printf("%s\n", script)
	return nil
}

func shells() []string { return slices.Sorted(maps.Keys(completionScripts)) }

// completions returns the commands, chart kinds or flags that could end a line.
func completions(root *cli.Command, line string) (found []string) {
	typed := strings.Fields(line + "|") // the mark keeps an empty last word
	if len(typed) < 2 {
		return nil
	}
	partial := strings.TrimSuffix(typed[len(typed)-1], "|")
	current := root
	for _, word := range typed[1 : len(typed)-1] {
		if next := current.Command(word); next != nil {
			current = next
		}
	}
	switch previous := typed[len(typed)-2]; {
	case strings.HasPrefix(partial, "-"):
		found = append(lists.Map(current.Flags, spellFlag), helpFlag, fullHelpFlag)
	case previous == "plot":
		found = app.ChartKinds()
	case previous == "completion":
		found = shells()
	default:
		found = commandNames(current)
	}
	return slices.DeleteFunc(found, func(word string) bool { return !strings.HasPrefix(word, partial) })
}

func commandNames(parent *cli.Command) []string {
	return lists.Map(parent.VisibleCommands(), func(command *cli.Command) string { return command.Name })
}
