package app

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
)

const projectOpening = `# The suites of this project. "tway audit" measures them all, and --suite NAME picks one for any command.
# Keys are the long names of options, and paths start from this folder. Among them:
#   waivers = "waivers.csv"         the gaps that are accepted
#   baseline = "released/cases.csv" what must stay covered
`

// Path is that of the project file.
func (r *InitResult) Path() string { return filepath.Join(r.Folder, ProjectFile) }

// Text is the project file.
func (r *InitResult) Text() string {
	var text strings.Builder
	text.WriteString(projectOpening)
	for _, s := range r.Suites {
		text.WriteString("\n")
		r.writeSuite(&text, s)
	}
	if r.TooSmall > 0 {
		text.WriteString("\n" + comment("Left out, since fewer than two parameters vary: "+words.Count(r.TooSmall, "suite")+`. "tway audit . --all" names them.`))
	}
	for _, reason := range r.Unread {
		text.WriteString("\n" + comment("Left out: "+reason))
	}
	return text.String()
}

var isBareKey = lazy.Matcher(`^[A-Za-z0-9_-]+$`)

func (r *InitResult) writeSuite(text *strings.Builder, s DraftSuite) {
	name := s.Name
	if !isBareKey(name) {
		name = quoteTOML(name)
	}
	fmt.Fprintf(text, "[%s.%s]\n", suitesKey, name)
	if s.Groups > 1 {
		text.WriteString(comment("Each of these " + words.Count(s.Groups, "suite") + " is measured by itself."))
	}
	for _, doubt := range s.Doubts {
		text.WriteString(comment("In doubt: " + doubt))
	}
	fmt.Fprintf(text, "%s = [%s]\n", FilesKey, strings.Join(lists.Map(asPatterns(s.Files), r.quotePath), ", "))
	if s.Group != "" {
		fmt.Fprintf(text, "group = %s\n", quoteTOML(s.Group))
	}
	if s.Model != "" {
		fmt.Fprintf(text, "model = %s\n", r.quotePath(s.Model))
	}
	if s.Pairs != nil && s.Pairs.Feasible > 0 {
		fmt.Fprintf(text, "# min = [\"2=%d\"]  # pairs are at %s today\n", 100*s.Pairs.Covered/s.Pairs.Feasible, s.Pairs.Percent())
	}
}

// asPatterns stands for many files by "*.xml", where that matches no others. It then takes in those that come later.
func asPatterns(files []string) (patterns []string) {
	const leastFiles = 4
	patternOf := func(file string) string { return filepath.Join(filepath.Dir(file), "*"+filepath.Ext(file)) }
	byPattern := map[string][]string{}
	for _, file := range files {
		byPattern[patternOf(file)] = append(byPattern[patternOf(file)], file)
	}
	for pattern, own := range byPattern {
		if matches, _ := filepath.Glob(pattern); len(own) >= leastFiles && len(matches) == len(own) {
			own = []string{pattern}
		}
		patterns = append(patterns, own...)
	}
	return lists.Ascending(patterns)
}

func (r *InitResult) quotePath(path string) string {
	if relative, err := filepath.Rel(r.Folder, path); err == nil {
		path = relative
	}
	return quoteTOML(filepath.ToSlash(path))
}

// quoteTOML is JSON's quoting, but for the one control character that TOML forbids and JSON does not.
func quoteTOML(text string) string { return strings.ReplaceAll(quoteJSON(text), "\x7f", `\u007f`) }

func comment(text string) string {
	lines := lists.Map(strings.Split(text, "\n"), func(line string) string { return "# " + words.Printable(line) + "\n" })
	return strings.Join(lines, "")
}
