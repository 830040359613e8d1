package grid

import (
	"bytes"
	"fmt"
	"io"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/remedy"
)

// Source is a file to be read, with what the user said about its syntax.
type Source struct {
	Name   string
	Reader io.Reader
	// At reads the same bytes at any place. It is nil, and Size is 0, for a pipe.
	At   io.ReaderAt
	Size int64

	Encoding  string // of text with no byte order mark; UTF-8 if empty
	Separator byte   // of delimited text; found out if 0
	Raw       bool   // keeps the apostrophe before a formula
	Sheet     string // the only sheet to read, if set
	// CaseSensitive applies to a model that the file brings.
	CaseSensitive bool
	// Typed asks a format with types for Grid.Stored.
	Typed bool

	// Expected, if set, reports whether a name is that of a column known to exist.
	Expected func(name string) bool
	// Drain is for the grid of a format that can be read a piece at a time.
	Drain func(*Grid) error
}

// File is what a reader found.
type File struct {
	Grids []*Grid
	// Cases are those of a test run, which become grids once all its files are read.
	Cases []Case
	// Configs are Kconfig files, which likewise become a grid together.
	Configs  []*Config
	Warnings []string
}

// MaxDocumentSize is the size in bytes of the largest file that is read whole.
const MaxDocumentSize = 1 << 30

// Bytes returns the whole file.
func (s Source) Bytes() ([]byte, error) { return s.readAll(s.Reader) }

// Text returns the whole file as UTF-8.
func (s Source) Text() ([]byte, error) {
	decoded, err := words.Decode(s.Reader, s.Encoding)
	if err != nil {
		return nil, err
	}
	data, err := s.readAll(decoded)
	if err != nil {
		return nil, err
	}
	if at := words.FirstNonText(data); at >= 0 {
		return nil, Origin{File: s.Name}.NotUTF8(1 + bytes.Count(data[:at], []byte{'\n'}))
	}
	return data, nil
}

func (s Source) readAll(r io.Reader) ([]byte, error) {
	tooLarge := fmt.Errorf("%s is over %d GB; save it as a CSV or Parquet file, which may be larger", words.Printable(s.Name), MaxDocumentSize>>30)
	if s.Size > MaxDocumentSize {
		return nil, tooLarge
	}
	var data bytes.Buffer
	data.Grow(int(s.Size) + bytes.MinRead)
	_, err := data.ReadFrom(io.LimitReader(r, MaxDocumentSize+1))
	if data.Len() > MaxDocumentSize {
		return nil, tooLarge
	}
	return data.Bytes(), err
}

// NotUTF8 is the error of bytes that are not text in the expected encoding.
func (o Origin) NotUTF8(line int) error {
	return remedy.Ask("%s: %s", o.Place(line), words.NotUTF8).With(words.LikelyEncoding())
}
