package xlsx

import (
	"archive/zip"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/grid"
)

func TestEditLeavesOtherParts(t *testing.T) {
	old := fourTests("<!-- a remark -->\n<odd  a = 'b' />").with("custom/item.xml", "<item/>")
	same, _ := old.edited(t, tableIn("A1:C5"))
	equal(t, same, old)

	changed, _ := old.edited(t, removing("A1:C5", 3))
	holds(t, changed[firstSheet], "</sheetData><!-- a remark -->\n<odd  a = 'b' /></worksheet>")
	equal(t, changed.with(firstSheet, old[firstSheet]), old)
}

func TestEditAwkwardXML(t *testing.T) {
	old := oneSheet("").with(firstSheet, `<?xml version="1.0"?><x:worksheet xmlns:x="s"><x:sheetData>
<x:row><x:c><x:v>1</x:v></x:c><x:c><x:f><![CDATA[A1<2]]></x:f></x:c></x:row>
<x:row><x:c r='A3'><x:v>2</x:v></x:c></x:row><x:row><x:c><x:v>3</x:v></x:c></x:row></x:sheetData></x:worksheet>`+"\n")
	table := adding("A1:B4", "4")
	table.Rows.Remove(3)
	p, _ := old.edited(t, table)
	equal(t, lines(p.grid(t)), []string{"1:1", "3:3", "4:4"})
	holds(t, p[firstSheet], `<x:row r="4"><x:c r="A4"><x:v>4</x:v></x:c></x:row>`, "<![CDATA[A1<2]]>")
}

func TestSetTextsReadBack(t *testing.T) {
	texts := []string{
		"=1+1", " a ", "a\r\nb\t", "\x00\x1b", "_x0041_", "_x0041\x01", "<&>\"", "\uFFFE😀", "007", "1e3", "1.50", "-0", "+1", "NaN",
		"12345678901234567890", "0.1234567890123456789", "12.5%", "-3", "1900-02-29", "2024-02-30", "25:00:00", "true", "#N/A",
	}
	old := oneSheet(rowsOf(`a|1|<c s="3"><v>0.5</v></c>|<c s="4"><v>45000</v></c>|<c t="b"><v>1</v></c>`))
	table := tableIn("A1:E1")
	for _, text := range texts {
		row := table.Rows.Add(1, 1)
		for column := range 5 {
			table.Set(row, column, text)
		}
	}
	p, _ := old.edited(t, table)
	g := p.grid(t)
	for i, row := range g.Rows(1, g.Len()) {
		equal(t, row.Cells, slices.Repeat(texts[i:i+1], 5))
	}
	lacks(t, p[firstSheet], "<f", "<v>12345678901234567890")
}

func TestSetTextsTakeTypes(t *testing.T) {
	old := oneSheet(rowsOf(
		`<c s="3"><v>0.25</v></c>|<c t="inlineStr"><is><t>7</t></is></c>`,
		`1|2|<c s="3"><v>0.5</v></c>|<c s="4"><v>45000</v></c>|<c t="b"><v>1</v></c>|<c s="3"><v>1</v></c>|x`))
	p, _ := old.edited(t, adding("A1:G2", "25%|7|-7%|2024-03-04 12:00:00|FALSE|2.5|3"))
	holds(t, p[firstSheet], `<c r="A3" s="6"><v>0.25</v></c>`, `<c r="B3" t="inlineStr">`, `<c r="C3" s="3"><v>-0.07</v></c>`,
		`<c r="D3" s="4"><v>45355.5</v></c>`, `<c r="E3" t="b"><v>0</v></c>`, `<c r="F3" s="7"><v>2.5</v></c>`, `<c r="G3" t="inlineStr">`)
	equal(t, lines(p.grid(t))[2], "3:25%|7|-7%|2024-03-04 12:00:00|FALSE|2.5|3")
}

func TestStoreNumbers(t *testing.T) {
	for _, c := range []struct{ code, text, stored string }{
		{`"$"#,##0.00;("$"#,##0.00)`, "($1,234.50)", "-1234.5"},
		{`0.00E+00`, "1.50E+03", "1500"},
		{`# ?/?`, "1 1/2", "1.5"},
		{`00000`, "00123", "123"},
		{`000-0000`, "555-0100", "5550100"},
		{`hh:mm`, "06:00:00", "0.25"},
		{`[h]:mm`, "36:00:00", "1.5"},
		{`yyyy-mm-dd`, "1900-02-28", "59"},
		{`0.00`, "1.5", ""},
	} {
		equal(t, parseFormat(c.code).store(c.text, false), c.stored)
	}
	equal(t, parseFormat("yyyy-mm-dd").store("1904-01-02", true), "1")
}

func TestNewTestsAreNeitherStruckNorHidden(t *testing.T) {
	old := oneSheet(`<row r="1" hidden="1" ht="30" customHeight="1"><c r="A1" s="1"><v>1</v></c><c r="B1" s="5"><v>2</v></c><c r="C1" s="3"><v>3</v></c></row>`)
	p, _ := old.edited(t, adding("A1:C1", "4|b"))
	g := p.grid(t)
	equal(t, g.Struck, []grid.Cell{{Line: 1}, {Line: 1, Column: 1}})
	equal(t, g.Hidden, []int32{1})
	holds(t, p[firstSheet], `<row r="2" ht="30" customHeight="1">`, `<c r="C2" s="3"/>`)
}

