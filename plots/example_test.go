package plots_test

import (
	"bytes"
	"fmt"
	"log"
	"strings"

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
