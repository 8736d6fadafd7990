package session

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/demo/scenes"
	"github.com/thicket/thicket/ecs/watch"
)

type liveTrees struct {
	folder    *watch.Folder
	announced []*bt.Tree
}

func (s *Session) watch(dir string) error {
	entries, err := os.ReadDir(dir)
	visible := func(entry fs.DirEntry) bool { return !strings.HasPrefix(entry.Name(), ".") }
	if errors.Is(err, fs.ErrNotExist) || err == nil && !slices.ContainsFunc(entries, visible) {
		if err := os.CopyFS(dir, scenes.Files()); err != nil { // which never overwrites
			return fmt.Errorf("cannot write the built-in trees to %s: %w", dir, err)
		}
		s.say("Wrote the built-in trees to %s", dir)
	}
	folder, err := watch.Open(dir, scenes.Catalog(), watch.Options{})
	if err != nil {
		return err
	}
	s.trees = &liveTrees{folder, folder.Trees()}
	return nil
}

// Reload swaps the trees whose files have changed into the scene, with a notice, and returns what is wrong with
// the folder now. Call it before every frame.
func (s *Session) Reload() (problems []string) {
	if s.trees == nil {
		return nil
	}
	folder, world := s.trees.folder, s.Scene.Systems.World
	changed, current := folder.Changed(), folder.Trees() // before Apply, so that no tree is announced a frame early
	refusal := folder.Apply(world)
	select {
	case <-changed: // Apply may have taken newer trees, which reloading these would undo
		current = s.trees.announced
	default:
	}
	var swapped []string
	for _, tree := range current {
		// A refusal does not list its trees, but reloading one that Apply took changes nothing.
		if !slices.Contains(s.trees.announced, tree) && (refusal == nil || world.Reload(tree) == nil) {
			swapped = append(swapped, tree.Name())
		}
	}
	if s.trees.announced = current; swapped != nil {
		s.say("Reloaded %s", strings.Join(swapped, ", "))
		s.faults = faults{} // those that the edit has not mended will be back
	}
	if refusal != nil {
		problems = strings.Split(refusal.Error(), "\n")
	}
	for _, problem := range folder.Problems() {
		problems = append(problems, problem.String())
	}
	return problems
}

// findTree takes the built-in tree for a file that the folder does not have, as one does that was filled before a scene was added.
func (s *Session) findTree(name string) (*bt.Tree, error) {
	tree, err := s.trees.folder.Tree(name)
	if _, missing := os.Stat(filepath.Join(s.options.Trees, name+".json")); err != nil && errors.Is(missing, fs.ErrNotExist) && len(s.trees.folder.Trees()) > 0 {
		return scenes.Catalog().Load(scenes.Files(), name+".json")
	}
	return tree, err
}
