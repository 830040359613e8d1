package app

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/report"
	"github.com/tway/tway/suite"
)

// ReportRequest asks for the whole story of a suite, for a manager and an auditor.
// Where the files hold several suites, the report opens on a table of them.
type ReportRequest struct {
	Input
	Scope
	Host Host
	// Weighing adds a section beside plain coverage. It needs the files to hold one suite.
	Weighing Weighing
	// Trend lists earlier releases of the suite, the oldest first, for a section on what each gained and lost.
	Trend []string
	// Report gives the title and the search's settings. Its Inputs, Weighings, Trend, Warnings and Progress are filled in.
	Report report.Options
}

// ReportResult is a report, which writes itself as HTML or Markdown.
type ReportResult struct {
	*report.Report
}

// Report measures a suite and its alternatives, and records the hashes of the files that it read.
func Report(ctx context.Context, request ReportRequest) (*ReportResult, error) {
	// Standard input cannot be read again, so it is hashed on the way in.
	host, piped := request.Host, sha256.New()
	if host.Stdin != nil {
		host.Stdin = io.TeeReader(host.Stdin, piped)
	}
	request.Host = host
	var err error
	if request.Scope, err = request.withWaivers(ctx, host, request.Options); err != nil {
		return nil, err
	}
	options, err := request.readOptions(host)
	if err != nil {
		return nil, err
	}
	options.PassOver = slices.Concat(options.PassOver, request.Trend, request.Waivers.Paths)
	found, err := suite.ReadGroups(ctx, request.Paths, options)
	if err != nil {
		return nil, err
	}
	var releases []*metrics.Audit
	if len(request.Trend) > 0 {
		if releases, err = request.measureTrend(ctx, options); err != nil {
			return nil, err
		}
	}
	if request.Weighing.isAsked() {
		if request.Report.Weighings, err = request.readWeighings(ctx, found.Groups); err != nil {
			return nil, err
		}
	}
	request.Report.Progress = host.Progress
	request.Report.Inputs, err = hashInputs(request.filesOf(found.Groups, releases), hex.EncodeToString(piped.Sum(nil)))
	if err != nil {
		return nil, err
	}
	var written *report.Report
	if len(found.Groups) == 1 {
		written, err = request.reportOnOne(ctx, found)
	} else {
		written, err = request.reportOnMany(ctx, found)
	}
	if err != nil {
		return nil, err
	}
	return &ReportResult{written}, nil
}

// measureTrend fills in the report's trend. It reads the suite again with its earlier releases, since without a model they all add to the values.
func (request *ReportRequest) measureTrend(ctx context.Context, options suite.Options) ([]*metrics.Audit, error) {
	if slices.Contains(request.Paths, "-") {
		return nil, errors.New("a trend reads the suite twice, so it cannot come from standard input")
	}
	names := words.ShortPaths(append(slices.Clone(request.Trend), describePaths(request.Paths)))
	last := len(names) - 1
	names[last] = cmp.Or(request.Report.Label, names[last])
	trend := TrendRequest{Scope: request.Scope, Host: request.Host}
	var warnings []string
	trend.Host.Notify = func(notice Notice) {
		if notice.Kind != Note {
			warnings = append(warnings, "in the trend: "+notice.Text)
		}
	}
	audits, releases, err := trend.measure(ctx, options, append(eachAlone(request.Trend), request.Paths), names)
	request.Host.warn(warnings...)
	request.Report.Trend = releases
	request.Report.Warnings = warnings
	return audits, err
}

func (request ReportRequest) readWeighings(ctx context.Context, groups []*suite.Group) ([]coded.Weighing, error) {
	if len(groups) != 1 {
		return nil, suite.ErrSeveral(groups)
	}
	s := groups[0].Suite
	return request.Weighing.read(ctx, request.Host, s.Model, beside(s, request.Options))
}

func (request ReportRequest) reportOnOne(ctx context.Context, found *suite.Collection) (*report.Report, error) {
	s := found.Groups[0].Suite
	request.Report.Warnings = slices.Concat(found.Warnings, request.Report.Warnings)
	request.Host.warn(found.Warnings...)
	request.Host.tellReading(s)
	a, err := request.newAudit(ctx, request.Host, s)
	if err != nil {
		return nil, err
	}
	return report.New(ctx, a, request.Report)
}

func (request ReportRequest) reportOnMany(ctx context.Context, found *suite.Collection) (*report.Report, error) {
	request.Host.warnOf(found)
	audits, err := AuditRequest{Input: request.Input, Scope: request.Scope, Host: request.Host}.auditGroups(ctx, found)
	if err != nil {
		return nil, err
	}
	return report.NewOfSuites(ctx, audits.Overview(), request.Report)
}

// filesOf lists the files of the suites and releases that were read, and then those of their model, waivers and log.
func (request ReportRequest) filesOf(groups []*suite.Group, releases []*metrics.Audit) []string {
	var files []string
	listed := map[string]bool{}
	add := func(name string) {
		if !listed[name] {
			listed[name] = true
			files = append(files, name)
		}
	}
	for _, g := range lists.Filter(groups, func(g *suite.Group) bool { return g.Suite != nil }) {
		for _, name := range g.Suite.Reading.Files {
			add(name)
		}
	}
	for _, release := range releases {
		for _, name := range release.Suite.Reading.Files {
			add(name)
		}
	}
	if path := request.Model.Path; path != "" {
		add(nameOf(path))
	}
	for _, path := range request.Waivers.Paths {
		add(nameOf(path))
	}
	for _, w := range lists.Filter(request.Report.Weighings, func(w coded.Weighing) bool { return w.Log != nil }) {
		for _, name := range w.Log.Reading.Files {
			add(name)
		}
	}
	return files
}

func nameOf(path string) string {
	if path == "-" {
		return suite.StandardInput
	}
	return path
}

func hashInputs(files []string, pipedHash string) ([]report.Input, error) {
	var inputs []report.Input
	for _, name := range files {
		hash := pipedHash
		if name != suite.StandardInput {
			var err error
			if hash, err = hashFile(name); err != nil {
				return nil, err
			}
		}
		inputs = append(inputs, report.Input{Name: name, SHA256: hash})
	}
	return inputs, nil
}

func hashFile(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() {
		return "not known, since this is a pipe", nil
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hex.EncodeToString(hash.Sum(nil)), err
}
