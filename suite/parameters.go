package suite

import (
	"context"
	"fmt"
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/grid"
)

// findParameters gives each parameter of the model its column: by name, or where the file gives it none, by its values.
func (b *binder) findParameters() error {
	if b.Model == nil {
		return nil
	}
	if err := b.setHiddenAside(); err != nil {
		return err
	}
	b.matchNames()
	if !b.Partial {
		b.matchAxes()
		b.splitByModel()
	}
	lacking := b.lackingParameters()
	if len(lacking) == 0 || (b.Partial || b.Outdated) && len(lacking) < len(b.Model.Inputs()) {
		return nil
	}
	return grid.NoSuite{Err: b.errLacking(lacking), Reason: "a table without the model's parameters"}
}

// matchNames lets a header that is spelt exactly win over one that only resembles the name.
func (b *binder) matchNames() {
	for _, exactly := range []bool{true, false} {
		taken := b.takenParameters()
		for _, c := range b.withRole(unsettled) {
			if p, exact := b.parameter(b.frame.name(c)); p >= 0 && exact == exactly && !taken[p] && !b.Model.Parameters[p].Hidden {
				b.assignParameter(c, p)
			}
		}
	}
}

// nameAxes gives the model's names to the columns that a file leaves unnamed, such as a test's positional
// arguments. It goes suite by suite, so that they then line up by name with the columns of any other.
func (r *reader) nameAxes(ctx context.Context, parts []*part) {
	parts = lists.Filter(parts, func(p *part) bool { return p.Err == nil && slices.Contains(p.Uses, grid.Axis) })
	if len(parts) == 0 || r.Partial || r.Model == nil || r.Model.Validate() != nil {
		return
	}
	apart := *r
	apart.Pool = false
	for _, g := range apart.group(parts) {
		b := &binder{reader: r, frame: newFrame(g.parts, r.columnKey)}
		b.columns = make([]coded.Column, len(b.frame.Header))
		if b.gatherCells(ctx) != nil {
			return
		}
		b.matchNames()
		b.matchAxes()
		for _, m := range b.frame.members {
			m.Header = lists.Map(m.columns, func(c int) string { return b.frame.Header[c] })
		}
	}
}

func (b *binder) assignParameter(c, p int) {
	b.assign(c, coded.Parameter, "")
	b.columns[c].Parameter = p
}

func (b *binder) takenParameters() []bool {
	taken := make([]bool, len(b.Model.Parameters))
	for _, c := range b.withRole(coded.Parameter) {
		taken[b.columns[c].Parameter] = true
	}
	return taken
}

// lackingParameters returns the inputs that have no column yet.
func (b *binder) lackingParameters() []int {
	var lacking []int
	for p, taken := range b.takenParameters()[:len(b.Model.Inputs())] {
		if !taken {
			lacking = append(lacking, p)
		}
	}
	return lacking
}

// matchAxes gives each unnamed column, such as a side of a cross-tab, the one parameter that has most of its values.
func (b *binder) matchAxes() {
	for _, c := range b.withRole(unsettled) {
		if b.frame.Uses[c] != grid.Axis {
			continue
		}
		headings := b.cells[c].Filled()
		best, most, tied := -1, 0, false
		for _, p := range b.lackingParameters() {
			known := len(lists.Filter(headings, func(heading string) bool { return b.knows(p, heading) }))
			if known >= most {
				tied = known == most
				best, most = p, known
			}
		}
		if !tied && 2*most >= len(headings) && most > 0 {
			b.assignParameter(c, best)
			b.columns[c].Name = b.Model.Parameters[best].Name
			b.frame.Header[c] = b.columns[c].Name
		}
	}
}

func (b *binder) errLacking(lacking []int) error {
	names := make([]string, len(lacking))
	for i, p := range lacking {
		names[i] = b.Model.Parameters[p].Name
	}
	problem := fmt.Sprintf("%s: no column for %s of %s", b.describe(), words.QuotedList(names), words.Printable(b.Model.Name))
	inputs := len(b.Model.Inputs())
	nearest, likely := words.Nearest(names[0], b.names(b.withRole(unsettled)))
	switch {
	case b.NoHeader:
		return fmt.Errorf("%s; with no header the file must have just the model's %s, in order, and it has %d", problem, words.Count(len(b.Model.Shown()), "column"), len(b.columns))
	case likely && len(lacking) < inputs:
		return fmt.Errorf("%s; is it %s? Make the names agree", problem, words.Quote(nearest))
	}
	question := remedy.Ask("%s; the header has %s", problem, words.QuotedList(b.allNames()))
	if len(lacking) == inputs {
		question = question.With(remedy.NoHeader.Set("", "if the first row is a test"))
	}
	if len(lacking) > 1 {
		question = question.With(remedy.Split.Set("COLUMN={"+names[0]+"}, {"+names[1]+"}", "if one column holds several"))
	}
	return question
}
