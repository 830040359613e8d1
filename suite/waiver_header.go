package suite

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/signs"
)

// The columns of a table of waivers, besides those of the parameters.
const (
	reasonColumn  = "reason"
	ownerColumn   = "owner"
	expiresColumn = "expires"
)

// WaiverColumns are those that make a list of gaps a table of waivers, once they are filled in.
var WaiverColumns = []string{reasonColumn, ownerColumn, expiresColumn}

// waiverHeaders are the words that may head each of those columns.
var waiverHeaders = map[string]signs.Vocabulary{
	reasonColumn:      {Own: "reason justification rationale why", Fillers: "waiver for waived"},
	ownerColumn:       {Own: "owner responsible", Fillers: "waiver risk"},
	expiresColumn:     {Own: "expires expiry expiration expire until", Fillers: "on at date valid waiver"},
	coded.SuiteColumn: {Own: coded.SuiteColumn},
}

// waiverNotes head the columns that people and tway keep beside waivers. The list is short on
// purpose: passing over a parameter's cell would waive more than was meant.
var waiverNotes = signs.Vocabulary{
	Own:     "note notes comment comments remark remarks description ticket issue jira link url reference id # approved approver added created date share uses",
	Fillers: "waiver by on at no",
}

// anyValue stands for a blank.
const anyValue = "*"

// waiverHeader says what each column of a table of waivers is for.
type waiverHeader struct {
	names []string
	// own holds the column of each of waiverHeaders that the table has.
	own map[string]int
	// pairs holds the columns of a parameter and its value, in a table as tway lists gaps.
	pairs [][2]int
	// mayBeNote is set, by column, where the cells are values only if the model has such a parameter.
	mayBeNote []bool
}

// isFollowedBy reports whether a row is the next header. The header may be nil, before the first.
func (h *waiverHeader) isFollowedBy(cells []string) bool {
	if h != nil {
		return slices.Contains(cells, h.names[h.own[reasonColumn]])
	}
	return len(columnsHeaded(cells, reasonColumn)) > 0 && slices.ContainsFunc(cells[1:], func(cell string) bool { return cell != "" })
}

// columnsHeaded returns the columns with the surest sign of being one of waiverHeaders.
// The first, "tway_owner", leaves "Owner" free to be a parameter.
func columnsHeaded(names []string, column string) (found []int) {
	for _, fits := range []func(name string) bool{
		func(name string) bool {
			return words.Letters(name, false) == words.Letters(coded.OwnPrefix+column, false)
		},
		func(name string) bool { return strings.EqualFold(name, column) },
		waiverHeaders[column].Matches,
	} {
		for c, name := range names {
			if fits(name) {
				found = append(found, c)
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

func newWaiverHeader(names []string) (*waiverHeader, error) {
	h := &waiverHeader{names: names, own: map[string]int{}, mayBeNote: make([]bool, len(names))}
	for c, name := range names {
		h.mayBeNote[c] = waiverNotes.Matches(name)
	}
	for _, column := range slices.Concat(WaiverColumns, []string{coded.SuiteColumn}) {
		found := columnsHeaded(names, column)
		if len(found) > 1 {
			return nil, fmt.Errorf("two columns could hold the %s; head the right one %s", words.Quote(column), words.Quote(coded.OwnPrefix+column))
		}
		for _, c := range found {
			h.own[column] = c
			h.mayBeNote[c] = true
		}
	}
	for n := 1; ; n++ {
		pair := [2]int{h.numbered("parameter", n), h.numbered("value", n)}
		if slices.Contains(pair[:], -1) {
			return h, h.checkPaired()
		}
		h.pairs = append(h.pairs, pair)
	}
}

var isNumberedColumn = lazy.Matcher(`(?i)^(?:parameter|value)[ _]?\d+$`)

// checkPaired refuses a numbered column that is in no pair, since passing over its cells would waive too much.
func (h *waiverHeader) checkPaired() error {
	for c, name := range h.names {
		isPaired := slices.ContainsFunc(h.pairs, func(pair [2]int) bool { return slices.Contains(pair[:], c) })
		if h.pairs != nil && isNumberedColumn(name) && !isPaired {
			return fmt.Errorf("the column %s is out of turn; number each parameter and its value from 1", words.Quote(name))
		}
	}
	return nil
}

// numbered returns the column such as "value_2", or -1.
func (h *waiverHeader) numbered(word string, n int) int {
	wanted := words.Letters(word+strconv.Itoa(n), false)
	return slices.IndexFunc(h.names, func(name string) bool { return words.Letters(name, false) == wanted })
}

// cell returns a row's cell in one of waiverHeaders, or "".
func (h *waiverHeader) cell(cells []string, column string) string {
	if c, has := h.own[column]; has {
		return cells[c]
	}
	return ""
}

// values returns what a row says of the parameters.
func (h *waiverHeader) values(cells []string) ([]coded.NamedValue, error) {
	for c, cell := range cells {
		if cell != "" && h.names[c] == "" {
			return nil, fmt.Errorf("%s stands in column %d, which has no header; a cell that holds the separator needs quotes", words.Quote(cell), c+1)
		}
	}
	if h.pairs != nil {
		return h.valuesByPair(cells)
	}
	return h.valuesByColumn(cells), nil
}

func (h *waiverHeader) valuesByColumn(cells []string) (values []coded.NamedValue) {
	for c, cell := range cells {
		if cell != "" && cell != anyValue {
			// The JSON of the gaps has the values in an object, whose name comes before theirs.
			name := strings.TrimPrefix(h.names[c], "tuple.")
			values = append(values, coded.NamedValue{Parameter: name, Value: cell, MayBeNote: h.mayBeNote[c]})
		}
	}
	return values
}

// valuesByPair takes a blank beside a parameter for a value, since a model may declare an empty one.
func (h *waiverHeader) valuesByPair(cells []string) (values []coded.NamedValue, err error) {
	for _, pair := range h.pairs {
		parameter, value := cells[pair[0]], cells[pair[1]]
		switch {
		case parameter != "":
			values = append(values, coded.NamedValue{Parameter: parameter, Value: value})
		case value != "":
			return nil, fmt.Errorf("the value %s has no parameter beside it", words.Quote(value))
		}
	}
	return values, nil
}
