package xlsx

import (
	"context"
	"encoding/xml"
	"fmt"
	"path"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/grid"
)

// workbook is an open file, with all that its sheets have in common.
type workbook struct {
	file    string
	parts   archive
	main    string // the part that lists the sheets
	sheets  []sheetEntry
	styles  []style
	shared  []sharedString
	is1904  bool // dates count from 1904
	isTyped bool // grids get the types of their cells
	texts   textTable
	numbers map[*numberFormat]map[string]cell // by stored value
	spanned int                               // cells held so far, towards MaxCells
}

// sheetEntry is a sheet as the workbook lists it.
type sheetEntry struct {
	name   string
	part   string // empty for a chart or the like, which has no cells
	hidden bool
}

type workbookXML struct {
	XMLName    xml.Name
	Properties struct {
		Date1904 string `xml:"date1904,attr"`
	} `xml:"workbookPr"`
	Sheets []struct {
		Name  string `xml:"name,attr"`
		State string `xml:"state,attr"`
		Link  string `xml:"id,attr"`
	} `xml:"sheets>sheet"`
}

// isTrue reads an XML Schema boolean.
func isTrue(value string) bool { return value == "1" || value == "true" }

func openWorkbook(ctx context.Context, source grid.Source) (*workbook, error) {
	parts, err := openArchive(source)
	if err != nil {
		return nil, err
	}
	links, err := parts.links("/")
	if err != nil {
		return nil, damaged(err)
	}
	main := linkedPart(links, "officeDocument", "/xl/workbook.xml")
	if parts[main] == nil || path.Ext(main) == ".bin" {
		return nil, notWorkbook(parts.describe())
	}
	content, err := decodePart[workbookXML](parts, main)
	if err != nil {
		return nil, damaged(err)
	}
	if content.XMLName.Local != "workbook" {
		return nil, notWorkbook(parts.describe())
	}
	w := &workbook{
		file:    source.Name,
		parts:   parts,
		main:    main,
		texts:   newTextTable(),
		numbers: map[*numberFormat]map[string]cell{},
	}
	if err := w.load(ctx, main, content); err != nil {
		return nil, damaged(err)
	}
	return w, nil
}

// load reads the parts that the main one links to, except for the sheets.
func (w *workbook) load(ctx context.Context, main string, content workbookXML) error {
	w.is1904 = isTrue(content.Properties.Date1904)
	links, err := w.parts.links(main)
	if err != nil {
		return err
	}
	if w.sheets, err = listSheets(content, links); err != nil {
		return err
	}
	if part := stylesPart(links); w.parts[part] != nil {
		if w.styles, err = readStyles(w.parts, part); err != nil {
			return err
		}
	}
	if part := linkedPart(links, "sharedStrings", "/xl/sharedstrings.xml"); w.parts[part] != nil {
		return w.readSharedStrings(ctx, part)
	}
	return nil
}

func stylesPart(links []link) string { return linkedPart(links, "styles", "/xl/styles.xml") }

func listSheets(content workbookXML, links []link) ([]sheetEntry, error) {
	byID := map[string]link{}
	for _, l := range links {
		byID[l.id] = l
	}
	var sheets []sheetEntry
	taken := map[string]bool{}
	for _, s := range content.Sheets {
		entry := sheetEntry{
			name:   string(undoEscapes([]byte(s.Name))),
			hidden: s.State == "hidden" || s.State == "veryHidden",
		}
		l, linked := byID[s.Link]
		// Old macro modules are listed as hidden sheets with no part.
		if !linked && !entry.hidden || taken[l.part] {
			return nil, fmt.Errorf("sheet %s has no part of its own", words.Quote(entry.name))
		}
		switch l.kind {
		case "worksheet":
			entry.part = l.part
			taken[l.part] = true
		case "chartsheet", "dialogsheet", "xlMacrosheet", "xlIntlMacrosheet":
		default:
			if linked {
				return nil, fmt.Errorf("sheet %s is of the unknown kind %s", words.Quote(entry.name), words.Quote(l.kind))
			}
		}
		sheets = append(sheets, entry)
	}
	return sheets, nil
}
