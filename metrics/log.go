package metrics

import (
	"cmp"
	"context"
	"encoding/binary"
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/model"
)

// LogFit says how far a log fits the model of an audit. Its amounts are numbers of uses, and one use may be in several.
type LogFit struct {
	Log  *coded.Log
	Uses float64
	// Absent lists the inputs that have no column.
	Absent []int
	// WithBlanks have a blank in the column of an input, WithOutside a value outside the model, and WithForbidden break a rule.
	WithBlanks, WithOutside, WithForbidden float64
	// Outside and Forbidden have the one with most uses first.
	Outside   []OutsideUse
	Forbidden []ForbiddenUse
}

// OutsideUse is a value that occurs in a log, but not in the model.
type OutsideUse struct {
	coded.OutsideValue
	Uses float64
}

// ForbiddenUse is a combination that occurs in a log, although the rules forbid it.
type ForbiddenUse struct {
	// Tuple is the values that the conflict's rules look at.
	Tuple model.Tuple
	Conflict
	Uses     float64
	FirstRow int
}

// Fit checks a log against the model and its rules.
func (a *Audit) Fit(ctx context.Context, usage *coded.Log) (*LogFit, error) {
	if err := (coded.Weighing{Log: usage}).Check(a.model); err != nil {
		return nil, err
	}
	fit := &LogFit{Log: usage, Uses: usage.Uses()}
	fit.findOutside()
	fit.findBlanks()
	_, rejected, err := a.space.Screen(ctx, usage.Cells)
	if err != nil {
		return nil, err
	}
	a.findForbidden(fit, rejected)
	return fit, nil
}

func (f *LogFit) usesIn(rows bitset.Set) (uses float64) {
	for row := range rows.All() {
		uses += f.Log.Count(row)
	}
	return uses
}

func (f *LogFit) findOutside() {
	rows := bitset.New(f.Log.Len())
	for _, value := range f.Log.Outside {
		use := OutsideUse{OutsideValue: value}
		for _, row := range value.Rows {
			rows.Add(int(row))
			use.Uses += f.Log.Count(int(row))
		}
		if use.Uses > 0 {
			f.Outside = append(f.Outside, use)
		}
	}
	slices.SortStableFunc(f.Outside, func(x, y OutsideUse) int { return cmp.Compare(y.Uses, x.Uses) })
	f.WithOutside = f.usesIn(rows)
}

func (f *LogFit) findBlanks() {
	usage := f.Log
	outside := usage.OutsideRows()
	rows := bitset.New(usage.Len())
	var blanks bitset.Set
	for p, column := range usage.ParameterColumns()[:len(usage.Model.Inputs())] {
		if column < 0 {
			f.Absent = append(f.Absent, p)
			continue
		}
		if usage.Filled[p] {
			continue
		}
		blanks = blanks.Reset(usage.Len())
		for row, cell := range usage.Cells[p] {
			if cell == model.Empty {
				blanks.Add(row)
			}
		}
		for _, row := range outside[p] {
			blanks.Remove(int(row))
		}
		rows.Unite(blanks)
	}
	f.WithBlanks = f.usesIn(rows)
}

// findForbidden groups the invalid rows by each rule that they break, and by the values that it looks at.
func (a *Audit) findForbidden(f *LogFit, rejected []space.Rejection) {
	scopes := lists.Map(a.model.Rules, func(rule model.Rule) []int { return rule.Expr.Scope() })
	maskers := a.maskers(nil)
	indexes := map[string]int{}
	var key []byte
	for _, r := range rejected {
		uses := f.Log.Count(r.Row)
		if r.Standing != space.Invalid || uses == 0 {
			continue
		}
		f.WithForbidden += uses
		for _, conflict := range separately(r.Conflict) {
			tuple := a.blamedValues(f.Log, r.Row, conflict, scopes, maskers)
			key = appendKey(key[:0], conflict, tuple)
			i, known := indexes[string(key)]
			if !known {
				i = len(f.Forbidden)
				indexes[string(key)] = i
				f.Forbidden = append(f.Forbidden, ForbiddenUse{Tuple: tuple, Conflict: conflict, FirstRow: r.Row})
			}
			f.Forbidden[i].Uses += uses
		}
	}
	slices.SortStableFunc(f.Forbidden, func(x, y ForbiddenUse) int { return cmp.Compare(y.Uses, x.Uses) })
}

// appendKey gives the same bytes only to the same rules and values. A whole log may break a rule, so it is quick.
func appendKey(key []byte, c Conflict, tuple model.Tuple) []byte {
	key = binary.AppendUvarint(key, uint64(len(c.Rules)))
	for _, rule := range c.Rules {
		key = binary.AppendUvarint(key, uint64(rule))
	}
	for _, choice := range tuple {
		key = binary.AppendUvarint(key, uint64(choice.Parameter))
		key = binary.AppendUvarint(key, uint64(choice.Value))
	}
	return key
}

// separately returns a conflict for each rule that is plainly broken. Rules that forbid a row only together stay together.
func separately(c Conflict) []Conflict {
	if !c.Broken || len(c.Rules) == 0 {
		return []Conflict{c}
	}
	return lists.Map(c.Rules, func(rule int) Conflict { return Conflict{Rules: []int{rule}, Broken: true} })
}

// blamedValues returns a row's values that play a part in a conflict. Scopes holds the
// parameters of each rule, and maskers those that have negative values.
func (a *Audit) blamedValues(usage *coded.Log, row int, c Conflict, scopes [][]int, maskers []int) (tuple model.Tuple) {
	var parameters []int
	for _, rule := range c.Rules {
		parameters = append(parameters, scopes[rule]...)
	}
	for _, p := range maskers {
		if c.NegativeLimit && a.space.Layout.IsNegative(p, usage.Cells[p][row]) {
			parameters = append(parameters, p)
		}
	}
	for _, p := range lists.Ascending(parameters) {
		if value := usage.Cells[p][row]; value != model.Empty {
			tuple = append(tuple, model.Choice{Parameter: p, Value: value})
		}
	}
	return tuple
}
