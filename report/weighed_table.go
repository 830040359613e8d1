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
	return withColumns(sheet, weighed, func(weighing, row int) (float64, bool) {
		figures := weighed[weighing].Strengths[row]
		return figures.Covered, figures.Sets > 0
	})
}

// curveTable has the weighed coverage in the rows of pairs, which come first.
func (r *Report) curveTable(data *chartData) table.Sheet {
	return withColumns(r.audit.CurveTable(data.curves, data.stops), r.weighed, func(weighing, row int) (float64, bool) {
		pairs := data.weighed[weighing].Curves[0]
		if row >= len(data.stops) || pairs.Covered == nil {
			return 0, false
		}
		return pairs.After(data.stops[row]), true
	})
}

// withColumns adds a column for each weighing, whose cell is empty where the share is not known.
func withColumns(sheet table.Sheet, weighed []*Weighed, shareAt func(weighing, row int) (share float64, known bool)) table.Sheet {
	names := lists.Map(weighed, func(w *Weighed) string { return w.Name() + "_coverage" })
	fields := slices.Concat(sheet.Fields, table.ShareFields(metrics.Percent, names...))
	return table.Sheet{Fields: fields, Rows: func(write func([]string) error) error {
		row := 0
		return sheet.Rows(func(cells []string) error {
			added := make([]string, len(weighed))
			for i := range added {
				if share, known := shareAt(i, row); known {
					added[i] = strconv.FormatFloat(share, 'f', -1, 64)
				}
			}
			row++
			return write(slices.Concat(cells, added))
		})
	}}
}
