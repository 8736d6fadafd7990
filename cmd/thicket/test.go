package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/thicket/thicket/internal/base/printable"
	"github.com/thicket/thicket/internal/dryrun"
	"github.com/thicket/thicket/internal/jsonfile"
)

type testCmd struct {
	Paths  []userPath  `arg:"" name:"path" help:"Scripts, or folders that have them at any depth."`
	Flags  dryRunFlags `embed:""`
	Strict bool        `help:"Fail on warnings too."`
}

func (*testCmd) Help() string {
	return `A test is a script as for trace, with "@frames". Its name says which tree it is for: guard.test.json and guard.stun.test.json both test guard.json, in their folder or the one above.

    {"Patrol": "R*", "@frames": {
      "1": {"signal": ["hit"], "set": {"alarm": 2, "Health.HP": 20}},
      "2": {"expect": {"status": "running", "running": ["stunned"]}}}}

Example:

    thicket test trees --catalog trees/catalog.json`
}

func (c *testCmd) Validate() error { return c.Flags.validate() }

func (c *testCmd) Run(out *streams) error {
	options, err := c.Flags.options()
	if err != nil {
		return err
	}
	var scripts []userPath
	for _, path := range c.Paths {
		found, err := findTests(path)
		if err != nil {
			return err
		}
		scripts = append(scripts, found...)
	}
	failed := 0
	for _, script := range scripts {
		verdict, problems := "ok  ", new(strings.Builder)
		if !c.passes(options, script, problems) {
			verdict, failed = "FAIL", failed+1
		}
		_, _ = fmt.Fprintln(out.out, verdict, printable.Text(string(script)))
		_, _ = io.WriteString(out.err, problems.String())
	}
	summary := fmt.Sprintf("%s: %d passed, %d failed", printable.Count(len(scripts), "test"), len(scripts)-failed, failed)
	if failed > 0 {
		return errors.New(summary)
	}
	_, err = fmt.Fprintln(out.out, summary)
	return err
}

func (c *testCmd) passes(options dryrun.Options, script userPath, problems io.Writer) bool {
	tree, err := treeTestedBy(script)
	var run *dryrun.Run
	var file *jsonfile.File
	if err == nil {
		run, file, err = newDryRun(options, tree, script)
	}
	if err != nil {
		_, _ = fmt.Fprintln(problems, err)
		return false
	}
	if run.Test(func(dryrun.Frame) {}); len(file.Problems) > 0 {
		_, _ = fmt.Fprintln(problems, script.locate(file.Problems))
	}
	return file.Failures == 0 && (!c.Strict || len(file.Problems) == 0)
}

// findTests takes a file with "@frames" for one, whatever it is called, so that none is passed over in silence.
func findTests(root userPath) (found []userPath, err error) {
	info, err := os.Stat(string(root))
	if err != nil || !info.IsDir() {
		return []userPath{root}, err
	}
	err = fs.WalkDir(os.DirFS(string(root)), ".", func(name string, entry fs.DirEntry, err error) error {
		path := userPath(filepath.Join(string(root), name))
		switch {
		case err != nil || name == ".":
		case entry.Name()[0] == '.' || entry.Name() == "node_modules":
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir() && (strings.HasSuffix(name, dryrun.Suffix) || filepath.Ext(name) == ".json" && isTest(path)):
			found = append(found, path)
		}
		return err
	})
	if err == nil && len(found) == 0 {
		err = fmt.Errorf("%s has no tests, such as guard.test.json for guard.json", root)
	}
	return found, err
}

func treeTestedBy(script userPath) (userPath, error) {
	folder, name := filepath.Split(string(script))
	tree, err := dryrun.TreeOf(name, func(tree string) bool {
		_, err := os.Stat(filepath.Join(folder, tree))
		return err == nil && !isTest(userPath(filepath.Join(folder, tree)))
	})
	if err != nil {
		return "", fmt.Errorf("%s: %w", printable.Text(string(script)), err)
	}
	return userPath(filepath.Join(folder, tree)), nil
}
