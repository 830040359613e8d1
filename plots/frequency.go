package plots

import (
	"errors"
	"slices"

	"github.com/tway/tway/internal/lists"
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
	var all []metrics.Usage
	for _, parameter := range f {
		if err := checkUsage(parameter.Parameter, parameter.Values, parameter.Usage); err != nil {
			return nil, err
		}
		all = append(all, parameter.Usage...)
	}
	if err := checkLimit(len(all), maxFrequencyValues, "value", "plot fewer parameters, or group values into classes"); err != nil {
		return nil, err
	}

	mostUsed := slices.MaxFunc(all, func(a, b metrics.Usage) int { return a.Tests - b.Tests })
	chart := barChart{x: countAxis("Number of tests", mostUsed.Tests, barChartSteps)}
	groups := shortNames(lists.Map(f, func(p metrics.Frequency) string { return p.Parameter }))
	for p, parameter := range f {
		for v, name := range shortNames(parameter.Values) {
			b := usageBar(parameter.Usage[v], chart.x)
			b.group = groups[p]
			b.name = name
			chart.bars = append(chart.bars, b)
		}
	}
	total := countValues(all)
	legend := []legendEntry{{"covered", colourSwatch(blue)}, {"untested", missingLook.swatch}}
	if total.Feasible < int64(len(all)) {
		legend = append(legend, legendEntry{"infeasible", infeasibleLook.swatch})
	}
	return &Chart{Title: "Tests per value", Subtitle: summary(total, "value"), legend: legend, body: chart}, nil
}

func usageBar(u metrics.Usage, x axis) bar {
	switch {
	case !u.Feasible:
		return bar{note: "infeasible", look: infeasibleLook, textColour: grey}
	case u.Tests == 0:
		return bar{figure: "untested", look: missingLook, textColour: red}
	}
	return bar{note: words.Number(u.Tests), look: look{colour: blue}, textColour: ink, share: x.share(float64(u.Tests))}
}

func countValues(values []metrics.Usage) (total metrics.Count) {
	for _, u := range values {
		if !u.Feasible {
			continue
		}
		total.Feasible++
		if u.Tests > 0 {
			total.Covered++
		}
	}
	return total
}
