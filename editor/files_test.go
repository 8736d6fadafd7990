package editor_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"testing"

	"github.com/thicket/thicket/editor"
)

type object = map[string]any

type storedTree struct {
	Text, Version, Encoding, Unreadable string
	Mode                                int
}

func (e folderEditor) open(file string) (tree storedTree, status int) {
	trees := []storedTree{{}}
	if status = e.send("POST", "/api/read", object{"files": []string{file}}, &trees); trees[0].Unreadable != "" || trees[0].Version == "" {
		status = http.StatusUnprocessableEntity
	}
	return trees[0], status
}

func (e folderEditor) save(file, text, version string) int {
	return e.saveAll(object{"file": file, "text": text, "version": version})
}

func (e folderEditor) saveAll(changes ...object) int {
	return e.send("POST", "/api/save", object{"changes": changes}, nil)
}

type finding struct {
	File     string
	Problems []struct{ File, Pointer, Message string }
	Reached  []int
}

func (e folderEditor) check(file string, changes ...object) (findings []finding) {
	e.send("POST", "/api/check", object{"file": file, "changes": changes}, &findings)
	return findings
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
		"catalog.json": `{"format": 1, "nodes": []}`, "list.json": "[]", "a.test.json": `{"@frames": {}}`, ".git/c.json": idleTree, "notes.txt": idleTree,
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
		if e.saveAll(object{"file": "a.json", "text": "é", "version": tree.Version, "encoding": tree.Encoding}); tree.Text != "1" || e.onDisk("a.json") != after {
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
	problems := e.check("new.json", object{"file": "new.json", "text": caller("link")})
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

func caller(callee string) string {
	return `{"format": 1, "root": {"type": "Subtree", "params": {"tree": "` + callee + `"}}}`
}

func TestCheckLoadsEveryTreeAndRunsEveryTestWithTheChanges(t *testing.T) {
	e := editFolder(t, editor.Options{}, map[string]string{
		"main.json": caller("rest"), "rest.json": idleTree,
		"tests/main.test.json": `{"Idle": "R*", "@frames": {"1": {"expect": {"running": ["Idle"]}}}}`,
	})
	for _, c := range []struct {
		change object
		want   string
	}{
		{object{"file": "other.json", "text": idleTree}, `^\[\{tests/main.test.json \[\] \[0 1\]\}\]$`},
		{object{"file": "rest.json", "deleted": true}, `^\[\{main.json .*rest.*\{tests/main.test.json \[\{`},
		{object{"file": "rest.json", "text": `{"format": 1, "root": {"type": "Succeed", "name": "Idle"}}`}, `^\[\{tests/main.test.json .*/@frames/1/expect/running frame 1: expected`},
		{object{"file": "copy.json", "text": `{"format": 1, "name": "rest", "root": {"type": "Idle"}}`}, `^\[\{copy.json .*belongs to the tree in rest.json`},
		{object{"file": "other.json", "text": idleTree}, `^\[\{tests/main.test.json \[\] `},
	} {
		if got := fmt.Sprint(e.check("rest.json", c.change)); !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%v: got %s, want %s", c.change, got, c.want)
		}
	}
}

func TestASaveWritesAllItsFilesOrNone(t *testing.T) {
	e := editFolder(t, editor.Options{}, map[string]string{"a.json": "a", "b.json": "b", "locked.json": "c"})
	if err := os.Chmod(filepath.Join(e.dir, "locked.json"), 0o444); err != nil {
		t.Fatal(err)
	}
	change := func(file string, deleted bool) object {
		old, _ := e.open(file)
		return object{"file": file, "text": "new", "version": old.Version, "deleted": deleted}
	}
	for _, last := range []object{change("locked.json", false), change("locked.json", true), {"file": "locked.json", "version": "stale"}, {"file": "a.json/x.json"}} {
		if e.saveAll(change("a.json", false), change("b.json", true), last) == http.StatusOK || e.onDisk("a.json")+e.onDisk("b.json") != "ab" {
			t.Errorf("with %v, the others became %q and %q", last, e.onDisk("a.json"), e.onDisk("b.json"))
		}
	}
}

func TestWhatASaveReplacedComesBackByteForByteAfterARestart(t *testing.T) {
	first := map[string]string{"wide.json": "\xff\xfe1\x00", "boss/latin.json": "caf\xe9\x00"}
	e := editFolder(t, editor.Options{}, first)
	for file := range first {
		old, _ := e.open(file)
		e.saveAll(object{"file": file, "version": old.Version, "deleted": true})
	}
	restarted, err := editor.New(editor.Options{Dir: e.dir})
	if e.Editor = restarted; err != nil || len(e.listed()) > 0 {
		t.Fatal(err, e.listed())
	}
	defer restarted.Close()
	var versions []object
	e.send("GET", "/api/earlier", nil, &versions)
	for _, version := range versions {
		var change object
		e.send("POST", "/api/earlier", version, &change)
		change["file"], change["version"] = version["file"], ""
		e.saveAll(change)
	}
	for file, text := range first {
		if back, _ := e.open(file); e.onDisk(file) != text || back.Mode != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("%s came back as %q with the mode %o", file, e.onDisk(file), back.Mode)
		}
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
