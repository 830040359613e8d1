package suite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/signs"
	"github.com/tway/tway/table"
)

// What a feature model adds to the reading of a table.

// hiddenReason is why the column of a hidden parameter is none.
const hiddenReason = "hidden in the model"

// setHiddenAside makes notes of the columns of hidden parameters. A test is its other values, and
// tools disagree on whether to tick an abstract feature, so these cells neither earn nor make a test invalid.
func (b *binder) setHiddenAside() error {
	for _, c := range b.withRole(unsettled) {
		p, _ := b.parameter(b.frame.Header[c])
		if p < 0 || !b.Model.Parameters[p].Hidden {
			continue
		}
		if b.Partial {
			_, err := b.Model.FindInput(b.Model.Parameters[p].Name)
			return fmt.Errorf("%s: %w", b.describe(), err)
		}
		// An abstract feature may share its name, such as Status, with the column of results.
		isValue := func(text string) bool { return b.knows(p, text) || signs.IsMark(text) || isOffSign(text) }
		if b.cells[c].Empty() || b.cells[c].All(isValue) {
			b.assign(c, coded.Note, hiddenReason)
		}
	}
	return nil
}

// featureSigns are what a table has for on and off in all its features' columns, unless both are words.
// No one column shows that: a feature may be on in every test, or in none.
type featureSigns struct {
	on string
	// off is empty if it is a blank.
	off string
}

func isOffSign(text string) bool {
	return slices.Contains([]string{"-", "–", "—", "✗", "✘", "❌"}, strings.TrimSpace(text))
}

func (b *binder) isFeature(c int) bool {
	return b.Model != nil && b.Model.Parameters[b.columns[c].Parameter].Feature
}

// featureTexts returns the different texts in the features' columns, and whether a cell there is blank.
func (b *binder) featureTexts() (texts []string, hasBlanks bool) {
	const enough = 10 // to show that there are more than two
	for _, c := range lists.Filter(b.withRole(coded.Parameter), b.isFeature) {
		hasBlanks = hasBlanks || slices.ContainsFunc(b.cells[c].List, grid.Blank)
		for _, text := range b.cells[c].Filled() {
			isNew := !slices.ContainsFunc(texts, func(seen string) bool { return sameSign(seen, text) })
			if isNew && !b.isMissing(text) && len(texts) < enough {
				texts = append(texts, strings.TrimSpace(text))
			}
		}
	}
	return texts, hasBlanks
}

// findFeatureSigns sets b.featureSigns if the features' columns say on in one way, and besides hold only blanks or one sign for off.
func (b *binder) findFeatureSigns() error {
	if b.Partial {
		return nil
	}
	texts, hasBlanks := b.featureTexts()
	marks, offSigns := lists.Filter(texts, signs.IsMark), lists.Filter(texts, isOffSign)
	switch {
	case len(marks) > 1:
		return fmt.Errorf("%s: the features have the marks %s, and it is unclear which of them mean on; write 1 and 0", b.describe(), words.QuotedList(marks))
	case len(texts) == 1 && len(marks) == 1:
		b.featureSigns = &featureSigns{on: marks[0]}
	case len(texts) == 1 && hasBlanks && !b.blankMayBeNone() && signs.IsOn(texts[0]):
		b.featureSigns = &featureSigns{on: texts[0]}
	case len(texts) == 2 && len(marks) == 1 && len(offSigns) == 1:
		b.featureSigns = &featureSigns{on: marks[0], off: offSigns[0]}
		b.decide(remedy.Ask("a feature is on where it has %s, and off where it has %s", words.Quote(marks[0]), words.Quote(offSigns[0])))
	}
	return nil
}

func sameSign(a, b string) bool { return strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b)) }

// matchSigns codes a feature's column by the table's signs.
func (b *binder) matchSigns(c int, result *coding) {
	if b.featureSigns.off == "" {
		b.columns[c].Mark = b.featureSigns.on
		b.columns[c].Marked = model.On
	}
	for i, text := range b.cells[c].List {
		switch {
		case sameSign(text, b.featureSigns.on):
			result.codes[i] = model.On
		case sameSign(table.Plain(text), b.featureSigns.off):
			result.codes[i] = model.Off
		}
	}
}
