package suite

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/table"
)

// frame is the rows of several tables, with their columns lined up by name.
type frame struct {
	header []string
	uses   []table.Use // by column: what its formats know
	blocks []block
	rows   int
	files  []file
}

// file is a table's part in a frame.
type file struct {
	table      *table.Table
	has        map[int]bool // its columns
	first, end int          // its rows
}

// block is a batch with a column for each of the frame's.
type block struct {
	table   *table.Table
	columns []table.Column
	lines   []int32
	first   int
}

// lineup matches the columns of headers whose names have the same key.
type lineup struct {
	key     func(name string) string
	header  []string
	indexes map[identity]int
}

type identity struct {
	key    string
	repeat int
}

// place returns the index of each column of a header, adding those that are new.
func (l *lineup) place(header []string) []int {
	if l.indexes == nil {
		l.indexes = map[identity]int{}
	}
	places, repeats := make([]int, len(header)), map[string]int{}
	for i, name := range header {
		key := l.key(name)
		id := identity{key, repeats[key]}
		if _, known := l.indexes[id]; !known {
			l.indexes[id], l.header = len(l.header), append(l.header, name)
		}
		places[i] = l.indexes[id]
		repeats[key]++
	}
	return places
}

func newFrame(tables []*table.Table, key func(name string) string) *frame {
	f, columns := &frame{}, lineup{key: key}
	for _, t := range tables {
		member, places := file{table: t, has: map[int]bool{}, first: f.rows}, columns.place(t.Header)
		f.header, f.uses = columns.header, append(f.uses, make([]table.Use, len(columns.header)-len(f.uses))...)
		for i, place := range places {
			// What is an input anywhere is one everywhere.
			if member.has[place] = true; i < len(t.Uses) && t.Uses[i] != table.Unknown && f.uses[place] != table.Input {
				f.uses[place] = t.Uses[i]
			}
		}
		for _, batch := range t.Batches {
			b := block{t, make([]table.Column, len(f.header)), batch.Lines, f.rows}
			for i, column := range batch.Columns {
				b.columns[places[i]] = column
			}
			f.blocks, f.rows = append(f.blocks, b), f.rows+len(batch.Lines)
		}
		member.end = f.rows
		f.files = append(f.files, member)
	}
	for i := range f.blocks {
		b := &f.blocks[i]
		b.columns = append(b.columns, make([]table.Column, len(f.header)-len(b.columns))...)
	}
	return f
}

// part returns the frame of files[from:to], with the same columns.
func (f *frame) part(from, to int) *frame {
	first, end := f.files[from].first, f.files[to-1].end
	part := &frame{header: f.header, rows: end - first}
	for _, b := range f.blocks {
		if b.first >= first && b.first < end {
			b.first -= first
			part.blocks = append(part.blocks, b)
		}
	}
	for _, member := range f.files[from:to] {
		member.first, member.end = member.first-first, member.end-first
		part.files = append(part.files, member)
	}
	return part
}

func (f *frame) blockOf(row int) *block {
	return &f.blocks[sort.Search(len(f.blocks), func(i int) bool { return f.blocks[i].first > row })-1]
}

func (f *frame) place(row int) string {
	b := f.blockOf(row)
	return b.table.Place(int(b.lines[row-b.first]))
}

// name is a column's header, or stands in for an empty one.
func (f *frame) name(column int) string {
	if name := strings.TrimSpace(f.header[column]); name != "" {
		return name
	}
	return "column " + strconv.Itoa(column+1)
}

// describe names the files for messages.
func (f *frame) describe() string {
	names := make([]string, len(f.files))
	for i, member := range f.files {
		names[i] = words.Printable(member.table.Name)
	}
	return words.List(slices.Compact(names), 3)
}

// texts is the different cells of a column, in order of first appearance.
type texts struct {
	frame  *frame
	column int
	list   []string
	// indexes holds, by block and then code, the index in list.
	indexes [][]int32
	counts  []int // by index; made on demand
	firsts  []int
}

func (f *frame) texts(column int) *texts {
	t := &texts{frame: f, column: column, indexes: make([][]int32, len(f.blocks))}
	known := map[string]int32{}
	for i := range f.blocks {
		inBlock := f.blocks[i].columns[column].Texts
		if inBlock == nil {
			inBlock = []string{""}
		}
		t.indexes[i] = make([]int32, len(inBlock))
		for code, text := range inBlock {
			index, found := known[text]
			if !found {
				index = int32(len(t.list))
				known[text], t.list = index, append(t.list, text)
			}
			t.indexes[i][code] = index
		}
	}
	return t
}

// translate returns, for every row, the meaning of its text.
func translate[T any](t *texts, meanings []T) []T {
	rows := make([]T, t.frame.rows)
	var byCode []T
	for i, b := range t.frame.blocks {
		byCode = byCode[:0]
		for _, index := range t.indexes[i] {
			byCode = append(byCode, meanings[index])
		}
		out, codes := rows[b.first:][:len(b.lines)], b.columns[t.column].Codes
		if codes == nil {
			codes = make([]uint16, len(out))
		}
		for row, code := range codes[:len(out)] {
			out[row] = byCode[code]
		}
	}
	return rows
}

// byRow returns each row's index in list.
func (t *texts) byRow() []int32 {
	indexes := make([]int32, len(t.list))
	for i := range indexes {
		indexes[i] = int32(i)
	}
	return translate(t, indexes)
}

// usage returns how many rows hold a text, and the first of them.
func (t *texts) usage(index int) (count, first int) {
	if t.counts == nil {
		t.counts, t.firsts = make([]int, len(t.list)), make([]int, len(t.list))
		for row, i := range slices.Backward(t.byRow()) {
			t.counts[i]++
			t.firsts[i] = row
		}
	}
	return t.counts[index], t.firsts[index]
}

// place says where a text first stands.
func (t *texts) place(index int) string {
	_, first := t.usage(index)
	return t.frame.place(first)
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
