package edit

import (
	"bufio"
	"errors"
	"io"
	"unicode/utf8"

	"github.com/tway/tway/internal/words"
)

// OpenText returns the file as UTF-8, and a writer that gives text the file's own
// encoding and byte order mark. Closing that leaves w open.
func (f File) OpenText(w io.Writer) (io.Reader, io.WriteCloser, error) {
	const longestMark = 3
	buffered := bufio.NewReader(f.Reader)
	start, err := buffered.Peek(longestMark)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, nil, err
	}
	out, err := words.EncodeLike(w, start, f.Encoding)
	if err != nil {
		return nil, nil, err
	}
	in, err := words.Decode(buffered, f.Encoding)
	return in, encoder{out, f}, err
}

// encoder explains the error of a character that the file's encoding lacks.
type encoder struct {
	io.WriteCloser
	file File
}

func (e encoder) Write(text []byte) (int, error) {
	n, err := e.WriteCloser.Write(text)
	var lacking interface{ Replacement() byte }
	if errors.As(err, &lacking) {
		character, _ := utf8.DecodeRune(text[n:])
		return n, Refuse("%s is in %s, which lacks the %s of a new cell", words.Printable(e.file.Name), e.file.Encoding, words.Quote(string(character)))
	}
	return n, err
}

// RewriteText passes the whole file through a change, which works on UTF-8.
func (f File) RewriteText(w io.Writer, change func(text []byte) ([]byte, error)) error {
	in, out, err := f.OpenText(w)
	if err != nil {
		return err
	}
	text, err := io.ReadAll(in)
	if err != nil {
		return err
	}
	if text, err = change(text); err != nil {
		return err
	}
	if _, err := out.Write(text); err != nil {
		return err
	}
	return out.Close()
}
