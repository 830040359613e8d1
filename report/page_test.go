package report_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

// The checks in this file run in any browser.

// browserTimeout ends a test whose browser hangs.
const browserTimeout = 3 * time.Minute

// findBrowser skips the test without one, unless an environment variable names it.
func findBrowser(t *testing.T, variable string, names ...string) string {
	if path := os.Getenv(variable); path != "" {
		return path
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skipf("needs %s, on the PATH or named by %s", names[0], variable)
	return ""
}

// key is one on the keyboard.
type key int

const (
	home key = iota
	arrowRight
	arrowDown
	enter
)

// browser is what a reader can do. Each method fails the test if it cannot.
type browser interface {
	// run waits for the value of an expression, which is a string.
	run(expression string) string
	clickAt(x, y float64)
	press(keys ...key)
}

// page is the report of an audit, open in a browser.
type page struct {
	browser
	t     *testing.T
	audit *metrics.Audit
}

func evaluate[T any](p page, expression string) (value T) {
	p.t.Helper()
	// Hints appear a frame after the layout changes.
	const settle = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))))"
	text := p.run(fmt.Sprintf("%s.then(async () => JSON.stringify(await (%s) ?? null))", settle, expression))
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		p.t.Fatal(err)
	}
	return value
}

func (p page) do(statements string) { evaluate[struct{}](p, "(() => {"+statements+"})()") }

func (p page) text(selector string) string {
	p.t.Helper()
	return evaluate[string](p, fmt.Sprintf("document.querySelector(%q).innerText", selector))
}

// click aims the mouse at an element, so it fails if anything covers that.
func (p page) click(element string) {
	p.t.Helper()
	at := evaluate[[2]float64](p, fmt.Sprintf(`((target) => {
		target.scrollIntoView({ block: "center", inline: "center" });
		const box = target.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(%s)`, element))
	p.clickAt(at[0], at[1])
}

// heatCells finds the names of each cell as a reader does: at the start of its row, and at the top of its column.
const heatCells = `[...document.querySelectorAll("#heatmap button")].map((button) => {
	const box = button.parentElement;
	const column = document.querySelector("#heatmap").rows[box.cellIndex - 1].cells[box.cellIndex].textContent.replace("↓ ", "");
	return { button, row: box.parentElement.cells[0].textContent, column, text: button.firstChild.textContent, name: button.ariaLabel };
})`

func (p page) clickCell(a, b string) {
	p.t.Helper()
	p.click(fmt.Sprintf("%s.find((cell) => [%q, %q].every((name) => name === cell.row || name === cell.column)).button", heatCells, a, b))
}

// slideTo moves the slider by the keyboard, in a suite that is small enough to have a stop at every test.
func (p page) slideTo(tests int) {
	p.do(`document.querySelector("#stop").focus()`)
	keys := []key{home}
	for range tests - 1 {
		keys = append(keys, arrowRight)
	}
	p.press(keys...)
}

// rowsFor returns how many of the suite's rows it takes to have so many tests that are used.
func (p page) rowsFor(tests int) int {
	used := p.audit.Suite.Counting(p.audit.Basis)
	for _, test := range p.audit.Invalid {
		used.Remove(test.Row)
	}
	return int(used.AppendTo(nil)[tests-1]) + 1
}

func (p page) matrixOf(row, column string) metrics.Matrix {
	m := p.audit.Suite.Model
	return must(p.audit.Matrix(p.t.Context(), must(m.Find(row)), must(m.Find(column))))
}

func (p page) countAfter(matrix metrics.Matrix, tests int) metrics.Count {
	count, rows := metrics.Count{Feasible: matrix.Feasible}, p.rowsFor(tests)
	for _, usages := range matrix.Cells {
		for _, usage := range usages {
			if usage.Tests > 0 && usage.First <= rows {
				count.Covered++
			}
		}
	}
	return count
}

// checkMatrix compares each cell that is shown with the audit's, after some tests, and returns how many there are.
func (p page) checkMatrix(row, column string, tests int) (cells int) {
	p.t.Helper()
	matrix, rows := p.matrixOf(row, column), p.rowsFor(tests)
	// A dense matrix shows symbols, and has their words as titles.
	got := evaluate[[][]string](p, `[...document.querySelector("#matrix").rows].map((row) =>
		[...row.cells].map((cell) => (cell.title && cell.title !== "covered" ? cell.title : cell.textContent)))`)
	want := [][]string{got[0]}
	for _, shown := range got[1:] {
		line := []string{shown[0]}
		for _, value := range got[0][1:] {
			usage := matrix.Cells[slices.Index(matrix.RowValues, shown[0])][slices.Index(matrix.ColumnValues, value)]
			switch {
			case usage.State() != "covered":
				line = append(line, usage.State())
			case usage.First > rows:
				line = append(line, "later")
			default:
				line = append(line, strconv.Itoa(usage.Tests))
			}
			cells++
		}
		want = append(want, line)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		p.t.Errorf("%s × %s after %d tests (-want +got):\n%s", row, column, tests, diff)
	}
	count := p.countAfter(matrix, tests)
	wantParts(p.t, p.text("#matrix-summary"), words.OutOf(count.Covered, count.Feasible), count.Percent())
	return cells
}

