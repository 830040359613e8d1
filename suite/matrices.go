package suite

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/matrix"
)

// A CI matrix is a suite, and also a model: its keys are parameters, and what it excludes are rules.

// ModelOptions guide the reading of a model.
type ModelOptions struct {
	Dialect model.Dialect
	// Group picks one of a file's CI matrices, by its number or its job's id. Other models have no use for it.
	Group string
}

// ReadModelFile reads a model in any syntax that package model knows, or a CI matrix as a model.
func ReadModelFile(path string, options ModelOptions) (*model.Model, error) {
	opened, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	return ReadModel(opened, path, options)
}

// ReadModel is ReadModelFile for a stream. Its name is for messages, and helps to tell its format.
func ReadModel(in io.Reader, name string, options ModelOptions) (*model.Model, error) {
	buffered := bufio.NewReaderSize(in, sniffSize)
	start, err := buffered.Peek(sniffSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	format := matrixFormatOf(name, start)
	if format == nil {
		return readModelText(buffered, name, start, options.Dialect)
	}
	r := newReader(Options{Format: format.name, Group: options.Group, Encoding: options.Dialect.Encoding, CaseSensitive: options.Dialect.CaseSensitive})
	return r.readMatrixModel(context.Background(), buffered, name)
}

// readModelText watches for a suite in the place of the model.
func readModelText(in io.Reader, name string, start []byte, dialect model.Dialect) (*model.Model, error) {
	if f := binaryFormatOf(start); f != nil {
		return nil, fmt.Errorf("%s is no model, but a file in the format %s; is this a suite?", words.Printable(name), f.name)
	}
	m, err := dialect.Read(in, name)
	if err != nil {
		return nil, err
	}
	// PICT takes a comma for the colon after a name, so each row of a table passes for a parameter.
	header, _, _ := bytes.Cut(start, []byte("\n"))
	if extensionOf(name) == ".csv" && !bytes.Contains(header, []byte(":")) {
		m.Warnings = append(m.Warnings, words.Printable(name)+" is read as a model, with a parameter on each line; is this a suite?")
	}
	return m, nil
}

// IsMatrixFile reports whether a file is of a format that holds CI matrices. It leaves a pipe unread, and so does not know.
func IsMatrixFile(path string) (isMatrix, known bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false, false
	}
	start, _, err := readStart(path)
	return matrixFormatOf(path, start) != nil, err == nil
}

// matrixFormatOf returns the format of CI matrices that claims a file, or nil.
func matrixFormatOf(path string, start []byte) *format {
	at := slices.IndexFunc(formats, func(f format) bool { return f.claims != nil && f.claims(path, start) })
	if at < 0 {
		return nil
	}
	return &formats[at]
}

func (r *reader) readMatrixModel(ctx context.Context, text io.Reader, name string) (*model.Model, error) {
	in := &input{}
	err := r.readCells(ctx, text, name, nil, func(f file) error {
		parts, leftOut := r.findParts(f)
		in.add(parts, leftOut, f.Warnings)
		return nil
	})
	if err != nil {
		return nil, err
	}
	groups, err := r.pickGroups(ctx, in)
	if err != nil {
		return nil, err
	}
	if len(groups) > 1 {
		return nil, remedy.Ask("%s has %d matrices, and a model is one of them:%s", words.Printable(name), len(groups), listGroups(groups)).
			With(remedy.Group.Set("JOB", "to choose one by its id or number"))
	}
	m := r.modelOfMatrices(groups[0].parts)
	chosen := groups[0].parts[0]
	m.Warnings = chosen.Warnings
	if chosen.Title != r.Group { // then a matrix that was left out may be the one that was meant
		m.Warnings = slices.Concat(in.warnings, m.Warnings)
	}
	return m, nil
}

func matricesOf(parts []*part) []*matrix.Matrix {
	var matrices []*matrix.Matrix
	for _, p := range parts {
		if p.Matrix != nil {
			matrices = append(matrices, p.Matrix)
		}
	}
	return matrices
}

// modelOfMatrices returns the model of the tables that are matrices, of which there must be one at least.
func (r *reader) modelOfMatrices(parts []*part) *model.Model {
	first := slices.IndexFunc(parts, func(p *part) bool { return p.Matrix != nil })
	m := matrix.Model(parts[first].File, matricesOf(parts), r.ignores)
	m.Dialect.CaseSensitive = r.CaseSensitive
	return m
}

func (r *reader) ignores(parameter string) bool {
	return r.lists(slices.Concat(r.Ignore, []string{r.ID, r.Result}), parameter)
}

// withMatricesOf returns the reader for tables that may be matrices. Those whose
// jobs do not tell the whole model bring it, unless the options pick the columns.
func (r *reader) withMatricesOf(parts []*part) (*reader, error) {
	matrices := matricesOf(parts)
	if !slices.ContainsFunc(matrices, (*matrix.Matrix).NeedsModel) || r.Model != nil || r.NoParameters || len(r.Columns) > 0 {
		return r, nil
	}
	for _, m := range matrices {
		for _, parameter := range m.Parameters {
			if r.ignores(parameter.Name) && m.Constrains(parameter.Name) {
				return nil, remedy.Ask("%s must stay a parameter of %s, since an exclude names it", words.Quote(parameter.Name), words.Quote(m.Name)).
					With(remedy.Columns.Set("NAMES", "to measure some keys alone, with no combination excluded"))
			}
		}
	}
	options := r.Options
	options.Model = r.modelOfMatrices(parts)
	return newReader(options), nil
}
