package jsonrows

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/edit"
)

// This file edits one row: a record, or PICT's pairs. Offsets count from the row's start.

// leaf is a member of a record that holds a cell, with the keys that lead to it.
type leaf struct {
	path []string
	node
}

func (l leaf) name() string { return strings.Join(l.path, ".") }

func leavesOf(object node, path []string) ([]leaf, error) {
	members, _, err := object.members()
	if err != nil {
		return nil, err
	}
	var leaves []leaf
	for _, m := range members {
		found := []leaf{{append(slices.Clip(path), m.name), m.node}}
		if m.kind() == '{' {
			if found, err = leavesOf(m.node, found[0].path); err != nil {
				return nil, err
			}
		}
		leaves = append(leaves, found...)
	}
	return leaves, nil
}

// columnNamed returns the old column of a record's cell.
func (e *editor) columnNamed(name string) int {
	column := e.columns[name]
	if dropped, has := e.columns[indexName]; has && e.shape.hasIndexMember {
		if column == dropped {
			return noColumn
		}
		if column > dropped {
			return column - 1
		}
	}
	return column
}

// editLeaves changes the cells that a row has, and returns the columns of the texts that it has no place for.
func (e *editor) editLeaves(value node, leaves []leaf, row rowEdit) (text []byte, missing []int, err error) {
	unplaced := maps.Clone(row.texts)
	if e.shape.keysAreColumn {
		delete(unplaced, 0)
	}
	var splices []splice
	for _, l := range leaves {
		column := e.columnNamed(l.name())
		cell, err := e.editCell(l.value, row, column)
		if err != nil {
			return nil, nil, err
		}
		splices = append(splices, splice{l.span(), cell})
		delete(unplaced, column)
	}
	maps.DeleteFunc(unplaced, func(_ int, text string) bool { return text == "" })
	for _, column := range slices.Sorted(maps.Keys(unplaced)) {
		if !edit.IsNew(column) {
			missing = append(missing, column)
		}
	}
	for _, column := range e.newColumns {
		if _, has := unplaced[column]; has {
			missing = append(missing, column)
		}
	}
	return with(value.value, splices...), missing, nil
}

func (e *editor) editRecord(record node, row rowEdit) ([]byte, error) {
	leaves, err := leavesOf(record, nil)
	if err != nil {
		return nil, err
	}
	text, missing, err := e.editLeaves(record, leaves, row)
	if err != nil {
		return nil, err
	}
	for _, column := range missing {
		value, err := e.store(column, row.texts[column])
		if err != nil {
			return nil, err
		}
		text, err = e.putMember(text, e.pathOf(column), value)
		if errors.Is(err, errHoldsObject) {
			return nil, edit.Refuse("%s: %s is an object in this test, and cannot also hold %s",
				e.grid.Place(e.lines[row.like]), words.Quote(e.name(column)), words.Quote(row.texts[column]))
		}
		if err != nil {
			return nil, err
		}
	}
	return text, nil
}

// pathOf returns the keys that lead to a column in the first record that has it.
// A new column, such as "in.z", goes into the innermost object that its name starts with.
func (e *editor) pathOf(column int) []string {
	if e.paths == nil {
		e.findPaths()
	}
	if path, known := e.paths[column]; known {
		return path
	}
	name := e.name(column)
	path := []string{name}
	for old := range e.grid.Header {
		for depth := len(path); depth < len(e.paths[old]); depth++ {
			object := e.paths[old][:depth]
			if rest, isInside := strings.CutPrefix(name, strings.Join(object, ".")+"."); isInside {
				path = slices.Concat(object, []string{rest})
			}
		}
	}
	e.paths[column] = path
	return path
}

func (e *editor) findPaths() {
	e.paths = map[int][]string{}
	for _, row := range e.shape.rows() {
		if row.kind() != '{' || len(e.paths) == len(e.columns) {
			continue
		}
		leaves, _ := leavesOf(row.node, nil) // it has been read before
		for _, l := range leaves {
			if column := e.columnNamed(l.name()); e.paths[column] == nil {
				e.paths[column] = l.path
			}
		}
	}
}

var errHoldsObject = errors.New("the member holds an object")

// putMember sets the member at a path, making any objects on the way.
func (s style) putMember(object []byte, path []string, value []byte) ([]byte, error) {
	members, _, err := node{value: object}.members()
	if err != nil {
		return nil, err
	}
	old := find(members, path[0])
	switch {
	case len(path) == 1 && old.kind() == '{':
		return nil, errHoldsObject
	case len(path) == 1:
	case old.kind() == '{':
		value, err = s.putMember(old.value, path[1:], value)
	case old.kind() == 0 || old.kind() == 'n':
		value, err = s.putMember([]byte("{}"), path[1:], value)
	default: // a cell is in the way, but a key with dots reads as the same column
		return s.putMember(object, []string{strings.Join(path, ".")}, value)
	}
	switch {
	case err != nil:
		return nil, err
	case old.kind() != 0:
		return with(object, splice{old.span(), value}), nil
	case len(members) == 0:
		return slices.Concat([]byte("{"), quoted(path[0]), []byte(":"+s.space), value, []byte("}")), nil
	}
	last := members[len(members)-1]
	added := slices.Concat(quoted(path[0]), object[last.key.end():last.offset], value)
	return with(object, sequence{style: s, data: object, items: spansOf(members)}.add(added)), nil
}

// addItem adds a value at the end of an array.
func (s style) addItem(array, value []byte) ([]byte, error) {
	items, err := node{value: array}.items()
	if len(items) == 0 {
		return slices.Concat([]byte("["), value, []byte("]")), err
	}
	return with(array, sequence{style: s, data: array, items: spansOf(items)}.add(value)), nil
}

func (e *editor) editPairs(pairs node, row rowEdit) ([]byte, error) {
	items, err := pairs.items()
	if err != nil {
		return nil, err
	}
	values := valuesOf(items)
	if slices.ContainsFunc(values, func(l leaf) bool { return l.kind() == 0 }) {
		return nil, edit.Refuse("%s: a pair has no value to change", e.grid.Place(e.lines[row.like]))
	}
	text, missing, err := e.editLeaves(pairs, values, row)
	if err != nil {
		return nil, err
	}
	like := []byte("{}")
	if len(items) > 0 {
		like = items[0].value
	}
	for _, column := range missing {
		pair, err := e.newPair(like, column, row.texts[column])
		if err != nil {
			return nil, err
		}
		if text, err = e.addItem(text, pair); err != nil {
			return nil, err
		}
	}
	return text, nil
}

// valuesOf returns the values of pairs that have been read before, each under its key.
func valuesOf(pairs []node) []leaf {
	var values []leaf
	for _, pair := range pairs {
		var members []member
		if pair.kind() == '{' {
			members, _, _ = pair.members()
		}
		key, _ := jsontext.AppendUnquote(nil, find(members, "key").value)
		values = append(values, leaf{[]string{string(key)}, find(members, "value")})
	}
	return values
}

func (e *editor) newPair(like []byte, column int, text string) ([]byte, error) {
	value, err := e.store(column, text)
	if err != nil {
		return nil, err
	}
	pair, err := e.putMember(like, []string{"key"}, quoted(e.name(column)))
	if err != nil {
		return nil, err
	}
	return e.putMember(pair, []string{"value"}, value)
}
