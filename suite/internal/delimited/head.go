package delimited

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/suite/internal/grid"
)

// headRows is how many rows that are not blank settle the syntax.
const headRows = 30

// commonSeparators lists those that are found without being named.
const commonSeparators = "\t,;|"

// separatorLine is how Excel lets a file name its separator.
var separatorLine = lazy.Regexp(`^"?[Ss][Ee][Pp]=([\t -/:-@\[-` + "`" + `{-~])"?[\t,; ]*\r*[\r\n]`)

// settleSyntax looks at the first rows, and returns the width of the widest.
func (c *chunker) settleSyntax(source grid.Source) (width int, err error) {
	for size := firstChunkSize; ; size *= 4 {
		c.rest, err = c.fill(c.rest, size)
		if err != nil {
			return 0, err
		}
		lines := max(bytes.Count(c.rest, []byte{'\n'}), bytes.Count(c.rest, []byte{'\r'}))
		if c.ended || size >= maxRecordSize || lines > headRows {
			break
		}
	}
	c.newline = newlineOf(c.rest)
	separator := source.Separator
	if named := separatorLine().FindSubmatch(c.rest); named != nil {
		separator = named[1][0]
		c.preamble = slices.Clone(named[0])
		c.rest = c.rest[len(named[0]):]
		c.line++
	}
	sample := c.wholeLines(c.rest)
	if c.ended {
		sample = c.terminated(c.rest)
	}
	if separator == 0 {
		separator = guessSeparator(sample, c.newline, source)
	}
	c.syntax = newSyntax(separator, c.newline, sample)
	for _, cells := range c.head(sample, headRows) {
		width = max(width, len(cells))
	}
	return width, nil
}

// newlineOf allows for old Macintosh files, which end rows in CR and may have LF inside cells.
func newlineOf(start []byte) byte {
	if at := bytes.IndexAny(start, "\r\n"); at >= 0 && start[at] == '\r' && !bytes.Contains(start, []byte("\r\n")) {
		return '\r'
	}
	return '\n'
}

// head returns up to limit rows that are not blank, stopping at any fault.
func (s syntax) head(sample []byte, limit int) [][]string {
	data := append(make([]byte, 0, len(sample)+slack), sample...) // a copy, since quotes are undone in place
	var rows [][]string
	for at := 0; at < len(data) && len(rows) < limit; {
		starts, next, _, err := s.record(data, at, nil)
		if err != nil {
			break
		}
		if !blank(data, starts) {
			cells := make([]string, min(len(starts)-1, grid.MaxColumns+1))
			for i := range cells {
				cells[i] = string(data[starts[i] : starts[i+1]-1])
			}
			rows = append(rows, cells)
		}
		at = next
	}
	return rows
}

// guessSeparator picks the separator that splits the first rows into the most
// expected names, or else most often and most evenly.
func guessSeparator(sample []byte, newline byte, source grid.Source) byte {
	usual := usualSeparator(source.Name)
	separator := usual
	best := []int{0, 0, 0}
	for _, candidate := range []byte(commonSeparators) {
		if bytes.IndexByte(sample, candidate) < 0 {
			continue
		}
		rows := newSyntax(candidate, newline, sample).head(sample, headRows)
		split := measureSplit(rows)
		names := mostExpected(rows, source.Expected)
		// With few rows split, it is a single column that holds the character as text.
		plausible := names > 1 || 2*split.rows >= len(rows) || candidate == usual
		score := []int{names, split.rows + split.evenRows, split.width}
		if plausible && slices.Compare(score, best) > 0 {
			separator = candidate
			best = score
		}
	}
	return separator
}

// usualSeparator is the one to assume in a file that shows none.
func usualSeparator(path string) byte {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".tsv", ".tab":
		return '\t'
	}
	return ','
}

// split is how well a separator divides some rows.
type split struct {
	rows     int // with several cells
	width    int // the commonest among those
	evenRows int // of that width
}

func measureSplit(rows [][]string) split {
	var s split
	rowsOfWidth := map[int]int{}
	for _, cells := range rows {
		width := len(cells)
		if width == 1 {
			continue
		}
		s.rows++
		rowsOfWidth[width]++
		if rowsOfWidth[width] >= s.evenRows {
			s.evenRows = rowsOfWidth[width]
			s.width = width
		}
	}
	return s
}

// mostExpected returns the most different expected names in any row of several cells.
func mostExpected(rows [][]string, expected func(name string) bool) int {
	if expected == nil {
		return 0
	}
	most := 0
	for _, cells := range rows {
		if len(cells) > 1 {
			most = max(most, grid.CountExpected(cells, expected))
		}
	}
	return most
}
