package report_test

import (
	"math/big"
	"testing"

	"github.com/tway/tway/report"
)

func TestSizeChartSaysWhatItsFiguresAreFor(t *testing.T) {
	million := big.NewInt(1_000_000)
	for _, c := range []struct {
		margins     []float64
		populations []*big.Int
		want        []string
	}{
		{[]float64{0.01}, []*big.Int{million}, []string{"for a margin of 1%", "1,000,000.", ">16,317<", ">459<"}},
		{[]float64{0.01, 0.001}, []*big.Int{million}, []string{"out of 1,000,000", "1%.", ">16,317<"}},
		{[]float64{0.01, 0.001}, []*big.Int{nil}, []string{">16,588<"}},
	} {
		chart := must(report.SizeStudy{Confidences: []float64{0.99}, Margins: c.margins, Populations: c.populations}.Chart())
		wantParts(t, string(must(chart.Draw()).SVG), c.want...)
	}
}
