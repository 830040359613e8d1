package suite_test

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite"
)

const (
	markdownSeed = "# Plan\n| a | **b** |\n|---|:-:|\n| `x\\|y` | &amp;<br> |\n"
	jsonSeed     = `{"tests": [{"a": {"b": [1]}}, [{"key": "a", "value": 1}]]}`
)

// checkRead sees that any text gives printable messages, and an error or a sound suite.
func checkRead(t *testing.T, text string, options suite.Options) {
	s, err := read(text, options)
	var messages []string
	if err != nil {
		messages = []string{err.Error()}
	} else {
		messages = s.Warnings
	}
	if strings.ContainsAny(strings.Join(messages, ""), "\x1b\r\x00") {
		t.Errorf("control character in %q", messages)
	}
	if err == nil {
		checkPlaces(t, s)
	}
	for p := 0; err == nil && p < len(s.Cells); p++ {
		outside := func(c model.Code) bool { return c != model.Empty && int(c) >= len(s.Model.Parameters[p].Values) }
		if len(s.Cells[p]) != s.Len() || slices.ContainsFunc(s.Cells[p], outside) {
			t.Errorf("parameter %d has the cells %v", p, s.Cells[p])
		}
	}
}

// checkPlaces sees that every test has a place, and can be written.
func checkPlaces(t *testing.T, s *suite.Suite) {
	for row := range s.Len() {
		if s.Source.Place(row).Line < 1 && s.Reading.Formats[0] != string(suite.Kconfig) { // which is a whole file
			t.Errorf("test %d is at %s", row, s.Place(row))
		}
	}
	if _, err := suite.Write(t.Context(), io.Discard, s.Sheet(), suite.WriteOptions{Format: suite.CSV}); err != nil {
		t.Error(err)
	}
}

func FuzzRead(f *testing.F) {
	for i, seed := range []string{
		"ID,a,Result\n1,x,pass\n2,y,\n", "a;b\n1;2\na;b\n", ",1,2,\n,3,4,\n", jsonSeed, markdownSeed, feature, junit,
		goLog("run T; run T/a=1; pass T/a=1"), "[Parameter]\na: 1, 2\n[Test Set]\n1\n",
	} {
		f.Add(seed, false, uint8(0), false)
		f.Add(seed, i%2 == 0, uint8(i), true)
	}
	m := must(model.Parse("a: 1, x\nb: low | {..<3}, high | {3..}"))
	f.Fuzz(func(t *testing.T, text string, noHeader bool, layout uint8, modelled bool) {
		options := suite.Options{NoHeader: noHeader, Layout: []coded.Layout{"", coded.Rows, coded.Columns, coded.Crosstab}[layout%4]}
		if modelled {
			options.Model = m
		}
		checkRead(t, text, options)
	})
}

func FuzzJSONRows(f *testing.F) {
	f.Add(jsonSeed)
	f.Add("{\"a\": \"\\u00e9\", \"b\": null}\n{\"c\": 1e3}\n")
	f.Fuzz(func(t *testing.T, text string) { checkRead(t, text, suite.Options{Format: suite.JSON}) })
}

// FuzzMarkdown reads its text as a document, and then writes it as a cell, which must come back.
func FuzzMarkdown(f *testing.F) {
	f.Add(markdownSeed)
	f.Add("`a_b` \\| **c** &lt;")
	f.Fuzz(func(t *testing.T, text string) {
		checkRead(t, text, suite.Options{Format: suite.Markdown})
		if text == "" || text != words.Printable(strings.TrimSpace(text)) {
			return
		}
		original := must(suite.FromRows("s", []string{"a", "b"}, [][]string{{text, "x"}}, suite.Options{Layout: coded.Rows, Columns: []string{"a", "b"}}))
		var written strings.Builder
		must(suite.Write(t.Context(), &written, original.Sheet(), suite.WriteOptions{Format: suite.Markdown}))
		if got := must(read(written.String(), suite.Options{Format: suite.Markdown, Layout: coded.Rows, Columns: []string{"a", "b"}})); cellsOf(got) != cellsOf(original) {
			t.Errorf("got %s", cellsOf(got))
		}
	})
}

// gridWords are what FuzzLayouts fills cells with, since random bytes hardly ever spell the signs of a layout.
var gridWords = []string{
	"", "", "", "", "X", "X", "Y", "N", "-", "Pass", "Fail", "Not run", "ok", "✔", "❌", "Win", "Mac", "Edge", "Opera", "OS", "Browser", `OS \ Browser`,
	"ID", "1", "2", "3", "TC1", "TC2", "R1", "R2", "Conditions", "Actions", "Result", "Notes", "Total", "Title:", "All", "Win; Mac", "ms", "one two three",
}

// FuzzLayouts makes a sheet of each byte's word. A byte past the words ends the row.
func FuzzLayouts(f *testing.F) {
	f.Add([]byte{19, 17, 18, 60, 15, 9, 10, 60, 16, 11, 0}, uint8(0))
	f.Add([]byte{30, 28, 29, 60, 19, 6, 7, 60, 60, 31, 62, 60, 20, 4, 0}, uint8(4))
	m := must(model.Parse("OS: Win, Mac\nBrowser: Edge, Opera"))
	f.Fuzz(func(t *testing.T, cells []byte, choices uint8) {
		var text strings.Builder
		for _, cell := range cells {
			if at := int(cell) % (len(gridWords) + 12); at < len(gridWords) {
				text.WriteString(gridWords[at] + ",")
			} else {
				text.WriteString("\n")
			}
		}
		options := suite.Options{Layout: []coded.Layout{"", coded.Rows, coded.Columns, coded.Crosstab}[choices%4], NoHeader: choices&24 == 24}
		if choices&4 != 0 {
			options.Model = m
		}
		if choices&96 == 96 {
			options.Expand = []string{"OS"}
		}
		checkRead(t, text.String(), options)
		options.Format = suite.CSV
		checkRead(t, paddedRows(text.String()), options)
	})
}

// paddedRows gives every line as many cells, as a spreadsheet does.
func paddedRows(text string) string {
	lines, most := strings.Split(text, "\n"), 0
	for _, line := range lines {
		most = max(most, strings.Count(line, ","))
	}
	for i, line := range lines {
		lines[i] += strings.Repeat(",", most-strings.Count(line, ","))
	}
	return strings.Join(lines, "\n")
}
