// This file keeps the web app and its node_modules out of the Go module.
module github.com/thicket/thicket/editor/web

go 1.25.0
