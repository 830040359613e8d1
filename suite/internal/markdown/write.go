package markdown

import (
	"bufio"
	"io"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/table"
)

// writer holds all rows until Close, to line up the columns.
type writer struct {
	out io.Writer
	dialect
	heading, indent string
	fields          []table.Field
	rows            [][]string
}

// NewWriter writes a table of GitHub's Markdown.
func NewWriter(w io.Writer, fields []table.Field) (table.Writer, error) {
	return (&writer{out: w, dialect: github}).start(fields), nil
}

// NewGherkinWriter writes an Examples table, indented for a scenario outline.
func NewGherkinWriter(w io.Writer, fields []table.Field) (table.Writer, error) {
	return (&writer{out: w, dialect: gherkin, heading: "    Examples:\n", indent: "      "}).start(fields), nil
}

func (w *writer) start(fields []table.Field) *writer {
	w.fields = fields
	w.rows = [][]string{lists.Map(table.Names(fields), w.escape)}
	return w
}

func (w *writer) Write(row []string) error {
	cells := make([]string, len(row))
	for i, cell := range row {
		cells[i] = w.escape(w.fields[i].ForPeople(table.Plain(cell)))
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
