package ci

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/words"
)

// A list of jobs does not say which keys are parameters, or which combinations are
// excluded. So the matrix that it replaces stays above it, as a block of comments:
//
//	matrix:
//	  # tway chose the jobs below from this matrix:
//	  #   os: [linux, mac]
//	  #   db: [pg, my]
//	  include:
//	    - {os: linux, db: pg}

const (
	blockHeading = "# tway chose the jobs below from this matrix:"
	blockMargin  = "   " // after the # of each line
)

// block is a matrix that is kept in comments.
type block struct {
	// line is that of the heading.
	line int
	// lines are the YAML that follows it, each without its # and margin.
	lines      []string
	definition *node
}

// readBlock returns the block in a mapping, or nil.
func (f *file) readBlock(written *node, listKey string) (*block, error) {
	b := findBlock(f.lines, written)
	if b == nil {
		return nil, nil
	}
	if written.get(listKey) == nil {
		return nil, f.errBlock(b.line, "no "+words.Quote(listKey)+" follows it")
	}
	source, err := parseYAML(strings.Join(b.lines, "\n") + "\n")
	if err != nil {
		line, problem := splitSyntaxError(err)
		return nil, f.errBlock(b.line+min(line, len(b.lines)), problem)
	}
	if source == nil {
		return nil, f.errBlock(b.line, "it has no keys")
	}
	walk(source, func(n *yaml.Node) { n.Line += b.line })
	if b.definition, err = f.resolver.resolve(source, 0); err != nil {
		return nil, err
	}
	b.definition.keyLine = b.line
	return b, nil
}

// findBlock looks for the heading between the start of a mapping and its last key.
func findBlock(lines []string, written *node) *block {
	last := 0
	for _, member := range written.members() {
		last = max(last, member.keyLine)
	}
	// The line of an alias's value is that of its anchor, and so is before its key.
	for line := min(written.keyLine, written.line) + 1; line < last; line++ {
		if strings.TrimSpace(lines[line-1]) == blockHeading {
			return &block{line: line, lines: uncomment(lines[line:])}
		}
	}
	return nil
}

// uncomment returns the text of the comments that some lines start with. What they all are indented by is left out.
func uncomment(lines []string) []string {
	var texts []string
	margin := len(blockMargin)
	for _, line := range lines {
		line = strings.TrimLeft(line, " \t")
		content, isComment := strings.CutPrefix(line, "#")
		if !isComment && line != "" {
			break
		}
		if !isBlankOrComment(content) {
			margin = min(margin, indentOf(content))
		}
		texts = append(texts, content)
	}
	return dedent(texts, margin)
}

var syntaxErrorLine = lazy.Regexp(`^line (\d+): (.*)`)

// splitSyntaxError returns the line that the parser names, or 1.
func splitSyntaxError(err error) (line int, problem string) {
	parts := syntaxErrorLine().FindStringSubmatch(err.Error())
	if parts == nil {
		return 1, err.Error()
	}
	line, _ = strconv.Atoi(parts[1]) // the pattern has checked it
	return line, parts[2]
}

func (f *file) errBlock(line int, problem string) error {
	return f.Errorf(line, "the matrix in the comments under %s is damaged: %s; repair it, or remove that line to read the jobs alone",
		words.Quote(blockHeading), problem)
}

// commentedBlock returns the lines of a block, with its heading.
func commentedBlock(definition []string) []string {
	lines := slices.Insert(indent(definition, blockMargin), 0, blockHeading)
	for i := 1; i < len(lines); i++ {
		lines[i] = "#" + lines[i]
	}
	return lines
}
