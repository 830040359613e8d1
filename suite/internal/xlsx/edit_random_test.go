package xlsx

import (
	"archive/zip"
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/xlsx/formula"
)

// The random sheets have this many rows and columns, and a table with a margin on each side.
const (
	sheetSide  = 8
	randomArea = "B2:G7"
)

// rearrangeAtRandom drops and orders some places, and either removes or vacates the rest.
func rearrangeAtRandom(random *rand.Rand, axis *edit.Axis, places []int) {
	kept := slices.DeleteFunc(slices.Clone(places), func(int) bool { return random.IntN(4) == 0 })
	slots := slices.Clone(kept)
	axis.Moved, axis.Vacated = map[int]int{}, map[int]bool{}
	vacates := random.IntN(2) == 0
	for i, place := range places {
		if vacates && i >= len(kept) {
			axis.Vacated[place] = true
		} else if !vacates && !slices.Contains(kept, place) {
			axis.Remove(place)
		}
	}
	if vacates {
		slots = places[:len(kept)]
	}
	if random.IntN(2) == 0 {
		random.Shuffle(len(kept), func(i, j int) { kept[i], kept[j] = kept[j], kept[i] })
	}
	for i, slot := range slots {
		if kept[i] != slot {
			axis.Moved[slot] = kept[i]
		}
	}
}

func randomRearrangement(random *rand.Rand) *edit.Table {
	t := tableIn(randomArea)
	if random.IntN(2) == 0 {
		rearrangeAtRandom(random, &t.Rows, []int{3, 4, 5, 6, 7})
	} else {
		t.Layout = coded.Columns
		rearrangeAtRandom(random, &t.Columns, []int{2, 3, 4, 5, 6})
	}
	return t
}

// randomEdit sets every new cell, since one that is not set may lie in a merged range.
func randomEdit(random *rand.Rand) *edit.Table {
	t := randomRearrangement(random)
	rows, columns := []int{1, 2, 3, 4, 5, 6, 7, 8}, []int{0, 1, 2, 3, 4, 5, 6, 7}
	for range random.IntN(3) {
		rows = append(rows, t.Rows.Add(2+random.IntN(6), 2+random.IntN(6)))
	}
	for range random.IntN(3) {
		columns = append(columns, t.Columns.Add(1+random.IntN(6), 1+random.IntN(6)))
	}
	for _, row := range rows {
		for _, column := range columns {
			if edit.IsNew(row) || edit.IsNew(column) || random.IntN(12) == 0 {
				t.Set(row, column, []string{"", "x", "7", "3.2"}[random.IntN(4)])
			}
		}
	}
	return t
}

func randomRange(random *rand.Rand, longest int) formula.Range {
	first := formula.Point{1 + random.IntN(sheetSide), random.IntN(sheetSide)}
	last := formula.Point{min(first[0]+random.IntN(longest), sheetSide), min(first[1]+random.IntN(longest), sheetSide-1)}
	return first.Range().Union(last.Range())
}

// randomSheet returns a workbook with merged ranges, and what each cell reads as.
func randomSheet(random *rand.Rand) (parts, map[formula.Point]string) {
	var merges []formula.Range
	mergeXML := ""
	for range 6 {
		r := randomRange(random, 3)
		if r.Size() > 1 && !slices.ContainsFunc(merges, func(other formula.Range) bool { return r.Intersect(other).Size() > 0 }) {
			merges = append(merges, r)
			mergeXML += `<mergeCell ref="` + r.String() + `"/>`
		}
	}
	texts := map[formula.Point]string{}
	rows := make([]string, sheetSide)
	for row := 1; row <= sheetSide; row++ {
		for column := range sheetSide {
			at := formula.Point{row, column}
			merge := slices.IndexFunc(merges, func(r formula.Range) bool { return r.Has(at) })
			if merge >= 0 && merges[merge].First() != at {
				texts[at] = texts[merges[merge].First()]
			} else if random.IntN(5) > 0 {
				texts[at] = fmt.Sprintf("%d.%d", row, column+1)
				rows[row-1] += texts[at]
			}
			rows[row-1] += "|"
		}
	}
	return newParts(testSheet{"Tests", "visible", sheetData(rowsOf(rows...)) + "<mergeCells>" + mergeXML + "</mergeCells>"}), texts
}

