package report

import "github.com/tway/tway/plots"

// content is what the HTML and Markdown forms of a report show.
type content struct {
	Title   string
	Subject string // what was measured
	Verdict string
	Caveat  string
	Doubts  []string
	// Suites is set in a report on many, which has no Figures, Choices or Charts.
	Suites  *listing
	Figures []figure
	Worst   listing
	Choices listing

	Weighings []weighingSection

	// Failures is nil unless some test failed.
	Failures *listing
	Findings []string

	Charts []drawnChart
	// IdleNote says why the curve counts more tests than were used.
	IdleNote string
	Explorer *explorer

	Record []listing
	Limits []string
}

// drawnChart is a chart with its data.
type drawnChart struct {
	Name, Title string
	// Omitted says why there is no chart.
	Omitted string
	Drawing plots.Drawing
	CSV     []byte
}

// figure is the coverage at one strength, as a headline.
type figure struct {
	Name    string // "pairs"
	Percent string
	Detail  string  // "9 of 24 feasible"
	Share   float64 // from 0 to 100: the length of its bar
}

// listing is a titled table.
type listing struct {
	Title   string
	Note    string
	Command string // shown as code after the note
	Header  []string
	Align   string // an "l" or "r" for each column
	Rows    [][]string
	// Folded marks a long table, which starts closed on a screen.
	Folded bool
}

func (l *listing) addRow(cells ...string) { l.Rows = append(l.Rows, cells) }
