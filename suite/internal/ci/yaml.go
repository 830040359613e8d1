package ci

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/grid"
)

var (
	// opensPipeline finds the keys that come early in a workflow or pipeline.
	opensPipeline = lazy.Matcher(`(?m)^(?:jobs|on|stages):[ \t]*(?:#.*)?\r?$|^\s+parallel:\s+matrix:`)
	startsAsJSON  = lazy.Matcher(`^\s*[\[{]`)
	hasFlowJobs   = lazy.Matcher(`\bjobs"?\s*:\s*\{`)
	// mayHoldMatrix spares other YAML from being parsed, and from being reported if it is a template that does not parse.
	mayHoldMatrix = lazy.Matcher(`(?s)\bjobs["']?\s*:.*\bstrategy\b|\bparallel["']?\s*:`)
	isPipeline    = lazy.Matcher(`(?m)^\s+(?:runs-on|script):|^\s+uses:.*\.ya?ml`)
)

// ClaimsYAML reports whether a file may be a workflow or a pipeline. Any YAML may, since its matrix can be anywhere in it.
func ClaimsYAML(path string, start []byte) bool {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".yml", ".yaml":
		return !startsAsJSON(string(start)) || hasFlowJobs(string(start))
	case "":
		return opensPipeline(string(start))
	}
	return false
}

// ReadYAML reads a workflow of GitHub Actions or a pipeline of GitLab CI.
func ReadYAML(_ context.Context, source grid.Source) (grid.File, error) {
	f := newFile(source)
	text, err := readText(source, "matrix")
	if err != nil {
		return grid.File{}, err
	}
	if bytes.Contains(text, []byte("matrix")) && mayHoldMatrix(string(text)) {
		if err := f.readJobs(text); err != nil {
			return grid.File{}, err
		}
	}
	if f.isEmpty() && !isPipeline(string(text)) {
		return grid.File{}, f.errOther("YAML")
	}
	return f.result("no job has a strategy.matrix, as in GitHub Actions, or a parallel:matrix, as in GitLab")
}

func (f *file) readJobs(text []byte) error {
	if err := f.checkSize(text); err != nil {
		return err
	}
	source, err := parseYAML(string(text))
	if err != nil {
		return fmt.Errorf("%s is not valid YAML: %w", f.Name(), err)
	}
	if source == nil {
		return nil
	}
	if f.root, err = f.resolver.resolve(source, 0); err != nil {
		return err
	}
	f.lines = splitLines(string(text))
	if err := f.readWorkflow(); err != nil || !f.isEmpty() {
		return err
	}
	return f.readPipeline()
}

// parseYAML returns the last document that is a mapping, since GitLab's follows a header. It returns nil if none is.
func parseYAML(text string) (*yaml.Node, error) {
	decoder := yaml.NewDecoder(strings.NewReader(lineEnds.Replace(text)))
	var root *yaml.Node
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return root, nil
		}
		if err != nil {
			return nil, errors.New(words.Printable(strings.TrimPrefix(err.Error(), "yaml: ")))
		}
		if document.Content[0].Kind == yaml.MappingNode {
			root = document.Content[0]
		}
	}
}

// lineBreak finds what the parser counts as the end of a line.
var lineBreak = lazy.Regexp(`\r\n|[\r\n\x{85}\x{2028}\x{2029}]`)

func splitLines(text string) []string { return lineBreak().Split(text, -1) }

// walk visits a node and all that is written inside it.
func walk(source *yaml.Node, visit func(*yaml.Node)) {
	visit(source)
	for _, child := range source.Content {
		walk(child, visit)
	}
}
