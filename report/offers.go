package report

import (
	"bytes"
	"context"
	"errors"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/suite"
	"github.com/tway/tway/table"
)

// Limits on the tests of one offer. They keep the page small.
const (
	maxDownloadedCells = 200_000
	maxShownCells      = 5000
	maxShownTests      = 200
	maxShownLength     = 200 // characters of a cell
)

// offerOf gives the tests of a choice to view and to download, and the command that makes them.
func (r *Report) offerOf(ctx context.Context, c choice) (offer, error) {
	o := offer{ID: c.id, Title: c.name, Description: c.description}
	if r.options.CommandFor != nil {
		o.Command = r.options.CommandFor(c.recipe)
	}
	if !c.isWorkedOut {
		o.Title += ": not worked out"
		o.Description += " The search would take long, so this report leaves it out."
		return o, nil
	}
	noun := "new test"
	if c.recipe.Action == Reduce {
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
	if len(c.tests)*len(c.sheet.Fields) > maxDownloadedCells {
		o.Tests.Note += " The tests are too many to download from this report."
		return o, nil
	}
	o.CSV, err = csvOf(ctx, c.sheet)
	return o, err
}

// firstRows lists as much of a sheet as there is room for, without the columns that tell nothing there.
func firstRows(sheet table.Sheet) (l listing, isWhole bool, err error) {
	room := min(maxShownTests, max(2, maxShownCells/len(sheet.Fields)))
	// A number labels each row, since the tests may have no IDs.
	l.Header = append([]string{"#"}, table.Names(sheet.Fields)...)
	l.Align = "r" + strings.Repeat("l", len(sheet.Fields))
	err = sheet.Rows(func(row []string) error {
		if len(l.Rows) == room {
			return metrics.ErrEnough
		}
		cells := lists.Map(row, func(cell string) string { return words.Clip(table.Plain(cell), maxShownLength) })
		l.addRow(append([]string{words.Number(len(l.Rows) + 1)}, cells...)...)
		return nil
	})
	if err != nil && !errors.Is(err, metrics.ErrEnough) {
		return listing{}, false, err
	}
	tells := func(column int) bool { return l.isFilled(column) && l.Header[column] != coded.AddedColumn }
	return l.withColumns(tells), err == nil, nil
}

// csvOf writes a new table, in which no cell can run as a formula.
func csvOf(ctx context.Context, sheet table.Sheet) ([]byte, error) {
	var csv bytes.Buffer
	_, err := suite.Write(ctx, &csv, sheet, suite.WriteOptions{Format: suite.CSV, Plain: true})
	return csv.Bytes(), err
}
