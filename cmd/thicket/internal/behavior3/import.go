// Package behavior3 converts the files of the Behavior3 editor into tree files and a catalog.
//
// As a rule, each node becomes one node. Wherever its meaning changes, a remark says so, both in the result and
// in the node's note. read.go parses, node.go walks the trees, and builtin.go, mapping.go, game.go and
// custom.go each convert one sort of node. A property that cannot be used is named in a warning, and costs only its node;
// a file whose structure is broken is refused.
package behavior3

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/internal/base/jsontree"
)

// CatalogFile is the name of the file that describes the project's own node types.
const CatalogFile = "catalog.json"

const (
	maxTrees    = 1000
	maxProblems = 50
	// maxExpansion bounds the bytes of nodes converted, which shared children can multiply.
	maxExpansion = 2 * jsontree.MaxSize
)

// Result is a converted project.
type Result struct {
	Trees []Tree
	// Files is the content of each tree's file and of [CatalogFile], by name.
	Files map[string][]byte
}

// Tree describes one converted tree.
type Tree struct {
	File  string
	Nodes int
	// Remarks says, a line each, what differs from Behavior3 or was left out.
	Remarks []string
}

type importer struct {
	*project
	mapping  Mapping
	targets  *bt.Catalog // of the mapping
	types    *customTypes
	expanded int
	problems []string
}

// Import converts one tree, a project or a .b3 file, which messages call name.
// What it returns passes [bt.Catalog.Check] without errors.
func Import(name string, r io.Reader, mapping Mapping) (*Result, error) {
	file, err := jsontree.Read(r)
	if syntax := new(jsontree.Error); errors.As(err, &syntax) {
		return nil, fmt.Errorf("%s:%w", name, err)
	} else if err != nil {
		return nil, err
	}
	im := &importer{project: &project{File: file, name: name}, mapping: mapping}
	if im.read(); len(im.problems) > 0 {
		return nil, im.refusal()
	}
	if err := mapping.checkUsed(im.project); err != nil {
		return nil, err
	}
	if im.types, err = newCustomTypes(im.project, mapping); err != nil {
		return nil, err
	}
	if im.targets, err = mapping.catalog(); err != nil {
		return nil, err
	}
	im.declareVariables()
	result, names := &Result{Files: map[string][]byte{}}, newFileNames()
	for _, t := range im.trees {
		t.stem = names.take(t.title)
	}
	for _, t := range im.trees {
		converted, content := im.convertTree(t)
		result.Trees, result.Files[converted.File] = append(result.Trees, converted), content
	}
	if len(im.problems) > 0 {
		return nil, im.refusal()
	}
	result.Files[CatalogFile] = mapping.withGame(im.types.catalog()).Format()
	if err := result.verify(); err != nil {
		return nil, fmt.Errorf("%s: the converted trees would not load:\n%w", name, err)
	}
	return result, nil
}

func (im *importer) fail(at *jsontree.Value, format string, args ...any) {
	if len(im.problems) == maxProblems {
		return
	}
	line, column := im.Position(at.KeyStart)
	problem := fmt.Sprintf("%s:%d:%d: %s", im.name, line, column, fmt.Sprintf(format, args...))
	if !slices.Contains(im.problems, problem) {
		im.problems = append(im.problems, problem)
	}
}

func (im *importer) refusal() error { return errors.New(strings.Join(im.problems, "\n")) }

// verify leaves what spans files, such as cycles of subtrees and the expanded size, to the loader.
func (r *Result) verify() error {
	files := fstest.MapFS{}
	for name, content := range r.Files {
		files[name] = &fstest.MapFile{Data: content}
	}
	catalog, err := leaves.Catalog().WithFile(files, CatalogFile)
	if err != nil {
		return err
	}
	for _, t := range r.Trees {
		if problems := errorsIn(catalog, files, t.File); len(problems) > 0 {
			return problems
		}
	}
	return nil
}
