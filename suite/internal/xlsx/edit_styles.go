package xlsx

import "cmp"

// styleTable adds the variants of old styles that new cells need.
type styleTable struct {
	*draft
	book     *workbook
	part     string
	variants map[styleVariant]int
}

// styleVariant is a style that is not struck through, and has the number format of another.
type styleVariant struct{ base, formatOf int }

// unstruck returns a style like another, but not struck through.
func (t *styleTable) unstruck(base int) int { return t.variant(base, base) }

// variant is unstruck with the number format of a second style, or of generalStyle.
func (t *styleTable) variant(base, formatOf int) int {
	format := general
	if formatOf != generalStyle {
		format = t.book.style(formatOf).format
	}
	if old := t.book.style(base); !old.struck && old.format == format {
		return base
	}
	if base >= len(t.book.styles) { // a style that is named, but not defined
		return formatOf
	}
	if t.variants == nil {
		t.variants = map[styleVariant]int{}
	}
	v := styleVariant{base, formatOf}
	if _, known := t.variants[v]; !known {
		t.variants[v] = t.add(v)
	}
	return t.variants[v]
}

func (t *styleTable) add(v styleVariant) int {
	styles := t.tree(t.part).child("cellXfs")
	style := entryOf(styles, v.base)
	if style == nil {
		return v.base
	}
	style = style.clone()
	if v.formatOf != v.base {
		format := ""
		if other := entryOf(styles, v.formatOf); other != nil {
			format = other.get("numFmtId")
		}
		style.set("numFmtId", cmp.Or(format, "0"))
		style.set("applyNumberFormat", "1")
		style.unset("quotePrefix")
	}
	fonts := t.tree(t.part).child("fonts")
	fontIndex, _ := style.number("fontId")
	if font := entryOf(fonts, fontIndex); font != nil && t.book.style(v.base).struck {
		font = font.clone()
		font.remove("strike")
		style.setNumber("fontId", appendEntry(fonts, font))
		style.set("applyFont", "1")
	}
	return appendEntry(styles, style)
}

// entryOf returns a font or a style by its position, as readStyles counts them, or nil.
func entryOf(list *element, index int) *element {
	if list == nil || index < 0 || index >= len(list.children) {
		return nil
	}
	entry := list.children[index]
	if fallback := entry.child("Fallback"); fallback != nil {
		return entryOf(fallback, 0)
	}
	return entry
}

func appendEntry(list, entry *element) (index int) {
	list.children = append(list.children, entry)
	list.recount()
	return len(list.children) - 1
}
