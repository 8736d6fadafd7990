package editor

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/editor/internal/app"
	"github.com/thicket/thicket/editor/internal/files"
	"github.com/thicket/thicket/editor/internal/guard"
	"github.com/thicket/thicket/editor/internal/live"
	"github.com/thicket/thicket/editor/internal/token"
)

// Options configures an [Editor].
type Options struct {
	// Dir is the folder of tree files. Browsers reach no file outside it. If it is "", there is nothing to edit.
	Dir string
	// Catalog is the node types on offer. The default is the stock catalog.
	Catalog *bt.Catalog
	// World is the game to debug. Without one, or a room, the editor only edits.
	World *ecs.World
	// AwaitPage holds the game's first frame back for at most this long, until a page that was left open has set its
	// breakpoints again. With a fixed address, a second is enough.
	AwaitPage time.Duration
	// Token is the secret that browsers must present. Setting it lets other machines in. The default is
	// one that is made for the user and kept in their cache folder, so that it outlasts a restart.
	Token string
	// Hosts is the host names by which browsers may reach the editor, besides localhost and, with a Token, IP addresses.
	Hosts []string
}

// Editor serves the web app and its API.
type Editor struct {
	rules    guard.Rules
	handler  http.Handler
	debugger *live.Debugger
	paused   bool // Update has paused donburi's ECS

	mu      sync.Mutex
	closed  bool
	closers []func() error
}

// New returns an editor. It fails if the folder cannot be opened or the catalog has a mistake.
func New(options Options) (*Editor, error) {
	options.Catalog = cmp.Or(options.Catalog, leaves.Catalog())
	rules := guard.Rules{Token: options.Token, Remote: options.Token != "", Hosts: options.Hosts}
	if rules.Token == "" {
		rules.Token = token.OfUser()
	}
	api, err := files.Open(options.Dir, options.Catalog)
	if err != nil {
		return nil, fmt.Errorf("editor: %w", err)
	}
	debugger := live.New(live.Options{World: options.World, Catalog: options.Catalog, Folder: api, Await: options.AwaitPage})
	mux := http.NewServeMux()
	mux.Handle("/", app.Handler())
	debugger.Routes(mux, "/api/live/")
	api.Mount(mux, debugger.HasGame)
	return &Editor{rules: rules, handler: guard.Wrap(mux, rules), debugger: debugger, closers: []func() error{api.Close, debugger.Close}}, nil
}

// ServeHTTP serves the editor. Under a prefix, wrap it in [http.StripPrefix]. [Editor.Link] gives the address to open.
func (e *Editor) ServeHTTP(w http.ResponseWriter, r *http.Request) { e.handler.ServeHTTP(w, r) }

// onClose reports false, and keeps nothing, if the editor is closed already.
func (e *Editor) onClose(closer func() error) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !e.closed {
		e.closers = append(e.closers, closer)
	}
	return !e.closed
}

// Close stops listening, and lets go of the folder and the game.
func (e *Editor) Close() error {
	e.mu.Lock()
	closers := e.closers
	e.closers, e.closed = nil, true
	e.mu.Unlock()
	var err error
	for i := len(closers) - 1; i >= 0; i-- {
		err = errors.Join(err, closers[i]())
	}
	return err
}
