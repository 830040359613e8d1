package main

import (
	"context"
	"io"
	"time"

	"github.com/tway/tway/app"
	"github.com/tway/tway/covering"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/report"
	"github.com/tway/tway/suite"
)

// call is a use of the library, on a suite that has been read and on the files that it is kept in.
type call struct {
	name string
	run  func(ctx context.Context, s *suite.Suite, paths map[suite.Format]string)
}

var tableFormats = []suite.Format{suite.CSV, suite.Parquet, suite.JSON, suite.JSONLines, suite.XLSX, suite.Markdown}

func libraryCalls() []call {
	var calls []call
	for _, format := range tableFormats {
		calls = append(calls, call{"`suite.ReadFile`, " + string(format), func(_ context.Context, s *suite.Suite, paths map[suite.Format]string) {
			must(suite.ReadFile(paths[format], suite.Options{Model: s.Model}))
		}})
	}
	for _, format := range tableFormats {
		calls = append(calls, call{"`suite.Write`, " + string(format), func(ctx context.Context, s *suite.Suite, _ map[suite.Format]string) {
			must(suite.Write(ctx, io.Discard, s.SheetOf(lists.UpTo(s.Len())), suite.WriteOptions{Format: format, Plain: true}))
		}})
	}
	onSuite := func(name string, run func(ctx context.Context, s *suite.Suite)) {
		calls = append(calls, call{name, func(ctx context.Context, s *suite.Suite, _ map[suite.Format]string) { run(ctx, s) }})
	}
	audit := func(ctx context.Context, s *suite.Suite) *metrics.Audit {
		return must(metrics.NewAudit(ctx, s, metrics.Options{}))
	}
	onSuite("`metrics.Measure`, t=2", func(ctx context.Context, s *suite.Suite) { must(metrics.Measure(ctx, s, 2)) })
	onSuite("`metrics.Measure`, t=3", func(ctx context.Context, s *suite.Suite) { must(metrics.Measure(ctx, s, 3)) })
	onSuite("`Audit.Curve`, t=3", func(ctx context.Context, s *suite.Suite) { must(audit(ctx, s).Curve(ctx, 3)) })
	onSuite("`Audit.Gaps`, t=3", func(ctx context.Context, s *suite.Suite) {
		check(audit(ctx, s).Gaps(ctx, 3, nil, func(model.Tuple) error { return nil }))
	})
	onSuite("`covering.Generate`, extending, fast", func(ctx context.Context, s *suite.Suite) {
		must(covering.Generate(ctx, s.Model, covering.Options{Extend: s, Effort: covering.Fast}))
	})
	onSuite("`covering.Reduce`, fast", func(ctx context.Context, s *suite.Suite) {
		must(covering.Reduce(ctx, s, covering.ReduceOptions{Strength: 2, Effort: covering.Fast}))
	})
	onSuite("`report.New`, with its HTML", func(ctx context.Context, s *suite.Suite) {
		check(must(report.New(ctx, audit(ctx, s), report.Options{})).WriteHTML(io.Discard))
	})
	return append(calls, call{"`app.Audit`, csv", func(ctx context.Context, _ *suite.Suite, paths map[suite.Format]string) {
		must(app.Audit(ctx, app.AuditRequest{Input: app.Input{Paths: []string{paths[suite.CSV]}}}))
	}})
}

// library times the calls in this process, on the suites of the commands.
func (b *bench) library() {
	calls := lists.Filter(libraryCalls(), func(c call) bool { return b.only.MatchString(c.name) })
	b.bySize("Call", lists.Map(calls, func(c call) string { return c.name }), func(shape shape) func(i int) run {
		paths := map[suite.Format]string{}
		for _, format := range tableFormats {
			paths[format] = b.writeSuite(shape, format)
		}
		s := must(suite.ReadFile(paths[suite.CSV], suite.Options{Model: must(model.ReadFile(b.writeModel(shape)))}))
		return func(i int) run {
			return median(func() run {
				start := time.Now()
				calls[i].run(context.Background(), s, paths)
				return run{seconds: time.Since(start).Seconds()}
			})
		}
	})
}
