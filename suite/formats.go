package suite

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/acts"
	"github.com/tway/tway/suite/internal/ci"
	"github.com/tway/tway/suite/internal/delimited"
	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/gherkin"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/jsonrows"
	"github.com/tway/tway/suite/internal/kconfig"
	"github.com/tway/tway/suite/internal/markdown"
	"github.com/tway/tway/suite/internal/parquet"
	"github.com/tway/tway/suite/internal/runlog"
	"github.com/tway/tway/suite/internal/xlsx"
	"github.com/tway/tway/table"
)

// Format is a kind of file.
type Format string

// The formats.
const (
	CSV       Format = "csv"
	TSV       Format = "tsv"
	JSON      Format = "json"
	JSONLines Format = "jsonl"
	Parquet   Format = "parquet"
	XLSX      Format = "xlsx"
	Markdown  Format = "markdown"
	Gherkin   Format = "gherkin"
	// CI is the YAML of GitHub Actions or GitLab CI. Such a file can be edited, but not made.
	CI Format = "ci"
	// GitHubMatrix is the JSON that a workflow's fromJSON takes as a matrix.
	GitHubMatrix Format = "github-matrix"
	// Kconfig is a file for each test, as the Linux kernel's .config. WriteKconfig writes a folder of them.
	Kconfig Format = "kconfig"
	// The rest can only be read.
	JUnit    Format = "junit"
	GoTest   Format = "gotest"
	TRX      Format = "trx"
	NUnit    Format = "nunit"
	XUnit    Format = "xunit"
	TestNG   Format = "testng"
	Cucumber Format = "cucumber"
	Allure   Format = "allure"
	ACTS     Format = "acts"
	// ACTSExport is the CSV that ACTS exports, and Configurations the text that it writes by default.
	ACTSExport     Format = "acts-csv"
	Configurations Format = "configurations"
	// Tox is any file that configures tox.
	Tox Format = "tox"
)

// format is all that is known of a Format.
type format struct {
	name Format
	// aliases are its further names and extensions.
	aliases []string
	// magic recognises a file's first bytes, and sniff its first text. Either may be nil.
	magic, sniff func(start []byte) bool
	// owns, if set, recognises the names that the format gives its files, which outweigh any content.
	owns func(path string) bool
	// claims is set for a format of CI matrices, which takes a file by its name or start, since a matrix may be anywhere in it.
	claims func(path string, start []byte) bool
	// byExtension marks a format that is free text, so that its extension outweighs any content.
	byExtension bool
	// weakSniff marks a format whose start may as well be the title of a table, so that any known extension outweighs it.
	weakSniff bool
	// hasNull marks a format in which a cell with no value is not merely blank.
	hasNull bool
	// keyed marks a format that knows columns by name alone.
	keyed bool
	// onlyTests marks a format that holds nothing but tests, so that its files are suites wherever they are found.
	onlyTests bool
	// isRun marks the record of a test run.
	isRun bool

	read func(context.Context, grid.Source) (grid.File, error)
	// write is nil for a format that is only read.
	write func(w io.Writer, fields []table.Field, raw bool) (table.Writer, error)
	// edit, if set, writes a file that was read again, with some changes. That file has this format, or one of edits.
	edit  func(context.Context, io.Writer, edit.File) (edit.Report, error)
	edits []Format
	// typing says which types write keeps.
	typing typing
}

