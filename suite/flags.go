package suite

import (
	"slices"
	"strings"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/signs"
)

// A column of one mark and blanks is a flag with two values.

// markOf returns the mark of a parameter's column that is a flag, or "".
func (b *binder) markOf(c int) string {
	const mostSpellings = 6 // of a mark and a blank
	cells := b.cells[c]
	if b.Partial || len(cells.List) > mostSpellings || cells.Empty() || b.frame.Uses[c] == grid.Axis {
		return ""
	}
	mark := strings.TrimSpace(cells.Filled()[0])
	if b.isMissing(mark) || !cells.All(func(text string) bool { return words.Key(text, false) == words.Key(mark, false) }) {
		return ""
	}
	hasBlanks := slices.ContainsFunc(cells.List, grid.Blank)
	// A blank beside a yes is no "no" where a model has a word for that, or the file has its own way to say "no value".
	yes, _ := signs.Answer(mark)
	blankIsNo := b.Model == nil && !b.blankMayBeNone()
	isMark := signs.IsMark(mark) || yes && blankIsNo
	if !isMark {
		return ""
	}
	if b.Model == nil && hasBlanks || b.Model != nil && b.flagValues(c, mark) != nil {
		return mark
	}
	return ""
}

// blankMayBeNone reports whether a file has blanks that say "no value" or "any value".
func (b *binder) blankMayBeNone() bool {
	return slices.ContainsFunc(b.frame.members, func(m member) bool { return m.format.hasNull || m.BlankIsAny })
}

// flagValues returns the model's values for a flag's mark and blank, or nil unless they are evident.
func (b *binder) flagValues(c int, mark string) []model.Code {
	p := b.columns[c].Parameter
	names := lists.Map(b.Model.Parameters[p].Values, func(v model.Value) string { return v.Name })
	marked, isSwitch := signs.OnAmong(names)
	if !isSwitch || b.knows(p, "") && b.knows(p, mark) {
		return nil
	}
	return []model.Code{model.Code(marked), model.Code(1 - marked)}
}
