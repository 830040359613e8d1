package formula

import "strings"

// Reference is a cell or a range as a formula names it.
type Reference struct {
	Range
	Scope
	// Absolute tells, by dimension, which ends have a dollar sign. Those of whole rows or columns count as such.
	Absolute [2]Ends
	// Whole marks the dimension that is left out, as the rows are in "A:C".
	Whole [2]bool
	// IsRange tells "A1:A1" from "A1".
	IsRange bool
}

// Ends says something of each end of an interval.
type Ends struct{ First, Last bool }

// Both reports whether it holds of both.
func (e Ends) Both() bool { return e.First && e.Last }

// Scope is what stands before the exclamation mark. It is zero for the formula's own sheet.
type Scope struct {
	Sheet string
	// LastSheet is set in a 3-D reference, such as Jan:Mar!A1.
	LastSheet string
	// External marks another workbook, or a sheet that was deleted.
	External bool
}

// Translate returns the reference of a formula that is copied by an offset. As in Excel, it wraps round the sheet.
func (r Reference) Translate(offset Point) Reference {
	for _, d := range Dimensions {
		if !r.Absolute[d].First {
			r.Range[d].First += offset[d]
		}
		if !r.Absolute[d].Last {
			r.Range[d].Last += offset[d]
		}
	}
	return r.Normal()
}

// Normal brings the ends into the sheet, and into ascending order.
func (r Reference) Normal() Reference {
	for _, d := range Dimensions {
		first := wrap(r.Range[d].First, Sheet[d])
		last := wrap(r.Range[d].Last, Sheet[d])
		r.Range[d] = Interval{min(first, last), max(first, last)}
		if first > last {
			r.Absolute[d] = Ends{First: r.Absolute[d].Last, Last: r.Absolute[d].First}
		}
	}
	return r
}

func wrap(place int, limits Interval) int {
	length := limits.Len()
	return limits.First + ((place-limits.First)%length+length)%length
}

// String writes a reference to one sheet of this workbook.
func (r Reference) String() string {
	cells := string(r.appendTo(nil))
	if r.Sheet == "" {
		return cells
	}
	return "'" + strings.ReplaceAll(r.Sheet, "'", "''") + "'!" + cells
}

// appendTo writes the reference without its scope.
func (r Reference) appendTo(text []byte) []byte {
	text = r.appendCorner(text, r.First(), [2]bool{r.Absolute[Rows].First, r.Absolute[Columns].First})
	if !r.IsRange && r.Size() == 1 {
		return text
	}
	text = append(text, ':')
	return r.appendCorner(text, r.Last(), [2]bool{r.Absolute[Rows].Last, r.Absolute[Columns].Last})
}

func (r Reference) appendCorner(text []byte, at Point, absolute [2]bool) []byte {
	for _, d := range []Dimension{Columns, Rows} {
		if r.Whole[d] {
			continue
		}
		if absolute[d] {
			text = append(text, '$')
		}
		text = appendPlace(text, d, at[d])
	}
	return text
}

// corner is one end of a reference: a cell, a column or a row.
type corner struct {
	at              Point
	given, absolute [2]bool
}

// leadingReference reads the reference that a text starts with. The length is 0 if there is none.
func leadingReference(text string) (reference Reference, length int) {
	first, length := leadingCorner(text)
	if length == 0 {
		return Reference{}, 0
	}
	if rest, found := strings.CutPrefix(text[length:], ":"); found {
		last, lastLength := leadingCorner(rest)
		if lastLength > 0 && last.given == first.given {
			reference = between(first, last)
			reference.IsRange = true
			return reference, length + len(":") + lastLength
		}
	}
	if !first.given[Rows] || !first.given[Columns] {
		return Reference{}, 0
	}
	return between(first, first), length
}

func between(first, last corner) Reference {
	var r Reference
	for _, d := range Dimensions {
		r.Range[d] = Interval{first.at[d], last.at[d]}
		r.Absolute[d] = Ends{first.absolute[d], last.absolute[d]}
		if !first.given[d] {
			r.Range[d] = Sheet[d]
			r.Absolute[d] = Ends{true, true}
			r.Whole[d] = true
		}
	}
	return r.Normal()
}

// leadingCorner takes the whole of the first word or nothing, since LOG10( is a function and A1B a name.
func leadingCorner(text string) (c corner, length int) {
	word := leadingWord(text)
	if after := text[len(word):]; after != "" && strings.IndexByte("([!", after[0]) >= 0 {
		return corner{}, 0
	}
	rest := word
	for _, d := range []Dimension{Columns, Rows} {
		unsigned, absolute := strings.CutPrefix(rest, "$")
		place, size := leadingPlace(unsigned, d)
		if size > 0 {
			c.at[d] = place
			c.given[d] = true
			c.absolute[d] = absolute
			rest = unsigned[size:]
		}
	}
	if rest != "" {
		return corner{}, 0
	}
	return c, len(word)
}

// leadingPlace reads the letters of a column, or the digits of a row.
func leadingPlace(text string, d Dimension) (place, length int) {
	for ; length < len(text) && place <= Sheet[d].Len(); length++ {
		c := text[length]
		if upper := c &^ ('a' - 'A'); d == Columns && 'A' <= upper && upper <= 'Z' {
			place = 26*place + int(upper-'A') + 1
		} else if d == Rows && isDigit(c) {
			place = 10*place + int(c-'0')
		} else {
			break
		}
	}
	if place < 1 || place > Sheet[d].Len() {
		return 0, 0
	}
	return place - 1 + Sheet[d].First, length
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// leadingWord returns the name, number or corner that a text starts with.
func leadingWord(text string) string {
	for i := range len(text) {
		c := text[i]
		isLetter := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c >= 0x80
		if !isLetter && !isDigit(c) && strings.IndexByte(`_.\$?`, c) < 0 {
			return text[:i]
		}
	}
	return text
}
