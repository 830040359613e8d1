package model

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/words"
)

// xmlProlog is a pattern for what may stand before a document's first element.
const xmlProlog = `\A\x{FEFF}?\s*(?:<\?[^>]*>\s*|<!--(?s:.*?)-->\s*)*`

// isXML asks for a declaration or an attribute, since a name in PICT's language may be in angle brackets.
var isXML = lazy.Matcher(`\A\x{FEFF}?\s*<(?:\?xml\s|!--|!DOCTYPE\s|[\w:.-]+\s+[\w:.-]+\s*=\s*["']|[\w:.-]+>\s*<)`)

// refuseXML is for XML of no known schema. A line of it that has a colon would pass for one of PICT's parameters.
func (s *source) refuseXML() error {
	return s.errorAt(0, "this XML is no model of ACTS or FeatureIDE, the two kinds that tway reads")
}

func (s *source) newXMLDecoder() *xml.Decoder {
	decoder := xml.NewDecoder(strings.NewReader(s.text))
	// The text is UTF-8 by now, whatever its prolog says.
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	return decoder
}

// xmlError gives a decoder's error its place. The kind is the program whose file it is.
func (s *source) xmlError(decoder *xml.Decoder, kind string, err error) error {
	message := err.Error()
	if syntaxErr, ok := errors.AsType[*xml.SyntaxError](err); ok {
		message = syntaxErr.Msg // without its line number
	}
	at := min(int(decoder.InputOffset()), len(s.text))
	return s.errorAt(at, "not valid %s XML: %s", kind, words.Printable(message))
}

// element is a part of a document whose elements nest freely.
type element struct {
	name       string
	at         int
	attributes []xml.Attr
	text       []byte
	children   []*element
}

// readElements returns the document's first element.
func (s *source) readElements(kind string) (*element, error) {
	decoder := s.newXMLDecoder()
	path := []*element{{}}
	for {
		at := int(decoder.InputOffset())
		token, err := decoder.Token()
		if err != nil {
			return nil, s.xmlError(decoder, kind, err)
		}
		open := path[len(path)-1]
		switch token := token.(type) {
		case xml.StartElement:
			if len(path) > maxElementDepth {
				return nil, s.errorAt(at, "elements may nest up to %s levels deep", words.Number(maxElementDepth))
			}
			e := &element{name: token.Name.Local, at: at, attributes: token.Attr}
			open.children = append(open.children, e)
			path = append(path, e)
		case xml.CharData:
			if len(open.children) == 0 {
				open.text = append(open.text, token...)
			}
		case xml.EndElement:
			path = path[:len(path)-1]
			if len(path) == 1 {
				return open, nil
			}
		}
	}
}

// maxElementDepth is high, since FeatureIDE writes a long disjunction as a chain of pairs.
const maxElementDepth = 10_000

func (e *element) attribute(name string) string {
	for _, a := range e.attributes {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// within returns what the children of a name hold.
func (e *element) within(name string) []*element {
	var held []*element
	for _, child := range e.children {
		if child.name == name {
			held = append(held, child.children...)
		}
	}
	return held
}

// tag names the element in a message.
func (e *element) tag() string { return "<" + words.Clip(e.name, 40) + ">" }
