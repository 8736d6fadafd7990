package main_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/thicket/thicket/internal/tests/long"
)

var binary string

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "thicket-demo")
	if err != nil {
		panic(err)
	}
	binary = filepath.Join(folder, "demo.exe")
	code := 1
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", binary, ".").CombinedOutput(); err != nil {
		fmt.Printf("building the demo: %v\n%s", err, out)
	} else {
		code = m.Run()
	}
	os.RemoveAll(folder)
	os.Exit(code)
}

func demo(t *testing.T, args ...string) (output string, exitCode int) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, binary, args...)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

type summary struct {
	Scene, Hash    string
	Agents, Frames int
	MsPerFrame     *float64 `json:"ms_per_frame"`
	Game           struct {
		X, Y   float64
		Stones int
	}
}

func summarise(t *testing.T, args ...string) (s summary) {
	t.Helper()
	out, code := demo(t, args...)
	lines := strings.Split(strings.TrimSpace(out), "\n")
	if err := json.Unmarshal([]byte(lines[len(lines)-1]), &s); err != nil || code != 0 {
		t.Fatalf("demo %v: exit code %d, last line: %v\n%s", args, code, err, out)
	}
	return s
}

func TestHeadless(t *testing.T) {
	t.Setenv("DISPLAY", "")
	for _, scene := range []string{"stealth", "guard", "crowd", "battle"} {
		run := func(seed string) summary {
			return summarise(t, "-headless", "-scene", scene, "-agents", "300", "-frames", "50", "-workers", "2", "-seed", seed)
		}
		first, again, other := run("7"), run("7"), run("8")
		if first.Scene != scene || first.Agents != 300 || first.Frames != 50 || first.MsPerFrame == nil {
			t.Errorf("%s: the summary is %+v", scene, first)
		}
		if first.Hash != again.Hash || first.Hash == other.Hash {
			t.Errorf("%s: seed 7 gave %s and %s, seed 8 gave %s", scene, first.Hash, again.Hash, other.Hash)
		}
	}
}

func TestTreeFilesPassAStrictCheck(t *testing.T) {
	t.Parallel()
	files, _ := filepath.Glob("scenes/trees/*.json")
	args := append([]string{"run", "-buildvcs=false", "../cmd/thicket", "check", "--strict", "--catalog", "scenes/catalog.json"}, files...)
	if out, err := exec.Command("go", args...).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestBadFlags(t *testing.T) {
	t.Parallel()
	for args, want := range map[string]string{
		"-scene moon":                 "choose from stealth, guard, crowd, battle",
		"crowd":                       "-scene",
		"-agents 0":                   "-agents must be at least 1",
		"-agents 999999999":           "agents must be from 1 to",
		"-agents many":                "-agents",
		"-frames -1":                  "-frames must be at least 1",
		"-load -scene guard":          "cannot go with -scene",
		"-load -save main.go":         "not a save",
		"-load -save missing.save":    "nothing has been saved",
		"-trees main.go":              "cannot read the folder",
		"-trees web":                  "no valid file holds a tree",
		"-addr 127.0.0.1:0":           "needs -debug",
		"-debug -addr 127.0.0.1":      "missing port",
		"-workers -1":                 "workers must be",
		"-headless -screenshot a.png": "cannot go with -headless",
		"-screenshot notes.txt":       ".png",
		"-screenshot missing/a.png":   `no folder "missing"`,
	} {
		if out, code := demo(t, strings.Fields(args)...); code != 2 || !strings.Contains(out, want) {
			t.Errorf("demo %s: exit code %d and %q, want 2 and %q", args, code, out, want)
		}
	}
}

func TestNoDisplay(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only on Linux can the display be taken away")
	}
	if _, err := os.Stat("/dev/fb0"); err == nil {
		t.Skip("Ebitengine would fall back on the frame buffer")
	}
	t.Setenv("DISPLAY", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	if out, code := demo(t, "-frames", "1"); code != 1 || !strings.Contains(out, "no display") || !strings.Contains(out, "-headless") {
		t.Errorf("exit code %d and %q", code, out)
	}
}

func TestTheBrowserBuildLeavesTheEditorOut(t *testing.T) {
	t.Parallel()
	for target, want := range map[[2]string]bool{{"js", "wasm"}: false, {"linux", "amd64"}: true} {
		cmd := exec.Command("go", "list", "-buildvcs=false", "-deps", ".")
		cmd.Env = append(os.Environ(), "GOOS="+target[0], "GOARCH="+target[1])
		if out, err := cmd.Output(); err != nil || strings.Contains(string(out), "thicket/editor") != want {
			t.Errorf("%v: want the editor linked: %v; error: %v", target, want, err)
		}
	}
}

func TestWindow(t *testing.T) {
	long.Only(t, "draws four scenes in software")
	t.Parallel()
	if os.Getenv("DISPLAY") == "" && os.Getenv("CI") == "" {
		t.Skip("no DISPLAY: run under xvfb-run")
	}
	for scene, wanted := range map[string][]string{
		"guard":   {"intruder", "idle", "gold", "red", "blue circle", "red circle"},
		"crowd":   {"idle", "gold"},
		"stealth": {"gold", "blue", "violet"},
		"battle":  {"blue", "red"},
	} {
		file := filepath.Join(t.TempDir(), "shot.png")
		args := []string{"-scene", scene, "-frames", "80"}
		if got, want := summarise(t, append(args, "-screenshot", file)...), summarise(t, append(args, "-headless")...); got.Hash != want.Hash {
			t.Errorf("%s: the window ended at %+v, headless at %+v", scene, got, want)
		}
		picture, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		counts := countPixels(t, picture)
		for _, what := range wanted {
			if counts[what] < 30 {
				t.Errorf("%s: only %d pixels of %s", scene, counts[what], what)
			}
		}
		if scene == "crowd" && counts["blue circle"] > 0 {
			t.Error("crowd: ranges are drawn, though switched off")
		}
	}
}

// countPixels looks right of the legend and between the bars, so that only the world counts.
func countPixels(t *testing.T, file []byte) map[string]int {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	bodies := map[color.RGBA]string{
		{0x5a, 0xa2, 0xff, 0xff}: "blue", {0xb4, 0x83, 0xf5, 0xff}: "violet",
		{0xff, 0xff, 0xff, 0xff}: "intruder", {0x7f, 0x90, 0xab, 0xff}: "idle",
		{0xff, 0xc1, 0x45, 0xff}: "gold", {0xff, 0x5c, 0x49, 0xff}: "red",
	}
	counts, size := map[string]int{}, picture.Bounds().Size()
	for y := size.Y / 10; y < size.Y*9/10; y++ {
		for x := size.X / 3; x < size.X; x++ {
			c := color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA)
			switch {
			case bodies[c] != "":
				counts[bodies[c]]++
			case c.B > 120 && c.R < c.B/2 && c.G < c.B:
				counts["blue circle"]++
			case c.R > 150 && c.G < c.R/2 && c.B > c.G:
				counts["red circle"]++
			}
		}
	}
	return counts
}
