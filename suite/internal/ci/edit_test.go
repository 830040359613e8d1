package ci

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/gridtest"
	"github.com/tway/tway/table"
)

// change alters the table of a matrix.
type change func(*edit.Table)

// keep leaves the jobs with some numbers, in that order.
func keep(numbers ...int) change {
	return func(t *edit.Table) {
		for number := 1; number <= len(t.Grid.Matrix.Jobs); number++ {
			if !slices.Contains(numbers, number) {
				t.Rows.Remove(number)
			}
		}
		t.Rows.Moved = map[int]int{}
		for i, place := range slices.Sorted(slices.Values(numbers)) {
			if place != numbers[i] {
				t.Rows.Moved[place] = numbers[i]
			}
		}
	}
}

func add(cells ...string) change {
	return func(t *edit.Table) {
		last := len(t.Grid.Matrix.Jobs)
		row := t.Rows.Add(last, last)
		for c, cell := range cells {
			t.Set(row, c, cell)
		}
	}
}

func set(number, column int, cell string) change {
	return func(t *edit.Table) { t.Set(number, column, cell) }
}

func addColumn(name string, cells ...string) change {
	return func(t *edit.Table) {
		last := len(t.Grid.Header) - 1
		column := t.Columns.Add(last, last)
		t.SetName(column, name)
		for i, cell := range cells {
			t.Set(i+1, column, cell)
		}
	}
}

type editor func(context.Context, io.Writer, edit.File) (edit.Report, error)

// editWith changes the matrix of the job "test".
func editWith(t *testing.T, write editor, text string, changes ...change) (string, []string, error) {
	t.Helper()
	file, err := ReadYAML(t.Context(), gridtest.Source(text))
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	source := edit.File{Source: gridtest.Source(text)}
	for _, g := range file.Grids {
		if g.Title == "test" {
			source.Tables = append(source.Tables, &edit.Table{Grid: g})
			for _, apply := range changes {
				apply(source.Tables[0])
			}
		}
	}
	var edited strings.Builder
	report, err := write(t.Context(), &edited, source)
	return edited.String(), report.Notes, err
}

func mustEdit(t *testing.T, text string, changes ...change) string {
	t.Helper()
	edited, _, err := editWith(t, Edit, text, changes...)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return edited
}

// edits holds the changes for each file of testdata, which has a text, a line "=>", and then the result with its notes or the error.
var edits = map[string][]change{
	"product":           {keep(1, 4, 5)},
	"new_values":        {keep(1), add("win", "20", "true", "{v: 2}"), add("${{ x }} isn't", "3.10", "maybe", table.EmptyText)},
	"new_key":           {addColumn("fast", "true", "false")},
	"new_key_in_block":  {addColumn("Web browser", "chrome", "7")},
	"changed_value":     {set(1, 0, "win")},
	"flow":              {keep(2)},
	"flow_parent":       {keep(2)},
	"list":              {keep(4, 1), add("bsd", "clang")},
	"list_gains_key":    {addColumn("fast", "yes", "no", "no")},
	"list_in_flow":      {keep(3, 1), add("z")},
	"list_with_anchors": {keep(3, 2)},
	"alias":             {keep(2)},
	"alias_of_strategy": {keep(2)},
	"alias_inside":      {keep(2)},
	"shared_anchor":     {keep(2)},
	"shared_matrix":     {keep(2)},
	"unused_keys":       {keep(1)},
	"unused_key_again":  {add("mac")},
	"gitlab":            {keep(1, 3), add("$HOME", "4")},
	"gitlab_extends":    {keep(2)},
	"gitlab_reference":  {keep(2)},
	"gitlab_extended":   {keep(2)},
	"gitlab_needs":      {keep(2)},
	"gitlab_input":      {add("$[[ inputs.a ]]")},
}

const resultMark = "=>\n"

func readExample(t testing.TB, name string) (text, want string) {
	data, err := os.ReadFile(filepath.Join("testdata", name+".txt"))
	if err != nil {
		t.Fatal(err)
	}
	text, want, _ = strings.Cut(lineEnds.Replace(string(data)), resultMark)
	return text, want
}

