package xlsx

import (
	"slices"
	"strings"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/xlsx/formula"
	"github.com/tway/tway/suite/internal/xlsx/move"
)

// rangeMover goes through all of a sheet but its cells. Each of its methods reports whether an element stays.
type rangeMover struct {
	*editor
	sheet *oldSheet
	// frame moves the range of a filter.
	frame func(formula.Range) formula.Range
	// unlinked holds the relationships of the hyperlinks that go.
	unlinked map[string]bool
}

func (e *editor) moveSheetRanges() {
	for _, s := range e.worksheets() {
		m := rangeMover{editor: e, sheet: s, frame: e.plan.Frame, unlinked: map[string]bool{}}
		m.visitChildren(s.root)
		for _, link := range s.root.child("hyperlinks").named("hyperlink") {
			delete(m.unlinked, link.linkID())
		}
		e.unlink(s.part, m.unlinked)
	}
	if e.deadLinks > 0 {
		e.note("dropped %s that led to cells that are removed", words.Count(e.deadLinks, "hyperlink"))
	}
}

// neverEmpty names the elements that go with the last of their children.
var neverEmpty = []string{
	"hyperlinks", "dataValidations", "conditionalFormattings", "protectedRanges", "ignoredErrors", "cellWatches",
	"sparklineGroups", "sparklines", "sortState", "scenario", "scenarios", "rowBreaks", "colBreaks", "ext", "extLst",
}

func (m rangeMover) visitChildren(parent *element) bool {
	held := len(parent.children)
	parent.keep(m.visit)
	return len(parent.children) > 0 || held == 0 || !slices.Contains(neverEmpty, parent.name)
}

func (m rangeMover) visit(e *element) bool {
	switch e.name {
	case "conditionalFormatting":
		return m.moveRule(e, "a conditional format")
	case "dataValidation":
		return m.moveRule(e, "a data validation")
	case "sparkline":
		return m.moveSparkline(e)
	case "sparklineGroup":
		m.rewriteSources(e, "a sparkline", m.sheet.index)
		return m.visitChildren(e) && e.child("sparklines") != nil
	case "hyperlink":
		return m.moveHyperlink(e)
	}
	if m.sheet == m.edited && !m.moveOwn(e) {
		return false
	}
	return m.visitChildren(e)
}

// moveOwn moves what can only be about the sheet on which it stands.
func (m rangeMover) moveOwn(e *element) bool {
	switch e.name {
	case "protectedRange", "ignoredError":
		_, moved := m.moveCover(e)
		return len(moved) > 0
	case "autoFilter":
		return m.moveFilter(e)
	case "sortState", "sortCondition":
		return moveAttribute(e, "ref", func(r formula.Range) formula.Range {
			if e.name == "sortState" {
				return m.frame(r)
			}
			return m.plan.Shift(r, m.plan.OverTests(r))
		})
	case "cellWatch", "inputCells":
		return m.followCell(e, "r")
	case "sheetView", "customSheetView":
		m.moveView(e)
	case "rowBreaks":
		return m.moveBreaks(e, formula.Rows)
	case "colBreaks":
		return m.moveBreaks(e, formula.Columns)
	case "anchor": // of a control or an embedded object
		m.moveAnchor(e)
	}
	return true
}

// moveAttribute moves the range that an attribute holds, if any. It returns false if nothing is left of that.
func moveAttribute(e *element, name string, moved func(formula.Range) formula.Range) bool {
	old, ok := formula.ParseRange(e.get(name))
	if !ok {
		return true
	}
	r := moved(old)
	if r != old && r.Size() > 0 {
		e.set(name, r.String())
	}
	return r.Size() > 0
}

// followCell is moveAttribute for what belongs to one cell, and goes where that goes.
func (e *editor) followCell(owner *element, name string) bool {
	return moveAttribute(owner, name, func(old formula.Range) formula.Range {
		if pieces := e.plan.Scatter(old, move.Fixed); len(pieces) > 0 {
			return pieces[0]
		}
		return formula.Range{{First: 1}}
	})
}

// moveCover moves the ranges that an element applies to. It returns the old ones of which something is left, and the new.
func (m rangeMover) moveCover(e *element) (left, moved []formula.Range) {
	old := coverOf(e)
	for _, r := range old {
		growth := m.plan.OverTests(r)
		if e.name == "sparkline" {
			growth = move.Fixed
		}
		if pieces := m.plan.Scatter(r, growth); len(pieces) > 0 {
			left = append(left, r)
			moved = append(moved, pieces...)
		}
	}
	text := strings.Join(lists.Map(moved, formula.Range.String), " ")
	switch {
	case slices.Equal(old, moved):
	case e.child("sqref") != nil:
		e.child("sqref").setText(text)
	default:
		e.set("sqref", text)
	}
	return left, moved
}

