package ci

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"
	"gonum.org/v1/gonum/stat/combin"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite/internal/gridtest"
	"github.com/tway/tway/suite/internal/matrix"
)

var sampleValues = []string{
	"linux", `"3.10"`, "3.1", "'it''s'", "true", "null", `""`, "18", "é", "{n: pg, port: 5432}", "[a, b]",
	`"${{ x }}"`, `"two\nlines\n"`, `"a, b # c"`, "!!str 7", "--release", "img:22.04",
}

// randomMatrix returns a matrix in flow style. It may have no axes.
func randomMatrix(random *rand.Rand) string {
	pick := func(values []string) string { return values[random.IntN(len(values))] }
	var members []string
	axes := make([][]string, random.IntN(4))
	for a := range axes {
		axes[a] = lists.Map(random.Perm(len(sampleValues))[:1+random.IntN(3)], func(v int) string { return sampleValues[v] })
		members = append(members, fmt.Sprintf("k%d: [%s]", a, strings.Join(axes[a], ", ")))
	}
	var include, exclude []string
	for range 1 + random.IntN(3) {
		pairs := []string{fmt.Sprintf("n%d: %s", random.IntN(2), pick(sampleValues))}
		for _, a := range random.Perm(len(axes))[:random.IntN(len(axes)+1)] {
			pairs = append(pairs, fmt.Sprintf("k%d: %s", a, pick(append(slices.Clone(axes[a]), pick(sampleValues)))))
		}
		include = append(include, "{"+strings.Join(pairs, ", ")+"}")
		if len(axes) > 1 && random.IntN(2) == 0 {
			exclude = append(exclude, fmt.Sprintf("{k0: %s, k1: %s}", pick(axes[0]), pick(axes[1])))
		}
	}
	members = append(members, "include: ["+strings.Join(include, ", ")+"]", "exclude: ["+strings.Join(exclude, ", ")+"]")
	return "{" + strings.Join(members, ", ") + "}"
}

const (
	firstLines = "# first\n"
	lastLines  = "# last\nenv: {a:   b}\n"
)

// restyle writes a workflow again with any indentation, each collection in block or flow style, and any line ends.
func restyle(t *testing.T, random *rand.Rand, text string) string {
	root, err := parseYAML(text)
	if err != nil {
		t.Fatal(err)
	}
	walk(root, func(n *yaml.Node) {
		switch {
		case n.Kind == yaml.ScalarNode && strings.Contains(n.Value, "\n"):
			n.Style = yaml.LiteralStyle
		case n.Kind != yaml.ScalarNode && n != root && random.IntN(5) == 0:
			n.Style = yaml.FlowStyle
		case n.Kind != yaml.ScalarNode:
			n.Style = 0
		}
	})
	var styled strings.Builder
	encoder := yaml.NewEncoder(&styled)
	encoder.SetIndent(2 + random.IntN(3))
	if random.IntN(2) == 0 {
		encoder.CompactSeqIndent()
	}
	if err := encoder.Encode(root); err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(firstLines+styled.String()+lastLines, "\n", []string{"\n", "\r\n"}[random.IntN(2)])
}

func readMatrix(t *testing.T, text string) *matrix.Matrix {
	file, err := ReadYAML(t.Context(), gridtest.Source(text))
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return file.Grids[0].Matrix
}

// feasiblePairs finds them by trying every combination.
func feasiblePairs(of *matrix.Matrix) map[string]bool {
	m := matrix.Model("t", []*matrix.Matrix{of}, func(string) bool { return false })
	pairs := map[string]bool{}
	for _, combination := range combin.Cartesian(lists.Map(m.Parameters, func(p model.Parameter) int { return len(p.Values) })) {
		test := lists.Map(combination, func(v int) model.Code { return model.Code(v) })
		if slices.ContainsFunc(m.Rules, func(r model.Rule) bool { return r.Expr.Eval(test) != model.True }) {
			continue
		}
		for p, first := range m.Parameters {
			for q, second := range m.Parameters[:p+1] {
				pairs[fmt.Sprintf("%s=%s %s=%s", first.Name, first.Values[test[p]].Name, second.Name, second.Values[test[q]].Name)] = true
			}
		}
	}
	return pairs
}

func TestSubsetsAreReadBack(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		text := restyle(t, random, workflow(randomMatrix(random)))
		original := readMatrix(t, text)
		for range 2 { // the second time, it is a list under a block
			text = checkSubset(t, random, text)
			hasAxes := original.Parameters[0].Declared != nil
			if hasAxes && !cmp.Equal(feasiblePairs(original), feasiblePairs(readMatrix(t, text))) {
				t.Fatalf("seed %d: the feasible pairs have changed in\n%s", seed, text)
			}
		}
	}
}

// checkSubset keeps some jobs at random, and returns the edited text.
func checkSubset(t *testing.T, random *rand.Rand, text string) string {
	jobs := readMatrix(t, text).Jobs
	kept := random.Perm(len(jobs))[:1+random.IntN(len(jobs))]
	edited := mustEdit(t, text, keep(lists.Map(kept, func(i int) int { return i + 1 })...))
	want := lists.Map(kept, func(i int) map[string]string { return jobs[i].Values })
	got := lists.Map(readMatrix(t, edited).Jobs, func(j matrix.Job) map[string]string { return j.Values })
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s\nin\n%s", diff, edited)
	}
	plain := lineEnds.Replace(edited)
	if !strings.HasPrefix(plain, firstLines) || !strings.HasSuffix(plain, lastLines) || strings.Count(plain, blockHeading) > 1 {
		t.Fatalf("got\n%s", edited)
	}
	return edited
}
