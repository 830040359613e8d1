package xlsx

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/tway/tway/internal/words"
)

// scanner walks the elements of an XML part without allocating. After child
// enters an element, the caller must leave it: by skip, by appendText, or by
// calling child until it returns false. Namespace prefixes of elements are
// ignored. The first fault is kept in err, and ends every loop.
type scanner struct {
	more func(data []byte) ([]byte, error) // appends input, or returns io.EOF; nil if data is the whole part
	data []byte
	at   int // the start of the next token in data
	err  error

	// These describe the latest token, and are valid until the next.
	start      int    // of the whole token in data
	token      extent // an element's local name, or characters
	attributes []attribute
	selfClosed bool // its end is yet to be reported

	openNames  []byte // of the elements entered, one after another
	openStarts []int  // into openNames
}

// extent is a range of scanner.data.
type extent struct{ start, end int }

type attribute struct{ name, value extent }

type tokenKind uint8

const (
	incomplete tokenKind = iota // runs past the data at hand
	startTag
	endTag
	characters
	cdata
	ignored // a comment or a processing instruction
	stopped // by the end of input or by a fault
)

var (
	errCutOff    = errors.New("its XML is cut off")
	errMalformed = errors.New("its XML is malformed")
	// errEnough stops a scan that has found what it came for.
	errEnough = errors.New("no need to read on")
)

// scanPart calls readRoot inside a part's root element, and checks that the part is whole.
func (a archive) scanPart(ctx context.Context, key, root string, readRoot func(*scanner)) error {
	part, err := a.open(key)
	if err != nil {
		return err
	}
	input := startReadAhead(ctx, part)
	defer input.stop()
	s := &scanner{more: input.appendChunk}
	return s.scan(root, readRoot)
}

func (s *scanner) scan(root string, readRoot func(*scanner)) error {
	if !s.child() || string(s.name()) != root {
		s.fail(fmt.Errorf("it has no %s element", root))
		return s.err
	}
	readRoot(s)
	// Reading to the end also tests the archive's checksum.
	if s.child() {
		s.fail(errMalformed)
	}
	return s.err
}

func (s *scanner) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

func (s *scanner) bytes(e extent) []byte { return s.data[e.start:e.end] }

// name is that of the element just entered.
func (s *scanner) name() []byte { return s.bytes(s.token) }

// attribute returns a value of the element just entered, or nil.
func (s *scanner) attribute(name string) []byte {
	for _, a := range s.attributes {
		if string(s.bytes(a.name)) == name {
			return s.value(a)
		}
	}
	return nil
}

func (s *scanner) value(a attribute) []byte {
	value := s.bytes(a.value)
	for _, c := range value {
		if c == '&' {
			return s.appendDecoded(nil, value)
		}
	}
	return value
}

// child enters the next child of the current element, or leaves the element and returns false.
func (s *scanner) child() bool {
	for {
		switch s.next() {
		case startTag:
			return true
		case endTag, stopped:
			return false
		}
	}
}

// skip leaves the current element.
func (s *scanner) skip() {
	for depth := 1; depth > 0 && s.err == nil; {
		if s.child() {
			depth++
		} else {
			depth--
		}
	}
}

// unexpected refuses the element just entered, since skipping it might lose cells.
func (s *scanner) unexpected() {
	s.fail(fmt.Errorf("the element %s is out of place", words.Quote(string(s.name()))))
}

// appendText appends the characters of the current element, and leaves it.
func (s *scanner) appendText(text []byte) []byte {
	for {
		switch s.next() {
		case characters:
			text = s.appendDecoded(text, s.bytes(s.token))
		case cdata:
			text = appendLines(text, s.bytes(s.token))
		case startTag:
			s.unexpected()
		case endTag, stopped:
			return text
		}
	}
}

func (s *scanner) appendDecoded(text, raw []byte) []byte {
	text, ok := appendCharacters(text, raw)
	if !ok {
		s.fail(errMalformed)
	}
	return text
}

func (s *scanner) next() tokenKind {
	for s.err == nil {
		s.start = s.at
		if s.selfClosed {
			s.selfClosed = false
			return endTag
		}
		rest := s.data[s.at:]
		kind := incomplete
		switch {
		case len(rest) < 2:
		case rest[0] != '<':
			kind = s.scanCharacters(rest)
		case rest[1] == '/':
			kind = s.scanEndTag(rest)
		case rest[1] == '!' || rest[1] == '?':
			kind = s.scanSection(rest)
		default:
			kind = s.scanStartTag()
		}
		if kind != incomplete {
			return kind
		}
		if !s.refill() {
			break
		}
	}
	return stopped
}

