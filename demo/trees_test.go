package main_test

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestHeadlessReloadsTrees(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	dir := t.TempDir()
	cmd := exec.CommandContext(ctx, binary, "-headless", "-scene", "guard", "-frames", "2000000000", "-trees", dir)
	messages, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	defer func() { cancel(); _ = cmd.Wait() }()
	lines := bufio.NewScanner(messages)
	await := func(want string) {
		for !strings.Contains(lines.Text(), want) {
			if !lines.Scan() {
				t.Fatalf("the demo never said %q", want)
			}
		}
	}
	await("Wrote the built-in trees")
	for _, edit := range [][2]string{{"Idel", "guard.json:1:"}, {"Idle", "Reloaded guard"}} {
		if err := os.WriteFile(filepath.Join(dir, "guard.json"), []byte(`{"format": 1, "root": {"type": "`+edit[0]+`"}}`), 0o644); err != nil {
			t.Fatal(err)
		}
		await(edit[1])
	}
}
