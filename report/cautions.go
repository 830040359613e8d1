package report

import (
	"context"
	"fmt"
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
)

// maxWarningsBeside is how many warnings stand beside the figures. The record has them all.
const maxWarningsBeside = 4

// cautions says what a reader must know before quoting the figures.
func (r *Report) cautions(ctx context.Context) ([]string, error) {
	ofFailures, err := r.failureCaution(ctx)
	if err != nil {
		return nil, err
	}
	ofRules, err := r.impossibleCaution(ctx)
	if err != nil {
		return nil, err
	}
	cautions := []string{r.modelCaution(), ofFailures, r.waivers.caution(), r.negativeCaution(), ofRules, r.strengthCaution()}
	return slices.Concat(withoutEmpty(cautions), firstWarnings(r.allWarnings())), nil
}

func (r *Report) modelCaution() string {
	if !r.audit.Suite.Inferred {
		return ""
	}
	return "No model was given, so the values are those seen in the suite. The figures " + NoModelCaveat(" ")
}

// failureCaution says how many tests failed, and what the figure would be without them.
func (r *Report) failureCaution(ctx context.Context) (string, error) {
	failed := len(failedRows(r.audit.Suite))
	if failed == 0 {
		return "", nil
	}
	text := words.Count(failed, "test") + " failed"
	invalid := r.audit.InvalidFailed()
	if invalid > 0 {
		text += ", including " + words.Count(invalid, "invalid test")
	}
	if r.audit.Basis == coded.OnlyPassed || failed == invalid {
		return text + ". No figure counts a failed test.", nil
	}
	passed, err := r.audit.On(coded.OnlyPassed).Coverage(ctx, 2)
	return fmt.Sprintf("%s. A valid test counts even if it failed; the passed tests alone cover %s of the pairs.", text, passed.Percent()), err
}

func (r *Report) negativeCaution() string {
	masked := r.negativeTests()
	if len(masked) == 0 {
		return ""
	}
	return fmt.Sprintf("A negative value, such as %s, is a bad input that may hide the rest of its test. "+
		"So a test with one (%s here) covers only the combinations that include that value.",
		r.audit.Suite.Model.Describe(masked[0].value), words.Count(len(masked), "test"))
}

// negativeTest is a test that counts, with the negative value that it holds.
type negativeTest struct {
	row   int
	value model.Tuple
}

func (r *Report) negativeTests() (tests []negativeTest) {
	s := r.audit.Suite
	for p, input := range s.Model.Inputs() {
		if !slices.ContainsFunc(input.Values, func(v model.Value) bool { return v.Negative }) {
			continue
		}
		for _, row := range r.used {
			if value := s.Cells[p][row]; value != model.Empty && input.Values[value].Negative {
				tests = append(tests, negativeTest{row: row, value: model.Tuple{{Parameter: p, Value: value}}})
			}
		}
	}
	slices.SortStableFunc(tests, func(a, b negativeTest) int { return a.row - b.row })
	return tests
}

func (r *Report) impossibleCaution(ctx context.Context) (string, error) {
	values, err := r.audit.ImpossibleValues(ctx)
	if err != nil || len(values) == 0 {
		return "", err
	}
	return fmt.Sprintf("The rules make %s impossible, such as %s. No figure counts such a value.",
		words.Count(len(values), "value"), r.audit.Suite.Model.Describe(values[0].Tuple)), nil
}

func (r *Report) strengthCaution() string {
	if _, measured := r.triples(); measured || len(r.audit.Suite.Model.Inputs()) < 3 {
		return ""
	}
	return "Triples are left out, since they would take long to count. tway audit -t 3 counts them, or with --margin estimates their coverage."
}

func (r *Report) allWarnings() []string {
	s := r.audit.Suite
	return slices.Concat(s.Model.Warnings, r.options.Warnings, s.Warnings, r.audit.Warnings)
}

func firstWarnings(warnings []string) []string {
	first := lists.Map(lists.First(warnings, maxWarningsBeside), func(warning string) string { return "Warning: " + warning })
	if rest := len(warnings) - len(first); rest > 0 {
		first = append(first, "The auditor's part has "+words.Count(rest, "more warning")+".")
	}
	return first
}
