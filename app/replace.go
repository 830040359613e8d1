package app

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite"
)

// CheckReplaceable refuses to let an output replace a file that holds results which are in none of the
// input's suites: someone has run those tests, and this is the only record. A file that is no suite may be replaced.
func CheckReplaceable(ctx context.Context, path string, in Input) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	if surelyLacksResults(ctx, path, in.Options) {
		return nil
	}
	if !isRereadable(in.Model.Path) {
		in.Model.Path = ""
	}
	options, _ := in.readOptions(Host{}) // the use case itself reports a faulty model
	existing, err := readExisting(ctx, path, options)
	if err != nil {
		// Such a file has results in words of the user's own.
		if remedy.Of(err).Offers(remedy.ResultWord) {
			return errWouldLose(path, "results")
		}
		return ctx.Err()
	}
	sources := sync.OnceValue(func() []*coded.Suite { return readAgain(ctx, in.Paths, options) })
	lost := 0
	for _, s := range suitesOf(existing) {
		lost += countOwnResults(s, sources)
	}
	if lost > 0 {
		return errWouldLose(path, words.Count(lost, "result"))
	}
	return nil
}

// CheckNoWaivers refuses to let a list of gaps replace one in which someone has filled in reasons.
func CheckNoWaivers(ctx context.Context, path string, options suite.Options) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	waivers, err := suite.ReadWaivers(ctx, []string{path}, time.Time{}, options)
	if _, isFaulty := errors.AsType[suite.WaiverError](err); isFaulty {
		return errWouldLose(path, "waivers")
	}
	if err == nil && len(waivers.List) > 0 {
		return errWouldLose(path, words.Count(len(waivers.List), "waiver"))
	}
	return ctx.Err()
}

// surelyLacksResults settles the common case quickly, since it codes no parameters and takes any likely column for results.
func surelyLacksResults(ctx context.Context, path string, input suite.Options) bool {
	found, err := suite.ReadGroups(ctx, []string{path}, suite.Options{NoParameters: true, ResultWords: input.ResultWords})
	return err == nil && !slices.ContainsFunc(found.Groups, func(g *suite.Group) bool { return g.Suite == nil || g.Suite.Outcomes != nil })
}

// readExisting tries the model first, since a parameter may have values such as "pass" and "fail".
func readExisting(ctx context.Context, path string, input suite.Options) (*suite.Collection, error) {
	options := suite.Options{Model: input.Model, ResultWords: input.ResultWords, Raw: input.Raw}
	existing, err := suite.ReadGroups(ctx, []string{path}, options)
	if err == nil || options.Model == nil {
		return existing, err
	}
	options.Model = nil
	return suite.ReadGroups(ctx, []string{path}, options)
}

func errWouldLose(path, results string) error {
	return remedy.Ask("%s holds %s that no input has; write to another file", words.Printable(path), results).
		With(remedy.Force.Set("", "to replace it all the same"))
}

func suitesOf(found *suite.Collection) []*coded.Suite {
	read := lists.Filter(found.Groups, func(g *suite.Group) bool { return g.Suite != nil })
	return lists.Map(read, func(g *suite.Group) *coded.Suite { return g.Suite })
}

// readAgain returns the suites of those paths that can be read, and read twice, which a pipe cannot.
func readAgain(ctx context.Context, paths []string, options suite.Options) []*coded.Suite {
	var suites []*coded.Suite
	for _, path := range lists.Filter(paths, isRereadable) {
		if found, err := suite.ReadGroups(ctx, []string{path}, options); err == nil {
			suites = append(suites, suitesOf(found)...)
		}
	}
	return suites
}

func isRereadable(path string) bool {
	info, err := os.Stat(path)
	return path != "-" && err == nil && (info.IsDir() || info.Mode().IsRegular())
}

// countOwnResults counts the tests of a suite that have been run, and whose cells no test of the sources has.
func countOwnResults(s *coded.Suite, sources func() []*coded.Suite) int {
	names := lists.Map(s.Columns, func(c coded.Column) string { return c.Name })
	names = lists.Filter(names, func(name string) bool { return !strings.HasPrefix(name, coded.OwnPrefix) })
	unmatched := map[string]int{}
	cellsOf := cellReader(s, names)
	for row, outcome := range s.Outcomes {
		if outcome != coded.NotRun {
			unmatched[cellsOf(row)]++
		}
	}
	if len(unmatched) == 0 {
		return 0
	}
	for _, source := range sources() {
		cellsOf := cellReader(source, names)
		for row := range source.Len() {
			delete(unmatched, cellsOf(row))
		}
	}
	total := 0
	for _, tests := range unmatched {
		total += tests
	}
	return total
}

// cellReader returns a function that joins a row's cells in the named columns. A column that the suite lacks is empty.
func cellReader(s *coded.Suite, names []string) func(row int) string {
	columns := lists.Map(names, s.Source.Column)
	return func(row int) string {
		var joined strings.Builder
		for _, column := range columns {
			if column >= 0 {
				joined.WriteString(strings.TrimSpace(s.Text(row, column)))
			}
			joined.WriteByte(0)
		}
		return joined.String()
	}
}
