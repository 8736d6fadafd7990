package nav_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/internal/world/rewind"
)

// copyOf returns a grid with the same cells and options that shares nothing.
func copyOf(g *nav.Grid) *nav.Grid {
	c := nav.NewGrid(randomSide, randomSide, starved)
	for i := range randomSide * randomSide {
		x, y := i%randomSide, i/randomSide
		c.SetBlocked(x, y, g.Blocked(x, y))
		c.SetCost(x, y, g.Cost(x, y))
	}
	return c
}

func hashOf(g *nav.Grid) uint64 { return new(rewind.Hasher).Marshaled(g) }

func load(t *testing.T, into *nav.Grid, data []byte) *nav.Grid {
	t.Helper()
	if err := into.UnmarshalBinary(data); err != nil {
		t.Fatal(err)
	}
	return into
}

func playsAsAlone(t *testing.T, fork, alone *nav.Grid, seed uint64, swap func(*nav.Grid) *nav.Grid) {
	t.Helper()
	fork, got := playOn(fork, rand.New(rand.NewPCG(seed, 5)), inOrder, swap)
	alone, want := playOn(alone, rand.New(rand.NewPCG(seed, 5)), inOrder, keep)
	if !slices.Equal(got, want) || hashOf(fork) != hashOf(alone) {
		t.Errorf("seed %d: the fork plays otherwise than a grid of its own", seed)
	}
}

func TestForksPlaySideBySideAsEachWouldAlone(t *testing.T) {
	level, _ := randomGrid(5, starved)
	level.SetCost(9, 9, 3)
	before := save(t, level)
	var rooms sync.WaitGroup
	for seed := range uint64(4) {
		rooms.Go(func() { playsAsAlone(t, level.Fork(), copyOf(level), seed, keep) })
	}
	if rooms.Wait(); !bytes.Equal(save(t, level), before) {
		t.Error("a fork has changed the level")
	}
}

func TestAGridAndItsForksGoTheirOwnWays(t *testing.T) {
	level, _ := randomGrid(6, starved)
	for _, parent := range []*nav.Grid{level.Fork(), level} {
		var rooms sync.WaitGroup
		calls := uint64(0)
		playsAsAlone(t, parent, copyOf(parent), 1, func(g *nav.Grid) *nav.Grid {
			if calls++; calls%100 == 50 {
				fork, alone, seed := g.Fork(), copyOf(g), calls
				rooms.Go(func() { playsAsAlone(t, fork, alone, seed, keep) })
				rooms.Go(func() { g.Fork().Prepare(1) }) // while it is being played on
			}
			return g
		})
		rooms.Wait()
	}
}

func TestAForkGoesOnTheSameAfterALoadOrARestore(t *testing.T) {
	level, r := randomGrid(2, starved)
	playsAsAlone(t, level.Fork(), copyOf(level), 1, func(g *nav.Grid) *nav.Grid { return load(t, level.Fork(), save(t, g)) })
	var image rewind.Image
	playsAsAlone(t, level.Fork(), copyOf(level), 2, func(g *nav.Grid) *nav.Grid {
		image.Clear()
		image.KeepMarshaled(g)
		g.SetCost(r.IntN(randomSide), r.IntN(randomSide), 9)
		g.SetBlocked(r.IntN(randomSide), r.IntN(randomSide), r.IntN(2) == 0)
		g.Plan()
		if err := image.Restore(); err != nil {
			t.Fatal(err)
		}
		return g
	})
}

