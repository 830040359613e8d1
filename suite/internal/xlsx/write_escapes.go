package xlsx

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// A workbook holds the characters that XML cannot as escapes such as _x0007_. The library
// replaces those characters, and would escape an escape. So it is given escapes with
// a mark in place of each underscore, and the marks are replaced in what it writes.

// escapeMark is a noncharacter, which Unicode sets aside for such uses.
const escapeMark = '\uFDD0'

func needsMarks(r rune) bool {
	return r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == '\uFFFE' || r == '\uFFFF' || r == escapeMark
}

// marked returns a text as the library must be given it.
func (w *writer) marked(text string) string {
	if !strings.ContainsFunc(text, needsMarks) {
		return text
	}
	w.hasEscapes = true
	var escaped strings.Builder
	for _, r := range text {
		if needsMarks(r) || r == '_' { // an underscore could join an escape to make another
			fmt.Fprintf(&escaped, "%cx%04X%c", escapeMark, r, escapeMark)
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

// unmark copies a workbook with an underscore for each mark.
func unmark(w io.Writer, book []byte) error {
	parts, err := zip.NewReader(bytes.NewReader(book), int64(len(book)))
	if err != nil {
		return err
	}
	out := zip.NewWriter(w)
	for _, part := range parts.File {
		if err := unmarkPart(out, part); err != nil {
			return err
		}
	}
	return out.Close()
}

func unmarkPart(out *zip.Writer, part *zip.File) error {
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	w, err := out.Create(part.Name)
	if err != nil {
		return err
	}
	_, err = io.Copy(w, transform.NewReader(content, runes.Map(func(r rune) rune {
		if r == escapeMark {
			return '_'
		}
		return r
	})))
	return err
}
