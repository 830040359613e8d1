package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tway/tway/app"
	"github.com/tway/tway/internal/safefile"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite"
	"github.com/tway/tway/table"
)

// output says where a command's result goes, and in what form.
type output struct {
	// path is "" for standard output, which toStdout says was asked for by name.
	path     string
	toStdout bool
	// format, if set, overrules the extension.
	format suite.Format
	// template, if set, stands in for any format.
	template *app.Template
	// plain asks for a new table, even where the input could be edited.
	raw, json, plain bool
	// kconfigPrefix is nil unless it is given.
	kconfigPrefix *string
}

// output reads -o, --format, --raw and --json.
func (f *flags) output() output {
	out := output{path: f.text("output"), raw: f.on("raw"), json: f.on("json"), plain: f.on("plain")}
	if f.given("output") && (out.path == "-" || out.path == "") {
		out.path = ""
		out.toStdout = true
	}
	if f.text("format") != "" {
		out.format = parsed(f, "format", suite.ParseFormat)
	}
	if out.format == suite.Kconfig {
		f.readFolderOutput(&out)
	} else if f.given("kconfig-prefix") {
		f.fail("--kconfig-prefix goes with --format kconfig")
	}
	f.outputs = append(f.outputs, out.path)
	return out
}

// tableOutput is output for a table, and refuses an unknown extension before the work starts.
func (f *flags) tableOutput() output {
	out := f.output()
	f.tables = append(f.tables, out.path)
	out.template = f.template()
	if f.text("format") == "" && !f.given("template") {
		_, err := out.tableFormat()
		f.check(err)
	}
	return out
}

func (f *flags) template() *app.Template {
	path := f.path("template")
	if path == "" {
		return nil
	}
	if f.given("format") {
		f.fail("--template and --format both say how to write the tests; choose one")
	}
	f.inputs = append(f.inputs, path)
	text, err := os.ReadFile(path)
	f.check(err)
	template, err := app.ParseTemplate(path, string(text))
	f.check(err)
	return template
}

// furtherTable reads the path of a table beside that of -o.
func (f *flags) furtherTable(name string) output {
	out := output{path: f.text(name), raw: f.on("raw"), plain: f.on("plain")}
	if out.path == "" {
		return out
	}
	_, err := out.tableFormat()
	f.check(err)
	f.outputs = append(f.outputs, out.path)
	f.tables = append(f.tables, out.path)
	return out
}

// isReadable reports whether the output is a file that tway can read again.
func (o output) isReadable() bool { return o.path != "" && o.template == nil }

// canHoldResults is false for configurations and workflows, which have no columns.
func (o output) canHoldResults() bool {
	format, _ := o.tableFormat()
	return o.isReadable() && format != suite.Kconfig && format != suite.CI
}

// isNamed reports whether the user said where the result goes.
func (o output) isNamed() bool { return o.path != "" || o.toStdout }

// wantsTable reports whether the user asked for a table, by its place or its format.
func (o output) wantsTable() bool { return o.isNamed() || o.format != "" }

func (o output) isJSONFile() bool { return strings.EqualFold(filepath.Ext(o.path), ".json") }

// isForEditing reports whether the output is a file in a format that people fill in by hand.
func (o output) isForEditing() bool {
	format, _ := o.tableFormat()
	return o.path != "" && slices.Contains([]suite.Format{suite.CSV, suite.TSV, suite.XLSX, suite.Markdown}, format)
}

// wantsDocument reports whether the whole result is one JSON document.
func (o output) wantsDocument() bool {
	return o.format == "" && (o.isJSONFile() || o.json && o.path == "")
}

// wantsJSONSummary reports whether standard output gets JSON, beside a table in a file.
func (o output) wantsJSONSummary() bool { return o.json && o.path != "" }

func (o output) tableFormat() (suite.Format, error) {
	switch {
	case o.format != "":
		return o.format, nil
	case o.path != "":
		return suite.FormatOf(o.path)
	}
	return suite.TSV, nil
}

// write sends output to a file, whole or not at all, or to standard output if path is "".
func (s *session) write(ctx context.Context, path string, write func(w io.Writer) error) error {
	if path == "" {
		return write(s.stdout)
	}
	if err := s.checkOutput(path); err != nil {
		return err
	}
	if err := safefile.Write(ctx, path, write); err != nil {
		return err
	}
	s.note("Wrote %s", path)
	return nil
}

func (s *session) writeBytes(ctx context.Context, path string, data []byte) error {
	return s.write(ctx, path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// document is a result whose JSON includes lists that are too long to hold in memory.
type document interface {
	WriteJSON(ctx context.Context, w io.Writer) error
}

func (s *session) writeDocument(ctx context.Context, path string, result document) error {
	return s.write(ctx, path, func(w io.Writer) error { return result.WriteJSON(ctx, w) })
}

func (s *session) writeTable(ctx context.Context, out output, sheet table.Sheet) error {
	format, err := out.tableFormat()
	if err != nil {
		return err
	}
	if format == suite.Kconfig {
		return s.writeFolder(ctx, out, sheet)
	}
	options := suite.WriteOptions{Format: format, Raw: out.raw, Plain: out.plain, Extension: filepath.Ext(out.path)}
	write := func(w io.Writer) (suite.Written, error) { return suite.Write(ctx, w, sheet, options) }
	if out.path == "" && s.terminal {
		if format == suite.Parquet || format == suite.XLSX {
			return fmt.Errorf("%s is not text; write it to a file with -o", format)
		}
		options.Raw = true
		options.Plain = options.Plain || out.format == ""
		write = func(w io.Writer) (suite.Written, error) { return writePrintable(ctx, w, sheet, options) }
	}
	var written suite.Written
	err = s.write(ctx, out.path, func(w io.Writer) (err error) {
		written, err = write(w)
		return err
	})
	if err == nil {
		s.tellWritten(written)
	}
	return err
}

func (s *session) tellWritten(written suite.Written) {
	if written.Guarded > 0 {
		s.note("note: an apostrophe was put before %s that a spreadsheet could run as a formula; tway reads past it, and --raw leaves it out",
			words.Count(written.Guarded, "cell"))
	}
	for _, note := range written.Notes {
		s.notify(app.Notice{Kind: app.Note, Question: remedy.Question{Text: note}})
	}
	for _, doubt := range written.Doubts {
		s.notify(app.Notice{Kind: app.Warning, Question: doubt})
	}
}

// writeTests is writeTable for a suite, which --json alone asks for as JSON.
func (s *session) writeTests(ctx context.Context, out output, sheet table.Sheet) error {
	if out.template != nil {
		return s.writeTemplated(ctx, out, sheet)
	}
	if out.json && out.path == "" {
		out.format = cmp.Or(out.format, suite.JSON)
	}
	return s.writeTable(ctx, out, sheet)
}

// writeTemplated holds the text back, so that a template that fails at some test writes nothing.
func (s *session) writeTemplated(ctx context.Context, out output, sheet table.Sheet) error {
	if out.path == "" && s.terminal {
		sheet = printableSheet(sheet)
	}
	var text bytes.Buffer
	if err := out.template.Write(ctx, &text, sheet); err != nil {
		return err
	}
	return s.writeBytes(ctx, out.path, text.Bytes())
}
