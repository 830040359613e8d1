package xlsx

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path"
	"strings"

	"github.com/klauspost/compress/flate"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/grid"
)

// archive is the parts of a workbook, by partKey.
type archive map[string]*zip.File

// partKey is the form in which the names of parts are compared.
func partKey(name string) string {
	if unescaped, err := url.PathUnescape(name); err == nil {
		name = unescaped
	}
	name = strings.ReplaceAll(name, `\`, "/")
	return strings.ToLower(path.Clean("/" + name))
}

func notWorkbook(reason string) error {
	return errors.New("cannot be read as an xlsx workbook: " + reason)
}

// damaged describes a fault in the file. The libraries' messages may quote its bytes.
func damaged(err error) error {
	return errors.New("the workbook is damaged: " + words.Printable(words.Clip(err.Error(), 200)))
}

func openArchive(source grid.Source) (archive, error) {
	if source.At == nil {
		data, err := io.ReadAll(io.LimitReader(source.Reader, MaxUnzippedSize+1))
		if err != nil {
			return nil, err
		}
		source.At = bytes.NewReader(data)
		source.Size = int64(len(data))
	}
	if source.Size > MaxUnzippedSize {
		return nil, ErrTooLarge
	}
	if isCompoundFile(source.At) {
		return nil, notWorkbook("it has a password, or is in the old xls format; save it as xlsx with no password")
	}
	reader, err := zip.NewReader(source.At, source.Size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // no part is written to disk
		return nil, notWorkbook("it is not a zip archive, or is cut off")
	}
	reader.RegisterDecompressor(zip.Deflate, flate.NewReader)

	parts := archive{}
	room := uint64(MaxUnzippedSize)
	for _, file := range reader.File {
		// The declared size can be trusted, since archive/zip reads no further.
		if file.UncompressedSize64 > room {
			return nil, ErrTooLarge
		}
		room -= file.UncompressedSize64
		if strings.HasSuffix(file.Name, "/") {
			continue
		}
		key := partKey(file.Name)
		if parts[key] != nil {
			return nil, notWorkbook("it has two parts named " + words.Quote(file.Name))
		}
		parts[key] = file
	}
	return parts, nil
}

// isCompoundFile recognises the container of old and of encrypted Office files.
func isCompoundFile(r io.ReaderAt) bool {
	const signature = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"
	start := make([]byte, len(signature))
	n, _ := r.ReadAt(start, 0)
	return string(start[:n]) == signature
}

// describe says what an archive with no workbook in it is.
func (a archive) describe() string {
	switch {
	case a["/mimetype"] != nil && a["/content.xml"] != nil:
		return "it is an OpenDocument file; save it as xlsx or CSV"
	case a["/xl/workbook.bin"] != nil:
		return "it is a binary (xlsb) workbook; save it as xlsx or CSV"
	case a["/index/document.iwa"] != nil:
		return "it is an Apple iWork document; export it as xlsx or CSV"
	case a["/word/document.xml"] != nil:
		return "it is a Word document"
	case a["/ppt/presentation.xml"] != nil:
		return "it is a PowerPoint presentation"
	}
	return "it is a zip archive of other files; unpack it"
}

// open returns a part as UTF-8. The standard also allows UTF-16.
func (a archive) open(key string) (io.Reader, error) {
	if a[key] == nil {
		return nil, fmt.Errorf("the part %s is missing", words.Quote(key))
	}
	part, err := a[key].Open() // it holds nothing that needs closing
	if err != nil {
		return nil, err
	}
	buffered := bufio.NewReader(part)
	mark, err := buffered.Peek(2)
	if err != nil {
		return nil, err
	}
	if string(mark) == "\xFF\xFE" || string(mark) == "\xFE\xFF" {
		return words.Decode(buffered, "")
	}
	return buffered, nil
}

// decodePart reads a small part into a structure with xml tags.
func decodePart[T any](a archive, key string) (T, error) {
	var content T
	part, err := a.open(key)
	if err != nil {
		return content, err
	}
	decoder := xml.NewDecoder(part)
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	if err := decoder.Decode(&content); err != nil {
		return content, fmt.Errorf("%s: %w", key, err)
	}
	_, err = io.Copy(io.Discard, part) // the checksum is tested at the end
	return content, err
}

// link is a relationship of one part to another.
type link struct {
	id   string
	kind string // the last word of its type, in which strict and transitional files agree
	part string
}

// links returns the relationships of a part, or for "/" those of the archive.
func (a archive) links(from string) ([]link, error) {
	type relationships struct {
		List []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	folder, _ := path.Split(from)
	key := linksPart(from)
	if a[key] == nil {
		return nil, nil
	}
	content, err := decodePart[relationships](a, key)
	if err != nil {
		return nil, err
	}
	var links []link
	for _, r := range content.List {
		target := strings.ReplaceAll(r.Target, `\`, "/")
		if !path.IsAbs(target) {
			target = folder + target
		}
		links = append(links, link{r.ID, path.Base(r.Type), partKey(target)})
	}
	return links, nil
}

// linksPart names the part that holds the relationships of another.
func linksPart(of string) string {
	folder, name := path.Split(of)
	return folder + "_rels/" + name + ".rels"
}

// linkedPart returns the first part of a kind, or the usual one if there is no such link.
func linkedPart(links []link, kind, usual string) string {
	for _, l := range links {
		if l.kind == kind {
			return l.part
		}
	}
	return usual
}
