package parquet

import (
	"bytes"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	pq "github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"

	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/gridtest"
	"github.com/tway/tway/table"
)

func edited(t *testing.T, data []byte, changes *edit.Table) ([]byte, edit.Report, error) {
	var out bytes.Buffer
	report, err := Edit(t.Context(), &out, edit.File{Source: sourceOf(data), Tables: []*edit.Table{changes}})
	return out.Bytes(), report, err
}

func metadataOf(t *testing.T, data []byte) *format.FileMetaData {
	t.Helper()
	file, err := pq.OpenFile(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	return file.Metadata()
}

func arrowFile(t *testing.T) []byte {
	data, err := os.ReadFile("testdata/arrow.parquet")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

type nestedRecord struct {
	Name  string           `parquet:"name,dict"`
	Price int32            `parquet:"price,decimal(2:4)"`
	Debt  [4]byte          `parquet:"debt,decimal(1:8)"`
	Day   int32            `parquet:"day,date"`
	Small uint8            `parquet:"small"`
	Big   uint64           `parquet:"big"`
	Ratio float64          `parquet:"ratio"`
	Spark deprecated.Int96 `parquet:"spark"`
	Tags  []string         `parquet:"tags,list"`
	Bare  []int32          `parquet:"bare"`
	Input *nestedInput     `parquet:"input"`
}

type nestedInput struct {
	On   bool      `parquet:"on"`
	At   time.Time `parquet:"at,timestamp(millisecond)"`
	Grid [][]int32 `parquet:"grid,list"`
}

func nestedFile(t *testing.T) []byte {
	records := make([]nestedRecord, 7)
	for i := range records {
		r := &records[i]
		*r = nestedRecord{Name: string(rune('a' + i)), Price: int32(-150 * i), Day: int32(-i), Big: -uint64(i), Ratio: float64(i) / 4}
		r.Debt = [4]byte{0xFF, 0xFF, 0xFF, byte(i)}
		r.Spark = deprecated.Int96{uint32(i), 9, julianEpoch - uint32(i)}
		r.Tags = []string{"x", "y", "z"}[:i%4]
		r.Bare = []int32{1, 2}[:i%3]
		if i%2 == 1 {
			r.Input = &nestedInput{At: time.Unix(int64(i), 5e8), Grid: [][]int32{{1, 2}, {int32(i)}}}
		}
	}
	return encode(t, records, pq.MaxRowsPerRowGroup(3), pq.Compression(&pq.Zstd), pq.KeyValueMetadata("owner", "QA"))
}

func TestRandomEditsOfNestedSchemas(t *testing.T) {
	for _, data := range [][]byte{arrowFile(t), nestedFile(t)} {
		file, err := Read(t.Context(), sourceOf(data))
		if err != nil {
			t.Fatal(err)
		}
		g := file.Grids[0]
		for seed := range uint64(60) {
			changes, want := gridtest.RandomEdit(rand.New(rand.NewPCG(seed, 0)), g, func(c int) []string { return append(g.Texts(c).List, "") })
			got, _, err := edited(t, data, changes)
			if err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			names := append(slices.Clone(g.Header), gridtest.NewColumn)
			if diff := cmp.Diff(gridtest.Records(names, want), gridtest.Records(decode(t, got))); diff != "" {
				t.Fatalf("seed %d: %s", seed, diff)
			}
		}
	}
}

func TestSchemaMetadataAndCompressionStay(t *testing.T) {
	for _, data := range [][]byte{arrowFile(t), nestedFile(t)} {
		if got, _, err := edited(t, data, &edit.Table{}); err != nil || !bytes.Equal(got, data) {
			t.Errorf("no change gave other bytes: %v", err)
		}
		changes := &edit.Table{}
		changes.Rows.Remove(2)
		got, report, err := edited(t, data, changes)
		if err != nil || report.Notes != nil {
			t.Fatal(report, err)
		}
		before, after := metadataOf(t, data), metadataOf(t, got)
		if diff := cmp.Diff(before.Schema, after.Schema) + cmp.Diff(before.KeyValueMetadata, after.KeyValueMetadata); diff != "" {
			t.Error(diff)
		}
		if after.RowGroups[0].Columns[0].MetaData.Codec != before.RowGroups[0].Columns[0].MetaData.Codec {
			t.Error("the compression has changed")
		}
	}
}

func TestNewValuesMustFitTheirTypes(t *testing.T) {
	data := nestedFile(t)
	header, _ := decode(t, data)
	const refused = "refused"
	for _, c := range [][3]string{
		{"price", "1.5", "1.50"}, {"price", "1.555", refused}, {"price", "100", refused}, {"debt", "-1234567.8", "-1234567.8"},
		{"day", "1969-02-03", "1969-02-03"}, {"day", "2024-01-01 10:00:00", refused}, {"day", "today", refused},
		{"small", "255", "255"}, {"small", "256", refused}, {"small", "-1", refused}, {"small", "007", refused}, {"small", table.EmptyText, refused},
		{"big", "18446744073709551615", "18446744073709551615"}, {"big", "1e999999999", refused},
		{"ratio", "1.0", "1"}, {"ratio", "12345678901234567890", refused}, {"ratio", "NaN", refused},
		{"input.on", "TRUE", "true"}, {"input.on", "yes", refused}, {"input.at", "2024-01-01 10:00:00.0001", refused},
		{"input.at", "2024-01-01T10:00:00", refused}, {"bare", "1, x", refused}, {"name", table.EmptyText, table.EmptyText},
	} {
		column := slices.Index(header, c[0])
		changes := &edit.Table{}
		changes.Set(1, column, c[1])
		got := refused
		if out, _, err := edited(t, data, changes); err == nil {
			_, rows := decode(t, out)
			got = rows[0][column]
		} else if !strings.Contains(err.Error(), "column "+strconv.Quote(c[0])) {
			t.Error(err)
		}
		if got != c[2] {
			t.Errorf("%q in %s: got %q, want %q", c[1], c[0], got, c[2])
		}
	}
}

func TestVersionsAreNotMerged(t *testing.T) {
	changes := &edit.Table{}
	changes.Set(1, 0, "3.1")
	changes.Set(2, 0, "3.10")
	_, _, err := edited(t, encode(t, []struct{ Python float64 }{{3.8}, {3.9}}), changes)
	if err == nil || !strings.Contains(err.Error(), "would be one value") {
		t.Error(err)
	}
}

func TestMetadataFollowsRowsAndColumns(t *testing.T) {
	const pandas = `{"index_columns": [{"kind": "range", "name": null, "start": 0, "stop": 1, "step": 1}], "columns": [], "pandas_version": "3"}`
	data := encode(t, []struct{ A, B int32 }{{1, 2}}, pq.KeyValueMetadata(pandasKey, pandas), pq.KeyValueMetadata("avro.schema", "{}"))
	changes := &edit.Table{Grid: &grid.Grid{}}
	changes.Set(changes.Rows.Add(1, 1), 0, "3")
	changes.SetName(changes.Columns.Add(1, 1), "C")
	got, report, err := edited(t, data, changes)
	if err != nil {
		t.Fatal(err)
	}
	want := []format.KeyValue{{Key: pandasKey, Value: `{"index_columns":[{"kind":"range","name":null,"start":0,"stop":2,"step":1}],` +
		`"columns":[{"name":"C","field_name":"C","pandas_type":"unicode","numpy_type":"object","metadata":null}],"pandas_version":"3"}`}}
	notes := []string{
		`some tests have no value for "B", so what was required is now optional`,
		`the metadata "avro.schema" would no longer describe the columns, and is left out`,
	}
	if diff := cmp.Diff(want, []format.KeyValue(metadataOf(t, got).KeyValueMetadata)) + cmp.Diff(notes, report.Notes); diff != "" {
		t.Error(diff)
	}
}

func TestEditOfDamageIsAnErrorAndNoPanic(t *testing.T) {
	data := encode(t, []struct {
		A string
		B []int32
	}{{"x", []int32{1}}, {"y", nil}})
	changes := &edit.Table{}
	changes.Rows.Remove(1)
	changes.Set(2, 1, "2, 3")
	refused := 0
	for i := range data {
		damaged := slices.Clone(data)
		damaged[i] ^= 0x15
		if _, _, err := edited(t, damaged, changes); err != nil {
			refused++
		}
	}
	if refused == 0 {
		t.Error("no damage was noticed")
	}
}
