package acts

import (
	"context"
	"slices"
	"strings"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/suite/internal/delimited"
	"github.com/tway/tway/suite/internal/grid"
)

// dontCare is the cell of a parameter that may have any value.
const dontCare = "*"

var exportNote = lazy.Sniffer("care value", `(?m)^# +'?\*'? represents don't care value`)

// SniffExport reports whether a file has the note that ACTS puts above its CSV.
func SniffExport(start []byte) bool { return exportNote(start) }

// ReadExport reads the CSV that ACTS exports, in which "*" is no value. Its
// comment lines and its header are rows like the others.
func ReadExport(ctx context.Context, source grid.Source) (grid.File, error) {
	source.Drain = nil // no batch may leave before its stars are gone
	file, err := delimited.Read(ctx, source)
	if err != nil {
		return grid.File{}, err
	}
	for _, batch := range file.Grids[0].Batches {
		for c := range batch.Columns {
			emptyDontCares(&batch.Columns[c])
		}
	}
	return file, nil
}

// emptyDontCares codes the column afresh, since a star and an empty cell become one text.
func emptyDontCares(column *grid.Column) {
	isDontCare := func(text string) bool { return strings.TrimSpace(text) == dontCare }
	if !slices.ContainsFunc(column.Texts, isDontCare) {
		return
	}
	var dictionary grid.Dictionary
	newCodes := make([]uint16, len(column.Texts))
	for code, text := range column.Texts {
		if isDontCare(text) {
			text = ""
		}
		newCodes[code] = dictionary.Encode([]byte(text))
	}
	for row, code := range column.Codes {
		column.Codes[row] = newCodes[code]
	}
	*column = dictionary.Finish(column.Codes)
}
