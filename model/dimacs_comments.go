package model

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
)

// DIMACS leaves names and projection to comments, in which the tools agree by custom.
var (
	// "12 NAME", "12$ NAME", "12: NAME", "var 12 = NAME"
	nameComment = lazy.Regexp(`^(?:(?:v|var|variable)\s+)?(\d+)(\$?)(?:\s*(?::|=|->)\s*|\s+)(\S)`)
	// "p show 1 2 0" of the model counting competition, and "ind 1 2 0" of ApproxMC
	showComment = lazy.Regexp(`^(?:p\s+show|ind)(?:\s|$)`)
)

var isHelperName = lazy.Matcher(`^(?:_X\d+(?:_m)?|__fresh\w*|k!\d+|(?i:tseitin)\w*\d)$`)

// optionTypes are what Kmax writes after the name of an option.
var optionTypes = []string{"bool", "nonbool", "choice_bool", "hidden_bool", "tristate", "string", "int", "hex"}

// features returns the variables, named and hidden as the comments say.
func (c *cnf) features() ([]feature, error) {
	features := make([]feature, c.variables)
	if err := c.readNames(features); err != nil {
		return nil, err
	}
	shown, err := c.shownVariables()
	if err != nil {
		return nil, err
	}
	if shown != nil {
		for i := range features {
			features[i].hidden = !shown[i]
		}
	} else {
		c.warnOfHelpers(features)
	}
	c.nameTheRest(features, shown != nil)
	return features, nil
}

// readNames names variables, and hides those that a "$" marks as made by the translation to clauses.
func (c *cnf) readNames(features []feature) error {
	for _, comment := range c.comments {
		at := nameComment().FindStringSubmatchIndex(comment.text)
		if at == nil {
			continue
		}
		variable, err := strconv.Atoi(comment.text[at[2]:at[3]])
		if err != nil || variable < 1 || variable > c.variables {
			continue // prose that starts with a number
		}
		f := &features[variable-1]
		name := comment.from(at[6])
		if f.name.text != "" && f.name.text != name.text {
			return c.errorAt(name.at, "variable %d is already called %s, on line %d; give it one name",
				variable, words.Quote(f.name.text), c.lineOf(f.name.at))
		}
		*f = feature{name: name, hidden: at[5] > at[4]}
	}
	cutOptionTypes(features)
	return nil
}

// cutOptionTypes cuts "CONFIG_X nonbool 0" to its name, if most names have a type. Elsewhere "Query string" is a name.
func cutOptionTypes(features []feature) {
	named := 0
	typed := map[int]string{}
	for i, f := range features {
		fields := strings.Fields(f.name.text)
		if len(fields) > 0 {
			named++
		}
		if len(fields) > 1 && slices.Contains(optionTypes, fields[1]) {
			typed[i] = fields[0]
		}
	}
	if 2*len(typed) <= named {
		return
	}
	for i, name := range typed {
		features[i].name.text = name
	}
}

// warnOfHelpers points out shown variables with the names that LVAT, KConfigReader, Z3 and other users of Tseitin's encoding make up.
func (c *cnf) warnOfHelpers(features []feature) {
	helpers := lists.Filter(features, func(f feature) bool { return !f.hidden && isHelperName(f.name.text) })
	if len(helpers) == 0 {
		return
	}
	c.warnAt(helpers[0].name.at, func() string {
		return fmt.Sprintf("a tool seems to have made up %s, such as %s; %s", words.Count(len(helpers), "variable"), words.Quote(helpers[0].name.text), howToHide)
	})
}

const howToHide = `if they only serve the clauses, list the others after "c p show"`

// shownVariables returns, by variable, whether a comment lists it. It is nil if there is no list.
func (c *cnf) shownVariables() ([]bool, error) {
	var shown []bool
	for _, comment := range c.comments {
		mark := showComment().FindString(comment.text)
		if mark == "" {
			continue
		}
		if shown == nil {
			shown = make([]bool, c.variables)
		}
		for word := range comment.from(len(mark)).fields() {
			variable, err := strconv.Atoi(word.text)
			switch {
			case err != nil:
				return nil, c.errorAt(word.at, `expected the numbers of variables, as in "c p show 1 2 0", but found %s`, words.Quote(word.text))
			case variable < 0 || variable > c.variables:
				return nil, c.unknownVariable(word)
			case variable > 0:
				shown[variable-1] = true
			}
		}
	}
	return shown, nil
}

// nameTheRest calls a variable without a name after its number, as in "x12". Unless the shown ones are listed, it may be meant as none.
func (c *cnf) nameTheRest(features []feature, isListed bool) {
	taken := map[string]bool{}
	for _, f := range features {
		if f.name.text != "" {
			taken[c.model.Key(f.name.text)] = true
		}
	}
	someAreNamed := len(taken) > 0
	var shown []string
	for i := range features {
		f := &features[i]
		if f.name.text != "" {
			continue
		}
		f.name = span{c.model.unused("x"+strconv.Itoa(i+1), taken), c.header.at}
		if !f.hidden {
			shown = append(shown, f.name.text)
		}
	}
	if someAreNamed && len(shown) > 0 && !isListed {
		c.warnAt(c.header.at, func() string {
			return fmt.Sprintf("no comment names %s, such as %s; %s", words.Count(len(shown), "variable"), shown[0], howToHide)
		})
	}
}
