package oracle

// Outside is a cell of a log whose value the model lacks.
const Outside = -2

// Sets returns every choice of t parameters.
func (m Model) Sets(t int) (sets [][]int) {
	var extend func(set []int, from int)
	extend = func(set []int, from int) {
		if len(set) == t {
			sets = append(sets, append([]int{}, set...))
			return
		}
		for p := from; p < len(m.Negative); p++ {
			extend(append(set, p), p+1)
		}
	}
	extend(nil, 0)
	return sets
}

// Shares is the weight of some tuples within their parameter sets.
type Shares struct {
	// Of holds each tuple's share of its set, and Uses how many hold it.
	Of, Uses map[Tuple]float64
	// Sets counts those that have weight.
	Sets int
}

// Mean is the mean over the sets of the share that some tuples have.
func (s Shares) Mean(tuples map[Tuple]int) (mean float64) {
	for tuple := range tuples {
		if share := s.Of[tuple]; share > 0 {
			mean += share / float64(s.Sets)
		}
	}
	return mean
}

// UsageShares weighs tuples by the rows of a log, each of which stands for a count of uses.
func (m Model) UsageShares(log [][]int, counts []float64, t int) Shares {
	shares := Shares{Of: map[Tuple]float64{}, Uses: map[Tuple]float64{}}
	for _, set := range m.Sets(t) {
		uses, total := map[Tuple]float64{}, 0.0
		for row, cells := range log {
			var tuple Tuple
			blank, outside := false, false
			for _, p := range set {
				blank = blank || cells[p] == Empty
				outside = outside || cells[p] == Outside
				tuple = tuple.With(p, cells[p])
			}
			if !blank {
				total += counts[row]
			}
			if !blank && !outside && counts[row] > 0 {
				uses[tuple] += counts[row]
			}
		}
		if total > 0 {
			shares.Sets++
		}
		for tuple, n := range uses {
			shares.Uses[tuple] = n
			shares.Of[tuple] = n / total
		}
	}
	return shares
}

// ProductShares weighs the feasible tuples by the product of their values' weights, which are by parameter and value.
func ProductShares(feasible map[Tuple]int, weights [][]int) Shares {
	shares := Shares{Of: map[Tuple]float64{}}
	totals, setOf := map[Tuple]float64{}, map[Tuple]Tuple{}
	for tuple := range feasible {
		var set Tuple
		product := 1.0
		for i, p := range tuple.Parameters() {
			product *= float64(weights[p][tuple[i][1]-1])
			set = set.With(p, 0)
		}
		shares.Of[tuple] = product
		setOf[tuple] = set
		totals[set] += product
	}
	for tuple := range feasible {
		shares.Of[tuple] /= totals[setOf[tuple]]
	}
	shares.Sets = len(totals)
	return shares
}
