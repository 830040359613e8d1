package main

import (
	"fmt"

	"github.com/tway/tway/app"
	"github.com/tway/tway/internal/lists"
)

// withEarlierProject reads a typed --baseline that is an earlier copy of the project's folder. Each suite
// then has its own earlier files for a baseline, and each that has vanished gets a reader of its own.
func withEarlierProject(project *app.Project, all []*flags, typed *flags) ([]*flags, error) {
	folders := typed.list("baseline")
	if len(folders) != 1 || typed.c.NArg() > 0 {
		return all, nil
	}
	earlier, err := project.In(folders[0])
	switch {
	case err != nil:
		return nil, err
	case earlier == nil && len(all) > 1:
		return nil, fmt.Errorf("--baseline %s is no earlier copy of the folder of %s; name one that is, or pick one suite with --suite NAME", folders[0], project.Path)
	case earlier == nil:
		return all, nil
	}
	var waivers []string
	for _, f := range all {
		files := earlier.Files[f.project.name]
		f.project.byFlag["baseline"] = app.Setting{Key: "baseline", Values: files}
		if files == nil {
			f.project.warnings = []string{fmt.Sprintf("%s has no files in %s, and so no baseline", f.project.name, folders[0])}
		}
		waivers = append(waivers, f.list("waivers")...)
	}
	if typed.given("suite") {
		return all, nil
	}
	if !earlier.HasOwnFile {
		first := all[0].project
		first.warnings = append(first.warnings, fmt.Sprintf("%s has no %s, so only the suites that are listed today are compared", folders[0], app.ProjectFile))
	}
	for _, suite := range earlier.Vanished {
		// It is read as it was then, but only today's waivers can accept its loss.
		settings, err := projectUse{}.settings(project, suite, typed)
		if err != nil {
			return nil, err
		}
		settings.vanished = true
		settings.byFlag["baseline"] = app.Setting{Key: "baseline", Values: suite.Values(app.FilesKey)}
		settings.byFlag["waivers"] = app.Setting{Key: "waivers", Values: lists.Ascending(waivers)}
		if asOf, isSet := all[0].setting("as-of"); isSet {
			settings.byFlag["as-of"] = asOf
		} else {
			delete(settings.byFlag, "as-of")
		}
		all = append(all, &flags{c: typed.c, project: settings})
	}
	return all, nil
}
