package main_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/thicket/thicket/internal/tests/long"
)

// spy goes in front of the page. It posts the canvas again and again, and any error.
const spy = `<!doctype html><script>
const getContext = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind, options) {
  return getContext.call(this, kind, {...options, preserveDrawingBuffer: true});
};
const post = (path, body) => fetch(path, {method: "POST", body});
addEventListener("error", event => post("/error", event.message));
addEventListener("unhandledrejection", event => post("/error", String(event.reason)));
async function look() {
  const canvas = document.querySelector("canvas");
  const picture = canvas && await new Promise(done => canvas.toBlob(done));
  if (picture) await post("/picture", picture);
  setTimeout(look, 500);
}
look();
</script>`

func TestTheBrowserBuildDraws(t *testing.T) {
	long.Only(t, "builds for wasm and starts a browser")
	t.Parallel()
	browser, site := need(t, "chromium", "chromium-browser", "google-chrome"), t.TempDir()
	if out, err := exec.Command("go", "run", "-buildvcs=false", "./web", "-o", site).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	page, err := os.ReadFile(filepath.Join(site, "index.html"))
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	pictures, failures, mux := make(chan []byte), make(chan []byte), http.NewServeMux()
	for path, posts := range map[string]chan []byte{"POST /picture": pictures, "POST /error": failures} {
		mux.HandleFunc(path, func(_ http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			select {
			case posts <- body:
			case <-ctx.Done():
			}
		})
	}
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(append([]byte(spy), page...)) })
	mux.Handle("GET /", http.FileServer(http.Dir(site)))
	server := httptest.NewServer(mux)
	defer server.Close()
	defer cancel()
	browse(ctx, t, browser, server.URL)

	var counts map[string]int
	for min(counts["gold"], counts["blue"], counts["violet"]) < 30 { // gems, sentries and patrollers
		select {
		case picture := <-pictures:
			counts = countPixels(t, picture)
		case message := <-failures:
			t.Fatalf("the page failed: %s", message)
		case <-ctx.Done():
			t.Fatalf("the level was not drawn; the last picture had %v", counts)
		}
	}
}

func browse(ctx context.Context, t *testing.T, browser, url string) {
	// Not t.TempDir, which fails the test if one of the browser's processes writes a last file as it goes.
	profile, err := os.MkdirTemp("", "thicket-browser")
	if err != nil {
		t.Fatal(err)
	}
	args := []string{
		"--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--window-size=1200,840", "--user-data-dir=" + profile,
		"--no-first-run", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync",
	}
	if os.Geteuid() == 0 { // Chromium does not start as root otherwise
		args = append(args, "--no-sandbox")
	}
	cmd := exec.CommandContext(ctx, browser, append(args, url)...)
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, 5*time.Second
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Wait()
		os.RemoveAll(profile)
	})
}
