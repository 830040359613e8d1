package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tway/tway/internal/lists"
)

var (
	shellBlock  = regexp.MustCompile("(?ms)^ *```sh\n(.*?)^ *```")
	shellLine   = regexp.MustCompile(`(?m)^ *(cd|tway|go run \./cmd/tway) (.*)$`)
	exitComment = regexp.MustCompile(`# exits (\d+)`)
	shellWord   = regexp.MustCompile(`(?:'[^']*'|"[^"]*"|[^\s'"])+`)
	quotedText  = regexp.MustCompile(`'([^']*)'|"([^"]*)"`)
)

// TestManual runs the tway and cd lines in the sh blocks of each page, in order, beside
// a copy of the examples. One that should fail ends in a comment such as "# exits 1".
func TestManual(t *testing.T) {
	pages, err := filepath.Glob("../../docs/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatalf("found no pages: %v", err)
	}
	for _, page := range append(pages, "../../README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			text, err := os.ReadFile(page)
			if err := errors.Join(err, os.CopyFS(filepath.Join(folder, "examples"), os.DirFS("../../examples"))); err != nil {
				t.Fatal(err)
			}
			joined := strings.NewReplacer("\\\r\n", " ", "\\\n", " ", "\r\n", "\n").Replace(string(text))
			for _, block := range shellBlock.FindAllStringSubmatch(joined, -1) {
				for _, line := range shellLine.FindAllStringSubmatch(block[1], -1) {
					if line[1] == "cd" {
						folder = filepath.Join(folder, line[2])
					} else {
						runDocumented(t, folder, line[2])
					}
				}
			}
		})
	}
}

// runDocumented runs what follows "tway" on a line. Of the shell's syntax it knows
// quotes, comments, "> FILE" and pipes, which it follows as long as they lead to tway.
func runDocumented(t *testing.T, folder, line string) {
	want := 0
	if comment := exitComment.FindStringSubmatch(line); comment != nil {
		want, _ = strconv.Atoi(comment[1])
	}
	rest, _ := cutWords(shellWord.FindAllString(line, -1), "#")
	var piped []byte
	for {
		stage, next := cutWords(rest, "|")
		args, target := cutWords(stage, ">")
		var stderr bytes.Buffer
		cmd := exec.CommandContext(t.Context(), "tway", lists.Map(args, func(word string) string { return quotedText.ReplaceAllString(word, "$1$2") })...)
		cmd.Dir, cmd.Stdin, cmd.Stderr = folder, bytes.NewReader(piped), &stderr
		stdout, err := cmd.Output()
		last := len(next) == 0 || next[0] != "tway"
		if code := cmd.ProcessState.ExitCode(); last && code != want || !last && code != 0 {
			t.Errorf("tway %s\nunexpected exit code %d (%v)\n%s", line, code, err, &stderr)
		}
		if len(target) > 0 {
			if err := os.WriteFile(filepath.Join(folder, target[0]), stdout, 0o600); err != nil {
				t.Error(err)
			}
		}
		if last {
			return
		}
		rest, piped = next[1:], stdout
	}
}

func cutWords(words []string, mark string) (before, after []string) {
	if at := slices.Index(words, mark); at >= 0 {
		return words[:at], words[at+1:]
	}
	return words, nil
}
