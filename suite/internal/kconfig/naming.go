package kconfig

import (
	"slices"
	"strings"

	"github.com/tway/tway/internal/lists"
)

// moduleSuffix marks the second feature of a tristate option. As in Kconfig's C header, X is on for y and X_MODULE for m.
const moduleSuffix = "_MODULE"

// Naming turns the name of a parameter into that of its option.
type Naming struct{ Add, Remove string }

func (n Naming) option(parameter string) string {
	return n.Add + strings.TrimPrefix(parameter, n.Remove)
}

// usualNaming is for parameters whose options no file shows.
func usualNaming(parameters []string) Naming {
	if 2*len(lists.Filter(parameters, hasPrefix)) > len(parameters) {
		return Naming{}
	}
	return Naming{Add: usualPrefix}
}

// bestNaming returns the one under which most parameters are options, and how many are.
// One naming holds for all, since FOO and CONFIG_FOO may be two options.
func bestNaming(parameters []string, isListed func(option string) bool) (Naming, int) {
	listed := func(n Naming) int {
		return len(lists.Filter(parameters, func(name string) bool { return isListed(n.option(name)) }))
	}
	best := slices.MaxFunc([]Naming{{}, {Add: usualPrefix}, {Remove: usualPrefix}}, func(a, b Naming) int { return listed(a) - listed(b) })
	return best, listed(best)
}
