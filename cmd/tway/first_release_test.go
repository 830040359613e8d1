package main

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// figures are the part of an audit's JSON that says whether a file was read whole and alike.
type figures struct {
	Rows        struct{ Read, Used, Invalid, Skipped int }
	AddedNotRun int `json:"added_not_run"`
	Strengths   []struct{ T, Covered, Feasible int }
	Doubts      []json.RawMessage
}

// TestFilesOfTheFirstReleaseOpen repeats the commands that record.py ran with that release, on the files that it wrote.
func TestFilesOfTheFirstReleaseOpen(t *testing.T) {
	t.Chdir("testdata/first_release")
	records, err := os.ReadFile("figures.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(records) {
		var record struct {
			Command string
			figures
		}
		if err := json.Unmarshal(line, &record); err != nil {
			t.Fatal(err)
		}
		stdout, stderr, code := call(t.Context(), "", strings.Fields(record.Command+" --json")...)
		var got figures
		if err := json.Unmarshal([]byte(stdout), &got); err != nil || code != exitDone {
			t.Errorf("tway %s: exit %d, %v\n%s", record.Command, code, err, stderr)
		} else if diff := cmp.Diff(record.figures, got, cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("tway %s: (-then +now)\n%s", record.Command, diff)
		}
	}
}
