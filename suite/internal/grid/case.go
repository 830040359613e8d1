package grid

// Case is one test of a test run, as its runner recorded it. Its parameters are
// mostly in its name, where they can be found only beside the other names of its function.
type Case struct {
	File string
	Line int
	// Runner is set if the format tells it.
	Runner Runner
	// Class is the package, module or class, and Name the test's whole name within it.
	Class, Name string
	// Function is set if the runner names it apart from the Name.
	Function string
	// Display is a further name for people, which may hold what the Name lacks.
	Display string
	// Arguments are set if the runner records them, and the names then need not be split.
	Arguments []Argument
	// Settings are parameters of the run that are no arguments, such as Playwright's project.
	Settings []Argument
	// Outcome is "passed", "failed", "error" or "skipped".
	Outcome string
	// Message is what the runner said of a failure. It may be set for a test that did not fail.
	Message string
	// Flaky marks a test that both failed and passed as it was retried. Its Outcome is the last.
	Flaky bool
	// History, if set, is shared by the attempts at one test that are in different files, and Started puts them in order.
	History string
	Started int64
}

// Argument is a value of a test. Its Name is empty if only its position is known.
type Argument struct {
	Name, Value string
	// Expected marks what the test should bring about, which is no parameter.
	Expected bool
}

// Runner is a family of test runners that spell names alike.
type Runner string

// The runners.
const (
	UnknownRunner Runner = ""
	Go            Runner = "go"
	Pytest        Runner = "pytest"
	JUnit         Runner = "junit"
	DotNet        Runner = "dotnet"
)
