package testnames

import (
	"slices"

	"github.com/tway/tway/internal/lists"
)

// A value may hold the separator, so one list cannot be split alone. The lists of a function can, since
// each has the same number of values and values recur. A full product is first parted into its factors.
// The lists with the fewest tokens have a value in each token, and so give each position a vocabulary.
// A longer list is split in the one way that has the most values from the vocabularies, and adds its
// other values to them. If two ways tie, it is not settled.

const (
	// maxInnerSeparators is how many separators the values of one list may hold in all. It keeps the search linear.
	maxInnerSeparators = 16
	// maxSearchedTokens is the length of the longest list for which a split or a product is searched.
	maxSearchedTokens = 48
	// learningRounds is how often the unsettled lists are tried, each time with the values learnt since.
	learningRounds = 3
)

// splitter splits the lists of one function.
type splitter struct {
	syntax syntax
	// model is nil if there is none.
	model *modelValues
}

// split returns the values of each list, or nil for one that is not settled. All rows are equally long.
func (s splitter) split(texts []string) [][]string {
	if s.syntax == title {
		return unsplit(texts)
	}
	if rows := s.splitByModel(texts); rows != nil {
		return rows
	}
	rows := s.splitByRecurrence(texts)
	if s.syntax == hyphens {
		return joinCompounds(rows)
	}
	return rows
}

func (s splitter) splitByRecurrence(texts []string) [][]string {
	cut := s.tokenize(texts)
	fewest, most := countRange(cut)
	if fewest == most {
		return lists.Map(cut, tokens.each)
	}
	if fewest <= maxSearchedTokens {
		shortest := cut[slices.IndexFunc(cut, func(t tokens) bool { return t.count() == fewest })]
		if p, found := findProduct(texts, shortest, s.syntax.separator()); found {
			return s.splitProduct(texts, p)
		}
	}
	rows := make([][]string, len(cut))
	width := s.width(cut, fewest)
	for i, t := range cut {
		if t.count() == width {
			rows[i] = t.each()
		}
	}
	settle(cut, rows, width)
	if width > 1 && !valuesRecur(rows) {
		return make([][]string, len(cut)) // they may as well be phrases
	}
	return rows
}

func unsplit(texts []string) [][]string {
	return lists.Map(texts, func(text string) []string { return []string{text} })
}

// tokenize respects brackets and numbers, unless only ignoring them gives each list the same count.
// So "-1" beside "a-1" is an empty value and a 1.
func (s splitter) tokenize(texts []string) []tokens {
	cut := lists.Map(texts, func(text string) tokens { return tokenize(text, s.syntax) })
	fewest, most := countRange(cut)
	if fewest == most || s.syntax != hyphens {
		return cut
	}
	raw := lists.Map(texts, func(text string) tokens { return cutAtAll(text, s.syntax) })
	if rawFewest, rawMost := countRange(raw); rawFewest == most && rawMost == most && recursAfterEmpty(raw) {
		return raw
	}
	return cut
}

// recursAfterEmpty reports whether what follows an empty token also follows another, so that the hyphen is no sign.
func recursAfterEmpty(cut []tokens) bool {
	known := newVocabulary(cut[0].count())
	for _, t := range cut {
		for i := 1; i < t.count(); i++ {
			if t.join(i-1, i) != "" {
				known[i][t.join(i, i+1)] = true
			}
		}
	}
	for _, t := range cut {
		for i := 1; i < t.count(); i++ {
			if t.join(i-1, i) == "" && known.has(i, t.join(i, i+1)) {
				return true
			}
		}
	}
	return false
}

func countRange(cut []tokens) (fewest, most int) {
	counts := lists.Map(cut, tokens.count)
	return slices.Min(counts), slices.Max(counts)
}

// width is the number of values in a list. In Go a few subtests may stand beside a deeper table.
func (s splitter) width(cut []tokens, fewest int) int {
	if s.syntax != slashes {
		return fewest
	}
	byDepth := map[int][][]string{}
	for _, t := range cut {
		byDepth[t.count()] = append(byDepth[t.count()], t.each())
	}
	for depth, rows := range byDepth {
		if 2*len(rows) > len(cut) && valuesRecur(rows) {
			return depth
		}
	}
	return fewest
}

