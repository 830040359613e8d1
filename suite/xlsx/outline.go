package xlsx

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
)

// sheetParts returns the XML of every sheet, by its path in the package.
func (w workbook) sheetParts() map[string][]byte {
	parts := map[string][]byte{}
	for name, content := range w.Pkg.Range {
		path, _ := name.(string)
		if data, _ := content.([]byte); strings.Contains(path, "worksheets/") {
			parts[path] = data
		}
	}
	return parts
}

// outlines returns the sheets that are well formed, without their cells. The
// library parses a whole sheet to find its merged cells, which takes three times
// as long as reading the rows.
func outlines(ctx context.Context, parts map[string][]byte) map[string][]byte {
	found := map[string][]byte{}
	for path, data := range parts {
		start, end := bytes.Index(data, []byte("<sheetData>")), bytes.LastIndex(data, []byte("</sheetData>"))
		if start >= 0 && end > start && wellFormed(ctx, data) {
			found[path] = slices.Concat(data[:start+len("<sheetData>")], data[end:])
		}
	}
	return found
}

func wellFormed(ctx context.Context, data []byte) bool {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	for tokens := 0; tokens%1024 > 0 || ctx.Err() == nil; tokens++ {
		if _, err := decoder.Token(); err != nil {
			return errors.Is(err, io.EOF)
		}
	}
	return false
}
