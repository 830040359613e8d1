package runlog

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	messages "github.com/cucumber/messages/go/v34"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/gherkin"
	"github.com/tway/tway/suite/internal/grid"
)

var (
	firstMessage = lazy.Sniffer("{", `^\s*\{\s*"(?:meta": ?\{.*"protocolVersion"|source": ?\{.*(?:x\.cucumber\.gherkin|Feature:)|(?:gherkinDocument|testRunStarted|stepDefinition|parameterType)": ?\{)`)
	// legacyReport matches the JSON report that came before messages: features, whose elements have steps.
	legacyReport = lazy.Sniffer(`"elements"`, `(?s)^\s*\[\s*\{.*"elements":\s*\[\s*\{.*(?:"keyword":.*"steps":|"steps":.*"keyword":|"(?:before|after)":\s*\[\s*\{.*"result":)`)
)

// SniffCucumber reports whether a file is Cucumber's messages, or its legacy report.
func SniffCucumber(start []byte) bool {
	return firstMessage(start) || legacyReport(start)
}

// ReadCucumber reads the scenarios of a run. Those of an outline have their row of Examples as arguments.
func ReadCucumber(ctx context.Context, source grid.Source) (grid.File, error) {
	data, err := source.Text()
	if err != nil {
		return grid.File{}, err
	}
	if legacyReport(data) {
		err := fmt.Errorf("%s is Cucumber's legacy JSON report, which does not hold the Examples; have Cucumber write its messages, with the formatter message:run.ndjson, or name the feature files",
			words.Printable(source.Name))
		return grid.File{}, grid.NoSuite{Err: err, Reason: "Cucumber's legacy JSON"}
	}
	run := cucumberRun{
		file:     source.Name,
		examples: map[string]example{},
		pickles:  map[string]*messages.Pickle{},
		planned:  map[string]*cucumberTest{},
		started:  map[string]*cucumberAttempt{},
	}
	if err := eachLine(ctx, data, run.readMessage); err != nil {
		return grid.File{}, err
	}
	return fileOf(source, lists.Map(run.tests, (*cucumberTest).result))
}

// cucumberRun follows the IDs by which messages refer to earlier ones: an attempt
// to its test case, that to its pickle, and a pickle to its row of Examples.
type cucumberRun struct {
	file     string
	tests    []*cucumberTest
	examples map[string]example
	pickles  map[string]*messages.Pickle
	planned  map[string]*cucumberTest
	started  map[string]*cucumberAttempt
}

// example is a row of an outline's Examples.
type example struct {
	outline   string
	arguments []grid.Argument
}

type cucumberTest struct {
	grid.Case
	attempts []*cucumberAttempt
}

type cucumberAttempt struct {
	statuses []messages.TestStepResultStatus // of its steps and hooks
	finished bool
	message  string // of the first step that has one
}

// envelope is the messages that matter here.
type envelope struct {
	GherkinDocument  *messages.GherkinDocument `json:"gherkinDocument"`
	Pickle           *messages.Pickle          `json:"pickle"`
	TestCase         *reference                `json:"testCase"`
	TestCaseStarted  *reference                `json:"testCaseStarted"`
	TestStepFinished *reference                `json:"testStepFinished"`
	TestCaseFinished *reference                `json:"testCaseFinished"`
}

// reference is a message of the run itself, which has only some of these fields.
type reference struct {
	ID       string `json:"id"`
	Pickle   string `json:"pickleId"`
	TestCase string `json:"testCaseId"`
	Attempt  string `json:"testCaseStartedId"`
	Result   struct {
		Status  messages.TestStepResultStatus `json:"status"`
		Message string                        `json:"message"`
	} `json:"testStepResult"`
}

func (r *cucumberRun) readMessage(line int, text []byte) error {
	var message envelope
	if err := decodeJSON(r.file, line, text, &message); err != nil {
		return err
	}
	isSound := true
	switch {
	case message.GherkinDocument != nil:
		isSound = r.addExamples(message.GherkinDocument.Feature)
	case message.Pickle != nil:
		r.pickles[message.Pickle.Id] = message.Pickle
	case message.TestCase != nil:
		isSound = r.plan(line, message.TestCase)
	case message.TestCaseStarted != nil:
		isSound = r.start(message.TestCaseStarted)
	case message.TestStepFinished != nil:
		isSound = r.finishStep(message.TestStepFinished)
	case message.TestCaseFinished != nil:
		isSound = r.finish(message.TestCaseFinished)
	}
	if !isSound {
		return grid.Origin{File: r.file}.Errorf(line, "the message is incomplete, or refers to one that does not come before it")
	}
	return nil
}

func (r *cucumberRun) addExamples(feature *messages.Feature) bool {
	outlines, isSound := gherkin.Outlines(feature)
	timesNamed := map[string]int{}
	for _, outline := range outlines {
		timesNamed[outline.Name]++
	}
	for _, outline := range outlines {
		name := outline.Name
		if timesNamed[name] > 1 || name == "" {
			name = strings.TrimSpace(fmt.Sprintf("%s (line %d)", name, outline.Line))
		}
		for id, arguments := range outline.Rows {
			r.examples[id] = example{name, arguments}
		}
	}
	return isSound
}

func (r *cucumberRun) plan(line int, testCase *reference) bool {
	pickle := r.pickles[testCase.Pickle]
	if pickle == nil {
		return false
	}
	t := &cucumberTest{Case: grid.Case{File: r.file, Line: line, Class: pickle.Uri, Name: pickle.Name, Outcome: skipped}}
	if ids := pickle.AstNodeIds; len(ids) > 1 { // the outline's and the row's
		row, found := r.examples[ids[1]]
		if !found {
			return false
		}
		t.Function = row.outline
		t.Arguments = row.arguments
	}
	r.planned[testCase.ID] = t
	r.tests = append(r.tests, t)
	return true
}

func (r *cucumberRun) start(started *reference) bool {
	t := r.planned[started.TestCase]
	if t == nil {
		return false
	}
	attempt := &cucumberAttempt{}
	t.attempts = append(t.attempts, attempt)
	r.started[started.ID] = attempt
	return true
}

func (r *cucumberRun) finishStep(step *reference) bool {
	attempt := r.started[step.Attempt]
	if attempt == nil {
		return false
	}
	attempt.statuses = append(attempt.statuses, step.Result.Status)
	attempt.message = cmp.Or(attempt.message, step.Result.Message)
	return true
}

func (r *cucumberRun) finish(finished *reference) bool {
	attempt := r.started[finished.Attempt]
	if attempt == nil {
		return false
	}
	attempt.finished = true
	return true
}

func (t *cucumberTest) result() grid.Case {
	if len(t.attempts) == 0 {
		return t.Case
	}
	return lastAttempt(lists.Map(t.attempts, func(attempt *cucumberAttempt) grid.Case {
		c := t.Case
		c.Outcome = attempt.outcome()
		c.Message = attempt.message
		return c
	}))
}

// outcome is "skipped" for a scenario that stopped at a step that is skipped, pending, undefined or ambiguous, since it tested nothing to the end.
func (a *cucumberAttempt) outcome() string {
	didNotPass := func(status messages.TestStepResultStatus) bool { return status != messages.TestStepResultStatus_PASSED }
	switch {
	case !a.finished, slices.Contains(a.statuses, messages.TestStepResultStatus_FAILED):
		return failed
	case slices.ContainsFunc(a.statuses, didNotPass):
		return skipped
	}
	return passed
}
