// Package pipes reads and writes the tables of Markdown and Gherkin, whose cells stand between bars.
package pipes

import (
	"bufio"
	"io"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/table"
)

// writer holds all rows until Close, to line up the columns.
type writer struct {
	out             io.Writer
	escape          func(string) string
	heading, indent string
	ruled           bool // with a line under the header
	rows            [][]string
}

// NewMarkdownWriter writes a table of GitHub's Markdown.
func NewMarkdownWriter(w io.Writer, fields []table.Field) (table.Writer, error) {
	writer := &writer{out: w, escape: EscapeMarkdown, ruled: true}
	return writer, writer.Write(table.Names(fields))
}

// NewGherkinWriter writes an Examples table, indented for a scenario outline.
func NewGherkinWriter(w io.Writer, fields []table.Field) (table.Writer, error) {
	escapes := strings.NewReplacer(`\`, `\\`, "|", `\|`, "\r\n", `\n`, "\n", `\n`)
	escape := func(cell string) string { return words.Printable(escapes.Replace(cell)) }
	writer := &writer{out: w, escape: escape, heading: "    Examples:\n", indent: "      "}
	return writer, writer.Write(table.Names(fields))
}

// EscapeMarkdown keeps text from being read as markup. An underscore inside a word is none.
func EscapeMarkdown(text string) string {
	var escaped strings.Builder
	inWord := func(i int) bool {
		return i >= 0 && i < len(text) && (text[i] >= '0' && text[i] <= '9' || text[i]|0x20 >= 'a' && text[i]|0x20 <= 'z')
	}
	for i, r := range text {
		switch {
		case r == '\n':
			escaped.WriteString("<br>")
			continue
		case strings.ContainsRune("\\|`*[]<>&~$", r), r == '_' && (!inWord(i-1) || !inWord(i+1)):
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return words.Printable(escaped.String())
}

func (w *writer) Write(row []string) error {
	cells := make([]string, len(row))
	for i, cell := range row {
		cells[i] = w.escape(cell)
	}
	w.rows = append(w.rows, cells)
	return nil
}

func (w *writer) Close() error {
	const widest = 60 // a longer cell is not worth padding all the others for
	widths := slices.Repeat([]int{3}, len(w.rows[0]))
	for _, row := range w.rows {
		for i, cell := range row {
			widths[i] = max(widths[i], min(uniseg.StringWidth(cell), widest))
		}
	}
	if w.ruled {
		w.rows = slices.Insert(w.rows, 1, make([]string, len(widths)))
		for i, width := range widths {
			w.rows[1][i] = strings.Repeat("-", width)
		}
	}
	out := bufio.NewWriter(w.out)
	out.WriteString(w.heading)
	for _, row := range w.rows {
		out.WriteString(w.indent)
		for i, cell := range row {
			out.WriteString("| " + cell + strings.Repeat(" ", 1+max(widths[i]-uniseg.StringWidth(cell), 0)))
		}
		out.WriteString("|\n")
	}
	return out.Flush()
}
