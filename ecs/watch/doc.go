// Package watch reloads a folder of tree files while a game runs.
//
// [Open] loads the folder and keeps loading it, on a goroutine of its own, as its files change. The game calls
// [Folder.Apply] between frames. A file that does not load leaves its old tree running, and [Folder.Problems] says why.
package watch
