package files

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

// maxVisited bounds a listing, which the app asks for often, in case the folder is a whole disk.
const maxVisited = 20_000

type entry struct {
	File string `json:"file"`
	// Stamp changes when the file does.
	Stamp string `json:"stamp"`
}

func (f folder) list() ([]entry, error) {
	f.listing.Lock()
	defer f.listing.Unlock()
	trees, isTree, visited := []entry{}, map[entry]bool{}, 0
	err := fs.WalkDir(f.root.FS(), ".", func(name string, d fs.DirEntry, err error) error {
		switch visited++; {
		case name == ".":
			return err
		case visited > maxVisited:
			return fs.SkipAll
		case d.IsDir() && (strings.HasPrefix(d.Name(), ".") || d.Name() == "node_modules"):
			return fs.SkipDir
		case path.Ext(name) != ".json":
			return nil
		}
		if info, err := f.root.Stat(name); err == nil && info.Mode().IsRegular() && checkName(name) == nil {
			e := entry{name, fmt.Sprint(info.ModTime().UnixNano(), "-", info.Size())}
			tree, known := f.isTree[e]
			if isTree[e] = tree || !known && f.mayBeTree(name); isTree[e] {
				trees = append(trees, e)
			}
		}
		return nil
	})
	f.isTree = isTree
	return trees, err
}

// mayBeTree leaves out catalogs, schemas and other JSON, but not a file that is too broken to tell.
func (f folder) mayBeTree(name string) bool {
	c, err := f.read(name)
	if err != nil || !json.Valid([]byte(c.Text)) {
		return true
	}
	var keys map[string]json.RawMessage
	_ = json.Unmarshal([]byte(c.Text), &keys) // what is not an object has no keys
	return keys["root"] != nil || keys["format"] != nil && keys["nodes"] == nil
}
