package main

import (
	"context"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
)

func (s *session) initCommand() *cli.Command {
	return &cli.Command{
		Name:      "init",
		Usage:     "write a project file for the suites in a folder",
		ArgsUsage: "[FOLDER]",
		Description: "Writes " + app.ProjectFile + ", so that no command need repeat a suite's files and options.\n" +
			"Each suite gets a model that lies in the folder and fits it, or else a draft.\n\n" +
			"tway init",
		Flags:  []cli.Flag{switchFlag("force", "", "replace the project file; no model is ever replaced")},
		Action: action(s, readInit, s.initProject),
	}
}

func readInit(f *flags) app.InitRequest {
	request := app.InitRequest{Folder: "."}
	if operands := f.operands(0, 1); len(operands) > 0 {
		request.Folder = operands[0]
	}
	if info, err := os.Stat(request.Folder); err != nil || !info.IsDir() {
		f.fail("%s is no folder", request.Folder)
	}
	path := filepath.Join(request.Folder, app.ProjectFile)
	if _, err := os.Stat(path); err == nil && !f.on("force") {
		f.fail("%s exists; add to it by hand, or replace it with --force", path)
	}
	return request
}

func (s *session) initProject(ctx context.Context, request app.InitRequest) error {
	request.Host = s.host()
	result, err := app.Init(ctx, request)
	if err != nil {
		return err
	}
	// The project file comes last, so that it names no model that is missing.
	drafts := lists.Filter(result.Suites, func(d app.DraftSuite) bool { return d.Draft != "" })
	for _, d := range drafts {
		if err := os.MkdirAll(filepath.Dir(d.Model), 0o777); err != nil {
			return err
		}
		if err := s.writeBytes(ctx, d.Model, []byte(d.Draft)); err != nil {
			return err
		}
	}
	if err := s.writeBytes(ctx, result.Path(), []byte(result.Text())); err != nil {
		return err
	}
	s.printDrafted(result)
	if len(drafts) > 0 {
		s.printf("\nA draft has only the values seen, so its figure may be too high or too low.\nNext: add untested values and rules to each, then run tway audit\n")
	} else {
		s.printf("\nNext: tway audit\n")
	}
	s.printf("For a gate, set min in %s\n", words.Printable(result.Path()))
	return nil
}

func (s *session) printDrafted(r *app.InitResult) {
	rows := [][]string{{"suite", "pairs", "model", "files"}}
	for _, d := range r.Suites {
		pairs, model := noFigure, noFigure
		switch {
		case d.Groups > 1:
			pairs = words.Count(d.Groups, "suite")
		case len(d.Doubts) > 0:
			pairs = "in doubt"
		case d.Pairs != nil:
			pairs = d.Pairs.Percent()
		}
		switch {
		case d.Draft != "":
			model = "a draft"
		case d.Model != "":
			model = d.Model
		}
		rows = append(rows, []string{d.Name, pairs, model, words.List(d.Files, 1)})
	}
	s.printf("\n")
	s.printColumns("lrll", rows)
	if r.TooSmall > 0 {
		s.printf("Left out, since fewer than two parameters vary: %s\n", words.Count(r.TooSmall, "suite"))
	}
	for _, reason := range r.Unread {
		s.note("warning: left out: %s", reason)
	}
}
