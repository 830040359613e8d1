package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite"
)

// The flags on how suites and models are read.

const (
	modelCategory  = "Reading the model:"
	columnCategory = "Columns and results:"
	fileCategory   = "Reading files:"
)

// textFlags apply to models and suites alike.
func textFlags() []cli.Flag {
	return []cli.Flag{
		switchFlag("case-sensitive", fileCategory, "keep apart names and values that differ only in case"),
		textFlag("encoding", fileCategory, "`NAME` of the encoding of text that is not UTF-8, such as windows-1252"),
	}
}

func dialectFlags() []cli.Flag {
	return append(textFlags(),
		textFlag("model-group", modelCategory, "the `JOB` whose CI matrix is the model (default: that of --group)"),
		textFlag("value-separator", modelCategory, "`TEXT` between values (default: ,)"),
		textFlag("alias-separator", modelCategory, "`TEXT` between aliases (default: |)"),
		textFlag("negative-prefix", modelCategory, "`TEXT` before a negative value (default: ~)"),
	)
}

// jobFlag is --group for a command that reads a model but no suite.
func jobFlag() cli.Flag {
	return textFlag("group", modelCategory, "the `JOB` whose CI matrix is the model, where there are several")
}

func tableFlags() []cli.Flag {
	return []cli.Flag{
		textFlag("id", columnCategory, "the `COLUMN` that names each test"),
		textFlag("result", columnCategory, "the `COLUMN` that holds each test's result"),
		listFlag("ignore", columnCategory, "`COLUMNS` that are not parameters"),
		listFlag("columns", columnCategory, "all the `COLUMNS` that are parameters, if there is no model"),
		listFlag("split", columnCategory, "take the cells of a column apart by a `PATTERN` such as 'Configuration={Browser}, {OS}'"),
		listFlag("expand", columnCategory, "`COLUMNS` in which a list, or All, means that the test runs with each value"),
		listFlag("missing", columnCategory, "`TEXTS`, such as N/A, that count as an empty cell"),
		listFlag("result-word", columnCategory, "`WORD=MEANING`, where the meaning is passed, failed or skipped"),
		textFlag("input-format", fileCategory, "`FORMAT` of the suite (default: by content and extension)"),
		textFlag("separator", fileCategory, "`CHARACTER` between cells, or tab (default: found out)"),
		switchFlag("no-header", fileCategory, "the first row is a test; the columns are in the model's order"),
		textFlag("layout", fileCategory, "the `LAYOUT`: rows, columns or crosstab (default: found out)"),
		switchFlag("transpose", fileCategory, "the same as --layout columns"),
		listFlag("name-pattern", fileCategory, "a `PATTERN` such as 'test_pay[{browser}-{os}]' for the names in JUnit XML or go test -json"),
		textFlag("group", fileCategory, "the `NUMBER` or title of one suite, such as a test function or a CI job, where there are several"),
		switchFlag("pool", fileCategory, "measure together the test functions, scenario outlines or CI jobs that have the same parameters"),
		textFlag("decimal", fileCategory, "the `MARK` before decimals, point or comma, where a column leaves it open"),
		textFlag("dates", fileCategory, "the `ORDER` in 01/02/2024, day-first or month-first, where a column leaves it open"),
		textFlag("absent", fileCategory, "the `STATE`, off or unknown, of an option that a Kconfig file does not list (default: by its heading or name)"),
		textFlag("sheet", fileCategory, "`NAME` of the sheet of a workbook"),
		switchFlag("raw", fileCategory, "neither add nor remove the apostrophe that keeps a CSV or TSV cell from running as a formula"),
	}
}

func basisFlag() cli.Flag {
	return textFlag("basis", columnCategory, "the `TESTS` that count: planned, executed or passed (default: executed)")
}

// suiteFlags are those of every command that measures a suite, after its own.
func suiteFlags(own ...cli.Flag) []cli.Flag {
	return slices.Concat([]cli.Flag{modelFlag()}, own, []cli.Flag{basisFlag(), noLimitFlag()}, tableFlags(), dialectFlags())
}

func modelFlag() cli.Flag {
	return textFlag("model,m", "", "the `MODEL` file, in PICT, ACTS, DIMACS, UVL or FeatureIDE's XML, or a CI matrix (default: the values seen)")
}

// input reads the flags on a suite at some paths, and -m.
func (f *flags) input(paths []string) app.Input {
	return app.Input{Paths: f.suitePaths(paths), Model: f.model(f.path("model")), Options: f.suiteOptions()}
}

// suiteOperands is input for a command whose operands are all suites.
func (f *flags) suiteOperands() app.Input { return f.input(f.operands(1, anyNumber)) }

func (f *flags) suitePaths(paths []string) []string {
	if i := slices.IndexFunc(paths, suite.IsModelFile); i >= 0 {
		f.fail("%s is a model, not a suite; name the suite, and the model after -m. For a model alone, use tway check or tway generate", paths[i])
	}
	f.inputs = append(f.inputs, paths...)
	f.read.Paths = append(f.read.Paths, paths...)
	f.suites = append(f.suites, paths...)
	return paths
}

