// Package xlsx reads and writes Excel workbooks (ECMA-376, Office Open XML).
//
// A workbook is a zip archive of XML parts. The small ones are read with
// encoding/xml. Sheets and shared strings, which may run to hundreds of
// megabytes, go through a scanner that is many times faster.
//
// A cell's text is what a spreadsheet displays, unless that would lose some of
// the stored value: 0.125 in the format 0% is "12.5%". Dates and times are in
// ISO form whatever their format.
//
// Edit gives a workbook back with changes to one table. It splices the XML of
// the parts that change and copies the rest, so that what it does not know of
// survives. The package move says where cells and references go.
package xlsx
