package parquet

import (
	"strings"
	"time"
	_ "time/tzdata" // for machines with no zone database; it is read only when a zone is not found there

	"github.com/go-json-experiment/json"
	pq "github.com/parquet-go/parquet-go"
)

// Parquet stores instants and no zones. Arrow and pandas keep those in the file's metadata.

// loadZone takes a name such as "Europe/Berlin" or an offset such as "+05:30". If it knows neither it returns UTC.
func loadZone(name string) (zone *time.Location, known bool) {
	for _, layout := range []string{"Z07:00", "Z0700", "Z07"} {
		if t, err := time.Parse(layout, strings.TrimPrefix(name, "UTC")); err == nil {
			_, offset := t.Zone()
			return time.FixedZone(name, offset), true
		}
	}
	zone, err := time.LoadLocation(name)
	if err != nil || zone == time.Local { // which would differ from machine to machine
		return time.UTC, false
	}
	return zone, true
}

// pandasZone returns the zone that pandas recorded for a column, or "".
func pandasZone(file *pq.File, name string) string {
	var frame struct {
		Columns []struct {
			Name     string `json:"field_name"`
			Metadata struct {
				Zone string `json:"timezone"`
			} `json:"metadata"`
		} `json:"columns"`
	}
	text, _ := file.Lookup(pandasKey)
	if json.Unmarshal([]byte(text), &frame) != nil {
		return ""
	}
	for _, column := range frame.Columns {
		if column.Name == name {
			return column.Metadata.Zone
		}
	}
	return ""
}