// model reads the flags on the model at a path, which may be empty.
func (f *flags) model(path string) app.ModelInput {
	f.inputs = append(f.inputs, path)
	f.modelPath = path
	f.read.Model = app.ModelInput{Path: path, Group: cmp.Or(f.text("model-group"), f.text("group")), Dialect: model.Dialect{
		CaseSensitive:  f.on("case-sensitive"),
		Encoding:       f.text("encoding"),
		ValueSeparator: character(f.text("value-separator")),
		AliasSeparator: character(f.text("alias-separator")),
		NegativeMark:   f.text("negative-prefix"),
	}}
	return f.read.Model
}

// character reads the names of separators that are hard to type.
func character(name string) string {
	switch strings.ToLower(name) {
	case "tab", `\t`:
		return "\t"
	case "space":
		return " "
	}
	return name
}

func (f *flags) suiteOptions() suite.Options {
	return suite.Options{
		ID:      f.text("id"),
		Result:  f.text("result"),
		Ignore:  f.list("ignore"),
		Columns: f.list("columns"),
		Split:   f.list("split"),
		Expand:  f.list("expand"),
		// A text with a comma may be one marker or several.
		Missing:       slices.Concat(f.items("missing"), f.list("missing")),
		ResultWords:   f.resultWords(),
		CaseSensitive: f.on("case-sensitive"),
		Format:        f.inputFormat(),
		Encoding:      f.text("encoding"),
		Separator:     f.separator(),
		Raw:           f.on("raw"),
		Sheet:         f.text("sheet"),
		Group:         f.suiteGroup(),
		Pool:          f.on("pool"),
		NamePatterns:  f.list("name-pattern"),
		Layout:        f.layout(),
		NoHeader:      f.on("no-header"),
		Decimal:       choice(f, "decimal", map[string]suite.Decimal{"point": suite.DecimalPoint, "comma": suite.DecimalComma}),
		Absent:        choice(f, "absent", map[string]suite.Absent{"off": suite.AbsentOff, "unknown": suite.AbsentUnknown}),
		DateOrder:     f.dateOrder(),
		Alias:         f.suiteName(),
	}
}

func (f *flags) dateOrder() suite.DateOrder {
	return choice(f, "dates", map[string]suite.DateOrder{"day-first": suite.DayFirst, "month-first": suite.MonthFirst})
}

// suiteName is "" outside a project.
func (f *flags) suiteName() string {
	if f.project == nil {
		return ""
	}
	return f.project.name
}

// groupPicksModel reports whether --group names the job whose matrix is the model.
func (f *flags) groupPicksModel() bool {
	if f.text("group") == "" || f.text("model-group") != "" {
		return false
	}
	isMatrix, _ := suite.IsMatrixFile(f.modelPath)
	return isMatrix
}

// suiteGroup is --group, unless that picks the model and no suite has jobs. It is read after the model and the suites.
func (f *flags) suiteGroup() string {
	mayHaveJobs := func(path string) bool {
		isMatrix, known := suite.IsMatrixFile(path)
		return isMatrix || !known
	}
	if f.groupPicksModel() && !slices.ContainsFunc(f.suites, mayHaveJobs) {
		return ""
	}
	return f.text("group")
}

func (f *flags) resultWords() map[string]coded.Outcome {
	meanings := map[string]coded.Outcome{}
	for _, item := range f.items("result-word") {
		at := strings.LastIndex(item, "=")
		meaning := item[at+1:]
		outcome, known := suite.ParseOutcome(meaning)
		if at < 0 || !known || meaning == "" {
			f.fail("--result-word takes WORD=passed, WORD=failed or WORD=skipped, not %s", words.Quote(item))
			continue
		}
		meanings[item[:at]] = outcome
	}
	return meanings
}

func (f *flags) inputFormat() suite.Format {
	if f.text("input-format") == "" {
		return ""
	}
	return parsed(f, "input-format", suite.ParseFormat)
}

func (f *flags) separator() byte {
	separator := character(f.text("separator"))
	if separator == "" {
		return 0
	}
	if len(separator) > 1 || strings.ContainsAny(separator, "\"\r\n") {
		f.fail("--separator takes one ASCII character other than a quote, or tab, not %s", words.Quote(separator))
	}
	return separator[0]
}

func (f *flags) layout() coded.Layout {
	layout := choice(f, "layout", map[string]coded.Layout{"rows": coded.Rows, "columns": coded.Columns, "crosstab": coded.Crosstab})
	if !f.on("transpose") {
		return layout
	}
	if layout != "" && layout != coded.Columns {
		f.fail("--transpose means --layout columns, so it cannot go with --layout %s", layout)
	}
	return coded.Columns
}

func (f *flags) basis() coded.Basis { return parsed(f, "basis", coded.ParseBasis) }

func (f *flags) scope() app.Scope {
	return app.Scope{Basis: f.basis(), Waivers: f.waivers(), NoLimit: f.on("no-limit")}
}
