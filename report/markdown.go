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
}

// Markdown returns the report for a wiki or a CI summary, and the charts and
// data that it links to, whose names start with prefix.
func (r *Report) Markdown(prefix string) (text []byte, files []File) {
	var m markdown
	m.writeHeading(r.content)
	if r.Suites != nil {
		m.writeSuites(r.content)
	} else {
		m.writeSummary(r.content)
		m.writeCharts(r.content, prefix)
	}
	m.writeRecord(r.content)
	return m.Bytes(), m.files
}

// markdown is a report being written, with the files that it links to.
type markdown struct {
	bytes.Buffer
	files []File
}

func (m *markdown) writeHeading(c content) {
	m.paragraph("# ", c.Title)
	m.paragraph("", c.Subject)
	for _, doubt := range c.Doubts {
		m.paragraph("> **In doubt:** ", doubt)
	}
	m.paragraph("> ", c.Verdict)
	m.paragraph("", c.Caveat)
}

func (m *markdown) writeSuites(c content) {
	for _, l := range []listing{*c.Suites, c.Worst} {
		if len(l.Rows) > 0 {
			m.section("## ", l)
		}
	}
}

func (m *markdown) writeSummary(c content) {
	for _, f := range c.Figures {
		fmt.Fprintf(m, "- **%s** of %s covered: %s\n", f.Percent, f.Name, f.Detail)
	}
	m.WriteByte('\n')
	m.section("## ", c.Worst)
	m.section("## ", c.Choices)
	for _, w := range c.Weighings {
		m.section("## ", w.Figures, w.Sentences...)
		for _, l := range w.Details {
			m.section("### ", l)
		}
	}
	if c.Failures != nil {
		m.section("## ", *c.Failures, c.Findings...)
	}
}

func (m *markdown) writeCharts(c content, prefix string) {
	m.paragraph("## ", "Charts")
	m.paragraph("", c.IdleNote)
	for _, chart := range c.Charts {
		if chart.Omitted != "" {
			m.paragraph("", chart.Omitted)
			continue
		}
		name := prefix + chart.Name
		m.files = append(m.files, File{Name: name + ".svg", Data: chart.Drawing.SVG}, File{Name: name + ".csv", Data: chart.CSV})
		fmt.Fprintf(m, "![%s](%s.svg)\n\n[Data](%[2]s.csv)\n\n", words.EscapeMarkdown(chart.Title), linkTo(name))
	}
}

// linkTo escapes a file's name. A parenthesis would end the link, and a colon would make a URL scheme.
func linkTo(name string) string {
	return strings.NewReplacer("(", "%28", ")", "%29", ":", "%3A").Replace(url.PathEscape(name))
}

func (m *markdown) writeRecord(c content) {
	m.paragraph("## ", "For the auditor")
	for _, l := range c.Record {
		m.section("### ", l)
	}
	m.paragraph("### ", "What input coverage does not prove")
	for _, limit := range c.Limits {
		fmt.Fprintf(m, "- %s\n", limit)
	}
}

// paragraph writes markup and then text, or nothing if there is no text.
func (m *markdown) paragraph(markup, text string) {
	if text != "" {
		fmt.Fprintf(m, "%s%s\n\n", markup, words.EscapeMarkdown(text))
	}
}

func (m *markdown) section(heading string, l listing, introduction ...string) {
	m.paragraph(heading, l.Title)
	for _, sentence := range introduction {
		m.paragraph("", sentence)
	}
	m.paragraph("", l.Note)
	if l.Command != "" {
		fmt.Fprintf(m, "    %s\n\n", words.Printable(l.Command))
	}
	if len(l.Rows) > 0 {
		sheet := table.NewSheet(table.TextFields(l.Header...), l.Rows)
		// Writing to memory cannot fail.
		_, _ = suite.Write(context.Background(), m, sheet, suite.WriteOptions{Format: suite.Markdown})
		m.WriteByte('\n')
	}
}
