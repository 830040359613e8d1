package plots

import (
	"bytes"
	"compress/zlib"
	"encoding/xml"
	"image/color"
	"image/png"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/tway/tway/metrics"
	"github.com/tway/tway/remedy"
)

var formats = []Format{SVG, PNG, PDF}

func TestMissingCharactersAskForAFont(t *testing.T) {
	warnings, err := valueChart(t, "東京").Render(io.Discard, PDF, Options{})
	if err != nil || len(warnings) != 1 {
		t.Fatal(warnings, err)
	}
	if settings := warnings[0].Settings; len(settings) != 1 || settings[0].Option != remedy.Font {
		t.Errorf("the settings are %v", settings)
	}
}

func written(t *testing.T, c *Chart, f Format, o Options) (file []byte, warnings string) {
	t.Helper()
	var out bytes.Buffer
	all, err := c.Write(&out, f, o)
	if err != nil {
		t.Fatal(err)
	}
	return out.Bytes(), strings.Join(all, "\n")
}

// svgTexts fails unless the chart is well-formed XML.
func svgTexts(t *testing.T, c *Chart) []string {
	t.Helper()
	file, warnings := written(t, c, SVG, Options{})
	var svg struct {
		Texts []string `xml:"g>text"`
	}
	if err := xml.Unmarshal(file, &svg); err != nil || warnings != "" {
		t.Fatal(err, warnings)
	}
	return svg.Texts
}

// valueChart shows the given texts as values.
func valueChart(t *testing.T, values ...string) *Chart {
	return must(t)(sampleFrequency([]string{"P"}, values, 1, always(1)))
}

func one[T any](results ...T) []Series[T] { return []Series[T]{{Name: "s", Results: results}} }

