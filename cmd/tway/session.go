package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/term"

	"github.com/tway/tway/app"
	"github.com/tway/tway/covering"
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
	force       bool     // whether a file may be replaced whatever it holds
	interrupted sync.Once
	// salvaging is set once an interrupted command has a result worth writing.
	salvaging atomic.Bool
}

func newSession(stdin io.Reader, stdout, stderr io.Writer) *session {
	s := &session{
		stdin:    stdin,
		stderr:   stderr,
		terminal: isTerminal(stdout),
		progress: newProgressBar(stderr, isTerminal(stderr)),
	}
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

// sayInterrupted may be called while a command still runs, so it leaves standard output alone.
func (s *session) sayInterrupted() {
	s.interrupted.Do(func() {
		s.progress.clear()
		fmt.Fprintln(s.stderr, "tway: interrupted")
	})
}

// host offers a use case standard input, the progress bar and standard error.
func (s *session) host() app.Host {
	return app.Host{Stdin: s.stdin, Progress: s.progress.report, Notify: s.notify, Found: s.protect, Explain: explainQuestion}
}

// hostFor is host for one of several suites, whose name starts its notices.
func (s *session) hostFor(suite string) app.Host {
	host := s.host()
	host.Notify = func(notice app.Notice) {
		notice.Text = suite + ": " + notice.Text
		s.notify(notice)
	}
	return host
}

func (s *session) notify(notice app.Notice) {
	s.note("%s: %s", notice.Kind, explainQuestion(notice.Question))
}

// searchHost is the host of a search that is interrupted softly once it has a result to fall back on.
func (s *session) searchHost() app.Host {
	host := s.host()
	host.Progress = func(task string, done float64) {
		if task == covering.Shrinking {
			s.salvaging.Store(true)
		}
		s.progress.report(task, done)
	}
	return host
}

// afterSearch lets a result be written although the search for it was interrupted.
func afterSearch(ctx context.Context) context.Context {
	if ctx.Err() != nil {
		return context.WithoutCancel(ctx)
	}
	return ctx
}
