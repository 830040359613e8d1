package runlog

import (
	"context"
	"strings"

	"github.com/tway/tway/suite/internal/grid"
)

// SniffTRX reports whether a file is Visual Studio's test results.
func SniffTRX(start []byte) bool { return hasRoot(start, "TestRun") }

var trxOutcomes = outcomeWords{
	"Passed": passed, "PassedButRunAborted": passed, "Completed": passed, "Warning": passed,
	"Failed": failed, "Timeout": failed, "Aborted": failed, "InProgress": failed,
	"Error": errored, "": errored, // the default, which is not written
	"NotExecuted": skipped, "NotRunnable": skipped, "Inconclusive": skipped, "Pending": skipped, "Disconnected": skipped,
}

// ReadTRX reads the results of unit tests. The rows of a data-driven test count, and not the result that sums them up.
func ReadTRX(ctx context.Context, source grid.Source) (grid.File, error) {
	document, err := parseXML(ctx, source)
	if err != nil {
		return grid.File{}, err
	}
	methods := map[string]*element{}
	for method, test := range document.all("TestMethod") {
		methods[test.attribute("id")] = method
	}
	var cases []grid.Case
	for result := range document.all("UnitTestResult") {
		if result.child("InnerResults").has("UnitTestResult") {
			continue
		}
		method, defined := methods[result.attribute("testId")]
		if !defined {
			method = &noElement
		}
		c := dotNetCase(source.Name, result.line, withoutAssembly(method.attribute("className")), method.attribute("name"), result.attribute("testName"))
		c.Message = result.textAt("Output", "ErrorInfo", "Message")
		if err := trxOutcomes.setOutcome(&c, result.attribute("outcome")); err != nil {
			return grid.File{}, err
		}
		cases = append(cases, c)
	}
	return fileOf(source, cases)
}

// withoutAssembly shortens "Shop.PayTests, Shop, Version=1.0", but not a fixture with arguments.
func withoutAssembly(class string) string {
	if strings.Contains(class, "(") {
		return class
	}
	class, _, _ = strings.Cut(class, ", ")
	return class
}
