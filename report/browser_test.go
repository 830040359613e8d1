package report_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

// findChromium skips the test without a browser, unless TWAY_CHROMIUM names one.
func findChromium(t *testing.T) string {
	if path := os.Getenv("TWAY_CHROMIUM"); path != "" {
		return path
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("needs Chromium, on the PATH or named by TWAY_CHROMIUM")
	return ""
}

// tab shows a report, and fails the test on any console message or further request.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func openReport(t *testing.T, a *metrics.Audit) tab {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findChromium(t)), chromedp.WindowSize(1280, 900), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	page := htmlOf(t, newReport(t, a))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(page) }))
	ctx, stopWaiting := context.WithTimeout(context.Background(), 2*time.Minute)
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
		if !slices.Equal(requests, []string{server.URL + "/"}) || len(messages) > 0 {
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
	b := tab{t, ctx}
	b.do(chromedp.Navigate(server.URL))
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func evaluate[T any](b tab, expression string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatal(err)
	}
	return value
}

func (b tab) text(selector string) string {
	b.t.Helper()
	return evaluate[string](b, fmt.Sprintf("document.querySelector(%q).innerText", selector))
}

// clickCell chooses two parameters by their names.
func (b tab) clickCell(row, column string) {
	b.t.Helper()
	evaluate[bool](b, fmt.Sprintf(`{
		const choose = (id, name) => {
			const select = document.getElementById(id);
			select.selectedIndex = [...select.options].findIndex((option) => option.text === name);
			return select;
		};
		choose("matrix-rows", %q);
		choose("matrix-columns", %q).dispatchEvent(new Event("change"));
	}`, row, column))
}

// checkMatrix compares the value matrix that is shown with the audit's, after some tests.
func (b tab) checkMatrix(a *metrics.Audit, row, column string, tests int) {
	b.t.Helper()
	m := a.Suite.Model
	matrix := must(a.Matrix(b.t.Context(), must(m.Find(row)), must(m.Find(column))))
	want := [][]string{append([]string{""}, matrix.ColumnValues...)}
	for i, usages := range matrix.Cells {
		cells := []string{matrix.RowValues[i]}
		for _, usage := range usages {
			switch {
			case usage.State() != "covered":
				cells = append(cells, usage.State())
			case usage.First > tests:
				cells = append(cells, "later")
			default:
				cells = append(cells, strconv.Itoa(usage.Tests))
			}
		}
		want = append(want, cells)
	}
	got := evaluate[[][]string](b, `[...document.querySelector("#matrix").rows].map((row) => [...row.cells].map((cell) => cell.textContent))`)
	if diff := cmp.Diff(want, got); diff != "" {
		b.t.Errorf("%s × %s after %d tests (-want +got):\n%s", row, column, tests, diff)
	}
}

func TestBrowserDrillsDownAndSlides(t *testing.T) {
	a := checkout(t)
	b := openReport(t, a)
	for _, cell := range [][2]string{{"OS", "Coupon"}, {"Coupon", "OS"}, {"Payment", "Browser"}} {
		b.clickCell(cell[0], cell[1])
		b.checkMatrix(a, cell[0], cell[1], a.Suite.Len())
	}

	const stop = 20
	pairs, triples := must(a.Curve(t.Context(), 2)), must(a.Curve(t.Context(), 3))
	b.do(chromedp.Focus(chromedp.CSS("#stop")), chromedp.KeyEvent(kb.Home+strings.Repeat(kb.ArrowRight, stop-1)))
	wantParts(t, b.text("#stop-count"), words.OutOf(stop, a.Suite.Len()))
	wantParts(t, b.text("#stop-coverage"), pairs.After(stop).Percent()+" of pairs", triples.After(stop).Percent()+" of triples",
		"loses "+words.Count(pairs.After(a.Suite.Len()).Covered-pairs.After(stop).Covered, "pair"))
	wantParts(t, b.text("#stop-lost"), "(test ")
	b.checkMatrix(a, "Payment", "Browser", stop)
}

func TestBrowserSavesCharts(t *testing.T) {
	b := openReport(t, checkout(t))
	for _, format := range []string{"svg", "png"} {
		// The link is caught as it is followed, so that nothing is downloaded.
		saved := evaluate[string](b, fmt.Sprintf(`new Promise((resolve) => {
			HTMLAnchorElement.prototype.click = async function () {
				await Object.assign(new Image(), { src: this.href }).decode();
				resolve(this.download);
			};
			document.querySelector("#bars [data-save=%s]").click();
		})`, format))
		wantParts(t, saved, "bars."+format)
	}
}

func TestBrowserFitsAPhone(t *testing.T) {
	b := openReport(t, checkout(t))
	b.do(chromedp.EmulateViewport(375, 700))
	if evaluate[bool](b, `[document.documentElement, ...document.querySelectorAll(".chart")].some((e) => e.scrollWidth > e.clientWidth)`) {
		t.Error("the page or a chart scrolls sideways")
	}
}

func TestBrowserShowsMarkupAsText(t *testing.T) {
	a := namedWithMarkup(t)
	b := openReport(t, a)
	b.do(chromedp.Focus(chromedp.CSS("#stop")), chromedp.KeyEvent(kb.Home))
	for _, selector := range []string{"h1", ".summary", "#stop-lost", "#matrix-panel", "#record"} {
		wantParts(t, b.text(selector), markup)
	}
	wantParts(t, evaluate[string](b, `document.querySelector("#heatmap svg").textContent`), "<script>", "</svg>")
	if evaluate[bool](b, `"ran" in window || document.scripts.length !== 2 || document.querySelector("img, b") !== null`) {
		t.Error("a name became markup")
	}
}
