package report

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/sampling"
	"github.com/tway/tway/table"
)

// SizeStudy is a goal at every combination of some confidences, margins and populations.
type SizeStudy struct {
	Goal                 sampling.Goal
	Confidences, Margins []float64
	Populations          []*big.Int // nil for unlimited
}

// SizeRow is one of the combinations, with the tests that it takes.
type SizeRow struct {
	sampling.Sizes
	Confidence   float64  `json:"confidence"`
	Margin       float64  `json:"margin"`
	Population   *big.Int `json:"population"`
	ExpectedRate float64  `json:"expected_rate"`
}

// worstCaseRate is the failure rate that takes the most tests to estimate. It is assumed if none is expected.
const worstCaseRate = 0.5

// Rows works out the study, with the population varying fastest.
func (s SizeStudy) Rows() (rows []SizeRow, err error) {
	goal := s.Goal
	for _, confidence := range s.Confidences {
		goal.Confidence = confidence
		for _, margin := range s.Margins {
			goal.Margin = margin
			for _, population := range s.Populations {
				goal.Population = population
				row, err := newSizeRow(goal)
				if err != nil {
					return nil, err
				}
				rows = append(rows, row)
			}
		}
	}
	return rows, nil
}

func newSizeRow(goal sampling.Goal) (SizeRow, error) {
	sizes, err := sampling.Size(goal)
	if err != nil {
		return SizeRow{}, err
	}
	return SizeRow{
		Sizes:        sizes,
		Confidence:   goal.Confidence,
		Margin:       goal.Margin,
		Population:   goal.Population,
		ExpectedRate: cmp.Or(goal.ExpectedRate, worstCaseRate),
	}, nil
}

func decimal(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// SizeTable returns rows to write. An unlimited population is empty.
func SizeTable(rows []SizeRow) table.Sheet {
	fields := slices.Concat(
		table.ShareFields(words.Share, "confidence", "margin"),
		table.TextFields("population"),
		table.Fields(table.Integer, "margin_tests", "zero_failure_tests"),
	)
	var cells [][]string
	for _, r := range rows {
		population := ""
		if r.Population != nil {
			population = r.Population.String()
		}
		cells = append(cells, []string{
			decimal(r.Confidence), decimal(r.Margin), population, fmt.Sprint(r.Sizes.Margin), fmt.Sprint(r.ZeroFailure),
		})
	}
	return table.NewSheet(fields, cells)
}
