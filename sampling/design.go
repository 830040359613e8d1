package sampling

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/table"
)

// Design is how a sample was drawn, if that was not simply and uniformly.
type Design string

// The designs, as they are written in DesignColumn.
const (
	Simple Design = ""
	// Weighted draws are in proportion to usage, and with replacement.
	Weighted Design = "weighted"
	// Stratified draws are uniform within each stratum, and without replacement.
	Stratified         Design = "stratified"
	WeightedStratified Design = "weighted and stratified"
	// NonUniform draws have unknown chances, and support no bound.
	NonUniform Design = "not uniform"
)

// IsWeighted reports whether the rate that the design bounds is a share of usage, and not of tests.
func (d Design) IsWeighted() bool { return d == Weighted || d == WeightedStratified }

// IsStratified reports whether each stratum had a number of draws of its own.
func (d Design) IsStratified() bool { return d == Stratified || d == WeightedStratified }

// The columns in which a sample carries its design. Each row has all that it needs,
// so rows may be sorted, and it shows if any are lost.
const (
	DesignColumn = coded.OwnPrefix + "design"
	// DrawsColumn is how many times the test was drawn.
	DrawsColumn = coded.OwnPrefix + "draws"
	// SampleSizeColumn is the draws from the test's stratum, or else in all.
	SampleSizeColumn = coded.OwnPrefix + "sample_size"
	StratumColumn    = coded.OwnPrefix + "stratum"
	// StratumSizeColumn and PopulationColumn are in rows or, if the design is weighted, in weight.
	StratumSizeColumn = coded.OwnPrefix + "stratum_size"
	PopulationColumn  = coded.OwnPrefix + "population"
)

// designCells is what those columns say of one test.
type designCells struct {
	draws, sampleSize       int
	stratum                 string
	stratumSize, population float64
}

// fields returns the columns that the design needs.
func (d Design) fields() []table.Field {
	if d == Simple {
		return nil
	}
	fields := []table.Field{{Name: DesignColumn}}
	if d.IsWeighted() {
		fields = append(fields, table.Field{Name: DrawsColumn, Kind: table.Integer})
	}
	if d != NonUniform {
		fields = append(fields, table.Field{Name: SampleSizeColumn, Kind: table.Integer})
	}
	if d.IsStratified() {
		fields = append(fields,
			table.Field{Name: StratumColumn},
			table.Field{Name: StratumSizeColumn, Kind: table.Real},
			table.Field{Name: PopulationColumn, Kind: table.Real})
	}
	return fields
}

// appendCells appends a test's cells in the design's fields.
func (d Design) appendCells(row []string, c designCells) []string {
	if d == Simple {
		return row
	}
	row = append(row, string(d))
	if d.IsWeighted() {
		row = append(row, strconv.Itoa(c.draws))
	}
	if d != NonUniform {
		row = append(row, strconv.Itoa(c.sampleSize))
	}
	if d.IsStratified() {
		size := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
		row = append(row, cmp.Or(c.stratum, EmptyStratum), size(c.stratumSize), size(c.population))
	}
	return row
}

// EmptyStratum names the stratum of the rows that have no value.
const EmptyStratum = "(empty)"

// DesignOf returns the design that every row of a suite names.
func DesignOf(s *coded.Suite) (Design, error) {
	c := s.Source.Column(DesignColumn)
	if c < 0 {
		for _, field := range WeightedStratified.fields() {
			if s.Source.Column(field.Name) >= 0 {
				return "", fmt.Errorf("%s has the column %s but not %s; keep all the columns that the sample came with", s.Name, field.Name, DesignColumn)
			}
		}
		return Simple, nil
	}
	at := func(row int) Design { return Design(strings.ToLower(strings.TrimSpace(s.Text(row, c)))) }
	for row := range s.Len() {
		if !slices.Contains([]Design{Weighted, Stratified, WeightedStratified, NonUniform}, at(row)) || at(row) != at(0) {
			return "", fmt.Errorf("%s has %s in %s, so it is not of one sample with the other tests; no bound holds for them together",
				s.Describe(row), words.Quote(s.Text(row, c)), DesignColumn)
		}
	}
	return at(0), nil
}

// readDesign returns the cells of each test.
func readDesign(s *coded.Suite, design Design) ([]designCells, error) {
	cells := slices.Repeat([]designCells{{draws: 1, stratumSize: 1, population: 1}}, s.Len())
	for _, field := range design.fields()[1:] {
		c, err := s.Column(field.Name)
		if err != nil {
			return nil, fmt.Errorf("%s is a %s sample without its column %s; keep all the columns that it came with", s.Name, design, field.Name)
		}
		if field.Name == StratumColumn {
			for row := range cells {
				cells[row].stratum = s.Text(row, c)
			}
			continue
		}
		numbers, err := s.Source.Numbers(c)
		if err != nil {
			return nil, err
		}
		for row, x := range numbers {
			if !cells[row].set(field.Name, x) {
				return nil, fmt.Errorf("%s has %s in %s, which no sample does", s.Describe(row), words.Quote(s.Text(row, c)), field.Name)
			}
		}
	}
	for row, c := range cells {
		if design == Stratified && (c.stratumSize < float64(c.sampleSize) || c.stratumSize != math.Floor(c.stratumSize)) {
			return nil, fmt.Errorf("%s has a %s that cannot give its %s", s.Describe(row), StratumSizeColumn, SampleSizeColumn)
		}
	}
	return cells, nil
}

// set reports whether a number suits a column.
func (c *designCells) set(column string, x float64) bool {
	isCount := x >= 1 && x <= MaxDraws && x == math.Floor(x)
	switch column {
	case DrawsColumn:
		c.draws = int(x)
		return isCount
	case SampleSizeColumn:
		c.sampleSize = int(x)
		return isCount
	case StratumSizeColumn:
		c.stratumSize = x
	case PopulationColumn:
		c.population = x
	}
	return x > 0 && !math.IsInf(x, 1)
}
