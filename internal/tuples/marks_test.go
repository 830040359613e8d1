package tuples

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/model"
)

func TestMarksAreThePartialSums(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var marks Marks
	var partials Partials
	for range 300 {
		strength := 1 + random.IntN(4)
		sizes := make([]int, strength+random.IntN(40))
		row := make([]model.Code, len(sizes))
		for p := range sizes {
			sizes[p] = 1 + random.IntN(4)
			row[p] = model.Code(random.IntN(sizes[p]))
			if random.IntN(5) == 0 {
				row[p] = model.Empty
			}
		}
		ranking := NewRanking(lists.UpTo(len(sizes)), sizes, strength)
		end := strength - 1 + random.IntN(len(sizes)-strength+1)
		marks.Fill(ranking, row, end, strength-1)
		partials.Fill(ranking, row, 0, end, 0, strength-1, false)
		if got := marks.Ranks.AppendTo(nil); !slices.Equal(got, partials.Sums) {
			t.Fatalf("sizes %v, row %v, before %d: marked %v, want %v", sizes, row, end, got, partials.Sums)
		}
	}
}
