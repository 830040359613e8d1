package xlsx

import (
	"testing"

	"github.com/tway/tway/coded"
)

const rules = `<autoFilter ref="A1:C5"><filterColumn colId="2"/><sortState ref="A2:C5"><sortCondition ref="B2:B5"/></sortState></autoFilter>` +
	`<conditionalFormatting sqref="A2:C5"><cfRule><formula>AND($C2="Pass",$B2&gt;AVERAGE($B$2:$B$5))</formula></cfRule></conditionalFormatting>` +
	`<dataValidations count="2"><dataValidation sqref="C2:C5"/><dataValidation sqref="A2:A3"><formula1>Sums!A2</formula1></dataValidation></dataValidations>` +
	`<hyperlinks><hyperlink ref="A2" r:id="hyperlink"/></hyperlinks>` +
	`<rowBreaks count="2" manualBreakCount="2"><brk id="2" man="1"/><brk id="3" man="1"/></rowBreaks>` +
	`<extLst><ext><x14:dataValidations count="1"><x14:dataValidation><x14:formula1><xm:f>Sums!$A$1:$A$5</xm:f></x14:formula1>` +
	`<xm:sqref>B3</xm:sqref></x14:dataValidation></x14:dataValidations></ext></extLst>`

func withRules() parts { return fourTests(rules).linked(firstSheet, "hyperlink", "spec", "") }

func TestRulesGrow(t *testing.T) {
	p, _ := withRules().edited(t, withColumn(adding("A1:C5", "Win|1"), 2, "Added"))
	holds(t, p[firstSheet], `<autoFilter ref="A1:D6">`, `<sortCondition ref="B2:B6"/>`, `sqref="A2:C6"`, `$B2&gt;AVERAGE($B$2:$B$6)`, `sqref="C2:C6"`, `sqref="A2:A3"`)
}

func TestRulesShrink(t *testing.T) {
	p, _ := withRules().edited(t, removing("A1:C5", 2))
	holds(t, p[firstSheet], `sqref="A2:C4"`, `AND($C2="Pass",$B2&gt;AVERAGE($B$2:$B$4))`, `sqref="A2"><formula1>Sums!A3<`, "<xm:sqref>B2<", "Sums!$A$1:$A$5")
	lacks(t, p[firstSheet]+p[linksPart(firstSheet)], "hyperlink")

	p, _ = withRules().edited(t, removing("A1:C5", 2, 3))
	holds(t, p[firstSheet], `<dataValidations count="1">`, `<rowBreaks count="1" manualBreakCount="1"><brk id="1" man="1"/></rowBreaks></worksheet>`)
}

func TestRulesFollowTheirTests(t *testing.T) {
	p, _ := withRules().edited(t, moving(map[int]int{2: 5, 5: 2}))
	holds(t, p[firstSheet], `sqref="A2:C5"`, `$C2="Pass"`, `sqref="A3 A5"`, `<hyperlink ref="A5"`)
}

func TestLinksToTests(t *testing.T) {
	old := fourTests("").replace(secondSheet, "</worksheet>", `<hyperlinks><hyperlink ref="A1" location="Tests!A3"/><hyperlink ref="A5" location="Tests!A5"/></hyperlinks></worksheet>`)
	p, notes := old.edited(t, removing("A1:C5", 3))
	holds(t, p[secondSheet], `<hyperlinks><hyperlink ref="A5" location="Tests!A4"/></hyperlinks>`)
	holds(t, notes, "1 hyperlink")
}

func TestLayoutFollowsColumns(t *testing.T) {
	old := withRules().replace(firstSheet, "<sheetData>", `<dimension ref="A1:C5"/><sheetViews><sheetView>`+
		`<pane xSplit="2" ySplit="1" topLeftCell="C2" state="frozen"/><selection activeCell="C2" sqref="C2:C3"/></sheetView></sheetViews>`+
		`<cols><col min="1" max="2" width="5"/><col min="3" max="3" width="9" hidden="1"/></cols><sheetData>`)
	table := withColumn(tableIn("A1:C5"), 2, "Added")
	table.Layout = coded.Columns
	table.Columns.Remove(0)
	p, _ := old.edited(t, table)
	holds(t, p[firstSheet], `<dimension ref="A1:C5"/>`, `xSplit="1" ySplit="1" topLeftCell="B2"`, `activeCell="B2" sqref="B2"`, `colId="1"`, `AND($B2="Pass",$A2&gt;`,
		`<cols><col min="1" max="1" width="5"/><col min="2" max="2" width="9" hidden="1"/><col min="3" max="3" width="9"/></cols>`)
}

const listPart = "xl/table.xml"

