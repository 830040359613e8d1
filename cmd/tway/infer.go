package main

import (
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite"
)

func (s *session) inferCommand() *cli.Command {
	return &cli.Command{
		Name:      "infer",
		Usage:     "draft a model from a suite",
		ArgsUsage: "SUITE...",
		Description: "Writes the parameters and values seen, in PICT's language, for you to complete.\n\n" +
			"tway infer legacy.csv -o checkout.pict",
		Flags: slices.Concat([]cli.Flag{
			textFlag("output,o", "", "write the model to a new `FILE`"),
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
	suites, err := s.readSuites(c, nil, paths)
	if err != nil {
		return err
	}
	su, path := suites[0], outputPath(c)
	// A model that exists has been completed by hand, and a draft cannot bring that back.
	if info, err := os.Stat(path); err == nil && info.Size() > 0 && !c.Bool("force") {
		return fmt.Errorf("%s exists; write to another file, or replace it with --force", path)
	}
	err = s.write(c.Context, path, func(w io.Writer) error {
		if c.Bool("json") || isJSONPath(path) {
			return writeJSON(w, inferredJSON{parametersJSON(su.Model), otherColumnsJSON(su), append([]string{}, su.Warnings...)})
		}
		_, err := io.WriteString(w, draftHeading(su)+su.Model.Draft()+draftEnding)
		return err
	})
	if err == nil && path != "" && !isJSONPath(path) {
		s.note("Next: add untested values and rules, then run tway check %s", shellWords(path))
	}
	return err
}

func draftHeading(su *suite.Suite) string {
	heading := fmt.Sprintf("# A draft from the %s of %s.\n# Add the values that nobody has tested.\n", words.Count(su.Len(), "test"), su.Name)
	for _, column := range otherColumns(su) {
		heading += fmt.Sprintf("# Not a parameter: %s (%s)\n", words.Printable(column.Name), column.Reason)
	}
	return heading + "\n"
}

const draftEnding = `
# Add a rule for each combination that cannot occur, such as:
# IF [Browser] = "Safari" THEN [OS] IN {"macOS", "iOS"};
`
