package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/tway/tway/app"
	"github.com/tway/tway/suite"
)

// protectFiles refuses, before any work is done, the outputs that would lose something.
func (s *session) protectFiles(ctx context.Context, f *flags) error {
	s.force = f.on("force")
	if f.project != nil {
		s.protect(f.project.project)
	}
	if err := cmp.Or(s.protectInputs(f.inputs, f.outputs), checkDistinct(f.outputs)); err != nil || s.force {
		return err
	}
	f.read.Options = f.suiteOptions()
	for _, path := range f.tables {
		if err := app.CheckReplaceable(ctx, path, f.read); err != nil {
			return err
		}
	}
	return nil
}

// checkDistinct refuses two outputs that are one file, by whatever paths.
func checkDistinct(outputs []string) error {
	for i, path := range outputs {
		if path != "" && slices.ContainsFunc(outputs[:i], func(other string) bool { return other != "" && isSameFile(path, other) }) {
			return fmt.Errorf("%s is named for two outputs; give each its own file", path)
		}
	}
	return nil
}

// isSameFile also holds for one name in one folder, where there is no such file yet.
func isSameFile(a, b string) bool {
	same := func(a, b string) bool {
		infoA, errA := os.Stat(a)
		infoB, errB := os.Stat(b)
		return errA == nil && errB == nil && os.SameFile(infoA, infoB)
	}
	return same(a, b) || filepath.Base(a) == filepath.Base(b) && same(filepath.Dir(a), filepath.Dir(b))
}

// protectInputs notes the paths that a command reads, and refuses any output that would harm one.
func (s *session) protectInputs(inputs, outputs []string) error {
	for _, path := range inputs {
		if path == "-" && slices.Contains(s.inputs, "-") {
			return errors.New("standard input (-) can be read only once")
		}
		s.protect(path)
	}
	for _, path := range outputs {
		if err := s.checkOutput(path); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) protect(input string) { s.inputs = append(s.inputs, input) }

// checkOutput refuses a path that is an input, would become part of one, or is read-only.
func (s *session) checkOutput(path string) error {
	if path == "" {
		return nil
	}
	folder, err := os.Stat(filepath.Dir(path))
	if err != nil {
		return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
	}
	target, _ := os.Stat(path) // nil if it is new
	format, _ := suite.FormatOf(path)
	for _, input := range s.inputs {
		source, err := s.statInput(input)
		switch {
		case err != nil: // which reading it will report
		case os.SameFile(source, target) && source.Mode().IsRegular():
			return fmt.Errorf("%s is an input, and would be overwritten; write to another file", path)
		case format == suite.Parquet && source.IsDir() && (os.SameFile(source, folder) || inside(input, path)):
			return fmt.Errorf("%s would become a part of the input %s; write it elsewhere", path, input)
		}
	}
	// A file is replaced by renaming, which its own permissions do not stop.
	const anyWriter = 0o222
	if target != nil && target.Mode().Perm()&anyWriter == 0 && !s.force {
		return fmt.Errorf("%s is read-only; write to another file, or replace it with --force", path)
	}
	return nil
}

// statInput also knows the file behind standard input.
func (s *session) statInput(path string) (fs.FileInfo, error) {
	if file, isFile := s.stdin.(*os.File); isFile && path == "-" {
		return file.Stat()
	}
	return os.Stat(path)
}

func inside(folder, path string) bool {
	folder, _ = filepath.Abs(folder)
	path, _ = filepath.Abs(path)
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}
