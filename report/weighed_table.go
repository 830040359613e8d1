package report

import (
	"slices"
	"strconv"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/table"
)

// WithWeighedColumns adds each weighing's coverage to a table that has a row for each of its strengths.
func WithWeighedColumns(sheet table.Sheet, weighed []*Weighed) table.Sheet {
	names := lists.Map(weighed, func(w *Weighed) string { return w.Name() + "_coverage" })
	fields := slices.Concat(sheet.Fields, table.Fields(table.Real, names...))
	return table.Sheet{Fields: fields, Rows: func(write func([]string) error) error {
		i := 0
		return sheet.Rows(func(row []string) error {
			cells := lists.Map(weighed, func(w *Weighed) string { return coverageCell(w.Strengths[i]) })
			i++
			return write(slices.Concat(row, cells))
		})
	}}
}

func coverageCell(w metrics.Weighed) string {
	if w.Sets == 0 {
		return ""
	}
	return strconv.FormatFloat(w.Covered, 'f', -1, 64)
}
