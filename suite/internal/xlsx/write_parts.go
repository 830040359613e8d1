package xlsx

import (
	"archive/zip"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/flate"

	"github.com/tway/tway/table"
)

// All of a new workbook but its rows (ECMA-376 part 1, 12.3).

const (
	xmlDeclaration     = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n"
	sheetNamespace     = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
	linkNamespace      = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	packageNamespaces  = "http://schemas.openxmlformats.org/package/2006/"
	spreadsheetContent = "application/vnd.openxmlformats-officedocument.spreadsheetml."
)

// fixedParts start with the content types, by which programs tell the kind of a file.
var fixedParts = []struct{ name, content string }{
	{"[Content_Types].xml", `<Types xmlns="` + packageNamespaces + `content-types">` +
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
		`<Default Extension="xml" ContentType="application/xml"/>` +
		`<Override PartName="/xl/workbook.xml" ContentType="` + spreadsheetContent + `sheet.main+xml"/>` +
		`<Override PartName="/xl/worksheets/sheet1.xml" ContentType="` + spreadsheetContent + `worksheet+xml"/>` +
		`<Override PartName="/xl/styles.xml" ContentType="` + spreadsheetContent + `styles+xml"/>` +
		`</Types>`},
	{"_rels/.rels", `<Relationships xmlns="` + packageNamespaces + `relationships">` +
		`<Relationship Id="rId1" Type="` + linkNamespace + `/officeDocument" Target="xl/workbook.xml"/>` +
		`</Relationships>`},
	{"xl/workbook.xml", `<workbook xmlns="` + sheetNamespace + `" xmlns:r="` + linkNamespace + `">` +
		`<bookViews><workbookView/></bookViews>` +
		`<sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets>` +
		`</workbook>`},
	{"xl/_rels/workbook.xml.rels", `<Relationships xmlns="` + packageNamespaces + `relationships">` +
		`<Relationship Id="rId1" Type="` + linkNamespace + `/worksheet" Target="worksheets/sheet1.xml"/>` +
		`<Relationship Id="rId2" Type="` + linkNamespace + `/styles" Target="styles.xml"/>` +
		`</Relationships>`},
}

func newZipWriter(w io.Writer) *zip.Writer {
	book := zip.NewWriter(w)
	book.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		return flate.NewWriter(w, flate.DefaultCompression)
	})
	return book
}

// startWorkbook writes all that comes before the rows, and returns the part that takes them.
func startWorkbook(book *zip.Writer, fields []table.Field) (io.Writer, error) {
	for _, part := range fixedParts {
		if _, err := addPart(book, part.name, part.content); err != nil {
			return nil, err
		}
	}
	return addPart(book, "xl/worksheets/sheet1.xml", `<worksheet xmlns="`+sheetNamespace+`">`+
		`<sheetViews><sheetView tabSelected="1" workbookViewId="0">`+
		`<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>`+
		`</sheetView></sheetViews>`+
		columnWidths(fields)+`<sheetData>`)
}

// endWorkbook writes the styles last, when the codes of all the number formats are known.
func endWorkbook(book *zip.Writer, sheet io.Writer, codes []string) error {
	if _, err := io.WriteString(sheet, "</sheetData></worksheet>"); err != nil {
		return err
	}
	if _, err := addPart(book, "xl/styles.xml", styleSheet(codes)); err != nil {
		return err
	}
	return book.Close()
}

// addPart returns a part to which more can be written, until the next is added.
func addPart(book *zip.Writer, name, content string) (io.Writer, error) {
	part, err := book.Create(name)
	if err != nil {
		return nil, err
	}
	_, err = io.WriteString(part, xmlDeclaration+content)
	return part, err
}

func columnWidths(fields []table.Field) string {
	const margin, narrowest, widest = 3, 16, 50 // in characters
	if len(fields) == 0 {
		return "" // the schema allows no empty list
	}
	var columns strings.Builder
	for i, field := range fields {
		width := min(max(utf8.RuneCountInString(field.Name)+margin, narrowest), widest)
		fmt.Fprintf(&columns, `<col min="%d" max="%[1]d" width="%d" customWidth="1"/>`, i+1, width)
	}
	return "<cols>" + columns.String() + "</cols>"
}

// The styles of a new workbook, by their places in styleSheet.
const (
	defaultStyle = iota
	headerStyle
	textStyle
	firstNumberStyle
)

func styleSheet(codes []string) string {
	const (
		textFormat     = 49
		firstOwnFormat = 164 // lower numbers are kept for built-in formats
		regular, bold  = 0, 1
		typeface       = `<sz val="11"/><name val="Calibri"/><family val="2"/>`
	)
	formats := ""
	styles := cellStyle(0, regular) + cellStyle(textFormat, bold) + cellStyle(textFormat, regular)
	for i, code := range codes {
		formats += fmt.Sprintf(`<numFmt numFmtId="%d" formatCode="%s"/>`, firstOwnFormat+i, attributeReferences.Replace(code))
		styles += cellStyle(firstOwnFormat+i, regular)
	}
	if formats != "" {
		formats = fmt.Sprintf(`<numFmts count="%d">%s</numFmts>`, len(codes), formats)
	}
	// Excel expects the two fills, the border and the style Normal, though no cell asks for them.
	return `<styleSheet xmlns="` + sheetNamespace + `">` + formats +
		`<fonts count="2"><font>` + typeface + `</font><font><b/>` + typeface + `</font></fonts>` +
		`<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>` +
		`<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>` +
		`<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>` +
		fmt.Sprintf(`<cellXfs count="%d">%s</cellXfs>`, firstNumberStyle+len(codes), styles) +
		`<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>` +
		`</styleSheet>`
}

func cellStyle(format, font int) string {
	return fmt.Sprintf(`<xf numFmtId="%d" fontId="%d" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>`, format, font)
}
