package suite

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
)

// coding is what became of the texts of one parameter's column.
type coding struct {
	values  []model.Value // if inferred
	codes   []model.Code  // by text
	merged  []string
	outside []int // texts that match no value
	err     error
}

// encode returns the model, inferring it if there is none, and the cells as its codes.
func (b *binder) encode(ctx context.Context) (*model.Model, [][]model.Code, error) {
	columns, m := b.withRole(Parameter), b.options.Model
	if m == nil {
		m = &model.Model{Name: b.describe(), Dialect: model.Dialect{CaseSensitive: b.options.CaseSensitive}}
		for p, c := range columns {
			b.columns[c].Parameter = p
			m.Parameters = append(m.Parameters, model.Parameter{Name: b.columns[c].Name})
		}
	}
	cells, codings := make([][]model.Code, len(m.Parameters)), make([]coding, len(columns))
	err := parallel.Each(ctx, len(columns), func(i int) error {
		c := columns[i]
		if codings[i] = b.code(m, c); len(codings[i].values) <= model.MaxValues {
			cells[b.columns[c].Parameter] = translate(b.cells[c], codings[i].codes)
		}
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	for p := 0; b.options.Model == nil && p < len(columns); p++ {
		switch m.Parameters[p].Values = codings[p].values; {
		case len(codings[p].values) == 0:
			return nil, nil, fmt.Errorf("%s: column %s holds no value; leave it out with --ignore", b.describe(), words.Quote(m.Parameters[p].Name))
		case len(codings[p].values) > model.MaxValues:
			return nil, nil, fmt.Errorf("%s: column %s has over %s values; leave it out with --ignore, or group them into classes in a model",
				b.describe(), words.Quote(m.Parameters[p].Name), words.Number(model.MaxValues))
		}
	}
	for p := range cells {
		if cells[p] == nil { // it has no column
			cells[p] = slices.Repeat([]model.Code{model.Empty}, b.rows)
		}
	}
	return m, cells, b.reportCodings(m, columns, codings)
}

func (b *binder) code(m *model.Model, c int) coding {
	p, list := b.columns[c].Parameter, b.cells[c].list
	result := coding{codes: slices.Repeat([]model.Code{model.Empty}, len(list))}
	var match func(string) (model.Code, error)
	if b.options.Model != nil {
		match = b.options.matcher(p, list)
	}
	firsts := map[string]int{} // the first text with each key
	for i, text := range list {
		key := m.Key(text)
		first, seen := firsts[key]
		switch {
		case b.options.isMissing(text), key == "?" && m.Parameters[p].Output:
			continue
		case seen:
			if result.codes[i] = result.codes[first]; result.codes[i] != model.Empty && key != "" {
				result.merged = append(result.merged, fmt.Sprintf("%s with %s in %s", words.Quote(text), words.Quote(list[first]), words.Printable(b.columns[c].Name)))
			}
		case match != nil:
			if result.codes[i], result.err = match(text); result.err != nil {
				result.err = fmt.Errorf("%s: column %s: %w", b.cells[c].place(i), words.Quote(b.columns[c].Name), result.err)
				return result
			}
		case key != "":
			result.codes[i] = model.Code(len(result.values))
			result.values = append(result.values, model.Value{Name: strings.TrimSpace(text)})
		}
		if !seen {
			firsts[key] = i
		}
		if match != nil && result.codes[i] == model.Empty && key != "" {
			result.outside = append(result.outside, i)
		}
	}
	return result
}

func (b *binder) reportCodings(m *model.Model, columns []int, codings []coding) error {
	const shown = 20
	var merged []string
	outside := 0
	for i, c := range columns {
		if codings[i].err != nil {
			return codings[i].err
		}
		merged = append(merged, codings[i].merged...)
		for _, index := range codings[i].outside {
			if outside++; outside > shown {
				continue
			}
			cells := b.cells[c]
			if p := b.columns[c].Parameter; b.options.Partial {
				return fmt.Errorf("%s: %s has no value %s; %s", cells.place(index), words.Quote(m.Parameters[p].Name), words.Quote(cells.list[index]), words.Suggest(cells.list[index], m.Labels(p)))
			}
			count, _ := cells.usage(index)
			nearest, _ := words.Nearest(cells.list[index], m.Labels(b.columns[c].Parameter))
			problem := "is not a value"
			if slices.ContainsFunc(m.Parameters[b.columns[c].Parameter].Values, func(v model.Value) bool { return v.IsClass() }) {
				problem = "fits no class"
			}
			b.warn("%s: %s %s of %s and earns nothing (%s); the nearest is %s", cells.place(index),
				words.Quote(strings.TrimSpace(cells.list[index])), problem, words.Printable(b.columns[c].Name), words.Count(count, "cell"), words.Quote(nearest))
		}
	}
	if outside > shown {
		b.warn("%s outside the model earn nothing", words.Count(outside-shown, "further value"))
	}
	if len(merged) > 0 {
		b.warn("%s: spellings merged as one value: %s", b.describe(), words.List(merged, shown))
	}
	return nil
}
