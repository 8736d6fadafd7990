package files

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"testing/fstest"

	"github.com/thicket/thicket/internal/dryrun"
)

// change is a file's unsaved state.
type change struct {
	content
	File    string `json:"file"`
	Deleted bool   `json:"deleted"`
	// Version is that of the file which it replaces, or "" if there should be none.
	Version string `json:"version"`
}

// overlay is the folder as it would be with some changes saved.
type overlay struct {
	folder  folder
	files   map[string]listed
	changes map[string]change
	// opened is the stamps of the files that have been asked for, if it is not nil.
	opened map[string]string
}

func (f folder) with(changes []change) (*overlay, error) {
	all, err := f.list()
	o := &overlay{folder: f, files: map[string]listed{}, changes: map[string]change{}}
	for _, l := range all {
		o.files[l.File] = l
	}
	for _, c := range changes {
		if o.changes[c.File] = c; c.Deleted {
			delete(o.files, c.File)
			continue
		}
		l := classify(c.File, c.Text, versionOf([]byte(c.Encoding+c.Text)))
		l.role = cmp.Or(l.role, treeRole) // one that is being edited
		o.files[c.File] = l
	}
	return o, err
}

func (o *overlay) Open(name string) (fs.File, error) {
	if o.opened != nil {
		o.opened[name] = o.files[name].Stamp
	}
	c, changed := o.changes[name]
	if !changed {
		return o.folder.open(name)
	}
	raw, err := c.bytes()
	if c.Deleted || err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: cmp.Or(err, fs.ErrNotExist)}
	}
	return fstest.MapFS{name: {Data: raw}}.Open(name)
}

// treeOf returns the file that a test is for.
func (o *overlay) treeOf(test string) (string, error) {
	tree, err := dryrun.TreeOf(path.Base(test), func(tree string) bool {
		tree = path.Join(path.Dir(test), tree)
		if o.opened != nil {
			o.opened[tree] = o.files[tree].Stamp
		}
		return o.files[tree].role == treeRole
	})
	return path.Join(path.Dir(test), tree), err
}

// holders returns, by folder and by tree's name, the file that a game takes that tree from: the one called after it, or else the first.
func (o *overlay) holders() map[string]string {
	holders := map[string]string{}
	for _, file := range slices.Sorted(maps.Keys(o.files)) {
		l := o.files[file]
		if key := path.Dir(file) + "/" + l.name; l.role == treeRole && (holders[key] == "" || path.Base(file) == l.name+".json") {
			holders[key] = file
		}
	}
	return holders
}
