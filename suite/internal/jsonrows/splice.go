package jsonrows

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// span is the bytes from start up to end.
type span struct{ start, end int }

func (n node) span() span { return span{n.offset, n.end()} }

// span includes the key, if there is one.
func (m member) span() span {
	if m.key.value == nil {
		return m.node.span()
	}
	return span{m.key.offset, m.end()}
}

func spansOf[T interface{ span() span }](items []T) []span {
	spans := make([]span, len(items))
	for i, item := range items {
		spans[i] = item.span()
	}
	return spans
}

// splice replaces a span with a text.
type splice struct {
	span
	text []byte
}

// spliced returns a span of data with some splices, which lie within it and do not overlap.
func spliced(data []byte, within span, splices ...splice) []byte {
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Compare(a.start, b.start) })
	text := make([]byte, 0, within.end-within.start)
	at := within.start
	for _, s := range splices {
		text = append(text, data[at:s.start]...)
		text = append(text, s.text...)
		at = s.end
	}
	return append(text, data[at:within.end]...)
}

// with returns a copy of a value with some splices, whose offsets count from its start.
func with(value []byte, splices ...splice) []byte {
	return spliced(value, span{0, len(value)}, splices...)
}

// style is how a file is spaced, for where there is no neighbour to go by.
type style struct {
	lineEnd string
	space   string // after a comma or colon
}

func styleOf(data []byte) style {
	s := style{lineEnd: "\n"}
	if bytes.Contains(data, []byte("\r\n")) {
		s.lineEnd = "\r\n"
	}
	if bytes.Contains(data, []byte(`": `)) || bytes.Contains(data, []byte(`", `)) {
		s.space = " "
	}
	return s
}

// sequence is the items of an array or object, of which there is at least one.
type sequence struct {
	style
	data  []byte
	items []span
	// isUnenclosed marks values that have no brackets around them and no commas between them.
	isUnenclosed bool
}

// gap returns what parts an item from the one before it. The first goes by the second.
func (s sequence) gap(item int) []byte {
	if len(s.items) > 1 {
		item = max(item, 1)
		return s.data[s.items[item-1].end:s.items[item].start]
	}
	before := s.data[:s.items[0].start]
	indent := before[len(bytes.TrimRight(before, whitespace)):]
	switch {
	case s.isUnenclosed:
		return []byte(s.lineEnd)
	case len(indent) == 0:
		return []byte("," + s.space)
	}
	return append([]byte(","), indent...)
}

// insertAfter adds an item after an old one.
func (s sequence) insertAfter(item int, text []byte) splice {
	end := s.items[item].end
	return splice{span{end, end}, slices.Concat(s.gap(item), text)}
}

func (s sequence) add(text []byte) splice { return s.insertAfter(len(s.items)-1, text) }

// replace puts any number of items in the place of each old one.
func (s sequence) replace(itemsAt func(item int) ([][]byte, error)) (splice, error) {
	result := splice{span: span{s.items[0].start, s.items[len(s.items)-1].end}}
	for item := range s.items {
		texts, err := itemsAt(item)
		if err != nil {
			return splice{}, err
		}
		for _, text := range texts {
			if result.text != nil {
				result.text = append(result.text, s.gap(item)...)
			}
			result.text = append(result.text, text...)
		}
	}
	if result.text == nil {
		result.span = s.withSpaces(result.span)
	}
	return result, nil
}

// withSpaces widens the span of all items to the spaces that only served them.
func (s sequence) withSpaces(items span) span {
	items.end = len(s.data) - len(bytes.TrimLeft(s.data[items.end:], whitespace))
	if !s.isUnenclosed {
		items.start = len(bytes.TrimRight(s.data[:items.start], whitespace))
	}
	return items
}

// quoted returns a text as a JSON string. Bytes that are not UTF-8 become U+FFFD.
func quoted(text string) []byte {
	value, _ := jsontext.AppendQuote(nil, text)
	return value
}
