package main

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"os"
	"time"

	"github.com/thicket/thicket/cluster"
)

// nodeVariable holds a nodeSettings as JSON. The program is a node if it is set.
const nodeVariable = "THICKET_DEMO_NODE"

type nodeSettings struct {
	Etcd      string
	SaveEvery time.Duration
	Patched   bool
}

// news is a line of a node's output: a room has opened there, or closed.
type news struct {
	Room  string
	Open  bool
	Frame uint64
}

func announce(n news) { _ = json.NewEncoder(os.Stdout).Encode(n) }

// announced is an arena that says when it closes.
type announced struct {
	*arena
	name string
}

func (a announced) Close() {
	announce(news{a.name, false, a.Frame()})
	a.arena.Close()
}

func announcing(name string, room cluster.Room, err error) (cluster.Room, error) {
	if err != nil {
		return nil, err
	}
	a := room.(*arena)
	announce(news{name, true, a.Frame()})
	return announced{a, name}, nil
}

// beNode runs rooms until its input ends, so that it cannot outlive whoever started it.
func beNode(encoded string) error {
	var settings nodeSettings
	if err := json.Unmarshal([]byte(encoded), &settings); err != nil {
		return err
	}
	slog.SetLogLoggerLevel(slog.LevelWarn)
	b := newBuild(settings.Patched)
	game := cluster.Game{
		Open: func(name string) (cluster.Room, error) {
			room, err := b.open(name)
			return announcing(name, room, err)
		},
		Load: func(name string, save io.Reader) (cluster.Room, error) {
			room, err := b.load(name, save)
			return announcing(name, room, err)
		},
	}
	node, err := cluster.Start(game, cluster.Options{Etcd: []string{settings.Etcd}, Step: step, SaveEvery: settings.SaveEvery})
	if err != nil {
		return err
	}
	announce(news{})
	_, _ = io.Copy(io.Discard, os.Stdin)
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second)
	defer cancel()
	return node.Close(ctx)
}