func TestMergesFollow(t *testing.T) {
	set := func(table *edit.Table, row, column int, text string) *edit.Table {
		table.Set(row, column, text)
		return table
	}
	closedUp := moving(map[int]int{2: 3, 3: 4, 4: 5})
	closedUp.Rows.Vacated = map[int]bool{5: true}
	old := newParts(testSheet{"Tests", "visible", sheetData(rowsOf("OS|Note", "Win|a", "|b", "|c", "Mac|d")) +
		`<mergeCells count="2"><mergeCell ref="A2:A4"/><mergeCell ref="B5:C5"/></mergeCells>`})
	for name, c := range map[string]struct {
		table         *edit.Table
		merges, cells string
	}{
		"first row removed": {removing("A1:C5", 2), "A2:A3 B4:C4", "Win|b Win|c Mac|d"},
		"none left":         {removing("A1:C5", 2, 3, 5), "", "Win|c"},
		"first cell set":    {set(tableIn("A1:C5"), 2, 0, "BSD"), "A3:A4 B5:C5", "BSD|a Win|b Win|c Mac|d"},
		"middle cell set":   {set(tableIn("A1:C5"), 3, 0, ""), "B5:C5", "Win|a |b Win|c Mac|d"},
		"same text set":     {set(tableIn("A1:C5"), 3, 0, "Win"), "A2:A4 B5:C5", "Win|a Win|b Win|c Mac|d"},
		"torn":              {moving(map[int]int{3: 5, 4: 3, 5: 4}), "A4:A5 B3:C3", "Win|a Mac|d Win|b Win|c"},
		"closed up":         {closedUp, "A2:A3 B4:C4", "Win|b Win|c Mac|d"},
		"repeated":          {adding("A1:C5", "BSD|e"), "A2:A4 B5:C5 B6:C6", "Win|a Win|b Win|c Mac|d BSD|e"},
	} {
		t.Run(name, func(t *testing.T) {
			p, _ := old.edited(t, c.table)
			g := p.grid(t)
			var cells []string
			for _, row := range g.Rows(1, g.Len()) {
				cells = append(cells, strings.Join(row.Cells[:2], "|"))
			}
			equal(t, strings.Join(cells, " "), c.cells)
			equal(t, strings.Count(p[firstSheet], "<mergeCell "), len(strings.Fields(c.merges)))
			equal(t, strings.Contains(p[firstSheet], "<mergeCells"), c.merges != "")
			holds(t, p[firstSheet], strings.Fields(c.merges)...)
		})
	}
}

func TestMacrosSuitTheExtension(t *testing.T) {
	const types = "[Content_Types].xml"
	old := fourTests("").
		with(types, `<Types><Default Extension="bin" ContentType="`+macrosType+`"/><Override PartName="/xl/workbook.xml" ContentType="`+macroWorkbookType+`"/>`+
			`<Override PartName="/xl/signature.bin" ContentType="s"/></Types>`).
		linked("xl/workbook.xml", "vbaProject", "xl/vbaProject.bin", "code").
		linked("xl/vbaProject.bin", "vbaProjectSignature", "xl/signature.bin", "name")
	data, _, err := editBytes(old.zip(zip.Store), tableIn("A1:C5"), ".xlsm")
	check(t, err)
	equal(t, unzip(t, data), old)

	data, report, err := editBytes(data, tableIn("A1:C5"), ".xlsx")
	check(t, err)
	equal(t, unzip(t, data), fourTests("").with(types, `<Types><Override PartName="/xl/workbook.xml" ContentType="`+plainWorkbookType+`"/></Types>`))
	holds(t, report.Notes[0], "macros were left out")

	data, _, err = editBytes(data, tableIn("A1:C5"), ".xlsm")
	check(t, err)
	holds(t, unzip(t, data)[types], macroWorkbookType)
}

func TestEditKeepsToLimits(t *testing.T) {
	fourTests("").refuses(t, adding("A1:C5", strings.Repeat("😀", longestText/2+1)), "a cell holds up to 32,767 characters")
	fourTests("").refuses(t, adding("A1:C5", "\xc3"), "not UTF-8")
	oneSheet(`<row r="1"><c r="A1"><v>1</v></c><c r="XFD1"><v>1</v></c></row>`).refuses(t, withColumn(tableIn("A1"), 0, "b"), "up to 16,384 columns")
	oneSheet(`<row r="1048576"><c><v>1</v></c></row>`).refuses(t, adding("A1", "2"), "up to 1,048,576 rows")

	p, _ := oneSheet(`<row r="1"><c r="A1"><v>1</v></c><c r="XFD1" s="3"/></row>`).edited(t, withColumn(tableIn("A1"), 0, "b"))
	lacks(t, p[firstSheet], "XF")
}

func TestEditOfDamagedSheet(t *testing.T) {
	whole := fourTests("")[firstSheet]
	for length := range len(whole) {
		fourTests("").with(firstSheet, whole[:length]).refuses(t, removing("A1:C5", 2), "damaged")
	}
	fourTests(strings.Repeat("<a>", 1000)).refuses(t, removing("A1:C5", 2), "too deeply")
}

func TestEditIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	source := grid.Source{Reader: strings.NewReader(string(fourTests("").zip(zip.Store)))}
	_, err := Edit(ctx, io.Discard, edit.File{Source: source, Tables: []*edit.Table{removing("A1:C5", 2)}})
	equal(t, errors.Is(err, context.Canceled), true)
}
