package suite

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/grid"
)

// original is a file that was read, and can be read again to be edited.
type original struct {
	// source has the file's name and syntax.
	source grid.Source
	// One of these is set: info for a named file, redirected for one behind standard input, and held for a pipe.
	info       fs.FileInfo
	redirected *io.SectionReader
	held       *heldBytes
}

// maxHeld is the most bytes of a pipe that are kept for an edit.
const maxHeld = 64 << 20

// heldBytes keeps what is written to it, or nothing once that is over maxHeld.
type heldBytes struct {
	data       []byte
	overflowed bool
}

func (h *heldBytes) Write(data []byte) (int, error) {
	h.overflowed = h.overflowed || len(h.data)+len(data) > maxHeld
	if h.overflowed {
		h.data = nil
	} else {
		h.data = append(h.data, data...)
	}
	return len(data), nil
}

// remember returns the original of a source that is about to be read, or nil if there can be none.
func (r *reader) remember(source *grid.Source) *original {
	o := &original{source: grid.Source{
		Name: source.Name, Encoding: source.Encoding, Separator: source.Separator, Raw: source.Raw, Sheet: source.Sheet,
		CaseSensitive: source.CaseSensitive, Expected: source.Expected,
	}}
	opened, isFile := source.At.(*os.File)
	switch {
	case isFile && source.Name == StandardInput:
		start, _ := opened.Seek(0, io.SeekCurrent) // which a regular file allows
		o.redirected = io.NewSectionReader(opened, start, source.Size-start)
	case isFile:
		o.info, _ = opened.Stat() // which has just succeeded
	case r.WriteBack:
		o.held = &heldBytes{}
		source.Reader = io.TeeReader(source.Reader, o.held)
	default:
		return nil
	}
	return o
}

func (o *original) canBeRead() bool { return o != nil && (o.held == nil || !o.held.overflowed) }

// read gives use the file as it was.
func (o *original) read(use func(grid.Source) error) error {
	if o.held != nil {
		return use(o.withBytes(o.held.data))
	}
	if o.redirected != nil {
		return use(o.with(o.redirected, o.redirected.Size()))
	}
	opened, err := os.Open(o.source.Name)
	if err != nil {
		return err
	}
	defer opened.Close()
	info, err := opened.Stat()
	if err != nil {
		return err
	}
	if info.Size() != o.info.Size() || !info.ModTime().Equal(o.info.ModTime()) {
		return fmt.Errorf("%s has changed since it was read; try again", words.Printable(o.source.Name))
	}
	return use(o.with(opened, info.Size()))
}

// with returns a source of the file's name and syntax.
func (o *original) with(content io.ReaderAt, size int64) grid.Source {
	source := o.source
	source.Reader = io.NewSectionReader(content, 0, size)
	source.At = content
	source.Size = size
	return source
}

func (o *original) withBytes(data []byte) grid.Source {
	return o.with(bytes.NewReader(data), int64(len(data)))
}
