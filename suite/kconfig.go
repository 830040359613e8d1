package suite

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/kconfig"
)

// A Kconfig file is one test, so the files of a folder, or those that are named together, are one table.

// Absent is what it means that a Kconfig file does not list an option.
type Absent = kconfig.Absent

// The meanings. With none given, each file's heading or name must settle it.
const (
	AbsentOff     = kconfig.AbsentOff
	AbsentUnknown = kconfig.AbsentUnknown
)

// configFolder is the files in and below a folder.
type configFolder struct {
	configs []string
	others  []coded.LeftOut
	// strangers counts the others that speak against a folder of configurations.
	strangers int
}

// isBackup recognises what Kconfig, patch and editors leave beside a file.
func isBackup(name string) bool {
	return strings.HasSuffix(name, "~") || slices.Contains([]string{".old", ".orig", ".bak"}, extensionOf(name))
}

// listConfigs sorts a folder's files by their content. What git ignores counts, since it mostly ignores these files.
// Unless Kconfig files are asked for, it stops once they are plainly too few.
func (r *reader) listConfigs(folder string) (configFolder, error) {
	const manyOthers = 20
	var found configFolder
	err := fs.WalkDir(os.DirFS(folder), ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && file != "." && entry.Name()[0] == '.':
			return fs.SkipDir
		case r.Format != Kconfig && found.strangers > len(found.configs)+manyOthers:
			return fs.SkipAll
		case entry.IsDir():
			return nil
		}
		return r.sortFile(filepath.Join(folder, file), &found)
	})
	return found, err
}

func (r *reader) sortFile(path string, found *configFolder) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		found.others = append(found.others, coded.LeftOut{Place: coded.Place{File: path}, Reason: "a link or device that leads to no file"})
		return nil
	}
	start, _, err := readStart(path)
	if err != nil {
		return err
	}
	byContent := *r
	byContent.Format = ""
	f, _ := byContent.formatOf(path, start) // which fails for text that is no table either
	name := filepath.Base(path)
	isConfig := f != nil && f.name == Kconfig
	switch {
	case isConfig && isBackup(name):
		found.others = append(found.others, coded.LeftOut{Place: coded.Place{File: path}, Reason: "a backup"})
	case isConfig:
		found.configs = append(found.configs, path)
	case name[0] != '.':
		found.strangers++
		found.others = append(found.others, coded.LeftOut{Place: coded.Place{File: path}, Reason: "no Kconfig file"})
	}
	return nil
}

// isConfigFolder reports whether a folder is one suite of Kconfig files: most of its files are, or the options say so.
func (r *reader) isConfigFolder(folder string) bool {
	if r.Format != "" {
		return r.Format == Kconfig
	}
	found, _ := r.listConfigs(folder) // an error leaves the count short, and comes again when the folder is read
	return len(found.configs) > found.strangers
}

func (r *reader) readConfigFolder(ctx context.Context, folder string, visit func(file) error) error {
	found, err := r.listConfigs(folder)
	if err != nil {
		return err
	}
	if len(found.configs) == 0 {
		return fmt.Errorf("%s holds no Kconfig file, with lines such as CONFIG_NET=y", words.Printable(folder))
	}
	all := file{name: folder, format: formatNamed(string(Kconfig)), leftOut: found.others}
	for _, path := range found.configs {
		err := r.readFile(ctx, path, nil, func(f file) error {
			all.Configs = append(all.Configs, f.Configs...)
			return ctx.Err()
		})
		if err != nil {
			return err
		}
	}
	return visit(all)
}

// tabulateConfigs makes one table of the files, if there are any, and gives it to visit.
func (r *reader) tabulateConfigs(ctx context.Context, files []file, visit func(file) error) error {
	const shownNames = 3
	if len(files) == 0 {
		return nil
	}
	all := file{format: files[0].format}
	var configs []*grid.Config
	for _, f := range files {
		configs = append(configs, f.Configs...)
		all.leftOut = append(all.leftOut, f.leftOut...)
	}
	all.name = words.List(lists.Map(files, func(f file) string { return f.name }), shownNames)
	tabulated, err := r.withConfigs(ctx, all, configs, nil)
	if err != nil {
		return err
	}
	return visit(tabulated)
}

// withConfigs gives a file the table of some configurations, with the columns that they need among others.
func (r *reader) withConfigs(ctx context.Context, f file, configs, among []*grid.Config) (_ file, err error) {
	named := slices.Concat(r.Columns, r.Ignore)
	f.configs, err = kconfig.Tabulate(ctx, configs, kconfig.Options{
		Name: f.name, Model: r.Model, Absent: r.Absent, Among: among,
		Wanted: func(option string) bool { return r.lists(named, option) },
	})
	if err != nil {
		return file{}, err
	}
	f.Grids = []*grid.Grid{f.configs.Grid}
	return f, nil
}

// alignConfigs tabulates the Kconfig files of several suites again, since an option may vary only between them.
func (r *reader) alignConfigs(ctx context.Context, suites [][]*part) error {
	parts := lists.Filter(slices.Concat(suites...), func(p *part) bool { return p.configs != nil })
	if len(parts) < 2 {
		return nil
	}
	var among []*grid.Config
	for _, p := range parts {
		among = append(among, p.configs.Configs...)
	}
	for _, p := range parts {
		f, err := r.withConfigs(ctx, file{name: p.File, format: p.format}, p.configs.Configs, among)
		if err != nil {
			return err
		}
		aligned, _ := r.findParts(f)
		*p = *aligned[0]
	}
	return nil
}
