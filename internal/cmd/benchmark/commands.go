package main

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/suite"
)

// sum times commands, each given as its words, as if they were one.
func (b *bench) sum(commands ...string) (total run) {
	for _, command := range commands {
		total.seconds += timed(slices.Concat([]string{b.tway}, strings.Fields(command))...).seconds
	}
	return total
}

// composed times compare and report against the commands whose work they do.
func (b *bench) composed() {
	printHeader("Command", "Time", "The commands it draws on", "Size")
	b.composedCompare()
	b.composedReport()
}

func (b *bench) composedCompare() {
	m := b.uniformModel(20, 4)
	whole := b.sum("compare --trials 1000 " + m)
	parts := b.sum("generate -t 1 "+m, "generate -t 2 "+m, "generate -t 3 "+m)
	printRow("`compare`, 20 × 4, 1,000 trials", whole.time(), parts.time(), "")
}

func (b *bench) composedReport() {
	m := b.uniformModel(50, 4)
	path := b.writeSuite(skewed.of(10_000, 50, 4), suite.CSV)
	page := b.path("report.html")
	input := " " + path + " -m " + m
	chart := " -o " + b.path("chart.svg")
	whole := b.sum("report -o " + page + input)
	parts := b.sum(
		"audit"+input,
		"gaps"+input,
		"reduce"+input,
		"generate "+m,
		"generate "+m+" --extend "+path,
		"generate "+m+" --budget 10 --extend "+path,
		"plot curve"+input+chart,
		"plot heatmap"+input+chart,
		"plot completeness"+input+chart,
	)
	megabytes := float64(must(os.Stat(page)).Size()) / 1e6
	printRow("`report`, 10,000 × 50 × 4", whole.time(), parts.time(), fmt.Sprintf("%.1f MB", megabytes))
}

// commandLines call the suite s.*, its model m.pict, its length ROWS and any output o.*. In r.csv the tests have results.
var commandLines = []string{
	"audit s.csv",
	"audit s.parquet",
	"audit s.json",
	"audit s.jsonl",
	"audit s.xlsx",
	"audit s.markdown",
	"audit s.csv -m m.pict --show curve -o o.csv",
	"audit s.csv -m m.pict -t 6 --margin 0.5%",
	"audit r.csv --format markdown",
	"show s.csv",
	"gaps s.csv -m m.pict -t 3",
	"diff s.csv r.csv",
	"trend s.csv r.csv s.parquet",
	"infer s.csv",
	"check m.pict",
	"generate m.pict",
	"generate m.pict --extend s.csv -o o.csv",
	"generate m.pict --extend s.xlsx -o o.xlsx",
	"reduce s.csv -o o.csv",
	"reduce s.xlsx -o o.xlsx",
	"size -m m.pict",
	"sample s.csv -n 100",
	"sample -m m.pict -n ROWS -o o.csv",
	"sample -m m.pict -n ROWS -o o.parquet",
	"sample -m m.pict -n ROWS -o o.jsonl",
	"sample -m m.pict -n ROWS -o o.xlsx",
	"estimate r.csv",
	"diagnose r.csv",
	"compare m.pict s.csv",
	"plot curve s.csv -o o.svg",
	"plot heatmap s.csv -o o.png",
	"plot bars s.csv -o o.pdf",
	"report r.csv -m m.pict -o o.html",
	"sequence audit s.csv",
}

// commandShapes are a small suite, a usual one and one of ten times its size.
var commandShapes = []shape{
	skewed.of(300, 10, everydaySizes...).inWords(),
	skewed.of(10_000, 25, everydaySizes...).inWords(),
	skewed.of(100_000, 25, everydaySizes...).inWords(),
}

var everydaySizes = []int{3, 2, 6, 4, 9}

// bySize prints a row for each name, with a time for each of commandShapes. Prepare returns the timer of a shape's rows.
func (b *bench) bySize(title string, names []string, prepare func(shape) func(row int) run) {
	header := []string{title}
	rows := lists.Map(names, func(name string) []string { return []string{name} })
	for _, s := range commandShapes {
		header = append(header, s.dimensions())
		timeOf := prepare(s)
		for i := range rows {
			rows[i] = append(rows[i], timeOf(i).time())
		}
	}
	printHeader(header...)
	for _, row := range rows {
		printRow(row...)
	}
}

// commands times each command, reader and writer as the suite grows.
func (b *bench) commands() {
	lines := lists.Filter(commandLines, b.only.MatchString)
	b.bySize("Command", lists.Map(lines, func(line string) string { return "`" + line + "`" }), func(s shape) func(int) run {
		files := b.writeCommandInputs(s)
		return func(i int) run { return b.sum(files.Replace(lines[i])) }
	})
}

// writeCommandInputs writes the files of commandLines, and returns what puts their paths into a line.
// An output is forced, so that each run costs as the first does, which has no file to look into.
func (b *bench) writeCommandInputs(s shape) *strings.Replacer {
	words := []string{" m.pict", " " + b.writeModel(s), "ROWS", strconv.Itoa(s.rows), " -o o.", " --force -o " + b.path("o."), " r.csv", " " + b.writeRun(s)}
	// ".jsonl" must be tried before ".json".
	for _, format := range slices.Backward(tableFormats) {
		words = append(words, " s."+string(format), " "+b.writeSuite(s, format))
	}
	return strings.NewReplacer(words...)
}

// writeRun writes a suite with results, in which one pair fails.
func (b *bench) writeRun(s shape) (path string) {
	names := s.valueNames()
	var text bytes.Buffer
	fmt.Fprintf(&text, "%s,Result\n", strings.Join(numbered("p", s.parameters), ","))
	check(s.writeRows(func(row []string) error {
		result := "passed"
		if row[0] == names[1] && row[2] == names[1] {
			result = "failed"
		}
		_, err := fmt.Fprintf(&text, "%s,%s\n", strings.Join(row, ","), result)
		return err
	}))
	return b.writeFile("run.csv", text.Bytes())
}
