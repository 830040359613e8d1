package suite

import (
	"fmt"
	"strings"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/table"
)

// losses gathers what a new table does not keep.
type losses struct {
	// reasons says why some columns are text, in order of first appearance. Each column has only its first.
	reasons []string
	texts   map[string][]string // by reason
	isText  map[string]bool

	zoned, formatted []string
	example          string // of a number that loses its format
}

func (l *losses) asText(column, reason string) {
	if l.texts == nil {
		l.texts = map[string][]string{}
		l.isText = map[string]bool{}
	}
	if !l.isText[column] {
		l.isText[column] = true
		l.reasons = appendNew(l.reasons, reason)
		l.texts[reason] = append(l.texts[reason], column)
	}
}

// check looks for what is lost of a cell that keeps its type.
func (l *losses) check(column, cell, readBack string, value table.Value) {
	if value.Zoned {
		l.zoned = appendNew(l.zoned, column)
	}
	if value.IsNumber() && cell != readBack && cell != value.Literal {
		if l.formatted == nil {
			l.example = words.Printable(cell) + " is " + readBack
		}
		l.formatted = appendNew(l.formatted, column)
	}
}

// notes returns one sentence, or none.
func (l *losses) notes() []string {
	const mostReasons = 4
	var clauses []string
	if l.reasons != nil {
		groups := lists.Map(l.reasons, func(reason string) string { return fmt.Sprintf("%s (%s)", fewNames(l.texts[reason]), reason) })
		clauses = append(clauses, "cells are written as text in "+words.List(groups, mostReasons))
	}
	if l.formatted != nil {
		clauses = append(clauses, fmt.Sprintf("numbers lose their formats in %s (%s)", fewNames(l.formatted), l.example))
	}
	if l.zoned != nil {
		clauses = append(clauses, "times lose their zones in "+fewNames(l.zoned))
	}
	if clauses == nil {
		return nil
	}
	return []string{strings.Join(clauses, "; ")}
}

func fewNames(columns []string) string {
	const shown = 3
	return words.List(lists.Map(columns, words.Quote), shown)
}
