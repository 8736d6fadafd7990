package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/thicket/thicket/editor"
	"github.com/thicket/thicket/internal/base/printable"
)

type editCmd struct {
	Dir     userPath `arg:"" help:"The folder of tree files."`
	Catalog userPath `placeholder:"FILE" help:"A catalog file with the game's own node types."`
	Listen  string   `placeholder:"HOST:PORT" help:"Where to listen; by default, the folder's own port on loopback, or else a free one."`
	Token   string   `placeholder:"SECRET" env:"THICKET_TOKEN" help:"The secret that browsers must present, in place of the one that is kept for you. Any address but loopback needs one."`
	Host    []string `placeholder:"NAME" help:"A host name by which browsers may reach the editor."`
}

func (*editCmd) Help() string {
	return `Prints an address to open in a browser, and serves the editor until it is interrupted.

Example:

    thicket edit trees --catalog trees/catalog.json`
}

// Validate is called by the parser.
func (c *editCmd) Validate() error {
	_, port, err := net.SplitHostPort(cmp.Or(c.Listen, ":0"))
	if err == nil {
		_, err = net.LookupPort("tcp", port)
	}
	if err != nil {
		return fmt.Errorf("--listen %q: write HOST:PORT, such as 127.0.0.1:7070", c.Listen)
	}
	return nil
}

func (c *editCmd) Run(out *streams) error {
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if info, err := os.Stat(string(c.Dir)); err == nil && !info.IsDir() {
		return fmt.Errorf("%s: this is a file; name its folder", printable.Text(string(c.Dir)))
	} else if errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("%s: there is no such folder", printable.Text(string(c.Dir)))
	}
	catalog, err := catalogWith(c.Catalog)
	if err != nil {
		return err
	}
	e, err := editor.New(editor.Options{Dir: string(c.Dir), Catalog: catalog, Token: c.Token, Hosts: c.Host})
	if err != nil {
		return err
	}
	defer e.Close()
	link, err := e.Listen(cmp.Or(c.Listen, ownAddress(string(c.Dir))))
	if err != nil && c.Listen == "" {
		link, err = e.Listen("")
	}
	if errors.Is(err, editor.ErrNeedsToken) {
		return fmt.Errorf("%w; give one with --token or THICKET_TOKEN", err)
	} else if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(out.out, "Editing %s at %s\n", printable.Text(string(c.Dir)), link); err != nil {
		return err
	}
	<-interrupted.Done()
	return nil
}

// ownAddress is the same at every start, so that an open tab, and the edits that a browser has kept, find the folder again.
// Its port is below those that systems hand out.
func ownAddress(dir string) string {
	dir, _ = filepath.Abs(dir)
	return fmt.Sprintf("127.0.0.1:%d", 20000+crc32.ChecksumIEEE([]byte(dir))%10000)
}
