package suite

import (
	"fmt"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/pipes"
	"github.com/tway/tway/suite/table"
)

// transpose fills t with the columns of a table that was read with no header.
func transpose(source, t *table.Table) error {
	if source.Rows() > table.MaxColumns {
		return fmt.Errorf("%s: with --transpose each row is a parameter, and there may be up to %s", words.Printable(t.Name), words.Number(table.MaxColumns))
	}
	rows := make([]table.Row, len(source.Header))
	for c := range rows {
		rows[c].Line = c + 1
		for _, batch := range source.Batches {
			for r := range batch.Lines {
				rows[c].Cells = append(rows[c].Cells, batch.Text(r, c))
			}
		}
	}
	rows = slices.DeleteFunc(rows, func(row table.Row) bool { return table.Blank(row.Cells) })
	if t.Unit, t.Warnings = "column", source.Warnings; len(rows) > 0 && t.DefaultHeader == nil {
		// The names stand in the first column, and nothing to their left is a title.
		t.Header = rows[0].Cells
		return t.AddRows(rows[1:])
	}
	return t.Fill(rows, nil)
}

// readTransposedMarkdown transposes each table of a document, whose header is then a row like the others.
func readTransposedMarkdown(text string, f *table.File) error {
	written := &table.File{Name: f.Name}
	if err := pipes.ReadMarkdown(text, written); err != nil {
		return err
	}
	for _, source := range written.Tables {
		below := source.Batches
		source.Batches = nil
		if err := source.AddRows([]table.Row{{Cells: source.Header}}); err != nil {
			return err
		}
		source.Batches = append(source.Batches, below...)
		if err := transpose(source, f.NewPart(source.Title, nil)); err != nil {
			return err
		}
	}
	return nil
}

// dropRepeatedHeaders removes the header where it comes again, as in files that
// were joined. If the header's names are ordinary values of their columns, it may be no header at all.
func (o *Options) dropRepeatedHeaders(t *table.Table) error {
	named := slices.DeleteFunc(slices.Collect(bitset.Full(len(t.Header)).All()), func(c int) bool { return isBlank(t.Header[c]) })
	occurs := func(c int) bool {
		return slices.ContainsFunc(t.Batches, func(b table.Batch) bool {
			return c < len(b.Columns) && slices.Contains(b.Columns[c].Texts, t.Header[c])
		})
	}
	if len(named) < 2 || t.DefaultHeader != nil || slices.ContainsFunc(named[1:], func(c int) bool { return !occurs(c) }) {
		return nil
	}
	var kept []table.Row
	repeats := 0
	for _, batch := range t.Batches {
		for r, line := range batch.Lines {
			cells, same := make([]string, len(t.Header)), 0
			for _, c := range named {
				if batch.Text(r, c) == t.Header[c] {
					same++
				}
			}
			if same == len(named) {
				repeats++
				continue
			}
			if same > 0 {
				if o.Model == nil {
					t.Warnings = append(t.Warnings, fmt.Sprintf("%s: the names in the header are also values below it; if the first row is a test, pass --no-header", words.Printable(t.Name)))
				}
				return nil
			}
			for c := range cells {
				cells[c] = batch.Text(r, c)
			}
			kept = append(kept, table.Row{Line: int(line), Cells: cells})
		}
	}
	t.Batches, t.Warnings = nil, append(t.Warnings, fmt.Sprintf("%s: left out %s of the header", words.Printable(t.Name), words.Count(repeats, "repeat")))
	return t.AddRows(kept)
}
