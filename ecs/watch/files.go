package watch

import (
	"hash"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/thicket/thicket/internal/base/jsontree"
)

// isTreeName leaves out editors' swap, lock and backup files, such as .guard.json.swp, .#guard.json and guard.json~.
func isTreeName(file string) bool {
	return filepath.Ext(file) == ".json" && !strings.ContainsAny(file[:1], ".#~")
}

// isOtherFile recognises what Catalog.File and Catalog.Schema write, and designers' tests, under any name.
func isOtherFile(fsys fs.FS, file string) bool {
	source, err := fsys.Open(file)
	if err != nil {
		return false
	}
	defer source.Close()
	parsed, err := jsontree.Read(source)
	if err != nil {
		return false
	}
	has := func(key string) bool { return parsed.Root.Get(key) != nil }
	return !has("root") && (has("format") && has("nodes") || has("$schema") && has("properties") || has("@frames"))
}

// hashingFS sums all that is read from it.
type hashingFS struct {
	fsys fs.FS
	sum  hash.Hash
}

func (h hashingFS) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(h.fsys, name) }

func (h hashingFS) Open(name string) (fs.File, error) {
	file, err := h.fsys.Open(name)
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
