package model

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// ParseNumber reads a decimal or hexadecimal number, as PICT does.
func ParseNumber(text string) (float64, bool) {
	if strings.Contains(text, "_") {
		return 0, false
	}
	if strings.ContainsAny(text, "xX") && !strings.ContainsAny(text, "pP") {
		text += "p0"
	}
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil
}

// Range is an interval of numbers. An end that is left open is infinite.
type Range struct {
	Low, High               float64
	ExcludeLow, ExcludeHigh bool
	// Decimals is the most digits that either end has after its point.
	Decimals int
	// Dates marks a range of days, counted from the start of 1970.
	Dates bool
}

const secondsPerDay = 24 * 60 * 60

func parseDay(text string) (float64, bool) {
	date, err := time.Parse(time.DateOnly, text)
	return float64(date.Unix() / secondsPerDay), err == nil
}

func (r Range) format(x float64, decimals int) string {
	if r.Dates {
		return time.Unix(int64(x)*secondsPerDay, 0).UTC().Format(time.DateOnly)
	}
	return strconv.FormatFloat(x, 'f', decimals, 64)
}

// Contains reports whether x lies in the range.
func (r Range) Contains(x float64) bool {
	return (x > r.Low || x == r.Low && !r.ExcludeLow) && (x < r.High || x == r.High && !r.ExcludeHigh)
}

// String writes the range as a model does, without the braces.
func (r Range) String() string {
	end := func(x float64) string {
		if math.IsInf(x, 0) {
			return ""
		}
		return r.format(x, r.Decimals)
	}
	less := map[bool]string{true: "<"}
	return end(r.Low) + less[r.ExcludeLow] + ".." + less[r.ExcludeHigh] + end(r.High)
}

func compareLows(a, b Range) int {
	if a.Low == b.Low && a.ExcludeLow != b.ExcludeLow {
		if a.ExcludeLow {
			return 1
		}
		return -1
	}
	return cmp.Compare(a.Low, b.Low)
}

// reaches reports whether r overlaps next, which starts no earlier.
func (r Range) reaches(next Range) bool {
	return r.High > next.Low || r.High == next.Low && !r.ExcludeHigh && !next.ExcludeLow
}

const boundSyntax = `(\d{4}-\d\d-\d\d|[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d{1,2})?)?`

var rangeSyntax = regexp.MustCompile(`^` + boundSyntax + `\s*(<?)\.\.(<?)\s*` + boundSyntax + `$`)

// parseRange reads "0..<18" and the like; ok is false for any other text.
func parseRange(text string) (r Range, ok bool, err error) {
	parts := rangeSyntax.FindStringSubmatch(text)
	if parts == nil || parts[1] == "" && parts[4] == "" {
		return r, false, nil
	}
	numeric := false
	bound := func(text string, open float64) float64 {
		if text == "" {
			return open
		}
		if day, isDate := parseDay(text); isDate {
			r.Dates = true
			return day
		}
		if _, isNumber := ParseNumber(text); !isNumber {
			err = fmt.Errorf("%s is no date", text)
		}
		numeric = true
		digits, exponent, _ := strings.Cut(strings.ToLower(text), "e")
		_, fraction, _ := strings.Cut(digits, ".")
		shift, _ := strconv.Atoi(exponent)
		r.Decimals = max(r.Decimals, len(fraction)-shift)
		x, _ := strconv.ParseFloat(text, 64)
		return x
	}
	r.Low, r.High = bound(parts[1], math.Inf(-1)), bound(parts[4], math.Inf(1))
	r.ExcludeLow, r.ExcludeHigh = parts[2] != "", parts[3] != ""
	if err != nil || numeric && r.Dates {
		return r, true, cmp.Or(err, fmt.Errorf("the range {%s} mixes a number and a date", text))
	}
	if r.Low > r.High || r.Low == r.High && (r.ExcludeLow || r.ExcludeHigh) {
		return r, true, fmt.Errorf("the range {%s} holds no number; write the lower end first", text)
	}
	return r, true, nil
}

// Pattern matches text, with "*" for any run of characters and "?" for any one.
type Pattern []rune

// The wildcards are kept apart from the characters that spell them.
const (
	anyRun rune = -1 - iota
	anyOne
)

// escapable are the characters that a backslash makes plain inside braces.
const escapable = `\*?}`

func compilePattern(text string, escapes bool) Pattern {
	var pattern Pattern
	runes := []rune(text)
	for i := 0; i < len(runes); i++ {
		switch r := runes[i]; {
		case escapes && r == '\\' && i+1 < len(runes) && strings.ContainsRune(escapable, runes[i+1]):
			i++
			pattern = append(pattern, runes[i])
		case r == '*':
			pattern = append(pattern, anyRun)
		case r == '?':
			pattern = append(pattern, anyOne)
		default:
			pattern = append(pattern, r)
		}
	}
	return pattern
}

// String writes the pattern as a model does, without the braces.
func (p Pattern) String() string {
	var text strings.Builder
	for _, r := range p {
		switch {
		case r == anyRun:
			r = '*'
		case r == anyOne:
			r = '?'
		case strings.ContainsRune(escapable, r):
			text.WriteByte('\\')
		}
		text.WriteRune(r)
	}
	return text.String()
}

// Match reports whether the pattern matches all of text, letter case included.
func (p Pattern) Match(text string) bool {
	runes := []rune(text)
	at, star, resume := 0, -1, 0
	for i := 0; i < len(runes); {
		switch {
		case at < len(p) && p[at] == anyRun:
			star, resume = at, i
			at++
		case at < len(p) && (p[at] == anyOne || p[at] == runes[i]):
			at++
			i++
		case star >= 0:
			resume++
			at, i = star+1, resume
		default:
			return false
		}
	}
	return !slices.ContainsFunc(p[at:], func(r rune) bool { return r != anyRun })
}

// addBrace adds to a class what one pair of braces holds.
func (v *Value) addBrace(text string) error {
	text = strings.TrimSpace(text)
	r, isRange, err := parseRange(text)
	pattern := compilePattern(text, true)
	switch {
	case isRange:
		v.Ranges = append(v.Ranges, r)
	case slices.Contains(pattern, anyRun) || slices.Contains(pattern, anyOne):
		v.Wildcards = append(v.Wildcards, pattern)
	case miswrittenRange.MatchString(text):
		return errors.New(`this looks like a range; write one as {1..5}, {0..<18}, {0<..1}, {..0}, {65..} or {2024-01-01..2024-06-30}`)
	default:
		v.Members = append(v.Members, string(pattern))
	}
	return err
}

var miswrittenRange = regexp.MustCompile(`^[-+<>=\d,. ]*\d[<>= ]*\.\.[-+<>=\d,. ]*$`)
