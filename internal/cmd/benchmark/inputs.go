package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tway/tway/internal/safefile"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite"
	"github.com/tway/tway/table"
)

// spread is how the values of a suite are distributed.
type spread string

const (
	uniform spread = "uniform"
	// skewed makes each value skewPercent% as likely as the one before, as in legacy suites.
	skewed spread = "skewed"
	// holed gives a row only one last value, so that no parameter set is ever complete.
	holed spread = "holed"
)

const skewPercent = 15

// shape describes a seeded suite.
type shape struct {
	rows, parameters int
	sizes            []int // repeated over the parameters
	spread           spread
	wordy            bool // values are words of several lengths, and not "v0"
}

// of returns the shape with this spread. The sizes are repeated over the parameters.
func (s spread) of(rows, parameters int, sizes ...int) shape {
	return shape{rows: rows, parameters: parameters, sizes: sizes, spread: s}
}

func (s shape) inWords() shape {
	s.wordy = true
	return s
}

func (s shape) dimensions() string {
	sizes := fmt.Sprint(s.sizes[0])
	if len(s.sizes) > 1 {
		sizes = fmt.Sprint(slices.Min(s.sizes), "–", slices.Max(s.sizes))
	}
	return fmt.Sprintf("%s × %d × %s", words.Number(s.rows), s.parameters, sizes)
}

func (s shape) String() string {
	text := s.dimensions() + ", " + string(s.spread)
	if s.wordy {
		text += ", words"
	}
	return text
}

func (s shape) valueNames() []string {
	if !s.wordy {
		return numbered("v", slices.Max(s.sizes))
	}
	stems := []string{"enabled", "off", "Windows Server", "pay by bank transfer", "automatic"}
	names := make([]string, slices.Max(s.sizes))
	for v := range names {
		names[v] = fmt.Sprint(stems[v%len(stems)], " ", v)
	}
	return names
}

func (s shape) sheet() table.Sheet {
	return table.Sheet{Fields: table.TextFields(numbered("p", s.parameters)...), Rows: s.writeRows}
}

func (s shape) writeRows(write func([]string) error) error {
	random := rand.New(rand.NewPCG(2, 3))
	names := s.valueNames()
	row := make([]string, s.parameters)
	for range s.rows {
		rare := random.IntN(s.parameters)
		for p := range row {
			size := s.sizes[p%len(s.sizes)]
			row[p] = names[s.spread.draw(random, size, p == rare)]
		}
		if err := write(row); err != nil {
			return err
		}
	}
	return nil
}

func (s spread) draw(random *rand.Rand, size int, rare bool) (value int) {
	switch {
	case s == uniform:
		return random.IntN(size)
	case s == holed && rare:
		return size - 1
	case s == holed:
		return random.IntN(size - 1)
	}
	for value < size-1 && random.IntN(100) < skewPercent {
		value++
	}
	return value
}

func numbered(prefix string, n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = prefix + strconv.Itoa(i)
	}
	return names
}

// writeSuite makes the suite in a format, in place of the last one, and returns its path.
func (b *bench) writeSuite(s shape, format suite.Format) string {
	ctx := context.Background()
	path := b.path("suite." + string(format))
	check(safefile.Write(ctx, path, func(w io.Writer) error {
		_, err := suite.Write(ctx, w, s.sheet(), suite.WriteOptions{Format: format, Raw: true})
		return err
	}))
	return path
}

func (b *bench) writeFile(name string, data []byte) (path string) {
	path = b.path(name)
	check(os.WriteFile(path, data, 0o600))
	return path
}

// uniformModel writes a model that fits the suites of a shape with one size.
func (b *bench) uniformModel(parameters, values int) (path string) {
	return b.writeModel(uniform.of(0, parameters, values))
}

// writeModel writes the model of a shape's suites, in place of the last one.
func (b *bench) writeModel(s shape) (path string) {
	var text bytes.Buffer
	for p, name := range numbered("p", s.parameters) {
		fmt.Fprintf(&text, "%s: %s\n", name, strings.Join(s.valueNames()[:s.sizes[p%len(s.sizes)]], ","))
	}
	return b.writeFile("model.pict", text.Bytes())
}

// modelWithAndWithoutRules returns the paths of a public model, and of a copy of its parameters alone.
func (b *bench) modelWithAndWithoutRules(name string) (ruled, free string) {
	ruled = filepath.Join(b.data, "models", name+".pict")
	rule := regexp.MustCompile(`(?m)^\[.*$`)
	parameters := rule.ReplaceAll(must(os.ReadFile(ruled)), nil)
	return ruled, b.writeFile("free.pict", parameters)
}

// conditionalModel has four switches, each of which turns a quarter of the other parameters to "N/A".
func conditionalModel(parameters int) []byte {
	const switches = 4
	var text, rules bytes.Buffer
	for p := range switches {
		fmt.Fprintf(&text, "S%d: on, off, auto\n", p)
	}
	for p := switches; p < parameters; p++ {
		fmt.Fprintf(&text, "P%d: a, b, c, N/A\n", p)
		own := p % switches
		other := (p + p%3) % switches
		otherState := []string{"off", "auto", "off"}[p%3]
		fmt.Fprintf(&rules, `IF [S%d] = "off" OR [S%d] = "%s" THEN [P%d] = "N/A" ELSE [P%[4]d] <> "N/A";`+"\n", own, other, otherState, p)
	}
	return append(text.Bytes(), rules.Bytes()...)
}
