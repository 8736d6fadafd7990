package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"log/slog"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/cluster"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/systems"
)

const (
	step      = time.Second / 30
	side      = 48
	villagers = 30
)

var rally = bt.NewWorldVar("rally", components.Vec2{})

// build is one version of the game. The patched one has an edited tree, and another wall.
type build struct {
	level *nav.Grid
	tree  *bt.Tree
}

func newBuild(patched bool) build {
	level, rest := nav.NewGrid(side, side, nav.Options{}), bt.Wait(2*time.Second)
	for i := 8; i < side-8; i++ {
		level.SetBlocked(side/2, i, true)
		level.SetBlocked(i, side/3, i%8 != 0)
	}
	if patched {
		level.SetBlocked(0, 0, true)
		rest = bt.MemSequence(rest, bt.Wait(time.Second))
	}
	return build{level, bt.MustCompile("villager", bt.Selector(
		bt.When("rally", bt.Timeout(8*time.Second, leaves.MoveTo(rally, leaves.Approach{}))),
		bt.MemSequence(bt.ForceSuccess(bt.Timeout(3*time.Second, leaves.Wander())), rest),
	))}
}

// arena is a room of villagers, who wander until a message rallies them.
type arena struct {
	*systems.Systems
	villagers []donburi.Entity
	// orders is every message that has changed the room, so that it can be played again.
	orders []order
}

type order struct {
	Frame uint64
	Text  string
}

// status is the reply to every message.
type status struct {
	Frame, Hash uint64
	Orders      []order
}

func (b build) emptyArena(name string) *arena {
	grid := b.level.Fork()
	a := &arena{Systems: systems.New(ecs.NewDonburi(), systems.Options{
		Terrain: nav.Terrain{Walls: grid, Paths: grid},
		World:   ecs.Options{Workers: 1, Seed: uint64(crc32.ChecksumIEEE([]byte(name))), Logger: slog.With("room", name)},
	})}
	for range villagers {
		a.villagers = append(a.villagers, a.Donburi().Create(append(components.Agent(), components.Avoidance)...))
	}
	return a
}

func (b build) open(name string) (cluster.Room, error) {
	a := b.emptyArena(name)
	for i, e := range a.villagers {
		entry, home := a.Entry(e), b.level.Center(3+8*(i%6), 2+9*(i/6))
		components.Brain.SetValue(entry, components.NewBrain(b.tree))
		components.Mover.SetValue(entry, components.MoverData{Speed: 3, Radius: 0.3})
		components.Position.SetValue(entry, home)
		components.Home.Get(entry).Position = home
	}
	return a, nil
}

func (b build) load(name string, save io.Reader) (cluster.Room, error) {
	a, in := b.emptyArena(name), bufio.NewReader(save)
	own, _ := in.ReadBytes('\n')
	if err := json.Unmarshal(own, &a.orders); err != nil {
		return nil, err
	}
	_, err := a.Load(in, ecs.LoadOptions{Trees: []*bt.Tree{b.tree}, Entity: func(id uint64) (donburi.Entity, bool) { return a.villagers[id], true }})
	return a, err
}

// Save writes the game's own state, and then Thicket's.
func (a *arena) Save(out io.Writer) error {
	if err := json.NewEncoder(out).Encode(a.orders); err != nil {
		return err
	}
	return a.Systems.Save(out, ecs.SaveOptions{ID: func(e donburi.Entity) (uint64, bool) {
		id := slices.Index(a.villagers, e)
		return uint64(id), id >= 0
	}})
}

// Handle takes "rally X Y", which may be followed by any remark, or an empty message.
func (a *arena) Handle(message []byte) ([]byte, error) {
	if len(message) > 0 {
		var x, y float64
		if _, err := fmt.Sscanf(string(message), "rally %g %g", &x, &y); err != nil {
			return nil, fmt.Errorf("write rally X Y: %w", err)
		}
		rally.Set(a.World, components.Vec2{X: x, Y: y})
		for _, e := range a.villagers {
			a.Signal(e, "rally")
		}
		a.orders = append(a.orders, order{a.Frame(), string(message)})
	}
	return json.Marshal(status{a.Frame(), a.Hash(), a.orders[:min(len(a.orders), mostOrders)]})
}

const mostOrders = 1000

// undisturbed returns the hash of a room that has had the same orders, and has never been saved or moved.
func (b build) undisturbed(name string, s status) uint64 {
	room, _ := b.open(name)
	defer room.Close()
	for a, orders := room.(*arena), s.Orders; ; a.Step(step) {
		for ; len(orders) > 0 && orders[0].Frame == a.Frame(); orders = orders[1:] {
			_, _ = a.Handle([]byte(orders[0].Text))
		}
		if a.Frame() >= s.Frame {
			return a.Hash()
		}
	}
}
