package xlsx

import (
	"errors"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/tway/tway/suite/table"
)

// unmerge copies each merged cell's text over its range. Titles and the header's
// cells stay in one column, and a header of several rows becomes one.
func unmerge(rows []table.Row, merges []excelize.MergeCell, expected table.Expected, hasHeader bool) ([]table.Row, error) {
	if len(merges) == 0 || len(rows) == 0 {
		return rows, nil
	}
	// With no header, the tests start at the first row with more than one text.
	header := slices.IndexFunc(rows, isWide) - 1
	if hasHeader {
		var err error
		if header, err = new(table.Table).FindHeader(rows[:min(len(rows), table.HeadRows)], expected); err != nil {
			return nil, err
		}
	}
	width, headerEnd := table.Width(rows), header
	for _, merge := range merges {
		left, top, errStart := excelize.CellNameToCoordinates(merge.GetStartAxis())
		right, bottom, errEnd := excelize.CellNameToCoordinates(merge.GetEndAxis())
		if err := errors.Join(errStart, errEnd); err != nil {
			return nil, err
		}
		first, found := slices.BinarySearchFunc(rows, top, func(row table.Row, line int) int { return row.Line - line })
		if !found || left > len(rows[first].Cells) {
			continue
		}
		if right = min(right, width); first <= header {
			right = left
		}
		text := rows[first].Cells[left-1]
		for r := first; r < len(rows) && rows[r].Line <= bottom; r++ {
			for column := left - 1; column < right; column++ {
				set(&rows[r], column, text)
			}
			if hasHeader && first == header && text != "" {
				headerEnd = max(headerEnd, r)
			}
		}
	}
	if headerEnd == header {
		return rows, nil
	}
	// The lowest name over a column is its own; those above it are banners.
	for _, row := range rows[header+1 : headerEnd+1] {
		for column, name := range row.Cells {
			if strings.TrimSpace(name) != "" {
				set(&rows[header], column, name)
			}
		}
	}
	return slices.Delete(rows, header+1, headerEnd+1), nil
}

func set(row *table.Row, column int, text string) {
	for len(row.Cells) <= column {
		row.Cells = append(row.Cells, "")
	}
	row.Cells[column] = text
}
