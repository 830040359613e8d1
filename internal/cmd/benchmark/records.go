package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"github.com/tway/tway/internal/shared"
	"github.com/tway/tway/internal/tuples"
)

// maxRecordTuples is the size of the largest shape that is drawn.
const maxRecordTuples = 20_000_000

// record is an entry of Colbourn's tables: so many rows suffice for k parameters of v values at strength t.
type record struct {
	t, v, k, rows int
	source        string
}

// drawRecords returns entries of the tables at random, each at most once.
func (b *bench) drawRecords() (records []record) {
	for _, row := range must(shared.ReadTable(filepath.Join(b.data, "models", "colbourn.tsv"))) {
		number := func(name string) int { return must(strconv.Atoi(row[name])) }
		r := record{t: number("t"), v: number("v"), k: number("k"), rows: number("rows"), source: row["construction"]}
		small := tuples.Total[float64](slices.Repeat([]int{r.v}, r.k), r.t) <= maxRecordTuples
		if small && b.only.MatchString(r.name()) {
			records = append(records, r)
		}
	}
	random := rand.New(rand.NewPCG(b.seed, 0))
	random.Shuffle(len(records), func(i, j int) { records[i], records[j] = records[j], records[i] })
	return records[:min(b.shapes, len(records))]
}

func (r record) name() string { return fmt.Sprintf("%d^%d t=%d", r.v, r.k, r.t) }

// records sets the sizes that the normal effort reaches beside those of Colbourn's tables.
func (b *bench) records() {
	if !given("data", b.data) {
		return
	}
	printHeader("Shape", "Record", "tway", "Ratio", "Time", "The record's source")
	var all []float64
	byStrength := map[int][]float64{}
	for _, r := range b.drawRecords() {
		ours := once(b.tway, "generate", b.uniformModel(r.k, r.v), "-t", strconv.Itoa(r.t))
		ratio := ours.rows() / float64(r.rows)
		all = append(all, ratio)
		byStrength[r.t] = append(byStrength[r.t], ratio)
		printRow(r.name(), strconv.Itoa(r.rows), fmt.Sprint(ours.rows()), fmt.Sprintf("%.3f", ratio), ours.time(), r.source)
	}
	if len(all) == 0 {
		return
	}
	fmt.Println()
	printHeader("t", "Shapes", "Rows ÷ record, geometric mean", "Worst")
	summarize := func(name string, ratios []float64) {
		mean := stat.GeometricMean(ratios, nil)
		printRow(name, strconv.Itoa(len(ratios)), fmt.Sprintf("%.3f", mean), fmt.Sprintf("%.3f", slices.Max(ratios)))
	}
	for _, t := range slices.Sorted(maps.Keys(byStrength)) {
		summarize(strconv.Itoa(t), byStrength[t])
	}
	summarize("All", all)
}
