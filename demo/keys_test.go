package main_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/thicket/thicket/internal/tests/long"
)

// need skips a test that lacks a program, except in CI, where it must run.
func need(t *testing.T, programs ...string) (path string) {
	t.Helper()
	for _, program := range programs {
		if path, err := exec.LookPath(program); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is not installed", programs[0])
	}
	t.Skipf("%s is not installed", programs[0])
	return ""
}

// desk is the demo in a window on an X server of its own, so that keys can reach no other program.
type desk struct {
	t      *testing.T
	ctx    context.Context
	demo   *exec.Cmd
	output bytes.Buffer
	window string
}

func newDesk(t *testing.T, args ...string) *desk {
	long.Only(t, "starts an X server")
	need(t, "xdotool")
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	server := exec.CommandContext(ctx, need(t, "Xvfb"), "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1280x800x24")
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) }
	announced, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	var display int
	if _, err := fmt.Fscan(announced, &display); err != nil {
		t.Fatalf("Xvfb named no display: %v", err)
	}
	t.Setenv("DISPLAY", fmt.Sprint(":", display))

	d := &desk{t: t, ctx: ctx, demo: exec.CommandContext(ctx, binary, append(args, "-frames", "1000000")...)}
	d.demo.Stdout, d.demo.Stderr = &d.output, os.Stderr
	if err := d.demo.Start(); err != nil {
		t.Fatal(err)
	}
	d.window = d.xdotool("search", "--sync", "--onlyvisible", "--name", "^Thicket: stealth$")
	d.xdotool("windowfocus", "--sync", d.window)
	return d
}

func (d *desk) xdotool(args ...string) string {
	d.t.Helper()
	out, err := exec.CommandContext(d.ctx, "xdotool", args...).Output()
	if err != nil {
		d.t.Fatalf("xdotool %v: %v", args, err)
	}
	return strings.TrimSpace(string(out))
}

// press presses a key, waits for the window's title to change, and checks how it then starts.
func (d *desk) press(key, want string) (rest string) {
	d.t.Helper()
	before := d.xdotool("getwindowname", d.window)
	d.xdotool("key", key)
	title := before
	for title == before {
		title = d.xdotool("getwindowname", d.window)
	}
	rest, ok := strings.CutPrefix(title, "Thicket: "+want)
	if !ok {
		d.t.Fatalf("after %s the title is %q, want %q", key, title, want)
	}
	return rest
}

func TestQuickSaveKeys(t *testing.T) {
	const paused = "stealth, paused at frame "
	file := filepath.Join(t.TempDir(), "quick.save")
	d := newDesk(t, "-save", file)
	frame := d.press("p", paused)
	d.xdotool("key", "F5")
	d.press("n", paused)
	d.press("2", "guard")
	d.press("p", "guard, paused")
	d.press("F9", paused+frame)
	d.xdotool("key", "Escape")
	var got summary
	if err := d.demo.Wait(); err != nil || json.Unmarshal(d.output.Bytes(), &got) != nil {
		t.Fatalf("%v\n%s", err, &d.output)
	}
	if want := summarise(t, "-headless", "-load", "-save", file, "-frames", "1"); got.Hash != want.Hash || strconv.Itoa(got.Frames) != frame {
		t.Errorf("saved at frame %s, the window loaded %+v and -load %+v", frame, got, want)
	}
}

func TestRealKeys(t *testing.T) {
	const paused = "stealth, paused at frame "
	d := newDesk(t)
	for _, scene := range [][2]string{{"2", "guard"}, {"3", "crowd"}, {"4", "battle"}, {"1", "stealth"}} {
		d.press(scene[0], scene[1])
	}
	d.press("t", "stealth, slow motion")
	d.press("p", paused)
	d.xdotool("key", "space")
	d.press("n", paused)
	d.press("r", "stealth, slow motion") // and the stone is back
	d.xdotool("windowsize", "--sync", d.window, "800", "560")
	frame, _ := strconv.Atoi(d.press("p", paused))

	d.xdotool("keydown", "a")
	for range 6 {
		frame++
		d.press("n", paused+strconv.Itoa(frame))
	}
	d.xdotool("keyup", "a", "key", "space")
	d.press("n", paused+strconv.Itoa(frame+1))
	d.xdotool("key", "Escape")

	var got summary
	if err := d.demo.Wait(); err != nil || json.Unmarshal(d.output.Bytes(), &got) != nil {
		t.Fatalf("%v\n%s", err, &d.output)
	}
	start := summarise(t, "-headless", "-frames", "1").Game
	if moved := start.X - got.Game.X; got.Frames != frame+1 || moved < 0.2 || moved > 0.5 || got.Game.Y != start.Y || got.Game.Stones != start.Stones-1 {
		t.Errorf("six steps left and a throw, up to frame %d, took %+v to %+v", frame+1, start, got)
	}
}