func TestAPatchedLevelStaysPatched(t *testing.T) {
	room, from, goal := divided(nav.Options{}).Fork(), at(3.5, 3.5), at(60.5, 3.5)
	room.SetBlocked(5, 5, true)
	room.SetCost(6, 6, 4)
	if size := len(save(t, room)); size > 40 {
		t.Errorf("two changes take %d bytes", size)
	}
	room.Next(from, goal, 0.3)
	room.Plan()

	patched := divided(nav.Options{})
	patched.SetBlocked(32, 63, true)
	patched.SetBlocked(32, 30, false)
	patched.SetCost(5, 5, 2)
	patched.SetBlocked(6, 6, true)
	g := patched.Fork()
	g.SetBlocked(7, 7, true)
	load(t, g, save(t, room.Fork())) // a fork of a fork has the changes too
	load(t, g, save(t, room))
	if !g.Blocked(32, 63) || g.Blocked(32, 30) || !g.Blocked(5, 5) || g.Cost(5, 5) != 2 || !g.Blocked(6, 6) || g.Cost(6, 6) != 4 || g.Blocked(7, 7) {
		t.Error("it is not the patched level with the saved changes")
	}
	for range 200 {
		from, _ = walk(g, from, goal, 0.3, 0.5)
		g.Plan()
	}
	if from != goal {
		t.Errorf("a saved route has led it to %v", from)
	}
}

func TestAForksSaveNeedsItsLevel(t *testing.T) {
	level, played := divided(nav.Options{}), divided(nav.Options{})
	room := level.Fork()
	room.SetBlocked(5, 5, true)
	played.SetBlocked(1, 1, true)
	for name, into := range map[string]*nav.Grid{"zero": {}, "changed": played, "larger": rooms(80).Fork()} {
		if err := into.UnmarshalBinary(save(t, room)); err == nil || !strings.Contains(err.Error(), "Fork") {
			t.Errorf("a %s grid: %v", name, err)
		}
	}
	same := divided(nav.Options{})
	if !load(t, same, save(t, room.Fork())).Blocked(5, 5) || load(t, same, save(t, level.Fork())).Blocked(5, 5) {
		t.Error("an unforked copy of the level did not take the saves")
	}
}

func TestWholeGridsLoadIntoAFork(t *testing.T) {
	for _, name := range []string{"format1/divided", "format2/raid"} {
		data, err := os.ReadFile("testdata/" + name + ".grid")
		if err != nil {
			t.Fatal(err)
		}
		want := load(t, new(nav.Grid), data)
		patched := load(t, new(nav.Grid), data)
		patched.SetBlocked(2, 2, !patched.Blocked(2, 2))
		for _, level := range []*nav.Grid{patched, rooms(20)} {
			g := level.Fork()
			g.Prepare()
			before := save(t, g)
			if load(t, g, data); hashOf(g) != hashOf(want) || hashOf(load(t, level.Fork(), save(t, g))) != hashOf(want) {
				t.Errorf("%s is another grid in a fork, or after the next save", name)
			}
			if hashOf(load(t, g, before)) != hashOf(level.Fork()) {
				t.Errorf("after %s the fork has lost its level", name)
			}
		}
	}
}

func TestAForkOfFormat3OpensWithItsChangesAndRoutes(t *testing.T) {
	data, err := os.ReadFile("testdata/format3/divided.grid")
	g := divided(nav.Options{}).Fork()
	if err := errors.Join(err, g.UnmarshalBinary(data)); err != nil {
		t.Fatal(err)
	}
	if _, route := g.Next(at(3.5, 3.5), at(60.5, 3.5), 0.3); route != nav.Found || g.Blocked(32, 40) || !g.Blocked(32, 63) || g.Cost(6, 6) != 4 {
		t.Errorf("the way is %v, and the mud costs %v", route, g.Cost(6, 6))
	}
	for i := range len(data) - crc32.Size { // damage under a right checksum is refused, or gives a grid that works
		for _, flip := range []byte{1, 0x40, 0x80} {
			bad, before := slices.Clone(data[:len(data)-crc32.Size]), save(t, g)
			bad[i] ^= flip
			if g.UnmarshalBinary(binary.LittleEndian.AppendUint32(bad, crc32.ChecksumIEEE(bad))) != nil && !bytes.Equal(save(t, g), before) {
				t.Fatalf("damage at byte %d was refused, but changed the grid", i)
			}
			walk(g, at(3.5, 3.5), at(60.5, 3.5), 0.3, 1)
			g.Plan()
		}
	}
}
