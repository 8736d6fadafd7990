package scenes_test

import (
	"bytes"
	"flag"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/thicket/thicket/demo/scenes"
)

var update = flag.Bool("update", false, "rewrite "+catalogFile)

const catalogFile = "catalog.json"

func TestTheCatalogFileIsCurrent(t *testing.T) {
	want, err := scenes.Catalog().File()
	if err == nil && *update {
		err = os.WriteFile(catalogFile, want, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(catalogFile); err != nil || !bytes.Equal(bytes.ReplaceAll(got, []byte("\r"), nil), want) {
		t.Errorf("%s is out of date: run this test with -update (%v)", catalogFile, err)
	}
}

func TestTreesComeFromTheGivenFolder(t *testing.T) {
	edited := func(old, replacement string) fs.FS {
		files := fstest.MapFS{}
		names, _ := fs.Glob(scenes.Files(), "*.json")
		for _, name := range names {
			data, _ := fs.ReadFile(scenes.Files(), name)
			files[name] = &fstest.MapFile{Data: bytes.ReplaceAll(data, []byte(old), []byte(replacement))}
		}
		return files
	}
	trees, err := scenes.LoadTrees(edited(`"LookAround", "name": "shut out"`, `"Idle"`))
	if err != nil {
		t.Fatal(err)
	}
	s := run(open(t, "stealth", scenes.Options{Trees: trees}), 1, scenes.Input{})
	if tree := s.Trees["patroller"]; tree.Node(tree.Len()-1).Type() != "Idle" {
		t.Error("the edit did not reach the scene")
	}
	_, err = scenes.LoadTrees(edited(`"Wounded"`, `"Wonded"`))
	if err == nil || !strings.Contains(err.Error(), "Wonded") {
		t.Errorf("a misspelt leaf gave %v", err)
	}
	broken := edited("", "").(fstest.MapFS)
	broken["boss.json"].Data = []byte("{")
	if _, err = scenes.LoadTrees(broken); err == nil || !strings.Contains(err.Error(), "boss.json") {
		t.Errorf("a broken file gave %v", err)
	}
}
