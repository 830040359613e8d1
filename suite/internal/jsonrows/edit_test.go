package jsonrows

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/gridtest"
	"github.com/tway/tway/table"
)

func source(name, text string) grid.Source {
	return grid.Source{Name: name, Reader: strings.NewReader(text)}
}

func gridOf(t *testing.T, name, text string) *grid.Grid {
	t.Helper()
	file, err := Read(t.Context(), source(name, text))
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return file.Grids[0]
}

// edited keeps the form of a text.
func edited(t *testing.T, text string, changes *edit.Table) (string, error) {
	var out strings.Builder
	_, err := Edit(t.Context(), &out, edit.File{Source: source("t.json", text), Tables: []*edit.Table{changes}, Extension: ".json"}, false)
	return out.String(), err
}

// spacedTables are laid out over several lines.
var spacedTables = []string{
	"[\r\n  {\r\n    \"a\": 1,\r\n    \"in\": {\r\n      \"x\": true\r\n    }\r\n  },\r\n  {},\r\n  {\r\n    \"a\": 2, \"in\": null\r\n  }\r\n]\r\n",
	"{\"a\": 1, \"b.c\": [1]}\n\n{\"a\": 2, \"b\": {\"c\": [2, 3]}}\n{\"a\": null}\n{\"d\": \"\"}",
	"{\n \"columns\": [\"a\", \"b\"],\n \"index\": [\"4\", \"9\", \"2\"],\n \"data\": [\n  [1, 2],\n  [null, null],\n  [5, 6]\n ]\n}",
	"[[\"a\", \"b\", \"c\"],\n [],\n [1],\n [2, 3, 4]]",
	"[{\"a\": 1}, {\"a\": 2}]\n[]\n{\"a\": 3}\n[{\"a\": 4}]",
}

func allTables() []string { return append(slices.Sorted(maps.Keys(tables)), spacedTables...) }

func TestNoChangeGivesTheSameBytes(t *testing.T) {
	for _, text := range append(allTables(), "\uFEFF[{\"a\": 1}]") {
		if got, err := edited(t, text, &edit.Table{}); got != text || err != nil {
			t.Errorf("%q became %q, %v", text, got, err)
		}
	}
}

// recordsOf numbers the columns of bare arrays. It leaves out labels, since new rows get some of their own.
func recordsOf(g *grid.Grid, rows [][]string, extra ...string) []map[string]string {
	names := slices.Concat(g.Header, extra)
	if g.Header == nil {
		names = nil
		for c := range g.Width() + len(extra) {
			names = append(names, strconv.Itoa(c))
		}
	}
	if at := slices.Index(names, indexName); at >= 0 {
		for _, row := range rows {
			row[at] = ""
		}
	}
	return gridtest.Records(names, rows)
}

func randomEdit(seed uint64, g *grid.Grid) (*edit.Table, [][]string) {
	return gridtest.RandomEdit(rand.New(rand.NewPCG(seed, 0)), g, func(column int) []string {
		if g.Header != nil && (g.Header[column] == indexName || g.Header[column] == "in") {
			return nil
		}
		return []string{"", table.EmptyText, "007", "3.10", "12345678901234567890", "true", `a "b"`, "[1,2]"}
	})
}

func TestRandomEditsOfEveryShape(t *testing.T) {
	for _, text := range allTables() {
		g := gridOf(t, "t.json", text)
		for seed := uint64(0); seed < 200 && g.Len() > 0; seed++ {
			changes, rows := randomEdit(seed, g)
			got, err := edited(t, text, changes)
			if err != nil {
				t.Fatalf("%s, seed %d: %v", text, seed, err)
			}
			name := "t.json"
			if old, _ := readShape(t.Context(), source(name, ""), []byte(text)); old.shape.lists[0].isUnenclosed && old.shape.lists[0].items != nil {
				name = "t.jsonl" // or a lone record is refused
			}
			if g.Header == nil && !strings.HasPrefix(text, "[[") && len(rows) == 1 {
				continue // a lone array is no table
			}
			after := gridOf(t, name, got)
			if diff := cmp.Diff(recordsOf(g, rows, gridtest.NewColumn), recordsOf(after, gridtest.Cells(after))); diff != "" {
				t.Fatalf("seed %d:\n%s\n%s\n%s", seed, text, got, diff)
			}
		}
	}
}

// adding returns an edit that adds a row after a line, with texts by column.
func adding(line int, texts ...string) *edit.Table {
	changes := &edit.Table{}
	row := changes.Rows.Add(line, line)
	for column, text := range texts {
		if text != "" {
			changes.Set(row, column, text)
		}
	}
	return changes
}

func withColumn(changes *edit.Table, after int, name string, row int) *edit.Table {
	changes.Grid = &grid.Grid{}
	column := changes.Columns.Add(after, after)
	changes.SetName(column, name)
	changes.Set(row, column, "1")
	return changes
}

func removing(lines ...int) *edit.Table {
	changes := &edit.Table{}
	for _, line := range lines {
		changes.Rows.Remove(line)
	}
	return changes
}

