package xlsx

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/xlsx/formula"
	"github.com/tway/tway/suite/internal/xlsx/move"
)

// Like the errors of the package move, these complete "the formula ...".
var (
	errLostColumn = errors.New("refers to a column of an Excel table that would be removed or renamed")
	errArrayPart  = errors.New("fills a range of which only a part would change")
	errDataTable  = errors.New("belongs to a what-if data table, whose input cells would move")
)

// rewriter is the way in which the formulas of one kind of thing follow an edit.
type rewriter func(formula.Formula) (formula.Formula, error)

// rewriterOn is for a formula that stands in no cell.
func (e *editor) rewriterOn(sheet int) rewriter {
	return func(f formula.Formula) (formula.Formula, error) { return e.plan.Rewrite(f, move.Site{Sheet: sheet}) }
}

// rewriteText returns the formula of something other than a cell, which owner names.
func (e *editor) rewriteText(text, owner string, rewrite rewriter) string {
	old := formula.Parse(text)
	rewritten, err := rewrite(old)
	if err != nil {
		e.refuseFormula(owner, old, err)
	}
	if err != nil || rewritten.SameReferences(old) {
		return text
	}
	return rewritten.String()
}

func (e *editor) refuseFormula(owner string, f formula.Formula, reason error) {
	const longestShown = 120
	advice := "change the formula"
	if errors.Is(reason, move.ErrGone) {
		advice += ", or keep the test that it refers to"
	}
	shown := words.Printable(words.Clip("="+f.String(), longestShown))
	e.fail(edit.Refuse("%s has the formula %s, which %v; %s", owner, shown, reason, advice))
}

// rewriteFormulas makes those of cells and names follow the edit, and finds the saved results that it may make wrong.
func (e *editor) rewriteFormulas() {
	graph := newDependencies(e)
	anchors := e.copiedAnchors()
	var frozen, indirect []string
	for _, s := range e.worksheets() {
		for _, c := range s.formulas {
			at, stays := e.positionOf(c)
			isCopied := s == e.edited && anchors[c.site.Cell]
			if stays || isCopied {
				e.rewriteCell(c, at)
				graph.addCell(c, at)
			}
			if c.group != nil && (!stays || isCopied || at != c.site.Cell || c.needsWriting()) {
				c.group.isTorn = true
			}
			if c.isFrozen {
				frozen = append(frozen, c.site.Cell.String())
			} else if stays && c.old.IsIndirect() {
				indirect = append(indirect, s.describe(c.site.Cell))
			}
		}
	}
	indirect = append(indirect, e.rewriteNames(graph)...)
	graph.propagate()
	e.noteFormulas(frozen, indirect)
}

func (e *editor) noteFormulas(frozen, indirect []string) {
	const mostListed = 3
	if len(frozen) > 0 {
		e.note("saved values took the place of %s that the change would have made wrong, in what was %s of sheet %s",
			words.Count(len(frozen), "formula"), words.List(frozen, mostListed), words.Quote(e.edited.name))
	}
	if len(indirect) > 0 && e.plan.Shifts() {
		e.note("INDIRECT and OFFSET do not follow rows and columns that move; check %s", words.List(indirect, mostListed))
	}
}

// copiedAnchors returns the first cells of merged ranges whose content other cells take over.
func (e *editor) copiedAnchors() map[formula.Point]bool {
	anchors := map[formula.Point]bool{}
	for row, fills := range e.fills {
		for column, anchor := range fills {
			if _, isSet := e.texts[row][column]; !isSet {
				anchors[anchor] = true
			}
		}
	}
	return anchors
}

// positionOf tells where a formula now stands, unless it is removed or a text is set in its place.
func (e *editor) positionOf(c *formulaCell) (at formula.Point, stays bool) {
	if c.site.Sheet != e.edited.index {
		return c.site.Cell, true
	}
	at, stays = e.plan.FollowCell(c.site.Cell)
	_, isSet := e.texts.get(at)
	stays = stays && !isSet
	if !stays && c.results.Size() > 1 && len(e.plan.Scatter(c.results, move.Fixed)) > 0 {
		e.refuseFormula(e.edited.describe(c.site.Cell), c.old, errArrayPart)
	}
	return at, stays
}

