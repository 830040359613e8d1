package jsonrows

import (
	"bytes"
	"math/big"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/table"
)

// This file keeps what pandas writes beside the rows in step with them: labels, names and the schema.

const digits = "0123456789"

// labelRows numbers the new rows on from the highest label. An old row keeps its label wherever it goes.
func (e *editor) labelRows() error {
	e.rowNumbers = map[int]string{}
	e.keyOf = map[int]string{}
	labels := e.oldLabels()
	if labels == nil {
		return nil
	}
	highest := big.NewInt(-1)
	for _, label := range labels {
		_, number := cutNumber(label)
		if n, ok := new(big.Int).SetString(number, 10); ok && n.Cmp(highest) > 0 {
			highest = n
		}
	}
	rows := e.rows()
	for _, row := range rows {
		if row.clears() {
			e.rowNumbers[row.id] = highest.Add(highest, big.NewInt(1)).String()
		}
	}
	if e.shape.keys == nil {
		return nil
	}
	return e.chooseKeys(rows)
}

// cutNumber parts a label such as "TC-7" from its last digits.
func cutNumber(label string) (prefix, number string) {
	prefix = strings.TrimRight(label, digits)
	return prefix, label[len(prefix):]
}

// oldLabels returns the keys of the rows, or else the labels that only number them, if any.
func (e *editor) oldLabels() []string {
	labels := e.shape.keys
	add := func(label node) { labels = append(labels, strings.Trim(string(label.value), `"`)) }
	for _, list := range e.shape.lists {
		for _, item := range list.items {
			if list.column == noColumn {
				add(item.node)
			} else if e.shape.hasIndexMember && item.kind() == '{' {
				members, _, _ := item.members() // it has been read before
				add(find(members, indexName))
			}
		}
	}
	return labels
}

// chooseKeys gives a key to each row that is new, or whose label is set.
func (e *editor) chooseKeys(rows []rowEdit) error {
	taken := map[string]bool{} // by key so far, whether it was chosen here
	for _, row := range rows {
		key := e.shape.keys[row.like]
		if text := row.texts[0]; e.shape.keysAreColumn && text != "" {
			key = table.Plain(text)
			e.keyOf[row.id] = key
		} else if row.clears() {
			prefix, _ := cutNumber(key)
			key = prefix + e.rowNumbers[row.id]
			e.keyOf[row.id] = key
		}
		_, isChosen := e.keyOf[row.id]
		if wasChosen, isTaken := taken[key]; isTaken && (wasChosen || isChosen) {
			return edit.Refuse("%s: two tests would have the label %s", e.grid.Name(), words.Quote(key))
		}
		taken[key] = isChosen
	}
	return nil
}

// editRowNumber returns a label that only numbers its row, as a string if the old one is.
func (e *editor) editRowNumber(old []byte, row rowEdit) []byte {
	switch {
	case !row.clears():
		return old
	case jsontext.Value(old).Kind() == '"':
		return quoted(e.rowNumbers[row.id])
	}
	return []byte(e.rowNumbers[row.id])
}

// editNames brings up to date what describes the columns.
func (e *editor) editNames() ([]splice, error) {
	if e.shape.schema.kind() == '{' {
		return e.editSchema()
	}
	at := slices.IndexFunc(e.shape.lists, func(list *rowList) bool { return list.names.value != nil })
	if at < 0 || len(e.newColumns) == 0 {
		return nil, nil
	}
	list := e.shape.lists[at]
	items, err := node{value: list.names.value}.items()
	if err != nil {
		return nil, err
	}
	var names [][]byte
	for _, column := range e.columnsFrom(list.column) {
		if edit.IsNew(column) {
			names = append(names, quoted(e.name(column)))
		} else {
			names = append(names, items[column-list.column].value)
		}
	}
	text, err := e.fillArray(list.names.value, items, names)
	return []splice{{list.names.span(), text}}, err
}

