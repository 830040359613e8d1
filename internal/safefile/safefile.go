// Package safefile writes a file or a folder whole or not at all.
package safefile

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// unfinished holds the temporary files and folders being written, as keys.
var unfinished sync.Map

// newFileMode is that of a new file, before the umask.
const newFileMode = 0o666

// Write gives write a temporary file beside path, and renames it to path if all
// went well and ctx has not ended. A file that is replaced keeps its permissions.
func Write(ctx context.Context, path string, write func(w io.Writer) error) error {
	existing, err := os.Stat(path)
	if err != nil {
		return replace(ctx, path, nil, write)
	}
	if !existing.Mode().IsRegular() { // a device or pipe must not be replaced
		return writeTo(path, os.O_WRONLY, newFileMode, write)
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return replace(ctx, target, existing, write)
}

// replace writes path by way of a temporary file. existing is nil if there is no such file yet.
func replace(ctx context.Context, path string, existing fs.FileInfo, write func(w io.Writer) error) error {
	temporary := temporaryBeside(path)
	unfinished.Store(temporary, true)
	defer unfinished.Delete(temporary)
	defer os.Remove(temporary)

	err := create(temporary, existing, write)
	// The user knows nothing of the temporary file, so the message names theirs.
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == temporary {
		return fmt.Errorf("cannot write %s: %w", path, failure.Err)
	}
	if err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}

func temporaryBeside(path string) string {
	return filepath.Join(filepath.Dir(path), ".tway-"+rand.Text()[:10]+".tmp")
}

// create writes a new file, with the permissions of like if that is not nil.
func create(path string, like fs.FileInfo, write func(w io.Writer) error) error {
	const flags = os.O_WRONLY | os.O_CREATE | os.O_EXCL
	if like == nil {
		return writeTo(path, flags, newFileMode, write)
	}
	mode := like.Mode().Perm()
	if err := writeTo(path, flags, mode, write); err != nil {
		return err
	}
	return os.Chmod(path, mode) // the umask may have taken some away
}

func writeTo(path string, flags int, mode fs.FileMode, write func(w io.Writer) error) error {
	file, err := os.OpenFile(path, flags, mode)
	if err != nil {
		return err
	}
	if err := write(file); err != nil {
		file.Close()
		return err
	}
	return file.Close()
}

// Abandon removes what is being written, for a process that is about to exit.
func Abandon() {
	for path := range unfinished.Range {
		os.RemoveAll(path.(string))
	}
}
