package suite

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite/pipes"
	"github.com/tway/tway/suite/runlog"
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
	// These can only be read.
	JUnit  Format = "junit"
	GoTest Format = "gotest"
	ACTS   Format = "acts"
	// Configurations is the text that ACTS writes by default.
	Configurations Format = "configurations"
)

var formatNames = map[string]Format{
	"csv": CSV, "tsv": TSV, "tab": TSV, "txt": TSV, "json": JSON, "jsonl": JSONLines, "ndjson": JSONLines,
	"parquet": Parquet, "pq": Parquet, "xlsx": XLSX, "xlsm": XLSX,
	"md": Markdown, "markdown": Markdown, "feature": Gherkin, "gherkin": Gherkin,
	"junit": JUnit, "gotest": GoTest, "acts": ACTS, "configurations": Configurations,
}

const formatChoices = "csv, tsv, json, jsonl, parquet, xlsx, md and feature"

// ParseFormat reads a format's name or extension.
func ParseFormat(name string) (Format, error) {
	if format, ok := formatNames[strings.ToLower(strings.TrimPrefix(name, "."))]; ok {
		return format, nil
	}
	return "", fmt.Errorf("no format named %s; the choices are %s, and for reading junit, gotest, acts and configurations", words.Quote(name), formatChoices)
}

// FormatOf tells a format by a file's extension.
func FormatOf(path string) (Format, error) {
	format, err := ParseFormat(filepath.Ext(path))
	if err != nil {
		return "", fmt.Errorf("%s: the extension must name a format: %s", words.Printable(path), formatChoices)
	}
	return format, nil
}

// OutputFormatOf is FormatOf for a file to be written.
func OutputFormatOf(path string) (Format, error) {
	if strings.EqualFold(filepath.Ext(path), ".xlsm") {
		return "", fmt.Errorf("%s: the workbook would have no macros, and Excel would refuse it; write an .xlsx file", words.Printable(path))
	}
	return FormatOf(path)
}

var (
	// actsExport is the note above the CSV files of ACTS, in which "*" is no value.
	actsExport   = regexp.MustCompile(`(?m)^# +'?\*'? represents don't care value`)
	jsonStart    = regexp.MustCompile(`^\s*(?:\[\s*[\[{\]]|\{\s*["}])`)
	xmlStart     = regexp.MustCompile(`^\s*<(?:\?xml|!--|testsuite)`)
	gherkinStart = regexp.MustCompile(`^(?:\s*[#@].*\n)*\s*(?:Feature:|Examples:\s*\||# *language: *[\w-]+\s*\n[^\n,;\t]+:)`)
)

// sniff tells a format by a file's first bytes and, where they leave it open, its name.
func sniff(path string, start []byte) (Format, error) {
	switch {
	case bytes.HasPrefix(start, []byte("PAR1")) && bytes.ContainsAny(start, "\x00\x15"):
		return Parquet, nil
	case bytes.HasPrefix(start, []byte("PK\x03\x04")):
		return XLSX, nil
	case bytes.HasPrefix(start, []byte("\xD0\xCF\x11\xE0")):
		return "", fmt.Errorf("%s is an old .xls workbook or has a password; save it as a plain .xlsx", words.Printable(path))
	case bytes.HasPrefix(start, []byte("\x1F\x8B")):
		return "", fmt.Errorf("%s is compressed; unpack it, or pipe it in and name it as -", words.Printable(path))
	}
	if decoded, err := words.Decode(bytes.NewReader(start), ""); err == nil {
		start, _ = io.ReadAll(decoded) // a character cut short at the end does not matter
	}
	format, _ := FormatOf(path)
	switch {
	case format == Markdown || format == Gherkin:
		return format, nil
	case model.IsACTS(start):
		return ACTS, nil
	case configurationStart.Match(start):
		return Configurations, nil
	case xmlStart.Match(start):
		return JUnit, nil
	case format != CSV && runlog.GoEvent.Match(start):
		return GoTest, nil
	case jsonStart.Match(start):
		return JSON, nil
	case format == "" && gherkinStart.Match(start):
		return Gherkin, nil
	case format != Parquet && format != XLSX && pipes.HoldsMarkdown(string(start)):
		return Markdown, nil
	}
	return cmp.Or(format, CSV), nil
}
