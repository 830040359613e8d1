package runlog

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/grid"
)

var (
	xmlStart = lazy.Regexp(`^\s*<(?:\?xml|!--|!DOCTYPE|testsuite)`)
	// bareRoot is a root element with a child, and no declaration above it.
	bareRoot = lazy.Regexp(`(?s)^\s*<([\pL_][\w:.-]*)(?:\s[^<>]*)?>\s*<.*(?:</|/>)`)
	// markdownOpenings are the elements that a Markdown page may start with.
	markdownOpenings = []string{"a", "center", "details", "div", "h1", "h2", "img", "p", "picture"}
)

// SniffJUnit reports whether a file is XML, of any schema.
func SniffJUnit(start []byte) bool {
	if root := bareRoot().FindSubmatch(start); root != nil {
		return !slices.Contains(markdownOpenings, string(root[1]))
	}
	return xmlStart().Match(start)
}

// ReadJUnit reads the test cases of a report, however its suites are nested.
func ReadJUnit(ctx context.Context, source grid.Source) (grid.File, error) {
	document, err := parseXML(ctx, source)
	suites := junitSuites(document, source.Name)
	if len(suites) == 0 {
		return grid.File{}, errNoTestcase(source, document, err)
	}
	if err != nil {
		return grid.File{}, err
	}
	var cases []grid.Case
	var unbuilt []string
	for _, s := range suites {
		if s.isGoBuildFailure() {
			unbuilt = append(unbuilt, s.attribute("name"))
			continue
		}
		cases = append(cases, s.tests()...)
	}
	return goFile(source, cases, unbuilt)
}

// errNoTestcase tells a report that is broken from XML of another kind, whose faults are no concern of ours.
func errNoTestcase(source grid.Source, document *element, fault error) error {
	root := ""
	if len(document.children) > 0 {
		root = document.children[0].name
	}
	switch {
	case fault == nil && root == "configuration" && document.children[0].child("feature").name != "":
		fault = fmt.Errorf("%s is a configuration of FeatureIDE, which tway does not read; give the products as a table with a column for each feature", words.Printable(source.Name))
	case fault == nil:
		fault = fmt.Errorf("%s is XML with no testcase, under the root element %s; tway reads JUnit, TRX, NUnit, xUnit.net and TestNG reports, and ACTS files",
			words.Printable(source.Name), words.Quote(root))
	case root == "", root == "testsuite", root == "testsuites":
		return fault
	}
	return grid.NoSuite{Err: fault, Reason: "XML with no tests"}
}

// junitSuite is an element that holds testcases.
type junitSuite struct {
	*element
	root      *element
	testcases []*element
	// cases has what every runner writes alike, by testcase.
	cases []grid.Case
}

func junitSuites(document *element, file string) []*junitSuite {
	var suites []*junitSuite
	suiteOf := map[*element]*junitSuite{}
	for testcase, parent := range document.all("testcase") {
		s := suiteOf[parent]
		if s == nil {
			s = &junitSuite{element: parent, root: document.children[0], cases: make([]grid.Case, 0, len(parent.children))}
			suiteOf[parent] = s
			suites = append(suites, s)
		}
		s.testcases = append(s.testcases, testcase)
		s.cases = append(s.cases, junitCase(testcase, file))
	}
	return suites
}

func junitCase(testcase *element, file string) grid.Case {
	outcome := junitOutcome(testcase)
	// Surefire and others keep the failed attempts inside the test. Those of one that never passed are rerunFailures.
	failedBefore := testcase.has("flakyFailure") || testcase.has("flakyError")
	return grid.Case{
		File:      file,
		Line:      testcase.line,
		Class:     testcase.attribute("classname"),
		Name:      testcase.attribute("name"),
		Arguments: markedProperties(testcase),
		Outcome:   outcome,
		Message:   cmp.Or(junitMessage(testcase.child("failure")), junitMessage(testcase.child("error"))),
		Flaky:     failedBefore && outcome == passed,
	}
}

// junitMessage prefers the attribute, unless that is the bare word which Go's converters write.
func junitMessage(failure *element) string {
	if message := failure.attribute("message"); message != "" && message != "Failed" {
		return message
	}
	return failure.text()
}

func junitOutcome(testcase *element) string {
	switch status := strings.ToLower(testcase.attribute("status")); {
	case testcase.has("failure"), strings.HasPrefix(status, "fail"):
		return failed
	case testcase.has("error"):
		return errored
	case testcase.has("skipped"), status == "notrun", status == "disabled", status == "skipped":
		return skipped
	}
	return passed
}

// tests reads the cases in the dialect of the runner that wrote them.
func (s *junitSuite) tests() []grid.Case {
	switch {
	case s.isPytest():
		return s.pytestTests()
	case s.isPlaywright():
		return s.playwrightTests()
	case s.isGo():
		return s.goTests()
	case s.isJava():
		return s.javaTests()
	case strings.HasSuffix(s.attribute("name"), ".dll"): // JunitXml.TestLogger names a suite for its assembly
		s.setRunner(grid.DotNet)
	}
	return s.cases
}

func (s *junitSuite) setRunner(runner grid.Runner) {
	for i := range s.cases {
		s.cases[i].Runner = runner
	}
}

func (s *junitSuite) hasProperty(name string) bool {
	return slices.ContainsFunc(properties(s.element), func(p grid.Argument) bool { return p.Name == name })
}

// properties returns those of a testsuite or a testcase, each once, since a test that is retried records them again.
func properties(e *element) []grid.Argument {
	var all []grid.Argument
	seen := map[grid.Argument]bool{}
	for _, property := range e.child("properties").children {
		value, found := property.lookUp("value")
		if !found {
			value = strings.TrimSpace(property.text())
		}
		p := grid.Argument{Name: property.attribute("name"), Value: value}
		if !seen[p] {
			seen[p] = true
			all = append(all, p)
		}
	}
	return all
}

// parameterMark starts the name of a property that is a parameter. Others record such things as owners and issue keys.
const parameterMark = "parameter:"

func markedProperties(testcase *element) []grid.Argument {
	var arguments []grid.Argument
	for _, p := range properties(testcase) {
		if name, isMarked := strings.CutPrefix(p.Name, parameterMark); isMarked {
			arguments = append(arguments, grid.Argument{Name: name, Value: p.Value})
		}
	}
	return arguments
}
