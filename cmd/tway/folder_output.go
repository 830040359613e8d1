package main

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/tway/tway/internal/safefile"
	"github.com/tway/tway/suite"
	"github.com/tway/tway/table"
)

// readFolderOutput completes the output of Kconfig files, and refuses a folder that is in use before the work starts.
func (f *flags) readFolderOutput(out *output) {
	if out.path == "" {
		f.fail("--format kconfig writes a file for each test; name a new folder for them with -o")
		return
	}
	out.path = filepath.Clean(out.path)
	f.check(safefile.CheckFolder(out.path))
	if f.given("kconfig-prefix") {
		out.kconfigPrefix = new(f.text("kconfig-prefix"))
	}
}

func (s *session) writeFolder(ctx context.Context, out output, sheet table.Sheet) error {
	for _, input := range s.inputs {
		if input != "" && inside(input, out.path) {
			return fmt.Errorf("%s would become a part of the input %s; write it elsewhere", out.path, input)
		}
	}
	written, err := suite.WriteKconfig(ctx, out.path, sheet, suite.KconfigOptions{Prefix: out.kconfigPrefix, Plain: out.plain})
	if err != nil {
		return err
	}
	s.note("Wrote %s", out.path)
	s.tellWritten(written)
	return nil
}
