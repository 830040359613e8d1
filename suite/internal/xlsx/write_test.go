package xlsx

import (
	"bytes"
	"encoding/csv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/tway/tway/table"
)

// everyKindOfCell returns a new workbook, and the rows that a spreadsheet should show of it.
func everyKindOfCell(t *testing.T) (data []byte, shown [][]string) {
	typed := func(cell string) (table.Value, bool) { return table.ValueOf(cell), true }
	fields := []table.Field{{Name: "A <text>"}, {Name: "Figure", Kind: table.Real}, {Name: "Typed", Stored: typed}}
	rows := [][]string{
		{"007", "1", "2024-01-31"},
		{"=1+1", "0.125", "09:30:00"},
		{` "a" & <b> `, "-3", "3.10"},
		{"東京 😀", "+Inf", "TRUE"},
		{"two\nlines", "", "2024-01-31 09:30:00"},
		{"_x0041_", "1000000", "FALSE"},
		{"bell\a", "NaN", "12"},
	}
	var book bytes.Buffer
	w, err := NewWriter(&book, fields)
	check(t, err)
	for _, row := range rows {
		check(t, w.Write(row))
	}
	check(t, w.Close())
	return book.Bytes(), append([][]string{{"A <text>", "Figure", "Typed"}}, rows...)
}

func TestExcelizeReadsANewWorkbook(t *testing.T) {
	data, want := everyKindOfCell(t)
	file, err := excelize.OpenReader(bytes.NewReader(data))
	check(t, err)
	rows, err := file.GetRows("Sheet1")
	check(t, err)
	equal(t, rows, want)

	for cell, wantType := range map[string]excelize.CellType{"A2": excelize.CellTypeInlineString, "C2": excelize.CellTypeUnset, "C5": excelize.CellTypeBool} {
		cellType, err := file.GetCellType("Sheet1", cell)
		check(t, err)
		equal(t, cellType, wantType)
	}
	panes, err := file.GetPanes("Sheet1")
	check(t, err)
	header, err := file.GetStyle(headerStyle)
	check(t, err)
	if !panes.Freeze || panes.YSplit != 1 || !header.Font.Bold {
		t.Errorf("the header has the panes %+v and the font %+v", panes, header.Font)
	}
}

func TestLibreOfficeReadsANewWorkbook(t *testing.T) {
	data, want := everyKindOfCell(t)
	rows, err := csv.NewReader(strings.NewReader(shownByLibreOffice(t, data))).ReadAll()
	check(t, err)
	equal(t, rows, want)
}

func TestTooManyColumnsAreRefused(t *testing.T) {
	_, err := NewWriter(&bytes.Buffer{}, make([]table.Field, 16_385))
	wantError(t, err, "16,384 columns")
}
