package app

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tway/tway/model"
	"github.com/tway/tway/suite"
	"github.com/tway/tway/table"
)

// WriteJSON writes a result as the command prints it: indented, and with no escapes for HTML.
func WriteJSON[Result any](w io.Writer, result Result) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

// marshal is json.Marshal with no escapes for HTML.
func marshal[T any](value T) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return text.Bytes(), err
}

// streamedMember is a member of a JSON object that is too long to hold in memory.
type streamedMember struct {
	name  string
	write func(w io.Writer) error
}

// writeJSONWith writes a result, which is an object, with further members at its end.
func writeJSONWith[Result any](w io.Writer, result Result, members ...streamedMember) error {
	const objectEnd = "\n}\n"
	var object bytes.Buffer
	if err := WriteJSON(&object, result); err != nil {
		return err
	}
	out := bufio.NewWriterSize(w, 64<<10) // keeps the first error for Flush
	out.Write(bytes.TrimSuffix(object.Bytes(), []byte(objectEnd)))
	for _, member := range members {
		out.WriteString(",\n  " + strconv.Quote(member.name) + ": ")
		if err := member.write(out); err != nil {
			return err
		}
	}
	out.WriteString(objectEnd)
	return out.Flush()
}

func tableMember(ctx context.Context, name string, sheet table.Sheet) streamedMember {
	return streamedMember{name: name, write: func(w io.Writer) error {
		_, err := suite.Write(ctx, w, sheet, suite.WriteOptions{Format: suite.JSON})
		return err
	}}
}

// tupleList writes a JSON list of objects that start with "tuple".
type tupleList struct {
	w       io.Writer
	model   *model.Model
	started bool
	line    []byte // reused, since there may be millions
}

// add writes an object. Any further members come as JSON text that starts with a comma.
func (l *tupleList) add(tuple model.Tuple, furtherMembers string) error {
	separator := byte('[')
	if l.started {
		separator = ','
	}
	l.started = true
	l.line = append(l.line[:0], separator)
	l.line = append(l.line, "\n    {\"tuple\": "...)
	l.line = Tuple{l.model, tuple}.appendJSON(l.line)
	l.line = append(l.line, furtherMembers...)
	l.line = append(l.line, '}')
	_, err := l.w.Write(l.line)
	return err
}

// textMember is a further member for tupleList.add.
func textMember(name, text string) string { return ", " + quoteJSON(name) + ": " + quoteJSON(text) }

// quoteJSON replaces any bytes that are not UTF-8, as those of a path may be.
func quoteJSON(text string) string {
	quoted, _ := jsontext.AppendQuote(nil, text)
	return string(quoted)
}

func (l *tupleList) end() error {
	text := "[]"
	if l.started {
		text = "\n  ]"
	}
	_, err := io.WriteString(l.w, text)
	return err
}

// tuplesMember is the list that fill makes.
func tuplesMember(name string, m *model.Model, fill func(*tupleList) error) streamedMember {
	return streamedMember{name: name, write: func(w io.Writer) error {
		list := &tupleList{w: w, model: m}
		if err := fill(list); err != nil {
			return err
		}
		return list.end()
	}}
}
