package covering

import "context"

// search is a suite that can lose a row and be mended by small moves.
type search interface {
	complete() bool
	// keep records the rows as the best so far, less the one dropped if any, and counts them.
	keep(dropped int) int
	// dropWeakest returns the row that it dropped, or -1 if none may go.
	dropWeakest() int
	move()
	spent() int64
}

// descend drops a row and moves until all is covered again, over and over. It
// stops at the lower bound, when the steps are spent, or when ctx ends.
func descend(ctx context.Context, s search, bound int, steps int64, progress func(done float64)) {
	for dropped, check := -1, int64(0); ; {
		if !s.complete() {
			s.move()
		} else if s.keep(dropped) <= bound {
			return
		} else if dropped = s.dropWeakest(); dropped < 0 {
			return
		}
		if work := s.spent(); work >= check && !s.complete() {
			if work >= steps || ctx.Err() != nil {
				return
			}
			check = work + 500_000
			progress(float64(work) / float64(steps))
		}
	}
}
