package space

import (
	"context"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/model"
)

// Rejection is a row that is not Valid.
type Rejection struct {
	Row int
	Verdict
}

// Screen judges every row of cells, which are given by parameter and then row.
// It returns the Valid rows, and the others in order.
func (s *Space) Screen(ctx context.Context, cells [][]model.Code) (bitset.Set, []Rejection, error) {
	valid := bitset.Full(len(cells[0]))
	sc := newScreener(s, cells)
	if len(sc.relevant) == 0 {
		return valid, nil, nil
	}
	blocks, err := sc.evaluateRows(ctx)
	if err != nil {
		return nil, nil, err
	}
	rejected, err := sc.completeRows(ctx, blocks)
	if err != nil {
		return nil, nil, err
	}
	for _, r := range rejected {
		valid.Remove(r.Row)
	}
	return valid, rejected, nil
}

// screener validates many rows, reading only the cells that can matter.
type screener struct {
	space         *Space
	cells         [][]model.Code
	withNegatives []int // the parameters that have negative values
	relevant      []int // those, and the parameters of rules
}

func newScreener(s *Space, cells [][]model.Code) *screener {
	sc := &screener{space: s, cells: cells}
	for p := range s.Model.Parameters {
		hasNegatives := p < s.inputs() && s.Layout.Negative[p] != nil
		if hasNegatives {
			sc.withNegatives = append(sc.withNegatives, p)
		}
		if hasNegatives || s.Ruled(p) {
			sc.relevant = append(sc.relevant, p)
		}
	}
	return sc
}

func (sc *screener) load(test []model.Code, row int) {
	cells := sc.cells
	for _, p := range sc.relevant {
		test[p] = cells[p][row]
	}
}

// evaluateRows evaluates the rules on all processors. It returns, by block, the
// rows that are not plainly valid. Those that it cannot decide stand as Valid.
func (sc *screener) evaluateRows(ctx context.Context) ([][]Rejection, error) {
	rows := len(sc.cells[0])
	blocks := make([][]Rejection, (rows+screenBlockRows-1)/screenBlockRows)
	err := parallel.Blocks(ctx, rows, screenBlockRows, func(from, to int) error {
		blocks[from/screenBlockRows] = sc.evaluateBlock(from, to)
		return nil
	})
	return blocks, err
}

// evaluateBlock is evaluateRows for the rows of one block.
func (sc *screener) evaluateBlock(from, to int) (doubtful []Rejection) {
	b := sc.space.newBlock(sc.cells, from, to)
	var broken [screenBlockRows][]int
	var isTrue, isFalse rowMask
	obeyAll := b.every
	for r := range sc.space.Model.Rules {
		b.eval(&sc.space.Model.Rules[r].Expr, &isTrue, &isFalse)
		obeyAll.intersect(&isTrue)
		for i := range isFalse.all() {
			broken[i] = append(broken[i], r)
		}
	}
	for i := range to - from {
		for _, p := range sc.withNegatives {
			b.test[p] = sc.cells[p][from+i]
		}
		verdict := plainVerdict(broken[i], sc.space.negativesAmong(b.test, sc.withNegatives))
		if verdict.Standing != Valid || !bitset.Set(obeyAll[:]).Has(i) {
			doubtful = append(doubtful, Rejection{Row: from + i, Verdict: verdict})
		}
	}
	return doubtful
}

// completeRows decides the rows that evaluateRows could not, and returns all that are not Valid.
func (sc *screener) completeRows(ctx context.Context, blocks [][]Rejection) ([]Rejection, error) {
	var rejected []Rejection
	test := sc.space.EmptyTest()
	cache := verdictCache{}
	for _, block := range blocks {
		for _, r := range block {
			if r.Standing == Valid {
				sc.load(test, r.Row)
				verdict, err := sc.space.judgeCompletions(ctx, test, cache)
				if err != nil {
					return nil, err
				}
				r.Verdict = verdict
			}
			if r.Standing != Valid {
				rejected = append(rejected, r)
			}
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return rejected, nil
}
