package parquet

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	pq "github.com/parquet-go/parquet-go"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/table"
)

// place is where a column of the grid stands in a record.
type place struct {
	leaf
	path []step
	key  string // in a map
}

// places returns those of the grid's columns. Paths are by leaf of the file.
func (s *schema) places(paths [][]step) []place {
	var places []place
	for _, l := range s.leaves {
		if l.keys == nil {
			places = append(places, place{leaf: l, path: paths[l.chunk]})
			continue
		}
		for _, key := range l.keys.names {
			places = append(places, place{l, paths[l.chunk], key})
		}
	}
	return places
}

// set gives a cell of a row a text, which is "" for none. It returns the text that the cell will read as.
func (p place) set(row *record, text string) (string, error) {
	s := &setter{place: p}
	err := s.setBelow(row, p.path, text, p.keys != nil)
	return strings.Join(s.readBack, itemSeparator), err
}

// setter sets one cell.
type setter struct {
	place
	readBack []string // by item
}

// setBelow follows a path, whose first repeated step is the entries of a map if inMap is set.
func (p *setter) setBelow(r *record, path []step, text string, inMap bool) error {
	if len(path) == 0 {
		value, shown, fits := p.store(text)
		// A model knows a number however it is spelt, but a time only by its text.
		if _, isTime := table.ValueOf(text).Time(); fits && isTime && shown != text {
			return fmt.Errorf("it holds times, so %s would be read as %s", words.Quote(text), words.Quote(shown))
		}
		if !fits {
			return fmt.Errorf("its type, %s, cannot hold %s", p.path[len(p.path)-1].Type(), words.Quote(table.Plain(text)))
		}
		r.value = value
		p.readBack = append(p.readBack, shown)
		return nil
	}
	s := path[0]
	switch {
	case text == "" && (s.Leaf() || len(r.fields[s.field]) == 0):
		r.fields[s.field] = nil
		return nil
	case s.Repeated() && inMap:
		return p.setEntry(r, path, text)
	case s.Repeated():
		return p.setItems(r, path, text)
	case text == "" && !inMap && isOnlyList(path):
		r.fields[s.field] = nil
		return nil
	}
	return p.setBelow(r.occurrence(s, 0), path[1:], text, inMap)
}

// isOnlyList reports whether a path starts at a list that holds no other leaf.
func isOnlyList(path []step) bool {
	return len(path) > 1 && path[1].Repeated() && len(leavesOf(path[0].Column)) == 1
}

var errItemCount = errors.New("it is a member of a list of records, whose number it cannot change")

func (p *setter) setItems(r *record, path []step, text string) error {
	s := path[0]
	var items []string
	if text != "" {
		items = strings.Split(text, itemSeparator)
	}
	switch old := len(r.fields[s.field]); {
	case len(leavesOf(s.Column)) == 1:
		r.fields[s.field] = nil
	case text == "":
		items = make([]string, old)
	case old > 0 && old != len(items):
		return errItemCount
	}
	for i, item := range items {
		if item == "" {
			p.readBack = append(p.readBack, "")
		}
		if item == "" && s.Leaf() {
			return fmt.Errorf("its items cannot be empty, as one is in %s", words.Quote(text))
		}
		if err := p.setBelow(r.occurrence(s, i), path[1:], item, false); err != nil {
			return err
		}
	}
	return nil
}

// setEntry sets the value of a key in a map. An entry that has nothing else goes with its value.
func (p *setter) setEntry(r *record, path []step, text string) error {
	s := path[0]
	keys := p.keys.leaf
	entries := r.fields[s.field]
	at := slices.IndexFunc(entries, func(entry *record) bool {
		return len(entry.fields[0]) > 0 && table.Plain(string(keys.format(nil, entry.fields[0][0].value))) == p.key
	})
	switch {
	case text == "" && at < 0:
		return nil
	case text == "" && len(leavesOf(path[1].Column)) == 1:
		r.fields[s.field] = slices.Delete(entries, at, at+1)
		return nil
	case at < 0:
		key, ok := keys.parse(p.key)
		if !ok {
			return fmt.Errorf("its key %s cannot be written", words.Quote(p.key))
		}
		at = len(entries)
		r.occurrence(s, at).fields[0] = []*record{{value: key}}
	}
	return p.setBelow(r.occurrence(s, at), path[1:], text, false)
}

// lacksValue reports whether a required leaf has been shredded with no value.
func lacksValue(value pq.Value, leaf *pq.Column) bool {
	return value.IsNull() && value.DefinitionLevel() == leaf.MaxDefinitionLevel()
}
