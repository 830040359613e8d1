package suite

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/table"
)

// A cell such as "Chrome, Win" holds the values of several parameters. Each gets a column of its own, after the file's.

var splitGap = lazy.Regexp(`\{([^{}]+)\}`)

// parseSplit reads "Configuration={Browser}, {OS}". Spaces in the pattern are free.
func parseSplit(text string) (column string, names []string, pattern *regexp.Regexp, err error) {
	at := strings.LastIndex(text[:max(strings.Index(text, "{"), 0)], "=")
	if first := strings.Index(text, "="); first >= 0 && first < at {
		at = first
	}
	if at < 0 || !splitGap().MatchString(text[at:]) {
		return "", nil, nil, fmt.Errorf("a split is a column and a pattern, as in Configuration={Browser}, {OS}; not %s", words.Quote(text))
	}
	literals := splitGap().Split(text[at+1:], -1)
	for i, literal := range literals {
		parts := strings.Fields(regexp.QuoteMeta(strings.ToValidUTF8(literal, "\uFFFD")))
		literals[i] = `\s*` + strings.Join(parts, `\s*`) + `\s*`
		if len(parts) == 0 && i > 0 && i < len(literals)-1 {
			literals[i] = `\s+`
		} else if len(parts) == 1 && literal == " "+parts[0]+" " && words.Letters(literal, true) != "" { // a word, such as "on"
			literals[i] = `\s+` + parts[0] + `\s+`
		}
	}
	for _, gap := range splitGap().FindAllStringSubmatch(text[at+1:], -1) {
		names = append(names, strings.TrimSpace(gap[1]))
	}
	pattern, err = regexp.Compile(`(?is)^` + strings.Join(literals, `(.*?)`) + `$`)
	return text[:at], names, pattern, err
}

// applySplits takes apart the columns that the options name.
func (b *binder) applySplits() error {
	for _, text := range b.Split {
		column, names, pattern, err := parseSplit(text)
		if err != nil {
			return err
		}
		found, err := b.findColumns([]string{column})
		if err != nil {
			return err
		}
		if len(found) != 1 {
			return fmt.Errorf("%s: a split needs the name of one column, not %s", b.describe(), words.Quote(column))
		}
		c, parts := found[0], map[string][]string{}
		for i, cell := range b.cells[c].List {
			if grid.Blank(cell) || b.isMissing(cell) {
				continue
			}
			match := pattern.FindStringSubmatch(cell)
			if match == nil {
				return fmt.Errorf("%s: %s does not fit the split %s", b.placeOf(c, i), words.Quote(cell), words.Quote(text))
			}
			parts[cell] = match[1:]
		}
		_, written, _ := strings.Cut(text[len(column):], "=")
		b.addParts(c, names, parts, splitGap().Split(written, -1))
	}
	return nil
}

// join is how a column's cells are made of those of its parts, which are further columns.
type join struct {
	column, firstPart int
	// literals stand before, between and after the parts.
	literals []string
}

func (j join) text(cell func(column int) string) string {
	text := j.literals[0]
	for i, literal := range j.literals[1:] {
		text += table.Plain(cell(j.firstPart+i)) + literal
	}
	return text
}

func (f *frame) isJoined(column int) bool {
	return slices.ContainsFunc(f.joins, func(j join) bool { return j.column == column })
}

func (f *frame) isPart(column int) bool {
	return len(f.joins) > 0 && f.joins[0].firstPart <= column && column < len(f.Header)
}

// addParts adds a column for each part of another's cells, and returns the first.
func (b *binder) addParts(c int, names []string, parts map[string][]string, literals []string) int {
	first := len(b.columns)
	b.frame.joins = append(b.frame.joins, join{column: c, firstPart: first, literals: literals})
	for i, name := range names {
		b.frame.Grid = b.frame.WithColumn(name, c, func(cell string) string {
			if parts[cell] == nil {
				return ""
			}
			return parts[cell][i]
		})
		b.frame.Uses = append(b.frame.Uses, grid.Input)
		b.columns = append(b.columns, coded.Column{Name: name})
		b.cells = append(b.cells, b.frame.Texts(len(b.cells)))
	}
	b.assign(c, coded.Note, "split into "+words.List(names, 6))
	return first
}

