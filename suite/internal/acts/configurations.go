package acts

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/grid"
)

var (
	configurationStart = lazy.Sniffer("Configuration #", `(?m)^Configuration #\d+:\s*$`)
	configurationCell  = lazy.Regexp(`^\d+ = ([^=]+)=(.*)$`)
)

// SniffConfigurations reports whether a file is the text that ACTS writes by default.
func SniffConfigurations(start []byte) bool { return configurationStart(start) }

// ReadConfigurations reads the text that ACTS writes by default: for each test
// a line "Configuration #1:", and then a line such as "1 = OS=Linux" for each parameter.
func ReadConfigurations(_ context.Context, source grid.Source) (grid.File, error) {
	data, err := source.Text()
	if err != nil {
		return grid.File{}, err
	}
	g := &grid.Grid{Origin: grid.Origin{File: source.Name}}
	rows, err := parseConfigurations(string(data), g)
	if err != nil {
		return grid.File{}, err
	}
	if len(rows) == 0 {
		return grid.File{}, fmt.Errorf(`%s has no line such as "Configuration #1:"`, g.Name())
	}
	for _, row := range rows {
		if len(row.Cells) < max(len(g.Header), 1) {
			return grid.File{}, g.Errorf(row.Line, "this configuration lacks some parameters; is the file cut short?")
		}
	}
	g.Uses = slices.Repeat([]grid.Use{grid.Input}, len(g.Header))
	if err := g.AddRows(rows); err != nil {
		return grid.File{}, err
	}
	return grid.File{Grids: []*grid.Grid{g}}, nil
}

// parseConfigurations sets the grid's header from the first of the rows that it returns.
func parseConfigurations(text string, g *grid.Grid) ([]grid.Row, error) {
	var rows []grid.Row
	number := 0
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimSpace(line)
		cell := configurationCell().FindStringSubmatch(line)
		switch {
		case cell == nil && configurationStart([]byte(line)):
			rows = append(rows, grid.Row{Line: number})
		case rows == nil || strings.Trim(line, "-") == "":
		case cell == nil:
			return nil, g.Errorf(number, "expected a line such as 1 = OS=Linux, not %s", words.Quote(line))
		default:
			name, value := cell[1], cell[2]
			if len(rows) == 1 {
				g.Header = append(g.Header, name)
			}
			row := &rows[len(rows)-1]
			if len(row.Cells) >= len(g.Header) || g.Header[len(row.Cells)] != name {
				return nil, g.Errorf(number, "the first configuration does not have %s in this place", words.Quote(name))
			}
			if value == dontCare || value == "(don't care)" {
				value = ""
			}
			row.Cells = append(row.Cells, value)
		}
	}
	return rows, nil
}
