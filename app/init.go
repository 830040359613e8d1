package app

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite"
)

// InitRequest asks for a project file for the suites that are found in a folder.
type InitRequest struct {
	Folder string
	Host   Host
}

// InitResult is a project that is yet to be written. Its paths start from the working folder.
type InitResult struct {
	Folder string
	Suites []DraftSuite
	// Unread says why each of some further files, which should hold tests, is left out.
	Unread []string
	// TooSmall counts the suites that are left out since fewer than two parameters vary.
	TooSmall int
}

// DraftSuite is one table of a project file.
type DraftSuite struct {
	Name  string
	Files []string
	// Group picks one of the suites in the files. Without it, Groups counts those that the table stands for.
	Group  string
	Groups int
	// Model is "" where the files declare their own, or none suits them. Draft is its text, if it is a new file.
	Model, Draft string
	// Pairs is the coverage today. It is nil for several groups.
	Pairs  *metrics.Count
	Doubts []string
}

const (
	// draftFolder holds the draft models. Beside the suites they could land among results that git ignores.
	draftFolder = "tway-models"
	// mostListedAlone is how many suites of one source each get a table. More share one, since nobody would keep up their models.
	mostListedAlone = 10
	// mostDraftedParameters is more than anyone completes by hand.
	mostDraftedParameters = 200
)

// Init finds the suites of a folder, and gives each a model: one that lies in the folder and fits, or else a draft.
func Init(ctx context.Context, request InitRequest) (*InitResult, error) {
	folder := cmp.Or(request.Folder, ".")
	found, err := suite.ReadGroups(ctx, []string{folder}, withModel(suite.Options{}, nil, request.Host))
	if err != nil {
		return nil, err
	}
	d := &drafter{host: request.Host, folder: folder, names: words.Slugs{}}
	if d.models, err = suite.FindModels(ctx, folder); err != nil {
		return nil, err
	}
	result := &InitResult{Folder: folder}
	for _, source := range bySource(found.Groups) {
		groups := lists.Filter(source, hasPairs)
		if len(groups) > mostListedAlone {
			result.Suites = append(result.Suites, d.draftTogether(source, found.Groups))
			continue
		}
		result.TooSmall += len(lists.Filter(source, func(g *suite.Group) bool { return g.Suite != nil })) - len(groups)
		result.Unread = append(result.Unread, d.whyUnread(source)...)
		for _, g := range groups {
			drafted, err := d.draftAlone(ctx, g, source)
			if err != nil {
				return nil, err
			}
			result.Suites = append(result.Suites, drafted)
		}
	}
	if len(result.Suites) == 0 {
		return nil, errors.New(strings.Join(append([]string{"found no suite in which two parameters vary"}, result.Unread...), "\n"))
	}
	return result, nil
}

func hasPairs(g *suite.Group) bool {
	return g.Suite != nil && len(g.Suite.Model.Inputs())-len(ConstantParameters(g.Suite.Model)) >= 2
}

// bySource puts together the groups of each file, and all those of test runs, and all those of features.
func bySource(groups []*suite.Group) (sources [][]*suite.Group) {
	index := map[string]int{}
	for _, g := range groups {
		key := cmp.Or(string(g.CodeKind()), g.Place().File)
		if _, known := index[key]; !known {
			index[key] = len(sources)
			sources = append(sources, nil)
		}
		sources[index[key]] = append(sources[index[key]], g)
	}
	return sources
}

// drafter makes the tables of one project.
type drafter struct {
	host   Host
	folder string
	models []suite.FoundModel
	names  words.Slugs
}

func (d *drafter) whyUnread(groups []*suite.Group) []string {
	unread := lists.Filter(groups, func(g *suite.Group) bool { return g.Suite == nil && !g.IsEmpty() })
	return lists.Map(unread, func(g *suite.Group) string { return d.host.explainError(g.Err) })
}

// draftTogether is for the groups of a source, among all that were found. It lists their folder where that holds
// no others, so that files which are added or deleted later count too.
func (d *drafter) draftTogether(source, all []*suite.Group) DraftSuite {
	name := cmp.Or(string(source[0].CodeKind()), stemOf(source[0].Place().File))
	drafted := DraftSuite{Name: d.names.Add(name), Files: filesOfGroups(source), Groups: len(source)}
	folder := filepath.Dir(drafted.Files[0])
	isOutside := func(file string) bool {
		way, _ := filepath.Rel(folder, file)
		return !filepath.IsLocal(way)
	}
	for slices.ContainsFunc(drafted.Files, isOutside) {
		folder = filepath.Join(folder, "..")
	}
	inFolder := lists.Filter(all, func(g *suite.Group) bool { return !isOutside(g.Place().File) })
	if source[0].CodeKind() != "" && len(inFolder) == len(source) {
		drafted.Files = []string{folder}
	}
	return drafted
}

func filesOfGroups(groups []*suite.Group) (files []string) {
	for _, g := range groups {
		files = append(files, g.Paths()...)
	}
	return lists.Ascending(files)
}

