package markdown

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/table"
)

// dialect is how a kind of document writes its tables.
type dialect struct {
	escape func(text string) string
	// ruled says that a line of dashes follows the header, and that cells may have markup.
	ruled bool
}

var (
	gherkinEscapes = strings.NewReplacer(`\`, `\\`, "|", `\|`, "\r\n", `\n`, "\n", `\n`)

	github  = dialect{escape: words.EscapeMarkdown, ruled: true}
	gherkin = dialect{escape: func(text string) string { return words.Printable(gherkinEscapes.Replace(text)) }}
)

// Edit writes a page again with changes to its tables. Every other line keeps its bytes.
func Edit(_ context.Context, w io.Writer, file edit.File) (edit.Report, error) {
	return edit.Report{}, github.edit(w, file)
}

// EditGherkin is Edit for the Examples of a feature.
func EditGherkin(_ context.Context, w io.Writer, file edit.File) (edit.Report, error) {
	return edit.Report{}, gherkin.edit(w, file)
}

func (d dialect) edit(w io.Writer, file edit.File) error {
	return file.RewriteText(w, func(text []byte) ([]byte, error) {
		p := d.splitLines(string(text))
		var out []line
		next := 1
		for _, t := range file.Tables {
			first, last := t.Grid.HeaderLine, max(t.Area.Last.Line, t.Grid.HeaderLine)
			for d.ruled && last < len(p) && strings.Contains(p[last].text, "|") && !p.startsTable(last+1, file.Tables) {
				last++ // such as a total, which needs any new column too
			}
			out = append(out, p[next-1:first-1]...)
			out = append(out, newTableEditor(d, p, t, last).lines()...)
			next = last + 1
		}
		return p.join(append(out, p[next-1:]...)), nil
	})
}

// page is the lines of a document.
type page []line

type line struct{ text, ending string }

// splitLines counts lines as the readers do. To Gherkin a lone return ends one only in a file with no line feed.
func (d dialect) splitLines(text string) page {
	enders := "\n"
	if d.ruled || !strings.Contains(text, "\n") {
		enders = "\r\n"
	}
	var lines page
	for text != "" {
		end := strings.IndexAny(text, enders) + 1
		switch {
		case end == 0:
			end = len(text)
		case strings.HasPrefix(text[end-1:], "\r\n"):
			end++
		}
		body := strings.TrimRight(text[:end], "\r\n")
		lines = append(lines, line{body, text[len(body):end]})
		text = text[end:]
	}
	return lines
}

func (p page) startsTable(number int, tables []*edit.Table) bool {
	_, starts := slices.BinarySearchFunc(tables, number, func(t *edit.Table, number int) int { return t.Grid.HeaderLine - number })
	return starts
}

// join ends the last of some lines only if the page's own last line ends.
func (p page) join(lines []line) []byte {
	var text []byte
	for i, l := range lines {
		text = append(text, l.text...)
		if i < len(lines)-1 || p[len(p)-1].ending != "" {
			text = append(text, cmp.Or(l.ending, p[0].ending, "\n")...)
		}
	}
	return text
}

// tableEditor changes one table, which runs from its header to the line last.
type tableEditor struct {
	dialect
	*edit.Table
	page page
	last int
	// rows holds the old lines that are rows, by number.
	rows map[int]barredRow
	// widths holds the room between the bars of each column, if they are lined up.
	widths map[int]int
}

func newTableEditor(d dialect, p page, t *edit.Table, last int) *tableEditor {
	e := &tableEditor{dialect: d, Table: t, page: p, last: last, rows: map[int]barredRow{}}
	for number := t.Grid.HeaderLine; number <= last && t.Changes(); number++ {
		// Comments and blank lines may stand between the rows of Examples.
		if text := p[number-1].text; d.ruled || strings.HasPrefix(strings.TrimSpace(text), "|") {
			e.rows[number] = d.splitBars(text)
		}
	}
	e.findWidths()
	return e
}

func (e *tableEditor) lines() []line {
	var lines []line
	for number := e.Grid.HeaderLine; number <= e.last; number++ {
		old := e.page[number-1]
		_, isRow := e.rows[number]
		for _, row := range e.rowsAt(number) {
			if edit.IsNew(row) || isRow && (e.Rewrites(number) || e.Columns.Changes()) {
				lines = append(lines, line{e.rowText(row), old.ending})
			} else {
				lines = append(lines, old)
			}
		}
	}
	return lines
}

// rowsAt keeps the rule next to the header.
func (e *tableEditor) rowsAt(number int) []int {
	switch header := e.Grid.HeaderLine; {
	case e.ruled && number == header:
		return []int{header}
	case e.isRule(number):
		return append([]int{number}, e.Rows.Added()[header]...)
	}
	return e.Rows.At(number)
}

func (e *tableEditor) isRule(row int) bool { return e.ruled && row == e.Grid.HeaderLine+1 }

func (e *tableEditor) columns() []int {
	var columns []int
	for c := range e.Grid.Header {
		columns = append(columns, e.Columns.At(c)...)
	}
	return columns
}

func (e *tableEditor) rowText(row int) string {
	like := e.rows[e.Rows.Like(e.Occupant(row))]
	var cells []string
	for _, column := range e.columns() {
		cells = append(cells, e.cellText(row, column))
	}
	return like.with(cells)
}

// cellText returns all that stands between two bars.
func (e *tableEditor) cellText(row, column int) string {
	cell := e.Cell(row, column)
	old := e.rows[cell.From.Line].cell(cell.From.Column)
	switch {
	case e.isRule(row) && edit.IsNew(column):
		return e.pad(strings.Repeat("-", max(e.widths[column]-margins(old), 3)), old, column)
	case e.isRule(row):
		return e.rows[row].cell(column)
	case row == e.Grid.HeaderLine && edit.IsNew(column):
		return e.pad(e.escape(e.Name(column)), old, column)
	case cell.IsSet:
		return e.pad(e.spell(cell.Text, old), old, column)
	case cell.IsNew:
		return e.pad("", old, column)
	}
	return old
}

// spell sets a text in code if its neighbour is.
func (e *tableEditor) spell(text, neighbour string) string {
	text = table.Plain(text)
	neighbour = strings.TrimSpace(neighbour)
	isCode := len(neighbour) > 2 && strings.Count(neighbour, "`") == 2 && neighbour[0] == '`' && strings.HasSuffix(neighbour, "`")
	if e.ruled && isCode && text != "" && text == words.Printable(text) && !strings.ContainsAny(text, "`|\\") {
		return "`" + text + "`"
	}
	return e.escape(text)
}

