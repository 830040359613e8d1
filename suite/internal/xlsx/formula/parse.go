package formula

import "strings"

// parser goes through a formula once, from left to right.
type parser struct {
	Formula
	text    string
	at      int
	written int // how much of text the formula holds so far
}

// Parse takes any text. What it does not understand holds no references.
func Parse(text string) Formula {
	p := parser{Formula: Formula{Frame: &Frame{}}, text: text}
	for p.at < len(text) {
		p.token()
	}
	p.between = append(p.between, text[p.written:])
	return p.Formula
}

func (p *parser) rest() string { return p.text[p.at:] }

func (p *parser) accept(prefix string) bool {
	found := strings.HasPrefix(p.rest(), prefix)
	if found {
		p.at += len(prefix)
	}
	return found
}

func (p *parser) word() string {
	word := leadingWord(p.rest())
	p.at += len(word)
	return word
}

func (p *parser) token() {
	switch c := p.text[p.at]; {
	case c == '"':
		p.quoted()
	case c == '\'':
		p.quotedScope()
	case c == '[':
		p.bracket()
	case p.accept("#REF!"):
		p.operand(Scope{External: true})
	case p.accept(":"):
		p.HasComputedRange = true
	case leadingWord(p.rest()) != "":
		p.operand(p.plainScope())
	default:
		p.at++
	}
}

// quoted reads a string or a sheet's name, in which the quote is doubled.
func (p *parser) quoted() string {
	quote := p.text[p.at : p.at+1]
	p.at++
	var content strings.Builder
	for {
		piece, _, _ := strings.Cut(p.rest(), quote)
		content.WriteString(piece)
		p.at += len(piece)
		if !p.accept(quote + quote) {
			p.accept(quote)
			return content.String()
		}
		content.WriteString(quote)
	}
}

func (p *parser) quotedScope() {
	name := p.quoted()
	if p.accept("!") {
		first, last, _ := strings.Cut(name, ":")
		p.operand(Scope{Sheet: first, LastSheet: last, External: strings.Contains(name, "[")})
	}
}

// plainScope reads "Tests!" or "Jan:Mar!", or else nothing.
func (p *parser) plainScope() Scope {
	start := p.at
	_, cellLength := leadingReference(p.rest())
	scope := Scope{Sheet: p.word()}
	if cellLength == 0 && p.accept(":") {
		scope.LastSheet = p.word()
	}
	if p.accept("!") {
		return scope
	}
	p.at = start
	return Scope{}
}

// bracket reads the number of a workbook, as in [1]Tests!A1, or a structured reference that names no table.
func (p *parser) bracket() {
	const thisWorkbook = "[0]"
	start := p.at
	selection := p.selection()
	if leadingWord(p.rest()) == "" && !strings.HasPrefix(p.rest(), "!") {
		p.Selections = append(p.Selections, selection)
		return
	}
	external := p.text[start:p.at] != thisWorkbook
	scope := p.plainScope()
	scope.External = external
	p.operand(scope)
}

// operand reads a reference, a function's name, a structured reference, a name or a number.
func (p *parser) operand(scope Scope) {
	if reference, length := leadingReference(p.rest()); length > 0 {
		reference.Scope = scope
		p.References = append(p.References, reference)
		p.between = append(p.between, p.text[p.written:p.at])
		p.at += length
		p.written = p.at
		return
	}
	word := p.word()
	switch {
	case word == "" || isDigit(word[0]):
	case strings.HasPrefix(p.rest(), "["):
		selection := p.selection()
		selection.Table = word
		if !scope.External {
			p.Selections = append(p.Selections, selection)
		}
	case !scope.External:
		if p.accept("(") {
			p.functions = append(p.functions, strings.ToUpper(word))
		}
		p.Names = append(p.Names, Name{scope, word}) // a name may be that of a function, by LAMBDA
	}
}

// selection reads nested brackets, in which an apostrophe escapes the next character.
func (p *parser) selection() Selection {
	var s Selection
	var item []byte
	isKeyword := false
	for depth := 0; p.at < len(p.text); {
		c := p.text[p.at]
		p.at++
		switch {
		case c == '\'' && p.at < len(p.text):
			item = append(item, p.text[p.at])
			p.at++
		case c == '[':
			depth++
			item = item[:0]
			s.ThisRow = p.accept("@") || s.ThisRow
			isKeyword = p.accept("#")
		case c == ']':
			s.add(string(item), isKeyword)
			item = item[:0]
			depth--
			if depth == 0 {
				return s
			}
		default:
			item = append(item, c)
		}
	}
	return s
}

func (s *Selection) add(item string, isKeyword bool) {
	switch {
	case isKeyword:
		s.ThisRow = s.ThisRow || strings.EqualFold(item, "This Row")
	case strings.TrimSpace(item) != "":
		s.Columns = append(s.Columns, item)
	}
}
