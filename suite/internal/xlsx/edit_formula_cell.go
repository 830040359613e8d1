package xlsx

import (
	"github.com/tway/tway/suite/internal/xlsx/formula"
	"github.com/tway/tway/suite/internal/xlsx/move"
)

// formulaCell is a cell with a formula, and what becomes of it.
type formulaCell struct {
	tree     *element
	site     move.Site
	old, new formula.Formula
	// results are the cells that it fills: its own, or those of an array formula.
	results, newResults formula.Range
	group               *sharedGroup
	// isFrozen says that its saved result takes the place of the formula.
	isFrozen bool
}

// sharedGroup is the cells that share a formula, which the file gives for the first alone.
// If any of them changes, each is given its own.
type sharedGroup struct {
	first  *formulaCell
	isTorn bool
}

func newFormulaCell(tree *element, site move.Site) *formulaCell {
	c := &formulaCell{tree: tree, site: site, results: site.Cell.Range()}
	if tree.child("f") == nil { // the cell is malformed
		tree.add("f")
	}
	c.old = formula.Parse(c.definition().text)
	if results, ok := formula.ParseRange(c.definition().get("ref")); ok && c.kind() != "shared" {
		c.results = results
	}
	c.newResults = c.results
	return c
}

func (c *formulaCell) definition() *element { return c.tree.child("f") }

// kind is "shared", "array" or "dataTable", or else that of an ordinary formula.
func (c *formulaCell) kind() string { return c.definition().get("t") }

func (c *formulaCell) hasResult() bool {
	result := c.tree.child("v")
	return result != nil && (result.text != "" || c.tree.get("t") == "str") || c.tree.child("is") != nil
}

// expandSharedFormulas gives each cell of a group the formula as it reads there.
func expandSharedFormulas(cells []*formulaCell) {
	groups := map[string]*sharedGroup{}
	for _, c := range cells {
		if c.kind() == "shared" && c.definition().text != "" {
			c.group = &sharedGroup{first: c}
			groups[c.definition().get("si")] = c.group
		}
	}
	for _, c := range cells {
		if c.kind() == "shared" && c.definition().text == "" && groups[c.definition().get("si")] != nil {
			c.group = groups[c.definition().get("si")]
			c.old = c.group.first.old.Translate(c.site.Cell.Minus(c.group.first.site.Cell))
		}
		c.new = c.old
	}
}

// needsWriting reports whether the formula cannot be copied as the file has it.
func (c *formulaCell) needsWriting() bool {
	return c.isFrozen || !c.new.SameReferences(c.old) || c.newResults != c.results || c.group != nil && c.group.isTorn
}

// rewritten returns the cell as it now is, but for its name.
func (c *formulaCell) rewritten() *element {
	switch {
	case c.isFrozen:
		return c.frozen()
	case c.needsWriting():
		return c.withFormula(c.new, c.newResults)
	}
	return c.tree.clone()
}

func (c *formulaCell) withFormula(f formula.Formula, results formula.Range) *element {
	tree := c.tree.clone()
	definition := tree.child("f")
	definition.setText(f.String())
	if c.kind() == "shared" {
		definition.unset("t", "si", "ref")
	} else if definition.get("ref") != "" {
		definition.set("ref", results.String())
	}
	return tree
}

func (c *formulaCell) frozen() *element {
	tree := c.tree.clone()
	tree.remove("f")
	tree.unset("cm")
	if result := tree.child("v"); result != nil && tree.get("t") == "str" { // which is the type of results alone
		tree.children = nil
		putString(tree, result.text)
	}
	return tree
}

// putString gives an empty cell a string, which has its escapes already.
func putString(cell *element, escaped string) {
	cell.set("t", "inlineStr")
	text := cell.add("is").add("t")
	text.set("xml:space", "preserve")
	text.setText(escaped)
}

func dropResult(cell *element) {
	cell.remove("v", "is")
	cell.unset("t", "vm")
}
