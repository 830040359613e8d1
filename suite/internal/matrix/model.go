package matrix

import (
	"maps"
	"slices"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
)

// Model returns the model of one matrix, or of several together. It has every value that they declare or run,
// and a rule for each exclusion. A job that runs is valid, whatever excludes it.
// The parameters that ignored reports are left out, and so are the exclusions that name them.
func Model(name string, matrices []*Matrix, ignored func(parameter string) bool) *model.Model {
	b := builder{model: &model.Model{Name: name}, indexes: map[string]int{}}
	for _, m := range matrices {
		for _, parameter := range m.Parameters {
			if !ignored(parameter.Name) {
				b.addParameter(parameter, m)
			}
		}
	}
	var tests [][]model.Code
	for _, m := range matrices {
		tests = append(tests, lists.Map(m.ValidJobs(), b.encode)...)
		for _, exclusion := range m.Exclusions {
			b.addRule(exclusion)
		}
	}
	b.allow(distinct(lists.Filter(tests, b.isRuledOut)))
	return b.model
}

func distinct(tests [][]model.Code) [][]model.Code {
	slices.SortFunc(tests, slices.Compare)
	return slices.CompactFunc(tests, slices.Equal)
}

type builder struct {
	model *model.Model
	// indexes finds a parameter by its name, and codes, by parameter, a value by its key.
	indexes map[string]int
	codes   []map[string]model.Code
	// conditions are those of the rules, with no exceptions.
	conditions []*model.Expr
}

func keyOf(value string) string { return words.Key(value, true) }

func (b *builder) addParameter(parameter Parameter, m *Matrix) {
	p, known := b.indexes[parameter.Name]
	if !known {
		p = len(b.codes)
		b.indexes[parameter.Name] = p
		b.codes = append(b.codes, map[string]model.Code{})
		b.model.Parameters = append(b.model.Parameters, model.Parameter{Name: parameter.Name, Text: true, Line: m.Line})
	}
	for _, value := range parameter.Declared {
		b.addValue(p, value)
	}
	for _, job := range m.ValidJobs() {
		if value, has := job.Values[parameter.Name]; has {
			b.addValue(p, value)
		}
	}
}

func (b *builder) addValue(p int, value string) {
	key := keyOf(value)
	if _, known := b.codes[p][key]; known {
		return
	}
	parameter := &b.model.Parameters[p]
	b.codes[p][key] = model.Code(len(parameter.Values))
	parameter.Values = append(parameter.Values, model.Value{Name: key})
}

// encode reads a key that the job lacks as "", if that is a value, since the job's steps see no difference.
func (b *builder) encode(job Job) []model.Code {
	test := make([]model.Code, len(b.codes))
	for p, parameter := range b.model.Parameters {
		code, known := b.codes[p][keyOf(job.Values[parameter.Name])]
		if !known {
			code = model.Empty
		}
		test[p] = code
	}
	return test
}

// isAmong is the condition that a parameter has one of some values.
func (b *builder) isAmong(p int, codes ...model.Code) model.Expr {
	among := make([]bool, len(b.codes[p]))
	for _, code := range codes {
		among[code] = true
	}
	return b.model.Table([]int{p}, func(values []model.Code) bool { return among[values[0]] })
}

func (b *builder) addRule(exclusion Exclusion) {
	var conditions []model.Expr
	for _, name := range slices.Sorted(maps.Keys(exclusion.Matches)) {
		p, known := b.indexes[name]
		if !known {
			return
		}
		codes := lists.Map(exclusion.Matches[name], func(value string) model.Code { return b.codes[p][keyOf(value)] })
		conditions = append(conditions, b.isAmong(p, codes...))
	}
	rule := model.Rule{Text: exclusion.Text, Line: exclusion.Line, Expr: model.Not(model.And(conditions...))}
	b.model.Rules = append(b.model.Rules, rule)
	b.conditions = append(b.conditions, &rule.Expr)
}

// isRuledOut reports whether the rules forbid a test, however its empty cells are filled.
func (b *builder) isRuledOut(test []model.Code) bool {
	const mostChecks = 100_000 // of a rule, far more than any matrix that CI would run needs
	checks := mostChecks
	return !b.canComplete(slices.Clone(test), b.conditions, &checks)
}

// canComplete backtracks over the empty cells that some conditions need, and gives up when it has no checks left.
func (b *builder) canComplete(test []model.Code, conditions []*model.Expr, checks *int) bool {
	*checks -= len(conditions)
	var open []*model.Expr
	for _, condition := range conditions {
		switch condition.Eval(test) {
		case model.False:
			return false
		case model.Unknown:
			open = append(open, condition)
		}
	}
	if len(open) == 0 {
		return true
	}
	scope := open[0].Scope()
	p := scope[slices.IndexFunc(scope, func(p int) bool { return test[p] == model.Empty })]
	for code := 0; code < len(b.codes[p]) && *checks > 0; code++ {
		test[p] = model.Code(code)
		if b.canComplete(test, open, checks) {
			return true
		}
	}
	test[p] = model.Empty
	return false
}

// allow makes each test an exception to the rules that it may break.
func (b *builder) allow(tests [][]model.Code) {
	conditions := lists.Map(tests, b.isTest)
	for r := range b.model.Rules {
		rule := &b.model.Rules[r]
		alternatives := []model.Expr{rule.Expr}
		for i, test := range tests {
			if rule.Expr.Eval(test) != model.True {
				alternatives = append(alternatives, conditions[i])
			}
		}
		if len(alternatives) > 1 {
			rule.Expr = model.Or(alternatives...)
			rule.Text += ", but for " + words.Count(len(alternatives)-1, "included job")
		}
	}
}

// isTest is the condition that a test's filled cells all hold.
func (b *builder) isTest(test []model.Code) model.Expr {
	var conditions []model.Expr
	for p, code := range test {
		if code != model.Empty {
			conditions = append(conditions, b.isAmong(p, code))
		}
	}
	return model.And(conditions...)
}