// editSchema adds the new columns to the schema of the table layout, and lets the old ones hold their new cells.
func (e *editor) editSchema() ([]splice, error) {
	members, _, err := e.shape.schema.members()
	list := find(members, "fields")
	if err != nil || list.itemKind() != '{' {
		return nil, err
	}
	fields, err := list.items()
	if err != nil {
		return nil, err
	}
	changed := slices.DeleteFunc(e.rows(), func(row rowEdit) bool { return !row.clears() && row.texts == nil })
	var splices []splice
	for _, field := range fields {
		text, err := e.editField(field, changed)
		if err != nil {
			return nil, err
		}
		splices = append(splices, splice{field.span(), text})
	}
	places := sequence{style: e.style, data: e.data, items: spansOf(fields)}
	for _, column := range e.newColumns {
		field := `{"name":` + e.space + string(quoted(e.name(column))) + `,` + e.space + `"type":` + e.space + `"string"}`
		splices = append(splices, places.add([]byte(field)))
	}
	return splices, nil
}

func (e *editor) editField(field node, changed []rowEdit) ([]byte, error) {
	if field.kind() != '{' {
		return field.value, nil
	}
	members, _, err := field.members()
	if err != nil {
		return nil, err
	}
	name, _ := jsontext.AppendUnquote(nil, find(members, "name").value)
	column := slices.Index(e.grid.Header, string(name))
	text := []byte(field.value)
	if column < 0 {
		return text, nil
	}
	admitted := map[string]bool{}
	for _, row := range changed {
		cell, isSet := row.texts[column]
		if admitted[cell] || !isSet && !row.clears() {
			continue
		}
		admitted[cell] = true
		value, err := e.store(column, cell)
		if err != nil {
			return nil, err
		}
		if text, err = e.admit(text, value); err != nil {
			return nil, err
		}
	}
	return text, nil
}

// nullableTypes names pandas' types that can hold null, by those of a schema.
var nullableTypes = map[string]string{"integer": "Int64", "number": "Float64", "boolean": "boolean", "string": "string"}

// admit widens a field of the schema to a value, which pandas would otherwise refuse, round or lose.
func (s style) admit(field []byte, value jsontext.Value) ([]byte, error) {
	members, _, err := node{value: field}.members()
	if err != nil {
		return nil, err
	}
	declared := strings.Trim(string(find(members, "type").value), `"`)
	isNullable := find(members, "extDtype").kind() != 0
	if value.Kind() == 'n' {
		if isNullable || declared != "integer" && declared != "boolean" {
			return field, nil
		}
		return s.putMember(field, []string{"extDtype"}, quoted(nullableTypes[declared]))
	}
	wider := widerType(declared, value)
	if wider == declared {
		return s.addCategory(field, find(members, "constraints"), value)
	}
	field, err = s.putMember(field, []string{"type"}, quoted(wider))
	if err != nil || !isNullable {
		return field, err
	}
	return s.putMember(field, []string{"extDtype"}, quoted(nullableTypes[wider]))
}

func widerType(declared string, value jsontext.Value) string {
	switch {
	case value.Kind() == '"' && nullableTypes[declared] != "":
		return "string"
	case declared == "integer" && table.ValueOf(string(value)).Kind == table.Real:
		return "number"
	}
	return declared
}

// addCategory adds a value to those that a field lists, if it lists any.
func (s style) addCategory(field []byte, constraints node, value []byte) ([]byte, error) {
	if constraints.kind() != '{' {
		return field, nil
	}
	members, _, err := constraints.members()
	enum := find(members, "enum")
	if err != nil || enum.kind() != '[' {
		return field, err
	}
	categories, err := enum.items()
	if err != nil || slices.ContainsFunc(categories, func(category node) bool { return sameValue(category.value, value) }) {
		return field, err
	}
	text, err := s.addItem(enum.value, value)
	return with(field, splice{enum.span(), text}), err
}

// sameValue ignores how strings are escaped.
func sameValue(a, b []byte) bool {
	a, errA := jsontext.AppendFormat(nil, a)
	b, errB := jsontext.AppendFormat(nil, b)
	return errA == nil && errB == nil && bytes.Equal(a, b)
}
