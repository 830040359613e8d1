package suite

import (
	"bytes"
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/layout"
)

// Writing a file back goes through the stages of reading, in reverse:
//
//	coded.Revision → a layout.Revision for each table → edits of rows and columns → bytes

// revision is the table.Revision of the tables of some files.
type revision struct {
	reader *reader
	parts  []*part
	// plan is worked out only if the file is to be edited.
	plan func() (*plan, error)
	// configs takes its place if all the tests come from Kconfig files.
	configs func() (*configTests, error)
}

// plan is the edits of a file.
type plan struct {
	edits []*edit.Table
	notes []string
	// checks holds the tables whose tests a heuristic must find again.
	checks []revisedPart
}

type revisedPart struct {
	*part
	revision layout.Revision
}

// OwnFormat returns the format and extension of an output that would be a suite's files, edited.
// Both are empty if there is none, and so is the extension for Kconfig files, which take a folder.
func OwnFormat(s *Suite) (Format, string) {
	rows, isRead := s.Source.(source)
	if !isRead {
		return "", ""
	}
	r := rows.revision()
	f := r.parts[0].format
	if !slices.ContainsFunc(r.parts, func(p *part) bool { return p.format == nil || p.format.name != Kconfig }) {
		return Kconfig, ""
	}
	if f == nil || f.edit == nil || r.whyPlain() != "" {
		return "", ""
	}
	// The file's own extension may be missing, or name another format than it has.
	for _, extension := range []string{filepath.Ext(r.parts[0].File), "." + string(f.name), "." + string(TSV)} {
		if named := formatNamed(extension); named != nil && r.isIn(named, extension) {
			return named.name, extension
		}
	}
	return "", ""
}

// Files names those that the tests come from.
func (r *revision) Files() []string {
	return slices.Compact(lists.Map(r.parts, func(p *part) string { return p.File }))
}

// isIn reports whether the tests come from files that an output's format can edit.
func (r *revision) isIn(f *format, extension string) bool {
	first := r.parts[0]
	switch {
	case f.edit == nil:
		return false
	case first.Separator != 0 && (f.name == CSV || f.name == TSV):
		// Spreadsheets save tabs in files that they call CSV.
		sameExtension := extension != "" && strings.EqualFold(filepath.Ext(first.File), extension)
		return sameExtension || (first.Separator == '\t') == (f.name == TSV)
	}
	return first.format.name == f.name || slices.Contains(f.edits, first.format.name)
}

// whyPlain says why there is no one file to edit, or is "".
func (r *revision) whyPlain() string {
	first := r.parts[0].original
	switch {
	case len(r.Files()) > 1 || slices.ContainsFunc(r.parts, func(p *part) bool { return p.original != first || p.partitioned }):
		return "the tests come from several files"
	case !first.canBeRead():
		return "what was piped in has not been kept"
	}
	return ""
}

// write writes the file, edited. It writes nothing if a table would no longer be read rightly.
func (r *revision) write(ctx context.Context, w io.Writer, f *format, options WriteOptions) (Written, error) {
	p, err := r.plan()
	if err != nil {
		return Written{}, err
	}
	if len(p.checks) == 0 || f.read == nil {
		return r.carryOut(ctx, w, f, p, options)
	}
	var edited bytes.Buffer
	written, err := r.carryOut(ctx, &edited, f, p, options)
	if err != nil {
		return Written{}, err
	}
	if written.Doubts, err = r.check(ctx, f, edited.Bytes(), p.checks); err != nil {
		return Written{}, err
	}
	_, err = edited.WriteTo(w)
	return written, err
}

func (r *revision) carryOut(ctx context.Context, w io.Writer, f *format, p *plan, options WriteOptions) (Written, error) {
	var report edit.Report
	err := r.parts[0].original.read(func(source grid.Source) (err error) {
		source.Raw = options.Raw
		slices.SortStableFunc(p.edits, edit.Compare)
		report, err = f.edit(ctx, w, edit.File{Source: source, Tables: p.edits, Extension: strings.ToLower(options.Extension)})
		return err
	})
	return Written{Edited: true, Guarded: report.Guarded, Notes: slices.Concat(p.notes, report.Notes)}, err
}

// check reads an edited file. Fewer tests are less evidence of a layout, so that may now have to be named.
func (r *revision) check(ctx context.Context, f *format, edited []byte, parts []revisedPart) ([]remedy.Question, error) {
	source := r.parts[0].original.withBytes(edited)
	if f.name == JSONLines {
		source.Name += "." + string(JSONLines) // since only its name tells that a lone object is a test
	}
	cells, err := f.read(ctx, source)
	if err != nil {
		return nil, edit.Refuse("once edited, the file could not be read again: %v", err)
	}
	hints := r.reader.hints()
	tables, _ := layout.Find(cells.Grids, hints)
	var doubts []remedy.Question
	for _, p := range parts {
		if p.isAmong(tables) {
			continue
		}
		hints.Layout = p.Layout
		if named, _ := layout.Find(cells.Grids, hints); !p.isAmong(named) {
			return nil, edit.Refuse("%s: once edited, this table would no longer be read as the tests that were meant", p.Start)
		}
		doubts = []remedy.Question{*remedy.Ask("the new file's layout is no longer evident").With(remedy.Layout.Set(string(p.Layout), "to read it"))}
	}
	return doubts, nil
}

func (p revisedPart) isAmong(tables []*layout.Table) bool {
	return slices.ContainsFunc(tables, func(t *layout.Table) bool { return t.Sheet == p.Sheet && p.IsRevisedAs(t, p.revision) })
}

// add plans the revision of one table.
func (p *plan) add(of *part, revision layout.Revision) error {
	const mostChecked = 20_000 // rows; a longer table is not kept by hand
	e, notes, err := of.Revise(revision)
	if err != nil {
		return err
	}
	p.edits = append(p.edits, e)
	p.notes = append(p.notes, notes...)
	rows := len(revision.Kept) + len(revision.Added)
	if e.Changes() && !of.Settled && rows > 0 && rows <= mostChecked {
		p.checks = append(p.checks, revisedPart{of, revision})
	}
	return nil
}

func (p *plan) note(text string) { p.notes = appendNew(p.notes, text) }
