package suite

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/table"
)

// ReadLog reads files as one record of real use, in the values and classes of the options' Model.
// A parameter may lack a column, and no column holds results. CountColumn, if set,
// names the column that says how many uses each row stands for.
func ReadLog(ctx context.Context, paths []string, countColumn string, options Options) (*coded.Log, error) {
	if options.Model == nil {
		return nil, remedy.Ask("a log needs a model").With(remedy.Model.Set("MODEL", ""))
	}
	usage := &coded.Log{}
	options.usage = usage
	options.Outdated = true
	options.Pool = true
	if countColumn != "" {
		if _, err := options.Model.FindInput(countColumn); err == nil {
			return nil, fmt.Errorf("%s is a parameter, so it cannot hold the log's counts too", words.Quote(countColumn))
		}
		options.Ignore = append(slices.Clip(options.Ignore), countColumn)
	}
	var err error
	if usage.Suite, err = Read(ctx, paths, options); err != nil {
		return nil, err
	}
	if usage.Counts, err = countsOf(usage.Suite, countColumn); err != nil {
		return nil, err
	}
	return usage, usage.Check()
}

// countsOf is nil if each row is one use. A withdrawn row is none.
func countsOf(s *Suite, countColumn string) ([]float64, error) {
	var counts []float64
	switch {
	case countColumn != "":
		column, err := s.Column(countColumn)
		if err != nil {
			return nil, err
		}
		if counts, err = s.Source.Numbers(column); err != nil {
			return nil, err
		}
	case len(s.Withdrawn) > 0:
		counts = slices.Repeat([]float64{1}, s.Len())
	}
	for row := range s.Withdrawn {
		counts[row] = 0
	}
	return counts, nil
}

// describeUsage tells the log what its codes alone do not show of some parameters' columns.
func (b *binder) describeUsage(columns []int, codings []coding) {
	b.usage.Filled = map[int]bool{}
	b.usage.Outside = nil
	for i, c := range columns {
		p := b.columns[c].Parameter
		b.usage.Filled[p] = !slices.Contains(codings[i].codes, model.Empty)
		if !b.Model.Parameters[p].Output {
			b.usage.Outside = append(b.usage.Outside, b.outsideValuesIn(c, codings[i].codes)...)
		}
	}
}

// outsideValuesIn lists the texts of a column that are neither a value nor a blank. It is given the code of each text.
func (b *binder) outsideValuesIn(c int, codes []model.Code) []coded.OutsideValue {
	const none = -1
	var values []coded.OutsideValue
	withKey := map[string]int32{}
	valueOf := slices.Repeat([]int32{none}, len(codes)) // by text
	for i, text := range b.cells[c].List {
		if codes[i] != model.Empty || isEmptyCell(text) || b.isMissing(text) {
			continue
		}
		plain := strings.TrimSpace(table.Plain(text))
		key := b.key(plain)
		if _, known := withKey[key]; !known {
			withKey[key] = int32(len(values))
			values = append(values, coded.OutsideValue{Parameter: b.columns[c].Parameter, Text: plain})
		}
		valueOf[i] = withKey[key]
	}
	if values == nil {
		return nil
	}
	for row, value := range grid.Translate(b.cells[c], valueOf) {
		if value != none {
			values[value].Rows = append(values[value].Rows, int32(row))
		}
	}
	return slices.DeleteFunc(values, func(v coded.OutsideValue) bool { return v.Rows == nil })
}
