package suite

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/signs"
)

// Group is one suite of files that hold several: a test function, a scenario outline, a CI job, a
// table on a sheet, the Markdown tables that have the same columns, or a file in a folder.
type Group struct {
	Number  int // from 1
	Columns []string
	Titles  []string // of the sheets, headings, outlines, functions or jobs
	Tables  int
	Rows    int
	// Suite is nil if Err says why the group cannot be read as one.
	Suite *Suite
	Err   error

	parts []*part
	// behaviour is that of its parts, or "" if they are pooled.
	behaviour string
}

// Place is where the group's first table begins.
func (g *Group) Place() coded.Place { return g.parts[0].Start }

// Name is the title of a test function, and otherwise where the group begins, with any title.
func (g *Group) Name() string {
	first := g.parts[0]
	switch {
	case first.Title == "":
		return first.Name()
	case first.format != nil && first.format.isRun && len(g.Titles) == 1:
		return words.Printable(first.Title)
	}
	return first.Start.String() + " " + words.Printable(first.Title)
}

// CodeKind is a kind of group that is written as code, and so may come by the thousand.
type CodeKind string

// The kinds: test functions, and scenario outlines.
const (
	TestRuns CodeKind = "test runs"
	Features CodeKind = "features"
)

// CodeKind is "" for any other group.
func (g *Group) CodeKind() CodeKind {
	switch f := g.parts[0].format; {
	case f == nil:
	case f.isRun:
		return TestRuns
	case f.name == Gherkin:
		return Features
	}
	return ""
}

// Paths returns the files that must be read to find the group again.
func (g *Group) Paths() (paths []string) {
	for _, p := range g.parts {
		paths = append(paths, p.Files()...)
	}
	return lists.Ascending(paths)
}

// Collection is the suites in some files or folders.
type Collection struct {
	Groups []*Group
	// Searched is set if the files were looked for in a folder, and PassedOver counts the other files there.
	Searched   bool
	PassedOver int
	// LeftOut and Warnings belong to no one group. Where there is just one, its Suite has them instead.
	LeftOut  []coded.LeftOut
	Warnings []string

	paths []string
}

// ReadGroups is Read for files or folders that may hold several suites. Any other files are one group.
func ReadGroups(ctx context.Context, paths []string, options Options) (*Collection, error) {
	r := newReader(options)
	in, err := r.readInput(ctx, paths)
	if err != nil {
		return nil, err
	}
	groups, err := r.pickGroups(ctx, in)
	if err != nil {
		return nil, err
	}
	if err := r.bindEach(ctx, groups); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(groups, func(g *Group) bool { return g.Suite != nil }) {
		return nil, groups[0].Err
	}
	found := &Collection{Groups: groups, Searched: in.searched && r.Group == "", PassedOver: in.passedOver, paths: paths}
	if len(groups) > 1 || found.Searched {
		found.LeftOut = in.leftOut
		found.Warnings = in.warnings
		return found, nil
	}
	only := groups[0].Suite
	in.describe(only)
	only.Warnings = slices.Concat(in.warnings, only.Warnings)
	return found, nil
}

// bindEach gives each group its Suite or its Err.
func (r *reader) bindEach(ctx context.Context, groups []*Group) error {
	const groupsAtOnce = 64 // which share a reader, and so its matchers
	return parallel.Blocks(ctx, len(groups), groupsAtOnce, func(from, to int) error {
		own := newReader(r.Options)
		for _, g := range groups[from:to] {
			suites, err := own.bind(ctx, [][]*part{g.parts})
			if err != nil {
				g.Err = err
				continue
			}
			g.Suite = suites[0]
		}
		return ctx.Err()
	})
}

