package suite_test

import (
	"fmt"
	"log"

	"github.com/tway/tway/suite"
)

func Example() {
	// With no model, the columns' roles and the values are inferred.
	s, err := suite.FromRows("smoke", []string{"ID", "OS", "Browser", "Result"}, [][]string{
		{"TC-1", "Linux", "Firefox", "Pass"},
		{"TC-2", "Windows", "Firefox", "Fail"},
		{"TC-3", "Windows", "Edge", "Blocked"},
	}, suite.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for p, name := range s.Model.Names() {
		fmt.Println(name, s.Model.Labels(p))
	}
	for row, outcome := range s.Outcomes {
		fmt.Println(s.ID(row), outcome)
	}
	// Output:
	// OS [Linux Windows]
	// Browser [Firefox Edge]
	// TC-1 passed
	// TC-2 failed
	// TC-3 skipped
}
