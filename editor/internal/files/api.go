// Package files is the editor's API for a folder of tree files: listing, reading, checking and saving.
package files

import (
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/thicket/thicket/bt"
)

// API serves one folder.
type API struct {
	dir     string // "" if there is no folder
	closed  atomic.Bool
	catalog *bt.Catalog
	project project

	saving  sync.Mutex
	listing sync.Mutex
	known   map[[2]string]*entry // of the last listing, by file and stamp, so that polling reads only what changed
	loads   loads
}

type project struct {
	Folder string `json:"folder"`
	// ID tells the folder from others that have been served at this address.
	ID      string          `json:"id"`
	Live    bool            `json:"live"`
	Catalog json.RawMessage `json:"catalog"`
}

// Open opens a folder, unless dir is "".
func Open(dir string, catalog *bt.Catalog) (*API, error) {
	described, err := catalog.File()
	if err != nil {
		return nil, err
	}
	a := &API{catalog: catalog, project: project{Catalog: described}}
	if dir == "" {
		return a, nil
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	a.dir, a.project.Folder, a.project.ID = dir, filepath.Base(dir), versionOf([]byte(dir))
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return a, root.Close()
}

// Close makes later requests for files fail.
func (a *API) Close() error {
	a.closed.Store(true)
	return nil
}

// Mount adds the API's routes. live tells the app whether there is a game to debug.
func (a *API) Mount(mux *http.ServeMux, live func() bool) {
	mux.Handle("GET /api/project", route(func(*http.Request) (project, error) {
		p := a.project
		p.Live = live()
		return p, nil
	}))
	if a.dir == "" {
		return
	}
	mux.Handle("GET /api/trees", route(inFolder(a, func(f folder, _ *http.Request) ([]entry, error) { return f.list() })))
	mux.Handle("GET /api/tree", route(inFolder(a, func(f folder, r *http.Request) (content, error) { return f.read(r.URL.Query().Get("file")) })))
	mux.Handle("PUT /api/tree", route(withBody(inFolder(a, folder.save))))
	mux.Handle("DELETE /api/tree", route(withBody(inFolder(a, folder.remove))))
	mux.Handle("POST /api/vacant", route(withBody(inFolder(a, folder.vacant))))
	mux.Handle("POST /api/check", route(withBody(inFolder(a, folder.check))))
}

// folder is what the path leads to during one request.
type folder struct {
	*API
	root *os.Root
}

// inFolder opens the folder afresh for each request. One that stayed open would be followed
// when it is renamed away and replaced, and on Windows could not be renamed at all.
func inFolder[In, Out any](a *API, answer func(folder, In) (Out, error)) func(In) (Out, error) {
	return func(in In) (out Out, err error) {
		if a.closed.Load() {
			return out, os.ErrClosed
		}
		root, err := os.OpenRoot(a.dir)
		if err != nil {
			return out, refusal{http.StatusServiceUnavailable, "cannot open the folder: " + err.Error()}
		}
		defer root.Close()
		return answer(folder{a, root}, in)
	}
}

// refusal is an error with an HTTP status.
type refusal struct {
	status  int
	message string
}

func (r refusal) Error() string { return r.message }

func withBody[In, Out any](answer func(In) (Out, error)) func(*http.Request) (Out, error) {
	return func(r *http.Request) (out Out, err error) {
		var in In
		var tooLarge *http.MaxBytesError
		if err := json.NewDecoder(r.Body).Decode(&in); errors.As(err, &tooLarge) {
			return out, refusal{http.StatusRequestEntityTooLarge, "the request is too large"}
		} else if err != nil {
			return out, refusal{http.StatusBadRequest, "cannot read the request: " + err.Error()}
		}
		return answer(in)
	}
}

func route[Out any](answer func(*http.Request) (Out, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		out, err := answer(r)
		var refused refusal
		if garbled := (garbled{}); errors.As(err, &garbled) {
			w.Header().Set("Thicket-Version", garbled.version)
		}
		switch {
		case errors.As(err, &refused):
			http.Error(w, refused.message, refused.status)
		case errors.Is(err, fs.ErrNotExist):
			http.Error(w, "there is no such file", http.StatusNotFound)
		case err != nil:
			http.Error(w, err.Error(), http.StatusInternalServerError)
		default:
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(out)
		}
	}
}
