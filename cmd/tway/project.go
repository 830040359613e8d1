package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
)

// A project's settings stand in for the flags and operands that the user has not typed.

const projectCategory = "Using " + app.ProjectFile + ":"

func projectFlags() []cli.Flag {
	return []cli.Flag{
		listFlag("suite", projectCategory, "take the files and options of the suite with this `NAME` (default: without operands, all)"),
		listFlag("without", projectCategory, "leave out its `KEYS`, such as baseline"),
	}
}

// projectSettings is what one suite of a project gives one command.
type projectSettings struct {
	// project is the path of its file, and name that of the suite.
	project, name string
	byFlag        map[string]app.Setting
	// operands are nil where the user has typed their own.
	operands []string
	// vanished is set for a suite that only the baseline has.
	vanished bool
	// warnings tell of what has no baseline.
	warnings []string
}

// readFlags returns a reader of the command's flags for each suite of the project that it is to work on.
// Where the command line names its own input, that is one reader with no project.
func (s *session) readFlags(c *cli.Context) ([]*flags, error) {
	typed := &flags{c: c}
	use, usesProjects := projectUses[c.Command.HelpName]
	if !usesProjects || !typed.given("suite") && !use.lacksInput(typed) {
		if typed.given("without") {
			return nil, errors.New("--without is for a suite of a project; name one with --suite")
		}
		return []*flags{typed}, nil
	}
	project, err := app.FindProject(".")
	if errors.Is(err, app.ErrNoProject) && !typed.given("suite") {
		return []*flags{typed}, nil
	}
	if errors.Is(err, app.ErrNoProject) {
		return nil, fmt.Errorf("%w; tway init writes one", err)
	}
	if err != nil {
		return nil, err
	}
	suites, err := pickSuites(project, projectOptions(s.program()), typed)
	if err != nil {
		return nil, err
	}
	var all []*flags
	for _, suite := range suites {
		f := &flags{c: c}
		if f.project, err = use.settings(project, suite, typed); err != nil {
			return nil, err
		}
		all = append(all, f)
	}
	return withEarlierProject(project, all, typed)
}

// pickSuites checks the whole project, so that a mistake shows whichever suite is asked for.
func pickSuites(project *app.Project, options []cli.Flag, typed *flags) ([]app.ProjectSuite, error) {
	keys := lists.Map(options, flagName)
	if err := project.Check(keys); err != nil {
		return nil, err
	}
	for _, suite := range project.Suites {
		for _, setting := range suite.Settings {
			if i := slices.Index(keys, setting.Key); i >= 0 {
				typed.check(checkSetting(options[i], setting))
			}
		}
	}
	for _, key := range typed.items("without") {
		if !slices.Contains(keys, key) {
			typed.fail("--without: no key named %s; %s", words.Quote(key), words.Suggest(key, keys))
		}
	}
	suites := project.Suites
	if typed.given("suite") {
		suites = nil
	}
	for _, name := range typed.list("suite") {
		suite, err := project.Suite(name)
		typed.check(err)
		suites = append(suites, suite)
	}
	return suites, typed.err()
}

func flagCategory(flag cli.Flag) string { return flag.(cli.CategorizableFlag).GetCategory() }

// projectOptions are the flags that may be keys: those of audit and report, less any on what is written and where.
// So a project file that comes with someone else's repository can make no command replace a file.
func projectOptions(program *cli.App) []cli.Flag {
	var options []cli.Flag
	for _, name := range []string{"audit", "report"} {
		command := program.Command(name)
		use := projectUses["tway "+name]
		for _, flag := range command.Flags {
			isListed := slices.ContainsFunc(options, func(listed cli.Flag) bool { return flagName(listed) == flagName(flag) })
			if use.takes(flag) && !isListed {
				options = append(options, flag)
			}
		}
	}
	return options
}

// checkSetting refuses a list for a flag with one value, and anything but true or false for a switch.
func checkSetting(flag cli.Flag, setting app.Setting) error {
	_, isList := flag.(*cli.StringSliceFlag)
	_, isSwitch := flag.(*cli.BoolFlag)
	switch {
	case !isList && len(setting.Values) != 1:
		return fmt.Errorf("%s: %s takes one value, not a list of %d", setting.Place, setting.Key, len(setting.Values))
	case isSwitch && setting.Values[0] != "true" && setting.Values[0] != "false":
		return fmt.Errorf("%s: %s takes true or false, not %s", setting.Place, setting.Key, words.Quote(setting.Values[0]))
	}
	return nil
}

// settings returns what a suite gives the command, beside the flags that were typed.
func (use projectUse) settings(project *app.Project, suite app.ProjectSuite, typed *flags) (*projectSettings, error) {
	isLeftOut := func(s app.Setting) bool { return slices.Contains(typed.items("without"), s.Key) }
	suite.Settings = slices.DeleteFunc(slices.Clone(suite.Settings), isLeftOut)
	p := &projectSettings{project: project.Path, name: suite.Name, byFlag: map[string]app.Setting{}}
	for _, flag := range typed.c.Command.Flags {
		name := flagName(flag)
		setting, isSet := suite.Setting(name)
		isOff := len(setting.Values) == 0 || !flag.(cli.DocGenerationFlag).TakesValue() && setting.Values[0] == "false"
		if isSet && !isOff && use.takes(flag) && !typed.given(name) {
			p.byFlag[name] = setting
		}
	}
	if use.adapt != nil {
		use.adapt(p, suite, typed)
	}
	if use.operands == nil || typed.c.NArg() > use.leading {
		return p, nil
	}
	operands, err := use.operands(suite)
	if err != nil {
		return nil, fmt.Errorf("%s: the suite %s %w", project.Path, words.Quote(suite.Name), err)
	}
	p.operands = slices.Concat(typed.c.Args().Slice(), operands)
	return p, nil
}

// keepOneStrength is for a command that takes one: of several, the lowest above 1, whose gaps an audit points to first.
func keepOneStrength(p *projectSettings, _ app.ProjectSuite, typed *flags) {
	setting, isSet := p.byFlag["strength"]
	strengths := (&flags{c: typed.c, project: p}).strengths()
	if !isSet || len(strengths) < 2 {
		return
	}
	if strengths[0] == 1 {
		strengths = strengths[1:]
	}
	setting.Values = []string{strconv.Itoa(strengths[0])}
	p.byFlag["strength"] = setting
}

// errSeveralSuites is the error of work on one suite in a project that has several.
func errSeveralSuites(all []*flags) error {
	names := lists.Map(all, func(f *flags) string { return f.project.name })
	return fmt.Errorf("this takes one suite of %s; pick it with --suite NAME, among %s", all[0].project.project, words.QuotedList(names))
}
