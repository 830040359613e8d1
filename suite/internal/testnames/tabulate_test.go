package testnames

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/gridtest"
	"github.com/tway/tway/table"
)

func casesNamed(names ...string) []grid.Case {
	return lists.Map(names, func(name string) grid.Case { return grid.Case{File: "run", Name: name, Outcome: "passed"} })
}

// pytestCases are those of the function t.
func pytestCases(ids ...string) []grid.Case {
	return casesNamed(lists.Map(ids, func(id string) string { return "t[" + id + "]" })...)
}

// valuesOf leaves out the names and results.
func valuesOf(g *grid.Grid) [][]string {
	end := slices.Index(g.Uses, grid.Outcome)
	return lists.Map(gridtest.Cells(g), func(cells []string) []string { return lists.Map(cells[1:end], table.Plain) })
}

// describe shows each grid as "title: a|b; 1|2", with a "?" if it is in doubt.
func describe(file grid.File, err error) string {
	if err != nil {
		return err.Error()
	}
	return strings.Join(lists.Map(file.Grids, func(g *grid.Grid) string {
		rows := slices.Concat([][]string{g.Header[1:slices.Index(g.Uses, grid.Outcome)]}, valuesOf(g))
		lines := lists.Map(rows, func(row []string) string { return strings.Join(row, "|") })
		return g.Title + strings.Repeat("?", len(g.Doubts)) + ": " + strings.Join(lines, "; ")
	}), "\n")
}

func withModel(t *testing.T, text string, patterns ...string) Options {
	m, err := model.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return Options{Patterns: patterns, Model: m, Knows: func(parameter, value string) bool {
		p, err := m.Find(parameter)
		if err != nil {
			return true
		}
		_, known := m.Matcher(p).Match(value)
		return known
	}}
}

func TestPytestIDs(t *testing.T) {
	for ids, want := range map[string]string{
		"a-x a-y a-b-x a-b-y":                   "a|x; a|y; a-b|x; a-b|y",
		"P(x=1)-a P(x=2)-b":                     "P(x=1)|a; P(x=2)|b",
		"%Y-%m-a %d-b":                          "%Y-%m|a; %d|b",
		"a-1 b-2":                               "a|1; b|2",
		"-inf-1 2--3 1e-05--0.5":                "-inf|1; 2|-3; 1e-05|-0.5",
		"c-x c-y non-contiguous-x":              "c|x; c|y; non-contiguous|x",
		"m8[a-s]-x f4-y":                        "m8[a-s]|x; f4|y",
		"(1j-F 2j)-D":                           "(1j|F; 2j)|D",
		"-True NA-":                             "|True; NA|",
		"-1 a-1":                                "|1; a|1",
		"2020-01-31-x 2021-12-01-y":             "2020-01-31|x; 2021-12-01|y",
		"utf-8-x utf-16-y":                      "utf-8|x; utf-16|y",
		"en-US-1 en-US-2 ja-JP-1 ja-JP-2":       "en-US|1; en-US|2; ja-JP|1; ja-JP|2",
		"1-2-x 1-2-y 3-4-x 3-4-y":               "1|2|x; 1|2|y; 3|4|x; 3|4|y",
		"-v-1 -q-2":                             "-v|1; -q|2",
		"simple with-a-dash":                    "simple; with-a-dash",
		`Z\xfcrich-\u306e a\\b-\n`:              `Zürich|の; a\b|\n`,
		`\n \\n`:                                `\n; \\n`,
		"Bern-pg Oslo-my0 Oslo-my1":             "Bern|pg; Oslo|my; Oslo|my",
		"a-1_0 a-1_1 b-True0 b-True1":           "a|1; a|1; b|True; b|True",
		"a-data0 a-data1 b-data0 b-data1":       "a|data0; a|data1; b|data0; b|data1",
		"a-data0 a-data1 b-None":                "a|data0; a|data1; b|None",
		"a-1.0 a-1.1 b-tls1_0 c-tls1_1":         "a|1.0; a|1.1; b|tls1_0; c|tls1_1",
		"a-pg b-<lambda>0 b-<lambda>1":          "a|pg; b|<lambda>0; b|<lambda>1",
		"a-b-x a-b-y c-x c-y d-e-f-g d-e-y c-g": "a-b|x; a-b|y; c|x; c|y; d-e-f|g; d-e|y; c|g",
	} {
		got := describe(Tabulate(t.Context(), pytestCases(strings.Fields(ids)...), Options{}))
		if _, rows, _ := strings.Cut(got, "; "); rows != want || !strings.HasPrefix(got, "t: arg 1") {
			t.Errorf("%s: got %s, want %s", ids, got, want)
		}
	}
}

