package model

import (
	"fmt"
	"strings"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
)

// featureTree is a feature diagram, as UVL and FeatureIDE write it. Its rules
// are those of Batory's "Feature Models, Grammars, and Propositional Formulas".
type featureTree struct {
	*source
	features []feature // the root comes first
	groups   []featureGroup

	// The rest is set by build.
	literals []literal
	indexes  map[string]int  // of the features, by spelling
	taken    map[string]bool // the keys of all parameters, once one is made up
	size     int             // of the rules that are larger than their text
}

// featureGroup is some children of a feature, with how many of them go with it.
type featureGroup struct {
	at          int
	parent      int
	children    []int
	least, most int // of which the latter may be anyNumber
	// mandatory is set if every child goes with the parent, whatever least and most say.
	mandatory bool
}

// anyNumber is more than any group has.
const anyNumber = MaxParameters + MaxHidden

func (t *featureTree) secondRoot(at int) error {
	return t.errorAt(at, "a model has one root feature; put this one in a group below the first")
}

// add adds a feature, and returns its index.
func (t *featureTree) add(f feature) int {
	t.features = append(t.features, f)
	return len(t.features) - 1
}

// build makes the parameters, and the rules that the tree itself states.
func (t *featureTree) build() (err error) {
	if t.literals, err = t.addFeatures(t.features); err != nil {
		return err
	}
	t.indexes = make(map[string]int, len(t.features))
	for i, f := range t.features {
		t.indexes[spelling(f.name.text)] = i
	}
	t.require(t.features[0].name.at, t.literals[0][On], t.name(0)+" is the root, and always on")
	for _, g := range t.groups {
		t.tieToParent(g)
		if err := t.limit(g); err != nil {
			return err
		}
	}
	return nil
}

func (t *featureTree) name(f int) string { return t.features[f].name.text }

func (t *featureTree) require(at int, e Expr, text string) {
	t.model.Rules = append(t.model.Rules, Rule{Text: text, Line: t.lineOf(at), Expr: e})
}

func (t *featureTree) tieToParent(g featureGroup) {
	parent := t.literals[g.parent]
	for _, c := range g.children {
		child, at := t.literals[c], t.features[c].name.at
		t.require(at, Or(child[Off], parent[On]), t.name(c)+" needs its parent "+t.name(g.parent))
		if g.mandatory {
			t.require(at, Or(parent[Off], child[On]), t.name(c)+" is mandatory in "+t.name(g.parent))
		}
	}
}

// limit adds the rules on how many children are on.
func (t *featureTree) limit(g featureGroup) error {
	if g.mandatory || len(g.children) == 0 {
		return nil
	}
	if g.least > len(g.children) {
		return t.errorAt(g.at, "this group needs at least %d of its features, but has only %d", g.least, len(g.children))
	}
	const shown = 8
	names := words.List(lists.Map(g.children, t.name), shown)
	ons := lists.Map(g.children, func(c int) literal { return t.literals[c] })
	offs := lists.Map(ons, literal.negated)
	if g.least > 0 {
		text := fmt.Sprintf("%s needs at least %d of %s", t.name(g.parent), g.least, names)
		enough, err := t.atMost(len(offs)-g.least, offs, span{text, g.at})
		if err != nil {
			return err
		}
		t.require(g.at, Or(t.literals[g.parent][Off], enough), text)
	}
	if g.most < len(ons) {
		text := fmt.Sprintf("%s allows at most %d of %s", t.name(g.parent), g.most, names)
		few, err := t.atMost(g.most, ons, span{text, g.at})
		if err != nil {
			return err
		}
		t.require(g.at, few, text)
	}
	return nil
}

// selected is the condition that the feature which a constraint names is on.
func (t *featureTree) selected(name span) (Expr, error) {
	if f, found := t.indexes[spelling(name.text)]; found {
		return t.literals[f][On], nil
	}
	names := lists.Map(t.features, func(f feature) string { return f.name.text })
	return Expr{}, t.errorAt(name.at, "no feature named %s; %s", words.Quote(name.text), words.Suggest(name.text, names))
}

// grow counts what rules hold beyond their text, within a limit for the whole model.
func (t *featureTree) grow(at, size int) error {
	const maxSize = 1 << 22
	t.size += size
	if t.size > maxSize {
		return t.errorAt(at, "written out, the equivalences and cardinalities up to here have over %s terms; split them into smaller ones", words.Number(maxSize))
	}
	return nil
}

// equivalence holds both sides twice, so a chain of them doubles at every link.
func (t *featureTree) equivalence(at int, a, b Expr) (Expr, error) {
	return equivalent(a, b), t.grow(at, a.size()+b.size())
}

// constraintText is a constraint on one line.
func constraintText(text string) string { return strings.Join(strings.Fields(text), " ") }
