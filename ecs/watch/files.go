package watch

import (
	"errors"
	"hash"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/thicket/thicket/internal/jsontree"
)

// isTreeName leaves out editors' swap, lock and backup files, such as .guard.json.swp, .#guard.json and guard.json~.
func isTreeName(file string) bool {
	return filepath.Ext(file) == ".json" && !strings.ContainsAny(file[:1], ".#~")
}

// isCatalogOrSchema recognises what Catalog.File and Catalog.Schema write, under any name.
func isCatalogOrSchema(dir, file string) bool {
	source, err := openRegular(os.DirFS(dir), file)
	if err != nil {
		return false
	}
	defer source.Close()
	parsed, err := jsontree.Read(source)
	if err != nil {
		return false
	}
	has := func(key string) bool { return parsed.Root.Get(key) != nil }
	return !has("root") && (has("format") && has("nodes") || has("$schema") && has("properties"))
}

// openRegular refuses a named pipe, say, which would block the watcher for ever.
func openRegular(fsys fs.FS, name string) (fs.File, error) {
	if info, err := fs.Stat(fsys, name); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil, errors.New("this is not a regular file")
	}
	return fsys.Open(name)
}

// hashingFS sums all that is read from it.
type hashingFS struct {
	fsys fs.FS
	sum  hash.Hash
}

func (h hashingFS) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(h.fsys, name) }

func (h hashingFS) Open(name string) (fs.File, error) {
	file, err := openRegular(h.fsys, name)
	if err != nil {
		return nil, err
	}
	return hashingFile{file, h.sum}, nil
}

type hashingFile struct {
	fs.File
	sum hash.Hash
}

func (f hashingFile) Read(p []byte) (int, error) {
	n, err := f.File.Read(p)
	f.sum.Write(p[:n])
	return n, err
}
