package suite

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/table"
)

// coding is what became of the texts of one parameter's column.
type coding struct {
	values []model.Value // if inferred
	codes  []model.Code  // by text
	merged []string
	// outside lists the texts that match no value, and lists those that stand for several.
	outside, lists []int
	err            error
}

// encode returns the model, inferring it if there is none, and the cells as its codes.
func (b *binder) encode(ctx context.Context) (*model.Model, [][]model.Code, error) {
	columns, m := b.withRole(coded.Parameter), b.Model
	if m == nil {
		m = &model.Model{Name: b.describe(), Dialect: model.Dialect{CaseSensitive: b.CaseSensitive}}
		for p, c := range columns {
			b.columns[c].Parameter = p
			m.Parameters = append(m.Parameters, model.Parameter{Name: b.columns[c].Name})
		}
	}
	if err := b.findFeatureSigns(); err != nil {
		return nil, nil, err
	}
	cells, codings := make([][]model.Code, len(m.Parameters)), make([]coding, len(columns))
	err := parallel.Each(ctx, len(columns), func(i int) error {
		c := columns[i]
		codings[i] = b.code(c)
		cells[b.columns[c].Parameter] = grid.Translate(b.cells[c], codings[i].codes)
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	for i, c := range columns {
		if codings[i].err != nil {
			return nil, nil, codings[i].err
		}
		if b.Model == nil {
			m.Parameters[b.columns[c].Parameter].Values = codings[i].values
		}
	}
	if b.usage != nil {
		b.describeUsage(columns, codings)
	}
	// The parameters without a column share their cells, since the hidden ones may be very many.
	empty := sync.OnceValue(func() []model.Code { return slices.Repeat([]model.Code{model.Empty}, b.frame.Len()) })
	for p := range cells {
		if cells[p] == nil {
			cells[p] = empty()
		}
	}
	return m, cells, b.reportCodings(columns, codings)
}

// code may be called for different columns at once.
func (b *binder) code(c int) coding {
	result := coding{codes: slices.Repeat([]model.Code{model.Empty}, len(b.cells[c].List)), lists: b.findLists(c)}
	if b.featureSigns != nil && b.isFeature(c) {
		b.matchSigns(c, &result)
		return result
	}
	b.columns[c].Mark = b.markOf(c)
	switch {
	case b.Model == nil:
		b.inferValues(c, &result)
	case b.columns[c].Mark != "":
		b.matchFlag(c, &result)
	default:
		b.matchValues(c, &result)
	}
	return result
}

// earnsNothing reports whether a text is set aside before any value is looked for.
func (b *binder) earnsNothing(c, index int, result *coding) bool {
	_, isList := slices.BinarySearch(result.lists, index)
	return isList || b.isMissing(b.cells[c].List[index])
}

// declared returns the values that the tables list for a column, tested or not.
func (b *binder) declared(c int) []string {
	var values []string
	for _, m := range b.frame.members {
		if len(m.Declared) > 0 {
			values = append(values, m.Declared[slices.Index(m.columns, c)]...)
		}
	}
	return values
}

// isVerbatim reports whether a machine wrote all the tables.
func (b *binder) isVerbatim() bool {
	return !slices.ContainsFunc(b.frame.members, func(m member) bool { return !m.Verbatim })
}

// inferValues makes a value of each different text. Case is folded in what people type, but not in what a machine wrote.
func (b *binder) inferValues(c int, result *coding) {
	caseSensitive := b.CaseSensitive || b.isVerbatim()
	known := map[string]model.Code{}
	var spellings []string // by value: the first
	add := func(text string) model.Code {
		key := words.Key(text, caseSensitive)
		code, seen := known[key]
		switch {
		case !seen && len(result.values) <= model.MaxValues:
			code = model.Code(len(result.values))
			known[key] = code
			result.values = append(result.values, model.Value{Name: strings.TrimSpace(text)})
			spellings = append(spellings, text)
		case seen && text != spellings[code] && key != "":
			result.merge(text, spellings[code], b.columns[c].Name)
		}
		return code
	}
	if mark := b.columns[c].Mark; mark != "" {
		b.columns[c].Marked = add(mark)
	}
	for _, text := range b.declared(c) {
		if !b.isMissing(text) {
			add(text)
		}
	}
	for i, text := range b.cells[c].List {
		if !b.earnsNothing(c, i, result) && (!isEmptyCell(text) || b.columns[c].Mark != "") {
			result.codes[i] = add(table.Plain(text))
		}
	}
	leaveOut := remedy.Ignore.Set(b.columns[c].Name, "to leave it out")
	switch {
	case len(result.values) == 0:
		result.err = remedy.Ask("%s: column %s holds no value", b.describe(), b.quoted(c)).With(leaveOut)
	case len(result.values) > model.MaxValues:
		result.err = remedy.Ask("%s: column %s has over %s values; group them into classes in a model", b.describe(), b.quoted(c), words.Number(model.MaxValues)).With(leaveOut)
	}
}

func (c *coding) merge(text, first, column string) {
	c.merged = append(c.merged, fmt.Sprintf("%s with %s in %s", words.Quote(text), words.Quote(first), words.Printable(column)))
}

func (b *binder) matchFlag(c int, result *coding) {
	values := b.flagValues(c, b.columns[c].Mark)
	b.columns[c].Marked = values[0]
	for i, text := range b.cells[c].List {
		result.codes[i] = values[0]
		if grid.Blank(text) {
			result.codes[i] = values[1]
		}
	}
}

func (b *binder) matchValues(c int, result *coding) {
	p, texts := b.columns[c].Parameter, b.cells[c].List
	matcher := b.columnMatcher(p, texts)
	firsts := map[string]int{} // the first text with each key
	for i, text := range texts {
		key := b.key(table.Plain(text))
		if b.earnsNothing(c, i, result) || key == "?" && b.Model.Parameters[p].Output {
			continue
		}
		code, err := matcher.match(text)
		if err != nil {
			result.err = fmt.Errorf("%s: column %s: %w", b.placeOf(c, i), b.quoted(c), err)
			return
		}
		result.codes[i] = code
		first, seen := firsts[key]
		switch {
		case key == "":
		case code == model.Empty:
			result.outside = append(result.outside, i)
		case !seen:
			firsts[key] = i
		case result.codes[first] == code:
			result.merge(text, texts[first], b.columns[c].Name)
		}
	}
}

func (b *binder) reportCodings(columns []int, codings []coding) error {
	const shown = 20
	var merged, flags []string
	outside := 0
	for i, c := range columns {
		merged = append(merged, codings[i].merged...)
		if b.columns[c].Mark != "" {
			flags = append(flags, b.quoted(c))
		}
		if codings[i].lists != nil {
			b.doubtLists(c, codings[i].lists)
		}
		if b.Outdated {
			continue
		}
		for _, index := range codings[i].outside {
			outside++
			if outside > shown {
				continue
			}
			if err := b.reportOutside(c, index); err != nil {
				return err
			}
		}
	}
	if outside > shown {
		b.warn("%s outside the model earn nothing", words.Count(outside-shown, "further value"))
	}
	if len(merged) > 0 {
		b.warn("%s: spellings merged as one value: %s", b.describe(), words.List(merged, shown))
	}
	if len(flags) > 0 {
		b.decide(remedy.Ask("a column of one mark and blanks is a flag with two values: %s", words.List(flags, 8)))
	}
	return nil
}

// reportOutside warns of a text that matches no value. Among combinations that are asked for, it is an error.
func (b *binder) reportOutside(c, index int) error {
	p, text := b.columns[c].Parameter, strings.TrimSpace(b.cells[c].List[index])
	parameter, labels := b.Model.Parameters[p], b.Model.Labels(p)
	if b.Partial {
		return fmt.Errorf("%s: %s has no value %s; %s", b.placeOf(c, index), words.Quote(parameter.Name), words.Quote(text), words.Suggest(text, labels))
	}
	problem := "is not a value"
	if slices.ContainsFunc(parameter.Values, func(v model.Value) bool { return v.IsClass() }) {
		problem = "fits no class"
	}
	nearest, _ := words.Nearest(text, labels)
	b.warn("%s: %s %s of %s and earns nothing (%s); the nearest is %s", b.placeOf(c, index),
		words.Quote(text), problem, words.Printable(b.columns[c].Name), words.Count(b.cells[c].Count(index), "cell"), words.Quote(nearest))
	return nil
}