func TestKeysInNames(t *testing.T) {
	for name, want := range map[string]string{
		"TestPay/os=mac/n=1":        "TestPay: os|n; mac|1",
		"TestPay/os=mac,_n=1":       "TestPay: os|n; mac|1",
		"TestPay/os=mac_n=1":        "TestPay: os|n; mac|1",
		"TestPay/max_n=1/max-age=2": "TestPay: max_n|max-age; 1|2",
		"TestPay/size(w=1,h=2)":     "TestPay: arg 1|w|h; size|1|2",
		"test_pay[os=mac-n=1]":      "test_pay: os|n; mac|1",
		"test_pay[chrome-n=1]":      "test_pay: arg 1|n; chrome|1",
		"pay (os='mac', n=1)":       "pay: os|n; mac|1",
		"[3] os = mac, n = 1":       "method 1: os|n; mac|1",
		"pay{os=mac; n=1}[0]":       "pay: os|n; mac|1",
		"t[size=(1, 2)-n=-1]":       "t: size|n; (1, 2)|-1",
		"t[type=text/html]":         "t: type; text/html",
		"login role=a locale=en-US": "login: role|locale; a|en-US",
		"as role=a › sees the cart": "as › sees the cart: role; a",
	} {
		if got := describe(Tabulate(t.Context(), casesNamed(name), Options{})); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestNamesOfAFunction(t *testing.T) {
	for _, c := range []struct {
		names []string
		want  string
	}{
		{[]string{"TestA/mac/pg", "TestB/x", "TestA/win/my"}, "TestA: arg 1|arg 2; mac|pg; win|my\nTestB: arg 1; x"},
		{[]string{"TestA/mac/n=1/in", "TestA/win/n=2/in"}, "TestA: arg 1|n|arg 3; mac|1|in; win|2|in"},
		{[]string{"TestA/type=text/html", "TestA/type=image/png"}, "TestA: type; text/html; image/png"},
		{[]string{"TestA/http://a/b", "TestA/http://a/c"}, "TestA: arg 1; http://a/b; http://a/c"},
		{[]string{"TestA/10.0.0.0/8", "TestA/::1/128"}, "TestA: arg 1; 10.0.0.0/8; ::1/128"},
		{[]string{"TestA/a=1&b=2", "TestA/c=1", "TestA/empty"}, "TestA: arg 1; a=1&b=2; c=1; empty"},
		{[]string{"TestA/a/x", "TestA/a/y", "TestA/b/x", "TestA/setup"}, "TestA?: arg 1|arg 2; a|x; a|y; b|x"},
		{[]string{"t[a-x]", "t[a-y]", "t[a-b-x]"}, "t?: arg 1|arg 2; a|x; a|y"},
		{[]string{"t[True-cache]", "t[True-log]", "t[False-no-cache]"}, "t?: arg 1|arg 2; True|cache; True|log"},
		{[]string{"t[no-magic]", "t[wrong-magic]", "t[odd-format]"}, "t?: arg 1|arg 2; no|magic; wrong|magic; odd|format"},
		{[]string{"t[a- ]", "t[a-]"}, `t: arg 1|arg 2; a|" "; a|`},
		{[]string{"t[n=1-mac]", "t[n=2-mac]"}, "t: n|arg 2; 1|mac; 2|mac"},
		{[]string{`N.C.M(age: 42, name: "a, b: c")`, `N.C.M(age: 1, name: "")`}, "N.C.M: age|name; 42|a, b: c; 1|"},
		{[]string{`M(42,"a\"),",',')`, `M(-1,null,[1, 2])`}, `M: arg 1|arg 2|arg 3; 42|a"),|,; -1|null|[1, 2]`},
		{[]string{`M("1")`, `M(1)`}, `M: arg 1; "1"; 1`},
		{[]string{`pay(String, int)[1] "a, b", 2`, `pay(String, int)[2] "c", 3`}, "pay: arg 1|arg 2; a, b|2; c|3"},
		{[]string{"[1] a, x", "[2] b, y", "[3] c, d, x", "[1] e"}, "method 1: arg 1|arg 2; a|x; b|y; c, d|x\nmethod 2: arg 1; e"},
		{[]string{"[1] a", "[1] b", "[2] c", "[2] d", "t[x]"}, "t: arg 1; x"},
		{[]string{"[1] U[name=a, age=1], card"}, "method 1: arg 1|arg 2; U[name=a, age=1]|card"},
	} {
		if got := describe(Tabulate(t.Context(), casesNamed(c.names...), Options{})); got != c.want {
			t.Errorf("%q:\ngot  %s\nwant %s", c.names, got, c.want)
		}
	}
}

func TestWhatRunnersRecord(t *testing.T) {
	on := func(project string) []grid.Argument {
		return []grid.Argument{{Name: "project", Value: project}, {Name: "host", Value: "ci"}}
	}
	for want, cases := range map[string][]grid.Case{
		"PayTest.pay: browser|method; chrome|card": {
			{Class: "PayTest", Name: "pay(String, String)[1]", Display: `[1] browser = "chrome", method = "card"`},
			{Class: "PayTest", Name: "start(TestInfo)", Display: "start(TestInfo)", Runner: grid.JUnit},
		},
		"C.refund: arg 1; card":           {{Class: "C", Name: "refund(String)", Display: "[1] card"}},
		"C.pay: arg 1|arg 2; chrome|card": {{Class: "C", Function: "pay", Name: "[1] chrome, card"}},
		"N.C.M: a; 1":                     {{Class: "N.C", Name: "N.C.M(a: 1)", Runner: grid.DotNet}},
		"t: os|arg 2; mac-arm|":           {{Name: "t[mac-arm-]", Arguments: []grid.Argument{{Name: "os", Value: "mac-arm"}, {}}}},
		"login: role|project; a|webkit; a|firefox\nlogout: project; webkit": {
			{Name: "login role=a", Settings: on("webkit")}, {Name: "login role=a", Settings: on("firefox")}, {Name: "logout", Settings: on("webkit")},
		},
	} {
		if got := describe(Tabulate(t.Context(), cases, Options{})); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestColumnsAndFiles(t *testing.T) {
	file, err := Tabulate(t.Context(), []grid.Case{
		{File: "a", Class: "shop", Name: "TestPay/mac/result=ok/wantErr=true", Outcome: "passed", Flaky: true},
		{File: "b", Class: "shop", Name: "TestPay/win/result=ok/wantErr=false", Outcome: "failed"},
		{File: "b", Class: "shop", Name: "TestStart", Outcome: "passed"},
	}, Options{})
	if err != nil || len(file.Grids) != 2 {
		t.Fatal(describe(file, err))
	}
	a, b := file.Grids[0], file.Grids[1]
	if a.Title != "shop.TestPay" || a.Behaviour != b.Behaviour || b.File != "b" {
		t.Errorf("%+v\n%+v", a, b)
	}
	if want := []grid.Use{grid.TestName, grid.Axis, grid.Input, grid.Expectation, grid.Outcome, grid.Remark}; !slices.Equal(a.Uses, want) {
		t.Error(a.Uses)
	}
	if got := []string{a.Header[5], a.Text(0, 5), b.Text(0, 5)}; !slices.Equal(got, []string{"tway_flaky", "yes", ""}) {
		t.Error(got)
	}
	if want := []string{"a and 1 other file: 1 of 3 tests have no parameters, so they are left out"}; !slices.Equal(file.Warnings, want) {
		t.Error(file.Warnings)
	}
}

func TestModelsAndPatterns(t *testing.T) {
	patterns := func(texts ...string) Options { return Options{Patterns: texts} }
	const systems = "os: mac-arm, mac, Red Hat\ndb: pg, my"
	for _, c := range []struct {
		names   string
		options Options
		want    string
	}{
		{"t[mac-arm-pg]", withModel(t, systems), "t: arg 1|arg 2; mac-arm|pg"},
		{"TestA/os=Red_Hat TestA/os=a_b", withModel(t, systems), "TestA: os; Red Hat; a_b"},
		{"TestA/os=Red%20Hat", withModel(t, systems), "TestA: os; Red Hat"},
		{"t[mac-arm-pg]", withModel(t, systems, "t[{os}-{db}]"), "t: os|db; mac-arm|pg"},
		{"t[a-x] u[b-y] v", patterns("*[{os}-{db}]"), "t: os|db; a|x\nu: os|db; b|y"},
		{"t[a-x] t[b-c-x] t[d-e-f] u[1-2]", patterns("t[{os}-{db}]"), "t?: os|db; a|x; b-c|x"},
		{`t[\xe9-]`, patterns("t[{a}-{b}]"), "t: a|b; é|"},
		{"test_a[1] test_b[2]", patterns("test_{x}[{y}]"), "test_{x}[{y}]: x|y; a|1; b|2"},
		{"pay_a_1 pay_b_2", patterns("pay_{x}_*"), "pay_{x}_*: x; a; b"},
		{"T/x/y", patterns("*/{a}/*"), "*/{a}/*: a; x"},
		{"t[a]", patterns("t[{x}]", "u[{x}]"), `run: the name pattern "u[{x}]" has no effect, since every name fits an earlier one`},
		{"v t[a]", patterns("u[{x}]"), `run: the name pattern "u[{x}]" has no effect, since it fits none of the names, such as "t[a]"`},
	} {
		if got := describe(Tabulate(t.Context(), casesNamed(strings.Fields(c.names)...), c.options)); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.names, got, c.want)
		}
	}
}

func TestPhrasesAskForAPattern(t *testing.T) {
	_, err := Tabulate(t.Context(), pytestCases("no-input", "far-too-long"), Options{})
	question, asks := errors.AsType[*remedy.Question](err)
	if !asks || question.Settings[0].Value != "t[{a}-{b}]" || !strings.Contains(question.Text, `2 of 2 tests are ambiguous`) {
		t.Error(err)
	}
}

func TestLargeFunctions(t *testing.T) {
	many := make([]string, 100_000)
	for i := range many {
		many[i] = fmt.Sprintf("%s%d-n%d", []string{"a", "b-c"}[i%2], i/200, i/2%100)
	}
	file, err := Tabulate(t.Context(), pytestCases(many...), Options{})
	if err != nil || file.Grids[0].Len() != len(many) {
		t.Error(err, file.Warnings)
	}
	long := make([]string, 1000)
	for i := range long {
		long[i] = fmt.Sprint(strings.Repeat("x-", 200+i%30), i)
	}
	for _, options := range []Options{{}, {Patterns: []string{"t[*-*-*-{a}-{b}]"}}} {
		if file, err := Tabulate(t.Context(), pytestCases(long...), options); err == nil && file.Warnings == nil {
			t.Error("every name was split")
		}
	}
}

func BenchmarkTabulate(b *testing.B) {
	var names []string
	for function := range 5000 {
		for i := range 20 {
			layout := []string{"c", "f", "non-contiguous", "-inf"}[i%4]
			names = append(names, fmt.Sprintf("test_%d[%s-float%d-True]", function, layout, i/4))
		}
	}
	cases := casesNamed(names...)
	for b.Loop() {
		if _, err := Tabulate(b.Context(), cases, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

// FuzzNames takes a name from each line.
func FuzzNames(f *testing.F) {
	f.Add("*[{a}-{b}]", "t[os=mac-n=(1, 2)]\nt[os=a-b-n=-1]")
	f.Add("", "t[a--1]\nt[b-c-1e-05]\nt[\\xfc-my0]\nTestA/a/b=c/d\nTestA//x")
	f.Add("", "M(a: \"b, c\", d: ',')\npay(int)[1] a, b\n[2] x=1\nlogin (a=1) › b")
	f.Fuzz(func(t *testing.T, pattern, text string) {
		cases := casesNamed(strings.Split(text, "\n")...)
		for _, options := range []Options{{}, {Patterns: []string{pattern}}, withModel(t, "a: x, y-z\nb: 1, a b")} {
			file, err := Tabulate(t.Context(), cases, options)
			rows := 0
			for _, g := range file.Grids {
				rows += g.Len()
				if g.Width() != len(g.Uses) {
					t.Errorf("%d columns under %q", g.Width(), g.Header)
				}
			}
			if err == nil && rows != len(cases) && file.Warnings == nil {
				t.Errorf("%d of %d tests, and no warning", rows, len(cases))
			}
		}
	})
}
