package xlsx

import (
	"slices"
	"strings"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/xlsx/formula"
	"github.com/tway/tway/suite/internal/xlsx/move"
)

// moveAttachments changes the parts that hang on sheets: comments, drawings, controls, charts and pivot tables.
func (e *editor) moveAttachments() {
	e.moveComments()
	for _, part := range e.linked(e.edited.part, "drawing") {
		e.tree(part).keep(e.moveDrawing)
	}
	for _, part := range e.linked(e.edited.part, "pivotTable") {
		e.movePivotTable(e.tree(part))
	}
	for _, s := range e.worksheets() {
		e.moveControls(s)
	}
	for _, part := range e.charts() {
		e.rewriteChart(e.tree(part))
	}
	for _, part := range e.linked(e.book.main, "pivotCacheDefinition") {
		e.rewritePivotSource(e.tree(part))
	}
}

func (e *editor) moveComments() {
	follow := func(comment *element) bool { return e.followCell(comment, "ref") }
	for _, part := range e.linked(e.edited.part, "comments") {
		for _, list := range e.tree(part).named("commentList") {
			list.keep(follow)
		}
	}
	for _, part := range e.linked(e.edited.part, "threadedComment") {
		e.tree(part).keep(follow)
	}
}

// controlFormulas names what links a control to cells: an attribute of its properties, and in other case an element of its shape.
var controlFormulas = []string{"fmlaLink", "fmlaRange", "fmlaGroup", "fmlaTxbx"}

// moveControls moves the shapes of comments and controls, and rewrites the links of the latter.
func (e *editor) moveControls(s *oldSheet) {
	owner := "a control of sheet " + words.Quote(s.name)
	rewrite := e.rewriterOn(s.index)
	for _, part := range e.linked(s.part, "ctrlProp") {
		for _, name := range controlFormulas {
			if properties := e.tree(part); properties.get(name) != "" {
				properties.set(name, e.rewriteText(properties.get(name), owner, rewrite))
			}
		}
	}
	for _, part := range e.linked(s.part, "vmlDrawing") {
		shapes := e.tree(part)
		if s == e.edited {
			shapes.keep(e.moveShape)
		}
		for link := range shapes.all() {
			if slices.ContainsFunc(controlFormulas, func(name string) bool { return strings.EqualFold(name, link.name) }) {
				link.setText(e.rewriteText(link.text, owner, rewrite))
			}
		}
	}
}

// charts returns the parts of all, on worksheets and on sheets of their own.
func (e *editor) charts() []string {
	var charts []string
	for _, sheet := range e.linked(e.book.main, "worksheet", "chartsheet") {
		for _, drawing := range e.linked(sheet, "drawing") {
			charts = append(charts, e.linked(drawing, "chart", "chartEx")...)
		}
	}
	slices.Sort(charts)
	return slices.Compact(charts)
}

// rewriteChart also drops the copy that a chart has of cells that change.
func (e *editor) rewriteChart(chart *element) {
	for source := range chart.all() {
		if f := source.child("f"); f != nil && e.readsChanges(formula.Parse(f.text)) {
			source.remove("numCache", "strCache", "multiLvlStrCache")
		}
		e.rewriteSources(source, "a chart", move.NoSheet)
	}
}

// readsChanges reports whether a formula that stands on no sheet refers to cells that change.
func (e *editor) readsChanges(f formula.Formula) bool {
	site := move.Site{Sheet: move.NoSheet}
	return slices.ContainsFunc(f.References, func(r formula.Reference) bool {
		sheets := e.plan.SheetsOf(r.Scope, site.Sheet)
		if sheets.Len() != 1 || e.sheets[sheets.First] == nil {
			return false
		}
		s := e.sheets[sheets.First]
		for _, c := range s.cellsIn(r.Range) {
			if c.isStale {
				return true
			}
		}
		return s == e.edited && (e.plan.Disturbs(r.Range, e.plan.GrowthOf(r, site)) || e.setsAnyOf(e.plan.Shift(r.Range, move.Fixed)))
	})
}

// rewritePivotSource has a pivot table on the edited cells work itself out again when it is opened.
func (e *editor) rewritePivotSource(cache *element) {
	for source := range cache.all() {
		if source.name != "worksheetSource" && source.name != "rangeSet" || source.linkID() != "" {
			continue
		}
		old, hasRange := formula.ParseRange(source.get("ref"))
		isEdited := strings.EqualFold(source.get("sheet"), e.edited.name)
		list := e.lists[strings.ToUpper(source.get("name"))]
		if isEdited && e.plan.Overlaps(old) || !hasRange && (list == nil || list.sheet == e.edited) {
			cache.set("refreshOnLoad", "1")
		}
		shift := func(r formula.Range) formula.Range { return e.plan.Shift(r, e.plan.OverTests(r)) }
		if isEdited && !moveAttribute(source, "ref", shift) {
			e.refuseFormula("a pivot table", formula.Parse(source.get("ref")), move.ErrGone)
		}
	}
}

// movePivotTable keeps the size of one that stands on the edited sheet.
func (e *editor) movePivotTable(pivot *element) {
	for _, location := range pivot.named("location") {
		moveAttribute(location, "ref", func(old formula.Range) formula.Range {
			whole := formula.Reference{Range: old}
			return whole.Translate(e.plan.Nearest(old.First()).Minus(old.First())).Range
		})
	}
}
