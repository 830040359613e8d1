package metrics

import (
	"math/rand/v2"
	"sort"

	"github.com/tway/tway/model"
)

// tupleUrn draws uniformly from the tuples of some layers, feasible or not. A
// parameter set's chance is thus in proportion to the product of its sizes.
//
// The number of j-tuples among the first i parameters is an elementary symmetric
// polynomial of their sizes. The table of these gives the chance of each parameter
// to be the last of a tuple, and then of each earlier one to be the last of the rest.
type tupleUrn struct {
	values [][]model.Code // by parameter: those to draw from
	layers []urnLayer
	ends   []float64 // by layer: the number of tuples in it and those before it
}

type urnLayer struct {
	model.Layer
	// within[j][i] is the number of j-tuples among the layer's first i parameters.
	// It may exceed any integer type, and rounding moves a chance by only about 10^-13.
	within [][]float64
}

func newTupleUrn(values [][]model.Code, layers []model.Layer) *tupleUrn {
	urn := &tupleUrn{values: values}
	total := 0.0
	for _, layer := range layers {
		within := make([][]float64, layer.Strength+1)
		for j := range within {
			within[j] = make([]float64, len(layer.Parameters)+1)
		}
		within[0][0] = 1
		for i, p := range layer.Parameters {
			within[0][i+1] = 1
			for j := 1; j <= layer.Strength; j++ {
				// The conversion forbids a fused multiply-add, which would round otherwise on some machines.
				endingHere := float64(within[j-1][i] * float64(len(values[p])))
				within[j][i+1] = within[j][i] + endingHere
			}
		}
		total += within[layer.Strength][len(layer.Parameters)]
		urn.layers = append(urn.layers, urnLayer{Layer: layer, within: within})
		urn.ends = append(urn.ends, total)
	}
	return urn
}

// drawnTuple is a tuple with its parameters.
type drawnTuple struct {
	tuple model.Tuple
	set   []int
}

// draw writes a random tuple into d. It is false if the layer that the tuple came from
// does not own it. The caller then draws again, so that overlapping layers favour no tuple.
func (u *tupleUrn) draw(random *rand.Rand, d *drawnTuple) (owned bool) {
	layer := &u.layers[drawIndex(random, u.ends)]
	d.tuple = append(d.tuple[:0], make(model.Tuple, layer.Strength)...)
	d.set = append(d.set[:0], make([]int, layer.Strength)...)
	candidates := len(layer.Parameters)
	for j := layer.Strength; j > 0; j-- {
		last := drawIndex(random, layer.within[j][1:candidates+1])
		p := layer.Parameters[last]
		d.set[j-1] = p
		d.tuple[j-1] = model.Choice{Parameter: p, Value: u.values[p][random.IntN(len(u.values[p]))]}
		candidates = last
	}
	return layer.Owns(d.set)
}

// drawIndex draws an index in proportion to its weight, given the running sums of the weights.
func drawIndex(random *rand.Rand, sums []float64) int {
	// The point is above 0, so that no index of weight 0 is drawn.
	point := (1 - random.Float64()) * sums[len(sums)-1]
	return sort.SearchFloat64s(sums, point)
}
