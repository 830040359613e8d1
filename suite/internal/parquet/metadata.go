package parquet

import (
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/parquet-go/parquet-go/format"

	"github.com/tway/tway/internal/words"
)

// schemaChange is how an edited file differs from the old one, other than in its cells.
type schemaChange struct {
	rows    int64
	added   []string // the names of the new columns
	relaxed []bool   // by old leaf, whether it was required and is now optional
}

const pandasKey = "pandas"

// otherSchemaKeys name copies of the schema that readers trust over the file's own, and can do without.
var otherSchemaKeys = []string{"org.apache.spark.sql.parquet.row.metadata", "parquet.avro.schema", "avro.schema", "iceberg.schema"}

func (c schemaChange) changesColumns() bool {
	return len(c.added) > 0 || slices.Contains(c.relaxed, true)
}

// reviseSchema returns the elements of the edited file's schema.
func (c schemaChange) reviseSchema(old, written []format.SchemaElement) []format.SchemaElement {
	elements := slices.Concat(old, written[len(written)-len(c.added):])
	elements[0].NumChildren.V += int32(len(c.added))
	leaf := 0
	for i := range old {
		if old[i].Type.Valid {
			if c.relaxed[leaf] {
				elements[i].RepetitionType.Set(format.Optional)
			}
			leaf++
		}
	}
	return elements
}

// reviseMetadata returns the key-value metadata of the edited file, and a note on any that is left out.
func (c schemaChange) reviseMetadata(old []format.KeyValue) (revised []format.KeyValue, notes []string) {
	isRevised := c.changesColumns()
	for _, pair := range old {
		value, _ := c.reviseValue(pair.Key, pair.Value)
		isRevised = isRevised || value != pair.Value
	}
	for _, pair := range old {
		value, isKept := c.reviseValue(pair.Key, pair.Value)
		if pair.Key == arrowKey && isRevised { // it has its own copy of the other metadata
			var err error
			value, err = c.reviseArrow(value)
			isKept = err == nil
		}
		if isKept {
			revised = append(revised, format.KeyValue{Key: pair.Key, Value: value})
		} else {
			notes = append(notes, fmt.Sprintf("the metadata %s would no longer describe the columns, and is left out", words.Quote(pair.Key)))
		}
	}
	return revised, notes
}

func (c schemaChange) reviseValue(key, value string) (revised string, isKept bool) {
	if key == pandasKey {
		return c.revisePandas(value), true
	}
	return value, !c.changesColumns() || !slices.Contains(otherSchemaKeys, key)
}

// pandasFrame is what pandas records of a data frame.
type pandasFrame struct {
	Indexes []jsontext.Value `json:"index_columns"`
	Columns []jsontext.Value `json:"columns"`
	Rest    jsontext.Value   `json:",embed"`
}

// pandasRange is an index that is not stored, since it only counts.
type pandasRange struct {
	Kind  string         `json:"kind"`
	Name  jsontext.Value `json:"name"`
	Start int64          `json:"start"`
	Stop  int64          `json:"stop"`
	Step  int64          `json:"step"`
}

type pandasColumn struct {
	Name       string    `json:"name"`
	FieldName  string    `json:"field_name"`
	PandasType string    `json:"pandas_type"`
	NumPyType  string    `json:"numpy_type"`
	Metadata   *struct{} `json:"metadata"`
}

// revisePandas gives an index that counts the new length, and lists the new columns. What it cannot read stays as it is.
func (c schemaChange) revisePandas(old string) string {
	var frame pandasFrame
	if json.Unmarshal([]byte(old), &frame) != nil {
		return old
	}
	isRevised := len(c.added) > 0
	for i, text := range frame.Indexes {
		var index pandasRange
		if json.Unmarshal(text, &index) != nil || index.Kind != "range" || index.Stop == index.Start+c.rows*index.Step {
			continue
		}
		index.Stop = index.Start + c.rows*index.Step
		frame.Indexes[i], _ = json.Marshal(index) // it has just been parsed
		isRevised = true
	}
	for _, name := range c.added {
		column, _ := json.Marshal(pandasColumn{name, name, "unicode", "object", nil}) // a name is UTF-8
		frame.Columns = append(frame.Columns, column)
	}
	revised, err := json.Marshal(frame)
	if err != nil || !isRevised {
		return old
	}
	return string(revised)
}