// refill at least doubles the unread data, so that scanning a long token again
// and again takes linear time. It returns false if no input is left.
func (s *scanner) refill() bool {
	if s.more == nil {
		s.checkNothingOpen()
		return false
	}
	s.data = append(s.data[:0], s.data[s.at:]...)
	s.at = 0
	held := len(s.data)
	var err error
	for err == nil && len(s.data) <= 2*held {
		s.data, err = s.more(s.data)
	}
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		s.fail(err)
	case len(s.data) > held:
		return true
	default:
		s.checkNothingOpen()
	}
	return false
}

func (s *scanner) checkNothingOpen() {
	if len(s.openStarts) > 0 || bytes.HasPrefix(s.data[s.at:], []byte("<")) {
		s.fail(errCutOff)
	}
}

func (s *scanner) malformed() tokenKind {
	s.fail(errMalformed)
	return stopped
}

func (s *scanner) scanCharacters(rest []byte) tokenKind {
	length := bytes.IndexByte(rest, '<')
	if length < 0 {
		return incomplete
	}
	s.token = extent{s.at, s.at + length}
	s.at += length
	return characters
}

var sections = []struct {
	open, close []byte
	kind        tokenKind
}{
	{[]byte("<?"), []byte("?>"), ignored},
	{[]byte("<!--"), []byte("-->"), ignored},
	{[]byte("<![CDATA["), []byte("]]>"), cdata},
}

func (s *scanner) scanSection(rest []byte) tokenKind {
	for _, section := range sections {
		if bytes.HasPrefix(section.open, rest) {
			return incomplete
		}
		body, found := bytes.CutPrefix(rest, section.open)
		if !found {
			continue
		}
		length := bytes.Index(body, section.close)
		if length < 0 {
			return incomplete
		}
		start := s.at + len(section.open)
		s.token = extent{start, start + length}
		s.at = s.token.end + len(section.close)
		return section.kind
	}
	return s.malformed() // a workbook may have no DOCTYPE
}

func (s *scanner) scanEndTag(rest []byte) tokenKind {
	depth := len(s.openStarts)
	if depth == 0 {
		return s.malformed()
	}
	nameStart := s.openStarts[depth-1]
	name := s.openNames[nameStart:]
	end := skipSpace(rest, len("</")+len(name))
	if end >= len(rest) {
		return incomplete
	}
	for i, c := range name {
		if rest[len("</")+i] != c {
			return s.malformed()
		}
	}
	if rest[end] != '>' {
		return s.malformed()
	}
	s.openNames = s.openNames[:nameStart]
	s.openStarts = s.openStarts[:depth-1]
	s.at += end + 1
	return endTag
}

func (s *scanner) scanStartTag() tokenKind {
	data := s.data
	name := extent{start: s.at + 1}
	localStart := name.start
	at := name.start
	for ; at < len(data) && !endsName[data[at]]; at++ {
		if data[at] == ':' {
			localStart = at + 1
		}
	}
	name.end = at
	s.token = extent{localStart, at}
	s.attributes = s.attributes[:0]
	for {
		at = skipSpace(data, at)
		switch {
		case at >= len(data):
			return incomplete
		case name.start == name.end:
			return s.malformed()
		case data[at] == '>':
			s.openStarts = append(s.openStarts, len(s.openNames))
			s.openNames = append(s.openNames, s.bytes(name)...)
			s.at = at + 1
			return startTag
		case data[at] != '/':
			at = s.scanAttribute(at)
			if s.err != nil {
				return stopped
			}
		case at+1 == len(data):
			return incomplete
		case data[at+1] == '>':
			s.selfClosed = true
			s.at = at + 2
			return startTag
		default:
			return s.malformed()
		}
	}
}

// scanAttribute returns where an attribute ends, which may be past the data at hand.
func (s *scanner) scanAttribute(start int) int {
	data := s.data
	at := start
	for at < len(data) && !endsName[data[at]] {
		at++
	}
	name := extent{start, at}
	equals := skipSpace(data, at)
	opening := skipSpace(data, equals+1)
	if opening >= len(data) {
		return opening
	}
	quote := data[opening]
	if at == start || data[equals] != '=' || quote != '"' && quote != '\'' {
		s.fail(errMalformed)
		return at
	}
	for at = opening + 1; at < len(data) && data[at] != quote; at++ {
		if data[at] == '<' {
			s.fail(errMalformed)
			return at
		}
	}
	s.attributes = append(s.attributes, attribute{name, extent{opening + 1, at}})
	return at + 1
}

var (
	isSpace  = byteSet(" \t\r\n")
	endsName = byteSet(" \t\r\n<>/=\"'&")
)

func byteSet(members string) (set [256]bool) {
	for _, c := range []byte(members) {
		set[c] = true
	}
	return set
}

func skipSpace(data []byte, at int) int {
	for at < len(data) && isSpace[data[at]] {
		at++
	}
	return at
}