func TestChartsShowTheirFigures(t *testing.T) {
	chart, almost := must(t), count(99_999, 100_000)
	usage := []metrics.Usage{{Tests: 1234, Feasible: true}, {Feasible: true}, {}}
	values := []string{"a", "", "c"}
	for _, c := range []struct {
		chart *Chart
		want  []string
	}{
		{chart(Bars(one(metrics.Coverage{Strength: 2, Count: almost}, metrics.Coverage{Strength: 3}))), []string{"99.9%", "99,999 / 100,000", "n/a"}},
		{chart(Curve(one(metrics.Curve{Strength: 3, Feasible: 100_000, Covered: []int64{1, 99_999}}))), []string{"99.9%", "triples (2 tests)"}},
		{chart(sampleCurve(shopSuites, 1, 5000, 1)), []string{"Number of tests (logarithmic scale)", "2-way (2,500 tests)"}},
		{
			chart(Completeness(one(metrics.Completeness{Strength: 2, Sets: 3, Steps: []metrics.Step{{Level: count(1, 1), Sets: 2}, {Level: almost, Sets: 3}}}))),
			[]string{"99.9%", "pairs (2 of 3 complete)"},
		},
		{chart(Heatmap(values, 3, []metrics.SetCoverage{{Parameters: []int{0, 2}, Count: almost}})), []string{"99.9%", "99,999 / 100,000", "(empty)", "Coverage of triples by parameter"}},
		{
			chart(Matrix(metrics.Matrix{RowParameter: "R", ColumnParameter: "C", RowValues: values[:1], ColumnValues: values, Cells: [][]metrics.Usage{usage}, Count: count(1, 2)})),
			[]string{"1,234", "(empty)", "infeasible", "Pairs of R × C", "1 of 2 feasible pairs covered (50.0%)"},
		},
		{chart(Frequency([]metrics.Frequency{{Parameter: "P", Values: values, Usage: usage}})), []string{"1,234", "(empty)", "1 of 2 feasible values covered (50.0%)"}},
	} {
		texts := svgTexts(t, c.chart)
		for _, want := range c.want {
			if !slices.Contains(texts, want) {
				t.Errorf("%s lacks %q among %q", c.chart.Title, want, texts)
			}
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	chart := valueChart(t, `<b>&"$x^2$"</svg>`, "bell\a\xff", "東京 × Ελλάδα")
	chart.Title = "<!--\x00"
	texts := svgTexts(t, chart)
	for _, want := range []string{`<b>&"$x^2$"</svg>`, "bell\\a\uFFFD", "東京 × Ελλάδα", `<!--\x00`} {
		if !slices.Contains(texts, want) {
			t.Errorf("no %q among %q", want, texts)
		}
	}
}

func TestLabelsAreNeverLostSilently(t *testing.T) {
	small := Options{Width: 5, Height: 3}
	for _, f := range []Format{PNG, PDF} {
		for text, want := range map[string]string{"éñ Ωλ Жя × … Łő": "", "東京": `"東京"; write SVG, or name a font that has them`, "שלום": "out of order"} {
			if _, warnings := written(t, valueChart(t, text), f, small); !strings.Contains(warnings, want) || want == "" && warnings != "" {
				t.Errorf("%s of %q warns %q, want %q", f, text, warnings, want)
			}
		}
		boxed, _ := written(t, valueChart(t, "東"), f, small)
		if blank, _ := written(t, valueChart(t, "\u2003"), f, small); bytes.Equal(boxed, blank) {
			t.Errorf("%s shows nothing for a missing character", f)
		}
	}
}

func TestExtraFontFillsGaps(t *testing.T) {
	const gopher = "\uF800" // only in the Go fonts
	for _, f := range []Format{PNG, PDF} {
		_, without := written(t, valueChart(t, gopher), f, Options{})
		if _, with := written(t, valueChart(t, gopher), f, Options{Font: goregular.TTF}); without == "" || with != "" {
			t.Errorf("%s warns %q without the font and %q with it", f, without, with)
		}
	}
}

func TestPDFKeepsTextAsUnicode(t *testing.T) {
	const text = "Région × Доставка"
	var want []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		want = append(want, byte(unit>>8), byte(unit))
	}
	file, _ := written(t, valueChart(t, text), PDF, Options{})
	_, stream, _ := bytes.Cut(file, []byte("stream\n"))
	inflated, err := zlib.NewReader(bytes.NewReader(stream))
	if err != nil {
		t.Fatal(err)
	}
	if content, err := io.ReadAll(inflated); err != nil || !bytes.Contains(content, want) {
		t.Errorf("the page lacks %q (%v)", text, err)
	}
}

func TestSameInputSameBytes(t *testing.T) {
	for _, f := range formats {
		first, _ := written(t, must(t)(sampleHeatmap(shopParameters, varied())), f, Options{})
		second, _ := written(t, must(t)(sampleHeatmap(shopParameters, varied())), f, Options{})
		if !bytes.Equal(first, second) {
			t.Errorf("two %s files differ", f)
		}
		if f == PDF && bytes.Count(first, []byte("Date (D:19700101000000)")) != 2 {
			t.Error("the PDF's dates are not fixed")
		}
	}
}

// pixels counts those of a colour in a chart's PNG.
func pixels(t *testing.T, c *Chart, colour color.RGBA) (n int) {
	t.Helper()
	file, _ := written(t, c, PNG, Options{})
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if picture.At(x, y) == colour {
				n++
			}
		}
	}
	return n
}

func TestUniformHeatmapIsColoured(t *testing.T) {
	const cellsWorth = 100_000
	looks, err := heatLooks(2)
	if err != nil {
		t.Fatal(err)
	}
	for ratio, want := range map[float64]look{1: looks[completeCell], 0: looks[len(looks)-1]} {
		if n := pixels(t, must(t)(sampleHeatmap(shopParameters, always(ratio))), want.colour); n < cellsWorth {
			t.Errorf("a heat map that is all %q has %d pixels of that colour", want.name, n)
		}
	}
}

func TestLargeChartsMakeSmallFiles(t *testing.T) {
	chart, names := must(t), numbered("P%d", 200)
	for limit, c := range map[int]*Chart{
		200_000: chart(sampleMatrix(names, names, 1, always(0))),
		50_000:  chart(sampleHeatmap(names, varied())),
		40_000:  chart(sampleCurve(shopSuites[:1], 2, 1_000_000, 1)),
	} {
		if file, _ := written(t, c, SVG, Options{}); len(file) > limit {
			t.Errorf("%s takes %d bytes, want at most %d", c.Title, len(file), limit)
		}
	}
}

