package xlsx

import (
	"bytes"
	"regexp"
)

// bareFormula matches a cell with a formula but no saved result, as scripts write
// them. An empty text is a result, and Excel marks it with t="str".
var bareFormula = regexp.MustCompile(`<c r="\w+"(?: s="\d+")?(?:(?: t="n")?><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?| t="str"><f[^>]*>[^<]*</f>)</c>`)

func (w workbook) hasBareFormula() (found bool) {
	for _, data := range w.sheetParts() {
		found = found || bytes.Contains(data, []byte("</f>")) && bareFormula.Match(data)
	}
	return found
}
