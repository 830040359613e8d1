package setcover

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestHolderCountsAgreeWithCountingOneByOne(t *testing.T) {
	const rows = 150
	random := rand.New(rand.NewPCG(1, 1))
	counts := newHolderCounts(rows)
	got, want := make([]int64, rows), make([]int64, rows)
	for _, sets := range []int{0, 1, batchSets, batchSets + 1, 1000} {
		for range sets {
			set := counts.next()
			clear(set)
			for row := range rows {
				if random.IntN(rows) <= row {
					set.Add(row)
					want[row]--
				}
			}
		}
		counts.subtractFrom(got)
		if !slices.Equal(got, want) {
			t.Fatalf("after %d sets: %v, want %v", sets, got, want)
		}
	}
}
