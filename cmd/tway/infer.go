package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
)

func (s *session) inferCommand() *cli.Command {
	return &cli.Command{
		Name:      "infer",
		Usage:     "draft a model from a suite",
		ArgsUsage: "[SUITE...]",
		Description: "Writes the parameters and values seen, in PICT's language, for you to complete.\n\n" +
			"tway infer legacy.csv -o drafted.pict\n" +
			"tway infer orders.csv --bins 4",
		Flags: slices.Concat([]cli.Flag{
			textFlag("output,o", "", "write the model to a new `FILE`"),
			textFlag("bins", "", "propose `N` classes for each column of more than N different numbers"),
			jsonFlag(),
		}, tableFlags(), textFlags()),
		Action: action(s, readInfer, s.infer),
	}
}

type inferJob struct {
	request app.InferRequest
	out     output
}

func readInfer(f *flags) inferJob {
	request := app.InferRequest{Paths: f.suitePaths(f.operands(1, anyNumber)), Bins: f.count("bins", 2), Options: f.suiteOptions()}
	return inferJob{request: request, out: f.output()}
}

func (s *session) infer(ctx context.Context, job inferJob) error {
	job.request.Host = s.host()
	result, err := app.Infer(ctx, job.request)
	if err != nil {
		return err
	}
	path := job.out.path
	// A model that exists has been completed by hand, and a draft cannot bring that back.
	if info, err := os.Stat(path); err == nil && info.Size() > 0 && !s.force {
		return fmt.Errorf("%s exists; write to another file, or replace it with --force", path)
	}
	if job.out.json || job.out.isJSONFile() {
		return s.write(ctx, path, func(w io.Writer) error { return app.WriteJSON(w, result) })
	}
	if err := s.writeBytes(ctx, path, []byte(result.Draft())); err != nil || path == "" {
		return err
	}
	s.note("Next: add untested values and rules, then run tway check %s", shellWords(path))
	return nil
}
