package ci

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/signs"
	"github.com/tway/tway/table"
)

// GitHub's fromJSON takes a matrix as {"include":[…]}. It is written on one line, as an output of a
// step must be. GitHub does not look for expressions in it, so no text needs an escape but JSON's.

// jsonMatrix writes the entries of such a matrix.
type jsonMatrix struct {
	out     *bufio.Writer
	encoder *jsontext.Encoder
}

func newJSONMatrix(w io.Writer) (*jsonMatrix, error) {
	out := bufio.NewWriter(w)
	m := &jsonMatrix{out: out, encoder: jsontext.NewEncoder(out, jsontext.EscapeForJS(true))}
	return m, m.write(jsontext.BeginObject, jsontext.String(gitHub.listKey), jsontext.BeginArray)
}

func (m *jsonMatrix) write(tokens ...jsontext.Token) error {
	for _, token := range tokens {
		if err := m.encoder.WriteToken(token); err != nil {
			return err
		}
	}
	return nil
}

func (m *jsonMatrix) Close() error {
	if err := m.write(jsontext.EndArray, jsontext.EndObject); err != nil {
		return err
	}
	return m.out.Flush()
}

// jsonWriter writes any table as a matrix.
type jsonWriter struct {
	*jsonMatrix
	fields []table.Field
	// columns leaves out tway's own, and those that no step could name since they have no name.
	columns []int
}

// NewJSONWriter writes each row as an entry of include, which lacks the keys of its empty cells.
func NewJSONWriter(w io.Writer, fields []table.Field) (table.Writer, error) {
	var columns []int
	for c, field := range fields {
		if field.Name != "" && !signs.IsOwn(field.Name) {
			columns = append(columns, c)
		}
	}
	if err := checkDistinct(lists.Map(columns, func(c int) string { return fields[c].Name })); err != nil {
		return nil, err
	}
	m, err := newJSONMatrix(w)
	return &jsonWriter{m, fields, columns}, err
}

func (w *jsonWriter) Write(row []string) error {
	filled := lists.Filter(w.columns, func(c int) bool { return row[c] != "" })
	if len(filled) == 0 {
		return errors.New("a test with no values cannot be a job of a matrix")
	}
	if err := w.write(jsontext.BeginObject); err != nil {
		return err
	}
	for _, c := range filled {
		if err := w.writeCell(w.fields[c], row[c]); err != nil {
			return err
		}
	}
	return w.write(jsontext.EndObject)
}

func (w *jsonWriter) writeCell(field table.Field, cell string) error {
	if err := w.write(jsontext.String(field.Name)); err != nil {
		return err
	}
	value := field.Value(cell)
	literal := jsontext.Value(value.Literal)
	isJSONKind := slices.Contains([]table.Kind{table.Integer, table.Real, table.Boolean, table.List}, value.Kind)
	// A model or a CSV file has no types, and in a condition the text "false" would be true.
	isUntypedBoolean := field.Stored == nil && (cell == "true" || cell == "false")
	if isJSONKind && literal.IsValid() || isUntypedBoolean {
		return w.encoder.WriteValue(literal)
	}
	return w.write(jsontext.String(table.Plain(cell)))
}

// EditAsJSON writes the wanted jobs of one matrix for fromJSON, with their types and decorating keys.
func EditAsJSON(_ context.Context, w io.Writer, source edit.File) (edit.Report, error) {
	text, err := source.Text()
	if err != nil {
		return edit.Report{}, err
	}
	f, plans, err := readPlans(source, text)
	if err != nil {
		return edit.Report{}, err
	}
	if len(plans) != 1 {
		return edit.Report{}, remedy.Ask("the tests are those of %d matrices, and fromJSON takes one", len(plans)).
			With(remedy.Group.Set("JOB", "to choose one by its id or number"))
	}
	p := plans[0]
	if err := f.checkNoneComputed(p); err != nil {
		return edit.Report{}, err
	}
	m, err := newJSONMatrix(w)
	if err != nil {
		return edit.Report{}, err
	}
	for _, wanted := range p.wanted {
		if err := m.write(p.system.tokensOf(wanted.object())...); err != nil {
			return edit.Report{}, err
		}
	}
	return edit.Report{Notes: p.notes()}, m.Close()
}

func (f *file) checkNoneComputed(p *plan) error {
	for _, wanted := range p.wanted {
		if at := slices.IndexFunc(wanted.values, p.system.isComputed); at >= 0 {
			value := wanted.values[at]
			return fmt.Errorf("%s: %s is computed at run time, but would be mere text to fromJSON; write the workflow itself, as a .yml file",
				f.Place(value.line), words.Quote(value.key+": "+p.system.label(value)))
		}
	}
	return nil
}

// tokensOf returns a value as a job sees it.
func (s *system) tokensOf(n *node) []jsontext.Token {
	if n.isScalar() {
		return []jsontext.Token{s.tokenOf(n)}
	}
	var inner []jsontext.Token
	for _, child := range n.children {
		if n.kind == mapping {
			inner = append(inner, jsontext.String(child.key))
		}
		inner = append(inner, s.tokensOf(child)...)
	}
	if n.kind == mapping {
		return slices.Concat([]jsontext.Token{jsontext.BeginObject}, inner, []jsontext.Token{jsontext.EndObject})
	}
	return slices.Concat([]jsontext.Token{jsontext.BeginArray}, inner, []jsontext.Token{jsontext.EndArray})
}

func (s *system) tokenOf(scalar *node) jsontext.Token {
	if s.isTyped {
		switch x := toNumber(scalar); {
		case scalar.kind == null:
			return jsontext.Null
		case scalar.kind == boolean:
			return jsontext.Bool(x == 1)
		case scalar.kind == number && !math.IsNaN(x) && !math.IsInf(x, 0):
			return jsontext.Float(x)
		}
	}
	return jsontext.String(s.label(scalar))
}
