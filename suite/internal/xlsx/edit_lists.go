package xlsx

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/xlsx/formula"
	"github.com/tway/tway/suite/internal/xlsx/move"
)

// listObject is what Excel calls a table: a range whose columns have names that formulas can use.
type listObject struct {
	root    *element
	sheet   *oldSheet
	area    formula.Range // as it was
	growth  move.Growth
	columns []string        // the old names, in upper case
	lost    map[string]bool // those of them that are removed or renamed
}

func (l *listObject) name() string { return cmp.Or(l.root.get("displayName"), l.root.get("name")) }

func (l *listObject) hasHeader() bool { return l.root.get("headerRowCount") != "0" }

// body returns a range of the list without its header and totals.
func (l *listObject) body(r formula.Range) formula.Range {
	totals, _ := l.root.number("totalsRowCount")
	r[formula.Rows].Last -= totals
	if l.hasHeader() {
		r[formula.Rows].First++
	}
	return r
}

func columnKey(column *element) string {
	return strings.ToUpper(string(undoEscapes([]byte(column.get("name")))))
}

func (e *editor) moveLists() {
	for _, s := range e.worksheets() {
		for _, part := range e.linked(s.part, "table") {
			l := &listObject{root: e.tree(part), sheet: s, lost: map[string]bool{}}
			var ok bool
			if l.area, ok = formula.ParseRange(l.root.get("ref")); !ok {
				continue
			}
			for _, column := range l.root.child("tableColumns").named("tableColumn") {
				l.columns = append(l.columns, columnKey(column))
			}
			e.lists[strings.ToUpper(l.name())] = l
			origin := l.body(l.area).First()
			if s == e.edited {
				origin = e.moveList(l)
			}
			e.rewriteListFormulas(l, origin)
		}
	}
}

func (e *editor) refuseList(l *listObject, reason string) {
	e.fail(edit.Refuse("the Excel table %s of sheet %s %s", words.Quote(l.name()), words.Quote(l.sheet.name), reason))
}

// moveList returns the position of the first cell of the list's body.
func (e *editor) moveList(l *listObject) formula.Point {
	l.growth[formula.Rows] = e.plan.Overlaps(l.area)
	l.growth[formula.Columns] = e.plan.Overlaps(l.area) && e.canWiden(l)
	area := e.plan.Shift(l.area, l.growth)
	switch {
	case l.body(area).Size() == 0 && l.body(l.area).Size() > 0:
		e.refuseList(l, "would be left empty")
	case l.hasHeader() && e.table.Rows.IsRemoved(l.area[formula.Rows].First):
		e.refuseList(l, "would lose its header")
	case len(l.columns) == l.area[formula.Columns].Len():
		l.root.set("ref", area.String())
		e.moveListColumns(l, area)
		mover := rangeMover{editor: e, sheet: e.edited, frame: func(r formula.Range) formula.Range { return e.plan.Shift(r, l.growth) }}
		mover.visitChildren(l.root)
	default:
		e.refuseList(l, "does not name all its columns")
	}
	return l.body(area).First()
}

// canWiden reports whether the new columns at the list's end have names that it can take.
func (e *editor) canWiden(l *listObject) bool {
	narrow := e.plan.Shift(l.area, move.Fixed)
	wide := e.plan.Shift(l.area, move.Growth{formula.Columns: true})
	taken := slices.Clone(l.columns)
	for column := narrow[formula.Columns].Last + 1; column <= wide[formula.Columns].Last; column++ {
		name, _ := e.texts.get(formula.Point{wide[formula.Rows].First, column})
		if !isColumnName(name, taken) {
			return false
		}
		taken = append(taken, strings.ToUpper(name))
	}
	return l.hasHeader() && l.root.get("tableType") == ""
}

func isColumnName(name string, taken []string) bool {
	const longestName = 255
	return name != "" && len([]rune(name)) <= longestName && !slices.Contains(taken, strings.ToUpper(name))
}

