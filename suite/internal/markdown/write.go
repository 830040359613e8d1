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
	rows            [][]*writtenCell
	// known spares escaping and measuring a text again, as most cells repeat one.
	known map[string]*writtenCell
}

// writtenCell is an escaped text, and the columns of a terminal that it takes.
type writtenCell struct {
	text  string
	width int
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
	w.known = map[string]*writtenCell{}
	w.rows = [][]*writtenCell{lists.Map(table.Names(fields), w.cellOf)}
	return w
}

func (w *writer) cellOf(text string) *writtenCell {
	cell := w.known[text]
	if cell == nil {
		escaped := w.escape(text)
		cell = &writtenCell{text: escaped, width: uniseg.StringWidth(escaped)}
		w.known[text] = cell
	}
	return cell
}

func (w *writer) Write(row []string) error {
	cells := make([]*writtenCell, len(row))
	for i, cell := range row {
		cells[i] = w.cellOf(w.fields[i].ForPeople(table.Plain(cell)))
	}
	w.rows = append(w.rows, cells)
	return nil
}

func (w *writer) Close() error {
	const widest = 60 // a longer cell is not worth padding all the others for
	widths := slices.Repeat([]int{3}, len(w.rows[0]))
	for _, row := range w.rows {
		for i, cell := range row {
			widths[i] = max(widths[i], min(cell.width, widest))
		}
	}
	if w.ruled {
		rule := lists.Map(widths, func(width int) *writtenCell { return &writtenCell{strings.Repeat("-", width), width} })
		w.rows = slices.Insert(w.rows, 1, rule)
	}
	out := bufio.NewWriter(w.out)
	out.WriteString(w.heading)
	for _, row := range w.rows {
		out.WriteString(w.indent)
		for i, cell := range row {
			out.WriteString("| ")
			out.WriteString(cell.text)
			out.WriteString(strings.Repeat(" ", 1+max(widths[i]-cell.width, 0)))
		}
		out.WriteString("|\n")
	}
	return out.Flush()
}