// formats is tried in order.
var formats = []format{
	{name: Parquet, aliases: []string{"pq"}, magic: parquet.Sniff, hasNull: true, keyed: true, read: parquet.Read, write: writeParquet, edit: parquet.Edit, typing: parquetTyping},
	{name: XLSX, aliases: []string{"xlsm"}, magic: isOfficeFile, read: xlsx.Read, write: ignoringRaw(xlsx.NewWriter), edit: xlsx.Edit, typing: workbookTyping},
	{name: ACTS, sniff: model.IsACTS, hasNull: true, read: acts.ReadModel},
	{name: ACTSExport, sniff: acts.SniffExport, hasNull: true, read: acts.ReadExport},
	{name: Configurations, sniff: acts.SniffConfigurations, hasNull: true, read: acts.ReadConfigurations},
	{name: TRX, onlyTests: true, isRun: true, sniff: runlog.SniffTRX, read: runlog.ReadTRX},
	{name: NUnit, onlyTests: true, isRun: true, sniff: runlog.SniffNUnit, read: runlog.ReadNUnit},
	{name: XUnit, onlyTests: true, isRun: true, sniff: runlog.SniffXUnit, read: runlog.ReadXUnit},
	{name: TestNG, onlyTests: true, isRun: true, sniff: runlog.SniffTestNG, read: runlog.ReadTestNG},
	{name: JUnit, onlyTests: true, isRun: true, sniff: runlog.SniffJUnit, read: runlog.ReadJUnit},
	{name: GoTest, onlyTests: true, isRun: true, sniff: runlog.SniffGo, read: runlog.ReadGo},
	{name: Cucumber, onlyTests: true, isRun: true, sniff: runlog.SniffCucumber, read: runlog.ReadCucumber},
	{name: Allure, onlyTests: true, isRun: true, owns: runlog.IsAllureFile, sniff: runlog.SniffAllure, read: runlog.ReadAllure},
	{name: JSON, sniff: jsonrows.Sniff, hasNull: true, keyed: true, read: jsonrows.Read, write: writeJSON(false), edit: editJSON(false), edits: []Format{JSONLines}, typing: jsonTyping},
	{name: JSONLines, aliases: []string{"ndjson"}, hasNull: true, keyed: true, read: jsonrows.Read, write: writeJSON(true), edit: editJSON(true), edits: []Format{JSON}, typing: jsonTyping},
	{name: Kconfig, sniff: kconfig.Sniff, hasNull: true, read: kconfig.Read},
	{name: Gherkin, onlyTests: true, aliases: []string{"feature"}, sniff: gherkin.Sniff, byExtension: true, weakSniff: true, read: gherkin.Read, write: ignoringRaw(markdown.NewGherkinWriter), edit: markdown.EditGherkin, typing: untyped("Gherkin")},
	{name: Markdown, aliases: []string{"md"}, sniff: markdown.Sniff, byExtension: true, read: markdown.Read, write: ignoringRaw(markdown.NewWriter), edit: markdown.Edit, typing: untyped("Markdown")},
	{name: Tox, onlyTests: true, claims: ci.ClaimsTox, hasNull: true, read: ci.ReadTox},
	{name: CI, onlyTests: true, aliases: []string{"yml", "yaml"}, claims: ci.ClaimsYAML, hasNull: true, read: ci.ReadYAML, write: ignoringRaw(ci.NewWriter), edit: ci.Edit},
	{name: GitHubMatrix, hasNull: true, keyed: true, read: jsonrows.Read, write: ignoringRaw(ci.NewJSONWriter), edit: ci.EditAsJSON, edits: []Format{CI}},
	{name: CSV, read: delimited.Read, write: writeDelimited(','), edit: delimited.Edit, typing: untyped("CSV")},
	{name: TSV, aliases: []string{"tab", "txt"}, read: delimited.Read, write: writeDelimited('\t'), edit: delimited.Edit, typing: untyped("TSV")},
}

// isOfficeFile recognises a zip archive, and the container of old and encrypted workbooks.
func isOfficeFile(start []byte) bool {
	return bytes.HasPrefix(start, []byte("PK\x03\x04")) || bytes.HasPrefix(start, []byte("\xD0\xCF\x11\xE0"))
}

// formatNamed returns the format with a name or extension, or nil.
func formatNamed(name string) *format {
	name = strings.ToLower(strings.TrimPrefix(name, "."))
	for i := range formats {
		if f := &formats[i]; string(f.name) == name || slices.Contains(f.aliases, name) {
			return f
		}
	}
	return nil
}

// formatNames lists the formats that can be written, or the others.
func formatNames(written bool) string {
	var names []string
	for _, f := range formats {
		if (f.write != nil || f.name == Kconfig) == written {
			names = append(names, string(f.name))
		}
	}
	slices.Sort(names)
	return strings.Join(names, ", ")
}

// ParseFormat reads a format's name or extension.
func ParseFormat(name string) (Format, error) {
	if f := formatNamed(name); f != nil {
		return f.name, nil
	}
	return "", fmt.Errorf("no format named %s; the choices are %s, and for reading %s", words.Quote(name), formatNames(true), formatNames(false))
}

