package plots

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"maps"
	"slices"

	"gonum.org/v1/plot/palette/moreland"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

// maxHeatmapParameters leaves each cell room for its figure on a slide.
const maxHeatmapParameters = 16

// The looks of a heat map's cells.
const (
	blankCell = iota
	completeCell
	waivedCell
	nothingFeasibleCell
	firstShadedCell // then one for each of shadeFloors
)

// shadeFloors are the least percentages of coverage for each shade, palest first.
var shadeFloors = [...]int{90, 80, 70, 60, 50, 25, 0}

// Heatmap charts, for every two parameters, the coverage of the t-tuples that
// involve both. It is a triangle with the weakest pair at its top, in which
// waived gaps are no weakness. Of over 16 parameters it shows those in the
// weakest pairs. Two that pairs does not list are left blank.
func Heatmap(parameters []string, t int, pairs []metrics.SetCoverage) (*Chart, error) {
	const minRowsForBlankCorner = 6
	if t < 2 || len(parameters) < 2 || len(pairs) == 0 {
		return nil, errors.New("a heat map needs two parameters or more, and a strength of 2 or more")
	}
	var waived int64
	for _, pair := range pairs {
		if !isPairBelow(pair.Parameters, len(parameters)) {
			return nil, fmt.Errorf("cannot plot %v: a heat map's entry names two of its %d parameters", pair.Parameters, len(parameters))
		}
		if err := checkCount(pair.Count); err != nil {
			return nil, err
		}
		waived += pair.Waived
	}
	looks, err := heatLooks(t)
	if err != nil {
		return nil, err
	}

	shown := lists.First(weakestFirst(len(parameters), pairs), maxHeatmapParameters)
	names := shortNames(pick(parameters, shown))
	g := grid{rows: names[1:], columns: names[:len(names)-1], looks: looks}
	g.cells = make([]cell, len(g.rows)*len(g.columns))
	for _, pair := range pairs {
		a, b := slices.Index(shown, pair.Parameters[0]), slices.Index(shown, pair.Parameters[1])
		if min(a, b) >= 0 {
			row, column := max(a, b)-1, min(a, b)
			g.cells[row*len(g.columns)+column] = heatCell(pair)
		}
	}
	g.cornerIsBlank = len(g.rows) >= minRowsForBlankCorner
	g.legend = slices.Clone(looks[firstShadedCell:])
	slices.Reverse(g.legend)
	g.legend = slices.Concat(g.legend, looks[completeCell:waivedCell], g.inUse(waivedCell, nothingFeasibleCell))

	subtitle := "Covered / feasible " + words.Tuples(t) + " of each two parameters, weakest first"
	if len(shown) < len(parameters) {
		subtitle += "; the weakest " + words.OutOf(len(shown), len(parameters)) + " parameters"
	}
	if t == 2 {
		subtitle += waivedClause(waived)
	} else if waived > 0 {
		subtitle += "; some are waived" // each is in several cells, so their sum is no count
	}
	return &Chart{Title: "Coverage of " + words.Tuples(t) + " by parameter", Subtitle: subtitle, body: g}, nil
}

func isPairBelow(set []int, parameters int) bool {
	return len(set) == 2 && set[0] != set[1] && slices.Min(set) >= 0 && slices.Max(set) < parameters
}

// weakestFirst orders parameters by the weakest pair that each is in, so that the two of that pair stay together.
func weakestFirst(parameters int, pairs []metrics.SetCoverage) []int {
	compare := func(i, j int) int {
		a, b := pairs[i].Owed(), pairs[j].Owed()
		return cmp.Or(cmp.Compare(a.Ratio(), b.Ratio()), cmp.Compare(b.Missing(), a.Missing()), cmp.Compare(i, j))
	}
	weakest := map[int]int{} // by parameter, an index of pairs
	gaps := make([]int64, parameters)
	for i, pair := range pairs {
		for _, p := range pair.Parameters {
			if j, found := weakest[p]; !found || compare(i, j) < 0 {
				weakest[p] = i
			}
			gaps[p] += pair.Owed().Missing()
		}
	}
	listed := slices.SortedFunc(maps.Keys(weakest), func(p, q int) int {
		return cmp.Or(compare(weakest[p], weakest[q]), cmp.Compare(gaps[q], gaps[p]), cmp.Compare(p, q))
	})
	isUnlisted := func(p int) bool { return !slices.Contains(listed, p) }
	return append(listed, lists.Filter(lists.UpTo(parameters), isUnlisted)...)
}

func heatLooks(t int) ([]look, error) {
	// Lightness rises evenly from shade to shade, so that their order shows in grey too.
	shades, err := moreland.NewLuminance([]color.Color{rgb(0x7F2704), rgb(0xCC4C02), rgb(0xFE9929), rgb(0xFED976), rgb(0xFFF3BF)})
	if err != nil {
		return nil, err
	}
	shades.SetMax(float64(len(shadeFloors) - 1))
	darkestFirst := shades.Palette(len(shadeFloors)).Colors()
	looks := []look{
		blankCell:           {colour: white},
		completeCell:        {name: "complete", colour: rgb(0xEAF2F8)},
		waivedCell:          {name: "all gaps waived", colour: waivedLook.colour},
		nothingFeasibleCell: {name: "no feasible " + words.Tuples(t), colour: infeasibleLook.colour, mark: infeasibleLook.mark},
	}
	ceiling := 100
	for i, floor := range shadeFloors {
		colour := toRGBA(darkestFirst[len(shadeFloors)-1-i])
		looks = append(looks, look{name: fmt.Sprintf("%d–%d.9%%", floor, ceiling-1), colour: colour})
		ceiling = floor
	}
	return looks, nil
}

func heatCell(pair metrics.SetCoverage) cell {
	c := cell{figure: pair.Percent(), note: fraction(pair.Count)}
	switch {
	case pair.Feasible == 0:
		return cell{look: nothingFeasibleCell}
	case pair.Missing() == 0:
		return cell{look: completeCell, figure: "100%", note: c.note, quiet: true}
	case pair.Owed().Missing() == 0:
		c.look = waivedCell
	default:
		percent := 100 * float64(pair.Covered) / float64(pair.Feasible)
		c.look = firstShadedCell + slices.IndexFunc(shadeFloors[:], func(floor int) bool { return percent >= float64(floor) })
	}
	return c
}
