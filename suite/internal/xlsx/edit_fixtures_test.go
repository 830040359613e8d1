package xlsx

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/xlsx/formula"
)

// The parts of the first two sheets of a fixture.
const (
	firstSheet  = "xl/sheet0.xml"
	secondSheet = "xl/sheet1.xml"
)

// rowsOf writes rows such as "a|2|=B1*2→4", where an arrow gives a saved result. A cell that starts with < is its XML without a name.
func rowsOf(rows ...string) string {
	var out strings.Builder
	for i, row := range rows {
		fmt.Fprintf(&out, `<row r="%d">`, i+1)
		for column, text := range strings.Split(row, "|") {
			out.WriteString(strings.Replace(cellXML(text), "<c", fmt.Sprintf(`<c r="%s"`, formula.Point{i + 1, column}), 1))
		}
		out.WriteString("</row>")
	}
	return out.String()
}

func cellXML(text string) string {
	if text == "" || text[0] == '<' {
		return text
	}
	if definition, isFormula := strings.CutPrefix(text, "="); isFormula {
		definition, result, _ := strings.Cut(definition, "→")
		return "<c><f>" + characterReferences.Replace(definition) + "</f><v>" + result + "</v></c>"
	}
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		return "<c><v>" + text + "</v></c>"
	}
	return `<c t="inlineStr"><is><t>` + text + "</t></is></c>"
}

// fourTests has a table in A1:C5, and further XML after its rows.
func fourTests(after string) parts {
	rows := rowsOf("OS|Size|Result", "Win|1|Pass", "Mac|2|Fail", "Win|3|Pass", "Mac|4|Pass")
	return newParts(testSheet{"Tests", "visible", sheetData(rows) + after}, testSheet{"Sums", "visible", sheetData("")})
}

// linked adds a part to which another links.
func (p parts) linked(from, kind, name, content string) parts {
	links := linksPart(from)
	if p[links] == "" {
		p[links] = "<Relationships></Relationships>"
	}
	link := fmt.Sprintf(`<Relationship Id="%s" Type="%s/%s" Target="/%s"/></Relationships>`, kind, linkTypes, kind, name)
	return p.replace(links, "</Relationships>", link).with(name, content)
}

// tableIn is an edit of the sheet Tests that changes nothing yet.
func tableIn(area string) *edit.Table {
	r, _ := formula.ParseRange(area)
	cell := func(p formula.Point) grid.Cell { return grid.Cell{Line: p[formula.Rows], Column: p[formula.Columns]} }
	return &edit.Table{Grid: &grid.Grid{Title: "Tests"}, Area: grid.Span{First: cell(r.First()), Last: cell(r.Last())}}
}

func removing(area string, lines ...int) *edit.Table {
	t := tableIn(area)
	for _, line := range lines {
		t.Rows.Remove(line)
	}
	return t
}

// adding adds tests such as "Win||3" as rows. An empty text is not set.
func adding(area string, tests ...string) *edit.Table {
	t := tableIn(area)
	for _, test := range tests {
		row := t.Rows.Add(t.Area.Last.Line, t.Area.Last.Line)
		for column, text := range strings.Split(test, "|") {
			if text != "" {
				t.Set(row, t.Area.First.Column+column, text)
			}
		}
	}
	return t
}

func withColumn(t *edit.Table, after int, name string) *edit.Table {
	column := t.Columns.Add(after, after)
	t.SetName(column, cmp.Or(name, "unnamed"))
	t.Set(t.Area.First.Line, column, name)
	return t
}

// moving changes the order of fourTests.
func moving(moved map[int]int) *edit.Table {
	t := tableIn("A1:C5")
	t.Rows.Moved = moved
	return t
}

func editBytes(data []byte, table *edit.Table, extension string) ([]byte, edit.Report, error) {
	r := bytes.NewReader(data)
	source := grid.Source{Name: "t.xlsx", Reader: r, At: r, Size: r.Size()}
	var out bytes.Buffer
	report, err := Edit(context.Background(), &out, edit.File{Source: source, Tables: []*edit.Table{table}, Extension: extension})
	return out.Bytes(), report, err
}

// edited returns the parts after an edit, and its notes.
func (p parts) edited(t *testing.T, table *edit.Table) (parts, string) {
	t.Helper()
	data, report, err := editBytes(p.zip(zip.Store), table, "")
	check(t, err)
	return unzip(t, data), strings.Join(report.Notes, "\n")
}

func (p parts) refuses(t *testing.T, table *edit.Table, text string) {
	t.Helper()
	data, _, err := editBytes(p.zip(zip.Store), table, "")
	wantError(t, err, text)
	equal(t, len(data), 0)
}

// unzip also checks that the XML is well formed.
func unzip(t *testing.T, data []byte) parts {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	check(t, err)
	p := parts{}
	for _, file := range archive.File {
		part, err := file.Open()
		check(t, err)
		content, err := io.ReadAll(part)
		check(t, err)
		p[file.Name] = string(content)
		for decoder := xml.NewDecoder(bytes.NewReader(content)); err == nil; {
			_, err = decoder.Token()
		}
		if !errors.Is(err, io.EOF) {
			t.Fatalf("%s: %v", file.Name, err)
		}
	}
	return p
}

func holds(t *testing.T, text string, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if !strings.Contains(text, piece) {
			t.Errorf("no %s in\n%s", piece, text)
		}
	}
}

func lacks(t *testing.T, text string, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if strings.Contains(text, piece) {
			t.Errorf("%s is in\n%s", piece, text)
		}
	}
}
