package suite

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
)

// IsEmpty reports whether the group was read, and has no test.
func (g *Group) IsEmpty() bool { return g.Rows == 0 && errors.Is(g.Err, ErrNoTests) }

// Successors returns for each earlier group the index of the later one that is the same suite, or -1 if it has vanished.
//
// Groups are the same by their file within its folder and their title. Lines do not count, since
// they move. Columns alone do not either, since another function with the same ones fills no gap.
func Successors(earlier, later *Collection) []int {
	successors := slices.Repeat([]int{-1}, len(earlier.Groups))
	if earlier.isOneFile() && later.isOneFile() && !areOtherBehaviours(earlier.Groups[0], later.Groups[0]) {
		successors[0] = 0
		return successors
	}
	before, after := earlier.lineages(), later.lineages()
	taken := make([]bool, len(after))
	for _, likeness := range likenesses(earlier) {
		candidates := map[lineage][]int{}
		for j, id := range after {
			if key := likeness(id); !taken[j] && key != (lineage{}) {
				candidates[key] = append(candidates[key], j)
			}
		}
		for i, id := range before {
			if key := likeness(id); successors[i] < 0 && len(candidates[key]) > 0 {
				successors[i] = candidates[key][0]
				candidates[key] = candidates[key][1:]
				taken[successors[i]] = true
			}
		}
	}
	return successors
}

func (c *Collection) isOneFile() bool { return len(c.Groups) == 1 && !c.Searched }

func areOtherBehaviours(a, b *Group) bool {
	isTitled := func(g *Group) bool { return g.parts[0].Behaviour != "" && len(g.Titles) > 0 }
	isShared := func(title string) bool { return slices.Contains(b.Titles, title) }
	return isTitled(a) && isTitled(b) && !slices.ContainsFunc(a.Titles, isShared)
}

// lineage is what stays the same as a suite changes.
type lineage struct {
	// path is from the folder that was searched. It is empty for a file that was named, or a test run, whose files are named at will.
	path, title, columns string
}

// likenesses are the parts of a lineage that may settle a match, the surest first. A zero one matches nothing.
func likenesses(earlier *Collection) []func(lineage) lineage {
	all := []func(lineage) lineage{
		func(id lineage) lineage { return id },
		func(id lineage) lineage { return lineage{path: id.path, title: id.title} },
		// The file has moved.
		func(id lineage) lineage {
			id.path = filepath.Base(id.path)
			return id
		},
	}
	if earlier.Searched {
		return all
	}
	// The baseline is a copy of one file of a folder, under any name.
	return append(all, func(id lineage) lineage { return lineage{title: id.title, columns: id.columns} })
}

func (c *Collection) lineages() []lineage {
	return lists.Map(c.Groups, func(g *Group) lineage {
		names := lists.Map(g.Columns, func(name string) string { return words.Letters(name, false) })
		slices.Sort(names)
		first := g.parts[0]
		id := lineage{title: first.Title, columns: strings.Join(names, "\x00")}
		if first.format == nil || !first.format.isRun {
			id.path = c.pathInFolder(first.File)
		}
		return id
	})
}

// pathInFolder is "" for a file that is in none of the paths that were read.
func (c *Collection) pathInFolder(file string) string {
	for _, folder := range c.paths {
		if path, isBelow := pathBelow(folder, file); isBelow {
			return path
		}
	}
	return ""
}