func withList(attributes string) parts {
	return fourTests("").linked(firstSheet, "table", listPart, `<table displayName="Plan" `+attributes+`><autoFilter ref="A1:C4"/><tableColumns count="3">`+
		`<tableColumn id="1" name="OS"/><tableColumn id="7" name="Size"/><tableColumn id="3" name="Result"/></tableColumns></table>`)
}

func TestListsFollow(t *testing.T) {
	old := withSums(withList(`ref="A1:C5" totalsRowCount="1"`), "=SUM(Plan[Size])→6")
	p, _ := old.edited(t, withColumn(adding("A1:C4", "Win|1"), 2, "a\nb"))
	holds(t, p[listPart], `ref="A1:D6"`, `<autoFilter ref="A1:D5"/>`, `count="4"`, `<tableColumn id="8" name="a_x000A_b"/></tableColumns>`)
	lacks(t, p[secondSheet], "<v>")

	p, _ = old.edited(t, withColumn(tableIn("A1:C4"), 2, "SIZE"))
	equal(t, p[listPart], old[listPart])
	equal(t, p[secondSheet], old[secondSheet])

	p, _ = old.edited(t, withColumn(tableIn("A1:C4"), 0, ""))
	holds(t, p[listPart], `name="OS"/><tableColumn id="8" name="Column1"/>`)
	equal(t, lines(p.grid(t))[0], "1:OS|Column1|Size|Result")

	old.refuses(t, removing("A1:C4", 2, 3, 4), "would be left empty")
	table := tableIn("A1:C4")
	table.Layout = coded.Columns
	table.Columns.Remove(1)
	old.refuses(t, table, "column of an Excel table")
}

func TestCommentsFollow(t *testing.T) {
	shape := func(row, anchor string) string {
		return `<v:shape><x:ClientData ObjectType="Note"><x:Anchor>` + anchor + `</x:Anchor><x:Row>` + row + `</x:Row><x:Column>0</x:Column></x:ClientData></v:shape>`
	}
	old := fourTests("").
		linked(firstSheet, "comments", "xl/comments.xml", `<comments><commentList><comment ref="A3"/><comment ref="A5"/></commentList></comments>`).
		linked(firstSheet, "threadedComment", "xl/threads.xml", `<ThreadedComments><threadedComment ref="A3"/><threadedComment ref="A5"/></ThreadedComments>`).
		linked(firstSheet, "vmlDrawing", "xl/shapes.vml", "<xml>"+shape("2", "1, 15, 1, 2, 3, 15, 5, 4")+shape("4", "\n 1, 15, 3, 2, 3, 15, 7, 4")+"<div>a<br></div></xml>")
	p, _ := old.edited(t, removing("A1:C5", 3))
	holds(t, p["xl/comments.xml"], `<commentList><comment ref="A4"/></commentList>`)
	holds(t, p["xl/threads.xml"], `<ThreadedComments><threadedComment ref="A4"/></ThreadedComments>`)
	holds(t, p["xl/shapes.vml"], "<xml>"+shape("3", "\n 1, 15, 2, 2, 3, 15, 6, 4")+"<div>")
}

func TestDrawingsChartsAndPivotsFollow(t *testing.T) {
	anchor := func(from, to, object string) string {
		return "<twoCellAnchor><from><col>1</col><row>" + from + "</row></from><to><col>2</col><row>" + to + "</row></to><" + object + "/></twoCellAnchor>"
	}
	old := fourTests("").
		linked(firstSheet, "drawing", "xl/drawing.xml", "<wsDr>"+anchor("2", "3", "pic")+anchor("0", "9", "sp")+anchor("7", "12", "graphicFrame")+"</wsDr>").
		linked("xl/drawing.xml", "chart", "xl/chart.xml", "<chart><strRef><f>Tests!$B$1</f><strCache/></strRef><numRef><f>Tests!$B$2:$B$5</f><numCache/></numRef></chart>").
		linked("xl/workbook.xml", "pivotCacheDefinition", "xl/pivot.xml", `<cache><cacheSource><worksheetSource ref="A1:C5" sheet="Tests"/></cacheSource></cache>`)
	p, _ := old.edited(t, removing("A1:C5", 3))
	equal(t, p["xl/drawing.xml"], "<wsDr>"+anchor("0", "8", "sp")+anchor("6", "11", "graphicFrame")+"</wsDr>")
	holds(t, p["xl/chart.xml"], "<strCache/>", "<f>Tests!$B$2:$B$4</f></numRef>")
	holds(t, p["xl/pivot.xml"], `refreshOnLoad="1"`, `ref="A1:C4"`)
	old.refuses(t, removing("A1:C5", 2, 3, 4, 5), "a chart has the formula")
}
