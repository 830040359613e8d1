package report

import (
	"bytes"
	"context"
	"fmt"
	"net/url"
	"strings"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite"
	"github.com/tway/tway/table"
)

// File is something to write beside a Markdown report.
type File struct {
	Name string
	Data []byte
	// HoldsNewTests marks a file in which someone may come to record results.
	HoldsNewTests bool
}

// Markdown returns the report for a wiki or a CI summary, and the charts, data
// and tests that it links to, whose names start with prefix.
func (r *Report) Markdown(prefix string) (text []byte, files []File) {
	m := markdown{prefix: prefix}
	m.writeHeading(r.content)
	m.writeSummary(r.content)
	for _, s := range r.Sections {
		m.writeSection(s)
	}
	m.writeRecord(r.content)
	m.writeSignOff(r.SignOff)
	return m.Bytes(), m.files
}

// markdown is a report being written, with the files that it links to.
type markdown struct {
	bytes.Buffer
	prefix string // of the files' names
	files  []File
}

func (m *markdown) writeHeading(c content) {
	m.paragraph("# ", c.Title)
	m.paragraph("", c.Subject)
	for _, doubt := range c.Doubts {
		m.paragraph("> **In doubt:** ", doubt)
	}
	m.paragraph("> ", c.Verdict)
	for _, f := range c.Figures {
		detail := strings.Join(withoutEmpty([]string{f.Detail, f.Waived}), ", ")
		fmt.Fprintf(m, "- **%s** of %s covered: %s\n", f.Percent, f.Name, detail)
	}
	if len(c.Figures) > 0 {
		m.WriteByte('\n')
	}
	for _, caution := range c.Cautions {
		m.paragraph("", caution)
	}
}

func (m *markdown) writeSummary(c content) {
	m.listing("## ", c.Worst)
	m.listing("## ", c.Choices)
	for _, o := range c.Offers {
		m.writeOffer(o)
	}
}

// writeOffer shows the tests only if they are few, since Markdown cannot fold them away.
func (m *markdown) writeOffer(o offer) {
	m.paragraph("### ", o.Title)
	m.paragraph("", o.Description)
	m.command(o.Command)
	if o.CSV != nil {
		fmt.Fprintf(m, "[The tests, as CSV](%s)\n\n", m.attach(File{Name: o.ID + ".csv", Data: o.CSV, HoldsNewTests: o.AreNew}))
	}
	if o.CSV == nil || len(o.Tests.Rows) <= maxUnfoldedRows {
		m.listing("", o.Tests)
	}
}

func (m *markdown) writeSection(s section) {
	m.paragraph("## ", s.Title)
	for _, sentence := range s.Sentences {
		m.paragraph("", sentence)
	}
	for _, l := range s.Tables {
		m.listing("### ", l)
	}
	for _, chart := range s.Charts {
		if chart.Omitted != "" {
			m.paragraph("", chart.Omitted)
			continue
		}
		image := m.attach(File{Name: chart.Name + ".svg", Data: chart.Drawing.SVG})
		fmt.Fprintf(m, "![%s](%s)\n\n", words.EscapeMarkdown(chart.Title), image)
		if chart.CSV == nil {
			m.paragraph("", "Its data is too large to include.")
		} else {
			fmt.Fprintf(m, "[Data](%s)\n\n", m.attach(File{Name: chart.Name + ".csv", Data: chart.CSV}))
		}
	}
}

// attach adds a file under the prefix, and returns the link to it.
func (m *markdown) attach(file File) string {
	file.Name = m.prefix + file.Name
	m.files = append(m.files, file)
	return linkTo(file.Name)
}

// linkTo escapes a file's name. A parenthesis would end the link, and a colon would make a URL scheme.
func linkTo(name string) string {
	return strings.NewReplacer("(", "%28", ")", "%29", ":", "%3A").Replace(url.PathEscape(name))
}

func (m *markdown) writeRecord(c content) {
	m.paragraph("## ", "For the auditor")
	for _, l := range c.Record {
		m.listing("### ", l)
	}
	m.paragraph("### ", "What input coverage does not prove")
	for _, limit := range c.Limits {
		fmt.Fprintf(m, "- %s\n", limit)
	}
}

func (m *markdown) writeSignOff(lines []signOffLine) {
	if len(lines) == 0 {
		return
	}
	l := listing{Title: "Sign-off", Header: []string{"Item", "Entry"}}
	for _, line := range lines {
		l.addRow(line.Label, line.Text)
	}
	m.WriteByte('\n')
	m.listing("## ", l)
}

// paragraph writes markup and then text, or nothing if there is no text.
func (m *markdown) paragraph(markup, text string) {
	if text != "" {
		fmt.Fprintf(m, "%s%s\n\n", markup, words.EscapeMarkdown(text))
	}
}

func (m *markdown) command(line string) {
	if line != "" {
		fmt.Fprintf(m, "    %s\n\n", words.Printable(line))
	}
}

func (m *markdown) listing(heading string, l listing) {
	m.paragraph(heading, l.Title)
	m.paragraph("", l.Note)
	m.command(l.Command)
	if l.hasRows() {
		sheet := table.NewSheet(table.TextFields(l.Header...), l.Rows)
		// Writing to memory cannot fail.
		_, _ = suite.Write(context.Background(), m, sheet, suite.WriteOptions{Format: suite.Markdown})
		m.WriteByte('\n')
	}
	// The table's cells are text, so the links follow it.
	for row := range len(l.Pages) {
		fmt.Fprintf(m, "- [%s](%s)\n", words.EscapeMarkdown(l.Rows[row][0]), linkTo(l.Pages[row]))
	}
	if len(l.Pages) > 0 {
		m.WriteByte('\n')
	}
}
