package model_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tway/tway/model"
)

func TestMatch(t *testing.T) {
	for values, cells := range map[string]map[string]string{
		"Caf\u00e9 | Bar, ~Bad":      {" CAFE\u0301 ": "Café", "bar": "Café", "bad": "~Bad", "~ bad": "~Bad", "~Bar": "", "": ""},
		"1, 2, 3.1, 3.10":            {"1.0": "1", "3.10": "3.10", "3.1": "3.1", "3.100": "", "02": "2", "4": ""},
		"3.10, 3.8, 3.9":             {"3.1": "", "3.10": "3.10"},
		"3.9, 3.10, 4.0":             {"3.1": "", "3.100": "", "3.90": "", "4": "4.0"},
		"a b, c d, c\u00a0d":         {"A\u00a0b": "a b", "c d": "c d", "c\u00a0d": "c\u00a0d"},
		"0.10, 0.25":                 {"0.1": "0.10"},
		"-v, -V, ~-q":                {"-v": "-v", "-V": "-V", "-Q": "", "~-q": "~-q", "~-Q": ""},
		"ab, AB, c, d | C":           {"ab": "ab", "AB": "AB", "Ab": "", "c": "c", "C": "d", "D": "d"},
		"short | {-v*}, any | {*x}":  {"-vv": "short", "-Vv": "", "-x": "any", "-X": "", "aX": "any"},
		"lower | {a*}, upper | {A*}": {"ab": "lower", "Ab": "upper"},
		"ok | {0..9223372036854775807}, over | {9223372036854775808..}": {
			"9223372036854775807": "ok", "9223372036854775808": "over", "9223372036854775807.5": "", "5": "ok",
		},
		"lo | {0..0.1}, hi | {0.1<..1}":        {"0.1": "lo", "0.10000000000000000001": "hi"},
		"9007199254740992, 9007199254740993":   {"9007199254740993.0": "9007199254740993"},
		"1, many":                              {"1.0": ""},
		"4111111111111111111, 5":               {"4111111111111111112": "", "4111111111111111111.0": "4111111111111111111"},
		"lo | {0..<18}, hi | {18..}, x | {20}": {"17.99": "lo", "18": "hi", "20": "x", "20.0": "hi", "-1": "", "hi": "hi", "inf": "", "NaN": ""},
		"~neg | {..<0}, unit | {0<..1}":        {"-5": "~neg", "~-5": "~neg", "0": "", "1": "unit"},
		"al | {35*} | {a, b}, z | {3?} | {\\*}, rest | {*}, ~none | {}": {
			"35004": "al", "35": "al", "36": "z", "A, B": "al", "*": "z", "9": "rest", " ": "~none",
		},
	} {
		m := parse(t, "P: "+values)
		for cell, want := range cells {
			got := ""
			if value, ok := m.Matcher(0).Match(cell); ok {
				got = m.Label(0, value)
			}
			if got != want {
				t.Errorf("%s: %q matches %q, want %q", values, cell, got, want)
			}
		}
	}
}

func TestDraftMatchesTheValuesItWasMadeFrom(t *testing.T) {
	text := rapid.Map(rapid.StringMatching(`[aAb1 "\-,|~{}()<>*?\\.:#@$\[]{0,7}`), strings.TrimSpace)
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfNDistinct(text, 1, 5, rapid.ID).Draw(t, "values")
		original := &model.Model{Parameters: []model.Parameter{{Name: text.Draw(t, "name")}}}
		for _, name := range names {
			original.Parameters[0].Values = append(original.Parameters[0].Values, model.Value{Name: name})
		}
		m, err := model.Parse(original.Draft())
		if err != nil || len(m.Inputs()) != 1 || len(m.Parameters[0].Values) != len(names) {
			t.Fatalf("%s gives %+v, %v", original.Draft(), m, err)
		}
		for v, name := range names {
			if got, _ := m.Matcher(0).Match(name); int(got) != v || m.Parameters[0].Values[v].Negative {
				t.Fatalf("%s: %q matches value %d", original.Draft(), name, got)
			}
		}
	})
}