// checkHeatmap wants each two parameters once, with their coverage after some tests.
func (p page) checkHeatmap(tests int) {
	p.t.Helper()
	cells := evaluate[[]struct{ Row, Column, Text, Name string }](p, heatCells)
	seen := map[[2]string]bool{}
	for _, cell := range cells {
		seen[[2]string{min(cell.Row, cell.Column), max(cell.Row, cell.Column)}] = true
		matrix := p.matrixOf(cell.Row, cell.Column)
		count := p.countAfter(matrix, tests)
		want := count.Percent()
		if count.Missing() == 0 {
			want = "✓"
		}
		if cell.Text != want {
			p.t.Errorf("%s × %s after %d tests shows %s, want %s", cell.Row, cell.Column, tests, cell.Text, want)
		}
		wantParts(p.t, cell.Name, cell.Row, cell.Column, count.Percent(), words.Number(count.Missing()-matrix.Waived)+" missing")
	}
	if n := len(p.audit.Suite.Model.Inputs()); len(cells) != n*(n-1)/2 || len(seen) != len(cells) {
		p.t.Errorf("%d cells for %d different pairs of %d parameters", len(cells), len(seen), n)
	}
}

func (p page) checkCurve(tests int) {
	p.t.Helper()
	ctx, rows := p.t.Context(), p.rowsFor(tests)
	pairs, triples := must(p.audit.Curve(ctx, 2)).After(rows), must(p.audit.Curve(ctx, 3)).After(rows)
	wantParts(p.t, p.text("#curve-key"), pairs.Percent()+" of pairs", triples.Percent()+" of triples")
	dot := evaluate[[2]float64](p, `((box, dot) => [(dot.x + dot.width / 2 - box.x) / box.width, (box.bottom - dot.y - dot.height / 2) / box.height])(
		...["#curve", "#curve .dot"].map((selector) => document.querySelector(selector).getBoundingClientRect()))`)
	want := [2]float64{float64(tests) / float64(p.audit.Rows.Used), pairs.Ratio()}
	if !cmp.Equal(dot, want, cmpopts.EquateApprox(0, 0.005)) {
		p.t.Errorf("the curve's dot is at %v, want %v", dot, want)
	}
}

// checkExplorer wants the slider, its label and every view to be at so many tests.
func (p page) checkExplorer(row, column string, tests int) {
	p.t.Helper()
	wantParts(p.t, p.text("#stop-count"), words.OutOf(tests, p.audit.Rows.Used), p.audit.Suite.ShortName(p.rowsFor(tests)-1))
	controls := evaluate[string](p, `[document.querySelector("#stop").valueAsNumber + 1, ...[...document.querySelectorAll("select")].map((s) => s.selectedOptions[0].text)].join(" ")`)
	if want := fmt.Sprint(tests, " ", row, " ", column); controls != want {
		p.t.Errorf("the controls are at %s, want %s", controls, want)
	}
	p.checkCurve(tests)
	p.checkHeatmap(tests)
	if cells, matrix := p.checkMatrix(row, column, tests), p.matrixOf(row, column); cells != len(matrix.RowValues)*len(matrix.ColumnValues) {
		p.t.Errorf("%s × %s has %d cells", row, column, cells)
	}
}

// checkDrillDownAndSlider is for the checkout example.
func (p page) checkDrillDownAndSlider() {
	all := p.audit.Rows.Used
	wantParts(p.t, p.text("h1"), "Test coverage of legacy.csv")
	p.checkExplorer("Region", "Payment", all)
	wantParts(p.t, p.text("#heatmap button"), "44.0%") // the weakest comes first
	wantParts(p.t, p.text("#heatmap-key"), "under 50%", "complete")
	wantParts(p.t, p.text("#matrix-key"), "covered", "missing", "later")

	p.clickCell("Coupon", "OS")
	p.checkExplorer("OS", "Coupon", all)
	p.do(`document.querySelector("#heatmap button").focus()`)
	p.press(arrowDown, arrowRight, enter)
	p.checkExplorer("OS", "Payment", all)

	const stop = 20 // after an invalid test, so that rows and tests differ
	p.slideTo(stop)
	p.checkExplorer("OS", "Payment", stop)
	pairs := must(p.audit.Curve(p.t.Context(), 2))
	lost := pairs.After(p.audit.Suite.Len()).Covered - pairs.After(p.rowsFor(stop)).Covered
	wantParts(p.t, p.text("#stop-coverage"), "loses "+words.Count(lost, "pair"))
	for example := range strings.Lines(p.text("#stop-lost")) {
		tuple := must(p.audit.Suite.Model.ParseTuple(strings.Split(strings.ReplaceAll(strings.TrimSpace(example), " = ", "="), ", ")...))
		if covering := must(p.audit.Explain(p.t.Context(), tuple)).Tests; covering[0] < p.rowsFor(stop) {
			p.t.Errorf("%s is not lost", example)
		}
	}

	p.do(`const rows = document.querySelector("#matrix-rows"); rows.value = 7; rows.dispatchEvent(new Event("input"))`)
	p.checkExplorer("Coupon", "Payment", stop)
}
