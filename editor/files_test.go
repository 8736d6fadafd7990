package editor_test

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/thicket/thicket/editor"
)

type storedTree struct{ Text, Version string }

func (e folderEditor) open(file string) (tree storedTree, status int) {
	status = e.send("GET", "/api/tree?file="+url.QueryEscape(file), nil, &tree)
	return tree, status
}

func (e folderEditor) save(file, text, version string) int {
	return e.send("PUT", "/api/tree", map[string]string{"file": file, "text": text, "version": version}, nil)
}

func (e folderEditor) onDisk(file string) string {
	text, _ := os.ReadFile(filepath.Join(e.dir, file))
	return string(text)
}

func (e folderEditor) link(name, target string) {
	if err := os.Symlink(target, filepath.Join(e.dir, name)); err != nil {
		e.t.Skip(err)
	}
}

func (e folderEditor) listed() (files []string) {
	var entries []struct{ File string }
	e.send("GET", "/api/trees", nil, &entries)
	for _, entry := range entries {
		files = append(files, entry.File)
	}
	return files
}

func TestListsTreesAndDraftsButNotOtherJSON(t *testing.T) {
	e := editFolder(t, editor.Options{}, map[string]string{
		"a.json": idleTree, "boss/b.json": idleTree, "broken.json": "{", "draft.json": `{"format": 1}`,
		"catalog.json": `{"format": 1, "nodes": []}`, "list.json": "[]", ".git/c.json": idleTree, "notes.txt": idleTree,
	})
	for range 2 {
		if got, want := e.listed(), []string{"a.json", "boss/b.json", "broken.json", "draft.json"}; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSaveReplacesOnlyTheVersionThatItNames(t *testing.T) {
	e := editFolder(t, editor.Options{}, map[string]string{"a.json": idleTree})
	first, _ := e.open("a.json")
	before, _ := os.Stat(filepath.Join(e.dir, "a.json"))
	got := []int{
		e.save("a.json", "as new", ""), e.save("a.json", "mine", first.Version), e.save("a.json", "stale", first.Version),
		e.save("gone.json", "deleted", first.Version), e.save("boss/new.json", "new", ""),
	}
	if want := []int{409, 200, 409, 409, 200}; !slices.Equal(got, want) || e.onDisk("a.json") != "mine" || e.onDisk("boss/new.json") != "new" {
		t.Errorf("got %v and %q, want %v", got, e.onDisk("a.json"), want)
	}
	after, _ := os.Stat(filepath.Join(e.dir, "a.json"))
	if os.SameFile(before, after) || before.Mode() != after.Mode() {
		t.Errorf("the file was written in place, or its mode went from %v to %v", before.Mode(), after.Mode())
	}
	if entries, _ := os.ReadDir(e.dir); len(entries) != 2 {
		t.Errorf("left behind: %v", entries)
	}
}

func TestSaveKeepsTheEncoding(t *testing.T) {
	for before, after := range map[string]string{
		"1": "é", "\xef\xbb\xbf1": "\xef\xbb\xbfé", "\xff\xfe1\x00": "\xff\xfe\xe9\x00", "\xfe\xff\x001": "\xfe\xff\x00\xe9",
	} {
		e := editFolder(t, editor.Options{}, map[string]string{"a.json": before})
		tree, _ := e.open("a.json")
		if e.save("a.json", "é", tree.Version); tree.Text != "1" || e.onDisk("a.json") != after {
			t.Errorf("%q was read as %q and saved as %q", before, tree.Text, e.onDisk("a.json"))
		}
	}
	if _, status := editFolder(t, editor.Options{}, map[string]string{"a.json": "caf\xe9"}).open("a.json"); status != http.StatusUnprocessableEntity {
		t.Errorf("Latin-1, which a save would damage: status %d", status)
	}
}

func TestFilesStayInsideTheFolder(t *testing.T) {
	e := editFolder(t, editor.Options{}, map[string]string{"../outside.json": idleTree, "main.go": "package main", ".hidden.json": "{}"})
	e.link("link.json", "../outside.json")
	e.link("dangling.json", "../made.json")
	e.link("up", "..")
	for _, file := range []string{"../outside.json", "link.json", "dangling.json", "up/outside.json", "up/made.json", "main.go", ".hidden.json", filepath.Join(e.dir, "../made.json")} {
		if _, status := e.open(file); status == http.StatusOK || e.save(file, "changed", "") == http.StatusOK {
			t.Errorf("%s was read or written", file)
		}
	}
	var problems []struct{ Message string }
	e.send("POST", "/api/check", map[string]string{"file": "link.json"}, &problems)
	if len(problems) != 1 || len(e.listed()) > 0 || e.onDisk("../outside.json") != idleTree || e.onDisk("../made.json") != "" {
		t.Errorf("something outside was checked, listed or written: %v, %q", problems, e.listed())
	}
}

func TestSaveWritesThroughALinkInsideTheFolder(t *testing.T) {
	e := editFolder(t, editor.Options{}, map[string]string{"shared/a.json": idleTree, "boss/other.json": idleTree})
	e.link("boss/a.json", "../shared/a.json")
	tree, _ := e.open("boss/a.json")
	if status := e.save("boss/a.json", "new", tree.Version); e.onDisk("shared/a.json") != "new" {
		t.Errorf("status %d, and the link's target holds %q", status, e.onDisk("shared/a.json"))
	}
}

func TestCheckSeesDraftsOverTheFolder(t *testing.T) {
	e := editFolder(t, editor.Options{}, map[string]string{"saved.json": idleTree, "edited.json": idleTree})
	var problems []struct{ File, Pointer, Message string }
	e.send("POST", "/api/check", map[string]any{"file": "new.json", "drafts": map[string]string{
		"new.json": `{"format": 1, "root": {"type": "Parallel", "children": [
			{"type": "Subtree", "params": {"tree": "saved"}}, {"type": "Subtree", "params": {"tree": "edited"}}]}}`,
		"edited.json": `{"format": 1, "root": {"type": "Wait", "params": {"duration": "soon"}}}`,
	}}, &problems)
	if len(problems) != 1 || problems[0].File != "edited.json" || problems[0].Pointer != "/root/params/duration" || !strings.Contains(problems[0].Message, "soon") {
		t.Errorf("got %+v", problems)
	}
}

func TestTheEditorFollowsItsPathToAnotherFolder(t *testing.T) {
	e := editFolder(t, editor.Options{}, map[string]string{"old.json": idleTree})
	e.listed()
	if err := os.Rename(e.dir, e.dir+".bak"); err != nil {
		t.Fatal(err)
	}
	if status := e.save("new.json", idleTree, ""); status != http.StatusServiceUnavailable {
		t.Errorf("saving without a folder answers %d", status)
	}
	if err := os.Mkdir(e.dir, 0o755); err != nil {
		t.Fatal(err)
	}
	e.save("new.json", idleTree, "")
	if got := e.listed(); !slices.Equal(got, []string{"new.json"}) || e.onDisk("new.json") != idleTree {
		t.Errorf("the list is %q, and the file holds %q", got, e.onDisk("new.json"))
	}
	_ = e.Close()
	if _, status := e.open("new.json"); status == http.StatusOK {
		t.Error("a closed editor still reads")
	}
}
