package parquet

import (
	pq "github.com/parquet-go/parquet-go"
)

// A row is stored as the values of each leaf, with levels that tell their places. To be
// changed it is assembled into a tree, and then shredded again. See Melnik and others,
// "Dremel: Interactive Analysis of Web-Scale Datasets" (2010), section 4.

// record is one occurrence of a group or a leaf.
type record struct {
	value pq.Value
	// fields holds, by field of a group, its occurrences: none if it is null, and several if it is repeated.
	fields [][]*record
}

func newRecord(c *pq.Column) *record { return &record{fields: make([][]*record, len(c.Columns()))} }

// step leads from a group to one of its fields.
type step struct {
	*pq.Column
	field int
}

// pathsOf returns the steps from a group to each of its leaves.
func pathsOf(group *pq.Column) [][]step {
	var paths [][]step
	for field, c := range group.Columns() {
		if c.Leaf() {
			paths = append(paths, []step{{c, field}})
		}
		for _, rest := range pathsOf(c) {
			paths = append(paths, append([]step{{c, field}}, rest...))
		}
	}
	return paths
}

// occurrence returns one of a field, making it and those before it if need be.
func (r *record) occurrence(s step, index int) *record {
	for len(r.fields[s.field]) <= index {
		r.fields[s.field] = append(r.fields[s.field], newRecord(s.Column))
	}
	return r.fields[s.field][index]
}

// assemble returns the tree of a row. Paths are by leaf.
func assemble(root *pq.Column, paths [][]step, row pq.Row) *record {
	tree := newRecord(root)
	for leaf, values := range row.Range {
		path := paths[leaf]
		indexes := make([]int, len(path)+1) // by repetition level
		for _, value := range values {
			if level := value.RepetitionLevel(); level > 0 {
				indexes[level]++
				clear(indexes[level+1:])
			}
			tree.put(path, indexes, value)
		}
	}
	return tree
}

// put follows a path as far as a value is defined.
func (r *record) put(path []step, indexes []int, value pq.Value) {
	for _, s := range path {
		if s.MaxDefinitionLevel() > value.DefinitionLevel() {
			return
		}
		index := 0
		if s.Repeated() {
			index = indexes[s.MaxRepetitionLevel()]
		}
		r = r.occurrence(s, index)
	}
	r.value = value
}

// shred appends the values that a record has for the leaf at the end of a path. The levels are those reached
// so far. A required leaf that is missing gives a null at its full definition level, which no file can hold.
func (r *record) shred(row pq.Row, path []step, leaf, repetition, definition int) pq.Row {
	if len(path) == 0 {
		return append(row, r.value.Level(repetition, definition, leaf))
	}
	s := path[0]
	occurrences := r.fields[s.field]
	if len(occurrences) == 0 && s.Required() {
		occurrences = []*record{newRecord(s.Column)}
	}
	if len(occurrences) == 0 {
		return append(row, pq.NullValue().Level(repetition, definition, leaf))
	}
	for _, occurrence := range occurrences {
		row = occurrence.shred(row, path[1:], leaf, repetition, s.MaxDefinitionLevel())
		repetition = s.MaxRepetitionLevel()
	}
	return row
}
