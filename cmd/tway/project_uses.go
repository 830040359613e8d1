package main

import (
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/suite"
)

// projectUse says what a command takes from a suite of a project.
type projectUse struct {
	// operands stand in for those after the leading ones. Without them, the command takes a suite only by --suite.
	operands func(app.ProjectSuite) ([]string, error)
	leading  int
	// ownInput lists the flags that name the command's input in the place of operands.
	ownInput []string
	// keys are those that it takes besides the commonKeys. The same name means other things to other commands.
	keys []string
	// adapt, if set, changes the settings to suit the command.
	adapt func(p *projectSettings, suite app.ProjectSuite, typed *flags)
	// help tells the user what stands in for the operands.
	help string
}

const (
	pickedSuite   = "the suite of " + app.ProjectFile + ", or the one that --suite names."
	takesSuite    = "With no SUITE, it takes " + pickedSuite
	takesAll      = "With no SUITE, it takes every suite of " + app.ProjectFile + ", or those that --suite names."
	takesModel    = "With no MODEL, it takes that of " + pickedSuite
	takesInput    = "With no input, it takes " + pickedSuite
	takesBaseline = "With no operand, it takes the baseline and " + pickedSuite
	takesReleases = "With no operand, it takes the releases of " + pickedSuite
	takesToExtend = "With no MODEL, it extends " + pickedSuite
	takesBoth     = "With no operand, it takes the model and " + pickedSuite
	takesEvents   = "With no events, it takes the model of " + pickedSuite
)

// Every command takes the keys of these categories, and these further ones, if it has the flag.
var (
	commonCategories = []string{modelCategory, columnCategory, fileCategory, waiverCategory}
	commonKeys       = []string{"model", "no-limit", "effort", "seed", "minutes-per-test"}
)

// projectUses are by the whole name of the command.
var projectUses = map[string]projectUse{
	"tway audit":    {operands: filesOf, help: takesAll, keys: []string{"strength", "min", "baseline", "margin", "confidence", "usage", "weight", "weighted"}},
	"tway report":   {operands: filesOf, help: takesAll, keys: []string{"title", "label", "prepared-by", "trend", "usage", "weight", "weighted"}},
	"tway gaps":     {operands: filesOf, help: takesSuite, keys: []string{"strength"}, adapt: keepOneStrength},
	"tway reduce":   {operands: filesOf, help: takesSuite, keys: []string{"strength"}, adapt: keepOneStrength},
	"tway diff":     {operands: baselineAndFileOf, help: takesBaseline, keys: []string{"strength"}, adapt: keepOneStrength},
	"tway trend":    {operands: releasesOf, help: takesReleases, keys: []string{"strength"}},
	"tway plot":     {operands: filesOf, help: takesSuite, leading: 1},
	"tway show":     {operands: filesOf, help: takesSuite},
	"tway infer":    {operands: filesOf, help: takesSuite},
	"tway diagnose": {operands: filesOf, help: takesSuite},
	"tway sample":   {operands: filesOf, help: takesInput, ownInput: []string{"model"}},
	"tway estimate": {operands: filesOf, help: takesInput, ownInput: []string{"tests", "failures"}},
	"tway size":     {},
	"tway check":    {operands: modelOf, help: takesModel},
	"tway generate": {operands: modelOrFilesOf, help: takesToExtend, ownInput: []string{"model-of-suite"}, keys: []string{"strength"}, adapt: extendSuite},
	"tway compare":  {operands: modelAndFilesOf, help: takesBoth, keys: []string{"usage", "weight", "weighted"}},

	"tway sequence audit":    {operands: filesOf, help: takesSuite},
	"tway sequence generate": {operands: modelOf, help: takesEvents, ownInput: []string{"events"}},
}

func (use projectUse) takes(flag cli.Flag) bool {
	name := flagName(flag)
	return slices.Contains(commonCategories, flagCategory(flag)) || slices.Contains(commonKeys, name) || slices.Contains(use.keys, name)
}

// lacksInput reports whether the command line leaves the input to a project.
func (use projectUse) lacksInput(typed *flags) bool {
	return use.operands != nil && typed.c.NArg() == use.leading && !slices.ContainsFunc(use.ownInput, typed.given)
}

func filesOf(s app.ProjectSuite) ([]string, error) { return s.Values(app.FilesKey), nil }

// modelOf knows that a CI matrix is its own model.
func modelOf(s app.ProjectSuite) ([]string, error) {
	if model := s.Values("model"); model != nil {
		return model, nil
	}
	files := s.Values(app.FilesKey)
	if isMatrix, _ := suite.IsMatrixFile(files[0]); isMatrix && len(files) == 1 {
		return files, nil
	}
	return nil, errors.New("has no model; tway infer drafts one")
}

// modelOrFilesOf goes with extendSuite, which says which it is.
func modelOrFilesOf(s app.ProjectSuite) ([]string, error) {
	if model := s.Values("model"); model != nil {
		return model, nil
	}
	return filesOf(s)
}

func modelAndFilesOf(s app.ProjectSuite) ([]string, error) {
	model, err := modelOf(s)
	return slices.Concat(model, s.Values(app.FilesKey)), err
}

func baselineAndFileOf(s app.ProjectSuite) ([]string, error) {
	paths := slices.Concat(s.Values("baseline"), s.Values(app.FilesKey))
	if len(paths) != 2 || s.Values("baseline") == nil {
		return nil, errors.New("needs one baseline and one file or folder for this; or name the two suites")
	}
	return paths, nil
}

func releasesOf(s app.ProjectSuite) ([]string, error) {
	earlier, files := s.Values("trend"), s.Values(app.FilesKey)
	if earlier == nil {
		earlier = s.Values("baseline")
	}
	if earlier == nil || len(files) != 1 {
		return nil, errors.New(`needs its earlier releases, as in trend = ["1.0.csv", "1.1.csv"], and one file or folder for this; or name the releases`)
	}
	return append(slices.DeleteFunc(slices.Clone(earlier), func(path string) bool { return path == files[0] }), files[0]), nil
}

// extendSuite has generate close the suite's gaps, unless the user names the tests to keep.
func extendSuite(p *projectSettings, s app.ProjectSuite, typed *flags) {
	keepOneStrength(p, s, typed)
	if s.Values("model") == nil && typed.c.NArg() == 0 {
		p.byFlag["model-of-suite"] = app.Setting{Values: []string{"true"}}
	}
	if !typed.given("extend") && !typed.given("update") {
		p.byFlag["extend"], _ = s.Setting(app.FilesKey)
	}
}
