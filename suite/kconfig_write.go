package suite

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/safefile"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/kconfig"
	"github.com/tway/tway/table"
)

// KconfigOptions guide WriteKconfig.
type KconfigOptions struct {
	// Prefix, if set, goes before the name of each parameter. Otherwise that is as in the Kconfig files
	// that the tests come from or, failing those, CONFIG_ unless most names start with CONFIG_ or BR2_.
	Prefix *string
	// Plain writes just the parameters, even of tests that come from Kconfig files.
	Plain bool
}

// maxConfigFiles is far more configurations than anyone builds, and fewer files than fill a disk.
const maxConfigFiles = 100_000

// WriteKconfig writes each test of a sheet as a Kconfig file, into a folder that is new or empty. The
// folder appears whole or not at all. A test that comes from such a file keeps its name and its other options.
func WriteKconfig(ctx context.Context, folder string, sheet table.Sheet, options KconfigOptions) (Written, error) {
	tests, naming, err := configTestsOf(ctx, sheet, options.Plain)
	if err != nil {
		return Written{}, err
	}
	if options.Prefix != nil {
		naming = &kconfig.Naming{Add: *options.Prefix}
	}
	writer := kconfig.NewWriter(sheet.Fields, tests.rows(), naming)
	written := Written{Edited: len(tests.old) > 0}
	if naming == nil && writer.Naming.Add != "" {
		written.Notes = []string{"each option is the name of its parameter after " + writer.Naming.Add}
	}
	return written, safefile.WriteFolder(ctx, folder, func(add func(name, text string) error) error { return tests.write(writer, add) })
}

// configTests is what is to be written.
type configTests struct {
	old   []oldConfig
	added [][]string
}

// oldConfig is a test that has a file. Its rows are nil unless it changes.
type oldConfig struct {
	*grid.Config
	before, after []string
}

// configTestsOf also returns the naming of the Kconfig files that the tests come from, if they do.
func configTestsOf(ctx context.Context, sheet table.Sheet, plain bool) (tests *configTests, naming *kconfig.Naming, err error) {
	if r, isRevised := sheet.Revision.(*revision); isRevised && !slices.ContainsFunc(r.parts, func(p *part) bool { return p.configs == nil }) {
		naming = &r.parts[0].configs.Naming
		if !plain {
			tests, err = r.configs()
			return tests, naming, err
		}
	}
	if !slices.ContainsFunc(sheet.Fields, func(f table.Field) bool { return f.Parameter != nil }) {
		return nil, nil, errors.New("only tests whose parameters are known can be written as Kconfig files; write this table in another format")
	}
	tests = &configTests{}
	return tests, naming, sheet.Rows(func(row []string) error {
		if len(tests.added) == maxConfigFiles {
			return fmt.Errorf("up to %s tests can be written as Kconfig files; write a table", words.Number(maxConfigFiles))
		}
		tests.added = append(tests.added, slices.Clone(row))
		return ctx.Err()
	})
}

func (s source) reviseConfigs(wanted coded.Revision) *configTests {
	t := &configTests{added: wanted.Added}
	for _, row := range wanted.Kept {
		m, test := s.frame.locate(s.first + row)
		old := oldConfig{Config: m.configs.Configs[test]}
		if changes := wanted.Changed[row]; changes != nil {
			old.before = make([]string, len(wanted.Names))
			for c := range s.columns {
				old.before[c] = s.Cell(row, c)
			}
			old.after = slices.Clone(old.before)
			for c, text := range changes {
				old.after[c] = text
			}
		}
		t.old = append(t.old, old)
	}
	return t
}

// rows returns those whose options are written anew.
func (t *configTests) rows() [][]string {
	rows := slices.Clone(t.added)
	for _, old := range t.old {
		if old.after != nil {
			rows = append(rows, old.after)
		}
	}
	return rows
}

func (t *configTests) write(w *kconfig.Writer, add func(name, text string) error) (err error) {
	for i, f := range w.Keep(lists.Map(t.old, func(old oldConfig) *grid.Config { return old.Config })) {
		if old := t.old[i]; old.after != nil {
			if f.Text, err = w.Change(f.Text, old.before, old.after); err != nil {
				return err
			}
		}
		if err := add(f.Name, f.Text); err != nil {
			return err
		}
	}
	for _, row := range t.added {
		f, err := w.New(row)
		if err != nil {
			return err
		}
		if err := add(f.Name, f.Text); err != nil {
			return err
		}
	}
	return nil
}