// moveListColumns gives the list an entry for each column, named as its heading is.
func (e *editor) moveListColumns(l *listObject, area formula.Range) {
	list := l.root.child("tableColumns")
	old := list.named("tableColumn")
	columns := make([]*element, area[formula.Columns].Len())
	headingAt := func(i int) formula.Point {
		return formula.Point{area[formula.Rows].First, area[formula.Columns].First + i}
	}
	var taken []string
	for i := range columns {
		if index, stays := e.oldColumnAt(l, headingAt(i)); stays {
			columns[i] = old[index]
			taken = append(taken, l.columns[index])
		}
	}
	for _, name := range l.columns {
		l.lost[name] = !slices.Contains(taken, name)
	}
	lastID := 0
	for _, column := range old {
		id, _ := column.number("id")
		lastID = max(lastID, id)
	}
	for i := range columns {
		if columns[i] == nil {
			lastID++
			columns[i] = list.sibling("tableColumn")
			columns[i].setNumber("id", lastID)
			columns[i].set("name", withEscapes(e.nameColumn(l, headingAt(i), taken), "\t\n"))
			taken = append(taken, columnKey(columns[i]))
		}
	}
	if !slices.Equal(columns, old) && l.root.get("tableType") == "queryTable" {
		e.refuseList(l, "has the columns of a query, which cannot be changed")
	}
	list.children = columns
	list.recount()
}

// oldColumnAt returns the index of the column whose heading now stands at a position, if that keeps its name.
func (e *editor) oldColumnAt(l *listObject, at formula.Point) (index int, stays bool) {
	c := e.plan.Cell(at)
	if edit.IsNew(e.plan.IDs(at)[formula.Columns]) || c.IsVacated || !l.area[formula.Columns].Has(c.From.Column) {
		return 0, false
	}
	text, isSet := e.texts.get(at)
	return c.From.Column - l.area[formula.Columns].First, !isSet || !l.hasHeader() || e.hasText(pointOf(c.From), text)
}

// nameColumn returns the name of a new column. One without a heading is given that which Excel would give it.
func (e *editor) nameColumn(l *listObject, at formula.Point, taken []string) string {
	name, _ := e.texts.get(at)
	if name == "" || !l.hasHeader() {
		name = ""
		for n := 1; !isColumnName(name, taken); n++ {
			name = "Column" + strconv.Itoa(n)
		}
	}
	if !l.hasHeader() {
		return name
	}
	if !isColumnName(name, taken) || e.plan.Cell(at).IsVacated {
		e.refuseList(l, "needs a name of its own for each column")
	}
	e.texts.put(at, name)
	e.headings[at] = true
	return name
}

// rewriteListFormulas changes those that Excel gives to new rows and to the totals.
func (e *editor) rewriteListFormulas(l *listObject, origin formula.Point) {
	owner := "the Excel table " + words.Quote(l.name())
	for _, column := range l.root.child("tableColumns").named("tableColumn") {
		for _, total := range column.named("totalsRowFormula") {
			total.setText(e.rewriteText(total.text, owner, e.rewriterOn(l.sheet.index)))
		}
		rewrite := e.rewriterOn(l.sheet.index)
		if l.sheet == e.edited {
			rewrite = func(f formula.Formula) (formula.Formula, error) {
				return e.plan.Carry(f, l.body(l.area).First(), origin)
			}
		}
		for _, calculated := range column.named("calculatedColumnFormula") {
			calculated.setText(e.rewriteText(calculated.text, owner, rewrite))
		}
	}
}

// listOf returns the list that a structured reference selects from, or nil.
func (e *editor) listOf(s formula.Selection, site move.Site) *listObject {
	if s.Table != "" {
		return e.lists[strings.ToUpper(s.Table)]
	}
	for _, l := range e.lists {
		if l.sheet.index == site.Sheet && l.area.Has(site.Cell) {
			return l
		}
	}
	return nil
}

// selected returns the old cells that a structured reference may read, and whether it names a column that is lost.
func (l *listObject) selected(s formula.Selection, site move.Site) (r formula.Range, isLost bool) {
	r = l.area
	if s.ThisRow && site.Cell != (formula.Point{}) {
		r[formula.Rows] = site.Cell.Range()[formula.Rows]
	}
	var places []int
	for _, name := range s.Columns {
		name = strings.ToUpper(name)
		isLost = isLost || l.lost[name]
		if index := slices.Index(l.columns, name); index >= 0 {
			places = append(places, l.area[formula.Columns].First+index)
		}
	}
	if len(places) > 0 {
		r[formula.Columns] = formula.Interval{First: slices.Min(places), Last: slices.Max(places)}
	}
	return r.Intersect(formula.Sheet), isLost
}
