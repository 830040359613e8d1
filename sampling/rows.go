package sampling

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/seeds"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/table"
)

// RowOptions guide DrawRows.
type RowOptions struct {
	// N is the number of rows. If it is 0, the Goal decides, with the rows as its population.
	N    int
	Goal Goal
	// Stratify names a column whose values, or classes in a model, get shares of
	// the sample like their shares of the rows, and one row at least if N allows.
	Stratify string
	// Weight names a column of counts, to which each draw is proportional. The draws
	// are then made with replacement, so that N of them may give fewer rows.
	Weight string
	// Seed is as in DrawOptions.
	Seed uint64
}

// Sample is rows drawn from files, in their order there.
type Sample struct {
	table.Sheet
	Design Design
	// Drawn counts the different rows, and Draws each as often as it was drawn.
	Drawn, Draws int
	// Population counts the rows that could be drawn: all but those of weight 0.
	Population int
	Strata     []Stratum
}

// Stratum is the rows with one value of a column.
type Stratum struct {
	Value string `json:"value"`
	Rows  int    `json:"rows"`
	Drawn int    `json:"drawn"`
}

// DrawRows draws rows in one pass that holds little more than the sample.
func DrawRows(ctx context.Context, stream coded.Stream, o RowOptions) (*Sample, error) {
	// The population is not known yet, but none needs more rows than an unlimited one.
	mostNeeded, err := o.sampleSize(nil)
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(seeds.Resolve(o.Seed), rowStream))
	strata, population, err := o.fillReservoirs(ctx, stream, mostNeeded, random)
	if err != nil {
		return nil, err
	}
	design := o.design()
	if population == 0 || population < o.N && !design.IsWeighted() {
		return nil, fmt.Errorf("%s has %s to draw from, so %s cannot be drawn",
			stream.Name(), words.Count(population, "row"), words.Number(mostNeeded))
	}
	n := mostNeeded
	if !design.IsWeighted() {
		if n, err = o.sampleSize(big.NewInt(int64(population))); err != nil {
			return nil, err
		}
	}
	allocate(strata, n, design.IsWeighted())

	sample := &Sample{Design: design, Draws: n, Population: population}
	totalWeight := weightOfAll(strata)
	var drawn []keyedRow
	for _, r := range strata {
		cells := designCells{sampleSize: r.Drawn, stratum: r.Value, stratumSize: r.weight, population: totalWeight}
		for _, row := range r.draw(design.IsWeighted(), random) {
			cells.draws = row.draws
			row.test.Notes = design.appendCells(nil, cells)
			drawn = append(drawn, row)
		}
		if design.IsStratified() {
			sample.Strata = append(sample.Strata, r.Stratum)
		}
	}
	sample.Drawn = len(drawn)
	sample.Sheet = sheetOf(stream, drawn, design.fields())
	return sample, nil
}

func (o RowOptions) design() Design {
	switch {
	case o.Weight != "" && o.Stratify != "":
		return WeightedStratified
	case o.Weight != "":
		return Weighted
	case o.Stratify != "":
		return Stratified
	}
	return Simple
}

func (o RowOptions) sampleSize(population *big.Int) (int, error) {
	if o.N != 0 {
		return o.N, checkDraws(o.N)
	}
	o.Goal.Population = population
	sizes, err := Size(o.Goal)
	return int(sizes.Margin), err
}

// fillReservoirs reads the stream into a reservoir of n rows for each stratum,
// in the order of their first rows. It also counts the rows that could be drawn.
func (o RowOptions) fillReservoirs(ctx context.Context, stream coded.Stream, n int, random *rand.Rand) (strata []*reservoir, population int, err error) {
	byKey := map[string]*reservoir{}
	readStratum, readWeight := o.readers(stream)
	err = stream.Each(ctx, func() error {
		stratum, err := readStratum()
		if err != nil {
			return err
		}
		weight, err := readWeight()
		if err != nil || weight == 0 {
			return err
		}
		r := byKey[stratum.Key]
		if r == nil {
			r = newReservoir(stratum.Name, n)
			byKey[stratum.Key] = r
			strata = append(strata, r)
		}
		population++
		r.Rows++
		r.weight += weight
		key := random.ExpFloat64() / weight
		if key < r.threshold {
			r.add(keyedRow{key: key, weight: weight, position: population, test: stream.Test()})
		}
		return nil
	})
	return strata, population, err
}

// readers return each row's stratum and weight, which without a column for them are all alike.
func (o RowOptions) readers(stream coded.Stream) (stratum func() (coded.Value, error), weight func() (float64, error)) {
	stratum = func() (coded.Value, error) { return coded.Value{}, nil }
	weight = func() (float64, error) { return 1, nil }
	if o.Stratify != "" {
		stratum = stream.Values(o.Stratify)
	}
	if o.Weight != "" {
		weight = stream.Counts(o.Weight)
	}
	return stratum, weight
}

// sheetOf puts rows back in the stream's order, with their notes in some fields. It pads
// those that were read before a later file added columns.
func sheetOf(stream coded.Stream, drawn []keyedRow, notes []table.Field) table.Sheet {
	slices.SortFunc(drawn, func(a, b keyedRow) int { return a.position - b.position })
	tests := lists.Map(drawn, func(row keyedRow) coded.StreamedTest { return row.test })
	fields, columns := coded.WithFields(stream.Fields(), notes)
	var rows [][]string
	for _, test := range tests {
		first := len(rows)
		for _, cells := range test.Rows {
			rows = append(rows, append(cells, make([]string, len(fields)-len(cells))...))
		}
		for i, c := range columns {
			rows[first][c] = test.Notes[i]
		}
	}
	sheet := table.NewSheet(fields, rows)
	sheet.Revision = stream.Keeping(tests, notes)
	return sheet
}