// pad spaces a text as its neighbour is, and lines it up if it fits.
func (e *tableEditor) pad(text, neighbour string, column int) string {
	margin := strings.Repeat(" ", margins(neighbour)/2)
	// With no space, a backslash would escape the bar.
	if strings.HasSuffix(text, `\`) {
		margin = " "
	}
	text = margin + text + margin
	room := strings.Repeat(" ", max(e.widths[column]-uniseg.StringWidth(text), 0))
	if strings.HasPrefix(neighbour, "  ") && strings.TrimSpace(neighbour) != "" && !strings.HasSuffix(neighbour, "  ") {
		return room + text
	}
	return text + room
}

// margins counts the spaces that set a cell off from its two bars.
func margins(cell string) int {
	if strings.HasPrefix(cell, " ") || strings.HasSuffix(cell, " ") {
		return 2
	}
	return 0
}

// findWidths takes the table to be lined up if its last row has its header's widths.
func (e *tableEditor) findWidths() {
	header, last := e.rows[e.Grid.HeaderLine], e.rows[e.last]
	sameWidth := func(a, b string) bool { return uniseg.StringWidth(a) == uniseg.StringWidth(b) }
	if !slices.EqualFunc(header.cells, last.cells, sameWidth) {
		return
	}
	e.widths = map[int]int{}
	for _, column := range e.columns() {
		if !edit.IsNew(column) {
			e.widths[column] = uniseg.StringWidth(header.cell(column))
			continue
		}
		e.widths[column] = uniseg.StringWidth(e.escape(e.Name(column))) + len("  ")
		for number := range e.rows {
			for _, row := range e.Rows.At(number) {
				e.widths[column] = max(e.widths[column], uniseg.StringWidth(e.escape(e.Texts(row)[column]))+len("  "))
			}
		}
	}
}
