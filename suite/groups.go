package suite

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/table"
)

// Group is the tables with the same columns, from files that hold several: the
// Examples of scenario outlines, the parametrised tests of a run, or Markdown tables.
type Group struct {
	Number  int // from 1
	Columns []string
	Titles  []string // of the outlines or tests
	Tables  int
	Rows    int
	// Suite is nil if Err says why the group cannot be read as one.
	Suite *Suite
	Err   error

	tables []*table.Table
}

// ReadGroups is Read for files that may hold several suites. Any other files are one group.
func ReadGroups(ctx context.Context, paths []string, options Options) ([]Group, error) {
	tables, warnings, err := options.readAll(ctx, [][]string{paths})
	if err != nil {
		return nil, err
	}
	groups, err := options.group(tables[0])
	for i := 0; i < len(groups) && err == nil; i++ {
		g := &groups[i]
		var suites []*Suite
		if suites, g.Err = bind(ctx, [][]*table.Table{g.tables}, options); g.Err != nil {
			continue
		}
		g.Suite = suites[0]
		g.Suite.finish(paths, warnings)
		warnings = nil
	}
	if err == nil && !slices.ContainsFunc(groups, func(g Group) bool { return g.Suite != nil }) {
		err = groups[0].Err
	}
	return groups, cmp.Or(err, ctx.Err())
}

// group sorts tables by their columns, and keeps the groups that the options or the model pick.
func (o *Options) group(tables []*table.Table) (groups []Group, err error) {
	numbers := map[string]int{}
	var firstWhole *table.Table
	for _, t := range tables {
		// Files of one table form one suite, even if their headers differ.
		header := t.Header
		if !t.Part {
			firstWhole = cmp.Or(firstWhole, t)
			header = firstWhole.Header
		}
		keys := make([]string, len(header))
		for c, name := range header {
			keys[c] = o.columnKey(name)
		}
		key := strings.Join(slices.Sorted(slices.Values(keys)), "\x00")
		if _, known := numbers[key]; !known {
			numbers[key], groups = len(groups), append(groups, Group{Number: len(groups) + 1, Columns: t.OwnColumns()})
		}
		g := &groups[numbers[key]]
		if g.tables, g.Tables, g.Rows = append(g.tables, t), g.Tables+1, g.Rows+t.Rows(); t.Title != "" && !slices.Contains(g.Titles, t.Title) {
			g.Titles = append(g.Titles, t.Title)
		}
	}
	if number, err := strconv.Atoi(o.Group); err == nil && number >= 1 && number <= len(groups) {
		return groups[number-1 : number], nil
	} else if o.Group != "" {
		titled := slices.DeleteFunc(slices.Clone(tables), func(t *table.Table) bool { return !strings.Contains(o.key(t.Title), o.key(o.Group)) })
		if len(titled) == 0 {
			return nil, fmt.Errorf("no group has the number or title %s; the groups are:%s", words.Quote(o.Group), listGroups(groups))
		}
		ungrouped := *o
		ungrouped.Group = ""
		return ungrouped.group(titled)
	}
	if o.Model != nil && len(groups) > 1 {
		return o.fitting(groups), nil
	}
	return groups, nil
}

// fitting joins the groups that have most of the model's parameters, since it picks their columns.
func (o *Options) fitting(groups []Group) []Group {
	matches := func(g Group) int { return table.Expected(o.expected).Matches(g.Columns) }
	best, left := slices.MaxFunc(groups, func(a, b Group) int { return matches(a) - matches(b) }), 0
	for _, g := range groups {
		if g.Number != best.Number && matches(g) == matches(best) {
			best.tables, best.Titles, best.Tables, best.Rows = append(best.tables, g.tables...), append(best.Titles, g.Titles...), best.Tables+g.Tables, best.Rows+g.Rows
		} else if g.Number != best.Number {
			left += g.Tables
		}
	}
	if first := best.tables[0]; left > 0 {
		first.Warnings = append(first.Warnings, fmt.Sprintf("%s: left out, for lack of the model's parameters: %s", words.Printable(first.Name), words.Count(left, "table")))
	}
	return []Group{best}
}

// Describe is "2 tables, 7 tests: os, browser".
func (g *Group) Describe() string {
	return fmt.Sprintf("%s, %s: %s", words.Count(g.Tables, "table"), words.Count(g.Rows, "test"), words.Printable(words.List(g.Columns, 8)))
}

func listGroups(groups []Group) string {
	const shown = 20
	var text strings.Builder
	for _, g := range groups[:min(len(groups), shown)] {
		fmt.Fprintf(&text, "\n    %d: %s", g.Number, g.Describe())
	}
	if len(groups) > shown {
		fmt.Fprintf(&text, "\n    and %d more, which tway audit lists", len(groups)-shown)
	}
	return text.String()
}

// oneGroup returns the tables of the only group that is picked.
func (o *Options) oneGroup(tables []*table.Table) ([]*table.Table, error) {
	groups, err := o.group(tables)
	if err != nil {
		return nil, err
	}
	if len(groups) > 1 {
		return nil, fmt.Errorf("%s holds %d suites with different columns; choose one with --group and its number or title:%s", words.Printable(tables[0].Name), len(groups), listGroups(groups))
	}
	return groups[0].tables, nil
}
