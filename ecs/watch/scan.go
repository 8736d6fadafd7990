package watch

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/thicket/thicket/bt"
)

// snapshot is the folder at one moment. It does not change once it is published.
type snapshot struct {
	versions map[string]version // by the tree's name
	problems bt.Problems
	outdated chan struct{}
}

// version is a tree that loaded.
type version struct {
	tree    *bt.Tree
	file    string
	meaning [sha256.Size]byte
}

func newSnapshot() *snapshot {
	return &snapshot{versions: map[string]version{}, outdated: make(chan struct{})}
}

func (s *snapshot) names() []string { return slices.Sorted(maps.Keys(s.versions)) }

// report adds problems once each, although a broken subtree is found again through each of its callers.
func (s *snapshot) report(problems ...bt.Problem) {
	for _, p := range problems {
		if !slices.Contains(s.problems, p) {
			s.problems = append(s.problems, p)
		}
	}
}

// scan loads every file afresh: that is cheap, and needs no record of who calls whom.
func (f *Folder) scan(old *snapshot) *snapshot {
	next := newSnapshot()
	maps.Copy(next.versions, old.versions)
	entries, err := os.ReadDir(f.dir)
	if err != nil {
		next.report(bt.Problem{File: ".", Message: "cannot read the folder, so its trees stay as they were: " + err.Error()})
		return next
	}
	claims, broken := map[string][]version{}, map[string]bool{}
	for _, entry := range entries {
		file := entry.Name()
		if entry.IsDir() || !isTreeName(file) {
			continue
		}
		var problems bt.Problems
		if v, err := f.load(file); !errors.As(err, &problems) {
			claims[v.tree.Name()] = append(claims[v.tree.Name()], v)
		} else if !isOtherFile(f.files, file) {
			broken[file] = true
			next.report(problems...)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(claims)) {
		next.settle(name, claims[name], broken)
	}
	for _, name := range next.names() {
		if file := next.versions[name].file; claims[name] == nil && !broken[file] {
			message := fmt.Sprintf("no file holds the tree %q any more; its last version keeps running", name)
			next.report(bt.Problem{Tree: name, File: file, Message: message, Warning: true})
		}
	}
	return next
}

// settle gives a name to the file that is called after it, or else to the one that had it, or else to the first.
// A broken file keeps its claim, so that a stray copy does not take over while the original is half written.
func (s *snapshot) settle(name string, claims []version, broken map[string]bool) {
	old, owner := s.versions[name], claims[0].file
	for _, file := range []string{old.file, name + ".json"} {
		if broken[file] || slices.ContainsFunc(claims, func(v version) bool { return v.file == file }) {
			owner = file
		}
	}
	for _, v := range claims {
		if v.file != owner {
			message := fmt.Sprintf("the name %q belongs to the tree in %s, so this file is ignored", name, owner)
			s.report(bt.Problem{Tree: name, File: v.file, Message: message})
			continue
		}
		if v.meaning == old.meaning {
			v.tree = old.tree
		}
		s.versions[name] = v
	}
}

// load tells versions apart by their canonical text, subtrees included, or by their bytes if they have none.
func (f *Folder) load(file string) (version, error) {
	source := hashingFS{f.files, sha256.New()}
	tree, err := f.catalog.Load(source, file, f.variables...)
	if err != nil {
		return version{}, err
	}
	if files, err := f.catalog.Marshal(tree); err == nil {
		source.sum.Reset()
		for _, name := range slices.Sorted(maps.Keys(files)) {
			source.sum.Write(files[name])
		}
	}
	return version{tree, file, [sha256.Size]byte(source.sum.Sum(nil))}, nil
}
