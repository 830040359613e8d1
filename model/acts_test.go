package model_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tway/tway/model"
)

const actsText = `-- a comment
[System]
Name: shop

[Parameter]
OS (enum) : Linux, Mac OS (Intel, ARM); Plan 9
Size (int): [1 .. 3]
Gift (boolean): true, false

[Relation]
R1 : (Gift, OS, 2)

[Constraint]
C1: OS = "Linux" && Size > 1 => !Gift

[Test Set]
Size,OS,Gift
1,Linux,true
3,*,false
`

const actsXML = `<?xml version="1.0" encoding="UTF-8"?>
<System name="shop">
  <Parameters>
    <Parameter id="0" name="OS" type="1">
      <values><value>Linux</value><value>Mac OS (Intel, ARM)</value></values>
      <invalidValues><invalidValue>Plan 9</invalidValue></invalidValues>
    </Parameter>
    <Parameter id="1" name="Size" type="0"><values><value>1</value><value>2</value><value>3</value></values></Parameter>
    <Parameter id="2" name="Gift" type="2"><values><value>true</value><value>false</value></values></Parameter>
  </Parameters>
  <Relations>
    <Relation Strength="3" Default="true"><Parameter name="OS"/><Parameter name="Size"/><Parameter name="Gift"/></Relation>
    <Relation Strength="2" Default="false"><Parameter name="Gift"/><Parameter name="OS"/></Relation>
  </Relations>
  <Constraints><Constraint text="OS = &quot;Linux&quot; &amp;&amp; Size &gt; 1 =&gt; !Gift"/></Constraints>
  <Testset doi="2">
    <Testcase TCNo="0"><Value>1</Value><Value>Linux</Value><Value>1</Value><Value>true</Value></Testcase>
    <Testcase TCNo="1"><Value>2</Value><Value>*</Value><Value>3</Value><Value>false</Value></Testcase>
  </Testset>
</System>`

// breakers lists the tests that break a model's first rule, with a digit for each value.
func breakers(m *model.Model) string {
	var found []string
	test, sizes := make([]model.Code, len(m.Parameters)), make([]int, len(m.Parameters))
	for p := range sizes {
		sizes[p] = len(m.Parameters[p].Values)
	}
	for more := true; more; more = model.Advance(test, sizes) {
		if m.Rules[0].Expr.Eval(test) != model.True {
			found = append(found, strings.ReplaceAll(strings.Trim(fmt.Sprint(test), "[]"), " ", ""))
		}
	}
	return strings.Join(found, " ")
}

func TestACTSTextAndXML(t *testing.T) {
	for text, tests := range map[string]string{
		actsText: `["Size" "OS" "Gift"] [["1" "Linux" "true"] ["3" "" "false"]] [18 19]`,
		actsXML:  `["Test case" "OS" "Size" "Gift"] [["1" "Linux" "1" "true"] ["2" "" "3" "false"]] [17 18]`,
	} {
		for _, saved := range []string{text, "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")} {
			m := parse(t, saved)
			got := fmt.Sprintf("%q %q %v %s", m.Labels(0), m.Labels(1), m.Groups, breakers(m))
			if want := `["Linux" "Mac OS (Intel, ARM)" "~Plan 9"] ["1" "2" "3"] [{[0 2] 2 false}] 010 020`; got != want {
				t.Errorf("got %s, want %s", got, want)
			}
			if got := fmt.Sprintf("%q %q %v", m.Tests.Header, m.Tests.Rows, m.Tests.Lines); got != tests {
				t.Errorf("got the tests %s, want %s", got, tests)
			}
		}
	}
}

func TestACTSArithmeticIsThatOfGo(t *testing.T) {
	for rule, want := range map[string]func(a, b, c int) bool{
		"a + b * c > 2":                        func(a, b, c int) bool { return a+b*c > 2 },
		"(a + b) * c <= -2":                    func(a, b, c int) bool { return (a+b)*c <= -2 },
		"a - b - c == 1":                       func(a, b, c int) bool { return a-b-c == 1 },
		"a-1 = -b":                             func(a, b, _ int) bool { return a-1 == -b },
		"a / 2 * 2 != a":                       func(a, _, _ int) bool { return a/2*2 != a },
		"a % 3 = -1":                           func(a, _, _ int) bool { return a%3 == -1 },
		"a / b >= c":                           func(a, b, c int) bool { return b != 0 && a/b >= c },
		"a % b < c":                            func(a, b, c int) bool { return b != 0 && a%b < c },
		"2 < a":                                func(a, _, _ int) bool { return 2 < a },
		"7 / 2 >= a - -b":                      func(a, b, _ int) bool { return 3 >= a+b },
		`a = "2" || b < 0 && c > 0`:            func(a, b, c int) bool { return a == 2 || b < 0 && c > 0 },
		"a > 0 => b > 0 => c > 0":              func(a, b, c int) bool { return a <= 0 || b <= 0 || c > 0 },
		"!(a > 0) && !b = 1":                   func(a, b, _ int) bool { return a <= 0 && b != 1 },
		"(a > 0) != (b > 0) || (c = 0) = true": func(a, b, c int) bool { return (a > 0) != (b > 0) || c == 0 },
	} {
		m := parse(t, "[Parameter]\na (int): [-4..4]\nb (int): [-4..4]\nc (int): [-4..4]\n[Constraint]\n"+rule)
		for test, more := make([]model.Code, 3), true; more; more = model.Advance(test, []int{9, 9, 9}) {
			a, b, c := int(test[0])-4, int(test[1])-4, int(test[2])-4
			if got := m.Rules[0].Expr.Eval(test) == model.True; got != want(a, b, c) {
				t.Errorf("%s is %t for %d, %d, %d", rule, got, a, b, c)
				break
			}
		}
	}
	if got := breakers(parse(t, "[Parameter]\nx: 1.5, 3\n[Constraint]\nx / 2 = 0.75")); got != "1" {
		t.Errorf("a fraction was divided as a whole number: %s", got)
	}
}

