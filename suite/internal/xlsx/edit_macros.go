package xlsx

import (
	"path"
	"strings"

	"github.com/tway/tway/suite/internal/edit"
)

// The content types of a workbook's main part, and of its macros.
const (
	plainWorkbookType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"
	macroWorkbookType = "application/vnd.ms-excel.sheet.macroEnabled.main+xml"
	macrosType        = "application/vnd.ms-office.vbaProject"
)

// suitExtension makes the workbook what its name says, since Excel opens no other.
func (e *editor) suitExtension(extension string) {
	switch extension {
	case ".xlsm":
		e.setContentType(e.book.main, macroWorkbookType)
	case ".xlsx":
		e.dropMacros()
		e.setContentType(e.book.main, plainWorkbookType)
	}
}

func (e *editor) dropMacros() {
	if len(e.linked(e.book.main, "xlMacrosheet", "xlIntlMacrosheet")) > 0 {
		e.fail(edit.Refuse("the workbook has macro sheets, which an .xlsx file cannot hold; write an .xlsm file"))
	}
	if !e.dropLinked(e.book.main, "vbaProject") {
		return
	}
	e.tree(contentTypesPart).keep(func(t *element) bool {
		return t.get("ContentType") != macrosType || e.reliesOnDefault(t.get("Extension"))
	})
	e.note("the macros were left out, since an .xlsx file cannot hold them; an .xlsm file keeps them")
}

// reliesOnDefault reports whether some part has no content type but that of its extension.
func (d *draft) reliesOnDefault(extension string) bool {
	overridden := map[string]bool{}
	for _, override := range d.tree(contentTypesPart).named("Override") {
		overridden[partKey(override.get("PartName"))] = true
	}
	for key := range d.archive {
		if strings.EqualFold(path.Ext(key), "."+extension) && !d.dropped[key] && !overridden[key] {
			return true
		}
	}
	return false
}
