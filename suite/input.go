package suite

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/kconfig"
	"github.com/tway/tway/suite/internal/layout"
	"github.com/tway/tway/suite/internal/signs"
)

// input is the tables found in a list of files.
type input struct {
	paths []string
	parts []*part
	// leftOut lists the tables that are no suites, and warnings are those that belong to no table.
	leftOut  []coded.LeftOut
	warnings []string
	// searched is set if the files were looked for in folders, and passedOver counts the other files there.
	searched   bool
	passedOver int
}

// part is one table of tests, which alone or with others makes a suite.
type part struct {
	*layout.Table
	format *format
	// alone marks one of several suites on the sheets of a file, which joins no other table.
	alone bool
	// unfitBefore counts the suites just before it that lack the columns which the options name. They keep their numbers.
	unfitBefore int
	// original and partitioned are those of its file.
	original    *original
	partitioned bool
	// configs is set if its rows are Kconfig files.
	configs *kconfig.Table
}

func (r *reader) readInput(ctx context.Context, paths []string) (*input, error) {
	if len(paths) == 0 {
		return nil, errNoSuite
	}
	in := &input{paths: paths}
	if slices.ContainsFunc(paths, r.isTree) {
		return in, r.discover(ctx, in)
	}
	return in, r.readPaths(ctx, paths, func(f file) error {
		parts, leftOut := r.findSuites(ctx, f)
		in.add(parts, leftOut, f.Warnings)
		return ctx.Err()
	})
}

func (in *input) add(parts []*part, leftOut []coded.LeftOut, warnings []string) {
	in.parts = append(in.parts, parts...)
	in.leftOut = append(in.leftOut, leftOut...)
	in.warnings = append(in.warnings, warnings...)
}

// describe names a suite as the user did, which for a folder is not by its parts, and tells it what was passed over.
// A file that was found among others keeps its own name.
func (in *input) describe(s *Suite) {
	isFoundFile := in.searched && len(s.Reading.Files) == 1
	if !isFoundFile && len(in.paths) == 1 && in.paths[0] != "-" && !slices.Contains(s.Reading.Files, in.paths[0]) {
		s.Name = words.Printable(in.paths[0])
	}
	s.Reading.LeftOut = slices.Concat(in.leftOut, s.Reading.LeftOut)
}

// findParts returns the tables on a file's grids, and the blocks of cells that are none.
func (r *reader) findParts(f file) ([]*part, []coded.LeftOut) {
	tables, leftOut := layout.Find(f.Grids, r.hints())
	parts := make([]*part, len(tables))
	for i, t := range tables {
		parts[i] = &part{Table: t, format: f.format, alone: len(tables) > 1 && !t.Part, original: f.original, partitioned: f.partitioned, configs: f.configs}
	}
	return parts, slices.Concat(f.leftOut, leftOut)
}

// findSuites is findParts without the tables that people keep beside their suites, such as a cover sheet or a legend.
func (r *reader) findSuites(ctx context.Context, f file) ([]*part, []coded.LeftOut) {
	parts, leftOut := r.findParts(f)
	r.nameAxes(ctx, parts)
	if len(parts) < 2 || parts[0].Settled {
		return parts, leftOut
	}
	groups := r.group(parts)
	if len(groups) < 2 {
		return parts, leftOut
	}
	others := map[*part]string{}
	for _, g := range groups {
		if reason := r.whyNoSuite(ctx, g); reason != "" {
			for _, p := range g.parts {
				others[p] = reason
			}
		}
	}
	if len(others) == len(parts) {
		// The likeliest one stays, to say what is wrong with it.
		for _, p := range r.likeliest(groups).parts {
			delete(others, p)
		}
	}
	r.keepNumbers(ctx, groups, others)
	for _, p := range parts {
		if reason := others[p]; reason != "" {
			leftOut = append(leftOut, coded.LeftOut{Place: p.Start, Reason: reason, Text: firstNames(p.Header)})
		}
	}
	parts = slices.DeleteFunc(parts, func(p *part) bool { return others[p] != "" })
	if len(parts) == 1 {
		parts[0].alone = false
	}
	return parts, leftOut
}

