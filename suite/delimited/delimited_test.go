package delimited

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tway/tway/suite/table"
)

func rowsOf(t *table.Table) (rows [][]string, lines []int32) {
	for _, batch := range t.Batches {
		for r := range batch.Lines {
			row := make([]string, len(batch.Columns))
			for c := range row {
				row[c] = batch.Columns[c].Text(r)
			}
			rows = append(rows, row)
		}
		lines = append(lines, batch.Lines...)
	}
	return rows, lines
}

func read(ctx context.Context, r io.Reader, options Options) (*table.Table, error) {
	t := &table.Table{Name: "t"}
	return t, Read(ctx, r, t, options)
}

func TestRead(t *testing.T) {
	for text, want := range map[string]string{
		"a,b\n1,2":                                          `["a" "b"] [["1" "2"]]`,
		"a;b\r\r\n1,5;2,5\r\r\n":                            `["a" "b"] [["1,5" "2,5"]]`,
		"a|b\r\"1\n1\"|2\r":                                 `["a" "b"] [["1\n1" "2"]]`,
		"sep=:\na:b\n1,1:2\n":                               `["a" "b"] [["1,1" "2"]]`,
		"a\tb\tc\n\t5\"\t\"x\n\"y\"z\t\n":                   `["a" "b" "c"] [["" "5\"" "\"x"] ["\"y\"z" "" ""]]`,
		"a,b\n 1, \"2,\"\"\" ,,\n, \n\n3,4":                 `["a" "b"] [[" 1" "2,\""] ["3" "4"]]`,
		"Tests; all\n\nBy:,Kim\na,b,c\n1,2,3":               `["a" "b" "c"] [["1" "2" "3"]]`,
		",a\n1,x\n2,y":                                      `["" "a"] [["1" "x"] ["2" "y"]]`,
		"\xFF\xFEa\x00\t\x00b\x00\n\x00\xE9\x00\t\x002\x00": `["a" "b"] [["é" "2"]]`,
		"a,b\n'=1,'x":                                       `["a" "b"] [["=1" "'x"]]`,
		"a,b\n1,2\n3,4,5\n":                                 "t:3: this row has 3 cells but the header has 2",
		"a,b\n1,2\n\"3,4\n5,\"6\"":                          "t:3: a quoted cell is not closed",
		"a,b\n\"1\n\",2\n3,\xE9":                            "t:4: the text is not UTF-8",
		"\n,,\n":                                            "t is empty",
	} {
		result, err := read(t.Context(), strings.NewReader(text), Options{})
		got := fmt.Sprint(err)
		if err == nil {
			rows, _ := rowsOf(result)
			got = fmt.Sprintf("%q %q", result.Header, rows)
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

// Many chunks, with quotes and line breaks across their edges, and more values than a batch can code.
func TestLongFileComesBackWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	cells := []string{"", "a", "say \"hi\"", "two\nlines", "x,y\tz", "a long text of more than sixteen bytes", "'=1", "=1", "-1", "@f(x)", `"`}
	for _, separator := range []byte(",\t") {
		var text bytes.Buffer
		writer, _ := NewWriter(&text, table.TextFields("id", "a", "b"), separator, false)
		var want [][]string
		var wantLines []int32
		for i, line := 0, 2; i < 150_000; i++ {
			row := []string{fmt.Sprint(i), cells[random.IntN(len(cells))], cells[random.IntN(len(cells))]}
			want, wantLines, line = append(want, row), append(wantLines, int32(line)), line+1+strings.Count(row[1]+row[2], "\n")
			if err := writer.Write(row); err != nil {
				t.Fatal(err)
			}
		}
		if err := writer.Close(); err != nil {
			t.Fatal(err)
		}
		result, err := read(t.Context(), &text, Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got, lines := rowsOf(result); !slices.EqualFunc(got, want, slices.Equal) || !slices.Equal(lines, wantLines) {
			t.Errorf("%q: %d rows came back, not the same", separator, len(got))
		}
	}
}

func TestFormulasAreGuarded(t *testing.T) {
	var text strings.Builder
	writer, _ := NewWriter(&text, table.TextFields("=1+1", "-1", "-O2", "+cmd|x", "@SUM(A1)", "'=x", "007"), ',', false)
	if err := writer.Close(); err != nil || text.String() != "'=1+1,-1,-O2,'+cmd|x,'@SUM(A1),''=x,007\n" || writer.Guarded != 4 {
		t.Errorf("%q, %d guarded, %v", text.String(), writer.Guarded, err)
	}
}

// FuzzRead wants no panic on any text, and agreement with encoding/csv on strict CSV.
func FuzzRead(f *testing.F) {
	f.Add("1,\"2\n\"\"\",3\n,,\n4, 5,\"\"\n")
	f.Add("sep=;\r\nTitle\r\n \"a\" ;b\r\n\"1")
	f.Fuzz(func(t *testing.T, text string) {
		ctx := context.Background()
		_, _ = read(ctx, strings.NewReader(text), Options{})
		text = "a,b,c\n" + text
		want, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		if err != nil || strings.ContainsAny(text, "\r\x00\uFFFD") {
			return
		}
		result, err := read(ctx, strings.NewReader(text), Options{Separator: ',', Raw: true})
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := rowsOf(result); !slices.EqualFunc(got, slices.DeleteFunc(want[1:], table.Blank), slices.Equal) {
			t.Errorf("got %q, want %q", got, want[1:])
		}
	})
}
