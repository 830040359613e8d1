// Package xlsx reads and writes tables as Excel workbooks.
package xlsx

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/table"
)

// Limits on a workbook.
const (
	MaxUnzippedSize = 512 << 20  // bytes
	MaxCells        = 20_000_000 // in a sheet, with the empty ones between
)

// ErrTooLarge refuses a workbook over MaxUnzippedSize.
var ErrTooLarge = fmt.Errorf("a workbook may unpack to %d MB; save the sheet as a CSV or Parquet file, which may be larger", MaxUnzippedSize>>20)

// Read reads cells as Excel shows them. With no sheet named, it takes the one
// that has the most expected names or else is the only table.
func Read(ctx context.Context, r io.Reader, t *table.Table, sheet string, expected table.Expected) error {
	t.Unit = "row"
	rows, err := readRows(ctx, r, t, sheet, expected)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		return fmt.Errorf("%s: %s", words.Printable(t.Name), words.Printable(err.Error()))
	}
	return t.Fill(rows, expected)
}

func readRows(ctx context.Context, r io.Reader, t *table.Table, sheet string, expected table.Expected) (rows []table.Row, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the workbook is damaged (%v)", cause)
		}
	}()
	// Equal limits keep every part in memory, so nothing is left in temporary files.
	file, err := excelize.OpenReader(r, excelize.Options{UnzipSizeLimit: MaxUnzippedSize, UnzipXMLSizeLimit: MaxUnzippedSize, ShortDatePattern: "yyyy-mm-dd"})
	if err != nil && strings.Contains(err.Error(), "unzip size exceeds") { // it has no type
		return nil, ErrTooLarge
	}
	if err != nil {
		return nil, fmt.Errorf("cannot be read as an xlsx workbook: %w", err)
	}
	defer file.Close()
	book := workbook{file}
	if sheet, err = book.choose(ctx, sheet, expected); err != nil {
		return nil, err
	}
	if book.hasBareFormula() {
		t.Warnings = append(t.Warnings, words.Printable(t.Name)+": some formulas have no saved result and count as empty; open the workbook in a spreadsheet and save it")
	}
	if len(book.GetSheetList()) > 1 {
		t.Unit = "sheet " + words.Quote(sheet) + " row"
	}
	outlined, parts := make(chan map[string][]byte, 1), book.sheetParts()
	go func() { outlined <- outlines(ctx, parts) }()
	if rows, err = book.rows(ctx, sheet, excelize.TotalRows); err != nil {
		return nil, err
	}
	for path, outline := range <-outlined {
		book.Pkg.Store(path, outline)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	// This also finds a damaged sheet, at which the row reader would stop in silence.
	merges, err := book.GetMergeCells(sheet, true)
	if err != nil {
		return nil, fmt.Errorf("sheet %s is damaged: %w", words.Quote(sheet), err)
	}
	return unmerge(rows, merges, expected, t.DefaultHeader == nil)
}

type workbook struct{ *excelize.File }

// rows returns up to limit rows that are not blank.
func (w workbook) rows(ctx context.Context, sheet string, limit int) (rows []table.Row, err error) {
	reader, err := w.Rows(sheet)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	for line, total := 1, 0; len(rows) < limit && ctx.Err() == nil && reader.Next(); line++ {
		cells, err := reader.Columns()
		if err != nil {
			return nil, fmt.Errorf("row %d: %w", line, err)
		}
		if total += len(cells); total > MaxCells {
			return nil, fmt.Errorf("row %d: a sheet may span up to %s cells; clear stray cells far to the right, or save it as a CSV file", line, words.Number(MaxCells))
		}
		if !table.Blank(cells) {
			rows = append(rows, table.Row{Line: line, Cells: cells})
		}
	}
	return rows, errors.Join(reader.Error(), ctx.Err())
}

func (w workbook) choose(ctx context.Context, name string, expected table.Expected) (string, error) {
	sheets := w.GetSheetList()
	if name != "" {
		if i := slices.IndexFunc(sheets, func(s string) bool { return words.Key(s, false) == words.Key(name, false) }); i >= 0 {
			return sheets[i], nil
		}
		return "", fmt.Errorf("no sheet named %s; %s", words.Quote(name), words.Suggest(name, sheets))
	}
	if len(sheets) == 1 {
		return sheets[0], nil
	}
	var best []string
	most := 0
	for _, sheet := range sheets {
		if visible, _ := w.GetSheetVisible(sheet); !visible {
			continue
		}
		head, err := w.rows(ctx, sheet, table.HeadRows)
		if err != nil {
			return "", err
		}
		if score := likeness(head, expected); score > most {
			best, most = []string{sheet}, score
		} else if score == most {
			best = append(best, sheet)
		}
	}
	switch {
	case len(best) == 0:
		return "", errors.New("the workbook has no visible sheet; name one with --sheet")
	case len(best) > 1 && most > 0:
		return "", fmt.Errorf("several sheets could be the suite (%s); choose one with --sheet", words.QuotedList(best))
	}
	return best[0], nil
}

// likeness ranks a sheet by its first rows: empty, mere text, a table, then by expected names.
func likeness(head []table.Row, expected table.Expected) int {
	names, wide := 0, 0
	for _, row := range head {
		names = max(names, expected.Matches(row.Cells))
		if isWide(row) {
			wide++
		}
	}
	return min(len(head), 1) + min(wide/2, 1) + 2*names
}

// isWide reports whether a row has more than one text.
func isWide(row table.Row) bool {
	first := slices.IndexFunc(row.Cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
	return !table.Blank(row.Cells[first+1:])
}
