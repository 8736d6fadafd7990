// Package editor is a tree editor and live debugger that runs in a browser.
//
// [New] returns an [http.Handler]. Mount it on a server of your own, under any prefix, or call [Editor.Listen].
// Browsers need a token, which is in the address that [Editor.Listen] or [Editor.Link] returns.
// With a world, call [Editor.Sync] before each frame.
package editor
