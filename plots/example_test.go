package plots_test

import (
	"bytes"
	"fmt"
	"log"
	"strings"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/tway/tway/metrics"
	"github.com/tway/tway/plots"
)

func Example() {
	chart, err := plots.Bars([]plots.Series[metrics.Coverage]{{
		Name: "legacy.csv",
		Results: []metrics.Coverage{
			{Strength: 2, Count: metrics.Count{Covered: 371, Feasible: 498}},
			{Strength: 3, Count: metrics.Count{Covered: 1604, Feasible: 4102}},
		},
	}})
	if err != nil {
		log.Fatal(err)
	}
	chart.Title = "Checkout, release 4.2"

	var svg bytes.Buffer
	warnings, err := chart.Write(&svg, plots.SVG, plots.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(chart.Subtitle)
	fmt.Println(strings.Contains(svg.String(), "74.4%"), warnings)
	// Output:
	// legacy.csv: covered / feasible tuples
	// true []
}

// A chart is a gonum plot, so it takes any plotter: here, a target of 95%.
func ExampleChart_Plot() {
	chart, err := plots.Curve([]plots.Series[metrics.Curve]{{
		Name:    "legacy.csv",
		Results: []metrics.Curve{{Strength: 2, Feasible: 24, Covered: []int64{6, 11, 15, 18, 20}}},
	}})
	if err != nil {
		log.Fatal(err)
	}
	p, err := chart.Plot()
	if err != nil {
		log.Fatal(err)
	}
	target := plotter.NewFunction(func(float64) float64 { return 0.95 })
	p.Add(target)
	p.Legend.Add("target", target)

	file, err := p.WriterTo(10*vg.Inch, 5.625*vg.Inch, "svg") // or p.Save
	if err != nil {
		log.Fatal(err)
	}
	var svg strings.Builder
	if _, err := file.WriteTo(&svg); err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Y.Label.Text)
	fmt.Println(strings.Contains(svg.String(), ">target<"), strings.Contains(svg.String(), ">pairs (5 tests)<"))
	// Output:
	// Coverage of pairs
	// true true
}
