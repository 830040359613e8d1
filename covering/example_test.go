package covering_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tway/tway/covering"
	"github.com/tway/tway/model"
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
	result, err := covering.Generate(context.Background(), m, covering.Options{Strength: 2, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d tests cover %d of %d pairs\n", len(result.Tests), result.Covered, result.Required)
	fmt.Println("optimal:", result.Optimal())
	// Output:
	// 9 tests cover 54 of 54 pairs
	// optimal: true
}
