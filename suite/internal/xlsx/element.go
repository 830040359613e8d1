package xlsx

import (
	"bytes"
	"errors"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// element is a piece of XML that can be changed. What is not changed is written again byte for byte.
type element struct {
	before     []byte // what stands between it and its elder sibling, or its parent's start tag
	prefix     string // with its colon
	name       string
	attributes []rawAttribute
	children   []*element
	content    []byte // what follows the last child
	text       string // its own characters

	// These are as the file has them, or nil once they have to be written anew. One that closes itself has no end tag.
	startTag, endTag []byte
}

type rawAttribute struct {
	name   string
	quoted []byte
}

var errTooDeep = errors.New("its XML is nested too deeply")

// treeReader builds elements from a part that is held whole.
type treeReader struct {
	*scanner
	// readRows, if set, reads the content of a sheet's sheetData, which is too long to be a tree.
	readRows func(*scanner)
}

// readRoot returns the root element, and what follows it.
func (r treeReader) readRoot() (root *element, after []byte, err error) {
	if !r.child() {
		r.fail(errCutOff)
		return nil, nil, r.err
	}
	before := r.data[:r.start]
	root = r.read(0)
	root.before = before
	after = r.data[r.at:]
	if r.child() {
		r.fail(errMalformed)
	}
	return root, after, r.err
}

// enter returns the element just entered, as far as its start tag tells.
func (s *scanner) enter() *element {
	e := &element{prefix: string(s.data[s.start+1 : s.token.start]), name: string(s.name()), startTag: s.data[s.start:s.at]}
	for _, a := range s.attributes {
		s.value(a) // which fails if it is malformed
		e.attributes = append(e.attributes, rawAttribute{string(s.bytes(a.name)), s.data[a.value.start-1 : a.value.end+1]})
	}
	return e
}

// read leaves the element just entered.
func (r treeReader) read(depth int) *element {
	const deepest = 256
	e := r.enter()
	if depth > deepest {
		r.fail(errTooDeep)
	}
	contentStart := r.at
	if r.readRows != nil && e.name == "sheetData" && depth == 1 {
		r.readRows(r.scanner)
	} else {
		contentStart = r.readChildren(e, depth)
	}
	if r.err == nil && r.start < r.at {
		e.content = r.data[contentStart:r.start]
		e.endTag = r.data[r.start:r.at]
	}
	return e
}

// readChildren returns where the last one ends.
func (r treeReader) readChildren(e *element, depth int) (end int) {
	var text []byte
	for end = r.at; ; {
		switch r.next() {
		case characters:
			text = r.appendDecoded(text, r.bytes(r.token))
		case cdata:
			text = appendLines(text, r.bytes(r.token))
		case startTag:
			before := r.data[end:r.start]
			child := r.read(depth + 1)
			child.before = before
			e.children = append(e.children, child)
			end = r.at
		case endTag, stopped:
			e.text = string(text)
			return end
		}
	}
}

func (e *element) appendTo(out []byte) []byte {
	e.eachPiece(func(piece []byte) { out = append(out, piece...) })
	return out
}

// eachPiece gives visit the element's XML in order. What is already held as bytes is not copied, as it may be a whole sheet.
func (e *element) eachPiece(visit func([]byte)) {
	visit(e.before)
	isEmpty := len(e.children) == 0 && len(e.content) == 0 && e.endTag == nil
	if e.startTag != nil && isEmpty == bytes.HasSuffix(e.startTag, []byte("/>")) {
		visit(e.startTag)
	} else {
		visit(e.newStartTag(isEmpty))
	}
	for _, child := range e.children {
		child.eachPiece(visit)
	}
	visit(e.content)
	if isEmpty || e.endTag != nil {
		visit(e.endTag)
	} else {
		visit([]byte("</" + e.prefix + e.name + ">"))
	}
}

func (e *element) newStartTag(closesItself bool) []byte {
	const usualLength = 32
	out := append(make([]byte, 0, usualLength), "<"+e.prefix+e.name...)
	for _, a := range e.attributes {
		out = append(out, " "+a.name+"="...)
		out = append(out, a.quoted...)
	}
	if closesItself {
		out = append(out, '/')
	}
	return append(out, '>')
}

// sibling returns a new element in the same namespace.
func (e *element) sibling(name string) *element { return &element{prefix: e.prefix, name: name} }

// add appends a new child in the same namespace.
func (e *element) add(name string) *element {
	child := e.sibling(name)
	e.children = append(e.children, child)
	return child
}

func (e *element) clone() *element {
	twin := *e
	twin.attributes = slices.Clone(e.attributes)
	twin.children = make([]*element, len(e.children))
	for i, child := range e.children {
		twin.children[i] = child.clone()
	}
	return &twin
}

func (e *element) attributeIndex(name string) int {
	return slices.IndexFunc(e.attributes, func(a rawAttribute) bool { return a.name == name })
}

// get returns the value of an attribute, or "".
func (e *element) get(name string) string {
	at := e.attributeIndex(name)
	if at < 0 {
		return ""
	}
	quoted := e.attributes[at].quoted
	value, _ := appendCharacters(nil, quoted[1:len(quoted)-1]) // which enter has checked
	return string(value)
}

// number returns an attribute that is a whole number.
func (e *element) number(name string) (int, bool) { return parseIndex([]byte(e.get(name))) }

func (e *element) set(name, value string) {
	at := e.attributeIndex(name)
	if at >= 0 && e.get(name) == value {
		return
	}
	if at < 0 {
		at = len(e.attributes)
		e.attributes = append(e.attributes, rawAttribute{name: name})
	}
	e.attributes[at].quoted = []byte(`"` + attributeReferences.Replace(value) + `"`)
	e.startTag = nil
}

func (e *element) setNumber(name string, value int) { e.set(name, strconv.Itoa(value)) }

func (e *element) unset(names ...string) {
	for _, name := range names {
		if at := e.attributeIndex(name); at >= 0 {
			e.attributes = slices.Delete(e.attributes, at, at+1)
			e.startTag = nil
		}
	}
}

// linkID returns the attribute r:id, whatever its prefix.
func (e *element) linkID() string {
	for _, a := range e.attributes {
		if strings.HasSuffix(a.name, ":id") {
			return e.get(a.name)
		}
	}
	return ""
}

func (e *element) setText(text string) {
	if text != e.text {
		e.text = text
		e.content = []byte(characterReferences.Replace(text))
	}
}

// child returns the first of a name, or nil. An element that is nil has none.
func (e *element) child(name string) *element {
	if e == nil {
		return nil
	}
	for _, child := range e.children {
		if child.name == name {
			return child
		}
	}
	return nil
}

// named returns the children of a name.
func (e *element) named(name string) []*element {
	if e == nil {
		return nil
	}
	var named []*element
	for _, child := range e.children {
		if child.name == name {
			named = append(named, child)
		}
	}
	return named
}

// all yields the element and those within it.
func (e *element) all() iter.Seq[*element] {
	return func(yield func(*element) bool) { e.walk(yield) }
}

func (e *element) walk(yield func(*element) bool) bool {
	return yield(e) && !slices.ContainsFunc(e.children, func(child *element) bool { return !child.walk(yield) })
}

// keep leaves the children that pass a test, and corrects their count if any go.
func (e *element) keep(test func(child *element) bool) {
	held := len(e.children)
	e.children = slices.DeleteFunc(e.children, func(child *element) bool { return !test(child) })
	if len(e.children) < held {
		e.recount()
	}
}

// remove takes away the children of some names.
func (e *element) remove(names ...string) {
	e.keep(func(child *element) bool { return !slices.Contains(names, child.name) })
}

// recount corrects the attribute count, if there is one.
func (e *element) recount() {
	if e.attributeIndex("count") >= 0 {
		e.setNumber("count", len(e.children))
	}
}
