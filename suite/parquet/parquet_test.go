package parquet

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	pq "github.com/parquet-go/parquet-go"

	"github.com/tway/tway/suite/table"
)

func encode[T any](t *testing.T, rows []T, options ...pq.WriterOption) []byte {
	var file bytes.Buffer
	if err := pq.Write(&file, rows, options...); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func decode(t *testing.T, data []byte) (header []string, rows [][]string) {
	result := new(table.Table)
	if err := Read(t.Context(), bytes.NewReader(data), int64(len(data)), result); err != nil {
		t.Fatal(err)
	}
	for _, batch := range result.Batches {
		for r := range batch.Lines {
			var row []string
			for _, column := range batch.Columns {
				row = append(row, column.Text(r))
			}
			rows = append(rows, row)
		}
	}
	return result.Header, rows
}

func TestLogicalTypes(t *testing.T) {
	type record struct {
		Price  int64     `parquet:"price,decimal(2:10)"`
		Debt   [4]byte   `parquet:"debt,decimal(1:8)"`
		Day    int32     `parquet:"day,date"`
		At     time.Time `parquet:"at,timestamp(millisecond)"`
		Big    uint64    `parquet:"big"`
		Small  uint32    `parquet:"small"`
		Ratio  float32   `parquet:"ratio"`
		Absent float64   `parquet:"absent"`
		On     bool      `parquet:"on"`
		Tags   []string  `parquet:"tags,list"`
		Input  struct {
			OS *string `parquet:"os"`
		} `parquet:"input"`
	}
	header, rows := decode(t, encode(t, []record{{
		Price: 1999, Debt: [4]byte{0xFF, 0xFF, 0xFF, 0xF1}, Day: 19753, At: time.Date(2024, 1, 31, 8, 30, 0, 5e8, time.UTC),
		Big: math.MaxUint64, Small: math.MaxUint32, Ratio: 0.1, Absent: math.NaN(), On: true, Tags: []string{"a", "b"},
	}}))
	want := `[price debt day at big small ratio absent on tags input.os] [["19.99" "-1.5" "2024-01-31" "2024-01-31 08:30:00.5" "18446744073709551615" "4294967295" "0.1" "" "true" "a, b" ""]]`
	if got := fmt.Sprintf("%s %q", header, rows); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestNullsRowGroupsAndDictionariesThatOverflow(t *testing.T) {
	type record struct {
		Few  *string `parquet:"few,dict"`
		Many string  `parquet:"many,dict"`
	}
	records, want := make([]record, 150_000), make([][]string, 150_000)
	for i := range records {
		want[i] = []string{"", fmt.Sprint("v", i)}
		if records[i].Many = want[i][1]; i%7 > 1 {
			want[i][0] = fmt.Sprint(i / 40_000 * (i % 3))
			records[i].Few = &want[i][0]
		}
	}
	data := encode(t, records, pq.MaxRowsPerRowGroup(100_000), pq.DictionaryMaxBytes(50_000), pq.PageBufferSize(9000), pq.Compression(&pq.Zstd))
	if _, got := decode(t, data); !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("%d rows came back, not the same", len(got))
	}
}

func TestWriterKeepsOrderAndTypes(t *testing.T) {
	var file bytes.Buffer
	w := NewWriter(&file, []table.Field{{Name: "z"}, {Name: "a", Kind: table.Integer}, {Name: "m", Kind: table.Real}})
	if err := w.Write([]string{"007", "", "0.5"}); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	if header, rows := decode(t, file.Bytes()); fmt.Sprint(header, rows) != "[z a m] [[007  0.5]]" {
		t.Error(header, rows)
	}
}

func TestDamageIsAnErrorAndNoPanic(t *testing.T) {
	data := encode(t, []struct{ A, B string }{{"x", "y"}, {"x", "z"}})
	refused := 0
	for i := range data {
		damaged := slices.Clone(data)
		damaged[i] ^= 0x15
		if err := Read(t.Context(), bytes.NewReader(damaged), int64(len(damaged)), new(table.Table)); err != nil {
			refused++
		}
		if err := Read(t.Context(), bytes.NewReader(data[:i]), int64(i), new(table.Table)); err == nil {
			t.Errorf("the first %d bytes were read as a file", i)
		}
	}
	if refused == 0 {
		t.Error("no damage was noticed")
	}
}