// group sorts tables into suites.
func (r *reader) group(parts []*part) []*Group {
	type identity struct{ behaviour, columns string }
	var groups []*Group
	known := map[identity]*Group{}
	var firstWhole *part
	apart := r.keepsApart(parts)
	number := 0
	for _, p := range parts {
		number += p.unfitBefore
		// Files of one table form one suite, even if their headers differ.
		header := p.Header
		if !p.Part && !p.alone && (p.Behaviour == "" || !apart && !r.Pool) {
			firstWhole = cmp.Or(firstWhole, p)
			header = firstWhole.Header
		}
		id := identity{columns: r.columnsKey(header)}
		if apart {
			id.behaviour = p.Behaviour
		}
		joins := !p.alone && (p.Err == nil || !p.Part)
		g := known[id]
		if g == nil || !joins {
			number++
			g = &Group{Number: number, Columns: ownColumns(p), behaviour: id.behaviour}
			groups = append(groups, g)
		}
		if joins {
			known[id] = g
		}
		g.add(p)
	}
	return groups
}

// keepsApart reports whether tables are of several behaviours that are not pooled.
// A single one is not kept apart from tables that name none, such as tests that were generated for it.
func (r *reader) keepsApart(parts []*part) bool {
	first := ""
	return !r.Pool && slices.ContainsFunc(parts, func(p *part) bool {
		first = cmp.Or(first, p.Behaviour)
		return p.Behaviour != "" && p.Behaviour != first
	})
}

// columnsKey is equal for headers with the same names, in any order. The columns that tway adds do not count.
func (r *reader) columnsKey(header []string) string {
	own := lists.Filter(header, func(name string) bool { return !signs.IsOwn(name) })
	keys := lists.Map(own, r.columnKey)
	slices.Sort(keys)
	return strings.Join(keys, "\x00")
}

// ownColumns returns a table's header without the columns that a reader made up.
func ownColumns(p *part) []string {
	names := []string{}
	for c, name := range p.Header {
		isMadeUp := c < len(p.Uses) && (p.Uses[c] == grid.TestName || p.Uses[c] == grid.Outcome || p.Uses[c] == grid.Remark && signs.IsOwn(name))
		if !isMadeUp {
			names = append(names, name)
		}
	}
	return names
}

func (g *Group) add(p *part) {
	g.parts = append(g.parts, p)
	g.Tables++
	g.Rows += p.Len()
	if p.Title != "" && !slices.Contains(g.Titles, p.Title) {
		g.Titles = append(g.Titles, p.Title)
	}
}

// pickGroups returns the groups that the options or the model pick.
func (r *reader) pickGroups(ctx context.Context, in *input) ([]*Group, error) {
	groups := r.group(in.parts)
	number, err := strconv.Atoi(r.Group)
	numbered := lists.Filter(groups, func(g *Group) bool { return err == nil && g.Number == number })
	switch {
	case len(numbered) > 0:
		return numbered, nil
	case err == nil && number >= 1 && number < groups[len(groups)-1].Number:
		return nil, fmt.Errorf("group %d does not have the columns that are asked for; the groups that do are:%s", number, listGroups(groups))
	case r.Group != "":
		titled := r.titled(in.parts)
		if len(titled) == 0 {
			return nil, fmt.Errorf("no group has the number or title %s; the groups are:%s", words.Quote(r.Group), listGroups(groups))
		}
		groups = renumber(r.group(titled), groups)
	}
	if r.Model == nil || len(groups) == 1 {
		return groups, nil
	}
	return r.fitting(ctx, in, groups), nil
}

// renumber gives some groups the numbers that they have among all, so that a number always picks the same one.
func renumber(some, all []*Group) []*Group {
	numbers := map[*part]int{}
	for _, g := range all {
		for _, p := range g.parts {
			numbers[p] = g.Number
		}
	}
	for _, g := range some {
		g.Number = numbers[g.parts[0]]
	}
	return some
}

