//go:build !js

package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"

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
	entries, err := os.ReadDir(c.dir)
	if err != nil {
		return nil, err
	}
	files := map[string]version{}
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil {
			return nil, err
		}
		text, err := os.ReadFile(filepath.Join(c.dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		files[entry.Name()] = version{string(text), info.ModTime().UnixNano()}
	}
	return files, nil
}

// removeUnlessChanged counts what it cannot read, such as a new subfolder, as a change.
func (c treeCopy) removeUnlessChanged() {
	if now, err := c.read(); err == nil && maps.Equal(now, c.written) {
		_ = os.RemoveAll(c.dir) // a copy left behind harms nothing
		return
	}
	fmt.Fprintf(os.Stderr, "Your edited trees are kept in %s. Name that folder with -trees to run them again.\n", c.dir)
}
