//go:build !js

package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"

	"github.com/thicket/thicket/demo/scenes"
)

// treeCopy is the built-in trees in a temporary folder, for the editor to work on.
type treeCopy struct {
	dir     string
	written map[string]version
}

type version struct {
	text     string
	modified int64
}

func copyTrees() (c treeCopy, err error) {
	if c.dir, err = os.MkdirTemp("", "thicket-trees-"); err == nil {
		if err = os.CopyFS(c.dir, scenes.Files()); err == nil {
			c.written, err = c.read()
		}
	}
	if err != nil {
		return c, fmt.Errorf("cannot copy the built-in trees: %w", errors.Join(err, os.RemoveAll(c.dir)))
	}
	return c, nil
}

func (c treeCopy) read() (map[string]version, error) {
	folder, files := os.DirFS(c.dir), map[string]version{}
	return files, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if files[name] = (version{}); err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		text, err := fs.ReadFile(folder, name)
		files[name] = version{string(text), info.ModTime().UnixNano()}
		return err
	})
}

// removeUnlessChanged counts what it cannot read as a change.
func (c treeCopy) removeUnlessChanged() {
	if now, err := c.read(); err == nil && maps.Equal(now, c.written) {
		_ = os.RemoveAll(c.dir) // a copy left behind harms nothing
		return
	}
	fmt.Fprintf(os.Stderr, "Your edited trees are kept in %s. Name that folder with -trees to run them again.\n", c.dir)
}
