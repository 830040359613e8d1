package words

import (
	"bytes"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// EncodeLike undoes Decode: it writes UTF-8 in the encoding of a file that starts with some
// bytes, and with its byte order mark. A character that the encoding lacks is an error.
func EncodeLike(w io.Writer, start []byte, name string) (io.WriteCloser, error) {
	own := encoding.Nop
	switch {
	case bytes.HasPrefix(start, []byte("\xEF\xBB\xBF")):
		own = unicode.UTF8BOM
	case bytes.HasPrefix(start, []byte("\xFF\xFE")):
		own = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(start, []byte("\xFE\xFF")):
		own = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case name != "":
		var err error
		if own, err = htmlindex.Get(name); err != nil {
			return nil, err
		}
	}
	return transform.NewWriter(w, own.NewEncoder()), nil
}
