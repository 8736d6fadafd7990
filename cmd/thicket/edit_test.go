package main

import "testing"

// The editor's browser tests run the command to its end.
func TestEditExplainsWhyItCannotStart(t *testing.T) {
	t.Setenv("THICKET_TOKEN", "")
	inFolder(t, map[string]string{"trees/a.json": treeOf(`{"type": "Idle"}`)})
	commandLine("edit absent").want(t, exitFailure, "absent: there is no such folder")
	commandLine("edit trees/a.json").want(t, exitFailure, "name its folder")
	commandLine("edit trees --catalog trees/a.json").want(t, exitFailure, "not a catalog")
	for _, address := range []string{"7070", "localhost", "localhost:99999", "a:b:c"} {
		commandLine("edit trees --listen "+address).want(t, exitUsage, "write HOST:PORT")
	}
	for _, pair := range []string{"select", "=Selector", "select=Selectr"} {
		commandLine("import trees/a.json -o out --map "+pair).want(t, exitUsage, "--map")
	}
	commandLine("edit trees --listen :0").want(t, exitFailure, "needs a token", "--token")
}
