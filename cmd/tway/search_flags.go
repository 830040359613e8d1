package main

import (
	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/covering"
	"github.com/tway/tway/model"
)

// The flags of the commands that search for tests, or write them.

func seedFlag() cli.Flag {
	return textFlag("seed", "", "the random `SEED`, a whole number (default: 1)")
}

func effortFlag() cli.Flag {
	return textFlag("effort", "", "`LEVEL` of search: fast, normal or best, which takes about 30 s (default: normal)")
}

func effortFlags() []cli.Flag {
	return []cli.Flag{
		effortFlag(),
		textFlag("time", "", "search for this `DURATION`, such as 10s or 5m; with --effort, for no longer"),
		seedFlag(),
	}
}

func minutesFlag() cli.Flag {
	return textFlag("minutes-per-test", "", "turn tests into hours, at so many `MINUTES` each")
}

// testOutputFlags are those of the commands that write tests.
func testOutputFlags() []cli.Flag {
	return []cli.Flag{
		textFlag("output,o", "", "write the tests to a `FILE` (.csv, .tsv, .json, .jsonl, .parquet, .xlsx, .md, .feature, .yml)"),
		textFlag("format", "", "the `FORMAT` of the tests: also markdown, gherkin, github-matrix, or kconfig for a folder (default: by extension, or tsv)"),
		textFlag("kconfig-prefix", "", "the `TEXT` before each name in Kconfig files (default: as in the input, or CONFIG_)"),
		switchFlag("plain", "", "write a new table of the tests alone, not the input edited"),
		textFlag("template", "", "write each test through a `FILE` in the language of Go's text/template"),
		switchFlag("json", "", "write the tests as JSON or, with -o, the summary"),
	}
}

func spellingFlags() []cli.Flag {
	return []cli.Flag{
		switchFlag("class-names", "", "write the names of classes, not their members"),
		switchFlag("boundaries", "", "write the ends of ranges, not typical numbers"),
	}
}

func (f *flags) seed() uint64 { return parsed(f, "seed", parseSeed) }

func (f *flags) effort() covering.Effort { return parsed(f, "effort", covering.ParseEffort) }

// search reads the effortFlags. A time alone asks for all of it.
func (f *flags) search() app.Search {
	search := app.Search{Time: parsed(f, "time", parseTime), Effort: f.effort(), Seed: f.seed()}
	if f.given("time") && !f.given("effort") {
		search.Effort = covering.Best
	}
	return search
}

func (f *flags) minutesPerTest() float64 { return parsed(f, "minutes-per-test", parseMinutes) }

func (f *flags) spelling() model.Spelling {
	switch {
	case f.on("class-names") && f.on("boundaries"):
		f.fail("--class-names and --boundaries ask for different things; choose one")
	case f.on("class-names"):
		return model.ClassNames
	case f.on("boundaries"):
		return model.Boundaries
	}
	return model.Concrete
}
