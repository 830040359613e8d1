package tuples

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/oracle"
)

// randomIndex has random rows, in which each next value is skew times as likely as the one before.
func randomIndex(parameters, values, rows int, skew float64) *Index {
	om := oracle.Plain(slices.Repeat([]int{values}, parameters)...)
	return indexOf(layoutOf(om, AsWritten), oracle.NewRandom(1).Tests(om, rows, skew, 0))
}

func reportPer(b *testing.B, unit string, perRun float64) {
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/perRun, "ns/"+unit)
}

func BenchmarkIndex(b *testing.B) {
	const parameters, rows = 50, 50_000
	x := randomIndex(parameters, 5, rows, 1)
	for b.Loop() {
		mustSelect(b, NewIndex(x.Layout, x.cells), bitset.Full(rows), 2)
	}
	reportPer(b, "cell", parameters*rows)
}

// BenchmarkScan counts triples on one core, in suites that take different paths.
func BenchmarkScan(b *testing.B) {
	const strength = 3
	for _, c := range []struct {
		name                     string
		parameters, values, rows int
		skew                     float64
	}{
		{"short lists", 100, 3, 50, 1},
		{"long lists", 15, 60, 20_000, 1},
		{"bits that saturate", 50, 4, 50_000, 1},
		{"bits with rare values", 50, 4, 50_000, 0.15},
		{"wide", 10, 100, 20_000, 1},
	} {
		b.Run(c.name, func(b *testing.B) {
			x := randomIndex(c.parameters, c.values, c.rows, c.skew)
			scanner := mustSelect(b, x, bitset.Full(c.rows), strength).NewScanner(CountOnly)
			for b.Loop() {
				for prefix := range Prefixes(x.Order, strength) {
					scanner.Scan(prefix)
				}
			}
			reportPer(b, "set", Choose(c.parameters, strength))
		})
	}
}

// BenchmarkKernelCosts measures rowCost and seekCost in their unit, the time to intersect a word.
func BenchmarkKernelCosts(b *testing.B) {
	const rows, repeats = 1 << 15, 200
	x := randomIndex(64, 4, rows, 1) // exactly one tile
	s := mustSelect(b, x, bitset.Full(rows), 2).NewScanner(CountOnly)
	s.Scan(x.Order[:1])
	s.goal = slices.Clone(s.lasts)
	first, second := x.rowsOf(x.offsets[0]), x.rowsOf(x.offsets[1])
	words := first.occupied
	nothing := bitset.New(rows)
	found := make(vector, 1)
	var listed []int32
	timed := func(total *time.Duration, work func()) {
		start := time.Now()
		for range repeats {
			work()
		}
		*total += time.Since(start)
	}

	var intersecting, uniting, seeking time.Duration
	for b.Loop() {
		timed(&intersecting, func() { firstCommonWord(first.bits, second.bits, nothing, words) })
		timed(&uniting, func() {
			s.listBatch(first.bits, second.bits, words, 1)
			listed = s.batch
			uniteRows(&found[0], x.vectors[0], listed)
		})
		timed(&seeking, func() { // through a few words, since it is the start that is measured
			clear(found)
			s.seek(found, first.bits, second.bits, words[:4])
		})
	}
	perWord := float64(intersecting) / float64(len(words))
	sought := make(vector, 1).countMissing(s.goal)
	b.ReportMetric(perWord/float64(b.N*repeats), "ns/word")
	b.ReportMetric((float64(uniting)-float64(intersecting))/float64(len(listed))/perWord, "rowCost")
	b.ReportMetric(float64(seeking)/float64(sought)/perWord, "seekCost")
}

// BenchmarkWalker goes through the tuples of each cell of a row, as a search does for a move.
func BenchmarkWalker(b *testing.B) {
	const parameters = 30
	om := oracle.Plain(slices.Repeat([]int{3}, parameters)...)
	row := toCodes(oracle.NewRandom(1).Tests(om, 1, 1, 0)[0])
	for strength := 2; strength <= 4; strength++ {
		b.Run(fmt.Sprint("strength ", strength), func(b *testing.B) {
			r := NewRanking(upTo(parameters), layoutOf(om, AsWritten).Sizes, strength)
			table := make([]uint8, r.Size)
			var w Walker
			for b.Loop() {
				for place := range parameters {
					w.Through(r, row, place, false, func(position int, run Run) {
						base := run.Base + r.Term(position, place, row[place])
						for _, sum := range run.Sums {
							table[base+sum]++
						}
					})
				}
			}
			reportPer(b, "tuple", float64(strength)*Choose(parameters, strength))
		})
	}
}
