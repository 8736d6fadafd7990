package editor_test

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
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
		"its origin, by a proxy":   {header: "Origin: https://game.test\nSec-Fetch-Site: same-origin", want: 200},
		"an empty token":           {header: "Authorization: Basic", target: "/api/trees?token=", want: 401},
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
		r := localRequest(e.Editor, "GET", cmp.Or(c.target, "/api/trees"), "")
		if c.token != "" {
			r.Header.Del("Authorization")
		}
		r.Host, r.RemoteAddr = cmp.Or(c.host, r.Host), cmp.Or(c.client, r.RemoteAddr)
		for line := range strings.Lines(c.header) {
			key, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
			r.Header.Set(key, value)
		}
		if got := responseOf(e, r).Code; got != c.want {
			t.Errorf("%s: status %d, want %d", name, got, c.want)
		}
	}
}

func TestAProxyOnThisMachineLetsNobodyInWithoutTheToken(t *testing.T) {
	e := editFolder(t, editor.Options{Hosts: []string{"game.test"}}, map[string]string{"a.json": idleTree})
	link, err := e.Listen("")
	if err != nil {
		t.Fatal(err)
	}
	mounted := httptest.NewServer(http.StripPrefix("/ai", e))
	defer mounted.Close()
	for _, link := range []string{link, e.Link(mounted.URL + "/ai/")} {
		target, err := url.Parse(link)
		if err != nil {
			t.Fatal(err)
		}
		for kind, rewrite := range map[string]func(*httputil.ProxyRequest){
			"adds nothing":   func(*httputil.ProxyRequest) {},
			"forwards":       (*httputil.ProxyRequest).SetXForwarded,
			"keeps the host": func(r *httputil.ProxyRequest) { r.Out.Host = r.In.Host },
		} {
			proxy := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target); rewrite(r) }}
			visit := func(route string) *httptest.ResponseRecorder {
				method, path, _ := strings.Cut(route, " ")
				body := strings.NewReader(`{"file": "b.json", "text": "{}"}`)
				answer := responseOf(proxy, httptest.NewRequest(method, "http://game.test"+path, body))
				if strings.Contains(fmt.Sprint(answer.Header(), answer.Body), e.Token()) {
					t.Errorf("%s gives the token away", route)
				}
				return answer
			}
			for _, route := range []string{
				"GET /api/project", "GET /api/trees", "HEAD /api/trees", "GET /api/tree?file=a.json", "PUT /api/tree", "DELETE /api/tree",
				"POST /api/check", "POST /api/vacant", "POST /api/live/rooms", "POST /api/live/control", "GET /%61pi/trees",
			} {
				if got := visit(route).Code; got != http.StatusUnauthorized {
					t.Errorf("%s, by a proxy that %s: status %d", route, kind, got)
				}
			}
			for _, route := range []string{"GET //api/trees", "GET /./api/trees", "GET /x/../api/trees", "GET /API/trees"} {
				if got := visit(route).Code; got == http.StatusOK {
					t.Errorf("%s, by a proxy that %s, is answered", route, kind)
				}
			}
			for _, route := range []string{"GET /", "GET /app.js", "GET /api/trees?" + target.Fragment} {
				if got := visit(route).Code; got != http.StatusOK {
					t.Errorf("%s, by a proxy that %s: status %d", route, kind, got)
				}
			}
		}
	}
	if files, err := os.ReadDir(e.dir); err != nil || len(files) != 1 {
		t.Errorf("the folder has %v, %v", files, err)
	}
}

func TestTheUsersTokenOutlastsAnEditorAndOpensNoneThatHasItsOwn(t *testing.T) {
	first := editFolder(t, editor.Options{}, nil)
	for token, want := range map[string]int{"": http.StatusOK, "key": http.StatusUnauthorized} {
		next := editFolder(t, editor.Options{Token: token}, nil)
		if got := responseOf(next, localRequest(first.Editor, "GET", "/api/trees", "")).Code; got != want {
			t.Errorf("with the option %q: status %d, want %d", token, got, want)
		}
	}
}

func TestRequestsAreBounded(t *testing.T) {
	e := editFolder(t, editor.Options{}, nil)
	if got := responseOf(e, localRequest(e.Editor, "POST", "/api/check", strings.Repeat(" ", 17<<20))).Code; got != http.StatusRequestEntityTooLarge {
		t.Errorf("a huge request: status %d", got)
	}
	if got := e.save("big.json", strings.Repeat(" ", 4<<20+1), ""); got != http.StatusRequestEntityTooLarge {
		t.Errorf("a file too large to load: status %d", got)
	}
}
