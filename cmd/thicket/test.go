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
	if _, err := catalogWith(c.Flags.Catalog); err != nil { // once, and not for each test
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
		if !c.passes(script, problems) {
			verdict, failed = "FAIL", failed+1
		}
		_, _ = fmt.Fprintln(out.out, verdict, printable.Text(string(script)))
		_, _ = io.WriteString(out.err, problems.String())
	}
	summary := fmt.Sprintf("%s: %d passed, %d failed", counted(len(scripts), "test"), len(scripts)-failed, failed)
	if failed > 0 {
		return errors.New(summary)
	}
	_, err := fmt.Fprintln(out.out, summary)
	return err
}

func (c *testCmd) passes(script userPath, problems io.Writer) bool {
	tree, err := treeTestedBy(script)
	var d *dryRun
	if err == nil {
		d, err = newDryRun(c.Flags, tree, script)
	}
	if err != nil {
		_, _ = fmt.Fprintln(problems, err)
		return false
	}
	_ = d.play(func(frame) error { return nil })
	expects := false
	for _, cue := range d.script.cues {
		expects = expects || len(cue.expect.Items) > 0
	}
	if !expects {
		d.script.fail(d.script.Root, `the test expects nothing; add an "expect" under "@frames"`)
	}
	if len(d.script.problems) > 0 {
		_, _ = fmt.Fprintln(problems, d.script.located())
	}
	return d.script.failures == 0 && (!c.Strict || len(d.script.problems) == 0)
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
		case !entry.IsDir() && (strings.HasSuffix(name, ".test.json") || filepath.Ext(name) == ".json" && hasFrames(path)):
			found = append(found, path)
		}
		return err
	})
	if err == nil && len(found) == 0 {
		err = fmt.Errorf("%s has no tests, such as guard.test.json for guard.json", root)
	}
	return found, err
}

// treeTestedBy takes ever less of a script's name, since a tree's may have dots too.
func treeTestedBy(script userPath) (userPath, error) {
	folder, name := filepath.Split(string(script))
	for filepath.Ext(name) != "" {
		name = strings.TrimSuffix(name, filepath.Ext(name))
		for _, in := range []string{".", ".."} {
			tree := userPath(filepath.Join(folder, in, name+".json"))
			if _, err := os.Stat(string(tree)); err == nil && !strings.HasSuffix(name, ".test") && !hasFrames(tree) {
				return tree, nil
			}
		}
	}
	return "", fmt.Errorf("%s: there is no %s.json in its folder or the one above; a test is called after its tree", printable.Text(string(script)), printable.Text(name))
}
