package app

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/tway/tway/internal/words"
)

// suitesKey is the table that holds the suites.
const suitesKey = "suites"

// maxProjectSize is far more bytes than a project of ten thousand suites takes.
const maxProjectSize = 16 << 20

// projectFile is a project file as it is written. It is read from TOML's syntax tree,
// since decoding would lose the order of the suites, the lines, and the last 0 of 3.10.
type projectFile struct {
	path   string
	parser unstable.Parser
	suites []*ProjectSuite
	byName map[string]*ProjectSuite
	// shared are the settings above the first table, which are for every suite.
	shared []Setting
	// line is that of the offset counted, up to which the text has been looked through.
	line, counted int
}

func parseProjectFile(path string) (*projectFile, error) {
	text, err := readProjectText(path)
	if err != nil {
		return nil, err
	}
	return parseProject(path, text)
}

func readProjectText(path string) ([]byte, error) {
	opened, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	decoded, err := words.Decode(opened, "")
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.LimitReader(decoded, maxProjectSize+1))
	if len(text) > maxProjectSize {
		return nil, fmt.Errorf("%s is over %d MB", path, maxProjectSize>>20)
	}
	return text, err
}

func parseProject(path string, text []byte) (*projectFile, error) {
	// Only decoding finds a key that is given twice.
	if err := toml.Unmarshal(text, &struct{}{}); err != nil {
		return nil, describeTOMLError(path, err)
	}
	f := &projectFile{path: path, byName: map[string]*ProjectSuite{}, line: 1}
	f.parser.Reset(text)
	var table []string
	for f.parser.NextExpression() {
		var err error
		switch node := f.parser.Expression(); node.Kind {
		case unstable.Table:
			table = keyOf(node)
			err = f.openTable(table, f.placeOf(node))
		case unstable.ArrayTable:
			err = errNoSuchTable(f.placeOf(node), keyOf(node))
		default:
			err = f.addPair(table, node)
		}
		if err != nil {
			return nil, err
		}
	}
	return f, f.parser.Error()
}

func describeTOMLError(path string, err error) error {
	problem := strings.TrimPrefix(err.Error(), "toml: ")
	if syntax, found := errors.AsType[*toml.DecodeError](err); found {
		line, column := syntax.Position()
		return fmt.Errorf("%s:%d:%d: %s", path, line, column, problem)
	}
	return fmt.Errorf("%s: %s", path, problem)
}

func keyOf(node *unstable.Node) (parts []string) {
	for key := node.Key(); key.Next(); {
		parts = append(parts, string(key.Node().Data))
	}
	return parts
}

// placeOf must be given the nodes in their order.
func (f *projectFile) placeOf(node *unstable.Node) string {
	key := node.Key()
	key.Next()
	offset := int(key.Node().Raw.Offset)
	f.line += bytes.Count(f.parser.Data()[f.counted:offset], []byte("\n"))
	f.counted = offset
	return f.path + ":" + strconv.Itoa(f.line)
}

func errNoSuchTable(place string, key []string) error {
	return fmt.Errorf("%s: %s is no place for settings; give each suite a table such as [suites.checkout], with quotes around a name that has a dot",
		place, words.Quote(strings.Join(key, ".")))
}

func (f *projectFile) openTable(key []string, place string) error {
	if key[0] != suitesKey || len(key) > 2 {
		return errNoSuchTable(place, key)
	}
	if len(key) == 2 {
		f.suite(key[1])
	}
	return nil
}

// suite makes a suite when it is first named.
func (f *projectFile) suite(name string) *ProjectSuite {
	if f.byName[name] == nil {
		f.byName[name] = &ProjectSuite{Name: name}
		f.suites = append(f.suites, f.byName[name])
	}
	return f.byName[name]
}

func (f *projectFile) addPair(table []string, pair *unstable.Node) error {
	key, place := slices.Concat(table, keyOf(pair)), f.placeOf(pair)
	value := pair.Value()
	if value.Kind == unstable.InlineTable && key[0] == suitesKey && len(key) <= 2 {
		return f.addInlineTable(key, place, value)
	}
	values, isPlain := textsOf(value)
	setting := Setting{Key: key[len(key)-1], Values: values, Place: place}
	switch {
	case !isPlain:
		return fmt.Errorf(`%s: %s takes a value or a list of them, as in min = ["2=95"]`, place, words.Quote(setting.Key))
	case len(key) == 1:
		f.shared = append(f.shared, setting)
	case len(key) == 3 && key[0] == suitesKey:
		s := f.suite(key[1])
		s.Settings = append(s.Settings, setting)
	default:
		return errNoSuchTable(place, key[:len(key)-1])
	}
	return nil
}

func (f *projectFile) addInlineTable(key []string, place string, table *unstable.Node) error {
	err := f.openTable(key, place)
	for pairs := table.Children(); err == nil && pairs.Next(); {
		err = f.addPair(key, pairs.Node())
	}
	return err
}

// textsOf returns a value, or those of a list. They are not plain if one is a table or a further list.
func textsOf(value *unstable.Node) (texts []string, isPlain bool) {
	isScalar := func(node *unstable.Node) bool {
		return node.Kind != unstable.Array && node.Kind != unstable.InlineTable
	}
	if value.Kind != unstable.Array {
		return []string{string(value.Data)}, isScalar(value)
	}
	for items := value.Children(); items.Next(); {
		if !isScalar(items.Node()) {
			return nil, false
		}
		texts = append(texts, string(items.Node().Data))
	}
	return texts, true
}
