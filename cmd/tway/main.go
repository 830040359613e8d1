// Tway measures, plots and improves the combinatorial coverage of test suites.
// Run "tway --help" for its commands.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/tway/tway/internal/safefile"
)

// patience is how long interrupted work may take to stop by itself.
const patience = 500 * time.Millisecond

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	s := newSession(os.Stdin, os.Stdout, os.Stderr)
	// Some work cannot be interrupted, such as waiting for standard input.
	context.AfterFunc(ctx, func() {
		stop()
		time.Sleep(patience)
		safefile.Abandon()
		s.sayInterrupted()
		os.Exit(exitInterrupted)
	})
	os.Exit(s.run(ctx, os.Args))
}
