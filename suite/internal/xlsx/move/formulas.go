package move

import (
	"strings"

	"github.com/tway/tway/suite/internal/xlsx/formula"
)

// Site is where a formula stands.
type Site struct {
	// Sheet is an index, or NoSheet.
	Sheet int
	// Cell is zero for a formula that stands in none.
	Cell formula.Point
}

// NoSheet is the sheet of a chart's formula, or of a name of the whole workbook.
const NoSheet = -1

func indexSheets(names []string) map[string]int {
	indexes := map[string]int{}
	for i, name := range names {
		indexes[strings.ToUpper(name)] = i
	}
	return indexes
}

// SheetsOf returns the indexes of the sheets that a scope names, in a formula on some sheet.
func (p *Plan) SheetsOf(scope formula.Scope, own int) formula.Interval {
	if scope == (formula.Scope{}) && own != NoSheet {
		return formula.Interval{First: own, Last: own}
	}
	first, known := p.indexes[strings.ToUpper(scope.Sheet)]
	if !known || scope.External {
		return formula.Interval{Last: -1}
	}
	last, known := p.indexes[strings.ToUpper(scope.LastSheet)]
	if !known {
		last = first
	}
	return formula.Interval{First: min(first, last), Last: max(first, last)}
}

// Reaches reports whether a reference is to the edited sheet.
func (p *Plan) Reaches(r formula.Reference, site Site) bool {
	return p.SheetsOf(r.Scope, site.Sheet).Has(p.Edited)
}

// InTable reports whether a formula stands in a cell of the table.
func (p *Plan) InTable(site Site) bool { return site.Sheet == p.Edited && p.Area.Has(site.Cell) }

// GrowthOf says whether a reference takes in the tests that are added at its end.
func (p *Plan) GrowthOf(r formula.Reference, site Site) Growth {
	g := p.OverTests(r.Range)
	for _, d := range formula.Dimensions {
		// A9:K9 is about one test, whereas K9:K9 is about all the tests of a table that has one.
		isOneTest := r.Range[d].Len() == 1 && (!r.IsRange || r.Size() > 1)
		g[d] = g[d] && !isOneTest && !p.isRunningTotal(r, site, d)
	}
	return g
}

// isRunningTotal reports whether a reference ends where it does because of the line in which its formula stands.
func (p *Plan) isRunningTotal(r formula.Reference, site Site, d formula.Dimension) bool {
	if site.Sheet != p.Edited || site.Cell == (formula.Point{}) || r.Absolute[d].Last {
		return false
	}
	return r.Range[d].Has(site.Cell[d]) && (p.InTable(site) || r.Absolute[d].First)
}

// Rewrite returns a formula whose references follow their cells.
func (p *Plan) Rewrite(f formula.Formula, site Site) (formula.Formula, error) {
	return f.Map(func(r formula.Reference) (formula.Reference, error) { return p.rewrite(r, site) })
}

func (p *Plan) rewrite(r formula.Reference, site Site) (formula.Reference, error) {
	sheets := p.SheetsOf(r.Scope, site.Sheet)
	if !sheets.Has(p.Edited) {
		return r, nil
	}
	if sheets.Len() > 1 {
		if followed, err := p.Follow(r.Range, Fixed); err != nil || followed != r.Range {
			return r, ErrUneven
		}
		return r, nil
	}
	var err error
	r.Range, err = p.Follow(r.Range, p.GrowthOf(r, site))
	return r, err
}

// RewriteName is Rewrite for a defined name. Its relative references count from the cell that uses it, and so stay.
func (p *Plan) RewriteName(f formula.Formula, site Site) (formula.Formula, error) {
	return f.Map(func(r formula.Reference) (formula.Reference, error) {
		followed, err := p.rewrite(Reach(r), site)
		for _, d := range formula.Dimensions {
			if r.Absolute[d].Both() {
				r.Range[d] = followed.Range[d]
			}
		}
		return r, err
	})
}

// Reach widens a reference of a defined name to all the cells that it can mean.
func Reach(r formula.Reference) formula.Reference {
	for _, d := range formula.Dimensions {
		if !r.Absolute[d].Both() {
			r.Range[d] = formula.Sheet[d]
		}
	}
	return r
}

// Fill returns the formula of an old test as it is when filled down, or to the right, as far as a position.
// A reference to the test before stays one, whichever test that now is.
func (p *Plan) Fill(f formula.Formula, d formula.Dimension, from, to formula.Point) (formula.Formula, error) {
	site := Site{p.Edited, from}
	var offset formula.Point
	offset[d] = to[d] - p.Axes[d].Start(from[d])
	return f.Map(func(r formula.Reference) (formula.Reference, error) {
		isAmongTests := p.Reaches(r, site) && r.Range[d].Intersect(p.Area[d]).Len() > 0
		if r.Absolute[d].Both() || !isAmongTests {
			followed, err := p.rewrite(r, site)
			return followed.Translate(offset), err
		}
		filled := r
		g := p.GrowthOf(r, site)
		g[d] = true
		filled.Range = p.Shift(r.Range, g)
		if filled.Range[d.Other()].Len() == 0 {
			return r, ErrGone
		}
		if !r.Absolute[d].First {
			filled.Range[d].First = r.Range[d].First + to[d] - from[d]
		}
		if !r.Absolute[d].Last {
			filled.Range[d].Last = r.Range[d].Last + to[d] - from[d]
		}
		return filled.Normal(), nil
	})
}

// Carry rewrites the formula of a rule for a range of cells, which is written for the first of them.
// That was one place, and is now another position.
func (p *Plan) Carry(f formula.Formula, from, to formula.Point) (formula.Formula, error) {
	if p.Area[p.Tests].Has(from[p.Tests]) {
		return p.Fill(f, p.Tests, from, to)
	}
	return p.Rewrite(f, Site{Sheet: p.Edited})
}
