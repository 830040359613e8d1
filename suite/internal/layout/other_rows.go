package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/signs"
)

// footRows is how many of the last rows are searched for totals in any table.
const footRows = 30

// rowSorter finds the rows below a header that are not tests.
type rowSorter struct {
	*finder
	body  *block
	names []string
	named []int
	// dense lists the columns that most rows fill.
	dense []int
	// texts are by column, and made on demand.
	texts map[int]map[string]int
}

// The reasons for leaving out a row that names the columns.
const (
	repeatedHeader = "a repeat of the header"
	furtherHeader  = "a further row of the header"
)

// dropOtherRows returns the rows that are tests, and tells the table of the others.
func (f *finder) dropOtherRows(t *Table, body *grid.Grid, names []string) *grid.Grid {
	s := &rowSorter{finder: f, body: &block{Grid: body}, names: names, texts: map[int]map[string]int{}}
	s.named = slices.DeleteFunc(numbers(0, len(names)), func(c int) bool { return grid.Blank(names[c]) && !f.NoHeader })
	reasons := map[int]string{}
	s.findRepeatedHeaders(reasons)
	if !f.Ragged && body.Len() > 1 {
		s.findOtherRows(reasons)
	}
	rows := sortedKeys(reasons)
	for _, row := range rows {
		t.leaveOut(s.row(row), reasons[row])
	}
	return body.Without(rows)
}

// findRepeatedHeaders finds the header where it comes again, as in files that were joined.
func (s *rowSorter) findRepeatedHeaders(reasons map[int]string) {
	isName := func(c int, text string) bool { return sameText(text, s.names[c]) }
	if s.NoHeader || len(s.named) < 2 {
		return
	}
	// The first name may have a byte order mark before it.
	rest := s.named[1:]
	if slices.ContainsFunc(rest, func(c int) bool { return !s.body.Holds(c, func(text string) bool { return isName(c, text) }) }) {
		return
	}
	for row, matches := range s.body.CountMatches(rest, isName) {
		first := strings.Trim(s.body.Text(row, s.named[0]), "\uFEFF\"")
		if int(matches) == len(rest) && isName(s.named[0], first) {
			reasons[row] = repeatedHeader
		}
	}
}

func (s *rowSorter) findOtherRows(reasons map[int]string) {
	s.findDense()
	indexes := s.candidates()
	rows := make([]grid.Row, len(indexes))
	for i, index := range indexes {
		rows[i] = s.row(index)
	}
	rows = s.body.asTyped(rows)
	for i, index := range indexes {
		if reason := s.whyNoTest(rows[i].Cells, index); reason != "" && reasons[index] == "" {
			reasons[index] = reason
		}
	}
	// Remarks that run to the end are a footer, from the first that is set apart from the tests.
	footer := s.body.Len()
	for i := len(rows) - 1; i > 0 && indexes[i]+len(rows)-i == s.body.Len(); i-- {
		index := indexes[i]
		if reasons[index] == "" && !s.isRemark(rows[i].Cells) {
			break
		}
		if reasons[index] != "" || s.body.gapAbove(rows[i], s.row(index-1)) || isCaption(rows[i].Cells) {
			footer = index
		}
	}
	for index := footer; index < s.body.Len(); index++ {
		reasons[index] = cmp.Or(reasons[index], "a note below the table")
	}
}

func (s *rowSorter) row(index int) grid.Row { return s.body.Rows(index, index+1)[0] }

func (s *rowSorter) findDense() {
	for _, c := range s.named {
		cells := s.sample(c)
		if c < s.body.Width() && 2*countFilled(cells) > len(cells) && s.tally(cells...).Marks < countFilled(cells) {
			s.dense = append(s.dense, c)
		}
	}
}

// candidates returns the rows that could be other than tests: the first, the last
// few, and in a table kept by hand those that are merged or leave a dense column blank.
func (s *rowSorter) candidates() []int {
	n := s.body.Len()
	foot := max(n-footRows, 1)
	indexes := []int{0}
	if n <= handKeptRows {
		blanks := s.body.CountMatches(s.dense, func(_ int, text string) bool { return grid.Blank(text) })
		merged := map[int]bool{}
		for _, merge := range s.body.Merges {
			if merge.Last.Column > merge.First.Column {
				merged[merge.First.Line] = true
			}
		}
		for index := 1; index < foot; index++ {
			if blanks != nil && blanks[index] > 0 || len(merged) > 0 && merged[s.body.Line(index)] {
				indexes = append(indexes, index)
			}
		}
	}
	return append(indexes, numbers(foot, n)...)
}

func (s *rowSorter) whyNoTest(cells []string, row int) string {
	switch {
	case s.isTotal(cells, row), s.isTally(cells):
		return "a total"
	case row == 0 && !s.NoHeader && s.isUnits(cells):
		return "the units"
	case row == 0 && !s.NoHeader && s.isFurtherHeader(cells):
		return furtherHeader
	case s.isHeading(cells, row):
		return "a heading"
	}
	return ""
}

// occurrences counts a text in a column.
func (s *rowSorter) occurrences(c int, text string) int {
	if s.texts[c] == nil {
		texts := s.body.Texts(c)
		s.texts[c] = map[string]int{}
		for i, listed := range texts.List {
			s.texts[c][key(listed)] += texts.Count(i)
		}
	}
	return s.texts[c][key(text)]
}

// isStranger reports whether a cell is no value of its column: the model does not know it, and no other row has it.
func (s *rowSorter) isStranger(cells []string, c int) bool {
	return s.Owners(cells[c]) == nil && s.occurrences(c, cells[c]) == 1
}

