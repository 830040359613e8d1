package main

import (
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/sampling"
	"github.com/tway/tway/suite"
)

func (s *session) inferCommand() *cli.Command {
	return &cli.Command{
		Name:      "infer",
		Usage:     "draft a model from a suite",
		ArgsUsage: "SUITE...",
		Description: "Writes the parameters and values seen, in PICT's language, for you to complete.\n\n" +
			"tway infer legacy.csv -o drafted.pict\n" +
			"tway infer orders.csv --bins 4",
		Flags: slices.Concat([]cli.Flag{
			textFlag("output,o", "", "write the model to a new `FILE`"),
			textFlag("bins", "", "propose `N` classes for each column of more than N different numbers"),
			switchFlag("force", "", "replace that file if it exists"),
			jsonFlag(),
		}, tableFlags(), textFlags()),
		Action: s.infer,
	}
}

type inferredJSON struct {
	Parameters   []parameterJSON `json:"parameters"`
	OtherColumns []columnJSON    `json:"other_columns"`
	Warnings     []string        `json:"warnings"`
}

func (s *session) infer(c *cli.Context) error {
	paths, err := operands(c, 1, -1)
	if err != nil {
		return err
	}
	bins, err := count(c, "bins", 2)
	if err != nil {
		return err
	}
	suites, err := s.readSuitesWith(c, nil, func(o *suite.Options) { o.KeepMeasurements = bins > 0 }, paths)
	if err != nil {
		return err
	}
	su, m, path := suites[0], suites[0].Model, outputPath(c)
	if bins > 0 {
		if m, err = sampling.ProposeClasses(su, bins); err != nil {
			return err
		}
	}
	others := slices.DeleteFunc(otherColumnsJSON(su), func(column columnJSON) bool { return slices.Contains(m.Names(), column.Name) })
	// A model that exists has been completed by hand, and a draft cannot bring that back.
	if info, err := os.Stat(path); err == nil && info.Size() > 0 && !c.Bool("force") {
		return fmt.Errorf("%s exists; write to another file, or replace it with --force", path)
	}
	err = s.write(c.Context, path, func(w io.Writer) error {
		if c.Bool("json") || isJSONPath(path) {
			return writeJSON(w, inferredJSON{parametersJSON(m), others, append([]string{}, su.Warnings...)})
		}
		_, err := io.WriteString(w, draftHeading(su, others)+m.Draft()+draftEnding)
		return err
	})
	if err == nil && path != "" && !isJSONPath(path) {
		s.note("Next: add untested values and rules, then run tway check %s", shellWords(path))
	}
	return err
}

func draftHeading(su *suite.Suite, others []columnJSON) string {
	heading := fmt.Sprintf("# A draft from the %s of %s.\n# Add the values that nobody has tested.\n", words.Count(su.Len(), "test"), su.Name)
	for _, column := range others {
		heading += fmt.Sprintf("# Not a parameter: %s (%s)\n", words.Printable(column.Name), column.Reason)
	}
	return heading + "\n"
}

const draftEnding = `
# Add a rule for each combination that cannot occur, such as:
# IF [Browser] = "Safari" THEN [OS] IN {"macOS", "iOS"};
`
