// Web builds the demo for the browser, and serves it or writes it to a folder. Run it inside the repository.
package main

import (
	"context"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
)

const demo = "github.com/thicket/thicket/demo"

//go:embed index.html
var page []byte

func main() {
	address := flag.String("addr", "localhost:8080", "the `address` to serve on")
	folder := flag.String("o", "", "write index.html, wasm_exec.js and demo.wasm to this `folder`, and do not serve")
	flag.Parse()
	var err error
	switch {
	case flag.NArg() > 0:
		err = fmt.Errorf("unexpected argument %q (see -help)", flag.Arg(0))
	case *folder != "":
		err = build(*folder)
	default:
		err = serve(*address)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "web:", err)
		os.Exit(1)
	}
}

func build(folder string) error {
	index := filepath.Join(folder, "index.html")
	if old, err := os.ReadFile(index); err == nil && !strings.Contains(string(old), `fetch("demo.wasm")`) {
		return fmt.Errorf("%s is another page: choose a folder without one", index)
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return fmt.Errorf("finding Go: %w", err)
	}
	loader, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	compile := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", filepath.Join(folder, "demo.wasm"), demo)
	compile.Env, compile.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	if err := compile.Run(); err != nil {
		return fmt.Errorf("building the demo: %w", err)
	}
	return errors.Join(os.WriteFile(filepath.Join(folder, "wasm_exec.js"), loader, 0o666), os.WriteFile(index, page, 0o666))
}

func serve(address string) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("%w: choose another address with -addr", err)
	}
	defer listener.Close()
	folder, err := os.MkdirTemp("", "thicket-web")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	fmt.Println("Building...")
	if err := build(folder); err != nil {
		return err
	}
	fmt.Printf("Play at http://%s/ and stop with Ctrl+C.\n", listener.Addr())
	context.AfterFunc(interrupted, func() { listener.Close() })
	if err := http.Serve(listener, http.FileServer(http.Dir(folder))); interrupted.Err() == nil {
		return err
	}
	return nil
}