// FormatOf tells the format of a file to be written by its extension.
func FormatOf(path string) (Format, error) {
	if f := formatNamed(filepath.Ext(path)); f != nil {
		return f.name, nil
	}
	return "", remedy.Ask("%s: the extension must name a format: %s", words.Printable(path), writtenExtensions).
		With(remedy.Format.Set("FORMAT", "to name one of "+formatNames(true)))
}

// writtenExtensions has the usual one of each format that is written to a file.
const writtenExtensions = ".csv, .tsv, .xlsx, .json, .jsonl, .parquet, .md, .feature or .yml"

const (
	sourceCode = "source code"
	yamlText   = "YAML"
)

// otherExtensions are those of text that is never a table, by what it is.
var otherExtensions = map[string][]string{
	yamlText:               {".yml", ".yaml"},
	"a configuration file": {".ini", ".cfg", ".conf", ".toml", ".properties", ".env", ".config"},
	sourceCode:             {".go", ".py", ".js", ".ts", ".java", ".kt", ".cs", ".c", ".h", ".cpp", ".rs", ".rb", ".php", ".sh", ".sql", ".robot"},
	"a web page":           {".html", ".htm"},
}

// formatToRead returns the format that a file's extension names, or nil. YAML is a workflow only if that format claims it.
func formatToRead(path string) *format {
	extension := strings.ToLower(filepath.Ext(path))
	if slices.Contains(otherExtensions[yamlText], extension) {
		return nil
	}
	return formatNamed(extension)
}

// binaryFormatOf returns the format that a file's first bytes show, or nil.
func binaryFormatOf(start []byte) *format {
	at := slices.IndexFunc(formats, func(f format) bool { return f.magic != nil && f.magic(start) })
	if at < 0 {
		return nil
	}
	return &formats[at]
}

// formatOf tells a format by a file's first bytes and, where they leave it open, its name.
func (r *reader) formatOf(path string, start []byte) (*format, error) {
	if r.Format != "" {
		if f := formatNamed(string(r.Format)); f != nil {
			return f, nil
		}
		return nil, fmt.Errorf("no format named %s", words.Quote(string(r.Format)))
	}
	if at := slices.IndexFunc(formats, func(f format) bool { return f.owns != nil && f.owns(path) }); at >= 0 {
		return &formats[at], nil
	}
	if f := binaryFormatOf(start); f != nil {
		return f, nil
	}
	if bytes.HasPrefix(start, []byte("\x1F\x8B")) {
		return nil, fmt.Errorf("%s is compressed; unpack it, or pipe it in and name it as -", words.Printable(path))
	}
	named := formatToRead(path)
	if named != nil && named.byExtension {
		return named, nil
	}
	decoded, err := words.Decode(bytes.NewReader(start), r.Encoding)
	if err != nil {
		return nil, err
	}
	text, _ := io.ReadAll(decoded) // a character cut short at the end does not matter
	if claimant := matrixFormatOf(path, text); claimant != nil && r.Separator == 0 {
		return claimant, nil
	}
	sniffed := slices.IndexFunc(formats, func(f format) bool { return f.sniff != nil && (named == nil || !f.weakSniff) && f.sniff(text) })
	switch {
	case sniffed >= 0:
		return &formats[sniffed], nil
	case named == nil && kconfig.IsDefconfig(path) && kconfig.Fits(text):
		return formatNamed(string(Kconfig)), nil
	case named == nil:
		named = formatNamed(string(CSV))
	case named.name != CSV && named.name != TSV:
		return named, nil
	}
	return named, r.checkLooksLikeTable(path, text)
}

// checkLooksLikeTable refuses text that would only be a table by accident.
func (r *reader) checkLooksLikeTable(path string, start []byte) error {
	if r.Separator != 0 || words.FirstNonText(start[:bytes.LastIndexByte(start, '\n')+1]) >= 0 {
		return nil
	}
	kind := delimited.NotATable(start)
	for name, extensions := range otherExtensions {
		if slices.Contains(extensions, strings.ToLower(filepath.Ext(path))) {
			kind = name
		}
	}
	if kind == "" {
		return nil
	}
	return remedy.Ask("%s looks like %s, not a table of tests", words.Printable(path), kind).
		With(remedy.InputFormat.Set(string(CSV), "if it is one after all, with commas, semicolons, bars or tabs between its cells"))
}
