package report_test

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

// chromium shows a report, and fails the test on any console message or further request.
type chromium struct {
	t   *testing.T
	ctx context.Context
}

func openInChromium(t *testing.T, a *metrics.Audit) (page, chromium) {
	path := findBrowser(t, "TWAY_CHROMIUM", "chromium", "chromium-browser", "google-chrome")
	// Without its cache of whole pages, the browser loads one again on going back, and restores its controls.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.WindowSize(1280, 900), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-back-forward-cache", true))
	html := htmlOf(t, newReport(t, a))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(html) }))
	ctx, stopWaiting := context.WithTimeout(context.Background(), browserTimeout)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)

	var mutex sync.Mutex
	var requests, messages []string
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		stopWaiting()
		server.Close()
		mutex.Lock()
		defer mutex.Unlock()
		if !slices.Equal(slices.Compact(requests), []string{server.URL + "/"}) || len(messages) > 0 {
			t.Errorf("requests %q, want only the page; console %q", requests, messages)
		}
	})
	err := chromedp.Listen(ctx, func(event any) {
		mutex.Lock()
		defer mutex.Unlock()
		switch e := event.(type) {
		case *network.EventRequestWillBeSent:
			if !strings.HasPrefix(e.Request.URL, "data:") && !strings.HasPrefix(e.Request.URL, "blob:") {
				requests = append(requests, e.Request.URL)
			}
		case *runtime.EventExceptionThrown:
			messages = append(messages, fmt.Sprint(e.ExceptionDetails))
		case *runtime.EventConsoleAPICalled:
			messages = append(messages, fmt.Sprint("console.", e.Type))
		case *log.EventEntryAdded:
			messages = append(messages, e.Entry.Text)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	c := chromium{t, ctx}
	c.do(chromedp.Navigate(server.URL))
	return page{browser: c, t: t, audit: a}, c
}

func (c chromium) do(steps ...chromedp.Action[chromedp.Void]) {
	c.t.Helper()
	if err := chromedp.Do(c.ctx, steps...); err != nil {
		c.t.Fatal(err)
	}
}

func (c chromium) run(expression string) string {
	c.t.Helper()
	value, err := chromedp.Run(c.ctx, chromedp.Evaluate[string](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		c.t.Fatal(err)
	}
	return value
}

func (c chromium) clickAt(x, y float64) { c.do(chromedp.MouseClickXY(x, y)) }

func (c chromium) press(keys ...key) {
	codes := map[key]string{home: kb.Home, arrowRight: kb.ArrowRight, arrowDown: kb.ArrowDown, enter: kb.Enter}
	c.do(chromedp.KeyEvent(strings.Join(lists.Map(keys, func(k key) string { return codes[k] }), "")))
}

func TestChromiumDrillsDownSlidesAndComesBack(t *testing.T) {
	p, c := openInChromium(t, checkout(t))
	p.checkDrillDownAndSlider()

	const stop = 30
	p.clickCell("Browser", "Shipping")
	p.slideTo(stop)
	p.do("window.isFirstVisit = true")
	c.do(chromedp.Navigate("about:blank"), chromedp.NavigateBack())
	if evaluate[bool](p, `"isFirstVisit" in window`) {
		t.Error("the page was not loaded again")
	}
	p.checkExplorer("Browser", "Shipping", stop)
}

func TestChromiumOffersTheTestsOfEachOption(t *testing.T) {
	a := checkout(t)
	p, _ := openInChromium(t, a)
	_, files := newReport(t, a).Markdown("")
	for i, id := range []string{"add-tests", "complete-pairs", "complete-triples", "pairwise", "reduced"} {
		p.click(fmt.Sprintf(`document.querySelectorAll("#options th a")[%d]`, i))
		offer := evaluate[struct {
			IsInView   bool
			Name, Link string
			Rows       [][]string
		}](p, fmt.Sprintf(`((box, link = box.querySelector("a")) => ({
			isInView: box.checkVisibility() && box.getBoundingClientRect().top < innerHeight,
			name: link.download,
			link: link.href,
			rows: [...box.querySelector("table").rows].map((row) => [...row.cells].map((cell) => cell.textContent)),
		}))(document.getElementById(%q))`, id))
		_, encoded, _ := strings.Cut(offer.Link, "base64,")
		downloaded := must(base64.StdEncoding.DecodeString(encoded))
		if !offer.IsInView || offer.Name != files[i].Name || !bytes.Equal(downloaded, files[i].Data) {
			t.Errorf("%s is not in view, or its download %s is not its tests", id, offer.Name)
		}
		records := must(csv.NewReader(bytes.NewReader(downloaded)).ReadAll())
		if len(records) != len(offer.Rows) {
			t.Fatalf("%s shows %d rows of %d", id, len(offer.Rows), len(records))
		}
		for row, shown := range offer.Rows {
			wantParts(t, strings.Join(records[row], ","), strings.TrimRight(strings.Join(shown[1:], ","), ","))
		}
	}
	wantParts(t, p.text("#record"), "(TC-042)", `its result is "Blocked"`)
	wantParts(t, p.text("#worst"), "TC-063 has the negative value")
	wantParts(t, p.text("#failures"), "Discount missing from the PayPal total")
}

func TestChromiumShowsWaivedCells(t *testing.T) {
	a := checkoutWithWaivers(t)
	p, _ := openInChromium(t, a)
	p.clickCell("Region", "Payment")
	p.checkExplorer("Region", "Payment", a.Rows.Used)
	wantParts(t, p.text("#matrix-panel"), "and 6 waived", "waived: not covered, and accepted")
	wantParts(t, p.text("#heatmap-key"), "only waived gaps")
	wantParts(t, p.text(".figures"), "1 more waived")
}

func TestChromiumShowsTheGapsOfLargeParameters(t *testing.T) {
	const tests = 600
	for _, c := range []struct {
		sizes []int
		cells int
		note  string
	}{
		{[]int{3, 120, 2, 110}, 120 * 110, "after all 600 tests."},
		{[]int{3, 400, 2, 300}, 150 * 150, "Only the part with most gaps is shown: 150 × 150 of 400 × 300 values."},
	} {
		p, _ := openInChromium(t, randomSuite(t, c.sizes, tests))
		p.clickCell("p1", "p3")
		if cells := p.checkMatrix("p1", "p3", tests); cells != c.cells {
			t.Errorf("%v: %d cells, want %d", c.sizes, cells, c.cells)
		}
		wantParts(t, p.text("#matrix-summary"), c.note)
		wantParts(t, p.text("#matrix-gaps"), "misses "+words.Count(p.matrixOf("p1", "p3").Missing(), "pair"), "p1 = ")
		const stop = 3
		p.slideTo(stop)
		p.checkHeatmap(stop)
		p.checkMatrix("p1", "p3", stop)
	}
}

func TestChromiumShowsASuiteThatCoversNothing(t *testing.T) {
	p, _ := openInChromium(t, digits(t, sized([]int{2, 2}, "[p0] <> [p1];"), "00 11"))
	wantParts(t, p.text("#explorer"), "0 of 0 tests", "0 of 2 feasible pairs covered (0.0%)", "infeasible: no valid test can hold it")
}

func TestChromiumSavesCharts(t *testing.T) {
	p, _ := openInChromium(t, checkout(t))
	for _, format := range []string{"svg", "png"} {
		// The link is caught as it is followed, so that nothing is downloaded.
		saved := evaluate[string](p, fmt.Sprintf(`new Promise((resolve) => {
			HTMLAnchorElement.prototype.click = async function () {
				await Object.assign(new Image(), { src: this.href }).decode();
				resolve(this.download);
			};
			document.querySelector("#bars-chart [data-save=%s]").click();
		})`, format))
		wantParts(t, saved, "bars."+format)
	}
}

// manyParameters has 23, with names of a usual length.
func manyParameters(t *testing.T) *metrics.Audit {
	a := randomSuite(t, slices.Repeat([]int{4}, 23), 20)
	for p := range a.Suite.Model.Parameters {
		a.Suite.Model.Parameters[p].Name = fmt.Sprint("stalk_surface_above_", p)
	}
	return a
}

const openEverything = `document.querySelectorAll("details").forEach((details) => (details.open = true))`

// smallestText is the size in pixels at which the smallest visible text is drawn, however it is scaled.
const smallestText = `Math.min(...[...document.querySelectorAll("body *")]
	.filter((e) => e.checkVisibility() && [...e.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()))
	.map((e) => parseFloat(getComputedStyle(e).fontSize) * (e.getScreenCTM ? Math.hypot(e.getScreenCTM().a, e.getScreenCTM().b) : 1)))`

func TestChromiumFitsAPhone(t *testing.T) {
	for _, a := range []*metrics.Audit{checkout(t), manyParameters(t)} {
		p, c := openInChromium(t, a)
		c.do(chromedp.EmulateViewport(390, 800))
		p.do(openEverything)
		if evaluate[bool](p, "document.documentElement.scrollWidth > document.documentElement.clientWidth") {
			t.Error("the page scrolls sideways")
		}
		if size := evaluate[float64](p, smallestText); size < 9 {
			t.Errorf("text of %.1f px", size)
		}
		boxes := evaluate[[]struct {
			Name                               string
			HasCue, TakesFocus, KeepsItsLabels bool
		}](p, `[...document.querySelectorAll(".scroll")].filter((box) => box.scrollWidth > box.clientWidth).map((box) => {
			box.scrollLeft = box.scrollWidth;
			const isInPlace = (label) => Math.abs(label.getBoundingClientRect().x - box.getBoundingClientRect().x) < 1;
			return {
				name: box.ariaLabel,
				hasCue: box.previousElementSibling.innerText.includes("Scroll") && box.previousElementSibling.checkVisibility(),
				takesFocus: box.tabIndex === 0,
				keepsItsLabels: [...box.querySelectorAll("th[scope=row]")].every(isInPlace),
			};
		})`)
		if len(boxes) == 0 {
			t.Error("nothing scrolls")
		}
		for _, box := range boxes {
			if box.Name == "" || !box.HasCue || !box.TakesFocus || !box.KeepsItsLabels {
				t.Errorf("%+v", box)
			}
		}
	}
}

func TestChromiumKeepsEachFigureOnOneLine(t *testing.T) {
	p, c := openInChromium(t, checkout(t))
	p.do(`document.querySelectorAll(".figure strong").forEach((figure) => (figure.textContent = "100.0%"))`)
	for _, width := range []int64{320, 900, 1100} {
		c.do(chromedp.EmulateViewport(width, 800))
		if evaluate[bool](p, `[...document.querySelectorAll(".figure strong")].some((figure) =>
			figure.offsetHeight > 1.5 * parseFloat(getComputedStyle(figure).fontSize) || figure.scrollWidth > figure.clientWidth)`) {
			t.Errorf("at %d px, a figure wraps or spills out of its box", width)
		}
	}
}

func TestChromiumPrintsEveryColumn(t *testing.T) {
	p, c := openInChromium(t, manyParameters(t))
	const a4WithinMargins = 703 // pixels
	c.do(chromedp.EmulateViewport(a4WithinMargins, 1000))
	must(chromedp.Call(c.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"}))
	p.do(openEverything)
	cutOff := evaluate[[]string](p, `[...document.querySelectorAll("th, td, th span, svg, pre")]
		.filter((e) => e.getBoundingClientRect().right > document.documentElement.getBoundingClientRect().right + 1).map((e) => e.textContent)`)
	if len(cutOff) > 0 {
		t.Errorf("beyond the sheet: %q", cutOff)
	}
	if size := evaluate[float64](p, smallestText); size < 7.5 {
		t.Errorf("text of %.1f px", size)
	}
	for _, selector := range []string{"#pairwise", "#heatmap"} {
		wantParts(t, p.text(selector), p.audit.Suite.Model.Names()...)
	}
}

func TestChromiumControlsHaveNamesAndValues(t *testing.T) {
	p, c := openInChromium(t, checkout(t))
	p.do(openEverything)
	p.slideTo(2)
	text := func(value *accessibility.Value) (text string) {
		if value != nil && json.Unmarshal(value.Value, &text) != nil {
			return string(value.Value) // a number
		}
		return text
	}
	var controls []string
	for _, node := range must(chromedp.Call(c.ctx, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{})).Nodes {
		role := text(node.Role)
		if !slices.Contains([]string{"slider", "combobox", "button", "link", "figure", "DisclosureTriangle"}, role) {
			continue
		}
		if text(node.Name) == "" {
			t.Errorf("a %s has no name", role)
		}
		controls = append(controls, role+": "+text(node.Name)+" = "+text(node.Value))
	}
	wantParts(t, strings.Join(controls, "\n"), "slider: If testing stops after = ", "combobox: Parameter of the rows = Region",
		"combobox: Parameter of the columns = Payment", "button: Region × Payment: 4.0%, 24 missing", "button: PNG of ")
	wantParts(t, evaluate[string](p, `document.querySelector("#stop").ariaValueText`), "2 of 112 tests, ending with TC-002")
	wantParts(t, evaluate[string](p, `document.querySelector("#curve").ariaLabel`), "after 2 of 112 tests", "of pairs")
}

func TestChromiumReadsWithoutScripts(t *testing.T) {
	p, c := openInChromium(t, checkout(t))
	must(chromedp.Call(c.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}))
	c.do(chromedp.Reload())
	visible := p.run(`[...document.querySelectorAll("[id]")].filter((e) => e.checkVisibility()).map((e) => "#" + e.id).join(" ")`)
	wantParts(t, visible, "#options", "#worst", "#failures", "#curve-chart", "#heatmap-chart", "#matrix-chart", "#random", "#record")
	if strings.Contains(visible, "#stop") {
		t.Error("a slider that does nothing is shown")
	}
}

func TestChromiumShowsMarkupAsText(t *testing.T) {
	p, _ := openInChromium(t, namedWithMarkup(t))
	p.do(openEverything)
	p.slideTo(1)
	for _, selector := range []string{"#worst", "#pairwise", "#stop-lost", "#heatmap", "#matrix-panel", "#record"} {
		wantParts(t, p.text(selector), markup)
	}
	wantParts(t, p.text("h1"), "<img src=x>")
	wantParts(t, evaluate[string](p, `document.querySelector("#heatmap-chart svg").textContent`), "<script>", "</svg>")
	if evaluate[bool](p, `"ran" in window || document.scripts.length !== 2 || document.querySelector("img, b") !== null`) {
		t.Error("a name became markup")
	}
}
