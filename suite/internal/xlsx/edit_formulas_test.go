package xlsx

import (
	"testing"

	"github.com/tway/tway/coded"
)

func withSums(p parts, rows ...string) parts {
	return p.with(secondSheet, "<worksheet>"+sheetData(rowsOf(rows...))+"</worksheet>")
}

func withNames(p parts, names string) parts {
	return p.replace("xl/workbook.xml", "</workbook>", "<definedNames>"+names+"</definedNames><extLst/></workbook>")
}

func TestOnlyStaleResultsAreDropped(t *testing.T) {
	old := withSums(fourTests(""), "=SUM(Tests!B2:B5)→10|=A1*2→20|=Twice→40|=Tests!B5→4|=D1+1→5|=SUM(Tests!B4:B5)→7|=ROW(Tests!B5)→5")
	old = withNames(old, `<definedName name="Twice">Sums!$B$1*2</definedName>`).linked("xl/workbook.xml", "calcChain", "xl/calcChain.xml", "<calcChain/>")
	p, _ := old.edited(t, removing("A1:C5", 3))
	holds(t, p[secondSheet], "<f>SUM(Tests!B2:B4)</f></c>", "<f>A1*2</f></c>", "<f>Twice</f></c>", "<f>ROW(Tests!B4)</f></c>",
		"<f>Tests!B4</f><v>4</v>", "<f>D1+1</f><v>5</v>", "<f>SUM(Tests!B3:B4)</f><v>7</v>")
	holds(t, p["xl/workbook.xml"], `</definedNames><calcPr fullCalcOnLoad="1"/><extLst/>`)
	equal(t, p["xl/calcChain.xml"], "")
	lacks(t, p["xl/_rels/workbook.xml.rels"], "calcChain")

	table := tableIn("A1:C5")
	table.Set(5, 1, "9")
	table.Set(4, 1, "3") // which it is already
	p, _ = withSums(fourTests(""), "=Tests!B5→4|=Tests!B4→3").edited(t, table)
	holds(t, p[secondSheet], "<f>Tests!B5</f></c>", "<f>Tests!B4</f><v>3</v>")
}

func TestBrokenFormulasAreRefused(t *testing.T) {
	withSums(fourTests(""), "|=Tests!C3→1").refuses(t, removing("A1:C5", 3),
		`t.xlsx: cell B1 of sheet "Sums" has the formula =Tests!C3, which refers to cells that would be removed; change the formula, or keep the test`)
	withSums(fourTests(""), "=SUM(Tests!B2:B3)").refuses(t, moving(map[int]int{3: 4, 4: 3}), "would hold other tests")
	withNames(fourTests(""), `<definedName name="Smoke">Tests!$A$3:$C$3</definedName>`).refuses(t, removing("A1:C5", 3), `the name "Smoke"`)
	oneSheet(rowsOf("1", "2", "=A2+1")).refuses(t, removing("A1:A3", 2), "cell A3")
}

func TestIDsKeepTheirValues(t *testing.T) {
	old := oneSheet(rowsOf(
		"1|=ROW()→1",
		"=A1+1→2|=ROW()→2",
		`=A2+1→3|<c t="str"><f>"T"&amp;ROW()</f><v>T3</v></c>`,
		"=A3+1→4|=ROW()→4"))
	p, notes := old.edited(t, removing("A1:B4", 2))
	equal(t, lines(p.grid(t)), []string{"1:1|1", "2:3|T3", "3:4|4"})
	holds(t, p[firstSheet], `<c r="B1"><f>ROW()</f>`, `<c r="A2"><v>3</v></c>`, `<c r="B2" t="inlineStr">`, "<f>A2+1</f><v>4</v>")
	holds(t, notes, "3 formulas", "A3")
}

func TestIndirectFormulasAreNoted(t *testing.T) {
	p, notes := withSums(fourTests(""), `=INDIRECT("Tests!B5")→4`).edited(t, removing("A1:C5", 3))
	holds(t, notes, `check cell A1 of sheet "Sums"`)
	lacks(t, p[secondSheet], "<v>")
}

