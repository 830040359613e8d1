package xlsx

import (
	"strings"

	"github.com/tway/tway/suite/internal/xlsx/formula"
	"github.com/tway/tway/suite/internal/xlsx/move"
)

// dependencies finds the formulas whose saved results an edit may make wrong: those that read a cell that
// changes or a range that gains, loses or reorders cells, and then those that read them. It works in old places.
type dependencies struct {
	*editor
	readers []formula.Dependents[*dependent] // by sheet
	names   map[string]*dependent            // in upper case; names of different scopes count as one
	pending []*dependent                     // stale, with readers yet to be told
}

// dependent is the formula of a cell or of a name.
type dependent struct {
	cell    *formulaCell
	users   []*dependent // of a name
	isStale bool
}

func newDependencies(e *editor) *dependencies {
	return &dependencies{editor: e, readers: make([]formula.Dependents[*dependent], len(e.sheets)), names: map[string]*dependent{}}
}

func (g *dependencies) name(name string) *dependent {
	key := strings.ToUpper(name)
	if g.names[key] == nil {
		g.names[key] = &dependent{}
	}
	return g.names[key]
}

// asksForPlaces reports whether a formula's result may depend on where cells are, and not only on what they hold.
func asksForPlaces(f formula.Formula) bool {
	return f.Calls("ROW", "COLUMN", "CELL", "_XLFN.FORMULATEXT")
}

func (g *dependencies) addCell(c *formulaCell, at formula.Point) {
	if c.isFrozen {
		return
	}
	d := &dependent{cell: c}
	hasMoved := at != c.site.Cell || !c.new.SameReferences(c.old)
	if c.kind() == "dataTable" || asksForPlaces(c.old) && hasMoved {
		g.markStale(d)
	}
	for _, r := range c.old.References {
		g.readReference(d, r, c.site)
	}
	g.readOthers(d, c.old, c.site)
}

func (g *dependencies) addName(name string, f formula.Formula, site move.Site) {
	d := g.name(name)
	if asksForPlaces(f) && g.plan.Shifts() {
		g.markStale(d)
	}
	for _, r := range f.References {
		if r.Scope == (formula.Scope{}) { // which is the sheet of the cell that uses the name
			g.markStale(d)
		}
		g.readReference(d, move.Reach(r), site)
	}
	g.readOthers(d, f, site)
}

func (g *dependencies) readReference(d *dependent, r formula.Reference, site move.Site) {
	sheets := g.plan.SheetsOf(r.Scope, site.Sheet)
	for sheet := sheets.First; sheet <= sheets.Last; sheet++ {
		g.readRange(d, sheet, r.Range, g.plan.GrowthOf(r, site))
	}
}

func (g *dependencies) readRange(d *dependent, sheet int, r formula.Range, growth move.Growth) {
	if sheet == g.edited.index && g.plan.Disturbs(r, growth) {
		g.markStale(d)
	}
	if !d.isStale {
		g.readers[sheet].Add(r, d)
	}
}

// readOthers records what a formula reads by other means than references.
func (g *dependencies) readOthers(d *dependent, f formula.Formula, site move.Site) {
	if f.IsIndirect() || f.HasComputedRange {
		g.markStale(d)
	}
	for _, s := range f.Selections {
		g.readSelection(d, s, site)
	}
	for _, name := range f.Names {
		used := g.name(name.Text)
		used.users = append(used.users, d)
		g.readSelection(d, formula.Selection{Table: name.Text}, site)
	}
}

func (g *dependencies) readSelection(d *dependent, s formula.Selection, site move.Site) {
	l := g.listOf(s, site)
	if l == nil {
		return
	}
	r, _ := l.selected(s, site)
	growth := move.Growth{
		formula.Rows:    l.growth[formula.Rows] && !s.ThisRow,
		formula.Columns: l.growth[formula.Columns] && len(s.Columns) == 0,
	}
	g.readRange(d, l.sheet.index, r, growth)
}

func (g *dependencies) markStale(dependents ...*dependent) {
	for _, d := range dependents {
		if !d.isStale {
			d.isStale = true
			g.pending = append(g.pending, d)
		}
	}
}

// propagate marks the cells whose results are stale.
func (g *dependencies) propagate() {
	tellReaders(g, g.texts)
	tellReaders(g, g.fills)
	for len(g.pending) > 0 {
		d := g.pending[len(g.pending)-1]
		g.pending = g.pending[:len(g.pending)-1]
		g.markStale(d.users...)
		if d.cell == nil {
			continue
		}
		g.loseResult(d.cell)
		sheet := d.cell.site.Sheet
		for place, c := range g.sheets[sheet].cellsIn(d.cell.results) {
			c.isStale = true
			g.markStale(g.readers[sheet].Take(place)...)
		}
	}
}

// tellReaders marks what reads the old cells among some that change. Ranges with new cells are stale already.
func tellReaders[T any](g *dependencies, changed byPosition[T]) {
	for row, cells := range changed {
		for column := range cells {
			if c := g.plan.Cell(formula.Point{row, column}); !c.IsNew {
				g.markStale(g.readers[g.edited.index].Take(pointOf(c.From))...)
			}
		}
	}
}