const ccmParameters = "[Parameter]\nAge (int): (*,5], (5,18), [18,*)\nCode (int): {1,55}, {88, 99}\n[Constraint]\n"

func TestCCMRangesAndGroups(t *testing.T) {
	m := parse(t, ccmParameters)
	for p, cells := range []map[string]model.Code{{"-9": 0, "5": 0, "6": 1, "17": 1, "18": 2, "x": model.Empty}, {"55": 0, "99": 1, "56": model.Empty}} {
		for cell, want := range cells {
			if got, _ := m.Matcher(p).Match(cell); got != want {
				t.Errorf("%s is value %d, want %d", cell, got, want)
			}
		}
	}
	for rule, want := range map[string]string{
		"Age > 5":                   "00 01",
		"Age >= 2 * 9 => Code < 60": "21",
		"Age + 1 <= 18":             "20 21",
	} {
		if got := breakers(parse(t, ccmParameters+rule)); got != want {
			t.Errorf("%s is broken by %s, want %s", rule, got, want)
		}
	}
}

func TestACTSErrors(t *testing.T) {
	const rules = "[Parameter]\nOS (enum): Linux, Mac\nN (int): 1, 2\n[Constraint]\n"
	for _, c := range []struct{ text, want string }{
		{rules + `Os2 = "Mac"`, `5:1: no parameter named "Os2"`},
		{rules + "OS = Mak", `no parameter named "Mak"`},
		{rules + "OS + 1 = 2", "arithmetic needs numbers"},
		{rules + "OS = N", "a number cannot be compared with text"},
		{rules + "N", "expected a condition"},
		{rules + "(N = 1", "but the text ends"},
		{rules + "N = 1 N = 2", "expected &&"},
		{rules + strings.Repeat("(", 1e5), "may nest up to 200"},
		{rules + strings.Repeat("N + ", 1e3) + "N = 1", "up to 200 terms"},
		{rules + "[Relation]\nR: (OS, N, 3)", "cannot have strength 3"},
		{rules + "[Test Set]\nMac,1\nMac", "7:1: this test has 1 value"},
		{"[Parameter]\nN (int): 0, [9..1]", "write the lower end first"},
		{"[Parameter]\nN (int): [0..999999999]", "65,535"},
		{"[Parameter]\nN (int): {1, 2}, {3, 4", "not closed"},
		{"[Parameter]\nN: 1\n[Misc]\n[Constrant]\nN = 1", "4:1: no such section"},
		{"[System]\nName: x\n", "no parameters"},
		{ccmParameters + "Age > 10", "only a part of a range"},
		{ccmParameters + "Age = 5 + 5", "only a part of a range"},
		{ccmParameters + "Code = 55", "only a part of a range or group"},
		{ccmParameters + "Age + 1 != 11", `cannot be decided for a whole range of "Age"`},
		{ccmParameters + "Age % 11 > 0", `cannot be decided for a whole range of "Age"`},
		{ccmParameters + "Age = Code", `cannot be decided for a whole range of "Age"`},
		{actsXML[:len(actsXML)-40], "not valid ACTS XML"},
		{strings.Replace(actsXML, "!Gift", "!Gif", 1), `15:30: no parameter named "Gif"`},
		{strings.Replace(actsXML, "<Value>2</Value>", "", 1), "this test has 3 values"},
	} {
		if _, err := model.Parse(c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.120q: got %v, want %s", c.text, err, c.want)
		}
	}
}

func FuzzACTS(f *testing.F) {
	for _, seed := range []string{actsText, actsXML, ccmParameters + "Age > 5"} {
		f.Add(seed)
	}
	f.Fuzz(checkParse)
}

func FuzzACTSRule(f *testing.F) {
	f.Add(`(a + 1) * -a % 2 >= 0 => !b && s != "x" || (r < 5) = false`)
	f.Fuzz(func(t *testing.T, rule string) {
		checkParse(t, "[Parameter]\na: 0, 1; none\nb: true, false\ns: x, y\nr: (*,5), [5,*)\n[Constraint]\n"+rule)
	})
}
