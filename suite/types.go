package suite

import (
	"context"
	"fmt"
	"slices"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite/internal/jsonrows"
	"github.com/tway/tway/suite/internal/parquet"
	"github.com/tway/tway/suite/internal/xlsx"
	"github.com/tway/tway/table"
)

// A new table keeps the type of a cell if its format has that type, and if the
// cell is then still read as the same value. Any other cell is written as its text.

// typing is what a format makes of the types that cells were stored with.
type typing struct {
	// readBack returns, for those of a field's Cells whose types it can write, the text that they are then read as. It may be nil.
	readBack func(table.Field) map[string]string
	// isUniform marks a format in which a column has one type.
	isUniform bool
	// lacks says why it cannot write a value.
	lacks func(table.Value) string
}

func untyped(name string) typing {
	return typing{lacks: func(table.Value) string { return name + " has no types" }}
}

var jsonTyping = typing{readBack: jsonrows.ReadBack, lacks: func(table.Value) string { return "JSON has no dates or times" }}

var parquetTyping = typing{readBack: parquet.ReadBack, isUniform: true, lacks: func(table.Value) string {
	return "a Parquet column has one type, and none holds all the cells"
}}

var workbookTyping = typing{readBack: xlsx.ReadBack, lacks: func(value table.Value) string {
	switch {
	case value.Kind == table.List:
		return "a workbook has no lists"
	case value.IsNumber():
		return "a workbook's numbers have 15 digits"
	}
	return "a workbook has no days before March 1900, and no times finer than a millisecond"
}}

// carry returns a sheet's fields with only the types that are to be written, and a note on any others.
func (t typing) carry(ctx context.Context, sheet table.Sheet) (fields []table.Field, notes []string, err error) {
	if !slices.ContainsFunc(sheet.Fields, func(f table.Field) bool { return f.Stored != nil }) {
		return sheet.Fields, nil, nil
	}
	if fields, err = withCells(ctx, sheet); err != nil {
		return nil, nil, err
	}
	var lost losses
	for c, field := range fields {
		if field.Stored != nil {
			fields[c].Stored = t.carryField(field, &lost)
		}
	}
	return fields, lost.notes(), nil
}

// withCells returns a sheet's fields, with the Cells of those that have stored types.
func withCells(ctx context.Context, sheet table.Sheet) ([]table.Field, error) {
	type cellOf struct {
		column int
		text   string
	}
	fields := slices.Clone(sheet.Fields)
	seen := map[cellOf]bool{}
	err := sheet.Rows(func(row []string) error {
		for c, text := range row {
			if fields[c].Stored != nil && text != "" && !seen[cellOf{c, text}] {
				seen[cellOf{c, text}] = true
				fields[c].Cells = append(fields[c].Cells, text)
			}
		}
		return ctx.Err()
	})
	return fields, err
}

// carryField returns the types that a column keeps, or nil if it keeps none.
func (t typing) carryField(field table.Field, lost *losses) table.Stored {
	values := map[string]table.Value{}
	for _, cell := range field.Cells {
		values[cell] = field.Value(cell)
	}
	field.Stored = storedAs(values)
	var readBack map[string]string
	if t.readBack != nil {
		readBack = t.readBack(field)
	}
	for _, cell := range field.Cells {
		if _, isKept := readBack[cell]; !isKept && values[cell].Kind != table.Text {
			lost.asText(field.Name, t.whyText(values[cell]))
		}
	}
	// A cell that goes back to its text may change how the others are read.
	for changed := changedCells(field, readBack); changed != nil; changed = changedCells(field, readBack) {
		lost.asText(field.Name, fmt.Sprintf("with its type, %s would be read as another value", words.Quote(changed[0])))
		if t.isUniform {
			return nil
		}
		for _, cell := range changed {
			delete(readBack, cell)
		}
	}
	if len(readBack) == 0 {
		return nil
	}
	for _, cell := range field.Cells {
		if text, isKept := readBack[cell]; isKept {
			lost.check(field.Name, cell, text, values[cell])
		} else {
			delete(values, cell)
		}
	}
	return field.Stored
}

func storedAs(values map[string]table.Value) table.Stored {
	return func(cell string) (table.Value, bool) {
		value := values[cell]
		return value, value.Kind != table.Text
	}
}

func (t typing) whyText(value table.Value) string {
	if value.Kind == table.Other && t.readBack != nil {
		return "the type is unclear, or one that formats do not share"
	}
	return t.lacks(value)
}

// changedCells returns the cells that would be read as another cell is, or as another value of their parameter.
func changedCells(field table.Field, readBack map[string]string) []string {
	uses := map[string]int{}
	texts := slices.Clone(field.Cells)
	for i, cell := range field.Cells {
		if text, isKept := readBack[cell]; isKept {
			texts[i] = text
		}
		uses[texts[i]]++
	}
	var before, after []string
	if field.Meanings != nil && !slices.Equal(texts, field.Cells) {
		before = field.Meanings(field.Cells)
		after = field.Meanings(texts)
	}
	var changed []string
	for i, cell := range field.Cells {
		if texts[i] != cell && (uses[texts[i]] > 1 || before != nil && before[i] != after[i]) {
			changed = append(changed, cell)
		}
	}
	return changed
}

// meanings returns the table.Field.Meanings of a parameter.
func (r *reader) meanings(parameter int) func(cells []string) []string {
	if r.Model == nil {
		return r.inferredMeanings
	}
	return func(cells []string) []string {
		matcher := r.columnMatcher(parameter, cells)
		return lists.Map(cells, func(cell string) string {
			value, _ := matcher.match(cell) // one that is ambiguous has no value
			if value == model.Empty {
				return ""
			}
			return fmt.Sprint(value)
		})
	}
}

// inferredMeanings is meanings with no model, where a cell is no value, one, or a list of several.
func (r *reader) inferredMeanings(cells []string) []string {
	isValue := map[string]bool{}
	for _, cell := range cells {
		isValue[r.key(cell)] = true
	}
	return lists.Map(cells, func(cell string) string {
		items := listItems(cell)
		switch {
		case cell == "":
			return "none"
		case len(items) > 1 && !slices.ContainsFunc(items, func(item string) bool { return !isValue[r.key(item)] }):
			return "several"
		}
		return "one"
	})
}