// keepNumbers lets a number pick the same group whatever columns the options name, though those leave out some others.
func (r *reader) keepNumbers(ctx context.Context, groups []*Group, others map[*part]string) {
	if r.Model == nil && len(r.Columns)+len(r.Ignore) == 0 && r.ID == "" && r.Result == "" {
		return // the groups have just been tried in the plain way
	}
	options := r.Options
	options.Model, options.Columns = nil, nil
	options.Ignore, options.ID, options.Result = nil, "", ""
	plain := newReader(options)
	unfit := 0
	for _, g := range groups {
		switch first := g.parts[0]; {
		case others[first] == "":
			first.unfitBefore = unfit
			unfit = 0
		case plain.whyNoSuite(ctx, g) == "":
			unfit++
		}
	}
}

func firstNames(header []string) string {
	const shown = 3
	return words.List(lists.Filter(header, grid.Filled), shown)
}

// whyNoSuite tries a group, and says why it is no suite. It is "" for one that is, though it may have a fault.
func (r *reader) whyNoSuite(ctx context.Context, g *Group) string {
	suites, err := r.bind(ctx, [][]*part{g.parts})
	if other, found := errors.AsType[grid.NoSuite](err); found {
		return other.Reason
	}
	if errors.Is(err, layout.ErrNoTable) {
		return "cells that are no table"
	}
	if err != nil || !suites[0].Inferred || r.NoParameters || len(r.Columns) > 0 {
		return ""
	}
	switch s := suites[0]; {
	case !s.Varies():
		return "a table in which nothing varies"
	case isList(s, g.parts[0].alone):
		return "a list, with no combinations"
	}
	return ""
}

// captions are the words down the side of a cover sheet.
var captions = signs.Vocabulary{Own: "project author date version title name document status tester reviewer prepared created approved owner", Fillers: "by on test plan last"}

// isList recognises what stands beside suites, such as a legend or a cover sheet: rows with no
// results, whose values hardly recur, and which are captions, sentences or figures, or leave gaps.
func isList(s *Suite, onSheet bool) bool {
	if s.Outcomes != nil || s.Reading.Layouts[0] != coded.Rows {
		return false
	}
	recurring, wordy, blanks := 0, false, 0
	for p, codes := range s.Cells {
		labels := s.Model.Labels(p)
		filled := len(slices.DeleteFunc(slices.Clone(codes), func(code model.Code) bool { return code == model.Empty }))
		blanks += len(codes) - filled
		if 4*len(labels) <= 3*filled {
			recurring++
		}
		plain := slices.DeleteFunc(slices.Clone(labels), func(label string) bool {
			return signs.IsSentence(label) || strings.HasSuffix(label, ":") || captions.Matches(label)
		})
		wordy = wordy || 2*len(plain) < len(labels)
	}
	return recurring < 2 && (wordy || listsFigures(s) || 4*blanks >= s.Len()*len(s.Cells) || onSheet && len(s.Cells) == 1)
}

// listsFigures recognises a summary or a list of targets: a column of names, and beside it only figures, all different.
func listsFigures(s *Suite) bool {
	const leastRows = 3
	if s.Len() < leastRows || len(s.Cells) < 2 || len(s.Cells) < len(s.Columns) {
		return false
	}
	hasDigit := func(label string) bool { return strings.ContainsAny(label, "0123456789") }
	for p := range s.Cells {
		labels := s.Model.Labels(p)
		figures := len(lists.Filter(labels, hasDigit))
		if len(labels) < s.Len() || p == 0 && figures > 0 || p > 0 && figures < len(labels) {
			return false
		}
	}
	return true
}

// likeliest returns the group with most of the expected names, or else the most rows.
func (r *reader) likeliest(groups []*Group) *Group {
	names := func(g *Group) int {
		return len(lists.Filter(g.Columns, func(name string) bool { return r.expected(name) }))
	}
	return slices.MaxFunc(groups, func(a, b *Group) int {
		if names(a) != names(b) {
			return names(a) - names(b)
		}
		return a.Rows - b.Rows
	})
}
