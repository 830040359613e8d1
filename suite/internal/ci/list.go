package ci

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/lists"
)

// entry is the text of one item of a list, with its comments.
type entry struct {
	// source is nil for a new one.
	source *yaml.Node
	// above runs from the end of the line before it, over blank lines and comments, to the item or its dash.
	above string
	// from and to span the item. In block style, that is from its dash to the end of its last line.
	from, to int
	body     string
	// remark is the comment that follows its comma, in flow style.
	remark string
}

// listText is a list cut into its entries.
type listText struct {
	entries []entry
	// from and to span the entries. In flow style, that is all between the brackets.
	from, to int
	// newline is a line break and the margin of an entry.
	newline string
	isFlow  bool
	// opening is the comment after a flow list's opening bracket, and closing what is above the other bracket.
	opening, closing string
}

func (d *document) cutBlockList(list member) listText {
	l := listText{from: d.bodyStart(list)}
	l.to = l.from
	for _, item := range list.value.Content {
		dash := d.skipBlank(l.to)
		margin := d.text[d.lineStart(dash):dash]
		end := max(d.bodyEnd(item, margin), dash)
		l.entries = append(l.entries, entry{source: item, above: d.text[l.to:dash], from: dash, to: end})
		l.newline = d.newline(dash) + margin
		l.to = end
	}
	return l
}

func (d *document) cutFlowList(list member) listText {
	l := listText{isFlow: true, from: d.advance(d.contentStart(list.value), 1), to: d.end(list.value) - 1}
	at := l.from
	remark := &l.opening
	l.entries = make([]entry, len(list.value.Content))
	for i, item := range list.value.Content {
		e := &l.entries[i]
		*e = entry{source: item, from: d.start(item), to: d.end(item)}
		*remark, e.above = d.cutGap(at, e.from)
		if e.above != "" {
			l.newline = d.newline(e.from) + marginOf(item)
		}
		at = e.to
		remark = &e.remark
	}
	*remark, l.closing = d.cutGap(at, l.to)
	if l.newline == "" && hasLineBreak(d.excerpt(l.from, l.to)) {
		l.newline = d.newline(l.from) + marginOf(list.key) + defaultStep
	}
	return l
}

// cutGap parts what stands between two items, less the comma, at its first line break.
func (d *document) cutGap(from, to int) (remark, above string) {
	var comma []splice
	if at := d.skipBlank(from); d.hasAnyAt(at, ",") {
		comma = append(comma, splice{from: at, to: at + 1})
	}
	gap := d.excerpt(from, to, comma...)
	at := strings.IndexAny(gap, "\r\n")
	if at < 0 {
		return "", ""
	}
	return gap[:at], gap[at:]
}

func hasLineBreak(text string) bool { return strings.ContainsAny(text, "\r\n") }

// editList returns the splice that removes, moves and adds entries. Those that stay keep their text.
func (r rewriter) editList(list member) (splice, error) {
	cut := r.cutBlockList
	if isFlow(list.value) {
		cut = r.cutFlowList
	}
	l := cut(list)
	kept := r.keptEntries(l)
	remains, lastRemains := r.remainsOf(l, kept)
	var entries []entry
	for _, w := range r.wanted {
		if !kept[w.origin] {
			entries = append(entries, l.newEntry(w.job))
			continue
		}
		e := l.entries[w.origin]
		var err error
		if e.body, err = r.keptBody(list.value, e, w, entries); err != nil {
			return splice{}, err
		}
		e.above = remains[w.origin] + l.aboveOf(e)
		entries = append(entries, e)
	}
	return splice{l.from, l.to, l.join(entries, lastRemains)}, nil
}

// keptEntries returns the indexes of the entries whose jobs stay, or only gain keys.
func (r rewriter) keptEntries(l listText) map[int]bool {
	kept := map[int]bool{}
	if !r.isList || len(l.entries) != len(r.jobs) {
		return kept
	}
	for _, w := range r.wanted {
		if w.origin == noOrigin {
			continue
		}
		isChanged := func(old *node) bool { return !equal(old, w.get(old.key)) }
		canGainKeys := l.entries[w.origin].source.Kind == yaml.MappingNode
		kept[w.origin] = r.isKept(w) || canGainKeys && !slices.ContainsFunc(r.jobs[w.origin].values, isChanged)
	}
	return kept
}

// keptBody returns an entry's text with the keys that its job gains. An alias is written out if its anchor no longer comes before it.
func (r rewriter) keptBody(list *yaml.Node, e entry, w wantedJob, earlier []entry) (string, error) {
	splices, err := r.writeOut(e.source, func(n *yaml.Node) bool {
		if n.Kind != yaml.AliasNode || !r.contains(list, n.Alias) || r.contains(e.source, n.Alias) {
			return false
		}
		return !slices.ContainsFunc(earlier, func(other entry) bool { return other.source != nil && r.contains(other.source, n.Alias) })
	})
	gained := lists.Filter(w.values, func(value *node) bool { return r.jobs[w.origin].get(value.key) == nil })
	if len(gained) > 0 {
		splices = append(splices, r.addMembers(e.source, gained...))
	}
	return r.excerpt(e.from, e.to, splices...), err
}

var hasComment = lazy.Matcher(`(?:^|\s)#`)

// remainsOf returns what is left of the removed entries, by the kept entry that follows them, and then of those that none follows.
// An entry with comments is commented out, so that they neither are lost nor seem to be about its neighbour.
func (r rewriter) remainsOf(l listText, kept map[int]bool) (before map[int]string, last string) {
	before = map[int]string{}
	for i, e := range l.entries {
		body := r.excerpt(e.from, e.to) + e.remark
		switch {
		case kept[i]:
			before[i] = last
			last = ""
		case l.newline != "" && hasComment(e.above+body):
			margin := strings.TrimLeft(l.newline, "\r\n")
			lines := indent(dedent(splitLines(margin+body), len(margin)), " ")
			last += l.aboveOf(e) + "#" + strings.Join(lines, l.newline+"#")
		}
	}
	return before, last
}

// aboveOf starts an entry on a line of its own, unless the whole list is on one line.
func (l listText) aboveOf(e entry) string {
	if e.above == "" {
		return l.newline
	}
	return e.above
}

// newEntry follows the style of the list's last entry.
func (l listText) newEntry(j job) entry {
	e := entry{above: l.newline, body: flowYAML(j.object())}
	if l.isFlow {
		return e
	}
	if isBlockCollection(l.entries[len(l.entries)-1].source) {
		e.body = strings.Join(blockYAML(j.values, defaultStep), l.newline+"  ")
	}
	e.body = "- " + e.body
	return e
}

// join returns the text of a list's entries, followed by what remains of removed ones.
func (l listText) join(entries []entry, remains string) string {
	if l.isFlow && l.newline == "" {
		return strings.Join(lists.Map(entries, func(e entry) string { return e.body }), ", ")
	}
	var result strings.Builder
	result.WriteString(l.opening)
	for _, e := range entries {
		result.WriteString(e.above + e.body)
		if l.isFlow {
			result.WriteString("," + e.remark)
		}
	}
	result.WriteString(remains)
	if l.isFlow {
		result.WriteString(l.aboveOf(entry{above: l.closing}))
	}
	return result.String()
}