func (t tokens) each() []string {
	values := make([]string, t.count())
	for i := range values {
		values[i] = t.join(i, i+1)
	}
	return values
}

// splitByModel returns nil unless most lists are a value for each of the model's parameters, in just one way.
func (s splitter) splitByModel(texts []string) [][]string {
	if s.model == nil || s.syntax == commas {
		return nil
	}
	width := len(s.model.parameters)
	isValue := func(_ int, value string) bool { return s.model.has(value, s.syntax) }
	rows := make([][]string, len(texts))
	found := 0
	for i, text := range texts {
		if row, known := bestSplit(cutAtAll(text, s.syntax), width, isValue); row != nil && known == width {
			rows[i] = row
			found++
		}
	}
	if 2*found <= len(texts) {
		return nil
	}
	settle(s.tokenize(texts), rows, width)
	return rows
}

// settle fills the rows that are nil, where the values of the others decide them.
func settle(cut []tokens, rows [][]string, width int) {
	known := newVocabulary(width)
	var open []int
	for i, row := range rows {
		known.learn(row)
		if row == nil {
			open = append(open, i)
		}
	}
	searched := open
	for range learningRounds {
		for _, i := range open {
			rows[i], _ = bestSplit(cut[i], width, known.has)
		}
		// Learning only between rounds keeps the order of the names from mattering.
		for _, i := range open {
			known.learn(rows[i])
		}
		unsettled := lists.Filter(open, func(i int) bool { return rows[i] == nil })
		if len(unsettled) == len(open) {
			break
		}
		open = unsettled
	}
	// What was learnt later may support another split just as well.
	for _, i := range searched {
		if rows[i] != nil {
			rows[i], _ = bestSplit(cut[i], width, known.has)
		}
	}
}

// bestSplit returns the split into width values of which the most are known, and how many are.
// The split is nil if there is none or there are several.
func bestSplit(t tokens, width int, isKnown func(position int, value string) bool) ([]string, int) {
	spare := t.count() - width
	tooLong := spare > maxInnerSeparators || spare > 0 && t.count() > maxSearchedTokens
	if width == 1 && tooLong {
		return []string{t.text}, 0
	}
	if spare < 0 || tooLong {
		return nil, 0
	}
	// best[p][used] is the best way to make p values of the first p+used tokens.
	type way struct {
		known, usedBefore int
		exists, tied      bool
	}
	best := make([][maxInnerSeparators + 1]way, width+1)
	best[0][0].exists = true
	for p := range width {
		for before, from := range best[p][:spare+1] {
			for used := before; used <= spare && from.exists; used++ {
				next := way{known: from.known, usedBefore: before, exists: true, tied: from.tied}
				if isKnown(p, t.join(p+before, p+used+1)) {
					next.known++
				}
				switch rival := &best[p+1][used]; {
				case !rival.exists || next.known > rival.known:
					*rival = next
				case next.known == rival.known:
					rival.tied = true
				}
			}
		}
	}
	whole := best[width][spare]
	if whole.tied {
		return nil, whole.known
	}
	values := make([]string, width)
	used := spare
	for p := width - 1; p >= 0; p-- {
		before := best[p+1][used].usedBefore
		values[p] = t.join(p+before, p+used+1)
		used = before
	}
	return values, whole.known
}

// vocabulary holds the values seen at each position.
type vocabulary []map[string]bool

func newVocabulary(width int) vocabulary {
	v := make(vocabulary, width)
	for position := range v {
		v[position] = map[string]bool{}
	}
	return v
}

// has takes one of Python's constants to be known where another is.
func (v vocabulary) has(position int, value string) bool {
	known := v[position]
	return known[value] || isConstant(value) && (known["True"] || known["False"] || known["None"])
}

func (v vocabulary) learn(row []string) {
	for position, value := range row {
		v[position][value] = true
	}
}

// count says how many of a row's values have been seen.
func (v vocabulary) count(row []string) int {
	known := 0
	for position, value := range row {
		if v.has(position, value) {
			known++
		}
	}
	return known
}
