package main_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

func TestDebuggingChangesNoResult(t *testing.T) {
	args := []string{"-headless", "-frames", "10"}
	if got, want := summarise(t, append(args, "-debug")...), summarise(t, args...); got.Hash != want.Hash || got.Frames != 10 {
		t.Errorf("with -debug %+v, without %+v", got, want)
	}
}

func TestTheCopyOfTheTreesIsKeptOnlyIfChanged(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent an interrupt")
	}
	t.Setenv("TMPDIR", t.TempDir())
	for _, written := range []string{"", "guard.json", "new.json"} {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		cmd := exec.CommandContext(ctx, binary, "-debug", "-headless")
		pipe, err := cmd.StdoutPipe()
		if err == nil {
			err = cmd.Start()
		}
		if err != nil {
			t.Fatal(err)
		}
		out := bufio.NewReader(pipe)
		line, _ := out.ReadString('\n')
		dir := strings.TrimSpace(strings.TrimPrefix(line, "trees: "))
		var port int
		var token string
		if _, err := fmt.Fscanf(out, "debugger: http://127.0.0.1:%d/?mode=debug#token=%s\n", &port, &token); err != nil {
			t.Fatalf("no address on loopback: %v", err)
		}
		if written != "" {
			if err := os.WriteFile(filepath.Join(dir, written), []byte("{}"), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		_ = cmd.Process.Signal(os.Interrupt)
		last, _ := io.ReadAll(out)
		var got summary
		if err := cmd.Wait(); err != nil || json.Unmarshal(last, &got) != nil || got.Scene != "stealth" {
			t.Errorf("the interrupt ended in %v and %q", err, last)
		}
		if _, err := os.Stat(filepath.Join(dir, written)); (err == nil) != (written != "") {
			t.Errorf("after writing %q, the copy gives %v", written, err)
		}
	}
}
