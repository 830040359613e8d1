package xlsx

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tway/tway/internal/lazy"
)

const contentTypesPart = "/[content_types].xml"

// draft is a workbook's parts while they are being changed. The first fault is kept in err.
type draft struct {
	archive
	opened  map[string]*document
	dropped map[string]bool
	err     error
}

// document is a part that is open for changes.
type document struct {
	data  []byte // as it was
	root  *element
	after []byte
}

func newDraft(a archive) *draft {
	return &draft{archive: a, opened: map[string]*document{}, dropped: map[string]bool{}}
}

func (d *draft) fail(err error) {
	if d.err == nil {
		d.err = err
	}
}

// tree returns the root of a part. That of a missing or damaged one is an empty element, which is not written.
func (d *draft) tree(key string) *element {
	if d.archive[key] == nil {
		return &element{}
	}
	return d.document(key, nil).root
}

func (d *draft) document(key string, readRows func(*scanner)) *document {
	if opened := d.opened[key]; opened != nil {
		return opened
	}
	data, err := d.readWhole(key)
	opened := &document{data: data}
	if err == nil {
		opened.root, opened.after, err = treeReader{&scanner{data: data}, readRows}.readRoot()
	}
	if err != nil {
		d.fail(damaged(fmt.Errorf("%s: %w", key, err)))
		return &document{root: &element{}}
	}
	d.opened[key] = opened
	return opened
}

var declaredUTF16 = lazy.Regexp(`(?i)^(<\?xml[^>]*encoding\s*=\s*["'])utf-16`)

func (d *draft) readWhole(key string) ([]byte, error) {
	part, err := d.open(key)
	if err != nil {
		return nil, err
	}
	var whole bytes.Buffer
	whole.Grow(int(d.archive[key].UncompressedSize64) + bytes.MinRead)
	if _, err := whole.ReadFrom(part); err != nil {
		return nil, err
	}
	data := whole.Bytes()
	if declaredUTF16().Match(data) { // which open has decoded
		data = declaredUTF16().ReplaceAll(data, []byte("${1}UTF-8"))
	}
	if path.Ext(key) == ".vml" { // in which Excel writes the text of a button as HTML
		data = bytes.ReplaceAll(data, []byte("<br>"), []byte("<br/>"))
		data = bytes.ReplaceAll(data, []byte("</br>"), nil)
	}
	return data, nil
}

// linksOf returns the relationships of a part.
func (d *draft) linksOf(from string) []link {
	links, err := d.links(from)
	if err != nil {
		d.fail(damaged(err))
	}
	return links
}

// linked returns the parts of some kinds to which another links, each once.
func (d *draft) linked(from string, kinds ...string) []string {
	var parts []string
	for _, l := range d.linksOf(from) {
		if slices.Contains(kinds, l.kind) && d.archive[l.part] != nil {
			parts = append(parts, l.part)
		}
	}
	slices.Sort(parts)
	return slices.Compact(parts)
}

// unlink removes some relationships of a part, by their ids.
func (d *draft) unlink(from string, ids map[string]bool) {
	if len(ids) > 0 {
		d.tree(linksPart(from)).keep(func(l *element) bool { return !ids[l.get("Id")] })
	}
}

// dropLinked removes the parts of a kind to which another links, with all that they link to. It reports whether there were any.
func (d *draft) dropLinked(from, kind string) bool {
	ids := map[string]bool{}
	for _, l := range d.linksOf(from) {
		if l.kind == kind {
			ids[l.id] = true
			d.drop(l.part)
		}
	}
	d.unlink(from, ids)
	return len(ids) > 0
}

func (d *draft) drop(key string) {
	if d.dropped[key] {
		return
	}
	d.dropped[key] = true
	d.dropped[linksPart(key)] = true
	d.tree(contentTypesPart).keep(func(t *element) bool { return partKey(t.get("PartName")) != key })
	for _, l := range d.linksOf(key) {
		d.drop(l.part)
	}
}

// setContentType says of a part what it is.
func (d *draft) setContentType(key, contentType string) {
	types := d.tree(contentTypesPart)
	for _, override := range types.named("Override") {
		if partKey(override.get("PartName")) == key {
			override.set("ContentType", contentType)
			return
		}
	}
	override := types.add("Override")
	override.set("PartName", "/"+strings.TrimPrefix(d.archive[key].Name, "/"))
	override.set("ContentType", contentType)
}

// write copies the parts that have not changed without unpacking them.
func (d *draft) write(ctx context.Context, w io.Writer) error {
	out := newZipWriter(w)
	for _, key := range d.keysInOrder() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if d.dropped[key] {
			continue
		}
		if err := d.writePart(out, key); err != nil {
			return err
		}
	}
	return out.Close()
}

// keysInOrder keeps the order of the parts, by which programs tell the kind of a file.
func (d *draft) keysInOrder() []string {
	offsets := map[string]int64{}
	for key, file := range d.archive {
		offsets[key], _ = file.DataOffset() // a part whose start cannot be found fails when it is copied
	}
	return slices.SortedFunc(maps.Keys(offsets), func(a, b string) int {
		return cmp.Or(cmp.Compare(offsets[a], offsets[b]), cmp.Compare(a, b))
	})
}

func (d *draft) writePart(out *zip.Writer, key string) error {
	file, opened := d.archive[key], d.opened[key]
	if opened == nil {
		return out.Copy(file)
	}
	pieces := opened.pieces()
	if addUpTo(pieces, opened.data) {
		return out.Copy(file)
	}
	part, err := out.CreateHeader(&zip.FileHeader{Name: file.Name, Method: zip.Deflate, Modified: file.Modified})
	if err != nil {
		return err
	}
	for _, piece := range pieces {
		if _, err := part.Write(piece); err != nil {
			return err
		}
	}
	return nil
}

// pieces returns the document as it now is.
func (d *document) pieces() (pieces [][]byte) {
	d.root.eachPiece(func(piece []byte) { pieces = append(pieces, piece) })
	return append(pieces, d.after)
}

func addUpTo(pieces [][]byte, whole []byte) bool {
	for _, piece := range pieces {
		if !bytes.HasPrefix(whole, piece) {
			return false
		}
		whole = whole[len(piece):]
	}
	return len(whole) == 0
}
