// Command outside is a small headless game that uses Thicket as a dependency, and fails if any part of that does not work.
// It changes its folder of trees, so .ci/outside-install runs a copy, to which it first adds Thicket with go get.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/thicket/thicket/ecs/watch"
	"github.com/thicket/thicket/editor"
)

const patience = 20 * time.Second

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
	fmt.Println("The guard chased, was saved and loaded, debugged and reloaded.")
}

func run() error {
	folder, err := watch.Open("trees", catalog, watch.Options{})
	if err != nil {
		return err
	}
	defer folder.Close()
	tree, err := folder.Tree("guard")
	if err != nil {
		return err
	}
	g := newGame(0)
	defer g.ai.Close()
	g.start(tree)
	g.ai.Step(step)
	if at := places.Get(g.guard); g.doing() != "Chase" || at.X <= 0 {
		return fmt.Errorf("the guard should be chasing, but does %q at %v", g.doing(), at)
	}
	return errors.Join(saveMidAction(g, folder), debug(g), reload(g, folder), writeCatalog())
}

// saveMidAction loads a half-tied bandage into a new world, which must then keep step with the old one.
func saveMidAction(g *game, folder *watch.Folder) error {
	health.SetValue(g.guard, 10)
	g.ai.Step(step)
	g.ai.Step(step)
	if g.doing() != "Bandage" {
		return fmt.Errorf("the hurt guard does %q", g.doing())
	}
	loaded := newGame(3)
	defer loaded.ai.Close()
	var file bytes.Buffer
	if err := errors.Join(g.save(&file), loaded.load(&file, folder.Trees())); err != nil {
		return err
	}
	for frame := range 10 {
		g.ai.Step(step)
		loaded.ai.Step(step)
		if g.records() != loaded.records() {
			return fmt.Errorf("%d frames after the load: %v, not %v", frame+1, loaded.records(), g.records())
		}
	}
	if loaded.doing() != "Chase" {
		return fmt.Errorf("the healed guard does %q", loaded.doing())
	}
	return nil
}

// debug runs the game while a client fetches the debugger's page and its list of agents.
func debug(g *game) error {
	debugger, err := editor.New(editor.Options{World: g.ai.World, Dir: "trees", Catalog: catalog})
	if err != nil {
		return err
	}
	defer debugger.Close()
	url, err := debugger.Listen("")
	if err != nil {
		return err
	}
	done := make(chan error, 1)
	go func() {
		agents := strings.Replace(url, "#", "api/live/agents?", 1)
		done <- errors.Join(expect(http.MethodGet, url, "<script"), expect(http.MethodPost, agents, `"guard"`))
	}()
	for {
		select {
		case err := <-done:
			return err
		case <-time.After(time.Second / 60):
			if debugger.Sync() {
				g.ai.Step(step)
			}
		}
	}
}

func expect(method, url, want string) error {
	request, err := http.NewRequest(method, url, strings.NewReader("{}"))
	if err != nil {
		return err
	}
	response, err := (&http.Client{Timeout: patience}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && (response.StatusCode != http.StatusOK || !strings.Contains(string(body), want)) {
		return fmt.Errorf("%s should hold %s, but gave %s: %s", url, want, response.Status, body)
	}
	return err
}

// reload edits the tree's file, and waits for the guard to follow.
func reload(g *game, folder *watch.Folder) error {
	const edited = `{"format": 1, "root": {"type": "Bandage", "params": {"turns": 1000000}}}`
	if err := os.WriteFile("trees/guard.json", []byte(edited), 0o644); err != nil {
		return err
	}
	for start := time.Now(); g.doing() != "Bandage"; time.Sleep(time.Second / 60) {
		if time.Since(start) > patience {
			return fmt.Errorf("the edit never reached the guard; problems: %w", folder.Problems())
		}
		if err := folder.Apply(g.ai.World); err != nil {
			return err
		}
		g.ai.Step(step)
	}
	return nil
}

// writeCatalog tells the command line about the game's leaves.
func writeCatalog() error {
	file, err := catalog.File()
	if err != nil {
		return err
	}
	return os.WriteFile("trees/catalog.json", file, 0o644)
}
