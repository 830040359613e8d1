package orders

import (
	"context"
	"iter"
	"math/bits"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/model"
)

// Tally counts the feasible ordered tuples that rows of symbols cover.
type Tally struct {
	Goal
	Symbols
	Covered, Feasible int64

	space *space.Space
	// open holds, for each prefix of t-1 symbols read as one number, the last symbols not yet covered.
	open  bitset.Set
	words int // per prefix

	// For the row in hand:
	row      []model.Code
	negative model.Code
	follow   bitset.Set // by step: the symbols from it on
	repeats  []int      // by step: the previous step with its symbol, or -1
	lastAt   []int      // by symbol: 1 + its latest step
}

func (t *Tally) lasts(prefix int) bitset.Set { return t.open[prefix*t.words:][:t.words] }

// Add counts what a valid row covers. Its symbols may repeat, or be absent.
func (t *Tally) Add(ctx context.Context, row []model.Code) {
	if t.Covered == t.Feasible {
		return
	}
	if t.Consecutive {
		t.addRuns(row)
		return
	}
	if t.lastAt == nil {
		t.lastAt = make([]int, len(t.Choices))
	}
	t.row, t.negative, t.repeats = row, model.Empty, t.repeats[:0]
	for step, symbol := range row {
		if symbol == model.Empty {
			t.repeats = append(t.repeats, len(row)) // so that it never counts as a first
			continue
		}
		if c := t.Choices[symbol]; t.space.IsNegative(c.Parameter, c.Value) {
			t.negative = symbol
		}
		t.repeats, t.lastAt[symbol] = append(t.repeats, t.lastAt[symbol]-1), step+1
	}
	t.follow = t.follow.Reset(64 * t.words * (len(row) + 1))
	for step, symbol := range slices.Backward(row) {
		from := t.follow[step*t.words:][:t.words]
		if copy(from, t.follow[(step+1)*t.words:]); symbol != model.Empty {
			from.Add(int(symbol))
			t.lastAt[symbol] = 0
		}
	}
	t.extend(ctx, 0, 0, 0, t.negative == model.Empty)
}

// extend goes on from a prefix that ends before a step. Taking each symbol
// where it first comes leaves the most steps for the rest. A row with a negative
// value earns only the tuples that hold it.
func (t *Tally) extend(ctx context.Context, prefix, length, from int, earning bool) {
	left := t.follow[from*t.words:][:t.words].Count()
	for step := from; left > 0 && (length > 0 || t.Strength == 2 || ctx.Err() == nil); step++ {
		if t.repeats[step] >= from {
			continue
		}
		left--
		longer, earns := prefix*len(t.Choices)+int(t.row[step]), earning || t.row[step] == t.negative
		if length+2 < t.Strength {
			t.extend(ctx, longer, length+1, step+1, earns)
			continue
		}
		open, follow := t.lasts(longer), t.follow[(step+1)*t.words:][:t.words]
		if earns {
			for w, word := range open {
				t.Covered, open[w] = t.Covered+int64(bits.OnesCount64(word&follow[w])), word&^follow[w]
			}
		} else if follow.Has(int(t.negative)) {
			t.cover(longer, t.negative)
		}
	}
}

func (t *Tally) cover(prefix int, last model.Code) {
	if open := t.lasts(prefix); open.Has(int(last)) {
		open.Remove(int(last))
		t.Covered++
	}
}

func (t *Tally) addRuns(row []model.Code) {
	for start := 0; start+t.Strength <= len(row); start++ {
		if run := row[start:][:t.Strength]; !slices.Contains(run, model.Empty) {
			prefix := 0
			for _, symbol := range run[:t.Strength-1] {
				prefix = prefix*len(t.Choices) + int(symbol)
			}
			t.cover(prefix, run[t.Strength-1])
		}
	}
}

// Missing yields the feasible tuples that no row covers, in the order of their symbols. The slice is reused.
func (t *Tally) Missing() iter.Seq[[]model.Code] {
	return func(yield func([]model.Code) bool) {
		symbols := make([]model.Code, t.Strength)
		for prefix := range len(t.open) / t.words {
			spelt := false
			for last := range t.lasts(prefix).All() {
				for i, rest := t.Strength-2, prefix; !spelt && i >= 0; i, rest = i-1, rest/len(t.Choices) {
					symbols[i] = model.Code(rest % len(t.Choices))
				}
				if spelt, symbols[t.Strength-1] = true, model.Code(last); !yield(symbols) {
					return
				}
			}
		}
	}
}