func TestDraftOfAwkwardValues(t *testing.T) {
	names := []string{"", "(empty)", "a", "A", "admin", `"admin"`, "x\ny", "X\ny"}
	original := &model.Model{Parameters: []model.Parameter{{Name: "P"}}}
	for _, name := range names {
		original.Parameters[0].Values = append(original.Parameters[0].Values, model.Value{Name: name})
	}
	m := parse(t, original.Draft())
	for v, name := range names {
		if got, _ := m.Matcher(0).Match(name); int(got) != v || m.Warnings != nil {
			t.Errorf("%s: %q matches value %d; %q", original.Draft(), name, got, m.Warnings)
		}
	}
}

func TestMatchClass(t *testing.T) {
	for _, c := range []struct{ values, cell, reading, want string }{
		{"3.1, 3.2", "3.10", "3.1", ""},
		{"3.1, 3.2", "3.10", "3.10", ""},
		{"3.1, 3.10", "3.10", "3.1", "3.10"},
		{"~3.1, 3.2", "~3.10", "~3.10", ""},
		{"old | {3.1}, new | {3..4}", "3.10", "3.1", "new"},
		{"2027-01-05, other | {*}", "2027-01-05 10:00", "2027-01-05", "other"},
		{"winter | {2027-01-01..2027-02-28}", "2027-02-28 10:00", "2027-02-28", "winter"},
	} {
		m := parse(t, "P: "+c.values)
		got := ""
		if value, ok := m.Matcher(0).MatchClass(c.cell, c.reading); ok {
			got = m.Label(0, value)
		}
		if got != c.want {
			t.Errorf("%s: %q matches %q, want %q", c.values, c.cell, got, c.want)
		}
	}
}

func TestRangesAreExact(t *testing.T) {
	m := parse(t, "P: ok | {-9223372036854775808..9223372036854775807}, over | {9223372036854775807<..<9223372036854775811}")
	for spelling, want := range map[model.Spelling]string{
		model.Boundaries: "9223372036854775807 -9223372036854775808 9223372036854775808 9223372036854775810",
		model.Concrete:   "-1 -1 9223372036854775809 9223372036854775809",
	} {
		s := m.NewSpeller(spelling)
		if got := strings.Join([]string{s.Spell(0, 0), s.Spell(0, 0), s.Spell(0, 1), s.Spell(0, 1)}, " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if size, _ := m.Parameters[0].Values[0].Ranges[0].Size(); size.String() != "18446744073709551616" {
		t.Errorf("the range has %v numbers, want 2^64", size)
	}
	if got := m.Draft(); !strings.Contains(got, "{9223372036854775807<..<9223372036854775811}") {
		t.Errorf("the draft is %s", got)
	}
	if _, err := model.Parse("P: a | {0..9007199254740993}, b | {9007199254740992<..}"); err == nil {
		t.Error("ranges that share 9007199254740993 were accepted")
	}
}

func TestSpellingsMatchTheirValues(t *testing.T) {
	m := parse(t, "P: ~minus | {..<0}, child | {0..<18}, teen | {17}, tiny | {18<..<19}, old | {65.5..}, any | {z*}, a | b\nD: h1 | {2024-01-01..<2024-07-01}")
	for spelling, want := range map[model.Spelling]string{
		model.Concrete:   "-2 -2 8 8 17 17 18.5 18.5 65.6 65.6 any any a b 2024-03-31 2024-03-31",
		model.Boundaries: "-1 -1 0 16 17 17 18.1 18.9 65.5 65.5 any any a b 2024-01-01 2024-06-30",
		model.ClassNames: "~minus ~minus child child teen teen tiny tiny old old any any a b h1 h1",
	} {
		var got []string
		speller := m.NewSpeller(spelling)
		for p := range m.Parameters {
			for i := range 2 * len(m.Parameters[p].Values) {
				got = append(got, speller.Spell(p, model.Code(i/2)))
				if value, _ := m.Matcher(p).Match(got[len(got)-1]); int(value) != i/2 {
					t.Errorf("%q matches value %d, not %d", got[len(got)-1], value, i/2)
				}
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}
