// Package formula finds and rewrites the references in a spreadsheet's formulas,
// as a workbook stores them (ECMA-376 part 1, 18.17). It evaluates nothing, and
// leaves all other text of a formula as it is.
package formula
