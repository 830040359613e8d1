package runlog

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/suite/internal/grid"
)

// SniffTestNG reports whether a file is a testng-results.xml.
func SniffTestNG(start []byte) bool { return hasRoot(start, "testng-results") }

var testNGOutcomes = outcomeWords{"PASS": passed, "FAIL": failed, "SUCCESS_PERCENTAGE_FAILURE": failed, "SKIP": skipped}

// ReadTestNG reads the invocations of test methods, with their arguments by position.
func ReadTestNG(ctx context.Context, source grid.Source) (grid.File, error) {
	document, err := parseXML(ctx, source)
	if err != nil {
		return grid.File{}, err
	}
	var cases []grid.Case
	for class := range document.all("class") {
		tests, err := testNGTests(class, source.Name)
		if err != nil {
			return grid.File{}, err
		}
		cases = append(cases, tests...)
	}
	return fileOf(source, cases)
}

func testNGTests(class *element, file string) ([]grid.Case, error) {
	var tests, retried []grid.Case
	for _, method := range class.children {
		if method.name != "test-method" || method.attribute("is-config") == "true" {
			continue
		}
		c := testNGCase(class, method, file)
		if err := testNGOutcomes.setOutcome(&c, method.attribute("status")); err != nil {
			return nil, err
		}
		if method.attribute("retried") == "true" {
			c.Outcome = failed // though its status is SKIP
			retried = append(retried, c)
		} else {
			tests = append(tests, c)
		}
	}
	// The report need not be in order of time, but an attempt that was retried is never the last.
	wasRetried := map[string]bool{}
	for _, c := range retried {
		wasRetried[c.Name] = true
	}
	retriedName := func(c *grid.Case) string {
		if wasRetried[c.Name] {
			return c.Name
		}
		return ""
	}
	return mergeAttempts(slices.Concat(retried, tests), retriedName, lastAttempt), nil
}

func testNGCase(class, method *element, file string) grid.Case {
	function := method.attribute("name")
	c := grid.Case{File: file, Line: method.line, Class: class.attribute("name"), Function: function, Name: function, Arguments: testNGArguments(method)}
	c.Message = method.textAt("exception", "message")
	if c.Arguments != nil {
		values := lists.Map(c.Arguments, func(a grid.Argument) string { return a.Value })
		c.Name = fmt.Sprintf("%s(%s)", function, strings.Join(values, ", "))
	}
	return c
}

func testNGArguments(method *element) []grid.Argument {
	_, signature, _ := strings.Cut(method.attribute("signature"), "(")
	signature, _, _ = strings.Cut(signature, ")")
	types := strings.Split(signature, ", ")
	var arguments []grid.Argument
	for i, param := range method.child("params").children {
		if i >= len(types) || !isInjected(types[i]) {
			arguments = append(arguments, grid.Argument{Value: testNGValue(param.child("value"))})
		}
	}
	return arguments
}

// isInjected reports whether TestNG itself supplies the arguments of a type.
func isInjected(javaType string) bool {
	return strings.HasPrefix(javaType, "org.testng.") || javaType == "java.lang.reflect.Method"
}

func testNGValue(value *element) string {
	switch {
	case value.attribute("is-null") == "true":
		return "null"
	case len(value.texts) >= 3: // CDATA between two indentations
		return strings.Join(value.texts[1:len(value.texts)-1], "")
	}
	return value.text()
}
