package model

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tway/tway/internal/words"
)

// uvlLine is the tokens of a line, which runs on while a bracket is open, with the lines that are indented below it.
// A token is a word, a text with its quotes, or a sign.
type uvlLine struct {
	tokens []span
	indent int
	below  []*uvlLine
}

// uvlSigns are those of several characters, with the longest first.
var uvlSigns = []string{"<=>", "=>", "==", "<=", ">=", "!=", ".."}

const (
	uvlOpeners = "([{"
	uvlClosers = ")]}"
)

// uvlLines returns the lines that are not indented.
func (s *source) uvlLines() ([]*uvlLine, error) {
	top := &uvlLine{indent: -1}
	path := []*uvlLine{top}
	for at := 0; at < len(s.text); {
		tokens, end, err := s.uvlTokens(at)
		if err != nil {
			return nil, err
		}
		at = end
		if len(tokens) == 0 {
			continue
		}
		line := &uvlLine{tokens: tokens, indent: s.indentOf(tokens[0].at)}
		for line.indent <= path[len(path)-1].indent {
			path = path[:len(path)-1]
		}
		parent := path[len(path)-1]
		if len(parent.below) > 0 && parent.below[0].indent != line.indent {
			return nil, s.errorAt(tokens[0].at, "this line is indented unlike line %d, so its place in the tree is unclear", s.lineOf(parent.below[0].tokens[0].at))
		}
		parent.below = append(parent.below, line)
		path = append(path, line)
	}
	return top.below, nil
}

// indentOf measures the start of the line that an offset is in. Tabs stop as in UVL's own parser.
func (s *source) indentOf(at int) int {
	const tabStop = 8
	width := 0
	for _, r := range s.text[s.lineStarts[s.lineOf(at)-1]:at] {
		switch {
		case r == '\t':
			width += tabStop - width%tabStop
		case unicode.IsSpace(r):
			width++
		default:
			return width
		}
	}
	return width
}

// uvlTokens reads the tokens of one line, and returns where the next starts.
func (s *source) uvlTokens(at int) (tokens []span, end int, err error) {
	var open []span
	for at < len(s.text) && (s.text[at] != '\n' || len(open) > 0) {
		length, isToken, err := s.uvlPiece(at)
		if err != nil {
			return nil, 0, err
		}
		token := span{s.text[at : at+length], at}
		at += length
		if !isToken {
			continue
		}
		tokens = append(tokens, token)
		if open, err = s.matchBracket(open, token); err != nil {
			return nil, 0, err
		}
	}
	if len(open) > 0 {
		return nil, 0, s.errorAt(open[0].at, "this %s is not closed", open[0].text)
	}
	return tokens, at + 1, nil
}

// matchBracket returns the brackets that are open after a token.
func (s *source) matchBracket(open []span, token span) ([]span, error) {
	kind := strings.IndexByte(uvlClosers, token.text[0])
	switch {
	case opensBracket(token) && len(open) == MaxNesting:
		return nil, s.errorAt(token.at, "brackets may nest up to %d levels deep", MaxNesting)
	case opensBracket(token):
		return append(open, token), nil
	case kind < 0:
		return open, nil
	case len(open) == 0 || open[len(open)-1].text[0] != uvlOpeners[kind]:
		return nil, s.errorAt(token.at, "this %s closes no %c", token.text, uvlOpeners[kind])
	}
	return open[:len(open)-1], nil
}

func opensBracket(token span) bool  { return strings.IndexByte(uvlOpeners, token.text[0]) >= 0 }
func closesBracket(token span) bool { return strings.IndexByte(uvlClosers, token.text[0]) >= 0 }

// uvlPiece measures the token, comment or space at an offset.
func (s *source) uvlPiece(at int) (length int, isToken bool, err error) {
	rest := s.text[at:]
	first, size := utf8.DecodeRuneInString(rest)
	switch {
	case unicode.IsSpace(first):
		return size, false, nil
	case strings.HasPrefix(rest, "//"):
		comment, _, _ := strings.Cut(rest, "\n")
		return len(comment), false, nil
	case strings.HasPrefix(rest, "/*"):
		comment, _, closed := strings.Cut(rest[len("/*"):], "*/")
		if !closed {
			return 0, false, s.errorAt(at, "this comment is not closed; add */")
		}
		return len(comment) + len("/**/"), false, nil
	case first == '"' || first == '\'':
		end := strings.IndexAny(rest[1:], string(first)+"\n")
		if end < 0 || rest[1+end] == '\n' {
			return 0, false, s.errorAt(at, "this %c is not closed; add %[1]c", first)
		}
		return end + len(`""`), true, nil
	case startsUVLWord(first):
		return len(rest) - len(strings.TrimLeftFunc(rest, continuesUVLWord)), true, nil
	}
	for _, sign := range uvlSigns {
		if strings.HasPrefix(rest, sign) {
			return len(sign), true, nil
		}
	}
	return size, true, nil
}

func startsUVLWord(r rune) bool { return r == '_' || unicode.In(r, unicode.Letter, unicode.Number) }

func continuesUVLWord(r rune) bool {
	return startsUVLWord(r) || unicode.IsMark(r) || strings.ContainsRune(`#§%?\';`, r)
}

// uvlCursor steps through some tokens.
type uvlCursor struct {
	*source
	tokens []span
	end    int // of the last token
}

func (s *source) newUVLCursor(tokens []span) *uvlCursor {
	last := tokens[len(tokens)-1]
	return &uvlCursor{source: s, tokens: tokens, end: last.at + len(last.text)}
}

// peek returns the next token, which is empty at the end.
func (c *uvlCursor) peek() span {
	if len(c.tokens) == 0 {
		return span{at: c.end}
	}
	return c.tokens[0]
}

func (c *uvlCursor) accept(text string) bool {
	if len(c.tokens) == 0 || c.tokens[0].text != text {
		return false
	}
	c.tokens = c.tokens[1:]
	return true
}

func (c *uvlCursor) unexpected(expected string) error {
	next := c.peek()
	if next.text == "" {
		return c.errorAt(next.at, "expected %s, but the line ends", expected)
	}
	return c.errorAt(next.at, "expected %s, but found %s", expected, words.Quote(next.text))
}

func (c *uvlCursor) expectEnd(expected string) error {
	if len(c.tokens) > 0 {
		return c.unexpected(expected)
	}
	return nil
}

// name reads words or quoted texts with dots between them.
func (c *uvlCursor) name() (span, error) {
	at := c.peek().at
	var parts []string
	for {
		next := c.peek().text
		first, _ := utf8.DecodeRuneInString(next)
		part := strings.TrimSpace(strings.Trim(next, `"`))
		if part == "" || first != '"' && !startsUVLWord(first) {
			return span{}, c.unexpected("the name of a feature")
		}
		c.accept(next)
		parts = append(parts, part)
		if !c.accept(".") {
			return span{strings.Join(parts, "."), at}, nil
		}
	}
}

// items reads a list in brackets, whose opener comes next, and returns the tokens between its commas.
func (c *uvlCursor) items() [][]span {
	var items [][]span
	start, depth := 1, 0
	for i, token := range c.tokens {
		switch {
		case opensBracket(token):
			depth++
		case closesBracket(token):
			depth--
		}
		if depth == 0 || depth == 1 && token.text == "," {
			if i > start {
				items = append(items, c.tokens[start:i])
			}
			start = i + 1
		}
		if depth == 0 {
			break
		}
	}
	c.tokens = c.tokens[start:]
	return items
}