// editArray carries out an edit as the package edit defines it. It leaves out the empty cells.
func editArray(t *edit.Table, texts map[formula.Point]string) map[formula.Point]string {
	var rows, columns []int
	for i := range sheetSide {
		rows = append(rows, t.Rows.At(i+1)...)
		columns = append(columns, t.Columns.At(i)...)
	}
	edited := map[formula.Point]string{}
	for i, row := range rows {
		for j, column := range columns {
			c := t.Cell(row, column)
			if !c.IsSet && !c.IsNew {
				c.Text = texts[pointOf(c.From)]
			}
			if c.Text != "" {
				edited[formula.Point{i + 1, j}] = c.Text
			}
		}
	}
	return edited
}

// textsOf reads a sheet with its merged ranges filled in whole, and checks that they do not overlap.
func textsOf(t *testing.T, p parts) map[formula.Point]string {
	texts := map[formula.Point]string{}
	rows, merges, _ := strings.Cut(p[firstSheet], "<mergeCells>")
	g := oneSheet("").with(firstSheet, strings.TrimSuffix(rows, "</worksheet>")+"</worksheet>").grid(t)
	for _, row := range g.Rows(0, g.Len()) {
		for column, text := range row.Cells {
			if text != "" {
				texts[formula.Point{row.Line, column}] = text
			}
		}
	}
	merged := map[formula.Point]bool{}
	for name := range strings.SplitSeq(merges, `"`) {
		r, ok := formula.ParseRange(name)
		for row := r[0].First; ok && row <= r[0].Last; row++ {
			for column := r[1].First; column <= r[1].Last; column++ {
				at := formula.Point{row, column}
				if merged[at] || at != r.First() && texts[at] != "" {
					t.Fatalf("%s hides something at %s", r, at)
				}
				merged[at] = true
				if texts[r.First()] != "" {
					texts[at] = texts[r.First()]
				}
			}
		}
	}
	return texts
}

func TestRandomEditsAgreeWithArray(t *testing.T) {
	for seed := range uint64(1000) {
		random := rand.New(rand.NewPCG(seed, 0))
		old, texts := randomSheet(random)
		table := randomEdit(random)
		p, _ := old.edited(t, table)
		if equal(t, textsOf(t, p), editArray(table, texts)); t.Failed() {
			t.Fatalf("seed %d: %+v\n%s\n%s", seed, table, old[firstSheet], p[firstSheet])
		}
	}
}

func newExcelizeFile(t *testing.T) *excelize.File {
	file := excelize.NewFile()
	check(t, file.SetSheetName("Sheet1", "Tests"))
	_, err := file.NewSheet("Sums")
	check(t, err)
	return file
}

func bytesOf(t *testing.T, file *excelize.File) []byte {
	data, err := file.WriteToBuffer()
	check(t, err)
	return data.Bytes()
}

// A sum must be that of the cells that are left of its range, or be refused. A saved result must be right.
func TestRandomSumsStayRight(t *testing.T) {
	valueAt := func(at formula.Point) int { return (at[0]*sheetSide + at[1]) * (at[0]*at[0] + 31*at[1] + 7) }
	file := newExcelizeFile(t)
	texts := map[formula.Point]string{}
	for i := range sheetSide * sheetSide {
		at := formula.Point{1 + i/sheetSide, i % sheetSide}
		texts[at] = at.String()
		check(t, file.SetCellValue("Tests", at.String(), valueAt(at)))
	}
	sum := func(r formula.Range, cells map[formula.Point]string) (total int) {
		for _, name := range cells {
			if old, _ := formula.ParseRange(name); r.Has(old.First()) {
				total += valueAt(old.First())
			}
		}
		return total
	}
	const root = `<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">`
	book, written := unzip(t, bytesOf(t, file)), 0
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1))
		r, table := randomRange(random, 1+random.IntN(sheetSide)), randomRearrangement(random)
		book.with("xl/worksheets/sheet2.xml", root+sheetData(rowsOf(fmt.Sprintf("=SUM(Tests!%s)→%d", r, sum(r, texts))))+"</worksheet>")
		data, _, err := editBytes(book.zip(zip.Store), table, ".xlsx")
		if err != nil {
			wantError(t, err, "has the formula")
			continue
		}
		written++
		saved, calculated := firstSum(t, data)
		if want := strconv.Itoa(sum(r, editArray(table, texts))); calculated != want || saved != "" && saved != want {
			t.Fatalf("seed %d: the sum of %s is %s, saved as %q; want %s", seed, r, calculated, saved, want)
		}
	}
	if written < 150 {
		t.Errorf("only %d were written", written)
	}
}

