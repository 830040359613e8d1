package main

import (
	"errors"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

type explanationJSON struct {
	basisJSON
	Tuple tupleJSON `json:"tuple"`
	State string    `json:"state"`
	*conflictJSON
	Tests     []testJSON      `json:"tests"`
	Uncounted []uncountedJSON `json:"uncounted"`
}

type uncountedJSON struct {
	testJSON
	Reason string `json:"reason"`
}

// explain is "gaps --explain".
func (s *session) explain(c *cli.Context, a *metrics.Audit) error {
	m := a.Suite.Model
	tuple, err := m.ParseTuple(c.StringSlice("explain")...)
	if err != nil {
		return err
	}
	e, err := a.Explain(c.Context, tuple)
	if err != nil {
		return err
	}
	if wantsJSON(c) {
		result := explanationJSON{
			basisJSON: newBasisJSON(a), Tuple: tupleJSON{m, tuple}, State: metrics.Usage{Tests: len(e.Tests), Feasible: e.Feasible}.State(),
			Tests:     listOf(e.Tests, func(row int) testJSON { return newTestJSON(a.Suite, row) }),
			Uncounted: listOf(e.Uncounted, func(u metrics.Uncounted) uncountedJSON { return uncountedJSON{newTestJSON(a.Suite, u.Row), u.Reason} }),
		}
		if !e.Feasible {
			result.conflictJSON = new(newConflictJSON(m, e.Conflict))
		}
		return s.write(c.Context, outputPath(c), func(w io.Writer) error { return writeJSON(w, result) })
	}
	if outputPath(c) != "" {
		return errors.New("an explanation can be written only to a .json file")
	}
	switch {
	case !e.Feasible:
		s.printf("%s is infeasible: it %s%s\n", m.Describe(tuple), e.Conflict.Describe(m), e.Conflict.Quote(m, "  "))
	case len(e.Tests) == 0:
		s.printf("%s is missing: it is %s, and no test covers it\n", m.Describe(tuple), a.Denominator())
	default:
		s.printf("%s is covered by %s:\n", m.Describe(tuple), words.Count(len(e.Tests), "test"))
		s.printSome(c, len(e.Tests), func(i int) string { return a.Suite.Describe(e.Tests[i]) })
	}
	if len(e.Uncounted) > 0 {
		s.printf("It occurs without counting in %s:\n", words.Count(len(e.Uncounted), "test"))
		s.printSome(c, len(e.Uncounted), func(i int) string { return a.Suite.Describe(e.Uncounted[i].Row) + " " + e.Uncounted[i].Reason })
	}
	return nil
}

// printSome prints the first of n lines, or all of them with --all.
func (s *session) printSome(c *cli.Context, n int, line func(i int) string) {
	shown := min(n, 20)
	if c.Bool("all") {
		shown = n
	}
	for i := range shown {
		s.printf("  %s\n", line(i))
	}
	if n > shown {
		s.printf("  %s; --all lists them\n", andMore(n-shown, ""))
	}
}
