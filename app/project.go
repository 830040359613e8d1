package app

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
)

// ProjectFile is the name of the file that lists a project's suites.
const ProjectFile = "tway.toml"

// FilesKey is the key of a suite's own files. Every other key is the long name of an option.
const FilesKey = "files"

// pathKeys are those whose values are paths, which start from the project's folder.
var pathKeys = []string{FilesKey, "model", "waivers", "baseline", "trend", "usage"}

// Project is the suites of a project file, in its order.
type Project struct {
	Path   string
	Suites []ProjectSuite
}

// ProjectSuite is one suite with its settings, which include those that the file gives to all.
type ProjectSuite struct {
	Name     string
	Settings []Setting
}

// Setting is a key of a project file. Numbers, dates and true or false are texts, as they are written.
type Setting struct {
	Key    string
	Values []string
	// Place is such as "tway.toml:4".
	Place string

	// written holds paths as the file has them.
	written []string
}

// ErrNoProject is the error of a folder that has no project file, in it or above it.
var ErrNoProject = errors.New("there is no " + ProjectFile + " in this folder or above it")

// FindProject reads the project file in a folder, or else in the nearest one above it.
func FindProject(folder string) (*Project, error) {
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	// ".." leads out of where a link points to, so the way up must be that of the real folder.
	if absolute, err = filepath.EvalSymlinks(absolute); err != nil {
		return nil, err
	}
	for {
		path := filepath.Join(folder, ProjectFile)
		if _, err := os.Stat(path); err == nil {
			return ReadProject(path)
		}
		if filepath.Dir(absolute) == absolute {
			return nil, ErrNoProject
		}
		absolute = filepath.Dir(absolute)
		folder = filepath.Join(folder, "..")
	}
}

// ReadProject reads a project file. The paths in the result can be opened from the working folder.
func ReadProject(path string) (*Project, error) {
	file, err := parseProjectFile(path)
	if err != nil {
		return nil, err
	}
	project := &Project{Path: path}
	for _, s := range file.suites {
		for _, setting := range file.shared {
			if _, overruled := s.Setting(setting.Key); !overruled {
				s.Settings = append(s.Settings, setting)
			}
		}
		for i, setting := range s.Settings {
			if slices.Contains(pathKeys, setting.Key) {
				s.Settings[i].written = setting.Values
				s.Settings[i].Values = resolvePaths(filepath.Dir(path), setting.Values)
			}
		}
		project.Suites = append(project.Suites, *s)
	}
	if len(project.Suites) == 0 {
		return nil, fmt.Errorf("%s lists no suite; give each a table such as [suites.checkout]", path)
	}
	return project, nil
}

// resolvePaths expands patterns, as a shell would. One that matches nothing stays, so that it is reported as missing.
func resolvePaths(folder string, paths []string) (resolved []string) {
	for _, written := range paths {
		path := filepath.FromSlash(written)
		if path != "" && !filepath.IsAbs(path) {
			path = filepath.Join(folder, path)
		}
		if path == "-" { // a file of that name, since a project cannot name standard input
			path = "." + string(filepath.Separator) + path
		}
		matches, _ := filepath.Glob(path)
		if _, err := os.Stat(path); err == nil || len(matches) == 0 {
			matches = []string{path}
		}
		resolved = append(resolved, matches...)
	}
	return resolved
}

// Setting returns the suite's setting of a key.
func (s *ProjectSuite) Setting(key string) (Setting, bool) {
	i := slices.IndexFunc(s.Settings, func(setting Setting) bool { return setting.Key == key })
	if i < 0 {
		return Setting{}, false
	}
	return s.Settings[i], true
}

// Values returns those of a key, or nil.
func (s *ProjectSuite) Values(key string) []string {
	setting, _ := s.Setting(key)
	return setting.Values
}

// Check refuses a key that is not among the program's options, and a suite with no files.
func (p *Project) Check(options []string) error {
	known := append([]string{FilesKey}, options...)
	var problems []string
	for _, s := range p.Suites {
		for _, setting := range s.Settings {
			if !slices.Contains(known, setting.Key) {
				problems = append(problems, fmt.Sprintf("%s: no key named %s; %s", setting.Place, words.Quote(setting.Key), words.Suggest(setting.Key, known)))
			}
		}
	}
	if problems != nil {
		return errors.New(strings.Join(lists.Ascending(problems), "\n"))
	}
	for _, s := range p.Suites {
		if len(s.Values(FilesKey)) == 0 {
			return fmt.Errorf(`%s: the suite %s has no files; list them as in files = ["tests/legacy.csv"]`, p.Path, words.Quote(s.Name))
		}
	}
	return nil
}

// Names lists the suites.
func (p *Project) Names() []string {
	return lists.Map(p.Suites, func(s ProjectSuite) string { return s.Name })
}

// Suite returns the suite with a name.
func (p *Project) Suite(name string) (ProjectSuite, error) {
	names := p.Names()
	i := slices.Index(names, name)
	if i < 0 {
		return ProjectSuite{}, fmt.Errorf("%s has no suite named %s; %s", p.Path, words.Quote(name), words.Suggest(name, names))
	}
	return p.Suites[i], nil
}
