package suite_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite"
	"github.com/tway/tway/table"
)

// typedFile writes a column "v" of cells with the types that they plainly have, and percentages as numbers. A quote makes a cell text.
func typedFile(t *testing.T, format suite.Format, cells []string) string {
	values := map[string]table.Value{}
	var rows [][]string
	for i, cell := range cells {
		text, isText := strings.CutPrefix(cell, "'")
		rows = append(rows, []string{fmt.Sprint("k", i), text})
		if digits, isPercentage := strings.CutSuffix(text, "%"); isPercentage {
			values[text] = table.ValueOf(digits + "e-2")
		} else if !isText {
			values[text] = table.ValueOf(text)
		}
	}
	stored := func(cell string) (table.Value, bool) { return values[cell], values[cell].Kind != table.Text }
	path := filepath.Join(t.TempDir(), "t."+string(format))
	if err := suite.WriteFile(path, table.NewSheet([]table.Field{{Name: "k"}, {Name: "v", Stored: stored}}, rows)); err != nil {
		t.Fatal(err)
	}
	return path
}

func readTyped(t *testing.T, path string, m *model.Model) *coded.Suite {
	t.Helper()
	options := suite.Options{Model: m, WriteBack: true}
	if m == nil {
		options.Columns = []string{"k", "v"}
	}
	s, err := suite.ReadFile(path, options)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// carried writes a file's tests as a new table, and returns the cells of "v" as typedFile takes them, and the notes.
func carried(t *testing.T, path string, to suite.Format, m *model.Model) (cells []string, notes string) {
	t.Helper()
	var out bytes.Buffer
	written, err := suite.Write(t.Context(), &out, readTyped(t, path, m).Sheet(), suite.WriteOptions{Format: to})
	if err != nil {
		t.Fatal(err)
	}
	path = filepath.Join(t.TempDir(), "out."+string(to))
	if err := os.WriteFile(path, out.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	s := readTyped(t, path, m)
	for row := range s.Len() {
		cell := s.Source.Cell(row, 1)
		if s.Source.Fields()[1].Value(cell).Kind == table.Text {
			cell = "'" + cell
		}
		cells = append(cells, cell)
	}
	return cells, strings.Join(written.Notes, "\n")
}

func TestTypesAcrossFormats(t *testing.T) {
	const json, parquet, xlsx, csv = suite.JSON, suite.Parquet, suite.XLSX, suite.CSV
	for _, c := range []struct {
		from, to    suite.Format
		cells, want string // parted by bars
		note        string
	}{
		{json, parquet, "1|-2", "1|-2", ""},
		{json, parquet, "12345678901234567890|1", "12345678901234567890|1", ""},
		{json, parquet, "12345678901234567890|-1", "12345678901234567890|-1", ""},
		{json, parquet, "1.5|2", "1.5|2", ""},
		{json, parquet, "1.10|2.25", "1.10|2.25", ""},
		{json, parquet, "3.1|3.10", "'3.1|'3.10", `"3.10" would be read as another value`},
		{json, parquet, "true|false", "true|false", ""},
		{json, parquet, "'007|'1", "'007|'1", ""},
		{json, parquet, "1|'auto", "'1|'auto", "a Parquet column has one type"},
		{json, parquet, `[1,2]|[3,null,4]`, "1, 2|3, , 4", ""},
		{json, parquet, `["a"]|[]`, `'["a"]|'[]`, `"[]" would be read as another value`},
		{json, xlsx, "99.99|3.10|3.1|true|'true!|'\x07_x0041\x00", "99.99|3.10|3.1|TRUE|'true!|'\x07_x0041\x00", ""},
		{json, xlsx, "12345678901234567890|1", "'12345678901234567890|1", "numbers have 15 digits"},
		{json, xlsx, "[1]|[2]", "'[1]|'[2]", "a workbook has no lists"},
		{json, csv, "1|2", "'1|'2", `cells are written as text in "v" (CSV has no types)`},
		{json, csv, "'1|'2", "'1|'2", ""},
		{parquet, json, "12345678901234567890|1", "12345678901234567890|1", ""},
		{parquet, json, `["a","b"]|["c"]`, `["a","b"]|["c"]`, ""},
		{parquet, json, `["a, b"]|["c"]`, `'a, b|'c`, "the type is unclear"},
		{parquet, json, "2024-01-02|2024-01-03", "'2024-01-02|'2024-01-03", "JSON has no dates"},
		{parquet, xlsx, "2024-01-02 03:04:05.5|2024-01-03", "2024-01-02 03:04:05.500|2024-01-03", ""},
		{parquet, xlsx, "1815-12-10|2024-01-03", "'1815-12-10|2024-01-03", "no days before March 1900"},
		{xlsx, parquet, "08:30:00|23:59:59", "08:30:00|23:59:59", ""},
		{xlsx, parquet, "2024-01-02|2024-01-03 10:00:00", "2024-01-02|2024-01-03 10:00:00", ""},
		{xlsx, json, "true|12.3456%", "true|0.123456", `numbers lose their formats in "v" (12.3456% is 0.123456)`},
		{xlsx, json, "50%|0.5", "'50%|0.5", `"50%" would be read as another value`},
		{xlsx, xlsx, "50%|0.5", "50%|0.5", ""},
	} {
		cells, notes := carried(t, typedFile(t, c.from, strings.Split(c.cells, "|")), c.to, nil)
		if got := strings.Join(cells, "|"); got != c.want || !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%q from %s to %s: got %q and the note %q", c.cells, c.from, c.to, got, notes)
		}
	}
}

func TestCellsStillMatchTheModel(t *testing.T) {
	path := filepath.Join(t.TempDir(), "m.pict")
	if err := os.WriteFile(path, []byte("k: k0, k1\nv: 50%, 7\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	m, err := model.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	book := typedFile(t, suite.XLSX, []string{"50%", "7"})
	for format, want := range map[suite.Format][]string{suite.JSON: {"'50%", "7"}, suite.Parquet: {"'50%", "'7"}} {
		cells, notes := carried(t, book, format, m)
		if diff := cmp.Diff(want, cells); diff != "" || !strings.Contains(notes, `"50%" would be read as another value`) {
			t.Error(format, diff, notes)
		}
	}
	if value := readTyped(t, book, m).Source.Fields()[1].Value("75%"); value.Literal != "0.75" {
		t.Errorf("a new percentage is %v", value)
	}
}

func TestATextOfTwoTypesIsText(t *testing.T) {
	path := filepath.Join(t.TempDir(), "t.json")
	if err := os.WriteFile(path, []byte(`[{"k": "a", "v": 1}, {"k": "b", "v": "1"}, {"k": "c", "v": 2}]`), 0o600); err != nil {
		t.Fatal(err)
	}
	if cells, notes := carried(t, path, suite.XLSX, nil); fmt.Sprint(cells) != "['1 '1 2]" || notes == "" {
		t.Error(cells, notes)
	}
}

func TestOneRecordOfAnArrayBecomesALine(t *testing.T) {
	var out strings.Builder
	sheet := readTyped(t, typedFile(t, suite.JSON, []string{"1", "2"}), nil).SheetOf([]int{1})
	written, err := suite.Write(t.Context(), &out, sheet, suite.WriteOptions{Format: suite.JSONLines, Extension: ".jsonl"})
	if err != nil || !written.Edited || out.String() != `{"k": "k1", "v": 2}`+"\n" {
		t.Error(out.String(), written, err)
	}
}
