package words

import (
	"path"
	"path/filepath"
	"strings"
)

// ShortPaths gives each path its file's name, with only as many folders as
// tell it from the other paths. An item may be a List of paths, as the name of
// a suite of several files is.
func ShortPaths(paths []string) []string {
	const separator = ", "
	sharers := map[string]int{} // how many different paths have each ending
	seen := map[string]bool{}
	for p := range strings.SplitSeq(strings.Join(paths, separator), separator) {
		all := endings(p)
		if whole := all[len(all)-1]; !seen[whole] {
			seen[whole] = true
			for _, ending := range all {
				sharers[ending]++
			}
		}
	}
	short := make([]string, len(paths))
	for i, list := range paths {
		var names []string
		for p := range strings.SplitSeq(list, separator) {
			all := endings(p)
			for len(all) > 1 && sharers[all[0]] > 1 {
				all = all[1:]
			}
			names = append(names, all[0])
		}
		short[i] = strings.Join(names, separator)
	}
	return short
}

// ShortPath is ShortPaths for a path that stands alone.
func ShortPath(p string) string { return ShortPaths([]string{p})[0] }

// endings lists a path's last element, its last two, and so on to the whole.
func endings(p string) (all []string) {
	if p != "" {
		p = path.Clean(filepath.ToSlash(p))
	}
	for i := len(p) - 2; i >= 0; i-- {
		if p[i] == '/' {
			all = append(all, p[i+1:])
		}
	}
	return append(all, p)
}
