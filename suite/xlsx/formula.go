package xlsx

import (
	"bytes"
	"regexp"
	"strings"
)

// bareFormula matches a cell with a formula but no saved result, as scripts write
// them. An empty text is a result, and Excel marks it with t="str".
var bareFormula = regexp.MustCompile(`<c r="\w+"(?: s="\d+")?(?:(?: t="n")?><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?| t="str"><f[^>]*>[^<]*</f>)</c>`)

func (w workbook) hasBareFormula() (found bool) {
	for name, content := range w.Pkg.Range {
		path, _ := name.(string)
		data, _ := content.([]byte)
		found = found || strings.Contains(path, "worksheets/") && bytes.Contains(data, []byte("</f>")) && bareFormula.Match(data)
	}
	return found
}
