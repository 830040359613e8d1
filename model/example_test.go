package model_test

import (
	"fmt"
	"log"

	"github.com/tway/tway/model"
)

func Example() {
	m, err := model.Parse(`
Age:    child | {0..<18}, adult | {18..}
Ticket: single, return, annual

IF [Age] = "child" THEN [Ticket] <> "annual";
`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Names(), m.Combinations(), "combinations before the rules")

	if class, found := m.Matcher(0).Match("42"); found {
		fmt.Println("42 is", m.Label(0, class))
	}
	// Output:
	// [Age Ticket] 6 combinations before the rules
	// 42 is adult
}