// draftAlone is for one of the groups of a source.
func (d *drafter) draftAlone(ctx context.Context, g *suite.Group, source []*suite.Group) (DraftSuite, error) {
	drafted := DraftSuite{Files: g.Paths(), Groups: 1, Doubts: d.host.doubts(g.Suite)}
	isFunction := g.CodeKind() == suite.TestRuns
	if isFunction { // whose tests may be in another of the run's files next time
		drafted.Files = filesOfGroups(source)
	}
	drafted.Group = pickerOf(ctx, drafted.Files, g)
	name := stemOf(drafted.Files[0])
	if (drafted.Group != "" || g.CodeKind() != "") && len(g.Titles) == 1 {
		name = g.Titles[0]
	}
	if isFunction {
		name = name[strings.LastIndex(name, ".")+1:]
	}
	drafted.Name = d.names.Add(name)
	s := g.Suite
	if s.Inferred {
		s = d.giveModel(ctx, &drafted, s)
	}
	if pairs, err := metrics.Measure(ctx, s, 2); err == nil {
		drafted.Pairs = &pairs.Count
	}
	return drafted, ctx.Err()
}

// pickerOf returns what picks a group among those of its files: nothing if it is alone, or else its title, or else its number there.
func pickerOf(ctx context.Context, files []string, g *suite.Group) string {
	read := func(picker string) []*suite.Group {
		found, err := suite.ReadGroups(ctx, files, suite.Options{Group: picker})
		if err != nil {
			return nil
		}
		return found.Groups
	}
	isSame := func(other *suite.Group) bool {
		return other.Place() == g.Place() && slices.Equal(other.Titles, g.Titles)
	}
	all := read("")
	at := slices.IndexFunc(all, isSame)
	if len(all) == 1 || at < 0 {
		return ""
	}
	for _, title := range g.Titles {
		if picked := read(title); len(picked) == 1 && isSame(picked[0]) {
			return title
		}
	}
	return strconv.Itoa(all[at].Number)
}

// giveModel returns the suite as it reads under the model that it is given, if any.
func (d *drafter) giveModel(ctx context.Context, drafted *DraftSuite, s *coded.Suite) *coded.Suite {
	read := func(m *model.Model) *coded.Suite {
		under, err := suite.Read(ctx, drafted.Files, suite.Options{Model: m, Group: drafted.Group})
		if err != nil || under.Len() != s.Len() {
			return nil
		}
		return under
	}
	for _, candidate := range d.likelyModels(s) {
		if under := read(candidate.Model); under != nil && holdsMostCells(under) {
			drafted.Model = candidate.Path
			drafted.Doubts = d.host.doubts(under)
			return under
		}
	}
	// A draft would settle a doubt about the columns, and nobody would be asked.
	if len(s.Doubts) > 0 || len(s.Model.Inputs()) > mostDraftedParameters {
		return s
	}
	draft := (&InferResult{Model: s.Model, OtherColumns: OtherColumns(s), suite: s}).Draft()
	m, err := model.Parse(draft)
	if err != nil {
		return s
	}
	if under := read(m); under != nil && slices.EqualFunc(under.Cells, s.Cells, slices.Equal) {
		drafted.Model = d.newModelPath(drafted.Name)
		drafted.Draft = draft
	}
	return s
}

// likelyModels are those whose inputs all have a column, and which take in most of the suite's parameters. The largest comes first.
func (d *drafter) likelyModels(s *coded.Suite) []suite.FoundModel {
	likely := lists.Filter(d.models, func(found suite.FoundModel) bool {
		m := found.Model
		columns := lists.Filter(s.Columns, func(c coded.Column) bool { return m.InputLike(c.Name) >= 0 })
		return len(columns) >= len(m.Inputs()) && 2*len(columns) > len(s.Model.Inputs())
	})
	folder := filepath.Dir(s.Reading.Files[0])
	distance := func(found suite.FoundModel) int {
		way, _ := filepath.Rel(folder, found.Path)
		return strings.Count(way, string(filepath.Separator))
	}
	slices.SortStableFunc(likely, func(a, b suite.FoundModel) int {
		return cmp.Or(len(b.Model.Inputs())-len(a.Model.Inputs()), distance(a)-distance(b))
	})
	return likely
}

// holdsMostCells tells a suite's own model from another with the same names, such as OS and Browser.
func holdsMostCells(s *coded.Suite) bool {
	lacksValue := s.LacksValue()
	outside := 0
	for row := range s.Len() {
		if lacksValue(row) {
			outside++
		}
	}
	return 2*outside < s.Len()
}

// newModelPath never names a file that exists, since someone may have completed it.
func (d *drafter) newModelPath(name string) string {
	path := filepath.Join(d.folder, draftFolder, name+".pict")
	for n := 2; exists(path); n++ {
		path = filepath.Join(d.folder, draftFolder, name+"."+strconv.Itoa(n)+".pict")
	}
	return path
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func stemOf(path string) string {
	base := filepath.Base(path)
	return cmp.Or(strings.TrimSuffix(base, filepath.Ext(base)), base)
}
