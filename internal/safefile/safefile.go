// Package safefile writes a file whole or not at all.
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

// unfinished holds the temporary files being written, as keys.
var unfinished sync.Map

// Write gives write a temporary file beside path, and renames it to path if all
// went well and ctx has not ended.
func Write(ctx context.Context, path string, write func(w io.Writer) error) error {
	mode, existed := fs.FileMode(0o666), false
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() { // a device or pipe must not be replaced
			return writeTo(path, os.O_WRONLY, mode, write)
		}
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
		mode, existed = info.Mode().Perm(), true
	}
	temporary := filepath.Join(filepath.Dir(path), ".tway-"+rand.Text()[:10]+".tmp")
	unfinished.Store(temporary, true)
	defer unfinished.Delete(temporary)
	defer os.Remove(temporary)
	err := writeTo(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode, write)
	if err == nil && existed {
		err = os.Chmod(temporary, mode) // past the umask
	}
	if err == nil {
		err = ctx.Err()
	}
	if err == nil {
		return os.Rename(temporary, path)
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == temporary {
		return fmt.Errorf("cannot write %s: %w", path, failure.Err)
	}
	return err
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
		os.Remove(path.(string))
	}
}