// partSeparators are what people put between the values in one cell, the surest first.
var partSeparators = []string{",", ";", "|", "\n", " / ", " + ", " - ", " – ", " on ", "/", "+", "-", "_", " "}

// splitByModel takes apart a column whose cells are evidently values of the parameters that have no column.
func (b *binder) splitByModel() {
	for _, c := range b.withRole(unsettled) {
		lacking := b.lackingParameters()
		if len(lacking) < 2 || b.cells[c].Empty() {
			continue
		}
		for _, separator := range partSeparators {
			parameters, parts := b.sortParts(b.cells[c].Filled(), separator, lacking)
			if parameters == nil {
				continue
			}
			names := make([]string, len(parameters))
			for i, p := range parameters {
				names[i] = b.Model.Parameters[p].Name
			}
			first := b.addParts(c, names, parts, literalsBetween(len(names), separator, b.cells[c].Filled()[0]))
			for i, p := range parameters {
				b.assignParameter(first+i, p)
			}
			b.decide(remedy.Ask("the cells of %s hold %s, by the model's values", b.quoted(c), words.Printable(words.List(names, 6))).
				With(remedy.Split.Set(b.columns[c].Name+"={"+strings.Join(names, "}"+separator+"{")+"}", "to give their order")))
			break
		}
	}
}

// literalsBetween returns those of a join whose parts have a separator between them, with a space after it if a cell has one.
func literalsBetween(parts int, separator, cell string) []string {
	if strings.Contains(cell, separator+" ") {
		separator += " "
	}
	return slices.Concat([]string{""}, slices.Repeat([]string{separator}, parts-1), []string{""})
}

// sortParts splits cells and gives each part to the only parameter that has it as a value. It returns
// the parameters with each cell's parts for them, or nil unless that settles most of the cells.
func (b *binder) sortParts(cells []string, separator string, candidates []int) ([]int, map[string][]string) {
	owned := map[string]map[int]string{} // by cell and parameter
	strays := map[string][]string{}
	var parameters []int
	for n, cell := range cells {
		owned[cell] = map[int]string{}
		for _, part := range b.cutParts(cell, separator, candidates) {
			owners := lists.Filter(candidates, func(p int) bool { return b.knows(p, part) })
			switch {
			case len(owners) == 0:
				strays[cell] = append(strays[cell], part)
			case len(owners) > 1 || owned[cell][owners[0]] != "":
				return nil, nil
			default:
				owned[cell][owners[0]] = part
				parameters = appendNew(parameters, owners[0])
			}
		}
		const enoughToTell = 20
		if n == enoughToTell && len(parameters) < 2 {
			return nil, nil
		}
	}
	parts, whole := map[string][]string{}, 0
	for _, cell := range cells {
		if len(owned[cell]) == len(parameters) {
			whole++
		}
		for _, p := range parameters {
			// What the model does not know goes to the parameter that is left, to be reported as outside it.
			parts[cell] = append(parts[cell], owned[cell][p])
			if owned[cell][p] == "" {
				parts[cell][len(parts[cell])-1] = strings.Join(strays[cell], separator)
			}
		}
	}
	if len(parameters) < 2 || 2*whole < len(cells) {
		return nil, nil
	}
	return parameters, parts
}

// cutParts splits a cell, but keeps together what is one value, such as "Windows 11" where spaces part them.
// It drops the name in "OS: Linux".
func (b *binder) cutParts(cell, separator string, candidates []int) []string {
	isValue := func(text string) bool {
		return slices.ContainsFunc(candidates, func(p int) bool {
			_, named := b.matcher(p).Named(text)
			return named
		})
	}
	const mostPieces = 6
	var parts []string
	for pieces := strings.Split(cell, separator); len(pieces) > 0; {
		n := min(len(pieces), mostPieces)
		for n > 1 && !isValue(strings.Join(pieces[:n], separator)) {
			n--
		}
		part := strings.TrimSpace(strings.Join(pieces[:n], separator))
		pieces = pieces[n:]
		if at := strings.IndexAny(part, ":="); at > 0 && b.expected(part[:at]) {
			part = strings.TrimSpace(part[at+1:])
		}
		if part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}
