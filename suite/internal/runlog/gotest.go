package runlog

import (
	"bytes"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/suite/internal/grid"
)

// goEventStart matches a line of "go test -json".
var goEventStart = lazy.Sniffer(`"Action"`, `(?m)^\{(?:"(?:Time|ImportPath)": ?"[^"]*", ?)?"Action": ?"(?:build-fail"|[a-z-]+", ?"(?:Package|Test|Output)")`)

// SniffGo reports whether a file is the output of "go test -json".
func SniffGo(start []byte) bool { return goEventStart(start) }

// ReadGo reads the tests and benchmarks that have no subtests.
func ReadGo(ctx context.Context, source grid.Source) (grid.File, error) {
	data, err := source.Text()
	if err != nil {
		return grid.File{}, err
	}
	run := goRun{file: source.Name, running: map[fullName]*goTest{}, benchmarks: map[string][]*goTest{}}
	if err := eachLine(ctx, data, run.readLine); err != nil {
		return grid.File{}, err
	}
	if len(run.unbuilt) == 0 {
		run.unbuilt = run.uncompiled
	}
	return goFile(source, run.tree.leaves(), run.unbuilt)
}

// goEvent is as "go doc test2json" and "go help buildjson" describe it.
type goEvent struct{ Action, Package, Test, Output, ImportPath, FailedBuild string }

type goRun struct {
	file    string
	tree    goTree
	running map[fullName]*goTest
	// benchmarks are those that have started, by package. No event ends one that succeeds.
	benchmarks map[string][]*goTest
	// unbuilt are the packages whose tests could not be built, and uncompiled those at fault, which may be ones that they import.
	unbuilt, uncompiled []string
}

func (r *goRun) readLine(number int, line []byte) error {
	if line[0] != '{' {
		r.readSummary(string(line))
		return nil
	}
	if isMereOutput(line) {
		return nil
	}
	var event goEvent
	if err := decodeJSON(r.file, number, line, &event); err != nil {
		return err
	}
	if event.Test == "" {
		r.readPackageEvent(event)
	} else {
		r.readTestEvent(number, event)
	}
	return nil
}

// benchmarkUnit is in the line that gives a benchmark's result.
const benchmarkUnit = " ns/op"

// logMark is in a line that a test logs, as in "    pay_test.go:12: declined".
const logMark = "_test.go:"

// isMereOutput spares the decoding of most of a log.
func isMereOutput(line []byte) bool {
	isOutput := bytes.Contains(line, []byte(`"Action":"output"`)) && bytes.HasSuffix(line, []byte(`"}`))
	holds := func(text string) bool { return bytes.Contains(line, []byte(text)) }
	return isOutput && !holds(benchmarkUnit) && !holds(" failed]") && !holds(logMark) && !holds(`"panic: `)
}

// readSummary notes a line such as "FAIL example.com/shop [build failed]", the only sign of that before Go 1.24.
func (r *goRun) readSummary(line string) {
	fields := strings.Fields(line)
	if len(fields) == 4 && fields[0] == "FAIL" && slices.Contains(buildFailureMarks, fields[2]+" "+fields[3]) {
		r.unbuilt = append(r.unbuilt, fields[1])
	}
}

func (r *goRun) readPackageEvent(event goEvent) {
	switch {
	case event.FailedBuild != "":
		r.unbuilt = append(r.unbuilt, event.Package)
	case event.Action == "build-fail":
		path, _, _ := strings.Cut(event.ImportPath, " ") // as in "shop [shop.test]"
		r.uncompiled = append(r.uncompiled, path)
	case event.Action == "output":
		r.readSummary(event.Output)
	case event.Action == "pass":
		for _, benchmark := range r.benchmarks[event.Package] {
			if !benchmark.ended {
				r.end(benchmark, passed)
			}
		}
		delete(r.benchmarks, event.Package)
	}
}

func (r *goRun) readTestEvent(line int, event goEvent) {
	name := fullName{event.Package, event.Test}
	switch event.Action {
	case "run":
		r.start(line, name)
	case "pause":
		r.current(line, name).Outcome = skipped
	case "cont":
		r.current(line, name).Outcome = failed
	case "pass":
		r.end(r.current(line, name), passed)
	case "fail":
		r.end(r.current(line, name), failed)
	case "skip":
		r.end(r.current(line, name), skipped)
	case "output":
		if t := r.running[name]; t != nil {
			r.readOutput(t, event.Output)
		}
	}
}

// isLogged matches a line that a test logs or that starts a panic, and none of a stack trace.
var isLogged = lazy.Matcher(`^(?: +\S+` + regexp.QuoteMeta(logMark) + `\d+: |panic: )`)

// readOutput takes a test's last logged line for its message, since Go marks none as the failure's.
func (r *goRun) readOutput(t *goTest, output string) {
	switch {
	case isBenchmark(fullNameOf(&t.Case)) && strings.Contains(output, benchmarkUnit):
		r.end(t, passed)
	case isLogged(output):
		t.Message = output
	}
}

func isBenchmark(name fullName) bool { return strings.HasPrefix(name.name, "Benchmark") }

// start adds an attempt, which has failed if it is still under way when the log ends.
func (r *goRun) start(line int, name fullName) *goTest {
	t := &goTest{Case: grid.Case{File: r.file, Line: line, Runner: grid.Go, Class: name.class, Name: name.name, Outcome: failed}}
	// A name may hold slashes of its own, so only a test that is under way, and not paused, can be a parent.
	t.parent = nearestParent(name, r.running)
	for t.parent != nil && t.parent.Outcome == skipped {
		t.parent = t.parent.parent
	}
	r.tree = append(r.tree, t)
	r.running[name] = t
	if isBenchmark(name) {
		r.benchmarks[name.class] = append(r.benchmarks[name.class], t)
	}
	return t
}

// current returns the attempt that is under way, and starts one if the log has no event for that.
func (r *goRun) current(line int, name fullName) *goTest {
	if t := r.running[name]; t != nil {
		return t
	}
	return r.start(line, name)
}

func (r *goRun) end(t *goTest, outcome string) {
	t.Outcome = outcome
	t.ended = true
	delete(r.running, fullNameOf(&t.Case))
}
