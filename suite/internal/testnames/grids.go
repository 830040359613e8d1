package testnames

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/signs"
)

// varyingSettings returns the names of the settings that have several values in the run.
func varyingSettings(cases []grid.Case) map[string]bool {
	first := map[string]string{}
	varying := map[string]bool{}
	for i := range cases {
		for _, setting := range cases[i].Settings {
			value, seen := first[setting.Name]
			if !seen {
				first[setting.Name] = setting.Value
			} else if value != setting.Value {
				varying[setting.Name] = true
			}
		}
	}
	return varying
}

// sheet is arguments with the further columns that their grids have.
type sheet struct {
	arguments
	// opaque and labels hold the positions of the objects, and of the texts that are no arguments.
	opaque, labels []int
	settings       []string
	flaky          bool
	messages       bool
}

func newSheet(a arguments, varying map[string]bool) sheet {
	s := sheet{arguments: a, opaque: a.opaquePositions()}
	for _, t := range a.tests {
		s.flaky = s.flaky || t.Flaky
		s.messages = s.messages || t.failureMessage() != ""
		for _, setting := range t.Settings {
			if varying[setting.Name] {
				s.settings = append(s.settings, setting.Name)
			}
		}
	}
	s.settings = distinct(s.settings)
	return s
}

// fixedLabels returns the levels that all of a function's subtests share, such as "testdata", if others vary.
// As parameters they would cover their pairs for nothing.
func (a arguments) fixedLabels() (positions []int) {
	if a.tests[0].syntax != slashes {
		return nil
	}
	rows := settledRows(a.rows)
	anyVaries := false
	for position := range widthOf(rows) {
		varies := variesAt(rows, position)
		anyVaries = anyVaries || varies
		if !varies && a.keys[position] == "" {
			positions = append(positions, position)
		}
	}
	if !anyVaries {
		return nil
	}
	return positions
}

// grids returns one for each file that has a settled test.
func (s sheet) grids() ([]*grid.Grid, error) {
	var settled []int
	for i, row := range s.rows {
		if row != nil {
			settled = append(settled, i)
		}
	}
	var grids []*grid.Grid
	for _, inFile := range groupBy(settled, func(i int) string { return s.tests[i].File }) {
		builder := grid.Builder{Grid: s.newGrid(s.tests[inFile[0]])}
		for _, i := range inFile {
			if err := builder.Add(s.tests[i].Line, s.cells(i)); err != nil {
				return nil, err
			}
		}
		if err := builder.Flush(); err != nil {
			return nil, err
		}
		grids = append(grids, builder.Grid)
	}
	return grids, nil
}

func (s sheet) newGrid(first *test) *grid.Grid {
	name := first.qualifiedName()
	g := &grid.Grid{Origin: grid.Origin{File: first.File}, Title: name, Behaviour: "test " + name, Part: true, Verbatim: true}
	add := func(header string, use grid.Use) {
		g.Header = append(g.Header, header)
		g.Uses = append(g.Uses, use)
	}
	add("Test name", grid.TestName)
	for position, key := range s.keys {
		if slices.Contains(s.opaque, position) {
			g.Opaque = append(g.Opaque, len(g.Header))
		}
		use := useOf(key, first.Arguments)
		if slices.Contains(s.labels, position) {
			use = grid.Remark
		}
		add(cmp.Or(key, fmt.Sprintf("arg %d", position+1)), use)
	}
	for _, setting := range s.settings {
		if slices.ContainsFunc(s.keys, func(key string) bool { return strings.EqualFold(key, setting) }) {
			setting += " of the run"
		}
		add(setting, grid.Input)
	}
	add("Test result", grid.Outcome)
	if s.flaky {
		add(coded.FlakyColumn, grid.Remark)
	}
	if s.messages {
		add(coded.MessageColumn, grid.Remark)
	}
	return g
}

// useOf goes by the key, and by what the runner recorded of a test's arguments.
func useOf(key string, recorded []grid.Argument) grid.Use {
	isExpected := func(a grid.Argument) bool { return a.Name == key && a.Expected }
	switch {
	case key == "":
		return grid.Axis
	case isExpectation(key), slices.ContainsFunc(recorded, isExpected):
		return grid.Expectation
	}
	return grid.Input
}

// isExpectation is true of "expected_total" and "wantErr".
func isExpectation(key string) bool {
	keyWords := signs.Words(key)
	return signs.IsExpectation(key) || len(keyWords) > 0 && slices.Contains([]string{"want", "wanted", "wanterr"}, keyWords[0])
}

func (s sheet) cells(row int) []string {
	t := s.tests[row]
	cells := slices.Concat([]string{t.Name}, s.rows[row], lists.Map(s.settings, t.setting), []string{t.Outcome})
	if t.Flaky {
		cells = append(cells, "yes")
	} else if s.flaky {
		cells = append(cells, "")
	}
	if s.messages {
		cells = append(cells, t.failureMessage())
	}
	return cells
}

// failureMessage is the start of the runner's message on one line, or empty if the test did not fail.
func (t *test) failureMessage() string {
	const longest = 300 // characters; the rest is mostly a stack trace
	if t.Outcome == "passed" || t.Outcome == "skipped" {
		return ""
	}
	return words.Clip(strings.Join(strings.Fields(t.Message), " "), longest)
}

// setting is empty if the test has none of that name.
func (t *test) setting(name string) string {
	for _, setting := range t.Settings {
		if setting.Name == name {
			return cellFor(setting.Value)
		}
	}
	return ""
}
