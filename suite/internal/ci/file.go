// Package ci reads the matrices of GitHub Actions, GitLab CI and tox. Each
// becomes a grid with a row for every job that it runs. It also writes a
// workflow or pipeline again with other jobs.
package ci

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/matrix"
	"github.com/tway/tway/table"
)

// Limits. GitHub itself runs up to 256 jobs of a matrix, and GitLab 200.
const (
	MaxJobs     = 10_000    // of one matrix, before any are excluded
	maxEntries  = 500       // of one include or exclude
	maxKeys     = 200       // of one matrix
	maxCells    = 5_000_000 // jobs × keys, over a file
	maxFileSize = 8 << 20   // bytes
)

// ErrComputed marks a matrix that the file alone does not settle.
var ErrComputed = errors.New("is computed at run time, so it is left out")

// file gathers the matrices of one file.
type file struct {
	grid.Origin
	found grid.File
	// computed holds an ErrComputed for each matrix that is left out.
	computed []error
	// warnings are those of the matrix that is being expanded.
	warnings []string
	cells    int

	// The rest is for YAML.
	lines      []string
	root       *node
	resolver   resolver
	labels     map[*node]string
	expansions []*expansion
}

func newFile(source grid.Source) *file {
	origin := grid.Origin{File: source.Name}
	return &file{Origin: origin, resolver: resolver{Origin: origin}, labels: map[*node]string{}}
}

func (f *file) isEmpty() bool { return len(f.found.Grids)+len(f.found.Warnings)+len(f.computed) == 0 }

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// readText returns a file as UTF-8, with lines that end in \n.
// One in another encoding is at fault only if it has a word that a matrix needs.
func readText(source grid.Source, word string) ([]byte, error) {
	data, err := source.Bytes()
	if err != nil {
		return nil, err
	}
	source.Reader = bytes.NewReader(data)
	text, err := source.Text()
	if err != nil && !bytes.Contains(data, []byte(word)) {
		return nil, grid.NoSuite{Err: err, Reason: "a file with no matrix"}
	}
	return []byte(lineEnds.Replace(string(text))), err
}

// warn is for the matrix that is being expanded.
func (f *file) warn(line int, format string, args ...any) {
	f.warnings = append(f.warnings, f.Errorf(line, format, args...).Error())
}

func (f *file) errComputed(line int, name string) error {
	return f.Errorf(line, "the matrix of %s %w", words.Quote(name), ErrComputed)
}

func (f *file) checkSize(text []byte) error {
	if len(text) > maxFileSize {
		return fmt.Errorf("%s: a file of CI matrices may have up to %d MB", f.Name(), maxFileSize>>20)
	}
	return nil
}

func (f *file) checkJobs(line, jobs int) error {
	if jobs > MaxJobs {
		return f.Errorf(line, "a matrix may have up to %s jobs, counting those that it excludes", words.Number(MaxJobs))
	}
	return nil
}

func (f *file) checkKeys(line, keys int) error {
	if keys > maxKeys {
		return f.Errorf(line, "a matrix may have up to %d keys", maxKeys)
	}
	return nil
}

// spend counts cells against the file's limit.
func (f *file) spend(line, cells int) error {
	f.cells += cells
	if f.cells > maxCells {
		return f.Errorf(line, "the matrices of a file may have up to %s cells", words.Number(maxCells))
	}
	return nil
}

// add takes the outcome of expanding a matrix.
func (f *file) add(m *matrix.Matrix, err error) error {
	warnings := f.warnings
	f.warnings = nil
	switch {
	case errors.Is(err, ErrComputed):
		f.computed = append(f.computed, err)
		return nil
	case err != nil:
		return err
	case len(m.Jobs) == 0:
		empty := f.Errorf(m.Line, "the matrix of %s has no jobs, so it is left out", words.Quote(m.Name))
		f.found.Warnings = append(f.found.Warnings, warnings...)
		f.found.Warnings = append(f.found.Warnings, empty.Error())
		return nil
	}
	g := f.newGrid(m)
	g.Warnings = warnings
	if err := f.spend(m.Line, len(m.Jobs)*len(g.Header)); err != nil {
		return err
	}
	f.found.Grids = append(f.found.Grids, g)
	return g.AddRows(rowsOf(m, g.Header))
}

func (f *file) newGrid(m *matrix.Matrix) *grid.Grid {
	g := &grid.Grid{Origin: f.Origin, Title: m.Name, Part: true, Behaviour: f.File + "#" + m.Name, Matrix: m, HeaderLine: m.Line, Verbatim: true}
	for _, parameter := range m.Parameters {
		use := grid.Input
		if parameter.Unnamed {
			use = grid.Axis
		}
		g.Header = append(g.Header, parameter.Name)
		g.Uses = append(g.Uses, use)
	}
	for _, note := range m.Notes {
		g.Header = append(g.Header, note)
		g.Uses = append(g.Uses, grid.Remark)
	}
	return g
}

// rowsOf gives a job "" for a key that it lacks, if another job has that value, since its steps see no difference.
func rowsOf(m *matrix.Matrix, header []string) []grid.Row {
	rows := make([]grid.Row, len(m.Jobs))
	for i, job := range m.Jobs {
		rows[i] = grid.Row{Line: job.Line, Cells: make([]string, len(header))}
	}
	valid := m.ValidJobs()
	for c, key := range header {
		hasEmptyText := slices.ContainsFunc(valid, func(job matrix.Job) bool {
			value, has := job.Values[key]
			return has && grid.Blank(value)
		})
		for i, job := range m.Jobs {
			rows[i].Cells[c] = strings.TrimSpace(job.Values[key])
			if rows[i].Cells[c] == "" && hasEmptyText {
				rows[i].Cells[c] = table.EmptyText
			}
		}
	}
	return rows
}

// result returns the grids. If there are none, the error says what the file lacks.
func (f *file) result(lack string) (grid.File, error) {
	if len(f.found.Grids) > 0 {
		for _, err := range f.computed {
			f.found.Warnings = append(f.found.Warnings, err.Error())
		}
		return f.found, nil
	}
	if len(f.computed) > 0 {
		return grid.File{}, grid.NoSuite{Err: errors.Join(f.computed...), Reason: "a matrix that is computed at run time"}
	}
	problem := fmt.Sprintf("%s has no matrix: %s", f.Name(), lack)
	if len(f.found.Warnings) > 0 {
		problem = strings.Join(f.found.Warnings, "\n")
	}
	return grid.File{}, grid.NoSuite{Err: errors.New(problem), Reason: "a file with no matrix"}
}

// errOther is the error of a file that is for no CI system that is known.
func (f *file) errOther(kind string) error {
	question := remedy.Ask("%s looks like %s, not a table of tests, and has no matrix of GitHub Actions, GitLab or tox", f.Name(), kind).
		With(remedy.InputFormat.Set("csv", "if it is one after all, with commas, semicolons, bars or tabs between its cells"))
	return grid.NoSuite{Err: question, Reason: kind}
}

// product returns every way to pick one of so many choices for each axis, the last varying fastest.
func (f *file) product(line int, sizes []int) ([][]int, error) {
	if err := f.checkKeys(line, len(sizes)); err != nil {
		return nil, err
	}
	count := 1
	for _, size := range sizes {
		count *= size
		if err := f.checkJobs(line, count); err != nil {
			return nil, err
		}
	}
	if len(sizes) == 0 || count == 0 {
		return nil, nil
	}
	return combin.Cartesian(sizes), f.spend(line, count*len(sizes))
}
