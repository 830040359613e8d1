package suite

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/ci"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/layout"
	"github.com/tway/tway/suite/internal/signs"
	"github.com/tway/tway/suite/internal/tree"
)

// A folder such as a repository holds suites among many other files. Test runs, features
// and CI matrices are suites by their format. A table may as well be data, so it needs a sign of tests.

// isTree reports whether a path is a folder in which suites are to be looked for.
func (r *reader) isTree(path string) bool {
	return isFolder(path) && !isDataSet(path) && !r.isConfigFolder(path)
}

// candidate is a file that may hold suites.
type candidate struct {
	path string
	// named is set if the user named the file, and inCode if it was found among source code.
	named, inCode bool
	// file and err are what reading it gave. Both are zero for a file that is passed over unread.
	file file
	err  error
}

// discover finds the suites in the input's paths, of which some are folders.
func (r *reader) discover(ctx context.Context, in *input) error {
	in.searched = true
	candidates, err := r.listCandidates(ctx, in.paths)
	if err != nil {
		return err
	}
	if err := r.readCandidates(ctx, candidates); err != nil {
		return err
	}
	var run file
	var configs []file
	ofAllure := allureFolders(candidates)
	for _, c := range candidates {
		isAttachment := !c.named && ofAllure[filepath.Dir(c.path)] && c.file.format != nil && !c.file.format.onlyTests
		switch {
		case c.named && c.err != nil:
			return c.err
		case len(c.file.Cases) > 0:
			run.addRun(c.file)
		case len(c.file.Configs) > 0:
			configs = append(configs, c.file)
		case isAttachment, !r.addCandidate(ctx, in, c):
			in.passedOver++
			continue
		}
		if r.Found != nil {
			r.Found(c.path)
		}
	}
	if err := r.addRun(ctx, in, run); err != nil {
		return err
	}
	err = r.tabulateConfigs(ctx, configs, func(f file) error {
		r.addCandidate(ctx, in, &candidate{path: f.name, named: true, file: f})
		return nil
	})
	if err != nil {
		return err
	}
	if len(in.parts) == 0 {
		return r.errNoneFound(in)
	}
	return ctx.Err()
}

// allureFolders returns those that hold Allure's results, beside which a table is an attachment under any name.
func allureFolders(candidates []*candidate) map[string]bool {
	folders := map[string]bool{}
	for _, c := range candidates {
		if len(c.file.Cases) > 0 && c.file.format.name == Allure {
			folders[filepath.Dir(c.path)] = true
		}
	}
	return folders
}

func (r *reader) errNoneFound(in *input) error {
	problem := fmt.Sprintf("found no suite among the %s in %s: no test run with parameters, feature with Examples, CI matrix or table of tests; "+
		"what git ignores is passed over, so name such a file or folder itself", words.Count(in.passedOver, "file"), words.Printable(strings.Join(in.paths, ", ")))
	question := remedy.Ask("%s", strings.Join(append([]string{problem}, in.warnings...), "\n"))
	if found, _ := r.listConfigs(in.paths[0]); len(found.configs) > 0 {
		return question.With(remedy.InputFormat.Set(string(Kconfig), "if its Kconfig files are the tests"))
	}
	return question
}

// listCandidates lists each file once, however the paths overlap.
func (r *reader) listCandidates(ctx context.Context, paths []string) ([]*candidate, error) {
	var candidates []*candidate
	listed := map[string]bool{}
	add := func(c *candidate) {
		if clean := filepath.Clean(c.path); !listed[clean] {
			listed[clean] = true
			candidates = append(candidates, c)
		}
	}
	for _, path := range paths {
		if !r.isTree(path) {
			add(&candidate{path: path, named: true})
			continue
		}
		files, err := tree.Files(ctx, path)
		if err != nil {
			return nil, err
		}
		inCode := slices.ContainsFunc(files, isSourceCode)
		for _, file := range r.withoutPassedOver(path, files) {
			add(&candidate{path: file, inCode: inCode})
		}
	}
	return candidates, nil
}

// pathBelow returns the way from a folder to something in it, at any depth.
func pathBelow(folder, path string) (relative string, isBelow bool) {
	relative, err := filepath.Rel(folder, path)
	return relative, err == nil && relative != "." && filepath.IsLocal(relative)
}

// withoutPassedOver leaves out those of a folder's files that the options pass over.
func (r *reader) withoutPassedOver(folder string, files []string) []string {
	root, _ := filepath.Abs(folder)
	for _, path := range r.PassOver {
		absolute, _ := filepath.Abs(path)
		relative, isBelow := pathBelow(root, absolute)
		if !isBelow {
			continue
		}
		unwanted := filepath.Join(folder, relative)
		files = slices.DeleteFunc(files, func(file string) bool {
			rest, starts := strings.CutPrefix(filepath.Clean(file), unwanted)
			return starts && (rest == "" || os.IsPathSeparator(rest[0]))
		})
	}
	return files
}

func extensionOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

func isSourceCode(path string) bool {
	return slices.Contains(otherExtensions[sourceCode], extensionOf(path))
}

func (r *reader) readCandidates(ctx context.Context, candidates []*candidate) error {
	quiet := *r
	quiet.Progress = nil
	var done atomic.Int64
	return parallel.Each(ctx, len(candidates), func(i int) error {
		c := candidates[i]
		if c.named || quiet.isWorthReading(c) {
			c.err = quiet.readPath(ctx, c.path, func(f file) error {
				f.Grids = append(c.file.Grids, f.Grids...) // of the parts of a data set
				c.file = f
				return nil
			})
		}
		if r.Progress != nil {
			r.Progress("reading files", float64(done.Add(1))/float64(len(candidates)))
		}
		return nil
	})
}

// The extensions of the files that are looked into: those that runners and CI systems use, and those of tables.
var (
	recordExtensions = []string{".xml", ".trx", ".json", ".jsonl", ".ndjson", ".txt", ".log", ".out", ".feature", ".yml", ".yaml", ".ini", ".cfg", ".toml"}
	tableExtensions  = []string{".csv", ".tsv", ".xlsx", ".xlsm", ".parquet"}
	// documentExtensions are those of tables that are far more often something else.
	documentExtensions = []string{".md", ".markdown", ".json", ".jsonl"}
)

// largestTableInCode is far more bytes than a suite kept among source code has. A larger table is data.
const largestTableInCode = 20 << 20

// isWorthReading tells by a file's name and first bytes whether it may hold suites, and notes its format.
func (r *reader) isWorthReading(c *candidate) bool {
	extension := extensionOf(c.path)
	isTable := slices.Contains(tableExtensions, extension) || slices.Contains(documentExtensions, extension) && (!c.inCode || speaksOfTests(c.path))
	isLockFile := strings.HasPrefix(filepath.Base(c.path), "~$") // which Excel keeps beside an open workbook
	if isLockFile || !isTable && !slices.Contains(recordExtensions, extension) {
		return false
	}
	start, size, err := readStart(c.path)
	if err != nil {
		return true // so that the error is told
	}
	if c.file.format, err = r.formatOf(c.path, start); err != nil {
		return false
	}
	// Any XML is tried as JUnit's, but one that is broken must not count unless it starts as a report does.
	if c.file.format.name == JUnit && !bytes.Contains(bytes.ReplaceAll(start, []byte{0}, nil), []byte("<test")) {
		return false
	}
	return c.file.format.onlyTests || isTable && (!c.inCode || size <= largestTableInCode)
}

func readStart(path string) (start []byte, size int64, err error) {
	opened, err := os.Open(path)
	if err != nil {
		return nil, 0, err
	}
	defer opened.Close()
	info, err := opened.Stat()
	if err != nil {
		return nil, 0, err
	}
	start, err = io.ReadAll(io.LimitReader(opened, sniffSize))
	return start, info.Size(), err
}

// addCandidate adds a file's suites, each kept apart from those of other files, and reports whether it has any.
func (r *reader) addCandidate(ctx context.Context, in *input, c *candidate) bool {
	if c.err != nil {
		return addBroken(in, c)
	}
	parts, leftOut := r.findSuites(ctx, c.file)
	if len(parts) > 0 && !c.named && !c.file.format.onlyTests {
		parts, leftOut = r.evidentSuites(ctx, c, parts), nil
	}
	for _, p := range parts {
		p.Behaviour = cmp.Or(p.Behaviour, c.path)
	}
	if len(parts) > 0 {
		in.add(parts, leftOut, c.file.Warnings)
	}
	return len(parts) > 0
}

// addBroken keeps a file that should hold tests but cannot be read, so that no gate passes over it.
func addBroken(in *input, c *candidate) bool {
	if errors.Is(c.err, ci.ErrComputed) {
		in.warnings = append(in.warnings, strings.Split(c.err.Error(), "\n")...)
	}
	_, isOther := errors.AsType[grid.NoSuite](c.err)
	mayBeData := c.file.format != nil && !c.file.format.onlyTests && !c.hasSuiteName()
	if isOther || mayBeData {
		return false
	}
	origin := grid.Origin{File: c.path}
	broken := &layout.Table{Grid: &grid.Grid{Origin: origin}, Err: c.err, Start: origin.At(0, 0)}
	in.parts = append(in.parts, &part{Table: broken, format: c.file.format, alone: true})
	return true
}

