package report

import (
	"bytes"
	"context"
	"errors"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite"
	"github.com/tway/tway/table"
)

// Limits on the tests of one offer, and on any download. They keep the page small.
const (
	maxDownloadedCells = 200_000
	maxShownCells      = 5000
	maxShownTests      = 200
	maxShownLength     = 200 // characters of a cell
)

// offerOf gives the tests of a choice to view and to download, and the command that makes them.
func (r *Report) offerOf(ctx context.Context, c choice) (offer, error) {
	o := offer{ID: c.id, Title: c.name, Description: c.description, AreNew: c.recipe.Action != Reduce}
	if r.options.CommandFor != nil {
		o.Command = r.options.CommandFor(c.recipe)
	}
	if !c.isWorkedOut {
		o.Title += ": not worked out"
		o.Description += " The search would take long, so this report leaves it out."
		return o, nil
	}
	noun := "new test"
	if !o.AreNew {
		noun = "kept test"
	}
	o.Title += ": " + words.Count(len(c.tests), noun)

	var isWhole bool
	var err error
	if o.Tests, isWhole, err = firstRows(c.sheet); err != nil {
		return offer{}, err
	}
	if !isWhole {
		o.Tests.Note = "Only the first " + words.Count(len(o.Tests.Rows), "row") + " can be shown here."
	}
	o.CSV, err = csvOf(ctx, c.sheet)
	if o.CSV == nil {
		o.Description += " They are too many to download from this report."
	}
	return o, err
}

// firstRows lists as much of a sheet as there is room for, without the columns that tell nothing there.
func firstRows(sheet table.Sheet) (l listing, isWhole bool, err error) {
	room := min(maxShownTests, max(2, maxShownCells/len(sheet.Fields)))
	// A number labels each row, since the tests may have no IDs.
	l.Header = append([]string{"#"}, table.Names(sheet.Fields)...)
	l.Align = "r" + strings.Repeat("l", len(sheet.Fields))
	err = firstOfSheet(sheet, room).Rows(func(row []string) error {
		cells := lists.Map(row, func(cell string) string { return words.Clip(table.Plain(cell), maxShownLength) })
		l.addRow(append([]string{words.Number(len(l.Rows) + 1)}, cells...)...)
		return nil
	})
	if err != nil && !errors.Is(err, errMoreRows) {
		return listing{}, false, err
	}
	tells := func(column int) bool { return l.isFilled(column) && l.Header[column] != coded.AddedColumn }
	return l.withColumns(tells), err == nil, nil
}

// csvOf writes a new table, in which no cell can run as a formula. It is nil if that is too large to include.
func csvOf(ctx context.Context, sheet table.Sheet) ([]byte, error) {
	var csv bytes.Buffer
	limited := firstOfSheet(sheet, maxDownloadedCells/len(sheet.Fields))
	_, err := suite.Write(ctx, &csv, limited, suite.WriteOptions{Format: suite.CSV, Plain: true})
	if errors.Is(err, errMoreRows) {
		return nil, nil
	}
	return csv.Bytes(), err
}

var errMoreRows = errors.New("the table has more rows than there is room for")

// firstOfSheet has up to so many rows, and then ends with errMoreRows.
func firstOfSheet(sheet table.Sheet, rows int) table.Sheet {
	return table.Sheet{Fields: sheet.Fields, Rows: func(write func([]string) error) error {
		written := 0
		return sheet.Rows(func(row []string) error {
			if written == rows {
				return errMoreRows
			}
			written++
			return write(row)
		})
	}}
}
