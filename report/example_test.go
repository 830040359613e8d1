package report_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tway/tway/model"
	"github.com/tway/tway/report"
)

func Example() {
	m, err := model.Parse(`
OS:      Linux, macOS, Windows
Browser: Chrome, Edge, Firefox
Region:  US, EU, Japan
Payment: Card, PayPal, Invoice
`)
	if err != nil {
		log.Fatal(err)
	}
	comparison, err := report.Compare(context.Background(), m, nil, report.CompareOptions{Trials: 200, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	for _, name := range []string{"2-way", "random"} {
		s := comparison.Strategy(name)
		fmt.Printf("%s: %d tests cover %.1f of the pairs\n", name, s.Tests, s.Coverage[2])
	}
	// Output:
	// 2-way: 9 tests cover 1.0 of the pairs
	// random: 9 tests cover 0.7 of the pairs
}
