package model_test

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"github.com/tway/tway/model"
)

// products lists the valid tests of a feature model, by backtracking over all its parameters.
// Each is the names of the inputs that are on, and is listed once for each way to fill the hidden ones.
func products(m *model.Model) []string {
	var found []string
	test := slices.Repeat([]model.Code{model.Empty}, len(m.Parameters))
	var fill func(p int)
	fill = func(p int) {
		if slices.ContainsFunc(m.Rules, func(r model.Rule) bool { return r.Expr.Eval(test) == model.False }) {
			return
		}
		if p == len(test) {
			var on []string
			for i, input := range m.Inputs() {
				if test[i] == model.On {
					on = append(on, input.Name)
				}
			}
			found = append(found, "{"+strings.Join(on, ",")+"}")
			return
		}
		for _, test[p] = range []model.Code{model.Off, model.On} {
			fill(p + 1)
		}
		test[p] = model.Empty
	}
	fill(0)
	return found
}

// featureCase is a text, in which " / " ends a line, with its products or a part of its error.
type featureCase struct{ name, text, want string }

func checkFeatureCases(t *testing.T, cases []featureCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			m, err := model.Parse(strings.ReplaceAll(c.text, " / ", "\n"))
			if err != nil {
				if c.want[0] == '{' || !strings.Contains(err.Error(), c.want) {
					t.Fatalf("got %v, want %s", err, c.want)
				}
				return
			}
			if err := m.Validate(); err != nil {
				t.Fatal(err)
			}
			got := strings.Join(slices.Compact(products(m)), " ")
			if len(m.Warnings) > 0 {
				got += " warned"
			}
			if got != c.want {
				t.Errorf("\n got %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestDIMACS(t *testing.T) {
	checkFeatureCases(t, []featureCase{
		{"no names", "p cnf 2 1 / 1 -2 0", "{} {x1} {x1,x2}"},
		{"names", "c 1 A / c 2 Big B / p cnf 2 1 / 1 2 0", "{Big B} {A} {A,Big B}"},
		{"other spellings", "c var 1 = A / c 2: B / c 3 Query string / p cnf 3 3 / 1 0 2 0 3 0", "{A,B,Query string}"},
		{"types", "c 1 SUSv2 bool / c 2 N nonbool 0 / p cnf 2 2 / 1 0 2 0", "{SUSv2,N}"},
		{"a name that a tool made up", "c 1 _X1 / p cnf 1 1 / 1 0", "{_X1} warned"},
		{"a variable of Tseitin's", "c 1 Tseitin_Variable_1 / p cnf 1 1 / 1 0", "{Tseitin_Variable_1} warned"},
		{"names that differ in case", "c 1 a / c 2 A / p cnf 2 2 / 1 0 / -2 0", "{a}"},
		{"a made-up variable", "c 1$ T / c 2 A / c 3 B / p cnf 3 2 / -2 1 0 / -1 3 0", "{} {B} {A,B}"},
		{"show", "p cnf 3 2 / c p show 3 0 / c p show 1 0 / -1 2 0 / -2 3 0", "{} {x3} {x1,x3}"},
		{"ind overrules the dollar", "c ind 1 0 / c 1$ T / c 2 A / p cnf 2 0", "{} {T}"},
		{"some names", "c 2 A / p cnf 2 1 / -1 0", "{} {A} warned"},
		{"prose", "c 100 variables at most / c index of 2 / p cnf 1 0", "{} {x1}"},
		{"a clause over lines, and SATLIB's end", "p cnf 2 1 / 1 / \t2 0 / % / 0", "{x2} {x1} {x1,x2}"},
		{"no last zero", "p cnf 1 1 / 1", "{x1} warned"},
		{"more clauses", "p cnf 1 0 / 1 0", "{x1} warned"},
		{"cut short", "p cnf 2 2 / 1 0", "model:1:1: this line declares 2 clauses, but the file has 1"},
		{"beyond the variables", "p cnf 2 1 / 1 -3 0", "model:2:3: -3 is no variable"},
		{"shown beyond the variables", "p cnf 2 0 / c p show 3 0", "model:2:10: 3 is no variable"},
		{"nothing shown", "p cnf 2 0 / c p show 0", "nothing to cover"},
		{"XOR", "p cnf 2 1 / x1 2 0", "model:2:1: expected a clause"},
		{"weights", "p wcnf 2 1 9 / 3 1 0", "only plain clauses"},
		{"two names", "c 1 A / c 1 B / p cnf 1 0", "model:2:5: variable 1 is already called"},
		{"one name twice", "c 1 A / c 2 A / p cnf 2 0", "already defined on line 1"},
		{"too many", "p cnf 999999999 0", "may have up to"},
	})
}

func TestAClauseIsARuleWithNames(t *testing.T) {
	rule := parse(t, "c 1 NET\nc 2 IPV6\np cnf 2 1\n\n1 -2 0\n").Rules[0]
	if rule.Text != "NET | !IPV6" || rule.Line != 5 {
		t.Errorf("line %d: %s", rule.Line, rule.Text)
	}
}

const (
	uvlRoot  = "features /  R {abstract} / "
	uvlThree = uvlRoot + "  optional /    A /    B /    C / constraints /  "
)

func TestUVL(t *testing.T) {
	checkFeatureCases(t, []featureCase{
		{"groups", "features /  R /   mandatory /    M /   optional /    O /     alternative /      A /      B", "{R,M} {R,M,O,B} {R,M,O,A}"},
		{"or", uvlRoot + "  or /    A /    B", "{B} {A} {A,B}"},
		{"two groups of a kind", uvlRoot + "  alternative /    A /   alternative /    B /    C", "{A,C} {A,B}"},
		{"abstract", uvlRoot + "  optional /    A {abstract false} /    B {x 1, abstract true} /    C {x {abstract}}", "{} {C} {A} {A,C}"},
		{"the rest of the language", "/* a / b */ // c / namespace N.S /  / include /  Boolean.group-cardinality / features // d / \tBoolean \"R 1\" {n 'a, }', v [1.5, -2], / s \"//\"}",
			"{R 1}"},
		{"a namespace in a constraint", "namespace N / features /  R /   optional /    A / constraints /  N.A", "{R,A}"},
		{"constraints as attributes", uvlRoot + "  optional /    A {constraint A => B} /    B {constraints [B => C, !C | A]} /    C", "{} {A,B,C}"},
		{"and before or", uvlThree + "A | B & !C /  !A", "{B}"},
		{"or before implication", uvlThree + "A | B => C /  !C", "{}"},
		{"implication before equivalence", uvlThree + "A <=> B => C /  !A", "{B}"},
		{"a chain", uvlThree + "A => B => C /  !C", "{A} warned"},
		{"brackets over lines", uvlThree + "!!(A & / \"B\") & C", "{A,B,C}"},
		{"imports", "imports /  sub as s / features /  s.R", "model:2:2: imports are not read"},
		{"a type", uvlRoot + "  optional /    Integer N", "model:4:4: this feature has the type Integer"},
		{"copies", "features /  R cardinality [1..2]", "model:2:4: this makes copies"},
		{"arithmetic", uvlThree + "sum(price) < 3", "model:8:13: this compares"},
		{"a misspelling", "features /  Radio / constraints /  Radoi", `model:4:2: no feature named "Radoi"; did you mean "Radio"?`},
		{"no group", "features /  R /   A", "model:3:3: expected a group"},
		{"no feature", uvlRoot + "  or /    optional /     A", "model:4:4: expected a feature"},
		{"an empty group", uvlRoot + "  or", "model:3:3: this group has no features"},
		{"two roots", "features /  A /  B", "model:3:2: a model has one root"},
		{"uneven lines", uvlRoot + "  or /      A /    B", "model:5:4: this line is indented unlike line 4"},
		{"a constraint below another", uvlThree + "A /   B", "model:9:3: this line is indented too far"},
		{"an open bracket", "features /  R {abstract", "model:2:4: this { is not closed"},
		{"a lost comma", "features /  R {x 1 abstract}", "expected a comma before abstract"},
		{"a name with a space", "features /  My car", "needs quotes"},
		{"too few", uvlRoot + "  [2] /    A", "model:3:3: this group needs at least 2"},
		{"doubling", uvlThree + "A" + strings.Repeat(" <=> B", 40), "split them into smaller ones"},
	})
}

func uvlGroup(kind string, size int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "features\n R\n  optional\n   P\n    %s\n", kind)
	for i := range size {
		fmt.Fprintf(&text, "     F%d\n", i)
	}
	return text.String()
}

// Each product must be listed once, or the count of valid tests would depend on the counters.
func TestCardinalitiesAllowJustTheirProducts(t *testing.T) {
	for size := 1; size <= 7; size++ {
		for least := 0; least <= size; least++ {
			for most := least; most <= size+1; most++ {
				want := 1 // without the parent
				for set := range uint(1) << size {
					if on := bits.OnesCount(set); least <= on && on <= most {
						want++
					}
				}
				got := products(parse(t, uvlGroup(fmt.Sprintf("[%d..%d]", least, most), size)))
				isWrong := func(product string) bool {
					on := strings.Count(product, "F")
					return product != "{R}" && (on < least || on > most)
				}
				if len(got) != want || len(slices.Compact(got)) != want || slices.ContainsFunc(got, isWrong) {
					t.Fatalf("[%d..%d] of %d: %d products, want %d", least, most, size, len(got), want)
				}
			}
		}
	}
}

func countTerms(e model.Expr) int {
	terms := 1
	for _, arg := range e.Args {
		terms += countTerms(arg)
	}
	return terms
}

func TestLargeGroupsStaySmall(t *testing.T) {
	const size = 5000
	for _, kind := range []string{"alternative", "[2..3]", "[4998..*]"} {
		terms := 0
		for _, rule := range parse(t, uvlGroup(kind, size)).Rules {
			terms += countTerms(rule.Expr)
		}
		if terms > 100*size {
			t.Errorf("%s: %d terms", kind, terms)
		}
	}
}

func featureIDE(features, rules string) string {
	return `<?xml version="1.0"?><featureModel><properties/><struct>` + features + `</struct><constraints>` + rules + `</constraints></featureModel>`
}

const featureIDEThree = `<and name="R" abstract="true"><feature name="A"/><feature name="B"/><feature name="C"/></and>`

func TestFeatureIDE(t *testing.T) {
	rule := func(formula string) string {
		names := strings.NewReplacer("A", "<var>A</var>", "B", "<var> B </var>", "C", "<var>C</var>")
		return featureIDE(featureIDEThree, "<rule><description>x</description>"+names.Replace(formula)+"</rule>")
	}
	checkFeatureCases(t, []featureCase{
		{"and", featureIDE(`<and name="R"><graphics key="k"/><feature name="M" mandatory="true"/><feature name="H" hidden="true"/></and>`, ""), "{R,M} {R,M,H}"},
		{"mandatory in a choice", featureIDE(`<alt name="R" abstract="true"><feature name="A" mandatory="true"/><feature name="B" mandatory="true"/></alt>`, ""), "{B} {A}"},
		{"or", featureIDE(`<or name="R" abstract="true"><feature name="A"/><alt name="B"/></or>`, ""), "{B} {A} {A,B}"},
		{"formulas", rule("<conj><imp>AB</imp><eq>B<not>C</not></eq><disj>AC</disj></conj>"), "{C} {A,B}"},
		{"at most one", rule("<atmost1>ABC</atmost1>"), "{} {C} {B} {A}"},
		{"an unknown formula", rule("<xor>AB</xor>"), "but found <xor>"},
		{"too many operands", rule("<imp>ABC</imp>"), "<imp> cannot have 3 operands"},
		{"two formulas", rule("AB"), "one formula"},
		{"an unknown feature", rule("<var>Z</var>"), `no feature named "Z"`},
		{"an unknown element", featureIDE(`<and name="R"><xor name="A"/></and>`, ""), "model:1:71: expected <feature>"},
		{"no name", featureIDE(`<feature/>`, ""), "has no name"},
		{"no Boolean", featureIDE(`<feature name="R" abstract="yes"/>`, ""), `abstract must be "true" or "false"`},
		{"cut short", featureIDE(featureIDEThree, "")[:120], "not valid FeatureIDE XML"},
	})
}

func TestPICTMayUseTheseWords(t *testing.T) {
	for _, text := range []string{"features: a, b\n", "namespace: a, b\n", "c: 1, 2\np: cnf, dnf\n"} {
		if m := parse(t, text); m.Parameters[0].Feature {
			t.Errorf("%q is read as a feature model", text)
		}
	}
}

func checkFeatureParse(t *testing.T, text string) {
	if m, err := model.Parse(text); err == nil && len(m.Parameters) < 100 {
		if err := m.Validate(); err != nil {
			t.Error(err)
		}
	}
	checkParse(t, text)
}

func FuzzDIMACS(f *testing.F) {
	f.Add("c 1 A\nc 2$ B bool\np cnf 3 2\nc p show 1 3 0\n1 -2 0\n3\n-1 0\n%\n")
	f.Fuzz(checkFeatureParse)
}

func FuzzUVL(f *testing.F) {
	f.Add(strings.ReplaceAll("namespace N / "+uvlThree+`!(A & "B") => C <=> N.A // x`, " / ", "\n"))
	f.Add(uvlGroup("[2..3]", 5) + "     G {a 'x', constraints [G | F1], b {c [1]}} /* y */\n")
	f.Fuzz(checkFeatureParse)
}

func FuzzFeatureIDE(f *testing.F) {
	f.Add(featureIDE(featureIDEThree, "<rule><eq><var>A</var><not><var>B</var></not></eq></rule>"))
	f.Add(featureIDE(`<alt name="R"><or name="A" mandatory="true"><feature name="B"/></or></alt>`, "<rule><atmost1><var>A</var></atmost1></rule>"))
	f.Fuzz(checkFeatureParse)
}