// isTotal recognises a label such as "Total" or "Passed:" with nothing but numbers beside it.
func (s *rowSorter) isTotal(cells []string, row int) bool {
	at := slices.IndexFunc(cells, grid.Filled)
	if at < 0 {
		return false
	}
	label, figure, _ := strings.Cut(cells[at], ":")
	figures := append(filled(cells[at+1:]), filled([]string{figure})...)
	last := signs.Words(label)
	isSum := signs.TotalHeaders.Matches(label) || len(last) > 1 && last[len(last)-1] == "total"
	isCount := s.tally(label).Sure > 0 && len(figures) > 0 && !s.tally(s.sample(at)...).MostlyResults()
	if !isSum && !isCount || s.Owners(cells[at]) != nil || count(figures, isFigure) < len(figures) {
		return false
	}
	// "Total" may be a value too, but then its row is like the others.
	for _, c := range s.dense {
		if c != at && (grid.Blank(cells[c]) || !most(s.sample(c), isFigure)) {
			return true
		}
	}
	return row == s.body.Len()-1 && s.isStranger(cells, at)
}

// isTally recognises a row such as "Pass, 67, , Pass, 12", which counts a result below each of some columns.
func (s *rowSorter) isTally(cells []string) bool {
	belowResults := false
	for c := 0; c < len(cells); c++ {
		if grid.Blank(cells[c]) {
			continue
		}
		isLabel := signs.TotalHeaders.Matches(cells[c]) || s.Results.Read(cells[c]).Certainty != signs.NoResult
		if !isLabel || c+1 == len(cells) || !signs.IsNumber(cells[c+1]) {
			return false
		}
		c++
		belowResults = belowResults || s.tally(s.sample(c)...).MostlyResults()
	}
	return belowResults
}

// isFigure recognises a number, or a count such as "3 of 4" or "12 tests".
func isFigure(text string) bool {
	first, _, _ := strings.Cut(strings.NewReplacer("/", " ", "%", " ").Replace(strings.TrimSpace(text)), " ")
	return signs.IsNumber(first) || signs.IsNothing(text)
}

func (s *rowSorter) sample(c int) []string {
	var cells []string
	for row := range min(s.body.Len(), titleRows) {
		cells = append(cells, s.body.Text(row, c))
	}
	return cells
}

// isUnits recognises a row such as ", ms, [kg]" above columns of numbers, or one that has only dashes there.
// Where most cells are units, the others may be any further words of the header.
func (s *rowSorter) isUnits(cells []string) bool {
	const leastAmongOthers = 2
	measures, units, dashes, others := 0, 0, 0, 0
	for c, cell := range cells {
		switch isValue := s.Owners(cell) != nil; {
		case grid.Blank(cell):
		case isValue && !signs.IsNothing(cell), signs.IsNumber(cell):
			return false
		case signs.IsNothing(cell) && !isValue && s.isAboveNumbers(c):
			dashes++
		case signs.IsNothing(cell):
		case !signs.IsUnit(strings.TrimSpace(cell)) || slices.Contains(s.sample(c)[1:], cell):
			others++
		case s.isAboveNumbers(c):
			measures++
			units++
		default:
			units++
		}
	}
	onlyDashes := dashes >= leastAmongOthers && dashes == countFilled(cells)
	return onlyDashes || measures > 0 && others == 0 || measures >= leastAmongOthers && units > others
}

// isAboveNumbers reports whether a column has numbers below its first row, and nothing else.
func (s *rowSorter) isAboveNumbers(c int) bool {
	below := s.sample(c)[1:]
	return anyFilled(below) && count(below, signs.IsNumber) == countFilled(below)
}

// isFurtherHeader recognises a second row of names, such as a translation, above columns whose values all recur.
func (s *rowSorter) isFurtherHeader(cells []string) bool {
	const leastRows, leastNames = 10, 3
	if s.Layout != "" || s.body.Len() < leastRows || len(s.dense) < leastNames || countFilled(cells) < len(s.named) {
		return false
	}
	if !isHeaderOf(cells, s.body.Rows(1, min(s.body.Len(), titleRows))) {
		return false
	}
	second := s.row(1).Cells
	return !slices.ContainsFunc(s.dense, func(c int) bool {
		return !s.isStranger(cells, c) || grid.Filled(second[c]) && s.isStranger(second, c)
	})
}

// isHeading recognises a lone text that names a section: it is merged across the
// table, or stands in the first column, where it is no value, beside columns that tests fill.
func (s *rowSorter) isHeading(cells []string, row int) bool {
	if countFilled(cells) != 1 || s.Partial {
		return false
	}
	at := slices.IndexFunc(cells, grid.Filled)
	if s.Owners(cells[at]) != nil {
		return false
	}
	if spread := s.row(row).Cells; hasRepeats(spread) && at+1 < len(spread) && spread[at+1] == spread[at] {
		return s.occurrences(at+1, cells[at]) == 1
	}
	_, isLabel := signs.ParseLabel(cells[at])
	const leastOthers = 2
	return len(s.dense) > leastOthers && at <= s.dense[0] && !isLabel && s.isStranger(cells, at)
}

// isRemark recognises a row that leaves most of the tests' columns blank, and has no value in the rest.
func (s *rowSorter) isRemark(cells []string) bool {
	if s.Partial || len(s.dense) < 2 {
		return false
	}
	own := countFilled(pick(cells, s.dense))
	if 2*own > len(s.dense) && !isCaption(cells) || signs.IsTestID(firstText(cells)) {
		return false
	}
	return !slices.ContainsFunc(s.dense, func(c int) bool { return grid.Filled(cells[c]) && !s.isStranger(cells, c) && !signs.IsNumber(cells[c]) })
}
