package suite

import (
	"slices"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite/internal/signs"
)

// FormerValues returns the texts of an earlier suite that seem to be values which its model has dropped since.
// They are no value of the model, nor a slip for one, nor a blank; and the present suite, which may be nil, no longer has them.
func FormerValues(earlier, now *Suite, options Options) []coded.OutsideValue {
	r := newReader(options)
	type named struct {
		parameter int
		key       string
	}
	m := earlier.Model
	present := map[named]bool{}
	if now != nil && now.Model == m {
		for _, value := range outsideValuesOf(now) {
			present[named{value.Parameter, m.Key(value.Text)}] = true
		}
	}
	return lists.Filter(outsideValuesOf(earlier), func(value coded.OutsideValue) bool {
		isBlank := r.isMissing(value.Text) || signs.IsNothing(value.Text)
		return !isBlank && !present[named{value.Parameter, m.Key(value.Text)}] && !m.IsMisspelt(value.Parameter, value.Text)
	})
}

// outsideValuesOf lists the filled cells that match no value. One that fits no class is no value of its own, so it is left out.
func outsideValuesOf(s *Suite) (values []coded.OutsideValue) {
	for p, column := range s.ParameterColumns()[:len(s.Model.Inputs())] {
		hasRanges := slices.ContainsFunc(s.Model.Parameters[p].Values, func(v model.Value) bool { return len(v.Ranges)+len(v.Wildcards) > 0 })
		if column < 0 || hasRanges || !slices.Contains(s.Cells[p], model.Empty) {
			continue
		}
		withKey := map[string]int{}
		for row, code := range s.Cells[p] {
			if code != model.Empty {
				continue
			}
			text := strings.TrimSpace(s.Text(row, column))
			at, known := withKey[s.Model.Key(text)]
			if !known {
				at = len(values)
				withKey[s.Model.Key(text)] = at
				values = append(values, coded.OutsideValue{Parameter: p, Text: text})
			}
			values[at].Rows = append(values[at].Rows, int32(row))
		}
	}
	return values
}
