package xlsx

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

var entities = map[string]rune{"lt": '<', "gt": '>', "amp": '&', "quot": '"', "apos": '\''}

// appendCharacters appends XML character data with its references replaced.
// It returns false at one that means nothing.
func appendCharacters(text, raw []byte) ([]byte, bool) {
	for {
		at := 0
		for at < len(raw) && raw[at] != '&' && raw[at] != '\r' {
			at++
		}
		if at == len(raw) {
			return append(text, raw...), true
		}
		plain, rest, found := bytes.Cut(raw, []byte("&"))
		text = appendLines(text, plain)
		if !found {
			return text, true
		}
		name, rest, closed := bytes.Cut(rest, []byte(";"))
		character, known := referredCharacter(name)
		if !closed || !known {
			return text, false
		}
		text = utf8.AppendRune(text, character)
		raw = rest
	}
}

func referredCharacter(name []byte) (rune, bool) {
	digits, numeric := bytes.CutPrefix(name, []byte("#"))
	if !numeric {
		character, known := entities[string(name)]
		return character, known
	}
	base := 10
	digits, hexadecimal := bytes.CutPrefix(digits, []byte("x"))
	if hexadecimal {
		base = 16
	}
	code, err := strconv.ParseUint(string(digits), base, 31)
	return rune(code), err == nil && utf8.ValidRune(rune(code))
}

// appendLines makes each line end a line feed, as XML requires.
func appendLines(text, raw []byte) []byte {
	for {
		line, rest, found := bytes.Cut(raw, []byte("\r"))
		text = append(text, line...)
		if !found {
			return text
		}
		text = append(text, '\n')
		raw = bytes.TrimPrefix(rest, []byte("\n"))
	}
}

const escapeSize = len("_x000D_")

// undoEscapes replaces, in place, the escapes by which a workbook holds the
// UTF-16 units that XML cannot. Half a surrogate pair stays as it was written.
func undoEscapes(text []byte) []byte {
	if len(text) < escapeSize || bytes.IndexByte(text, '_') < 0 {
		return text
	}
	plain := text[:0]
	for len(text) > 0 {
		character, size := leadingEscape(text)
		if size == 0 {
			plain = append(plain, text[0])
			text = text[1:]
			continue
		}
		plain = utf8.AppendRune(plain, character)
		text = text[size:]
	}
	return plain
}

// leadingEscape returns a size of 0 if text does not start with an escaped character.
func leadingEscape(text []byte) (character rune, size int) {
	first, ok := escapedUnit(text)
	if !ok {
		return 0, 0
	}
	if !utf16.IsSurrogate(first) {
		return first, escapeSize
	}
	second, _ := escapedUnit(text[escapeSize:])
	character = utf16.DecodeRune(first, second)
	if character == utf8.RuneError {
		return 0, 0
	}
	return character, 2 * escapeSize
}

func escapedUnit(text []byte) (rune, bool) {
	if len(text) < escapeSize || string(text[:2]) != "_x" || text[escapeSize-1] != '_' {
		return 0, false
	}
	unit, err := strconv.ParseUint(string(text[2:escapeSize-1]), 16, 16)
	return rune(unit), err == nil
}

// withEscapes is the opposite of undoEscapes. It escapes what XML cannot hold, what
// alsoEscaped lists, and an underscore that could pass for the start of an escape.
func withEscapes(text, alsoEscaped string) string {
	var escaped strings.Builder
	for i, character := range text {
		isControl := character < ' ' && character != '\t' && character != '\n'
		isForbidden := isControl || character == 0xFFFE || character == 0xFFFF
		if isForbidden || strings.ContainsRune(alsoEscaped, character) || startsLikeEscape(text[i:]) {
			fmt.Fprintf(&escaped, "_x%04X_", character)
		} else {
			escaped.WriteRune(character)
		}
	}
	return escaped.String()
}

// startsLikeEscape does not ask for the closing underscore, which the next escape could supply.
func startsLikeEscape(text string) bool {
	if len(text) < escapeSize-1 || text[0] != '_' {
		return false
	}
	_, isEscape := escapedUnit([]byte(text[:escapeSize-1] + "_"))
	return isEscape
}

// These write the characters of an element, and the value of an attribute.
var (
	characterReferences = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#13;")
	attributeReferences = strings.NewReplacer("&", "&amp;", "<", "&lt;", `"`, "&quot;", "\r", "&#13;", "\n", "&#10;", "\t", "&#9;")
)
