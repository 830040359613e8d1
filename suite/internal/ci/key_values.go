package ci

import (
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/table"
)

// keyValues turns the cells of one key back into values.
type keyValues struct {
	key    string
	system *system
	// known holds the file's values, and the new ones so far, by valueKey.
	known map[string]*node
	// kind is that of all its filled values, or text if they differ.
	kind kind
}

// newKeyValues takes the kind of a key that the file lacks from the cells that it is to have.
func (e *expansion) newKeyValues(key string, cells []string) *keyValues {
	k := &keyValues{key: key, system: e.system, known: map[string]*node{}, kind: text}
	var kinds []kind
	for _, value := range e.knownValues(key) {
		name := valueKey(e.system.label(value))
		if k.known[name] == nil {
			k.known[name] = value.withKey(key)
		}
		if name != "" && !isExpression(value.text) {
			kinds = append(kinds, value.kind)
		}
	}
	if len(k.known) == 0 {
		filled := lists.Filter(cells, func(cell string) bool { return valueKey(cell) != "" })
		kinds = lists.Map(filled, func(cell string) kind { return parseLabel(cell).kind })
	}
	if kinds = slices.Compact(kinds); len(kinds) == 1 && e.system.isTyped {
		k.kind = kinds[0]
	}
	return k
}

// valueOf returns the value that a cell names, or nil if it names none.
func (k *keyValues) valueOf(cell string) (*node, error) {
	if value := k.known[valueKey(cell)]; value != nil || cell == "" {
		return value, nil
	}
	content := table.Plain(cell)
	value := parseLabel(content)
	if value.kind != k.kind || value.kind == text {
		scalar, isPossible := k.system.escape(content)
		if !isPossible {
			return nil, edit.Refuse("%s would not take %s for plain text", k.system.name, words.Quote(content))
		}
		value = &node{kind: text, text: scalar, style: yaml.DoubleQuotedStyle}
	}
	value.key = k.key
	k.known[valueKey(cell)] = value
	return value, nil
}

// parseLabel returns the number, boolean, object or list that has a label. For any other label, it returns a node of kind text.
func parseLabel(cell string) *node {
	other := &node{kind: text}
	var document yaml.Node
	if isExpression(cell) || yaml.Unmarshal([]byte(cell), &document) != nil || len(document.Content) == 0 {
		return other
	}
	value, err := new(resolver).resolve(document.Content[0], 0)
	if err != nil || value.kind == null || value.kind == reference || label(value) != cell {
		return other
	}
	if value.kind == number && !isDecimal(cell) {
		return other
	}
	return value
}
