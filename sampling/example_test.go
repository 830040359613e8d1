package sampling_test

import (
	"fmt"
	"log"

	"github.com/tway/tway/sampling"
)

func Example() {
	sizes, err := sampling.Size(sampling.Goal{Confidence: 0.95, Margin: 0.05})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(sizes.Margin, "random tests estimate the failure rate within 5%")

	bounds, err := sampling.Estimate(sampling.Results{Tests: sizes.ZeroFailure, Failures: 0}, 0.95, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("if %d all pass, the rate is at most %.2f%%\n", sizes.ZeroFailure, 100*bounds.Upper)
	// Output:
	// 385 random tests estimate the failure rate within 5%
	// if 59 all pass, the rate is at most 4.95%
}
