// Package remedy describes how to settle what an input leaves open. The library
// says which option to set, and each program spells that for its own users.
package remedy

import (
	"errors"
	"fmt"
	"slices"
)

// Option is the long name of an option.
type Option string

// The options that remedies name. Most are a field of suite.Options.
const (
	Absent        Option = "absent"
	Baseline      Option = "baseline"
	Basis         Option = "basis"
	Case          Option = "case"
	CaseSensitive Option = "case-sensitive"
	Columns       Option = "columns"
	Dates         Option = "dates"
	Decimal       Option = "decimal"
	Encoding      Option = "encoding"
	Event         Option = "event"
	Expand        Option = "expand"
	Font          Option = "font"
	Format        Option = "format"
	Force         Option = "force"
	Group         Option = "group"
	ID            Option = "id"
	Ignore        Option = "ignore"
	InputFormat   Option = "input-format"
	Layout        Option = "layout"
	Margin        Option = "margin"
	Missing       Option = "missing"
	Model         Option = "model"
	NamePattern   Option = "name-pattern"
	NoHeader      Option = "no-header"
	NoLimit       Option = "no-limit"
	NonUniform    Option = "non-uniform"
	Parameter     Option = "parameter"
	Plain         Option = "plain"
	Pool          Option = "pool"
	Result        Option = "result"
	ResultWord    Option = "result-word"
	Separator     Option = "separator"
	Sheet         Option = "sheet"
	SortBy        Option = "sort-by"
	Update        Option = "update"
	Usage         Option = "usage"
	Split         Option = "split"
	Strengthen    Option = "strengthen"
)

// Setting is one way to settle a question.
type Setting struct {
	Option Option
	// Value is empty for a switch. Where only the user can know it, it is a placeholder such as NAME.
	Value string
	// When completes "use this setting …", as in "if each mark is a test". It may be empty.
	When string
}

// Set returns the setting of an option to a value.
func (o Option) Set(value, when string) Setting { return Setting{o, value, when} }

// Question is something that an input leaves open, with the settings that answer it.
type Question struct {
	Text     string
	Settings []Setting
}

// Ask returns a question that has no settings yet.
func Ask(format string, args ...any) *Question { return &Question{Text: fmt.Sprintf(format, args...)} }

// With returns the question with further settings, of which any one answers it.
func (q *Question) With(settings ...Setting) *Question {
	return &Question{q.Text, slices.Concat(q.Settings, settings)}
}

// Offers reports whether an option would answer the question.
func (q Question) Offers(option Option) bool {
	return slices.ContainsFunc(q.Settings, func(s Setting) bool { return s.Option == option })
}

// Error makes a question the error of work that cannot go on without the answer.
func (q *Question) Error() string { return q.Text }

// Of returns an error as a question: its whole text, and the settings of any question that it wraps.
func Of(err error) Question {
	q := Question{Text: err.Error()}
	if wrapped, found := errors.AsType[*Question](err); found {
		q.Settings = wrapped.Settings
	}
	return q
}
