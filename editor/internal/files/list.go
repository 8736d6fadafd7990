package files

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// maxVisited bounds a listing, which the app asks for often, in case the folder is a whole disk.
const maxVisited = 20_000

type entry struct {
	File string `json:"file"`
	// Stamp changes when the file does.
	Stamp string `json:"stamp"`
	// Uses is the files of its subtrees, or of the tree that it is a kind of.
	Uses []string `json:"uses"`

	name string // of its tree
}

func (f folder) list() ([]entry, error) {
	f.listing.Lock()
	defer f.listing.Unlock()
	trees, known, visited := []entry{}, map[[2]string]*entry{}, 0
	err := fs.WalkDir(f.root.FS(), ".", func(name string, d fs.DirEntry, err error) error {
		switch visited++; {
		case name == ".":
			return err
		case visited > maxVisited:
			return fs.SkipAll
		case d.IsDir() && unlisted(d.Name()):
			return fs.SkipDir
		case path.Ext(name) != ".json":
			return nil
		}
		if info, err := f.root.Stat(name); err == nil && info.Mode().IsRegular() && checkName(name) == nil {
			key := [2]string{name, fmt.Sprint(info.ModTime().UnixNano(), "-", info.Size())}
			e, seen := f.known[key]
			if !seen {
				e = f.readEntry(name, key[1])
			}
			if known[key] = e; e != nil {
				trees = append(trees, *e)
			}
		}
		return nil
	})
	f.known = known
	return trees, err
}

func unlisted(folder string) bool { return strings.HasPrefix(folder, ".") || folder == "node_modules" }

// readEntry returns nil for catalogs, schemas and other JSON, but not for a file that is too broken to tell.
func (f folder) readEntry(name, stamp string) *entry {
	e := &entry{File: name, Stamp: stamp, name: strings.TrimSuffix(path.Base(name), ".json")}
	c, err := f.read(name)
	if err != nil || !json.Valid([]byte(c.Text)) {
		return e
	}
	var keys map[string]json.RawMessage
	_ = json.Unmarshal([]byte(c.Text), &keys) // what is not an object has no keys
	if keys["root"] == nil && (keys["format"] == nil || keys["nodes"] != nil) {
		return nil
	}
	_ = json.Unmarshal(keys["name"], &e.name) // or else it is the file's
	e.Uses = usedBy(name, c.Text)
	return e
}

type node struct {
	Type     string
	Params   struct{ Tree string }
	Children []node
}

func usedBy(file, text string) (files []string) {
	var tree struct {
		KindOf string
		Root   node
	}
	_ = json.Unmarshal([]byte(text), &tree) // which passes over what has the wrong type
	use := func(name string) {
		if used := path.Join(path.Dir(file), name+".json"); name != "" && !slices.Contains(files, used) {
			files = append(files, used)
		}
	}
	use(tree.KindOf)
	for nodes := []node{tree.Root}; len(nodes) > 0; nodes = append(nodes[1:], nodes[0].Children...) {
		if nodes[0].Type == "Subtree" {
			use(nodes[0].Params.Tree)
		}
	}
	return files
}
