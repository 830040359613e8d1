package main

import (
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/urfave/cli/v2"
)

// eachCommand calls visit with the words that name each command under a parent.
func eachCommand(parent *cli.Command, path []string, visit func(path []string, command *cli.Command)) {
	for _, command := range parent.VisibleCommands() {
		below := append(slices.Clip(path), command.Name)
		visit(below, command)
		eachCommand(command, below, visit)
	}
}

func helpOf(t *testing.T, args ...string) string {
	t.Helper()
	stdout, stderr, code := call(t.Context(), "", args...)
	if code != exitDone || stderr != "" {
		t.Fatalf("%v: exit %d\n%s", args, code, stderr)
	}
	return stdout
}

func TestEveryFlagCanBeFound(t *testing.T) {
	root := rootCommand(newSession(nil, io.Discard, io.Discard).program())
	eachCommand(root, nil, func(path []string, command *cli.Command) {
		short := helpOf(t, append(slices.Clip(path), helpFlag)...)
		full := helpOf(t, append(slices.Clip(path), fullHelpFlag)...)
		completed := completions(root, "tway "+strings.Join(path, " ")+" -")
		for _, flag := range command.Flags {
			name := spellFlag(flag)
			if !slices.Contains(strings.Fields(short), name) {
				t.Errorf("the help of %v does not name %s", path, name)
			}
			if !strings.Contains(full, "\n  "+describeFlag(flag).term+" ") {
				t.Errorf("the full help of %v does not explain %s", path, name)
			}
			if !slices.Contains(completed, name) {
				t.Errorf("%s is not completed after %v", name, path)
			}
		}
		for line := range strings.SplitSeq(full+short, "\n") {
			if utf8.RuneCountInString(line) > helpWidth && !strings.HasPrefix(line, "  tway ") {
				t.Errorf("the help of %v is too wide:\n%s", path, line)
			}
		}
	})
}

func TestHelpOfAuditFitsAScreen(t *testing.T) {
	const screen = 48
	if help := helpOf(t, "audit", helpFlag); strings.Count(help, "\n") > screen {
		t.Errorf("over %d lines:\n%s", screen, help)
	}
}
