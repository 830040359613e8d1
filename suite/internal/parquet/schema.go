package parquet

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	pq "github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/table"
)

// schema says which of the file's columns fill which of the grid's.
type schema struct {
	header   []string
	leaves   []leaf
	warnings []string

	file *pq.File
	// By leaf of the file:
	elements []format.SchemaElement
	zones    []string
}

// leaf is a column of the file that holds values.
type leaf struct {
	name   string
	chunk  int // its index in the file
	column int // its index in the grid
	codec
	defined byte // the definition level of a value that is not null
	lists   int  // how many lie around it, a map among them
	// keys is set for the values of a map, which fill a column for each key.
	keys *mapKeys
}

func readSchema(ctx context.Context, file *pq.File) (*schema, error) {
	s := &schema{file: file, header: []string{}}
	for _, element := range file.Metadata().Schema {
		if element.Type.Valid {
			s.elements = append(s.elements, element)
		}
	}
	return s, s.addGroup(ctx, file.Root())
}

func (s *schema) addGroup(ctx context.Context, group *pq.Column) error {
	for _, c := range group.Columns() {
		var err error
		switch {
		case c.Leaf():
			s.leaves = append(s.leaves, s.newLeaf(c))
			s.header = append(s.header, nameOf(c.Path()))
		case isMap(c):
			err = s.addMap(ctx, c)
		default:
			err = s.addGroup(ctx, c)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

var listWrappers = strings.NewReplacer(".list.element", "", ".list.item", "")

func nameOf(path []string) string { return listWrappers.Replace(strings.Join(path, ".")) }

// newLeaf describes a leaf that fills the next column.
func (s *schema) newLeaf(c *pq.Column) leaf {
	return leaf{
		name:    nameOf(c.Path()),
		chunk:   c.Index(),
		column:  len(s.header),
		codec:   s.codecOf(c),
		defined: byte(c.MaxDefinitionLevel()),
		lists:   c.MaxRepetitionLevel(),
	}
}

func (s *schema) codecOf(c *pq.Column) codec {
	// The library takes a FLOAT16 for two plain bytes.
	if _, isHalf := s.elements[c.Index()].LogicalType.Value.(*format.Float16Type); isHalf {
		return codec{kind: table.Real, format: appendFloat16, parse: parseFloat16}
	}
	return codecOf(c.Type(), func() *time.Location { return s.zoneOf(c) })
}

// zoneOf returns the zone that is recorded for a column of instants, or else UTC.
func (s *schema) zoneOf(c *pq.Column) *time.Location {
	if s.zones == nil {
		s.zones = arrowZones(s.file, len(s.elements))
	}
	name := s.zones[c.Index()]
	if name == "" {
		name = pandasZone(s.file, nameOf(c.Path()))
	}
	zone, known := loadZone(name)
	if !known {
		s.warnings = append(s.warnings, fmt.Sprintf("column %s has the unknown time zone %s, so its times are shown in UTC", words.Quote(nameOf(c.Path())), words.Quote(name)))
	}
	return zone
}

// isMap reports whether a column is a map with one entry for a key in each row. A map within a list has not.
func isMap(c *pq.Column) bool {
	logical := c.Type().LogicalType()
	if logical == nil || c.MaxRepetitionLevel() > 0 || len(c.Columns()) != 1 {
		return false
	}
	_, mapped := logical.Value.(*format.MapType)
	entry := c.Columns()[0].Columns()
	return mapped && len(entry) == 2 && entry[0].Leaf()
}

// addMap adds a column for each key, or for each member of each key's struct.
func (s *schema) addMap(ctx context.Context, c *pq.Column) error {
	entry := c.Columns()[0].Columns()
	keys, err := findKeys(ctx, s.file, s.newLeaf(entry[0]))
	if err != nil {
		return fmt.Errorf("column %s: %w", words.Quote(nameOf(c.Path())), err)
	}
	for _, value := range leavesOf(entry[1]) {
		l := s.newLeaf(value)
		l.name = nameOf(c.Path())
		l.keys = keys
		s.leaves = append(s.leaves, l)
		member := value.Path()[len(entry[1].Path()):]
		for _, key := range keys.names {
			s.header = append(s.header, nameOf(slices.Concat(c.Path(), []string{key}, member)))
		}
	}
	return nil
}

func leavesOf(c *pq.Column) []*pq.Column {
	if c.Leaf() {
		return []*pq.Column{c}
	}
	var leaves []*pq.Column
	for _, child := range c.Columns() {
		leaves = append(leaves, leavesOf(child)...)
	}
	return leaves
}
