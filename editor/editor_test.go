package editor_test

import (
	"encoding/json"
	"errors"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/thicket/thicket/editor"
)

const idleTree = `{"format": 1, "root": {"type": "Idle"}}`

// TestMain keeps the tests' token out of the user's cache folder.
func TestMain(m *testing.M) {
	home, err := os.MkdirTemp("", "")
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		err = errors.Join(err, os.Setenv(name, home))
	}
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(home) }()
	m.Run()
}

// folderEditor is an editor over a temporary folder, called without a network.
type folderEditor struct {
	*editor.Editor
	t   *testing.T
	dir string
}

func editFolder(t *testing.T, options editor.Options, files map[string]string) folderEditor {
	t.Helper()
	options.Dir = filepath.Join(t.TempDir(), "trees")
	if err := os.Mkdir(options.Dir, 0o755); err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		name = filepath.Join(options.Dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	e, err := editor.New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = e.Close() })
	return folderEditor{e, t, options.Dir}
}

// localRequest is from this machine, and has the editor's token.
func localRequest(e *editor.Editor, method, target, body string) *http.Request {
	r := httptest.NewRequest(method, target, strings.NewReader(body))
	r.Host, r.RemoteAddr = "127.0.0.1:7070", "127.0.0.1:50000"
	r.Header.Set("Authorization", "Bearer "+e.Token())
	return r
}

func responseOf(h http.Handler, r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

// send returns the status, and decodes a successful answer into out unless that is nil.
func (e folderEditor) send(method, target string, in, out any) int {
	e.t.Helper()
	body, err := json.Marshal(in)
	w := responseOf(e, localRequest(e.Editor, method, target, string(body)))
	if err == nil && out != nil && w.Code == http.StatusOK {
		err = json.Unmarshal(w.Body.Bytes(), out)
	}
	if err != nil {
		e.t.Fatal(err)
	}
	return w.Code
}

func TestServesUnderAPrefix(t *testing.T) {
	e := editFolder(t, editor.Options{}, nil)
	for _, prefix := range []string{"/ai", "/ai/"} {
		for path, want := range map[string]string{"": `src="./app.js"`, "app.js": "api/", "api/project": `"TargetWithin"`} {
			w := responseOf(http.StripPrefix(prefix, e), localRequest(e.Editor, "GET", "/ai/"+path, ""))
			if w.Code != http.StatusOK || !strings.Contains(w.Body.String(), want) {
				t.Errorf("%q under %q: status %d, or no %s", path, prefix, w.Code, want)
			}
			if policy := w.Header().Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'none'") {
				t.Errorf("%q has the policy %q", path, policy)
			}
		}
	}
}

func TestListensOnLoopbackUntilClosed(t *testing.T) {
	e := editFolder(t, editor.Options{}, nil)
	if _, err := e.Listen(":0"); !errors.Is(err, editor.ErrNeedsToken) {
		t.Errorf("listening everywhere without a token: %v", err)
	}
	link, err := e.Listen("")
	if err != nil || !strings.HasPrefix(link, "http://127.0.0.1:") {
		t.Fatalf("got %q, %v", link, err)
	}
	works := func() bool {
		response, err := http.Get(link)
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	}
	if !works() {
		t.Error("the page is not served")
	}
	if err := e.Close(); err != nil || works() {
		t.Errorf("Close returned %v, or the page is still served", err)
	}
	if _, err := e.Listen(""); !errors.Is(err, os.ErrClosed) {
		t.Errorf("listening after Close: %v", err)
	}
}

func TestAMissingFolderIsAnError(t *testing.T) {
	if _, err := editor.New(editor.Options{Dir: filepath.Join(t.TempDir(), "absent")}); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}