func (e *editor) rewriteCell(c *formulaCell, at formula.Point) {
	var err error
	c.new, err = e.plan.Rewrite(c.old, c.site)
	if err == nil && e.selectsLostColumn(c.old, c.site) {
		err = errLostColumn
	}
	if err == nil && c.site.Sheet == e.edited.index {
		err = e.moveResults(c, at)
	}
	d := e.plan.Tests
	isRenumbered := c.old.Counts(d) && at[d] != c.site.Cell[d]
	canFreeze := e.plan.InTable(c.site) && c.hasResult() && c.results.Size() == 1
	c.isFrozen = canFreeze && (err != nil || isRenumbered)
	if err != nil && !c.isFrozen {
		e.refuseFormula(e.sheets[c.site.Sheet].describe(c.site.Cell), c.old, err)
	}
}

func (e *editor) selectsLostColumn(f formula.Formula, site move.Site) bool {
	return slices.ContainsFunc(f.Selections, func(s formula.Selection) bool {
		l := e.listOf(s, site)
		if l == nil {
			return false
		}
		_, isLost := l.selected(s, site)
		return isLost
	})
}

// moveResults moves an array formula as a whole, since Excel lets no part of one change.
func (e *editor) moveResults(c *formulaCell, at formula.Point) error {
	for _, name := range []string{"r1", "r2"} {
		if input, ok := formula.ParseRange(c.definition().get(name)); ok {
			if moved, stays := e.plan.FollowCell(input.First()); !stays || moved != input.First() {
				return errDataTable
			}
		}
	}
	if c.results.Size() == 1 {
		if c.definition().get("ref") != "" && c.kind() != "shared" {
			c.newResults = at.Range()
		}
		return nil
	}
	var err error
	c.newResults, err = e.plan.Follow(c.results, move.Fixed)
	if err != nil || e.plan.Disturbs(c.results, move.Fixed) || e.setsAnyOf(c.newResults) {
		return errArrayPart
	}
	return nil
}

func (e *editor) setsAnyOf(r formula.Range) bool {
	for row := r[formula.Rows].First; row <= min(r[formula.Rows].Last, e.lastRow()); row++ {
		for column := range e.texts[row] {
			if r[formula.Columns].Has(column) {
				return true
			}
		}
	}
	return false
}

// rewriteNames returns descriptions of those that cannot be followed.
func (e *editor) rewriteNames(graph *dependencies) (indirect []string) {
	root := e.tree(e.book.main)
	names := root.child("definedNames")
	if names == nil || len(names.children) == 0 {
		return nil
	}
	names.keep(func(definition *element) bool {
		name, f := definition.get("name"), formula.Parse(definition.text)
		site := move.Site{Sheet: move.NoSheet}
		if sheet, isLocal := definition.number("localSheetId"); isLocal && sheet < len(e.sheets) {
			site.Sheet = sheet
		}
		graph.addName(name, f, site)
		if isFrameName(name) {
			return e.rewriteFrames(definition, site)
		}
		owner := fmt.Sprintf("the name %s", words.Quote(name))
		if f.IsIndirect() {
			indirect = append(indirect, owner)
		}
		definition.setText(e.rewriteText(definition.text, owner, func(f formula.Formula) (formula.Formula, error) {
			if e.selectsLostColumn(f, site) {
				return f, errLostColumn
			}
			return e.plan.RewriteName(f, site)
		}))
		return true
	})
	if len(names.children) == 0 {
		root.remove("definedNames")
	}
	return indirect
}

// isFrameName recognises the names under which Excel keeps what is printed or filtered, also in a custom view.
func isFrameName(name string) bool {
	name = strings.TrimPrefix(strings.ToLower(name), "_xlnm.")
	return slices.Contains([]string{"print_area", "print_titles", "_filterdatabase"}, name) || strings.Contains(name, ".wvu.")
}

// rewriteFrames changes a list of ranges that keep their place while tests move. It reports whether any is left.
func (e *editor) rewriteFrames(definition *element, site move.Site) bool {
	old := formula.Parse(definition.text)
	var left []string
	framed, err := old.Map(func(r formula.Reference) (formula.Reference, error) {
		if e.plan.Reaches(r, site) {
			r.Range = e.plan.Frame(r.Range)
		}
		if r.Size() > 0 {
			left = append(left, r.String())
		}
		return r, nil
	})
	switch {
	case len(left) < len(old.References):
		definition.setText(strings.Join(left, ","))
		return len(left) > 0
	case err == nil && !framed.SameReferences(old):
		definition.setText(framed.String())
	}
	return true
}