// titled returns the tables that the option Group names: by their whole title or file, or else by the end of their title, or else by any part of it.
func (r *reader) titled(parts []*part) []*part {
	wanted := r.key(r.Group)
	for _, matches := range []func(p *part, title string) bool{
		func(p *part, title string) bool { return title == wanted || p.File == r.Group },
		func(_ *part, title string) bool { return strings.HasSuffix(title, "."+wanted) },
		func(_ *part, title string) bool { return strings.Contains(title, wanted) },
	} {
		if found := lists.Filter(parts, func(p *part) bool { return matches(p, r.key(p.Title)) }); len(found) > 0 {
			return found
		}
	}
	return nil
}

// fitting keeps the groups that have the model's parameters. Since the model picks
// their columns, it joins those of one behaviour, but for tables that stand alone.
func (r *reader) fitting(ctx context.Context, in *input, groups []*Group) []*Group {
	var fitting []*Group
	joined := map[string]*Group{} // by behaviour
	for _, g := range groups {
		reason := r.whyNoSuite(ctx, g)
		switch {
		case reason != "":
			for _, p := range g.parts {
				in.leftOut = append(in.leftOut, coded.LeftOut{Place: p.Start, Reason: reason, Text: firstNames(g.Columns)})
			}
		case g.parts[0].alone || g.parts[0].Err != nil:
			fitting = append(fitting, g)
		case joined[g.behaviour] == nil:
			joined[g.behaviour] = g
			fitting = append(fitting, g)
		default:
			for _, p := range g.parts {
				joined[g.behaviour].add(p)
			}
		}
	}
	if fitting == nil {
		return []*Group{r.likeliest(groups)}
	}
	return fitting
}

// onlyGroup returns the tables of the only group that is picked.
func (r *reader) onlyGroup(ctx context.Context, in *input) ([]*part, error) {
	groups, err := r.pickGroups(ctx, in)
	if err != nil {
		return nil, err
	}
	if len(groups) > 1 && slices.ContainsFunc(in.parts, func(p *part) bool { return p.Err == nil }) {
		return nil, ErrSeveral(groups)
	}
	return groups[0].parts, nil
}

// ErrSeveral is the error of work on one suite that was given several groups.
func ErrSeveral(groups []*Group) error {
	first := groups[0].Place().File
	holder := words.Printable(first) + " holds"
	if slices.ContainsFunc(groups, func(g *Group) bool { return g.Place().File != first }) {
		holder = "the files hold"
	}
	question := remedy.Ask("%s %s:%s", holder, words.Count(len(groups), "suite"), listGroups(groups)).
		With(remedy.Group.Set("N", "to choose one by its number or title"))
	if haveSameColumns(groups) {
		question = question.With(remedy.Pool.Set("", "to join them"))
	}
	return question
}

func haveSameColumns(groups []*Group) bool {
	return !slices.ContainsFunc(groups, func(g *Group) bool { return g.behaviour == "" || !slices.Equal(g.Columns, groups[0].Columns) })
}

// Describe is "2 tables, 7 tests: os, browser". It starts with its place instead if it is a table that stands alone, or with its title if it is a behaviour.
func (g *Group) Describe() string {
	first := g.parts[0]
	where := words.Count(g.Tables, "table")
	switch {
	case first.Err != nil:
		return first.Start.String()
	case g.behaviour != "" && first.Title != "":
		where = words.Printable(first.Title)
	case g.behaviour != "" || first.alone:
		where = first.Start.String()
	}
	const shownColumns = 8
	columns := words.List(lists.Filter(g.Columns, grid.Filled), shownColumns)
	return fmt.Sprintf("%s, %s: %s", where, words.Count(g.Rows, "test"), words.Printable(columns))
}

func listGroups(groups []*Group) string {
	const shown = 20
	var text strings.Builder
	for _, g := range groups[:min(len(groups), shown)] {
		fmt.Fprintf(&text, "\n    %d: %s", g.Number, g.Describe())
	}
	if len(groups) > shown {
		fmt.Fprintf(&text, "\n    and %d more, which an audit lists", len(groups)-shown)
	}
	return text.String()
}