func firstSum(t *testing.T, data []byte) (saved, calculated string) {
	file, err := excelize.OpenReader(bytes.NewReader(data))
	check(t, err)
	saved, err = file.GetCellValue("Sums", "A1")
	check(t, err)
	calculated, err = file.CalcCellValue("Sums", "A1")
	check(t, err)
	return saved, calculated
}

// shownByLibreOffice returns the first sheet as CSV: 44, 34 and 76 ask for commas, quotes and UTF-8.
func shownByLibreOffice(t *testing.T, data []byte) string {
	if _, err := exec.LookPath("soffice"); err != nil {
		t.Skip("LibreOffice (soffice) is not on PATH")
	}
	folder := t.TempDir()
	check(t, os.WriteFile(filepath.Join(folder, "plan.xlsx"), data, 0o600))
	convert := exec.CommandContext(t.Context(), "soffice", "-env:UserInstallation=file:///"+strings.TrimPrefix(filepath.ToSlash(folder), "/")+"/profile",
		"--headless", "--convert-to", "csv:Text - txt - csv (StarCalc):44,34,76", "plan.xlsx")
	convert.Dir = folder
	if output, err := convert.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	converted, err := os.ReadFile(filepath.Join(folder, "plan.csv"))
	check(t, err)
	return string(converted)
}

func TestLibreOfficeRecalculates(t *testing.T) {
	file := newExcelizeFile(t)
	check(t, file.AddTable("Tests", &excelize.Table{Name: "Plan", Range: "A1:C3"}))
	book := unzip(t, bytesOf(t, file))
	const sheet = "xl/worksheets/sheet1.xml"
	before, rest, _ := strings.Cut(book[sheet], "<sheetData>")
	_, after, _ := strings.Cut(rest, "</sheetData>")
	rows := rowsOf("Column1|Column2|Column3", "Win|1|=B2*2→2", "Mac|2|=B3*2→4", "", "Total|=SUM(Plan[Column2])→3|=SUM(C2:C3)→6")
	data, _, err := editBytes(book.with(sheet, before+sheetData(rows)+after).zip(zip.Deflate), withColumn(adding("A1:C3", "Win|10", "Mac|20"), 2, "Added"), ".xlsx")
	check(t, err)
	holds(t, shownByLibreOffice(t, data), "Mac,20,40,", "Total,33,66,")
}

func FuzzEdit(f *testing.F) {
	merged, _ := randomSheet(rand.New(rand.NewPCG(1, 0)))
	list := withList(`ref="A1:C5"`)[listPart]
	f.Add(withRules()[firstSheet], list, uint64(1))
	f.Add(merged[firstSheet], "<comments/>", uint64(2))
	f.Add(oneSheet(rowsOf(`=A2→1|<c><f t="shared" ref="B1:B2" si="0">Plan[OS]+C3</f></c>`, `<c><f t="array" ref="A2:A3">1</f></c>|<c><f t="shared" si="0"/></c>`))[firstSheet], list, uint64(3))
	f.Fuzz(func(t *testing.T, sheet, attached string, seed uint64) {
		old := fourTests("").with(firstSheet, sheet)
		for _, kind := range []string{"table", "comments", "drawing", "vmlDrawing"} {
			old.linked(firstSheet, kind, "xl/"+kind+".xml", attached)
		}
		data, _, err := editBytes(old.zip(zip.Store), randomEdit(rand.New(rand.NewPCG(seed, 0))), ".xlsx")
		if _, oldErr := old.read("Tests"); err != nil || oldErr != nil {
			return
		}
		if _, err := readBytes(data, "Tests"); err != nil && strings.Contains(err.Error(), "damaged") {
			t.Fatal(err)
		}
	})
}

// BenchmarkEdit removes 90,000 of 100,000 rows, each of which has a running total.
func BenchmarkEdit(b *testing.B) {
	const count = 100_000
	rows := make([]string, count)
	table := tableIn(fmt.Sprintf("A1:K%d", count))
	for i := range rows {
		rows[i] = fmt.Sprintf("%d|a|b|c|d|e|f|g|h|i|=SUM(A$1:A%d)→1", i, i+1)
		if i%10 != 0 {
			table.Rows.Remove(i + 1)
		}
	}
	data := oneSheet(rowsOf(rows...)).zip(zip.Deflate)
	b.Run("read", func(b *testing.B) {
		for b.Loop() {
			_, err := readBytes(data, "")
			check(b, err)
		}
	})
	b.Run("edit", func(b *testing.B) {
		for b.Loop() {
			_, _, err := editBytes(data, table, "")
			check(b, err)
		}
	})
}
