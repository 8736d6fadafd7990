//go:build !js

package main

import (
	"bytes"
	"context"
	"crypto/sha256"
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
	fmt.Printf("trees: %s\ndebugger: %s\n", c.session.Trees, strings.Replace(url, "#", "?mode=debug#", 1))
	return play(ctx, s, c, &report)
}

// listen gives an address that other machines can reach a token of its own, which is the same in each run
// and does not tell the user's.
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
		options.Token = fmt.Sprintf("%.16x", sha256.Sum256([]byte(debugger.Token()+addr)))
		return listen(options, addr)
	}
	return nil, "", fmt.Errorf("-addr: %w", err)
}