// addRun adds the functions of all the test runs together, since one function's tests may be spread over many files.
func (r *reader) addRun(ctx context.Context, in *input, run file) error {
	if len(run.Cases) == 0 {
		return nil
	}
	tabulated, err := r.tabulate(ctx, run)
	if _, isOther := errors.AsType[grid.NoSuite](err); isOther {
		in.warnings = append(in.warnings, err.Error())
		return nil
	}
	if err != nil {
		return err
	}
	parts, leftOut := r.findSuites(ctx, tabulated)
	in.add(parts, leftOut, tabulated.Warnings)
	return nil
}

var (
	suiteName = lazy.Matcher(`(?i)pairwise|all.?pairs|suite|test.?(?:cases?|plans?|matrix|runs?)|decision.?table`)
	testWord  = lazy.Matcher(`(?i)test|\bqa\b`)
)

// speaksOfTests reports whether the name of a file, or of the folder that it is in, does.
func speaksOfTests(path string) bool {
	name := filepath.Join(filepath.Base(filepath.Dir(path)), filepath.Base(path))
	return testWord(name) || suiteName(name)
}

// hasSuiteName reports whether a table needs no other sign of tests. JSON of such a name is mostly a tool's configuration.
func (c *candidate) hasSuiteName() bool {
	return suiteName(filepath.Base(c.path)) && extensionOf(c.path) != ".json"
}

// evidentSuites keeps the tables of a file that hold tests by some sign.
func (r *reader) evidentSuites(ctx context.Context, c *candidate, parts []*part) []*part {
	var kept []*part
	for _, g := range r.group(parts) {
		if r.whyNoSuite(ctx, g) != "" {
			continue
		}
		suites, err := r.bind(ctx, [][]*part{g.parts})
		if c.hasSuiteName() || err == nil && c.holdsTests(suites[0]) {
			kept = append(kept, g.parts...)
		}
	}
	return kept
}

// holdsTests also takes a bare table of combinations for tests, unless there is a program whose data it could be.
func (c *candidate) holdsTests(s *Suite) bool {
	mayBeData := c.inCode || !slices.Contains(tableExtensions, extensionOf(c.path))
	return showsTests(s, speaksOfTests(c.path)) || !mayBeData && holdsCombinations(s)
}

// isAboutSuites recognises a column of the figures or gaps that an audit writes, often into the folder that it read.
var isAboutSuites = lazy.Matcher(`^(?:(?:covered|feasible|coverage)(?:_t\d)?|parameter_1|tuple)$`)

// holdsCombinations reports whether a table is no log, has no measurements, and most of its columns are parameters whose values recur.
func holdsCombinations(s *Suite) bool {
	if slices.ContainsFunc(s.Columns, func(c coded.Column) bool { return c.Measurement || isAboutSuites(c.Name) }) {
		return false
	}
	if isEventLog(s) || holdsWaivers(s) || countsTests(s) {
		return false
	}
	recurring := lists.Filter(s.Model.Inputs(), func(p model.Parameter) bool { return len(p.Values) < s.Len() })
	return 2*len(recurring) > len(s.Columns)
}

// countsTests recognises a table of how many tests hold each value or pair, as a report's charts have.
func countsTests(s *Suite) bool {
	return s.Source.Column("tests") >= 0 && s.Source.Column("state") >= 0
}

// holdsWaivers recognises a table of waivers by its column of reasons, beside another of their own.
func holdsWaivers(s *Suite) bool {
	names := lists.Map(s.Columns, func(c coded.Column) string { return c.Name })
	has := func(column string) bool { return columnsHeaded(names, column) != nil }
	return has(reasonColumn) && (has(ownerColumn) || has(expiresColumn))
}

// isEventLog recognises a row for each step, by its columns for the event and its time.
func isEventLog(s *Suite) bool {
	has := func(headers signs.Vocabulary) bool {
		return slices.ContainsFunc(s.Columns, func(c coded.Column) bool { return headers.Matches(c.Name) })
	}
	return has(eventHeaders) && has(clockHeaders)
}

// showsTests reports whether a table has the parameters of the model, a column that only tests have, or words that only results are.
// Ticks and crosses count only in a file whose name speaks of tests, since a table of features has them too.
func showsTests(s *Suite, speaksOfTests bool) bool {
	if !s.Inferred || s.Outcomes != nil && speaksOfTests {
		return true
	}
	for c, column := range s.Columns {
		first := s.Text(0, c)
		isResult := column.Role == coded.Result && signs.Results{}.Read(first).Certainty == signs.Sure
		isTestID := column.Role == coded.ID && signs.IsTestID(first)
		if isResult || isTestID || signs.IsOwn(column.Name) {
			return true
		}
	}
	return false
}