// coverOf returns the ranges that an element applies to, which those of Excel 2010 give in a child.
func coverOf(e *element) []formula.Range {
	text := e.get("sqref")
	if child := e.child("sqref"); child != nil {
		text = child.text
	}
	var cover []formula.Range
	for name := range strings.FieldsSeq(text) {
		if r, ok := formula.ParseRange(name); ok {
			cover = append(cover, r)
		}
	}
	return cover
}

// originOf returns the top left corner of some ranges, which is the cell that a rule's formulas are written for.
func originOf(cover []formula.Range) formula.Point {
	bounds := cover[0]
	for _, r := range cover {
		bounds = bounds.Union(r)
	}
	return bounds.First()
}

// moveRule moves a conditional format or a data validation.
func (m rangeMover) moveRule(rule *element, kind string) bool {
	rewrite := m.rewriterOn(m.sheet.index)
	if old := coverOf(rule); m.sheet == m.edited && len(old) > 0 {
		left, moved := m.moveCover(rule)
		if len(moved) == 0 {
			return false
		}
		firstKept := originOf(lists.Map(left, func(r formula.Range) formula.Range { return m.plan.FirstKept(r).Range() }))
		rewrite = func(f formula.Formula) (formula.Formula, error) {
			return m.plan.Carry(f.Translate(firstKept.Minus(originOf(old))), firstKept, originOf(moved))
		}
	}
	owner := kind + " of sheet " + words.Quote(m.sheet.name)
	for e := range rule.all() {
		switch {
		case slices.Contains([]string{"formula", "formula1", "formula2", "f"}, e.name) && len(e.children) == 0:
			e.setText(m.rewriteText(e.text, owner, rewrite))
		case e.name == "cfvo" && e.get("val") != "":
			e.set("val", m.rewriteText(e.get("val"), owner, rewrite))
		}
	}
	return true
}

func (m rangeMover) moveSparkline(sparkline *element) bool {
	if m.sheet == m.edited {
		if _, moved := m.moveCover(sparkline); len(moved) == 0 {
			return false
		}
	}
	m.rewriteSources(sparkline, "a sparkline", m.sheet.index)
	return true
}

// rewriteSources changes the formulas by which a chart or the like finds its data.
func (e *editor) rewriteSources(parent *element, owner string, sheet int) {
	for _, source := range parent.named("f") {
		source.setText(e.rewriteText(source.text, owner, e.rewriterOn(sheet)))
	}
}

func (m rangeMover) moveHyperlink(link *element) bool {
	if m.sheet == m.edited && !m.followCell(link, "ref") {
		m.unlinked[link.linkID()] = true
		return false
	}
	if link.linkID() != "" { // its location is in another file
		return true
	}
	old := formula.Parse(link.get("location"))
	target, err := old.Map(func(r formula.Reference) (formula.Reference, error) {
		if !m.plan.Reaches(r, move.Site{Sheet: m.sheet.index}) {
			return r, nil
		}
		pieces := m.plan.Scatter(r.Range, move.Fixed)
		if len(pieces) == 0 {
			return r, move.ErrGone
		}
		r.Range = pieces[0]
		return r, nil
	})
	if err != nil {
		m.deadLinks++
	} else if !target.SameReferences(old) {
		link.set("location", target.String())
	}
	return err == nil
}

// moveFilter moves an autoFilter, whose criteria know their columns by offset.
func (m rangeMover) moveFilter(filter *element) bool {
	old, ok := formula.ParseRange(filter.get("ref"))
	if !ok {
		return true
	}
	moved := m.frame(old)
	filter.keep(func(criterion *element) bool {
		offset, isCriterion := criterion.number("colId")
		if !isCriterion {
			return true
		}
		heading := formula.Point{m.plan.FirstKept(old)[formula.Rows], old[formula.Columns].First + offset}
		at, stays := m.plan.FollowCell(heading)
		criterion.setNumber("colId", at[formula.Columns]-moved[formula.Columns].First)
		return stays && moved.Has(at)
	})
	return moveAttribute(filter, "ref", m.frame)
}
