package dryrun

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/thicket/thicket/internal/base/printable"
	"github.com/thicket/thicket/internal/jsonfile"
)

// Suffix ends the name of a test.
const Suffix = ".test.json"

// IsTest tells a test from the trees that it may lie among, whatever it is called.
func IsTest(folder fs.FS, name string) bool {
	f, err := jsonfile.Open(folder, name)
	return err == nil && f.Root.Get(framesKey) != nil && f.Root.Get("root") == nil
}

// TreeOf finds the tree that a test is called after, and returns its path from the test's folder.
// It takes ever less of the name, since a tree's may have dots too.
func TreeOf(test string, isTree func(relative string) bool) (string, error) {
	for path.Ext(test) != "" {
		test = strings.TrimSuffix(test, path.Ext(test))
		for _, tree := range []string{test + ".json", "../" + test + ".json"} {
			if !strings.HasSuffix(tree, Suffix) && isTree(tree) {
				return tree, nil
			}
		}
	}
	return "", fmt.Errorf("there is no %s.json in its folder or the one above; a test is called after its tree", printable.Text(test))
}

// Test plays the script, which must expect something.
func (r *Run) Test(show func(Frame)) {
	for range r.Frames() {
		show(r.Step())
	}
	for _, cue := range r.script.cues {
		if len(cue.expect.Items) > 0 {
			return
		}
	}
	r.script.Fail(r.script.Root, `the test expects nothing; add an "expect" under "@frames"`)
}
