package app

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite"
	"github.com/tway/tway/table"
)

// Input says where the tests are, and how to read them.
type Input struct {
	// Paths are files or folders, and "-" is the host's standard input.
	Paths []string
	// Model is optional. Without one, the values are those seen.
	Model ModelInput
	// Options settle what the files leave open. Their Stdin, Found and Progress are the host's.
	Options suite.Options
}

// ModelInput is a model's file, which may be a CI matrix, or a model in memory.
type ModelInput struct {
	Path    string
	Dialect model.Dialect
	// Group picks one of the file's CI matrices, by its number or its job's id.
	Group string
	// Parsed counts if there is no Path.
	Parsed *model.Model
}

func (in ModelInput) isGiven() bool { return in.Path != "" || in.Parsed != nil }

// read returns the model, or nil if none is given.
func (in ModelInput) read(host Host) (*model.Model, error) {
	if in.Path == "" {
		return in.Parsed, nil
	}
	m, err := in.parse(host.Stdin)
	if err != nil {
		return nil, err
	}
	host.warn(m.Warnings...)
	return m, nil
}

func (in ModelInput) parse(stdin io.Reader) (*model.Model, error) {
	options := suite.ModelOptions{Dialect: in.Dialect, Group: in.Group}
	switch {
	case in.Path != "-":
		return suite.ReadModelFile(in.Path, options)
	case stdin == nil:
		return nil, errors.New("the model is on standard input, but the host has none")
	}
	return suite.ReadModel(stdin, suite.StandardInput, options)
}

// require is read for a use case that needs a model.
func (in ModelInput) require(host Host) (*model.Model, error) {
	if !in.isGiven() {
		return nil, remedy.Ask("this needs a model").With(remedy.Model.Set("MODEL", ""))
	}
	return in.read(host)
}

// withModel completes the options with a model, which may be nil, and with what the host offers.
func withModel(options suite.Options, m *model.Model, host Host) suite.Options {
	options.Model = cmp.Or(m, options.Model)
	options.Stdin = host.Stdin
	options.Found = host.Found
	options.Progress = host.Progress
	return options
}

// readOptions reads the model, and returns the options for its suites.
func (in Input) readOptions(host Host) (suite.Options, error) {
	m, err := in.Model.read(host)
	return withModel(in.Options, m, host), err
}

// forWriting is for the use cases that write a suite's own tests again.
func forWriting(options suite.Options) suite.Options {
	options.WriteBack = true
	return options
}

// inPlaceOfJobs lets a model's tests replace its jobs, if its file is a CI matrix.
func (in ModelInput) inPlaceOfJobs(ctx context.Context, m *model.Model, tests table.Sheet) (table.Sheet, error) {
	if isMatrix, _ := suite.IsMatrixFile(in.Path); !isMatrix {
		return tests, nil
	}
	jobs, err := suite.Read(ctx, []string{in.Path}, suite.Options{Model: m, Group: in.Group, Encoding: in.Dialect.Encoding, WriteBack: true})
	if err != nil {
		return tests, err
	}
	tests.Revision = jobs.ReplacedBy(tests)
	return tests, nil
}

// readSuites reads a suite from each list of paths. They share one model.
func readSuites(ctx context.Context, host Host, options suite.Options, pathLists ...[]string) ([]*coded.Suite, error) {
	suites, err := suite.ReadEach(ctx, pathLists, options)
	if err != nil {
		return nil, err
	}
	host.tellReading(suites[0])
	return suites, nil
}

func readSuite(ctx context.Context, host Host, options suite.Options, paths []string) (*coded.Suite, error) {
	suites, err := readSuites(ctx, host, options, paths)
	if err != nil {
		return nil, err
	}
	return suites[0], nil
}

// findGroups reads files or folders that may hold several suites, and gives no notice about them.
func (in Input) findGroups(ctx context.Context, host Host) (*suite.Collection, error) {
	options, err := in.readOptions(host)
	if err != nil {
		return nil, err
	}
	return suite.ReadGroups(ctx, in.Paths, options)
}

// Scope says which tests and gaps count, and how much work may be done on them.
type Scope struct {
	Basis coded.Basis
	// Waivers accept some gaps, which are then counted apart.
	Waivers WaiverInput
	// NoLimit runs a job that would be refused as too long.
	NoLimit bool
}

func (s Scope) options(host Host) metrics.Options {
	return metrics.Options{Basis: s.Basis, Waivers: s.Waivers.Parsed, NoLimit: s.NoLimit, Progress: host.Progress}
}

// newAudit checks a suite's tests against the rules, ready for measuring.
func (s Scope) newAudit(ctx context.Context, host Host, tests *coded.Suite) (*metrics.Audit, error) {
	a, err := metrics.NewAudit(ctx, tests, s.options(host))
	if err != nil {
		return nil, err
	}
	host.warn(a.Warnings...)
	return a, nil
}

// auditSuites reads and checks a suite from each list of paths.
func (s Scope) auditSuites(ctx context.Context, host Host, options suite.Options, pathLists [][]string) ([]*metrics.Audit, error) {
	s, err := s.withWaivers(ctx, host, options)
	if err != nil {
		return nil, err
	}
	suites, err := readSuites(ctx, host, options, pathLists...)
	if err != nil {
		return nil, err
	}
	return s.newAudits(ctx, host, suites)
}

func (s Scope) newAudits(ctx context.Context, host Host, suites []*coded.Suite) (_ []*metrics.Audit, err error) {
	audits := make([]*metrics.Audit, len(suites))
	for i, tests := range suites {
		if audits[i], err = s.newAudit(ctx, host, tests); err != nil {
			return nil, err
		}
	}
	return audits, nil
}

// readAudit takes all the paths for one suite.
func (in Input) readAudit(ctx context.Context, host Host, scope Scope) (*metrics.Audit, error) {
	audits, err := in.readAudits(ctx, host, scope, [][]string{in.Paths})
	if err != nil {
		return nil, err
	}
	return audits[0], nil
}

func (in Input) readAudits(ctx context.Context, host Host, scope Scope, pathLists [][]string) ([]*metrics.Audit, error) {
	options, err := in.readOptions(host)
	if err != nil {
		return nil, err
	}
	return scope.auditSuites(ctx, host, options, pathLists)
}

// eachAlone makes every path a suite of its own.
func eachAlone(paths []string) [][]string { return slices.Collect(slices.Chunk(paths, 1)) }
