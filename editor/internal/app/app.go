// Package app holds the built web app. Its source is in editor/web; "npm run build" there writes dist.
package app

import (
	"embed"
	"io/fs"
	"mime"
	"net/http"
	"path"
)

//go:embed dist
var dist embed.FS

// Browsers refuse a script of the wrong type, and Windows' registry often has the wrong one.
var types = map[string]string{".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}

// Handler serves the app's files.
func Handler() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := r.URL.Path
		if name == "/" {
			name = "/index.html"
		}
		content, err := fs.ReadFile(dist, "dist"+name)
		if err != nil || r.Method != http.MethodGet && r.Method != http.MethodHead {
			http.NotFound(w, r)
			return
		}
		kind, ok := types[path.Ext(name)]
		if !ok {
			kind = mime.TypeByExtension(path.Ext(name))
		}
		w.Header().Set("Content-Type", kind)
		_, _ = w.Write(content)
	})
}
