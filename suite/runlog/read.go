// Package runlog reads the results of a test run, as JUnit XML or from
// "go test -json", and finds the parameters in the tests' names.
package runlog

import (
	"context"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/tway/tway/internal/words"
)

// Test is one test of a run.
type Test struct {
	Line                 int
	Class, Name, Outcome string
}

// ReadJUnit reads the test cases of a report, however its suites are nested. Its text may be in the encoding that it declares.
func ReadJUnit(ctx context.Context, r io.Reader, name string) (tests []Test, err error) {
	decoder := xml.NewDecoder(r)
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf") {
			return input, nil // a byte order mark has been dealt with
		}
		return charset.NewReaderLabel(label, input)
	}
	for err == nil {
		var token xml.Token
		token, err = decoder.Token()
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "testcase" {
			line, _ := decoder.InputPos()
			var c junitCase
			err = errors.Join(decoder.DecodeElement(&c, &start), ctx.Err())
			tests = append(tests, Test{line, c.Class, c.Name, c.outcome()})
		}
	}
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return nil, fmt.Errorf("%s:%d: not valid XML: %s", words.Printable(name), syntax.Line, words.Printable(syntax.Msg))
	}
	if !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s: %w", words.Printable(name), err)
	}
	if tests == nil {
		return nil, fmt.Errorf("%s is XML with no testcase; tway reads JUnit reports and ACTS files", words.Printable(name))
	}
	return tests, nil
}

type junitCase struct {
	Class   string    `xml:"classname,attr"`
	Name    string    `xml:"name,attr"`
	Status  string    `xml:"status,attr"`
	Failure *struct{} `xml:"failure"`
	Error   *struct{} `xml:"error"`
	Skipped *struct{} `xml:"skipped"`
}

func (c *junitCase) outcome() string {
	switch status := strings.ToLower(c.Status); {
	case c.Failure != nil, strings.HasPrefix(status, "fail"):
		return "failed"
	case c.Error != nil:
		return "error"
	case c.Skipped != nil, status == "notrun", status == "disabled", status == "skipped":
		return "skipped"
	}
	return "passed"
}

// GoEvent matches a line of "go test -json".
var GoEvent = regexp.MustCompile(`(?m)^\{(?:"(?:Time|ImportPath)":"[^"]*",)?"Action":"[a-z-]+",`)

// ReadGo reads the tests that have no subtests. One that started and never ended has failed.
func ReadGo(text, name string) ([]Test, error) {
	var all []Test
	running, parents := map[string]int{}, map[string]bool{}
	number := 0
	for line := range strings.Lines(text) {
		// Build errors and the like stand between the events as plain text.
		if number++; !strings.HasPrefix(line, "{") || strings.Contains(line, `"Action":"output"`) {
			continue
		}
		var event struct{ Action, Package, Test string }
		if err := json.Unmarshal([]byte(line), &event); err != nil {
			return nil, fmt.Errorf("%s:%d: not valid JSON: %s", words.Printable(name), number, words.Printable(err.Error()))
		}
		key := event.Package + " " + event.Test
		outcome, ends := map[string]string{"pass": "passed", "fail": "failed", "skip": "skipped"}[event.Action]
		if event.Test == "" || !ends && event.Action != "run" {
			continue
		}
		if _, started := running[key]; !started {
			running[key], all = len(all), append(all, Test{number, event.Package, event.Test, "failed"})
			for i, r := range event.Test {
				if r == '/' {
					parents[event.Package+" "+event.Test[:i]] = true
				}
			}
		}
		if ends {
			all[running[key]].Outcome = outcome
			delete(running, key)
		}
	}
	var tests []Test
	for _, test := range all {
		if !parents[test.Class+" "+test.Name] {
			test.Name = repeatSuffix.ReplaceAllString(test.Name, "")
			tests = append(tests, test)
		}
	}
	if tests == nil {
		return nil, fmt.Errorf("%s records no test", words.Printable(name))
	}
	return tests, nil
}

// repeatSuffix is what Go adds to a name that it has used before.
var repeatSuffix = regexp.MustCompile(`#\d\d+$`)
