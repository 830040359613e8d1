package runlog

import (
	"bytes"
	"context"
	"strconv"

	"github.com/tway/tway/suite/internal/grid"
)

// SniffXUnit reports whether a file is xUnit.net's XML. Maven's descriptors share the root "assembly", but have no test-framework.
func SniffXUnit(start []byte) bool {
	return hasRoot(start, "assemblies") || hasRoot(start, "assembly") && bytes.Contains(start, []byte(" test-framework="))
}

var xunitOutcomes = outcomeWords{"Pass": passed, "Fail": failed, "Skip": skipped, "NotRun": skipped}

// ReadXUnit reads the tests of xUnit.net's v2 XML.
func ReadXUnit(ctx context.Context, source grid.Source) (grid.File, error) {
	document, err := parseXML(ctx, source)
	if err != nil {
		return grid.File{}, err
	}
	var cases []grid.Case
	for test := range document.all("test") {
		c := dotNetCase(source.Name, test.line, test.attribute("type"), test.attribute("method"), unescapeXUnit(test.attribute("name")))
		c.Message = test.textAt("failure", "message")
		if err := xunitOutcomes.setOutcome(&c, test.attribute("result")); err != nil {
			return grid.File{}, err
		}
		cases = append(cases, c)
	}
	return fileOf(source, cases)
}

// unescapeXUnit undoes the backslashes that this format alone adds to a name, as in `Pay(method: \"card\")`.
// A name with a bare quote is from a writer that adds none.
func unescapeXUnit(name string) string {
	if plain, err := strconv.Unquote(`"` + name + `"`); err == nil {
		return plain
	}
	return name
}
