package pipes

import (
	"fmt"
	"html"
	"regexp"
	"strings"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/table"
)

// Rule matches the line under the header of a Markdown table.
var Rule = regexp.MustCompile(`(?m)^ *(?:\|(?: *:?-+:? *\|)*(?: *:?-+:? *\|?)|(?: *:?-+:? *\|)+ *:?-+:? *\|?)[ \r]*$`)

// ReadMarkdown reads every table of a document. Each is titled by the heading above it.
func ReadMarkdown(text string, file *table.File) error {
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	heading := ""
	for i := 0; i < len(lines); i++ {
		if strings.HasPrefix(lines[i], "#") && !strings.Contains(lines[i], "|") {
			heading = strings.Trim(lines[i], "# ")
		}
		if i == 0 || !strings.Contains(lines[i-1], "|") || !Rule.MatchString(lines[i]) {
			continue
		}
		t := file.NewPart(heading, splitRow(lines[i-1]))
		builder := table.Builder{Table: t}
		for i++; i < len(lines) && strings.Contains(lines[i], "|"); i++ {
			cells := splitRow(lines[i])
			if len(cells) > len(t.Header) && !table.Blank(cells[len(t.Header):]) {
				return t.Errorf(i+1, `this row has %d cells but the header has %d; write a bar inside a cell as \|`, len(cells), len(t.Header))
			}
			if err := builder.Add(i+1, cells[:min(len(cells), len(t.Header))]); err != nil {
				return err
			}
		}
		if err := builder.Flush(); err != nil {
			return err
		}
		i--
	}
	if len(file.Tables) == 0 {
		return fmt.Errorf("%s has no Markdown table, which is a header between bars above a line such as |---|---|", words.Printable(file.Name))
	}
	return nil
}

func splitRow(line string) (cells []string) {
	line = strings.TrimPrefix(strings.TrimSpace(line), "|")
	start := 0
	for i := 0; i < len(line); i++ {
		switch line[i] {
		case '\\':
			i++
		case '|':
			cells, start = append(cells, plainText(line[start:i])), i+1
		}
	}
	if start < len(line) {
		cells = append(cells, plainText(line[start:]))
	}
	return cells
}

var (
	wrapped = regexp.MustCompile("^(?:`([^`]+)`|\\*\\*([^*]+)\\*\\*)$")
	markup  = regexp.MustCompile(`\\[[:punct:]]|<br */?>|&#?\w+;`)
)

// plainText undoes escapes, and code or bold marks around the whole of a cell.
func plainText(cell string) string {
	cell = strings.TrimSpace(cell)
	if !strings.ContainsAny(cell, "`*\\<&") {
		return cell
	}
	if parts := wrapped.FindStringSubmatch(cell); parts != nil && parts[1] != "" {
		return strings.ReplaceAll(parts[1], `\|`, "|")
	} else if parts != nil {
		cell = parts[2]
	}
	return markup.ReplaceAllStringFunc(cell, func(found string) string {
		switch found[0] {
		case '\\':
			return found[1:]
		case '<':
			return "\n"
		}
		return html.UnescapeString(found)
	})
}