func TestEditsKeepLayoutAndTypes(t *testing.T) {
	for _, c := range []struct {
		text    string
		changes *edit.Table
		want    string
	}{
		{"[\r\n\t{\r\n\t\t\"n\": 1, \"in\": {\"x\": true}\r\n\t}\r\n]", adding(2, "", "False"),
			"[\r\n\t{\r\n\t\t\"n\": 1, \"in\": {\"x\": true}\r\n\t},\r\n\t{\r\n\t\t\"n\": null, \"in\": {\"x\": false}\r\n\t}\r\n]"},
		{`[{"n":1,"m":1,"s":"1","l":[1]}]`, adding(1, "2.50", "007", "2", "[2,3]"), `[{"n":1,"m":1,"s":"1","l":[1]},{"n":2.50,"m":"007","s":"2","l":[2,3]}]`},
		{`[{"n": 1}, {"n": "2"}]`, adding(1, "2"), `[{"n": 1}, {"n": "2"}, {"n": "2"}]`},
		{`[{"in": {"x": 1}}, {"a": 1}]`, adding(2, "5", table.EmptyText), `[{"in": {"x": 1}}, {"a": 1}, {"a": "", "in": {"x": 5}}]`},
		{"{\"in\": {\"x\": 1}}\n{\"in\": {\"x\": 2}}\n", withColumn(&edit.Table{}, 0, "in.z", 2), "{\"in\": {\"x\": 1}}\n{\"in\": {\"x\": 2, \"z\": \"1\"}}\n"},
		{"{\"v\": 1,\n \"tests\": [\n  {\"a\": 1},\n  {\"a\":  2}\n ]}\n", removing(3), "{\"v\": 1,\n \"tests\": [\n  {\"a\":  2}\n ]}\n"},
		{"[\n  {\"a\": 1}\n]\n", removing(2), "[]\n"},
		{`{"a":{"0":1,"7":2}}`, withColumn(adding(2, "3"), 0, "b", 1), `{"a":{"0":1,"7":2,"8":3},"b":{"0":"1","7":null,"8":null}}`},
		{`{"TC-1":{"a":1},"TC-2":{"a":2}}`, adding(2, "", "3"), `{"TC-1":{"a":1},"TC-2":{"a":2},"TC-3":{"a":3}}`},
		{`{"columns":["a"],"index":[4],"data":[[1]]}`, withColumn(adding(1, "2"), 0, "b", 1), `{"columns":["a","b"],"index":[4,5],"data":[[1,"1"],[2,null]]}`},
		{`{"schema":{"fields":[{"name":"index","type":"integer"},{"name":"n","type":"integer"},{"name":"c","constraints":{"enum":["a"]}}],"primaryKey":["index"]},"data":[{"index":0,"n":1,"c":"a"}]}`,
			withColumn(adding(1, "", "b"), 1, "x", 1),
			`{"schema":{"fields":[{"name":"index","type":"integer"},{"name":"n","type":"integer","extDtype":"Int64"},{"name":"c","constraints":{"enum":["a","b"]}},{"name":"x","type":"string"}],"primaryKey":["index"]},"data":[{"index":0,"n":1,"c":"a","x":"1"},{"index":1,"n":null,"c":"b"}]}`},
		{`{"TC-1":{"a":1},"TC-2":{"a":2}}`, adding(2, "TC-1"), `t.json: two tests would have the label "TC-1"`},
		{`[{"in": null}, {"in": {"x": 1}}]`, adding(2, "y"), `t.json row 2: "in" is an object in this test, and cannot also hold "y"`},
	} {
		got, err := edited(t, c.text, c.changes)
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestTheOtherForm(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"t.json", "{\"tests\": [{\n \"a\": 1.0,\n \"in\": {\"x\": [1]}\n}, {\"a\":\"1.0\"}]}", "{\"a\": 1.0, \"in\": {\"x\": [1]}}\n{\"a\":\"1.0\"}\n"},
		{"t.json", `{"a": [1, 2], "b": [true, "x"]}`, "{\"a\": 1, \"b\": true}\n{\"a\": 2, \"b\": \"x\"}\n"},
		{"t.jsonl", `{"in": {"x": 1}}`, "[\n  {\"in\": {\"x\": 1}}\n]\n"},
	} {
		var out strings.Builder
		_, err := Edit(t.Context(), &out, edit.File{Source: source(c.name, c.text), Tables: []*edit.Table{{}}}, !isJSONLines(c.name))
		if err != nil || out.String() != c.want {
			t.Errorf("%s: got %q, %v", c.text, out.String(), err)
		}
	}
}

func TestRowsThatShareALineAreCounted(t *testing.T) {
	g := gridOf(t, "t", "[\n\n{\"a\": 1},\n{},\n{\"a\": 2}, {\"a\": 3}]")
	if lines := gridtest.Lines(g); !g.Rowed || !slices.Equal(lines, []int{1, 3, 4}) {
		t.Error(g.Rowed, lines)
	}
}

// FuzzEdit wants no panic, and valid JSON unless there is an error.
func FuzzEdit(f *testing.F) {
	for i, text := range append(allTables(), slices.Sorted(maps.Keys(refusals))...) {
		f.Add(text, uint64(i), i%2 == 0)
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64, lines bool) {
		changes := removing(1)
		if file, err := Read(t.Context(), source("t", text)); err == nil && file.Grids[0].Len() > 0 {
			changes, _ = randomEdit(seed, file.Grids[0])
		}
		var out strings.Builder
		if _, err := Edit(t.Context(), &out, edit.File{Source: source("t", text), Tables: []*edit.Table{changes}}, lines); err != nil {
			return
		}
		if _, err := Read(t.Context(), source("t", out.String())); err != nil && strings.Contains(err.Error(), "not valid JSON") {
			t.Errorf("%q became %q: %v", text, out.String(), err)
		}
	})
}
