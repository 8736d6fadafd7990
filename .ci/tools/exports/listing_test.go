package main

import (
	"os"
	"testing"
	"testing/fstest"
)

func TestMembersOfInternalTypesAreListedWhereUsersReachThem(t *testing.T) {
	root := t.TempDir()
	err := os.CopyFS(root, fstest.MapFS{
		"go.mod": {Data: []byte("module game\ngo 1.25\n")},
		"internal/world/core.go": {Data: []byte(`package core
			type Base struct{ Size, secret int }
			func (*Base) Grow() {}
			type Box[T any] struct{ Value T }
			func (b Box[T]) Get() T { return b.Value }
			type Walls interface{ error; Sees() bool; seal() }`)},
		"api/api.go": {Data: []byte(`package api
			import ("sync"; "game/internal/world")
			type Box[T any] = core.Box[T]
			type Lock = sync.Mutex
			type Walls = core.Walls
			type World struct{ core.Base; sync.Mutex }`)},
	})
	if err != nil {
		t.Fatal(err)
	}
	module, public, err := load(root)
	if err != nil {
		t.Fatal(err)
	}
	const want = `# The exported API. Written by ".ci/api update".

api: type Box[T any] = core.Box[T]
api: field Box.Value T
api: method (Box) Get() T
api: type Lock = sync.Mutex
api: type Walls = core.Walls
api: method (Walls) Error() string
api: method (Walls) Sees() bool
api: type World struct
api: field World.Base core.Base (embedded)
api: field World.Size int
api: field World.Mutex sync.Mutex (embedded)
api: method (*World) Grow()
`
	if got := list(module, public); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
