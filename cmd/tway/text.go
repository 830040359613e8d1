package main

import (
	"strings"

	"github.com/rivo/uniseg"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/table"
)

// printColumns aligns rows of cells. Align has an "l" or "r" for each column.
func (s *session) printColumns(align string, rows [][]string) {
	widths := make([]int, len(align))
	for _, row := range rows {
		for i := range row {
			row[i] = words.Printable(row[i])
			widths[i] = max(widths[i], uniseg.StringWidth(row[i]))
		}
	}
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			padding := strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell))
			if align[i] == 'r' {
				cells[i] = padding + cell
			} else {
				cells[i] = cell + padding
			}
		}
		s.printf("%s\n", strings.TrimRight(strings.Join(cells, "  "), " "))
	}
}

// printSheet shows a table. A long one is aligned a page at a time.
func (s *session) printSheet(sheet table.Sheet) error {
	const page = 10_000
	align := strings.Join(lists.Map(sheet.Fields, alignment), "")
	header := lists.Map(sheet.Fields, func(field table.Field) string { return strings.ReplaceAll(field.Name, "_", " ") })
	rows := [][]string{header}
	err := sheet.Rows(func(row []string) error {
		cells := make([]string, len(row))
		for i, field := range sheet.Fields {
			cells[i] = displayCell(field, row[i])
		}
		rows = append(rows, cells)
		if len(rows) == page {
			s.printColumns(align, rows)
			rows = rows[:0]
		}
		return nil
	})
	s.printColumns(align, rows)
	return err
}

func alignment(field table.Field) string {
	if field.Kind == table.Text {
		return "l"
	}
	return "r"
}

func displayCell(field table.Field, cell string) string {
	if field.Kind == table.Integer {
		return words.Grouped(cell)
	}
	return field.ForPeople(cell)
}

// andMore is "and 3 more" after a separator, or "" if there are none.
func andMore[N int | int64](n N, separator string) string {
	if n <= 0 {
		return ""
	}
	return separator + "and " + words.Number(n) + " more"
}

// printRest ends a list that was cut short, and says how to see all of it.
func (s *session) printRest(hidden int, how string) {
	if hidden > 0 {
		s.printf("  %s; %s\n", andMore(hidden, ""), how)
	}
}

// optimalVerdict follows a lower bound.
func optimalVerdict(optimal bool) string {
	if optimal {
		return ", so this is optimal"
	}
	return ""
}
