package main

import "testing"

// The editor's browser tests run the command to its end.
func TestEditExplainsWhyItCannotStart(t *testing.T) {
	t.Setenv("THICKET_TOKEN", "")
	inFolder(t, map[string]string{"trees/a.json": treeOf(`{"type": "Idle"}`)})
	commandLine("edit absent").want(t, exitFailure, "absent: there is no such folder")
	commandLine("edit trees/a.json").want(t, exitFailure, "name its folder")
	commandLine("edit trees --catalog trees/a.json").want(t, exitFailure, "not a catalog")
	commandLine("edit trees --listen :0").want(t, exitFailure, "needs a token", "--token")
}
