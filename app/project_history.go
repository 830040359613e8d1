package app

import (
	"path/filepath"
	"slices"

	"github.com/tway/tway/internal/lists"
)

// EarlierProject is a copy of a project as it once was, such as a checkout of a pull request's base.
type EarlierProject struct {
	// Files holds, by the name of a suite, its files in the copy. A suite that had none has no entry.
	Files map[string][]string
	// HasOwnFile is set if the copy has a project file. Without one, no suite is known to have vanished.
	HasOwnFile bool
	// Vanished are the copy's suites that the project no longer has.
	Vanished []ProjectSuite
}

// In finds the project's suites in an earlier copy of its folder. It is nil if the folder is no such copy.
// A copy that has no project file of its own is taken to have the same suites, in the same places.
func (p *Project) In(folder string) (*EarlierProject, error) {
	ownFile := filepath.Join(folder, ProjectFile)
	copied := &Project{Path: ownFile, Suites: p.movedTo(folder)}
	if exists(ownFile) {
		var err error
		if copied, err = ReadProject(ownFile); err != nil {
			return nil, err
		}
	}
	left := lists.Filter(copied.Suites, func(s ProjectSuite) bool { return len(s.existingFiles()) > 0 })
	if len(left) == 0 && !exists(ownFile) {
		return nil, nil
	}
	earlier := &EarlierProject{HasOwnFile: exists(ownFile), Files: map[string][]string{}}
	haveOneName := func(now, then ProjectSuite) bool { return now.Name == then.Name }
	// A suite that has merely been renamed has the same files.
	for _, areSame := range []func(now, then ProjectSuite) bool{haveOneName, haveSameTests} {
		for _, now := range p.movedTo(folder) {
			at := slices.IndexFunc(left, func(then ProjectSuite) bool { return areSame(now, then) })
			if at >= 0 && earlier.Files[now.Name] == nil {
				earlier.Files[now.Name] = left[at].existingFiles()
				left = slices.Delete(left, at, at+1)
			}
		}
	}
	earlier.Vanished = left
	return earlier, nil
}

// movedTo returns the suites, with only their files and group, as if the project's folder were another.
func (p *Project) movedTo(folder string) []ProjectSuite {
	return lists.Map(p.Suites, func(s ProjectSuite) ProjectSuite {
		files, _ := s.Setting(FilesKey)
		files.Values = resolvePaths(folder, files.written)
		group, _ := s.Setting(groupKey)
		return ProjectSuite{Name: s.Name, Settings: []Setting{files, group}}
	})
}

const groupKey = "group"

func haveSameTests(a, b ProjectSuite) bool {
	return slices.Equal(a.Values(FilesKey), b.Values(FilesKey)) && slices.Equal(a.Values(groupKey), b.Values(groupKey))
}

func (s *ProjectSuite) existingFiles() []string { return lists.Filter(s.Values(FilesKey), exists) }
