package report

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"errors"
	"html/template"
	"io"
	"strings"

	"github.com/tway/tway/internal/words"
)

var (
	//go:embed assets/report.html
	pageTemplate string
	//go:embed assets/*.css assets/*.js
	assets embed.FS
)

// The page has one style sheet and one script, each joined from these parts in order.
var (
	styleParts  = []string{"page.css", "tables.css", "explorer.css", "print.css"}
	scriptParts = []string{"common.js", "curve.js", "heatmap.js", "matrix.js", "explorer.js", "page.js"}
)

// maxPrintedColumns is how many columns of a table fit across a sheet of paper.
const maxPrintedColumns = 11

// WriteHTML writes one page that needs no other file, and is readable without its script.
func (r *Report) WriteHTML(w io.Writer) error {
	style, styleErr := joinAssets(styleParts)
	script, scriptErr := joinAssets(scriptParts)
	page, pageErr := template.New("report").Funcs(template.FuncMap{
		"text":   words.Printable,
		"right":  func(l listing, column int) bool { return l.Align[column] == 'r' },
		"wide":   func(l listing) bool { return len(l.Header) > maxPrintedColumns },
		"style":  func() template.CSS { return template.CSS(style) },
		"script": func() template.JS { return template.JS(script) },
		"policy": func() string { return contentSecurityPolicy(script) },
		"svg":    inlineSVG,
		"csv":    csvDataURL,
	}).Parse(pageTemplate)
	if err := errors.Join(styleErr, scriptErr, pageErr); err != nil {
		return err
	}
	return page.Execute(w, r.content)
}

func joinAssets(names []string) (string, error) {
	var joined strings.Builder
	for _, name := range names {
		part, err := assets.ReadFile("assets/" + name)
		if err != nil {
			return "", err
		}
		joined.Write(part)
	}
	return joined.String(), nil
}

// contentSecurityPolicy lets the page run its own script and load nothing.
func contentSecurityPolicy(script string) string {
	digest := sha256.Sum256([]byte(script))
	scriptHash := base64.StdEncoding.EncodeToString(digest[:])
	return "default-src 'none'; style-src 'unsafe-inline'; img-src data: blob:; script-src 'sha256-" + scriptHash + "'"
}

// inlineSVG drops the XML prolog. The rest is safe as HTML, since a chart escapes the text in it.
func inlineSVG(svg []byte) template.HTML {
	_, afterProlog, _ := bytes.Cut(svg, []byte("<svg"))
	return "<svg" + template.HTML(afterProlog)
}

func csvDataURL(data []byte) template.URL {
	return template.URL("data:text/csv;charset=utf-8;base64," + base64.StdEncoding.EncodeToString(data))
}
