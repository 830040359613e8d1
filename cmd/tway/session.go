package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"golang.org/x/term"

	"github.com/tway/tway/internal/words"
)

// session is one run of the command, with its streams.
type session struct {
	stdin    io.Reader
	stdout   *bufio.Writer // its first error is reported at the end
	stderr   io.Writer
	terminal bool // whether standard output is one
	progress *progressBar

	inputs      []string // the paths read, which must not be written
	interrupted sync.Once
}

func newSession(stdin io.Reader, stdout, stderr io.Writer) *session {
	s := &session{stdin: stdin, stderr: stderr, terminal: isTerminal(stdout), progress: newProgressBar(stderr, isTerminal(stderr))}
	if s.terminal {
		stdout = s.progress.above(stdout)
	}
	s.stdout = bufio.NewWriterSize(stdout, 64<<10)
	return s
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// printf writes a result. Users' text in it must have been made printable.
func (s *session) printf(format string, args ...any) { fmt.Fprintf(s.stdout, format, args...) }

// note writes a line to standard error, after the results so far.
func (s *session) note(format string, args ...any) {
	s.stdout.Flush()
	s.progress.clear()
	for line := range strings.SplitSeq(fmt.Sprintf(format, args...), "\n") {
		fmt.Fprintln(s.stderr, words.Printable(line))
	}
}

func (s *session) say(format string, args ...any) { s.note("tway: "+format, args...) }

func (s *session) warn(warnings ...string) {
	for _, warning := range warnings {
		s.note("warning: %s", warning)
	}
}

// sayInterrupted may be called while a command still runs, so it leaves standard output alone.
func (s *session) sayInterrupted() {
	s.interrupted.Do(func() {
		s.progress.clear()
		fmt.Fprintln(s.stderr, "tway: interrupted")
	})
}
