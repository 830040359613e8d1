package covering

import (
	"fmt"
	"slices"

	"github.com/tway/tway/internal/words"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/orders"
	"github.com/tway/tway/internal/ranked"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// orderProblem is ordered tuples to be covered by tests that hold no negative
// value, or that all hold the same one.
type orderProblem struct {
	orders.Goal
	orders.Symbols
	space   *space.Space
	ranking *tuples.Ranking
	base    []model.Code // what every test holds
	wanted  bitset.Set   // by rank
	needed  int64        // how many are wanted
	bound   int
}

// orderedRow is a valid test with its values in an allowed order.
type orderedRow struct{ test, symbols []model.Code }

func (r *orderedRow) clone() *orderedRow {
	return &orderedRow{slices.Clone(r.test), slices.Clone(r.symbols)}
}

func (r *orderedRow) steps(s orders.Symbols) []int {
	steps := make([]int, len(r.symbols))
	for i, symbol := range r.symbols {
		steps[i] = s.Choices[symbol].Parameter
	}
	return steps
}

// newOrderProblems shares out the tuples that a tally misses.
func newOrderProblems(sp *space.Space, tally *orders.Tally) (problems []*orderProblem) {
	t, inputs := tally.Strength, len(sp.Layout.Sizes)
	ranking := tuples.NewStepRanking(inputs, len(tally.Choices), t)
	sets := tuples.NewRanking(ranking.Parameters, slices.Repeat([]int{1}, inputs), t)
	// By negative symbol, and last for none.
	homes, perSet := make([]*orderProblem, len(tally.Choices)+1), make([][]int32, len(tally.Choices)+1)
	places := make([]int, t)
	for symbols := range tally.Missing() {
		at := len(tally.Choices)
		for i, symbol := range symbols {
			c := tally.Choices[symbol]
			if places[i] = c.Parameter; sp.IsNegative(c.Parameter, c.Value) {
				at = int(symbol)
			}
		}
		if homes[at] == nil {
			homes[at] = &orderProblem{Goal: tally.Goal, Symbols: tally.Symbols, space: sp, ranking: ranking, base: sp.EmptyTest(), wanted: bitset.New(ranking.Size)}
			if perSet[at], problems = make([]int32, sets.Size), append(problems, homes[at]); at < len(tally.Choices) {
				homes[at].base[tally.Choices[at].Parameter] = tally.Choices[at].Value
			}
		}
		slices.Sort(places)
		p, set := homes[at], int32(0)
		for position, place := range places {
			set += sets.Term(position, place, 0)
		}
		p.wanted.Add(int(p.rank(symbols)))
		// A test holds one tuple of each set of parameters.
		perSet[at][set]++
		p.needed, p.bound = p.needed+1, max(p.bound, int(perSet[at][set]))
	}
	for _, p := range problems {
		if runs := int64(inputs - t + 1); p.Consecutive {
			p.bound = max(p.bound, int((p.needed+runs-1)/runs))
		}
	}
	return problems
}

// checkOrderWork refuses problems whose tests would take too long to grow.
func checkOrderWork(problems []*orderProblem) error {
	const maxSequences = 1_000_000
	tests, work := 0, 0.0
	for _, p := range problems {
		perTest := float64(len(p.Choices)) * (20 + float64(p.Strength)*tuples.Choose(len(p.ranking.Sizes)-1, p.Strength-1))
		if p.Consecutive {
			perTest = float64(len(p.Choices) * len(p.Choices))
		}
		tests, work = tests+p.bound, work+5*float64(p.bound)*perTest
	}
	if tests > maxSequences || work > maxWork {
		return fmt.Errorf("%w: covering these orders needs %s or more; lower the strength, or order fewer things", ErrTooBig, words.Count(tests, "test"))
	}
	return nil
}

func (p *orderProblem) rank(symbols []model.Code) (rank int32) {
	for _, symbol := range slices.Backward(symbols) {
		rank = rank*int32(len(p.Choices)) + int32(symbol)
	}
	return rank
}

func (p *orderProblem) unrank(rank int32, symbols []model.Code) []model.Code {
	for symbols = symbols[:0]; len(symbols) < p.Strength; rank /= int32(len(p.Choices)) {
		symbols = append(symbols, model.Code(rank%int32(len(p.Choices))))
	}
	return symbols
}

func (p *orderProblem) parameter(symbol model.Code) int { return p.Choices[symbol].Parameter }

// appendRanks appends the numbers of the tuples that a row of symbols covers.
func (p *orderProblem) appendRanks(ranks []int32, walker *tuples.Walker, symbols []model.Code) []int32 {
	if !p.Consecutive {
		walker.Row(p.ranking, symbols, false, func(run tuples.Run) { ranks = run.AppendRanks(ranks) })
		return ranks
	}
	for start := 0; start+p.Strength <= len(symbols); start++ {
		ranks = append(ranks, p.rank(symbols[start:][:p.Strength]))
	}
	return ranks
}

// gainfulSequence is a row with the number of tuples that it adds to those before it.
type gainfulSequence struct {
	*orderedRow
	gain float64
}

// order takes each time the row that adds most, and drops those that add nothing.
func (p *orderProblem) order(rows []*orderedRow) (ordered []gainfulSequence) {
	var walker tuples.Walker
	var ranks []int32
	open := slices.Clone(p.wanted)
	gain := func(r int) (n float64) {
		ranks = p.appendRanks(ranks[:0], &walker, rows[r].symbols)
		ranks = slices.DeleteFunc(ranks, func(rank int32) bool { return !open.Has(int(rank)) })
		return float64(len(ranks))
	}
	for queue := ranked.NewQueue(len(rows), gain); ; {
		best := queue.Best()
		if gain(best) == 0 {
			return ordered
		}
		ordered = append(ordered, gainfulSequence{rows[best], float64(len(ranks))})
		for _, rank := range ranks {
			open.Remove(int(rank))
		}
	}
}
