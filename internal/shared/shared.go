// Package shared gives tests the public data that is kept beside the repository,
// since its licences keep it out.
package shared

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Path returns the path of a file in ../shared/data, or skips the test without it.
func Path(t testing.TB, name string) string {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	path := filepath.Join(filepath.Dir(here), "..", "..", "..", "shared", "data", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		t.Skipf("needs ../shared/data/%s beside the repository", name)
	}
	return path
}

// Table returns the rows of a TSV file there, keyed by its header.
func Table(t testing.TB, name string) []map[string]string {
	t.Helper()
	rows, err := ReadTable(Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

// ReadTable returns the rows of a TSV file, keyed by its header.
func ReadTable(path string) (rows []map[string]string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	reader := csv.NewReader(file)
	reader.Comma = '\t'
	records, err := reader.ReadAll()
	for i := 1; i < len(records); i++ {
		row := map[string]string{}
		for c, name := range records[0] {
			row[name] = records[i][c]
		}
		rows = append(rows, row)
	}
	return rows, err
}
