package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite"
	"github.com/tway/tway/table"
)

// writePrintable is suite.Write for a terminal. An edited file brings lines of its own, which the sheet does not have.
func writePrintable(ctx context.Context, w io.Writer, sheet table.Sheet, options suite.WriteOptions) (suite.Written, error) {
	shown := printableSheet(sheet)
	if sheet.Revision == nil || options.Plain {
		written, err := suite.Write(ctx, w, shown, options)
		written.Notes = nil // nothing is lost by looking
		return written, err
	}
	shown.Revision = sheet.Revision
	var text strings.Builder
	written, err := suite.Write(ctx, &text, shown, options)
	if err != nil {
		return written, err
	}
	for line := range strings.Lines(text.String()) {
		cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		if _, err := fmt.Fprintln(w, strings.Join(lists.Map(cells, words.Printable), "\t")); err != nil {
			return written, err
		}
	}
	return written, nil
}

// printableSheet keeps users' text from acting on a terminal.
func printableSheet(sheet table.Sheet) table.Sheet {
	shown := table.Sheet{Fields: slices.Clone(sheet.Fields)}
	for i := range shown.Fields {
		shown.Fields[i].Name = words.Printable(shown.Fields[i].Name)
	}
	shown.Rows = func(write func([]string) error) error {
		var cells []string
		return sheet.Rows(func(row []string) error {
			cells = cells[:0]
			for _, cell := range row {
				cells = append(cells, words.Printable(table.Plain(cell)))
			}
			return write(cells)
		})
	}
	return shown
}
