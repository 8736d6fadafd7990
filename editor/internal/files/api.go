// Package files is the editor's API for a folder of tree files: listing, reading, checking, testing and saving.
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
	"github.com/thicket/thicket/internal/base/journal"
)

// API serves one folder.
type API struct {
	dir     string // "" if there is no folder
	closed  atomic.Bool
	catalog *bt.Catalog
	project project

	// busy is held for a whole request, so that none sees half of a save.
	busy     sync.Mutex
	known    map[string]*listed  // of the last listing, so that polling reads only what changed
	verdicts map[string]*verdict // of the last check, likewise
	loads    loads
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
	mux.Handle("GET /api/trees", route(inFolder(a, folder.entries)))
	mux.Handle("POST /api/read", route(withBody(inFolder(a, folder.read))))
	mux.Handle("POST /api/save", route(withBody(inFolder(a, folder.save))))
	mux.Handle("POST /api/vacant", route(withBody(inFolder(a, folder.vacant))))
	mux.Handle("POST /api/check", route(withBody(inFolder(a, folder.check))))
	mux.Handle("POST /api/play", route(withBody(inFolder(a, folder.play))))
	mux.Handle("POST /api/replay", route(withBody(inFolder(a, folder.replay))))
	mux.Handle("GET /api/earlier", route(inFolder(a, folder.listEarlier)))
	mux.Handle("POST /api/earlier", route(withBody(inFolder(a, folder.readEarlier))))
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
		a.busy.Lock()
		defer a.busy.Unlock()
		if _, err := retry(isHeld, func() (struct{}, error) { return struct{}{}, journal.Finish(root) }); err != nil {
			return out, refusal{http.StatusServiceUnavailable, err.Error()}
		}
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
		switch {
		case errors.As(err, &refused):
			http.Error(w, err.Error(), refused.status)
		case errors.Is(err, journal.ErrChanged):
			http.Error(w, err.Error(), http.StatusConflict)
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
