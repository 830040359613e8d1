package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/plots"
)

// content is what the HTML and Markdown forms of a report show, in their order.
type content struct {
	Title   string
	Subject string // what was measured
	Doubts  []string
	Verdict string
	Figures []figure
	// Cautions bear on the figures, and stand beside them.
	Cautions []string

	// Choices and Worst are empty in a report on many suites.
	Choices, Worst listing
	Offers         []offer
	Sections       []section

	Record  []listing
	Limits  []string
	SignOff []signOffLine
}

// figure is the coverage at one strength, as a headline.
type figure struct {
	Name    string // "pairs"
	Percent string
	Detail  string // "9 of 24 feasible"
	Waived  string // "3 more waived", or empty
	// Share and WaivedShare are from 0 to 100: the lengths of its bars.
	Share, WaivedShare float64
}

// offer is the tests of one of the Choices.
type offer struct {
	// ID names its place on the page, and its file.
	ID, Title, Description string
	// AreNew is false for tests that the suite has already.
	AreNew bool
	// Command gives the same tests. It is empty without Options.CommandFor.
	Command string
	// CSV is nil if there are too many tests to include. Tests shows the first few.
	CSV   []byte
	Tests listing
}

// section is a part of the report between the summary and the record.
type section struct {
	ID, Title string
	Sentences []string
	Tables    []listing
	// Explorer, if set, takes the place of the Charts where scripts run.
	Explorer *explorer
	Charts   []drawnChart
}

// drawnChart is a chart with its data.
type drawnChart struct {
	Name, Title string
	// Omitted says why there is no chart.
	Omitted string
	Drawing plots.Drawing
	// CSV is nil if the data is too large to include.
	CSV []byte
}

// signOffLine has no Text where it is left to be filled in by hand.
type signOffLine struct{ Label, Text string }

// listing is a table, whose first column labels the rows.
type listing struct {
	Title   string
	Note    string
	Command string // shown as code after the note
	Header  []string
	Align   string // an "l" or "r" for each column
	Rows    [][]string
	// Links holds, by row, the ID of the offer that its label leads to.
	Links map[int]string
	// Pages holds, by row, the file beside the report that it leads to.
	Pages map[int]string
	// Folded marks a long table, which starts closed on a screen.
	Folded bool
}

// Limits on the rows of a listing.
const (
	maxListedRows   = 300
	maxUnfoldedRows = 15
)

func (l *listing) addRow(cells ...string) { l.Rows = append(l.Rows, cells) }

func (l listing) hasRows() bool { return len(l.Rows) > 0 }

// listingOf takes rows for a terminal, of which the first is the header.
func listingOf(title, align string, rows [][]string) listing {
	return listing{Title: title, Header: lists.Map(rows[0], words.Capitalised), Align: align, Rows: rows[1:]}
}

// shortened is firstOf for a listing that has all of its rows.
func (l listing) shortened(whereRestIs string) listing {
	return l.firstOf(int64(len(l.Rows)), whereRestIs)
}

// firstOf puts the total in the title, and cuts a long list short with a note that says so.
func (l listing) firstOf(total int64, whereRestIs string) listing {
	l.Title += " (" + words.Number(total) + ")"
	l.Rows = lists.First(l.Rows, maxListedRows)
	l.Folded = total > maxUnfoldedRows
	if total > maxListedRows {
		l.Note = sentences(l.Note, fmt.Sprintf("Only the first %s are listed.", words.OutOf(maxListedRows, total)), whereRestIs)
	}
	return l
}

// withoutEmptyColumns drops those in which no row has text.
func (l listing) withoutEmptyColumns() listing { return l.withColumns(l.isFilled) }

func (l listing) isFilled(column int) bool {
	return slices.ContainsFunc(l.Rows, func(row []string) bool { return row[column] != "" })
}

// withColumns keeps some of the columns.
func (l listing) withColumns(keep func(column int) bool) listing {
	columns := lists.Filter(lists.UpTo(len(l.Header)), keep)
	pick := func(cells []string) []string { return lists.Map(columns, func(c int) string { return cells[c] }) }
	l.Header = pick(l.Header)
	l.Align = strings.Join(pick(strings.Split(l.Align, "")), "")
	l.Rows = lists.Map(l.Rows, pick)
	return l
}

// labelThenNumbers is the alignment of a table whose columns are numbers, but for the first.
func labelThenNumbers(header []string) string { return "l" + strings.Repeat("r", len(header)-1) }
