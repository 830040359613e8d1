package markdown

import (
	"strings"
)

// barredRow is a line of a table, cut at its bars.
type barredRow struct {
	// opening is any indent or mark of a quote, with the first bar if there is one. closing is the last bar, with what follows.
	opening, closing string
	// cells keep their spaces and escapes.
	cells []string
}

func (d dialect) splitBars(text string) barredRow {
	var row barredRow
	start := len(text) - len(strings.TrimLeft(text, " \t"))
	if bar := len(text) - len(strings.TrimLeft(text, " \t>")); strings.HasPrefix(text[bar:], "|") {
		start = bar + 1
	}
	row.opening = text[:start]
	for at := start; at < len(text); at++ {
		switch {
		case text[at] == '\\' && (!d.ruled || strings.HasPrefix(text[at+1:], "|")): // to Markdown, only a bar is escaped here
			at++
		case text[at] == '|':
			row.cells = append(row.cells, text[start:at])
			start = at + 1
		}
	}
	// Markdown's last bar may be left out, and Gherkin ignores what follows its own.
	if rest := text[start:]; d.ruled && strings.TrimSpace(rest) != "" {
		row.cells = append(row.cells, rest)
	} else {
		row.closing = "|" + rest
	}
	return row
}

// cell is empty beyond the end of a short row.
func (r barredRow) cell(column int) string {
	if column >= len(r.cells) {
		return " "
	}
	return r.cells[column]
}

// with returns a row like this one, of other cells. An empty cell at either end needs its bar.
func (r barredRow) with(cells []string) string {
	opening, closing := r.opening, r.closing
	if !strings.HasSuffix(opening, "|") {
		cells[0] = strings.TrimLeft(cells[0], " ")
		if cells[0] == "" {
			opening += "| "
		}
	}
	if last := len(cells) - 1; closing == "" && strings.TrimSpace(cells[last]) == "" {
		closing = "|"
	} else if closing == "" {
		cells[last] = strings.TrimRight(cells[last], " ")
	}
	return opening + strings.Join(cells, "|") + closing
}
