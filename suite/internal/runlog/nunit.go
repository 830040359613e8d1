package runlog

import (
	"cmp"
	"context"
	"strings"

	"github.com/tway/tway/suite/internal/grid"
)

// SniffNUnit reports whether a file is the results of NUnit 3 or later, or of NUnit 2.
func SniffNUnit(start []byte) bool { return hasRoot(start, "test-run", "test-suite", "test-results") }

var nunitOutcomes = outcomeWords{
	"Passed": passed, "Warning": passed, "Failed": failed, "Skipped": skipped, "Inconclusive": skipped,
	// The rest are NUnit 2's.
	"Success": passed, "Failure": failed, "Cancelled": failed, "Error": errored, "Ignored": skipped, "NotRunnable": skipped,
}

// ReadNUnit reads the test cases. A fixture with arguments is a class for each set of them, as it is in TRX.
func ReadNUnit(ctx context.Context, source grid.Source) (grid.File, error) {
	document, err := parseXML(ctx, source)
	if err != nil {
		return grid.File{}, err
	}
	var cases []grid.Case
	for test := range document.all("test-case") {
		class, name := nunitNames(test)
		c := dotNetCase(source.Name, test.line, class, test.attribute("methodname"), name)
		c.Message = test.textAt("failure", "message")
		if err := nunitOutcomes.setOutcome(&c, nunitResult(test)); err != nil {
			return grid.File{}, err
		}
		cases = append(cases, c)
	}
	return fileOf(source, cases)
}

func nunitNames(test *element) (class, name string) {
	name = test.attribute("name")
	if whole, found := test.lookUp("fullname"); found {
		if fixture, ends := strings.CutSuffix(whole, "."+name); ends {
			return fixture, name
		}
		return test.attribute("classname"), name
	}
	// NUnit 2 has only the whole name.
	beforeArguments, _, _ := strings.Cut(name, "(")
	dot := strings.LastIndex(beforeArguments, ".")
	return name[:max(dot, 0)], name[dot+1:]
}

func nunitResult(test *element) string {
	is := func(attribute, value string) bool { return strings.EqualFold(test.attribute(attribute), value) }
	// Before NUnit 2.5 there are only the attributes executed and success.
	implied := ""
	switch {
	case is("label", "Invalid"):
		return "NotRunnable" // which NUnit 3 counts as failed, though it never ran
	case is("executed", "false"):
		implied = "Ignored"
	case is("success", "true"):
		implied = "Success"
	case is("success", "false"):
		implied = "Failure"
	}
	return cmp.Or(test.attribute("result"), implied)
}
