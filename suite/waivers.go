package suite

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/signs"
	"github.com/tway/tway/table"
)

// ReadWaivers reads tables of waivers, in any format of suites, and judges their expiry as of a day.
// Of the options, only those on text and dates apply.
func ReadWaivers(ctx context.Context, paths []string, asOf time.Time, options Options) (*coded.Waivers, error) {
	r := newReader(Options{Encoding: options.Encoding, Raw: options.Raw, Stdin: options.Stdin, Columns: []string{reasonColumn}})
	all := &coded.Waivers{
		Name: words.Printable(words.And(lists.Map(paths, filepath.Base))),
		AsOf: time.Date(asOf.Year(), asOf.Month(), asOf.Day(), 0, 0, 0, 0, time.UTC),
	}
	for _, path := range paths {
		w := &waiverReader{order: options.DateOrder}
		if err := r.readPath(ctx, path, w.readFile); err != nil {
			return nil, err
		}
		if err := w.finish(path); err != nil {
			return nil, err
		}
		all.List = append(all.List, w.list...)
		all.Notes = append(all.Notes, w.notes...)
	}
	return all, nil
}

// WaiverError is a fault in a row of what is evidently a table of waivers.
type WaiverError struct {
	Place coded.Place
	Err   error
}

func (e WaiverError) Error() string { return e.Place.String() + ": " + e.Err.Error() }

func (e WaiverError) Unwrap() error { return e.Err }

// waiverReader gathers the waivers of a file.
type waiverReader struct {
	list      []coded.Waiver
	notes     []string
	order     signs.DateOrder
	hasHeader bool
	// expiries holds the text of each waiver's last day, or "". The dates of a column are read together.
	expiries []string
	// unreasoned and struck are the rows that waive nothing.
	unreasoned, struck []coded.Place
}

func (w *waiverReader) readFile(f file) error {
	for _, g := range f.Grids {
		if err := w.readGrid(g); err != nil {
			return err
		}
	}
	return nil
}

func (w *waiverReader) finish(path string) error {
	if !w.hasHeader {
		return fmt.Errorf("%s has no column %s; a table of waivers has one, beside a column for each parameter that it needs",
			words.Printable(path), words.Quote(reasonColumn))
	}
	w.note(w.unreasoned, "no reason")
	w.note(w.struck, "cells that are struck through")
	return w.readExpiries()
}

func (w *waiverReader) note(rows []coded.Place, cause string) {
	if len(rows) > 0 {
		w.notes = append(w.notes, fmt.Sprintf("%s: nothing is waived by %s with %s, from this one on", rows[0], words.Count(len(rows), "row"), cause))
	}
}

// readGrid passes over what stands above the first header, such as a title. A later header starts another table.
func (w *waiverReader) readGrid(g *grid.Grid) error {
	rows := g.Rows(0, g.Len())
	if g.Header != nil {
		rows = slices.Insert(rows, 0, grid.Row{Line: g.HeaderLine, Cells: g.Header})
	}
	struck := map[int]bool{}
	for _, cell := range g.Struck {
		struck[cell.Line] = true
	}
	var header *waiverHeader
	for _, row := range rows {
		place := g.At(row.Line, 0)
		cells := trimmedCells(row.Cells, max(g.Width(), len(g.Header)))
		var err error
		switch {
		case header.isFollowedBy(cells):
			header, err = newWaiverHeader(cells)
			w.hasHeader = true
		case header == nil || isComment(cells):
		case struck[row.Line]:
			w.struck = append(w.struck, place)
		default:
			err = w.add(header, cells, place)
		}
		if err != nil {
			return WaiverError{place, err}
		}
	}
	return nil
}

func trimmedCells(cells []string, width int) []string {
	trimmed := make([]string, width)
	for i, cell := range cells {
		trimmed[i] = strings.TrimSpace(table.Plain(cell))
	}
	return trimmed
}

// isComment needs the space, since "#fff" may be a value.
func isComment(cells []string) bool { return len(cells) > 0 && strings.HasPrefix(cells[0], "# ") }

func (w *waiverReader) add(header *waiverHeader, cells []string, place coded.Place) error {
	waiver := coded.Waiver{
		Reason: header.cell(cells, reasonColumn),
		Owner:  header.cell(cells, ownerColumn),
		Suite:  header.cell(cells, coded.SuiteColumn),
		Place:  place,
	}
	if signs.IsNothing(waiver.Reason) {
		w.unreasoned = append(w.unreasoned, place)
		return nil
	}
	var err error
	if waiver.Values, err = header.values(cells); err != nil {
		return err
	}
	w.list = append(w.list, waiver)
	w.expiries = append(w.expiries, header.cell(cells, expiresColumn))
	return nil
}

// neverWords say that a waiver has no last day.
var neverWords = signs.Vocabulary{Own: "never none permanent indefinite indefinitely"}

func (w *waiverReader) readExpiries() error {
	dates := signs.NewDates(w.order, slices.Compact(slices.Clone(w.expiries)))
	known := map[string]time.Time{}
	for i, text := range w.expiries {
		day, seen := known[text]
		if !seen {
			var err error
			if day, err = readLastDay(dates, text); err != nil {
				return WaiverError{w.list[i].Place, fmt.Errorf("the expiry %w", err)}
			}
			known[text] = day
		}
		w.list[i].Expires = day
	}
	return nil
}

// readLastDay returns the zero time for a text that sets no end.
func readLastDay(dates signs.Dates, text string) (time.Time, error) {
	if signs.IsNothing(text) || neverWords.Matches(text) {
		return time.Time{}, nil
	}
	return readDay(dates, text)
}

// ParseDay reads a date in any of the spellings that a cell may have. The order may be 0.
func ParseDay(text string, order DateOrder) (time.Time, error) {
	return readDay(signs.NewDates(order, nil), text)
}

func readDay(dates signs.Dates, text string) (time.Time, error) {
	readings := dates.Readings(text)
	switch {
	case len(readings) == 0:
		return time.Time{}, fmt.Errorf("%s is no date; write one as in 2030-12-31", words.Quote(text))
	case readings[0].Day() != readings[len(readings)-1].Day():
		return time.Time{}, signs.AmbiguousDate(text, readings)
	}
	return readings[0].Wall.Truncate(24 * time.Hour), nil
}
