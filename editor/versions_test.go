package editor_test

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/watch"
	"github.com/thicket/thicket/editor"
)

func treeWith(root string) string { return `{"format": 1, "root": ` + root + `}` }

func TestThePageIsToldWhichVersionRunsAndWhyNotTheSavedOne(t *testing.T) {
	ai := ecs.NewWorld(donburi.NewWorld(), ecs.Options{})
	defer ai.Close()
	e := editFolder(t, editor.Options{World: ai}, map[string]string{
		"guard.json": treeWith(`{"type": "Subtree", "params": {"tree": "rest"}}`), "rest.json": treeWith(`{"type": "Idle"}`),
	})
	folder, err := watch.Open(e.dir, leaves.Catalog(), watch.Options{Quiet: time.Hour})
	if err != nil {
		t.Fatal(err)
	}
	defer folder.Close()
	tree, _ := folder.Tree("guard")
	components.Brain.SetValue(ai.Entry(ai.Donburi().Create(components.Brain)), components.NewBrain(tree))
	for _, c := range []struct {
		root, refusal string
		applied, runs bool
	}{
		{`{"type": "Idle"}`, "", true, true},
		{`{"type": "Wait", "params": {"duration": "-1s"}}`, "below the minimum", true, false},
		{`{"type": "Chase"}`, "needs the component", true, false},
		{`{"type": "Succeed"}`, "", true, true},
		{`{"type": "Idle", "name": "not yet"}`, "", false, false},
	} {
		ai.Tick(time.Second)
		if err := os.WriteFile(filepath.Join(e.dir, "rest.json"), []byte(treeWith(c.root)), 0o600); err != nil {
			t.Fatal(err)
		}
		if c.applied {
			folder.Refresh()
			_ = folder.Apply(ai)
		}
		answer := make(chan string, 1)
		go func() { answer <- askLive(e.Editor, "versions", "{}") }()
		for ; len(answer) == 0; runtime.Gosched() {
			e.Sync()
		}
		var got []struct{ File, Running, Saved, Refusal string }
		if err := json.Unmarshal([]byte(<-answer), &got); err != nil {
			t.Fatal(err)
		}
		if v := got[0]; v.File != "guard.json" || (v.Running == v.Saved) != c.runs || !strings.Contains(v.Refusal, c.refusal) || (v.Refusal == "") != (c.refusal == "") {
			t.Errorf("with %s: %+v", c.root, v)
		}
	}
}

func TestNamesThatCannotBeSavedAreRefusedBeforehand(t *testing.T) {
	e := editFolder(t, editor.Options{}, map[string]string{"dog.json": "{}", "catalog.json": `{"format": 1, "nodes": []}`})
	for name, vacant := range map[string]bool{
		"cat.json": true, "new/cat.json": true, "고양이.json": true, "catalog.json": false, "dog.json/x.json": false, "node_modules/x.json": false,
		strings.Repeat("x", 251) + ".json": false, "con.json": false, "a:b.json": false, ".x.json": false,
	} {
		if status := e.send("POST", "/api/vacant", map[string]string{"file": name}, nil); (status == http.StatusOK) != vacant {
			t.Errorf("%s: status %d", name, status)
		}
	}
}
