package safefile

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestFailureLeavesTheOldFileAndNothingElse(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "out.csv")
	write := func(ctx context.Context, text string, then func() error) error {
		return Write(ctx, path, func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return errors.Join(err, then())
		})
	}
	if err := write(t.Context(), "old", func() error { return nil }); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	failed := write(ctx, "new", func() error { return io.ErrShortWrite })
	interrupted := write(ctx, "new", func() error { cancel(); return nil })
	data, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(folder)
	if !errors.Is(failed, io.ErrShortWrite) || !errors.Is(interrupted, context.Canceled) || string(data) != "old" || len(entries) != 1 {
		t.Errorf("%v, %v; the file holds %q among %v", failed, interrupted, data, entries)
	}
}
