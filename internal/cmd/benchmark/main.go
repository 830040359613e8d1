// Benchmark times the tway command, whole process, against its peers in one
// run, and prints Markdown tables. It makes its own suites. A peer with no path
// is left out.
//
//	go run ./internal/cmd/benchmark -scan PATH -pict PATH -data FOLDER [SECTION...]
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
)

// bench is the settings of a run.
type bench struct {
	tway, scan, pict string         // the paths of programs
	spur, sammy      string         // likewise
	data             string         // the folder of public models
	only             *regexp.Regexp // of the cases to run
	folder           string         // for inputs and outputs
	shapes           int            // how many the records section draws
	seed             uint64         // of that draw
}

type section struct {
	name string
	run  func(*bench)
}

var sections = []section{
	{"memory", (*bench).auditMemory},
	{"triples", (*bench).triples},
	{"audit", (*bench).auditSpeed},
	{"rules", (*bench).auditRules},
	{"usage", (*bench).usage},
	{"sample", (*bench).sample},
	{"uniform", (*bench).uniform},
	{"estimate", (*bench).estimate},
	{"reduce", (*bench).reduce},
	{"commands", (*bench).commands},
	{"library", (*bench).library},
	{"holding", (*bench).holding},
	{"composed", (*bench).composed},
	{"repository", (*bench).repository},
	{"diagnose", (*bench).diagnose},
	{"sequences", (*bench).sequences},
	{"competition", (*bench).competition},
	{"fast", (*bench).generateFast},
	{"conditional", (*bench).generateConditional},
	{"normal", (*bench).generateNormal},
	{"features-fast", (*bench).featuresFast},
	{"features-normal", (*bench).featuresNormal},
	{"features-best", (*bench).featuresBest},
	{"records", (*bench).records},
	{"best", (*bench).generateBest},
}

func main() {
	var b bench
	flag.StringVar(&b.tway, "tway", "", "the command to time (default: built from this checkout)")
	flag.StringVar(&b.scan, "scan", "", "a plain scan, run as `scan` SUITE.csv T, that prints the covered and possible counts")
	flag.StringVar(&b.pict, "pict", "", "Microsoft's `pict`")
	flag.StringVar(&b.spur, "spur", "", "the uniform sampler `spur`")
	flag.StringVar(&b.sammy, "sammy", "", "Sammy's first pass, run as `sammy` MODEL.cnf, that prints its rows and its bound")
	flag.StringVar(&b.data, "data", "", "the `folder` of public data, with models/benchmarks.tsv")
	flag.IntVar(&b.shapes, "shapes", 40, "the `number` of shapes that the records section draws")
	flag.Uint64Var(&b.seed, "seed", 1, "the `seed` of that draw")
	only := flag.String("only", "", "run only the cases that match this `pattern`")
	flag.Parse()

	b.only = must(regexp.Compile(*only))
	b.folder = must(os.MkdirTemp("", "tway-benchmark"))
	defer os.RemoveAll(b.folder)
	if b.tway == "" {
		b.tway = b.path("tway.exe")
		once("go", "build", "-o", b.tway, "github.com/tway/tway/cmd/tway")
	}
	fmt.Printf("%s/%s, %d cores, %s\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	for _, s := range sections {
		if flag.NArg() == 0 || slices.Contains(flag.Args(), s.name) {
			fmt.Printf("\n## %s\n\n", s.name)
			forgetPeak()
			s.run(&b)
		}
	}
}

func (b *bench) path(name string) string { return filepath.Join(b.folder, name) }

// given reports whether a flag that a section needs has a value, and says so if not.
func given(flag, value string) bool {
	if value == "" {
		fmt.Printf("Needs -%s.\n", flag)
	}
	return value != ""
}

// check ends the run at the first error, since no later figure could be trusted.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
