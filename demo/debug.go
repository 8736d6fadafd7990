//go:build !js

package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/thicket/thicket/demo/internal/session"
	"github.com/thicket/thicket/demo/scenes"
	"github.com/thicket/thicket/editor"
)

// debug plays with the editor attached. An interrupt ends it in good order, and a second one at once.
func debug(c config) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)

	var report bytes.Buffer
	defer func() { _, _ = report.WriteTo(os.Stdout) }() // last, after any word on the trees
	if c.session.Trees == "" {
		trees, err := copyTrees()
		if err != nil {
			return err
		}
		defer trees.removeUnlessChanged()
		c.session.Trees = trees.dir
	}
	s, err := session.Open(c.session)
	if err != nil {
		return usageError{err}
	}
	defer s.Close()

	debugger, url, err := listen(editor.Options{Dir: c.session.Trees, Catalog: scenes.Catalog(), World: s.Scene.Systems.World}, c.addr)
	if err != nil {
		return usageError{err}
	}
	defer debugger.Close()
	s.Debugger = debugger
	page, _, _ := strings.Cut(url, "#")
	fmt.Printf("trees: %s\ndebugger: %s?mode=debug%s\n", c.session.Trees, page, url[len(page):])
	return play(ctx, s, c, &report)
}

// listen makes up a token if the address needs one.
func listen(options editor.Options, addr string) (*editor.Editor, string, error) {
	if !strings.HasSuffix(addr, ":0") && addr != "" { // a page may be waiting at a fixed address
		options.AwaitPage = time.Second
	}
	debugger, err := editor.New(options)
	if err != nil {
		return nil, "", err
	}
	url, err := debugger.Listen(addr)
	if err == nil {
		return debugger, url, nil
	}
	_ = debugger.Close() // it has served nothing
	if errors.Is(err, editor.ErrNeedsToken) {
		options.Token = rand.Text()
		return listen(options, addr)
	}
	return nil, "", fmt.Errorf("-addr: %w", err)
}
