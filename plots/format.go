package plots

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/tway/tway/internal/words"
)

// Format is a kind of image file, named by its extension.
type Format string

// The formats that a chart can be written in.
const (
	SVG Format = "svg"
	PNG Format = "png"
	PDF Format = "pdf"
)

var encoders = map[Format]func(io.Writer, *page) error{SVG: writeSVG, PNG: writePNG, PDF: writePDF}

// FormatOf picks the format by a path's extension, in any letter case.
func FormatOf(path string) (Format, error) {
	f := Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
	if encoders[f] == nil {
		return "", fmt.Errorf("%s: a chart's file name must end in .svg, .png or .pdf", words.Printable(path))
	}
	return f, nil
}
