package editor_test

import (
	"cmp"
	"net/http"
	"strings"
	"testing"

	"github.com/thicket/thicket/editor"
)

func TestGuard(t *testing.T) {
	const remote = "192.0.2.9:4000"
	for name, c := range map[string]struct {
		token, host, client, target, header string
		want                                int
	}{
		"loopback":                 {want: 200},
		"localhost":                {host: "LOCALHOST:1", want: 200},
		"IPv6 loopback":            {host: "[::1]:1", client: "[::1]:2", want: 200},
		"a listed host":            {host: "studio.test:1", want: 200},
		"its own origin":           {header: "Origin: http://127.0.0.1:7070", want: 200},
		"a link from elsewhere":    {target: "/", header: "Sec-Fetch-Site: cross-site", want: 200},
		"a foreign host":           {host: "localhost.other.test", want: 403},
		"a foreign origin":         {header: "Origin: http://other.test", want: 403},
		"another port's origin":    {header: "Origin: http://127.0.0.1:7071", want: 403},
		"a null origin":            {header: "Origin: null", want: 403},
		"a fetch from elsewhere":   {header: "Sec-Fetch-Site: same-site", want: 403},
		"a remote client":          {client: remote, want: 403},
		"no token":                 {token: "key", want: 401},
		"no token for the game":    {token: "key", target: "/api/live/anything", want: 401},
		"no token, escaped path":   {token: "key", target: "/%61pi/trees", want: 401},
		"a wrong token":            {token: "key", header: "Authorization: Bearer ke", want: 401},
		"a token in the query":     {token: "key", target: "/api/trees?token=key", want: 200},
		"a token, remotely":        {token: "key", host: "192.0.2.1:1", client: remote, header: "Authorization: Bearer key", want: 200},
		"a token, on foreign host": {token: "key", host: "other.test", header: "Authorization: Bearer key", want: 403},
	} {
		e := editFolder(t, editor.Options{Token: c.token, Hosts: []string{"studio.test"}}, nil)
		r := localRequest("GET", cmp.Or(c.target, "/api/trees"), "")
		r.Host, r.RemoteAddr = cmp.Or(c.host, r.Host), cmp.Or(c.client, r.RemoteAddr)
		if key, value, ok := strings.Cut(c.header, ": "); ok {
			r.Header.Set(key, value)
		}
		if got := responseOf(e, r).Code; got != c.want {
			t.Errorf("%s: status %d, want %d", name, got, c.want)
		}
	}
}

func TestRequestsAreBounded(t *testing.T) {
	e := editFolder(t, editor.Options{}, nil)
	if got := responseOf(e, localRequest("POST", "/api/check", strings.Repeat(" ", 17<<20))).Code; got != http.StatusRequestEntityTooLarge {
		t.Errorf("a huge request: status %d", got)
	}
	if got := e.save("big.json", strings.Repeat(" ", 4<<20+1), ""); got != http.StatusRequestEntityTooLarge {
		t.Errorf("a file too large to load: status %d", got)
	}
}
