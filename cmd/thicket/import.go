package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/thicket/thicket/cmd/thicket/internal/behavior3"
	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/base/printable"
)

type importCmd struct {
	File    string   `arg:"" help:"A Behavior3 tree, project or .b3 file."`
	Output  string   `short:"o" required:"" placeholder:"DIR" help:"The folder for the trees and catalog.json. It is created if need be."`
	Map     []string `sep:"none" placeholder:"OLD=NEW" help:"Turn one of the project's composites or decorators into a built-in one or one of the game's, such as select=Selector. Repeatable."`
	Catalog userPath `placeholder:"FILE" help:"The game's catalog file, for its own composites and decorators."`
	Force   bool     `help:"Replace files that exist."`
}

// Run converts everything before it writes anything, so that a refusal leaves no trace.
func (c *importCmd) Run(out *streams) error {
	game, err := c.gameCatalog()
	if err != nil {
		return err
	}
	mapping, err := behavior3.ParseMapping(c.Map, game)
	if err != nil {
		return usageError{err}
	}
	source, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	result, err := behavior3.Import(c.File, source, mapping)
	if err != nil {
		return err
	}
	names := slices.Sorted(maps.Keys(result.Files))
	if err := c.checkTargets(names); err != nil {
		return err
	}
	if err := c.write(names, result.Files); err != nil {
		return err
	}
	for _, tree := range result.Trees {
		path := filepath.Join(c.Output, tree.File)
		_, _ = fmt.Fprintf(out.out, "%s: %s\n", path, printable.Count(tree.Nodes, "node"))
		for _, remark := range tree.Remarks {
			_, _ = fmt.Fprintf(out.err, "%s: note: %s\n", path, remark)
		}
	}
	_, err = fmt.Fprintf(out.out, "%s: the project's own node types\n", filepath.Join(c.Output, behavior3.CatalogFile))
	return err
}

// gameCatalog returns nil if none is given.
func (c *importCmd) gameCatalog() (*jsontree.Value, error) {
	if _, err := catalogWith(c.Catalog); err != nil || c.Catalog == "" {
		return nil, err
	}
	f, err := openInput(c.Catalog)
	if err != nil {
		return nil, err
	}
	return f.Root, nil
}

func (c *importCmd) checkTargets(names []string) error {
	source, err := os.Stat(c.File)
	if err != nil {
		return err
	}
	var existing []string
	for _, name := range names {
		path := filepath.Join(c.Output, name)
		switch info, err := os.Lstat(path); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case info.IsDir():
			return fmt.Errorf("%s is a folder; nothing was written", path)
		case c.Catalog.sameFile(userPath(path)):
			return fmt.Errorf("%s is the game's catalog; choose another folder", path)
		case os.SameFile(info, source):
			return fmt.Errorf("%s is the file being imported; choose another folder", path)
		default:
			existing = append(existing, path)
		}
	}
	if len(existing) > 0 && !c.Force {
		return fmt.Errorf("nothing was written; use --force to replace %s", strings.Join(existing, ", "))
	}
	return nil
}

// write moves the files into place only once all are written, so that a full disk damages none.
func (c *importCmd) write(names []string, files map[string][]byte) error {
	if err := os.MkdirAll(c.Output, 0o777); err != nil {
		return err
	}
	staging, err := os.MkdirTemp(c.Output, ".import-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(staging) }()
	for _, name := range names {
		if err := os.WriteFile(filepath.Join(staging, name), files[name], 0o666); err != nil {
			return err
		}
	}
	// Unlike os.Rename, a root's can replace a file on Windows while a watching game reads it.
	root, err := os.OpenRoot(c.Output)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, name := range names {
		if err := root.Rename(filepath.Join(filepath.Base(staging), name), name); err != nil {
			return err
		}
	}
	return nil
}
