package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/base/printable"
)

type checkCmd struct {
	Files   []userPath `arg:"" name:"file" help:"Tree files. The catalog and tests are skipped if they are among them."`
	Catalog userPath   `placeholder:"FILE" help:"A catalog file with the game's own node types."`
	Strict  bool       `help:"Fail on warnings too."`
}

func (*checkCmd) Help() string {
	return `Prints every problem on standard error, with its file, line, column and node. Warnings, such as of a child that can never run, fail only with --strict.

Example:

    thicket check --catalog trees/catalog.json trees/*.json`
}

func (c *checkCmd) Run(out *streams) error {
	catalog, err := catalogWith(c.Catalog)
	if err != nil {
		return err
	}
	var files, failures, warnings int
	seen := map[bt.Problem]bool{}
	for _, file := range c.Files {
		if file.sameFile(c.Catalog) || isTest(file) {
			continue
		}
		files++
		for _, p := range file.locate(catalog.Check(file.split())) {
			key := identity(p)
			if seen[key] {
				continue
			}
			seen[key] = true
			fmt.Fprintln(out.err, p)
			if p.Warning {
				warnings++
			} else {
				failures++
			}
		}
	}
	summary := fmt.Sprintf("checked %s: %s, %s", printable.Count(files, "file"), printable.Count(failures, "error"), printable.Count(warnings, "warning"))
	switch {
	case files == 0:
		return errors.New("there is nothing to check: no file given is a tree")
	case failures > 0 || c.Strict && warnings > 0:
		return errors.New(summary)
	}
	_, err = fmt.Fprintln(out.out, summary)
	return err
}

// identity is the same for a problem however it was reached: a subtree is checked with each of its callers.
func identity(p bt.Problem) bt.Problem {
	if absolute, err := filepath.Abs(p.File); err == nil {
		p.File = absolute
	}
	p.Tree = ""
	return p
}
