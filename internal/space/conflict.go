package space

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
)

// Conflict says why a test or tuple is not Valid.
type Conflict struct {
	// Rules are indexes into the model's rules: each one that is plainly broken
	// if Broken is set, and else some that forbid every completion together.
	Rules  []int
	Broken bool
	// NegativeLimit is set if the limit on negative values plays a part.
	NegativeLimit bool
	// Unreduced is set if it would take long to show that none of the Rules can be left out.
	Unreduced bool
}

// Describe words the conflict on one line, as what a test or tuple does.
func (c Conflict) Describe(m *model.Model) string {
	if len(c.Rules) == 0 {
		return "holds more than one negative value"
	}
	numbers := lists.Map(c.Rules, func(r int) int { return m.Rules[r].Line })
	lines := lists.Map(lists.Ascending(numbers), strconv.Itoa)
	const maxListed = 10
	rules := "the rules on lines " + words.List(lines, maxListed)
	if len(c.Rules) > 1 && len(lines) == 1 {
		rules = "the rules on line " + lines[0]
	} else if len(lines) == 1 {
		rules = "the rule on line " + lines[0]
	}
	if c.Unreduced {
		rules += " (fewer may be to blame)"
	}
	switch {
	case c.Broken:
		return "breaks " + rules
	case c.NegativeLimit:
		return "cannot be completed under " + rules + " without a further negative value"
	}
	return "cannot be completed under " + rules
}

// Quote returns the rules as written, each on a line of its own after indent.
func (c Conflict) Quote(m *model.Model, indent string) string {
	const maxLength = 200
	var text strings.Builder
	for _, r := range c.Rules {
		rule := &m.Rules[r]
		fmt.Fprintf(&text, "\n%sline %d: %s", indent, rule.Line, words.Printable(words.Clip(rule.Text, maxLength)))
	}
	return text.String()
}

// Contradiction is the error of a model with no valid test.
type Contradiction struct {
	Model *model.Model
	Conflict
}

func (c *Contradiction) Error() string {
	rules, which := "these rules together", "one"
	if len(c.Rules) == 1 {
		rules, which = "this rule", "it"
	}
	if c.NegativeLimit {
		rules += " with at most one negative value"
	}
	if c.Unreduced {
		which += " or more"
	}
	return fmt.Sprintf("%s: contradiction: no test can obey %s; change or remove %s%s",
		words.Printable(c.Model.Name), rules, which, c.Quote(c.Model, "    "))
}