func TestEdit(t *testing.T) {
	for name, changes := range edits {
		t.Run(name, func(t *testing.T) {
			text, want := readExample(t, name)
			got, notes, err := editWith(t, Edit, text, changes...)
			for _, note := range notes {
				got += "note: " + note + "\n"
			}
			if err != nil {
				got += "error: " + err.Error() + "\n"
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestLineEndsAreKept(t *testing.T) {
	for _, name := range []string{"product", "flow_parent", "list", "list_in_flow", "new_key_in_block", "unused_keys", "gitlab_extends"} {
		text, _ := readExample(t, name)
		want := mustEdit(t, text, edits[name]...)
		for _, convert := range []func(string) string{
			func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
			func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
			func(s string) string { return "\uFEFF" + strings.TrimSuffix(s, "\n") },
			func(s string) string { return "# é\r\n" + s },
		} {
			if diff := cmp.Diff(convert(want), mustEdit(t, convert(text), edits[name]...)); diff != "" {
				t.Error(name, diff)
			}
		}
	}
}

func TestSameJobsKeepTheBytes(t *testing.T) {
	text := workflow("{a: [x, y]} # both")
	for _, changes := range [][]change{nil, {keep(1, 2)}, {keep(), add("y"), add("x")}, {set(1, 0, "x")}} {
		if got := mustEdit(t, text, changes...); got != text {
			t.Error(got)
		}
	}
}

func TestEscapedTextIsReadBack(t *testing.T) {
	for text, cell := range map[string]string{workflow("{a: [x]}"): "${{ 'a' }} }}", "test: {parallel: {matrix: [{a: x}]}}": "$A $$B"} {
		if got := show(t, ReadYAML, "t", mustEdit(t, text, keep(), add(cell))); got != "a: "+cell {
			t.Errorf("got %s for %s", got, cell)
		}
	}
}

func TestLimitsOfJobs(t *testing.T) {
	adding := func(count int) (changes []change) {
		for i := range count {
			changes = append(changes, add(fmt.Sprint(i)))
		}
		return changes
	}
	text := workflow("{a: [x]}")
	if _, notes, _ := editWith(t, Edit, text, adding(256)...); !strings.Contains(strings.Join(notes, "\n"), "over 256 jobs") {
		t.Error(notes)
	}
	for _, changes := range [][]change{adding(maxEntries), {keep()}} {
		if _, _, err := editWith(t, Edit, text, changes...); err == nil {
			t.Errorf("no error for %d changes", len(changes))
		}
	}
}

func chosenFrom(block string) string {
	margin := "\n        "
	return workflow(margin + blockHeading + margin + strings.ReplaceAll(block, "\n", margin) + margin + "include: [{a: x, n: 1}]")
}

func damaged(line int, problem string) string {
	return newFile(gridtest.Source("")).errBlock(line, problem).Error()
}

func TestBlock(t *testing.T) {
	check(t, ReadYAML, "t", chosenFrom, []example{
		{"sound", "#   a: [x, y]\n\n#\n#   # why", "a,n: x,1"},
		{"another margin", "#a: [x, y]", "a,n: x,1"},
		{"syntax", "#   a: [x, y]\n#   b: c: d", damaged(7, "mapping values are not allowed in this context")},
		{"empty", "#", damaged(5, "it has no keys")},
		{"no list", "#   a: [x]\n#   b: y", `t:7: "b" must be a list of one value or more`},
		{"expression", "#   a: ${{ x }}", damaged(5, "it has an expression in place of a list or a key")},
		{"no longer a comment", "#   a: [x]\nb: [y]", damaged(7, `the matrix below it has "b" beside include`)},
	})
}

func TestEditAsJSON(t *testing.T) {
	for text, want := range map[string]string{
		workflow(`{a: ["3.10", 0x10, ~, "${{ '${{' }}"], b: [{c: [True]}], include: [{a: 16, n: "<\n"}]}`): `{"include":[{"a":"3.10","b":{"c":[true]}},` +
			`{"a":16,"b":{"c":[true]},"n":"<\n"},{"a":null,"b":{"c":[true]}},{"a":"${{","b":{"c":[true]}}]}` + "\n",
		"test: {parallel: {matrix: [{A: [1, $$x]}]}}": `{"include":[{"A":"1"},{"A":"$x"}]}` + "\n",
		workflow(`{a: [{b: "${{ x }}"}]}`):            "is computed at run time",
		"test: {parallel: {matrix: [{A: $B}]}}":       "is computed at run time",
	} {
		got, _, err := editWith(t, EditAsJSON, text)
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && got != want {
			t.Errorf("got %s and %v, want %s", got, err, want)
		}
	}
}

func TestJSONWriter(t *testing.T) {
	var out strings.Builder
	fields := append(table.TextFields("a b", "tway_added", ""), table.Field{Name: "n", Kind: table.Real})
	w, err := NewJSONWriter(&out, fields)
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range [][]string{{"3.10", "yes", "x", "1.5"}, {table.EmptyText, "", "", ""}, {"false", "", "", "NaN"}} {
		if err := w.Write(row); err != nil {
			t.Fatal(err)
		}
	}
	if w.Write([]string{"", "yes", "", ""}) == nil {
		t.Error("a job with no values was written")
	}
	const want = `{"include":[{"a b":"3.10","n":1.5},{"a b":""},{"a b":false,"n":"NaN"}]}` + "\n"
	if err := w.Close(); err != nil || out.String() != want {
		t.Errorf("got %s and %v", out.String(), err)
	}
	if _, err := NewJSONWriter(&out, table.TextFields("os", "OS")); err == nil {
		t.Error("keys that differ only in case were written")
	}
}

func TestActionlint(t *testing.T) {
	program, err := exec.LookPath("actionlint")
	if err != nil {
		t.Skip("actionlint is not on PATH")
	}
	for _, name := range []string{"product", "unused_keys", "new_values"} {
		text, _ := readExample(t, name)
		lint := exec.CommandContext(t.Context(), program, "-shellcheck=", "-pyflakes=", "-")
		lint.Stdin = strings.NewReader(mustEdit(t, text, edits[name]...))
		if findings, err := lint.CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", name, err, findings)
		}
	}
}

// FuzzEdit relies on Edit's reading its result back. It may refuse, but then must write nothing.
func FuzzEdit(f *testing.F) {
	for name := range edits {
		text, _ := readExample(f, name)
		f.Add(text, uint8(0b0110), "new")
	}
	f.Fuzz(func(t *testing.T, text string, kept uint8, cell string) {
		if _, err := ReadYAML(t.Context(), gridtest.Source(text)); err != nil {
			return
		}
		thin := func(table *edit.Table) {
			for i := range table.Grid.Matrix.Jobs {
				if kept>>(i%8)&1 == 0 {
					table.Rows.Remove(i + 1)
				}
			}
		}
		edited, _, err := editWith(t, Edit, text, thin, add(cell), addColumn("extra", cell))
		if err != nil && edited != "" {
			t.Errorf("wrote %q before %v", edited, err)
		}
		if err == nil {
			checkRead(t, ReadYAML, edited)
		}
	})
}
