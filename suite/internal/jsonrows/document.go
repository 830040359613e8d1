package jsonrows

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tway/tway/internal/lists"
)

const whitespace = " \t\r\n"

// document is a file, with a cursor that makes it cheap to find lines in order.
type document struct {
	data         []byte
	cursor, line int
}

func (d *document) lineAt(offset int) int {
	offset = min(offset, len(d.data))
	if offset < d.cursor {
		d.line -= bytes.Count(d.data[offset:d.cursor], []byte{'\n'})
	} else {
		d.line += bytes.Count(d.data[d.cursor:offset], []byte{'\n'})
	}
	d.cursor = offset
	return d.line
}

func (d *document) endsAt(offset int) bool {
	return len(bytes.TrimLeft(d.data[offset:], whitespace)) == 0
}

// node is a value of the document, not yet parsed.
type node struct {
	offset int
	value  jsontext.Value
}

// member is a node of an object.
type member struct {
	name string
	key  node // the name as it is written
	node
}

// end is the offset after a node.
func (n node) end() int { return n.offset + len(n.value) }

func (n node) kind() jsontext.Kind { return n.value.Kind() }

// inside returns what follows the bracket that opens an array or object.
func (n node) inside() node {
	rest := bytes.TrimLeft(n.value, whitespace)[1:]
	return node{n.offset + len(n.value) - len(rest), rest}
}

// itemKind is the kind of an array's first item. It is ']' if there is none, and 0 for what is no array.
func (n node) itemKind() jsontext.Kind {
	if n.kind() != '[' {
		return 0
	}
	if bytes.HasPrefix(bytes.TrimLeft(n.inside().value, whitespace), []byte("]")) {
		return ']'
	}
	return n.inside().kind()
}

// scanner reads through a node.
type scanner struct {
	*jsontext.Decoder
	base int // the offset of the node
}

func (n node) scan() scanner {
	// A name that is given twice gets a better message where the record is known.
	return scanner{jsontext.NewDecoder(bytes.NewBuffer(n.value), jsontext.AllowDuplicateNames(true)), n.offset}
}

// offset is where the last token ended.
func (s scanner) offset() int { return s.base + int(s.InputOffset()) }

// next reads a value of n, which s scans.
func (s scanner) next(n node) (node, error) {
	value, err := s.ReadValue()
	if err != nil {
		return node{}, err
	}
	// The decoder's own copy lasts only until its next call.
	end := int(s.InputOffset())
	start := end - len(value)
	return node{s.base + start, n.value[start:end]}, nil
}

// items returns those of an array.
func (n node) items() ([]node, error) {
	s := n.scan()
	if _, err := s.ReadToken(); err != nil {
		return nil, err
	}
	var items []node
	for s.PeekKind() != ']' {
		item, err := s.next(n)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, nil
}

// members returns those of an object in order, and the offset after it.
func (n node) members() (members []member, end int, err error) {
	s := n.scan()
	if _, err := s.ReadToken(); err != nil {
		return nil, 0, err
	}
	for s.PeekKind() != '}' {
		key, err := s.next(n)
		if err != nil {
			return nil, 0, err
		}
		name, err := jsontext.AppendUnquote(nil, key.value)
		if err != nil {
			return nil, 0, err
		}
		value, err := s.next(n)
		if err != nil {
			return nil, 0, err
		}
		members = append(members, member{string(name), key, value})
	}
	_, err = s.ReadToken()
	return members, s.offset(), err
}

func namesOf(members []member) []string {
	return lists.Map(members, func(m member) string { return m.name })
}

// find returns the first member with one of the names, or else a node of kind 0.
func find(members []member, names ...string) node {
	for _, m := range members {
		if slices.Contains(names, m.name) {
			return m.node
		}
	}
	return node{}
}
