package suite

import (
	"context"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/parquet"
)

// A data set is a folder of Parquet parts, which are one suite.

// walkDataSet visits the files in and below a folder in the order of their names, by their paths within it.
func walkDataSet(folder string, visit func(file string, isPart bool) error) error {
	return fs.WalkDir(os.DirFS(folder), ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || file == "." {
			return err
		}
		// Spark and others keep markers, checksums and unfinished parts under such names.
		name := entry.Name()
		isHidden := name[0] == '.' || name[0] == '_' && !strings.Contains(name, "=")
		switch {
		case isHidden && entry.IsDir():
			return fs.SkipDir
		case isHidden || entry.IsDir():
			return nil
		}
		isPart, err := isParquetPart(filepath.Join(folder, file))
		if err != nil {
			return err
		}
		return visit(file, isPart)
	})
}

// isDataSet reports whether at least half the files of a folder are Parquet parts.
func isDataSet(folder string) bool {
	const manyOthers = 20 // more than the parts so far, which settles it without a walk through a whole repository
	parts, others := 0, 0
	// An error leaves the count short, and comes again when the folder is read.
	_ = walkDataSet(folder, func(_ string, isPart bool) error {
		if isPart {
			parts++
		} else {
			others++
		}
		if others > parts+manyOthers {
			return fs.SkipAll
		}
		return nil
	})
	return parts > 0 && parts >= others
}

func (r *reader) readDataSet(ctx context.Context, folder string, visit func(file) error) error {
	if !isDataSet(folder) {
		return fmt.Errorf("%s is a folder, but not one of Parquet parts; to read other files as one suite, name them, as in %s",
			words.Printable(folder), words.Printable(filepath.Join(folder, "*.csv")))
	}
	return walkDataSet(folder, func(part string, isPart bool) error {
		if !isPart {
			return nil
		}
		return r.readFile(ctx, filepath.Join(folder, part), partitionsOf(part), visit)
	})
}

// isParquetPart looks into a file that has another name, since Hive and Trino give their parts no extension.
func isParquetPart(path string) (bool, error) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false, err
	}
	if named := formatToRead(path); named != nil {
		return named.name == Parquet, nil
	}
	start, _, err := readStart(path)
	return parquet.Sniff(start), err
}

// partition is a column that a data set keeps in a folder's name, as in "os=linux/".
type partition struct{ name, text string }

func partitionsOf(part string) []partition {
	var partitions []partition
	folders := strings.Split(part, "/")
	for _, folder := range folders[:len(folders)-1] {
		if name, text, found := strings.Cut(folder, "="); found {
			partitions = append(partitions, partition{unescape(name), strings.TrimPrefix(unescape(text), "__HIVE_DEFAULT_PARTITION__")})
		}
	}
	return partitions
}

func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		text = plain
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

// withPartitions returns a part's grid with a column for each partition that it does not hold itself.
func withPartitions(g *grid.Grid, partitions []partition) *grid.Grid {
	for _, p := range partitions {
		if !slices.Contains(g.Header, p.name) {
			g = g.WithColumn(p.name, -1, func(string) string { return p.text })
		}
	}
	return g
}