func TestSharedFormulas(t *testing.T) {
	const copied = `<c><f t="shared" si="0"/><v>0</v></c>`
	old := oneSheet(rowsOf(`1|<c><f t="shared" ref="B1:B3" si="0">SUM(A$1:A1)</f><v>1</v></c>`, "2|"+copied, "3|"+copied))
	p, notes := old.edited(t, adding("A1:B3", "4"))
	holds(t, notes, "no result until")
	holds(t, p[firstSheet], `ref="B1:B3"`, `<c r="B4" s="0"><f>SUM(A$1:A4)</f></c>`)

	p, _ = old.edited(t, removing("A1:B3", 1))
	holds(t, p[firstSheet], `<c r="B1"><f>SUM(A$1:A1)</f></c>`, `<c r="B2"><f>SUM(A$1:A2)</f></c>`)
}

func TestArrayFormulas(t *testing.T) {
	old := oneSheet(rowsOf("1", "2", "3", `<c><f t="array" ref="A4:B4">A1:A3*2</f><v>2</v></c>|4`))
	p, _ := old.edited(t, removing("A1:A3", 2))
	holds(t, p[firstSheet], `<c r="A3"><f t="array" ref="A3:B3">A1:A2*2</f></c><c r="B3"></c>`)

	old = oneSheet(rowsOf(`1|<c><f t="array" ref="B1:B3">A1:A3*2</f><v>2</v></c>`, "2|4", "3|6"))
	old.refuses(t, removing("A1:B3", 1), "only a part")
	old.refuses(t, removing("A1:B3", 2), "only a part")
}

func TestNewColumnsGetFormulasOnlyAsTests(t *testing.T) {
	old := oneSheet(rowsOf("OS|Win|Mac", "Size|1|2", "Twice|=B2*2→2|=C2*2→4", "", "Count|=COUNTA(B1:B2)→2|=COUNTA(C1:C2)→2", "All||=SUM(B2:C2)→3"))
	table := tableIn("A1:C3")
	table.Layout = coded.Columns
	column := table.Columns.Add(2, 2)
	table.Set(1, column, "Win")
	table.Set(2, column, "3")
	table.Set(table.Rows.Add(3, 3), 0, "Added")
	p, _ := old.edited(t, table)
	holds(t, p[firstSheet], `<c r="D2"><v>3</v></c>`, "<f>D2*2</f>", `<c r="C4"/>`, "<f>COUNTA(D1:D2)</f>", `<f>SUM(B2:D2)</f></c><c r="D7"/>`)

	p, _ = oneSheet(rowsOf("Size|Twice", "1|=A2*2→2")).edited(t, withColumn(adding("A1:B2", "1"), 1, "Added"))
	holds(t, p[firstSheet], `<f>A2*2</f><v>2</v></c><c r="C2"/>`, `<f>A3*2</f></c><c r="C3"/>`)
}

func TestNamesFollow(t *testing.T) {
	old := withNames(fourTests(""), `<definedName name="_xlnm.Print_Area" localSheetId="0">Tests!$A$1:$C$5</definedName>`+
		`<definedName name="_xlnm.Print_Titles" localSheetId="0">Tests!$A:$A,Tests!$3:$3</definedName>`+
		`<definedName name="Results">Tests!$C$2:$C$5</definedName>`)
	p, _ := old.edited(t, withColumn(adding("A1:C5", "Win|1"), 2, "Added"))
	holds(t, p["xl/workbook.xml"], ">Tests!$A$1:$D$6<", ">Tests!$C$2:$C$6<")
	p, _ = old.edited(t, removing("A1:C5", 3))
	holds(t, p["xl/workbook.xml"], ">Tests!$A$1:$C$4<", ">'Tests'!$A:$A<", ">Tests!$C$2:$C$4<")
}

func TestTotalsOfCrosstabGrowBothWays(t *testing.T) {
	old := oneSheet(rowsOf("|Edge|Safari|All", "Win|X||=COUNTA(B2:C2)→1", "Mac|X|X|=COUNTA(B3:C3)→2", "All|=COUNTA(B2:B3)→2|=COUNTA(C2:C3)→1|=COUNTA(B2:C3)→3"))
	table := adding("A1:C3", "BSD|X")
	table.Layout = coded.Crosstab
	column := table.Columns.Add(2, 2)
	table.Set(1, column, "Opera")
	table.Set(2, column, "X")
	p, _ := old.edited(t, table)
	holds(t, p[firstSheet], "COUNTA(B2:D2)", "COUNTA(B4:D4)", "COUNTA(B2:B4)", "COUNTA(D2:D4)", "COUNTA(B2:D4)")
}
