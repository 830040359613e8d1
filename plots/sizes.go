package plots

import (
	"errors"
	"slices"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
)

// Neutral is the Colour of a Size that no Line shares.
const Neutral = -1

// Size is one bar of a Sizes chart.
type Size struct {
	// Neighbours with the same Group stand under its name.
	Group, Name string
	Tests       int
	// Colour is as for a Line, or Neutral.
	Colour int
}

// Sizes charts numbers of tests as bars. It holds up to 30.
func Sizes(title, subtitle string, sizes []Size) (*Chart, error) {
	const maxSizes = 30
	isNegative := func(s Size) bool { return s.Tests < 0 || s.Colour < Neutral }
	if len(sizes) == 0 || slices.ContainsFunc(sizes, isNegative) {
		return nil, errors.New("there is no size to plot, or one is negative")
	}
	if err := checkLimit(len(sizes), maxSizes, "size"); err != nil {
		return nil, err
	}
	names := shortNames(lists.Map(sizes, func(s Size) string { return s.Name }))
	var groups []barGroup
	most := 0
	for i, s := range sizes {
		if i == 0 || s.Group != sizes[i-1].Group {
			groups = append(groups, barGroup{name: heading(s.Group)})
		}
		b := bar{name: names[i], length: float64(s.Tests), note: words.Number(s.Tests), look: look{colour: midGrey}}
		if s.Colour != Neutral {
			b.look.colour = seriesColours[s.Colour%maxSuites]
		}
		last := &groups[len(groups)-1]
		last.bars = append(last.bars, b)
		most = max(most, s.Tests)
	}
	chart := barChart{x: countAxis(testsTitle, most, wideAxisSteps), columns: flow(groups, 1)}
	return &Chart{Title: title, Subtitle: subtitle, body: chart}, nil
}
