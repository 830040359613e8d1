package metrics_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite"
)

func Example() {
	ctx := context.Background()
	m, err := model.Parse(`
OS:      Linux, macOS
Browser: Firefox, Safari

IF [Browser] = "Safari" THEN [OS] = "macOS";
`)
	if err != nil {
		log.Fatal(err)
	}
	s, err := suite.FromRows("smoke", m.Names(), [][]string{{"Linux", "Firefox"}, {"macOS", "Safari"}}, suite.Options{Model: m})
	if err != nil {
		log.Fatal(err)
	}
	audit, err := metrics.NewAudit(ctx, s, metrics.Options{})
	if err != nil {
		log.Fatal(err)
	}
	pairs, err := audit.Coverage(ctx, 2)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(pairs.Covered, "of", pairs.Feasible, "feasible pairs")

	err = audit.Gaps(ctx, 2, nil, func(gap model.Tuple) error {
		fmt.Println("missing", m.Describe(gap))
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// 2 of 3 feasible pairs
	// missing OS = macOS, Browser = Firefox
}
