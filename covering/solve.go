package covering

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/covering/internal/construct"
	"github.com/tway/tway/internal/parallel"
)

// workers is how many searches run side by side. It is fixed, so that the
// result does not depend on the number of cores.
const workers = 2

// draft is a problem with complete suites for it.
type draft struct {
	*problem
	// grown is the suite without structure, which often shrinks furthest; built are those with.
	grown []*row
	built [][]*row
}

// draft solves a problem at once, by growth and by the direct constructions.
func (p *problem) draft(ctx context.Context, progress func(done float64)) (d *draft, err error) {
	d = &draft{problem: p}
	s, structured := p.shape()
	sow := func(limit, leastColumns int) {
		for _, array := range construct.Direct(s.t, s.sizes, limit) {
			if err == nil && len(array[0]) >= leastColumns && !d.optimal() {
				var rows []*row
				rows, err = p.sow(ctx, s, array)
				d.built = append(d.built, rows)
			}
		}
	}
	// An array that meets the bound with every column saves growing at all.
	if structured {
		sow(p.bound()+1, len(s.sizes))
	}
	if err != nil || d.optimal() {
		return d, err
	}
	if d.grown, err = p.grow(ctx, nil, progress); structured && err == nil && len(d.grown) > p.bound() {
		// Growing a few columns out to many would double the time and gain nothing.
		sow(len(d.grown), len(s.sizes)/4)
	}
	return d, err
}

// suites returns the complete suites so far, smallest first.
func (d *draft) suites() [][]*row {
	all := slices.Clone(d.built)
	if d.grown != nil || len(all) == 0 {
		all = append(all, d.grown)
	}
	slices.SortStableFunc(all, func(a, b []*row) int { return len(a) - len(b) })
	return all
}

// optimal reports whether a suite has met the bound.
func (d *draft) optimal() bool {
	return (d.grown != nil || d.built != nil) && len(d.suites()[0]) == d.bound()
}

// maxLedgerTuples keeps a search within about half a gigabyte.
const maxLedgerTuples = 60_000_000

// improve spends the steps on making the suite smaller. It stops early if ctx ends.
func (d *draft) improve(ctx context.Context, steps int64, seed uint64, progress func(done float64)) []*row {
	best := d.suites()[0]
	if steps <= 0 || len(best) <= max(d.bound(), len(d.pins)) {
		return best
	}
	total, spent := steps, int64(0)
	// stage shrinks each of the suites, and makes the results the draft's own.
	stage := func(suites [][]*row, share int64) {
		if len(suites[0]) > maxLedgerRows || len(suites[1]) > maxLedgerRows || d.size() > maxLedgerTuples {
			d.built = append(d.built, suites[0])
			return
		}
		// Weights that rise slowly suit large suites, and those that rise fast small, tight ones.
		periods := []int64{1000, 10}
		if d.size() > maxLedgerTuples/15 {
			suites, periods = suites[:1], []int64{30} // two would fight over the cache
		}
		shrunk := slices.Clone(suites)
		_ = parallel.Each(ctx, len(suites), func(i int) error { // an interruption leaves complete suites
			shrunk[i] = d.shrink(ctx, suites[i], periods[i], share, rand.New(rand.NewPCG(seed, uint64(spent)+uint64(i))), func(done float64) {
				if i == 0 {
					progress((float64(spent) + done*float64(share)) / float64(total))
				}
			})
			return nil
		})
		d.grown, d.built, spent = nil, shrunk, spent+share
	}
	s, structured := d.shape()
	if structured = structured && s.promising(); !structured {
		stage([][]*row{best, d.grown}, total)
		return d.suites()[0]
	}
	// A short search shows what structure has to beat.
	if stage([][]*row{best, d.grown}, total/10); d.optimal() {
		return d.suites()[0]
	}
	plain := d.suites()[0]
	var built [][]*row
	// Composing costs about as much again as growing, whatever the steps.
	if int64(len(plain))*d.sets() < 2*total {
		if array := composed(ctx, s, total/4, seed); array != nil {
			if rows, err := d.sow(ctx, s, array); err == nil {
				built = append(built, rows)
			}
			spent += total / 4
		}
	}
	if raced := d.race(ctx, s, len(plain)+len(plain)/20, total*4/10, seed); len(raced) > 0 {
		built, spent = append(built, raced...), spent+total*4/10
	}
	slices.SortStableFunc(built, func(a, b []*row) int { return len(a) - len(b) })
	built = append(built, plain, plain)
	if len(built[1]) > len(plain) {
		built[1] = plain
	}
	stage(built[:workers], total-spent)
	d.built = append(d.built, plain)
	return d.suites()[0]
}

// promising reports whether enough columns are of about the largest size for structure to pay.
func (s shape) promising() bool {
	return len(s.sizes) > s.t+1 && 10*s.sizes[s.t+1] >= 7*s.sizes[0] && 10*s.sizes[len(s.sizes)/4] >= 7*s.sizes[0]
}