func TestTinyTypeIsWarnedOf(t *testing.T) {
	chart := must(t)(sampleHeatmap(numbered("P%d", 100), varied()))
	if _, warnings := written(t, chart, SVG, Options{Width: 4, Height: 3}); !strings.Contains(warnings, "hard to read") {
		t.Errorf("warnings: %q", warnings)
	}
}

func TestFormatOf(t *testing.T) {
	for path, want := range map[string]Format{"a.svg": SVG, "b.c/A.PNG": PNG, "a.Pdf": PDF, "a.jpg": "", "svg": "", "": ""} {
		got, err := FormatOf(path)
		if got != want || (want == "") != (err != nil && strings.Contains(err.Error(), ".svg, .png or .pdf")) {
			t.Errorf("FormatOf(%q) = %q, %v", path, got, err)
		}
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestBadInputIsAnError(t *testing.T) {
	chart, two := valueChart(t, "a"), []string{"a", "b"}
	write := func(o Options) error { return errorOf(chart.Write(io.Discard, PNG, o)) }
	pair := func(parameters ...int) []metrics.SetCoverage { return []metrics.SetCoverage{{Parameters: parameters}} }
	for want, err := range map[string]error{
		"no suite":          errorOf(Bars(nil)),
		"no results":        errorOf(Curve(one[metrics.Curve]())),
		"must be positive":  errorOf(Bars(one(metrics.Coverage{}))),
		"11 suites":         errorOf(sampleBars(longNames(11), 1, varied())),
		"9 strengths":       errorOf(sampleBars(two, 9, varied())),
		"5 covered of 1":    errorOf(Bars(one(metrics.Coverage{Strength: 2, Count: count(5, 1)}))),
		"-1 covered":        errorOf(Curve(one(metrics.Curve{Strength: 2, Feasible: 2, Covered: []int64{-1}}))),
		"no parameter sets": errorOf(Completeness(one(metrics.Completeness{Strength: 2}))),
		"strength of 2":     errorOf(Heatmap(two, 1, pair(0, 1))),
		"[0 2]":             errorOf(Heatmap(two, 2, pair(0, 2))),
		"needs values":      errorOf(Matrix(metrics.Matrix{})),
		"a cell for each":   errorOf(Matrix(metrics.Matrix{RowValues: two, ColumnValues: two, Cells: make([][]metrics.Usage, 2)})),
		"no parameter to":   errorOf(Frequency(nil)),
		"no release":        errorOf(Trend(nil)),
		"same strengths":    errorOf(Trend(append(sampleReleases(2, 1), sampleReleases(2, 2)...))),
		"no size":           errorOf(Sizes("", "", nil)),
		"31 sizes":          errorOf(Sizes("", "", make([]Size, 31))),
		"fit its axis":      errorOf(Lines("", "", Axis{}, Axis{Scale: Logarithmic}, []Line{{X: []float64{1}, Y: []float64{1}, Marks: []Mark{{}}}})),
		"chart is empty":    errorOf(new(Chart).Plot()),
		"is empty":          errorOf(new(Chart).Write(io.Discard, SVG, Options{})),
		`named "gif"`:       errorOf(chart.Write(io.Discard, "gif", Options{})),
		"not NaN":           write(Options{Width: math.NaN()}),
		"not -1":            write(Options{Height: -1}),
		"not 1920":          write(Options{Width: 1920}),
		"the limit is 200":  write(Options{Height: 200}),
		"read the font":     write(Options{Font: []byte("not a font")}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestWriteErrorsAreReturned(t *testing.T) {
	reader, closed := io.Pipe()
	if err := reader.Close(); err != nil {
		t.Fatal(err)
	}
	for _, f := range formats {
		if _, err := valueChart(t, "a").Write(closed, f, Options{}); err == nil || !strings.Contains(err.Error(), io.ErrClosedPipe.Error()) {
			t.Errorf("%s: got %v", f, err)
		}
	}
}
