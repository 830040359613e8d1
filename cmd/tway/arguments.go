package main

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/urfave/cli/v2"
)

// flagsFirst moves a command's flags before its operands, since the library
// stops reading flags at the first operand. It also reads "help X" and "--help X" as "X --help".
func flagsFirst(commands []*cli.Command, args []string) ([]string, error) {
	if len(args) == 0 {
		return args, nil
	}
	if args[0] == "help" {
		args = append(slices.Clone(args[1:]), helpFlag)
	} else if isHelpFlag(args[0]) {
		args = append(slices.Clone(args[1:]), args[0])
	}
	name := args[0]
	i := slices.IndexFunc(commands, func(c *cli.Command) bool { return c.HasName(name) })
	if i < 0 {
		return args, nil
	}
	var rest []string
	var err error
	if command := commands[i]; len(command.Subcommands) > 0 {
		rest, err = flagsFirst(command.Subcommands, args[1:])
	} else {
		rest, err = sortArguments(command, args[1:])
	}
	return append([]string{name}, rest...), err
}

// sortArguments returns the flags, "--" and the operands. It reads "-t3" as "-t 3".
func sortArguments(command *cli.Command, args []string) ([]string, error) {
	takesValue := map[string]bool{}
	for _, flag := range command.Flags {
		for _, name := range flag.Names() {
			takesValue[name] = flag.(cli.DocGenerationFlag).TakesValue()
		}
	}
	var flags []string
	operands := []string{"--"}
	for at := 0; at < len(args); at++ {
		arg := args[at]
		name := strings.TrimLeft(arg, "-")
		switch {
		case arg == "--":
			return slices.Concat(flags, operands, args[at+1:]), nil
		case name == arg || name == "":
			operands = append(operands, arg)
		case isHelpFlag(arg):
			return []string{arg}, nil
		case takesValue[name] && at+1 == len(args):
			return nil, fmt.Errorf("%s needs a value", arg)
		case takesValue[name]:
			at++
			flags = append(flags, arg, args[at])
		case len(name) > 1 && takesValue[name[:1]] && unicode.IsDigit(rune(name[1])):
			flags = append(flags, "-"+name[:1], name[1:])
		default:
			flags = append(flags, arg)
		}
	}
	return slices.Concat(flags, operands), nil
}
