package kconfig

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/signs"
)

// matcher finds the option behind each input of a model.
type matcher struct {
	*tabulator
	folded map[string]int // the options, by the model's key
	// hasModuleFeature holds, by option, whether the model has a feature for its m.
	hasModuleFeature map[int]bool
	// These name the parameters that a reader should hear of.
	unlisted, alwaysOn, modules, texts []string
}

// addModelColumns makes a column for each input.
func (t *tabulator) addModelColumns() error {
	if err := t.Model.Validate(); err != nil {
		return err
	}
	m := &matcher{tabulator: t, folded: map[string]int{}, hasModuleFeature: map[int]bool{}}
	for i, o := range t.options {
		m.folded[t.Model.Key(o.name)] = i
	}
	inputs := t.Model.Inputs()
	var listed int
	t.naming, listed = bestNaming(t.Model.Names()[:len(inputs)], func(option string) bool { return m.index(option) >= 0 })
	if listed == 0 {
		err := fmt.Errorf("%s: no option is a parameter of %s: the files have names such as %s, and the model such as %s",
			t.grid.Name(), words.Printable(t.Model.Name), words.Quote(t.options[0].name), words.Quote(inputs[len(inputs)-1].Name))
		return grid.NoSuite{Err: err, Reason: "configurations without the model's parameters"}
	}
	if err := m.checkEncoding(); err != nil {
		return err
	}
	t.columns = make([]column, len(inputs))
	for p := range inputs {
		t.columns[p] = m.derivedColumn(&inputs[p])
	}
	required := requiredFeatures(t.Model)
	for p := range inputs {
		if t.columns[p].cell == nil {
			t.columns[p] = m.ownColumn(p, required[p])
		}
	}
	m.explain()
	return nil
}

// index returns that of an option, or -1.
func (m *matcher) index(option string) int {
	if i, found := m.indexes[option]; found {
		return i
	}
	if i, found := m.folded[m.Model.Key(option)]; found {
		return i
	}
	return -1
}

func (m *matcher) optionOf(parameter string) int { return m.index(m.naming.option(parameter)) }

// checkEncoding refuses a model with LVAT's two features for an option, X and X_m, where the second would always seem off.
func (m *matcher) checkEncoding() error {
	for _, p := range m.Model.Inputs() {
		name, isSecond := strings.CutSuffix(p.Name, "_m")
		if isSecond && p.Feature && m.optionOf(p.Name) < 0 && m.optionOf(name) >= 0 {
			return fmt.Errorf("%s has both %s and %s, and it is unclear what y and m make of them; Kconfig files need a model with one feature for an option, or with X and X%s",
				words.Printable(m.Model.Name), words.Quote(name), words.Quote(p.Name), moduleSuffix)
		}
	}
	return nil
}

// derivedColumn is for a feature that stands for one value of an option: X_MODULE, or X=64. For any other, it has no cell.
func (m *matcher) derivedColumn(p *model.Parameter) column {
	if !p.Feature || m.optionOf(p.Name) >= 0 {
		return column{}
	}
	name, wanted, isValue := strings.Cut(p.Name, "=")
	if !isValue {
		name, wanted = strings.TrimSuffix(p.Name, moduleSuffix), module
	}
	i := m.optionOf(name)
	if i < 0 {
		return column{}
	}
	m.hasModuleFeature[i] = m.hasModuleFeature[i] || !isValue
	wanted = strings.Trim(wanted, `"`)
	return column{name: p.Name, option: i, cell: func(value string) string { return switchCell(unquote(value) == wanted) }}
}

func switchCell(on bool) string {
	if on {
		return yes
	}
	return no
}

// ownColumn is for a parameter that is an option. It is required if a rule of its own says that it is on.
func (m *matcher) ownColumn(p int, required bool) column {
	parameter := &m.Model.Parameters[p]
	c := column{name: parameter.Name, option: m.optionOf(parameter.Name)}
	var o option
	if c.option >= 0 {
		o = m.options[c.option]
	}
	// The root of a feature model is no option, so Kconfig never lists it, though a file that tway wrote does.
	isOption := o.inGenerated || c.option >= 0 && !slices.ContainsFunc(m.Among, func(c *grid.Config) bool { return c.Generated })
	switch {
	case required && !isOption:
		c.fixed = yes
		m.alwaysOn = append(m.alwaysOn, c.name)
	case c.option < 0:
		m.unlisted = append(m.unlisted, c.name)
	}
	if parameter.Feature {
		c.cell = m.featureCell(c, o)
	} else {
		c.cell = m.valueCell(p, o)
	}
	return c
}

func (m *matcher) featureCell(c column, o option) func(value string) string {
	if m.hasModuleFeature[c.option] {
		return func(value string) string { return switchCell(value != no && value != module) }
	}
	if o.hasModule {
		m.modules = append(m.modules, c.name)
	}
	if o.hasText {
		m.texts = append(m.texts, c.name)
	}
	return func(value string) string { return switchCell(value != no) }
}

// valueCell is for a parameter with values of its own, which may have other words for y and n.
func (m *matcher) valueCell(p int, o option) func(value string) string {
	labels := m.Model.Labels(p)
	on, isSwitch := signs.OnAmong(labels)
	_, knowsNo := m.Model.Matcher(p).Match(no)
	return func(value string) string {
		switch {
		case value == no && !knowsNo && (o.hasText || !isSwitch):
			return "" // an option without a value, for which the model has none
		case value == no && !knowsNo:
			return labels[1-on]
		case value == yes && isSwitch:
			return labels[on]
		}
		return plainCell(value)
	}
}

// requiredFeatures returns those that a rule about them alone turns on.
func requiredFeatures(m *model.Model) map[int]bool {
	required := map[int]bool{}
	for r := range m.Rules {
		e := &m.Rules[r].Expr
		if len(e.Parameters) == 1 && m.Parameters[e.Parameters[0]].Feature && !e.Holds[model.Off] {
			required[e.Parameters[0]] = true
		}
	}
	return required
}

// explain tells how the options became parameters.
func (m *matcher) explain() {
	const shown = 5
	tell := func(names []string, what string) {
		if len(names) > 0 {
			m.decide(remedy.Ask("%s: %s", what, words.Printable(words.List(names, shown))))
		}
	}
	used := map[int]bool{}
	for _, c := range m.columns {
		used[c.option] = true
	}
	var outside []string
	for i, o := range m.options {
		if !used[i] {
			outside = append(outside, o.name)
		}
	}
	tell(outside, "options that are no parameters of the model are not measured")
	tell(m.unlisted, "no file lists these parameters")
	tell(m.alwaysOn, "features that are no options, and that the model requires, are on")
	tell(m.modules, "m counts as on where the model has no feature for it")
	tell(m.texts, "any number or text counts as on")

	// Few names in common on one side are usual: a model of some options, or a small configuration.
	isForeign := 2*len(outside) > len(m.options) && 2*len(m.unlisted) > len(m.columns)
	mayBeOff := slices.ContainsFunc(lists.Map(m.Among, m.absent), func(a Absent) bool { return a == AbsentOff })
	if isForeign && mayBeOff && m.Absent == "" {
		m.doubt(remedy.Ask("most options of %s are not in the model, and most of its parameters are in no file, so it may be of another program or version", m.grid.Name()).
			With(remedy.Absent.Set(string(AbsentOff), "if those parameters are off"), remedy.Absent.Set(string(AbsentUnknown), "if they should earn nothing")))
	}
}
