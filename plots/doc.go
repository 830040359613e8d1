// Package plots draws the results of package metrics as charts, in SVG, PNG or PDF.
//
// A constructor returns a [Chart] of some results. [Chart.Write] draws
// it as large as a 16:9 slide, 10 × 5.625 inches, with no label over another;
// a chart of a large model shows the worst part, and says so. Percentages are
// rounded down, and the same input gives the same bytes. [Chart.Plot] gives
// the chart as a plot of gonum.org/v1/plot, to restyle or add to.
//
// The built-in font, Liberation Sans, has Latin, Greek and Cyrillic letters.
// SVG keeps any script as text. PNG and PDF take other characters from
// [Options].Font, or else show a box and warn.
//
// Each kind of chart has a file with its constructor, which makes one of three
// bodies: a bar chart, a line chart or a grid. A body sets up a gonum plot.
// Drawing that gives a page of shapes and labels, and a file for each format
// writes a page.
package plots
