package runlog

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/grid"
)

var allureFileName = lazy.Regexp(`^[0-9a-fA-F-]{32,36}-(result\.json|container\.json|attachment(?:\..*)?)$`)

// IsAllureFile reports whether a file has a name that Allure gives. The content may not
// tell: a long trace can come before the telling fields, and an attachment can be anything.
func IsAllureFile(path string) bool { return allureFileName().MatchString(filepath.Base(path)) }

// SniffAllure reports whether a file is the result of one test.
func SniffAllure(start []byte) bool {
	has := func(field string) bool { return bytes.Contains(start, []byte(`"`+field+`"`)) }
	return bytes.HasPrefix(bytes.TrimSpace(start), []byte("{")) && has("uuid") && has("historyId") && has("labels")
}

type allureResult struct {
	Name       string            `json:"name"`
	FullName   string            `json:"fullName"`
	HistoryID  string            `json:"historyId"`
	Status     string            `json:"status"`
	Start      float64           `json:"start"`
	Labels     []allureLabel     `json:"labels"`
	Parameters []allureParameter `json:"parameters"`
	Details    struct {
		Message string `json:"message"`
	} `json:"statusDetails"`
}

type allureLabel struct {
	Name  string `json:"name"`
	Value any    `json:"value"`
}

type allureParameter struct {
	Name     string `json:"name"`
	Value    any    `json:"value"`
	Excluded bool   `json:"excluded"`
	Mode     string `json:"mode"`
}

var (
	allureOutcomes = outcomeWords{"passed": passed, "failed": failed, "broken": errored, "skipped": skipped, "unknown": skipped, "": skipped}
	// allureRunners is by the label "framework".
	allureRunners = map[string]grid.Runner{
		"pytest": grid.Pytest, "junit-platform": grid.JUnit, "junit4": grid.JUnit, "NUnit 3": grid.DotNet, "xUnit.net": grid.DotNet,
	}
)

// ReadAllure reads one attempt at one test. MergeRetries joins those of several files.
func ReadAllure(_ context.Context, source grid.Source) (grid.File, error) {
	if IsAllureFile(source.Name) && !strings.HasSuffix(source.Name, "-result.json") {
		err := fmt.Errorf("%s is no test's result; name Allure's folder, or its *-result.json files", words.Printable(source.Name))
		return grid.File{}, grid.NoSuite{Err: err, Reason: "a container or attachment of Allure's"}
	}
	data, err := source.Text()
	if err != nil {
		return grid.File{}, err
	}
	var result allureResult
	if err := decodeJSON(source.Name, 1, data, &result); err != nil {
		return grid.File{}, err
	}
	if result.Status == "" && result.HistoryID == "" {
		return fileOf(source, nil)
	}
	c := grid.Case{
		File:    source.Name,
		Line:    1,
		Runner:  allureRunners[result.label("framework")],
		Name:    result.Name,
		Message: result.Details.Message,
		History: result.HistoryID,
		Started: int64(result.Start),
	}
	result.setArguments(&c)
	result.setFunction(&c)
	if err := allureOutcomes.setOutcome(&c, result.Status); err != nil {
		return grid.File{}, err
	}
	return grid.File{Cases: []grid.Case{c}}, nil
}

func (r allureResult) label(name string) string {
	for _, label := range r.Labels {
		if label.Name == name {
			return fmt.Sprint(label.Value)
		}
	}
	return ""
}

// setArguments leaves out masked parameters too, since their values are secrets.
func (r allureResult) setArguments(c *grid.Case) {
	for _, p := range r.Parameters {
		value := fmt.Sprint(cmp.Or[any](p.Value, "null"))
		switch {
		case p.Excluded, p.Mode == "hidden", p.Mode == "masked":
		case p.Name == "Project" && r.label("framework") == "playwright":
			c.Settings = projectSetting(value)
		case c.Runner == grid.Pytest:
			c.Arguments = append(c.Arguments, grid.Argument{Name: p.Name, Value: withoutQuotes(value)})
		default:
			c.Arguments = append(c.Arguments, grid.Argument{Name: p.Name, Value: value})
		}
	}
}

// withoutQuotes undoes those of Python's repr.
func withoutQuotes(value string) string {
	if len(value) >= 2 && value[0] == '\'' && value[len(value)-1] == '\'' {
		return value[1 : len(value)-1]
	}
	return value
}

// setFunction goes by the labels or the full name, since the name may be a title that differs from test to test.
func (r allureResult) setFunction(c *grid.Case) {
	module, function, hasModule := strings.Cut(r.FullName, "#")
	switch {
	case r.label("testMethod") != "":
		c.Class = r.label("testClass")
		c.Function = r.label("testMethod")
	case hasModule && (c.Arguments != nil || c.Runner == grid.Pytest):
		c.Class = module
		c.Function = function
	case hasModule:
		c.Class = module
	case c.Arguments != nil:
		c.Function = cmp.Or(r.FullName, r.Name)
	default:
		c.Class = cmp.Or(r.label("package"), r.label("suite"))
	}
}
