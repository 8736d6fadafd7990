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

// Listen serves the editor in the background until it is closed, and returns the URL to open, with the token if
// there is one. The address "" is a free port on loopback. Any address but loopback needs [Options.Token].
func (e *Editor) Listen(address string) (string, error) {
	at, err := net.ResolveTCPAddr("tcp", cmp.Or(address, "127.0.0.1:0"))
	if err != nil {
		return "", fmt.Errorf("editor: %w", err)
	}
	if !at.IP.IsLoopback() && e.options.Token == "" {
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
	link := "http://" + net.JoinHostPort(host, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)) + "/"
	if e.options.Token != "" {
		// Browsers keep a fragment out of requests, and so out of logs.
		link += "#token=" + url.QueryEscape(e.options.Token)
	}
	return link, nil
}
