package suite

import (
	"slices"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/layout"
	"github.com/tway/tway/suite/internal/signs"
)

// reader is the options with what follows from them. No file changes it.
type reader struct {
	Options
	results signs.Results
	// exactNames and looseNames find a parameter of the model by a header. The latter holds -1 where two are alike.
	exactNames, looseNames map[string]int
	// matchers are by parameter, and made on demand.
	matchers []*model.Matcher

	// ragged is set for lists of steps, which differ in length.
	ragged bool
	// drain, if set, takes the rows of a large file as they come.
	drain func(*grid.Grid, []partition) error
}

func newReader(options Options) *reader {
	r := &reader{Options: options, results: signs.NewResults(options.ResultWords)}
	m := options.Model
	if m == nil {
		return r
	}
	r.CaseSensitive = m.Dialect.CaseSensitive
	r.exactNames, r.looseNames = map[string]int{}, map[string]int{}
	r.matchers = make([]*model.Matcher, len(m.Parameters))
	for p, parameter := range m.Parameters {
		r.exactNames[r.key(parameter.Name)] = p
		letters := words.Letters(parameter.Name, r.CaseSensitive)
		if letters == "" || parameter.Output { // "$Result" must not claim a column of test results
			continue
		}
		if _, twice := r.looseNames[letters]; twice {
			p = -1
		}
		r.looseNames[letters] = p
	}
	return r
}

func (r *reader) key(name string) string { return words.Key(name, r.CaseSensitive) }

func (r *reader) isMissing(text string) bool {
	return slices.ContainsFunc(r.Missing, func(missing string) bool { return missing != "" && r.key(missing) == r.key(text) })
}

// parameter returns the index of the parameter that a header names, or -1, and whether it is
// spelt exactly. Otherwise the header, or its end as in "input.os", has the name's letters and digits.
func (r *reader) parameter(header string) (p int, exact bool) {
	if r.Model == nil {
		return -1, false
	}
	if p, ok := r.exactNames[r.key(header)]; ok {
		return p, true
	}
	for _, part := range []string{header, header[strings.LastIndex(header, ".")+1:]} {
		if p, ok := r.looseNames[words.Letters(part, r.CaseSensitive)]; ok {
			return p, false
		}
	}
	return -1, false
}

// columnKey is equal for headers that name the same column.
func (r *reader) columnKey(header string) string {
	if p, _ := r.parameter(header); p >= 0 {
		header = r.Model.Parameters[p].Name
	} else if signs.IsOwn(header) {
		return coded.OwnPrefix + words.Letters(header, false)
	}
	return r.key(strings.Join(strings.Fields(header), " "))
}

// matcher may be called for different parameters at once.
func (r *reader) matcher(p int) *model.Matcher {
	if r.matchers[p] == nil {
		r.matchers[p] = r.Model.Matcher(p)
	}
	return r.matchers[p]
}

// knows reports whether a parameter of the model has a value for a text.
func (r *reader) knows(p int, text string) bool {
	_, known := r.matcher(p).Match(text)
	return known
}

// lists reports whether an option's names, which may have commas between them, include a header.
func (r *reader) lists(names []string, header string) bool {
	isHeader := func(name string) bool { return name != "" && r.columnKey(name) == r.columnKey(header) }
	return slices.ContainsFunc(names, func(name string) bool {
		return isHeader(name) || slices.ContainsFunc(strings.Split(name, ","), isHeader)
	})
}

// expected reports whether a header is that of a parameter which the options name.
func (r *reader) expected(header string) bool {
	p, _ := r.parameter(header)
	return p >= 0 || r.lists(r.Columns, header)
}

// hints are what the options tell of a layout.
func (r *reader) hints() layout.Hints {
	aside := slices.Concat(r.Ignore, []string{r.ID, r.Result})
	hints := layout.Hints{
		Layout: r.Layout, NoHeader: r.NoHeader, Expected: r.expected, HasResult: r.Result != "", Results: r.results,
		Aside:  func(name string) bool { return r.lists(aside, name) },
		Ragged: r.ragged, Partial: r.Partial,
	}
	for _, names := range r.Columns {
		hints.Parameters += 1 + strings.Count(names, ",")
	}
	if r.Model == nil {
		return hints
	}
	hints.Parameters = len(r.Model.Inputs())
	for _, p := range r.Model.Written() {
		hints.Names = append(hints.Names, r.Model.Parameters[p].Name)
	}
	hints.IsFeature = func(name string) bool {
		p, _ := r.parameter(name)
		return p >= 0 && r.Model.Parameters[p].Feature && !r.Model.Parameters[p].Hidden
	}
	var owners map[string][]int
	hints.Owners = func(text string) []int {
		if owners == nil {
			owners = r.valueOwners()
		}
		return owners[r.key(text)]
	}
	return hints
}

// valueOwners returns, by the key of a value's name, alias or member, the inputs that have it.
func (r *reader) valueOwners() map[string][]int {
	owners := map[string][]int{}
	for p, parameter := range r.Model.Inputs() {
		for v, value := range parameter.Values {
			for _, name := range slices.Concat([]string{value.Name, r.Model.Label(p, model.Code(v))}, value.Aliases, value.Members) {
				if key := r.key(name); key != "" && !slices.Contains(owners[key][max(len(owners[key])-1, 0):], p) {
					owners[key] = append(owners[key], p)
				}
			}
		}
	}
	return owners
}
