package session_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/internal/session"
	"github.com/thicket/thicket/demo/scenes"
	"github.com/thicket/thicket/ecs"
)

type sitting struct {
	*session.Session
	t *testing.T
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, options session.Options) sitting {
	t.Helper()
	s, err := session.Open(options)
	must(t, err)
	t.Cleanup(s.Close)
	return sitting{s, t}
}

func (s sitting) run(frames int) (hash string) {
	for range frames {
		s.Reload()
		s.Scene.Step(scenes.Input{})
	}
	return s.Scene.Hash()
}

func (s sitting) notices() (all string) {
	for _, notice := range s.Notices() {
		all += notice.Text + "\n"
	}
	return all
}

func (s sitting) said(want string) {
	s.t.Helper()
	if got := s.notices(); !strings.Contains(got, want) {
		s.t.Fatalf("the notices are %q, want %q", got, want)
	}
}

// edit saves a file as an editor does, and plays until the screen would show something.
func (s sitting) edit(file, text, want string) (shown string) {
	s.t.Helper()
	must(s.t, os.WriteFile(file+"~", []byte(text), 0o644))
	must(s.t, os.Rename(file+"~", file))
	for deadline := time.Now().Add(30 * time.Second); !strings.Contains(shown, want); s.Scene.Step(scenes.Input{}) {
		if shown = strings.Join(s.Reload(), "\n") + s.notices(); time.Now().After(deadline) {
			s.t.Fatalf("the screen shows %q, want %q", shown, want)
		}
	}
	return shown
}

func (s sitting) guardsDo(want string) {
	s.t.Helper()
	s.run(1)
	if entry, _ := components.Brain.First(s.Scene.World); s.Scene.Systems.Action(entry.Entity()) != want {
		s.t.Fatalf("a guard runs %q, want %s", s.Scene.Systems.Action(entry.Entity()), want)
	}
}

func TestQuickSave(t *testing.T) {
	file := filepath.Join(t.TempDir(), "new", "quick.save")
	s := open(t, session.Options{First: "guard", SaveFile: file})
	s.Load()
	s.said("nothing has been saved")
	s.Save()
	s.run(30)
	s.Save()
	s.said("Saved guard at frame 30")
	want := s.run(30)
	if !s.Start("stealth") || !s.Load() || s.run(30) != want {
		t.Fatalf("the load did not go back to the guards: %s", s.notices())
	}
	if entries, _ := os.ReadDir(filepath.Dir(file)); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}

	must(t, os.Truncate(file, 500))
	if s.Load() || s.run(30) != open(t, session.Options{First: "guard"}).run(90) {
		t.Error("a truncated save changed the scene")
	}
	s.said("cut short")

	must(t, os.WriteFile(file, []byte("a letter"), 0o644))
	s.Save()
	s.said("left alone")
	if text, _ := os.ReadFile(file); string(text) != "a letter" {
		t.Error("another file was overwritten")
	}
}

func TestTheDefaultSlot(t *testing.T) {
	for _, home := range []string{t.TempDir(), ""} {
		for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
			t.Setenv(name, home)
		}
		s, want := open(t, session.Options{}), "to memory"
		if home != "" {
			want = "to " + home
		}
		s.Save()
		if s.said(want); !s.Load() {
			t.Error(s.notices())
		}
	}
}

func TestTheFolderIsFilledOnlyIfEmpty(t *testing.T) {
	for _, name := range scenes.Names() {
		options := session.Options{First: name, Scene: scenes.Options{Agents: 50}}
		want := open(t, options).run(100)
		options.Trees = filepath.Join(t.TempDir(), "a", "b")
		s := open(t, options)
		s.said("Wrote the built-in trees")
		if again := open(t, options); s.run(100) != want || again.run(100) != want || again.notices() != "" || again.Reload() != nil {
			t.Errorf("%s does not run quietly from a folder as it does without: %v", name, again.Reload())
		}
	}
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "sentry.json"), []byte("{"), 0o644))
	_, err := session.Open(session.Options{Trees: dir})
	if entries, _ := os.ReadDir(dir); err == nil || !strings.Contains(err.Error(), "sentry.json:1") || len(entries) != 1 {
		t.Errorf("a folder of one broken file gave %v, and now holds %v", err, entries)
	}
}

func TestEditingTrees(t *testing.T) {
	dir := t.TempDir()
	s := open(t, session.Options{First: "guard", Trees: dir, SaveFile: filepath.Join(t.TempDir(), "quick.save")})
	guard := filepath.Join(dir, "guard.json")
	tree := func(leaf, alarm string) string {
		return `{"format": 1, "variables": {"alarm": {"type": "` + alarm + `", "world": true}}, "root": {"type": "` + leaf + `"}}`
	}
	s.guardsDo("Idle")
	s.Save()
	s.edit(guard, tree("Roam", "bool"), "Reloaded guard")
	s.guardsDo("Roam")
	s.edit(guard, tree("Idel", "bool"), "Idel")
	s.guardsDo("Roam")
	s.Start("guard")
	s.guardsDo("Roam")
	s.Load()
	s.said("changed since the save: guard")
	s.guardsDo("Roam")

	if shown := s.edit(guard, tree("Idle", "number"), "alarm"); strings.Contains(shown, "Reloaded") {
		t.Errorf("a refused tree was announced: %s", shown)
	}
	s.guardsDo("Roam")
	s.edit(filepath.Join(dir, "dog.json"), tree("Idle", "bool"), "Reloaded dog")
	if s.Start("stealth") {
		t.Error("a scene started with trees that disagree")
	}
	s.said("alarm")
	if s.edit(guard, tree("Idle", "bool"), "Reloaded guard"); s.Reload() != nil {
		t.Errorf("after mending: %v", s.Reload())
	}
	s.guardsDo("Idle")
	if s.Save(); !s.Load() || strings.Contains(s.notices(), "Restarted") {
		t.Error("a save after a swap does not load as it was")
	}

	for name, scene := range map[string]string{"sentry": "stealth", "soldier": "battle"} {
		s.edit(filepath.Join(dir, name+".json"), tree("Idle", "bool"), "Reloaded "+name)
		if !s.Start(scene) {
			t.Errorf("without the variables that the game sets: %s", s.notices())
		}
		s.run(2)
		s.Start("guard")
	}
}

type follower struct{ world *ecs.World }

func (f *follower) SetWorld(world *ecs.World) { f.world = world }
func (*follower) Sync() bool                  { return false }

func TestTheDebuggerFollowsTheScene(t *testing.T) {
	s, debugger := open(t, session.Options{SaveFile: filepath.Join(t.TempDir(), "quick.save")}), &follower{}
	s.Debugger = debugger
	s.Save()
	if !s.Start("guard") || debugger.world != s.Scene.Systems.World {
		t.Error("it did not follow to another scene")
	}
	if !s.Load() || debugger.world != s.Scene.Systems.World {
		t.Error("it did not follow a load")
	}
	if s.Sync() {
		t.Error("it cannot pause the game")
	}
}
