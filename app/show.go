package app

import (
	"context"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/suite"
)

// ShowRequest asks how some files are understood.
type ShowRequest struct {
	Input
	Host Host
	// OneSuite refuses files that hold several suites.
	OneSuite bool
}

// ShowResult has a reading for each suite. Where there is only one, the JSON is that of its reading.
type ShowResult struct {
	Suites []GroupReading `json:"suites"`
}

// GroupReading is the reading of one of the suites in some files.
type GroupReading struct {
	Number int `json:"group"`
	// NotRead says why the Reading is nil.
	NotRead string `json:"not_read,omitempty"`
	*Reading

	// Group holds the suite, whose Sheet is the plain table.
	Group *suite.Group `json:"-"`
}

// Reading says how a suite was understood.
type Reading struct {
	Suite    string       `json:"suite"`
	Formats  []string     `json:"formats"`
	Layout   string       `json:"layout"`
	Tests    int          `json:"tests"`
	Columns  []ReadColumn `json:"columns"`
	LeftOut  []LeftOut    `json:"left_out"`
	Notes    []string     `json:"notes"`
	Doubts   []string     `json:"doubts"`
	Warnings []string     `json:"warnings"`
}

// ReadColumn is a column, with its values if it is a parameter.
type ReadColumn struct {
	Column
	Values []string `json:"values,omitempty"`
}

// LeftOut is a row or a table that holds no tests.
type LeftOut struct {
	Place  string `json:"place"`
	Reason string `json:"reason"`
	Text   string `json:"text"`
}

// Show reads files and measures nothing.
func Show(ctx context.Context, request ShowRequest) (*ShowResult, error) {
	request.Options.WriteBack = request.OneSuite
	found, err := request.findGroups(ctx, request.Host)
	if err != nil {
		return nil, err
	}
	request.Host.warnOf(found)
	groups := found.Groups
	if request.OneSuite && len(groups) > 1 {
		return nil, suite.ErrSeveral(groups)
	}
	result := &ShowResult{}
	for _, g := range groups {
		entry := GroupReading{Number: g.Number, Group: g}
		if g.Suite == nil {
			entry.NotRead = request.Host.explainError(g.Err)
		} else {
			entry.Reading = newReading(request.Host, g.Suite)
		}
		result.Suites = append(result.Suites, entry)
	}
	return result, nil
}

// MarshalJSON puts no list around a single suite.
func (r *ShowResult) MarshalJSON() ([]byte, error) {
	if len(r.Suites) == 1 {
		return marshal(r.Suites[0])
	}
	type withoutMethods ShowResult
	return marshal((*withoutMethods)(r))
}

func newReading(host Host, s *coded.Suite) *Reading {
	readColumn := func(c coded.Column) ReadColumn {
		column := ReadColumn{Column: newColumn(c)}
		if c.Role == coded.Parameter {
			column.Values = s.Model.Labels(c.Parameter)
		}
		return column
	}
	leftOut := func(l coded.LeftOut) LeftOut { return LeftOut{Place: l.Place.String(), Reason: l.Reason, Text: l.Text} }
	return &Reading{
		Suite:    s.Name,
		Formats:  s.Reading.Formats,
		Layout:   layoutName(s),
		Tests:    s.Len(),
		Columns:  lists.Map(s.Columns, readColumn),
		LeftOut:  lists.Map(s.Reading.LeftOut, leftOut),
		Notes:    ReadingNotes(s),
		Doubts:   host.doubts(s),
		Warnings: lists.Join(s.Warnings),
	}
}
