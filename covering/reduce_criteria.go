package covering

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/covering/internal/cost"
	"github.com/tway/tway/covering/internal/problem"
	"github.com/tway/tway/covering/internal/setcover"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
)

// findItems turns the criteria into the items that candidates cover.
func (r *reducer) findItems() error {
	for strength := r.options.Strength; strength > 0; strength-- {
		items, err := r.tupleItems(strength)
		if err != nil {
			return err
		}
		r.addCriterion(words.Tuples(strength), items)
		// A smaller tuple lies in a larger one, unless a row has too few filled cells.
		if !anyPartial(r.tests, len(r.layout.Sizes)) {
			break
		}
	}
	if r.options.ByClasses {
		keys := func(candidate int) []string { return []string{r.combinationKey(candidate)} }
		r.addCriterion("combinations", setcover.NewListed(len(r.rows), keys))
	}
	for _, column := range r.options.ByColumns {
		keys := func(candidate int) []string { return r.listedKeys(candidate, column) }
		r.addCriterion("items of "+r.suite.Columns[column].Name, setcover.NewListed(len(r.rows), keys))
	}
	for c, column := range r.suite.Columns {
		if column.Decoration {
			r.preserveDecoration(c)
		}
	}
	return nil
}

// preserveDecoration keeps a job with a key such as "coverage", since a step would otherwise never run again.
// To keep each of its values would keep every job that has a name of its own.
func (r *reducer) preserveDecoration(column int) {
	lacksIt := func(row int) bool { return r.suite.Text(row, column) == "" }
	if !slices.ContainsFunc(r.rows, lacksIt) {
		return
	}
	name := r.suite.Columns[column].Name
	keys := func(candidate int) []string {
		if lacksIt(r.rows[candidate]) {
			return nil
		}
		return []string{name}
	}
	r.addCriterion("job with "+name, setcover.NewListed(len(r.rows), keys))
}

func (r *reducer) addCriterion(name string, items setcover.Items) {
	r.names = append(r.names, name)
	r.items = append(r.items, items)
}

func (r *reducer) tupleItems(strength int) (setcover.Items, error) {
	sizes := problem.SizesOf(r.layout, r.layout.Order)
	count := tuples.Total[float64](sizes, strength)
	work := float64(len(r.rows)) * tuples.Choose(len(sizes), strength)
	if count > cost.MaxTableTuples || work > cost.MaxReduceWork || !tuples.CanRank(sizes, strength) {
		return nil, fmt.Errorf("%w: %s with %.2g tuples of strength %d; lower the strength or leave out parameters",
			ErrTooBig, words.Count(len(r.rows), "test"), count, strength)
	}
	items := setcover.NewTuples(tuples.NewRanking(r.layout.Order, sizes, strength), r.tests)
	items.MaskNegatives(r.layout)
	return items, nil
}

func anyPartial(tests [][]model.Code, inputs int) bool {
	return slices.ContainsFunc(tests, func(test []model.Code) bool { return problem.IsPartial(test, inputs) })
}

// combinationKey is the same for candidates with the same values or classes. A cell that fits no class stands for itself.
func (r *reducer) combinationKey(candidate int) string {
	m := r.suite.Model
	inputs := r.tests[candidate][:len(m.Inputs())]
	key := model.CodesKey(inputs)
	for c, column := range r.suite.Columns {
		isInput := column.Role == coded.Parameter && column.Parameter < len(inputs)
		if isInput && inputs[column.Parameter] == model.Empty {
			key += "\x00" + m.Key(r.suite.Text(r.rows[candidate], c))
		}
	}
	return key
}

// listedKeys returns a key for each item that a candidate lists in a column.
func (r *reducer) listedKeys(candidate, column int) (keys []string) {
	isSeparator := func(c rune) bool { return strings.ContainsRune(",;|\r\n", c) }
	for item := range strings.FieldsFuncSeq(r.suite.Text(r.rows[candidate], column), isSeparator) {
		if key := r.suite.Model.Key(item); key != "" {
			keys = append(keys, key)
		}
	}
	return keys
}
