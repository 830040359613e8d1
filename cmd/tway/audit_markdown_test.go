package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// markup would be an image, a mention, a link and the end of a cell, of code and of a line.
const markup = "![x](x.png) @team #12 www.example.com <b>|`\n# y"

func TestSummaryIsShortAndKeepsTextAsText(t *testing.T) {
	folder := t.TempDir()
	write := func(name, content string) string {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	waivers := "a,reason\n"
	for i := range 60 {
		now := "a,b,c,d,e,f,Result\nx,x,x,x,x,x,pass\ny,y,y,y,y,y,pass\nX,y,y,y,y,y,pass\n"
		write(fmt.Sprintf("new/@team `%d.csv", i), now)
		write(fmt.Sprintf("old/@team `%d.csv", i), now+`x,y,x,y,"`+markup+`",y,pass`+"\n")
		waivers += fmt.Sprintf("gone%d,\"%s\"\n", i, markup)
	}
	waiversPath := write("waivers.csv", waivers)
	for _, suite := range []string{"", "@team `1.csv"} {
		stdout, stderr, code := call(t.Context(), "", "audit", filepath.Join(folder, "new", suite), "--baseline", filepath.Join(folder, "old", suite),
			"--waivers", waiversPath, "-t", "1-6", "--min", "2=90", "--format", "markdown")
		if lines := strings.Count(stdout, "\n"); code != exitGateMissed || lines != summaryLimit {
			t.Fatalf("exit code %d, %d lines:\n%s%s", code, lines, stdout, stderr)
		}
		checkOnlyCodeHolds(t, stdout, "@team", "#12", "www.", "x.png")
	}
}

func checkOnlyCodeHolds(t *testing.T, page string, texts ...string) {
	source := []byte(page)
	document := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(node ast.Node, _ bool) (ast.WalkStatus, error) {
		switch node := node.(type) {
		case *ast.CodeSpan:
			return ast.WalkSkipChildren, nil
		case *ast.Image, *ast.Link, *ast.AutoLink, *ast.RawHTML, *ast.HTMLBlock:
			t.Errorf("the summary has a %s:\n%s", node.Kind(), page)
		case *ast.Text:
			for _, wanted := range texts {
				if bytes.Contains(node.Value(source), []byte(wanted)) {
					t.Errorf("%q is outside code:\n%s", wanted, page)
				}
			}
		}
		return ast.WalkContinue, nil
	})
}
