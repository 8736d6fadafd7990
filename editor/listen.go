package editor

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"time"
)

// ErrNeedsToken is why [Editor.Listen] refuses an address that other machines can reach.
var ErrNeedsToken = errors.New("an address other than loopback needs a token")

// Listen serves the editor in the background until it is closed, and returns the URL to open, which ends in
// the token. The address "" is a free port on loopback. Any address but loopback needs [Options.Token].
func (e *Editor) Listen(address string) (string, error) {
	at, err := net.ResolveTCPAddr("tcp", cmp.Or(address, "127.0.0.1:0"))
	if err != nil {
		return "", fmt.Errorf("editor: %w", err)
	}
	if !at.IP.IsLoopback() && !e.rules.Remote {
		return "", fmt.Errorf("editor: %s: %w", address, ErrNeedsToken)
	}
	listener, err := net.ListenTCP("tcp", at)
	if err != nil {
		return "", fmt.Errorf("editor: %w", err)
	}
	server := &http.Server{Handler: e, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute, MaxHeaderBytes: 64 << 10}
	// The server closes only a listener that it has begun to serve.
	stop := func() error {
		defer listener.Close()
		return server.Close()
	}
	if !e.onClose(stop) {
		_ = listener.Close()
		return "", fmt.Errorf("editor: %w", os.ErrClosed)
	}
	go func() { _ = server.Serve(listener) }()

	host := at.IP.String()
	if at.IP == nil || at.IP.IsUnspecified() {
		host = "localhost"
	}
	return e.Link("http://" + net.JoinHostPort(host, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)) + "/"), nil
}

// Link returns the URL to open for an editor that is mounted at page, such as "http://localhost:8080/ai/".
// It adds the token as a fragment, which browsers keep out of requests, and so out of logs.
func (e *Editor) Link(page string) string { return page + "#token=" + url.QueryEscape(e.Token()) }

// Token returns [Options.Token], or else the user's own. A client that is no browser
// sends it in the header "Authorization: Bearer TOKEN", escaped as by [url.PathEscape].
func (e *Editor) Token() string { return e.rules.Token }
