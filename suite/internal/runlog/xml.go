package runlog

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/grid"
)

// rootStart matches XML up to the name of its root element.
var rootStart = lazy.Regexp(`^(?s:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>]*>)*<(?:[\w.-]+:)?([\w.-]+)(?:\s|/?>(?:\s|<|$))`)

// hasRoot reports whether a file is XML whose root element has one of the names.
func hasRoot(start []byte, names ...string) bool {
	root := rootStart().FindSubmatch(start)
	return root != nil && slices.Contains(names, string(root[1]))
}

// element is a node of an XML document. Names have no namespace.
type element struct {
	name       string
	line       int
	attributes []xml.Attr
	children   []*element
	// texts are the runs of characters and the CDATA sections, of the few elements whose text matters.
	texts []string
}

func (e *element) lookUp(attribute string) (value string, found bool) {
	for _, a := range e.attributes {
		if a.Name.Local == attribute {
			return a.Value, true
		}
	}
	return "", false
}

// attribute returns "" for one that is absent.
func (e *element) attribute(name string) string {
	value, _ := e.lookUp(name)
	return value
}

// child returns the first child with a name, or else an empty element.
func (e *element) child(name string) *element {
	for _, child := range e.children {
		if child.name == name {
			return child
		}
	}
	return &noElement
}

var noElement element

func (e *element) has(child string) bool { return e.child(child) != &noElement }

// all yields the descendants with a name, each with its parent, in the document's order.
func (e *element) all(name string) iter.Seq2[*element, *element] {
	return func(yield func(found, parent *element) bool) { e.walk(name, yield) }
}

func (e *element) walk(name string, yield func(found, parent *element) bool) bool {
	for _, child := range e.children {
		if child.name == name && !yield(child, e) {
			return false
		}
		if !child.walk(name, yield) {
			return false
		}
	}
	return true
}

// parseXML returns the document, whose child is the root element. With an error, it is what came before the fault.
// Unless the source names an encoding, the text is in the one that it declares.
func parseXML(ctx context.Context, source grid.Source) (*element, error) {
	document := &element{}
	decoded, err := words.Decode(source.Reader, source.Encoding)
	if err != nil {
		return document, err
	}
	decoder := xml.NewDecoder(decoded)
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		if source.Encoding != "" || strings.HasPrefix(strings.ToLower(label), "utf") {
			return input, nil // a byte order mark has been dealt with
		}
		return charset.NewReaderLabel(label, input)
	}
	origin := grid.Origin{File: source.Name}
	err = document.readChildren(ctx, decoder, 0)
	syntax, isSyntax := errors.AsType[*xml.SyntaxError](err)
	switch {
	case errors.Is(err, io.EOF):
		return document, nil
	case isSyntax && syntax.Msg == "invalid UTF-8":
		return document, origin.NotUTF8(syntax.Line)
	case isSyntax:
		return document, origin.Errorf(syntax.Line, "not valid XML: %s", words.Printable(syntax.Msg))
	}
	return document, fmt.Errorf("%s: %w", origin.Name(), err)
}

// Limits on an XML document.
const (
	maxDepth = 1000
	// maxOutput is how many bytes of a test's output are kept. JUnit writes its names at the start.
	maxOutput = 16 << 10
)

// readChildren reads up to the element's end tag. The document itself ends with io.EOF.
func (e *element) readChildren(ctx context.Context, decoder *xml.Decoder, depth int) error {
	for ctx.Err() == nil {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			if depth == maxDepth {
				return &xml.SyntaxError{Msg: "elements may nest up to " + words.Number(maxDepth) + " deep", Line: line}
			}
			child := &element{name: token.Name.Local, line: line, attributes: token.Attr}
			e.children = append(e.children, child)
			if err := child.readChildren(ctx, decoder, depth+1); err != nil {
				return err
			}
		case xml.CharData:
			e.addText(token)
		case xml.EndElement:
			return nil
		}
	}
	return ctx.Err()
}

// addText passes over most logs and stack traces, which are the bulk of a report.
func (e *element) addText(text []byte) {
	switch e.name {
	case "value", "property":
		e.texts = append(e.texts, string(text))
	case "system-out", "failure", "error", "message", "Message":
		e.texts = append(e.texts, string(text[:min(len(text), maxOutput)]))
	}
}

func (e *element) text() string { return strings.Join(e.texts, "") }

// textAt returns the text of the element at the end of a path of children, or "".
func (e *element) textAt(path ...string) string {
	for _, name := range path {
		e = e.child(name)
	}
	return e.text()
}
