package plots

import (
	"errors"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

const maxFrequencyValues = 5000

// Frequency charts the number of tests that cover each value, grouped by
// parameter. It holds up to 5,000 values.
func Frequency(f []metrics.Frequency) (*Chart, error) {
	if len(f) == 0 {
		return nil, errors.New("there is no parameter to plot")
	}
	values, most := 0, 0
	for _, parameter := range f {
		if err := checkUsage(parameter.Parameter, parameter.Values, parameter.Usage); err != nil {
			return nil, err
		}
		values += len(parameter.Values)
		for _, u := range parameter.Usage {
			most = max(most, u.Tests)
		}
	}
	if err := checkLimit(values, maxFrequencyValues, "value", "plot fewer parameters, or group values into classes"); err != nil {
		return nil, err
	}

	chart := barChart{x: countAxis("Number of tests", most, 4)}
	var total metrics.Count
	for i, group := range shortNames(mapped(f, func(p metrics.Frequency) string { return p.Parameter })) {
		for v, name := range shortNames(f[i].Values) {
			b := bar{group: group, name: name, textColour: ink}
			switch u := f[i].Usage[v]; {
			case !u.Feasible:
				b.note, b.look, b.textColour = "infeasible", infeasibleLook, grey
			case u.Tests == 0:
				b.figure, b.look, b.textColour = "untested", missingLook, red
				total.Feasible++
			default:
				b.note, b.look.colour, b.share = words.Number(u.Tests), blue, chart.x.share(float64(u.Tests))
				total.Feasible++
				total.Covered++
			}
			chart.bars = append(chart.bars, b)
		}
	}
	legend := []legendEntry{{"covered", colourSwatch(blue)}, {"untested", missingLook.swatch}}
	if total.Feasible < int64(values) {
		legend = append(legend, legendEntry{"infeasible", infeasibleLook.swatch})
	}
	return &Chart{Title: "Tests per value", Subtitle: summary(total, "value"), legend: legend, body: chart}, nil
}
