package safefile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// CheckFolder refuses a path that holds anything, since old files would be lost or be taken for new ones.
func CheckFolder(path string) error {
	entries, err := os.ReadDir(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0 {
		return nil
	}
	return fmt.Errorf("%s is in the way; name a folder that is new or empty", path)
}

// WriteFolder lets write add files to a temporary folder beside path, which becomes path if all went well and ctx has not ended.
func WriteFolder(ctx context.Context, path string, write func(add func(name, text string) error) error) error {
	const newFolderMode = 0o777 // before the umask
	if err := CheckFolder(path); err != nil {
		return err
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil { // it is new
		target = filepath.Clean(path)
	}
	temporary := temporaryBeside(target)
	if err := os.Mkdir(temporary, newFolderMode); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	unfinished.Store(temporary, true)
	defer unfinished.Delete(temporary)
	defer os.RemoveAll(temporary)

	err = write(func(name, text string) error {
		err := create(filepath.Join(temporary, name), nil, func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return err
		})
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", filepath.Join(path, name), errors.Unwrap(err))
		}
		return ctx.Err()
	})
	if err != nil {
		return err
	}
	return takePlace(temporary, target)
}

// takePlace renames a folder to a path that is free or an empty folder, whose permissions it then keeps.
func takePlace(folder, path string) error {
	if existing, err := os.Stat(path); err == nil && existing.IsDir() {
		if err := os.Chmod(folder, existing.Mode().Perm()); err != nil {
			return err
		}
		if err := os.Remove(path); err != nil { // as it does if a file has appeared there
			return fmt.Errorf("cannot replace the folder %s: %w; name a new one", path, errors.Unwrap(err))
		}
	}
	return os.Rename(folder, path)
}
