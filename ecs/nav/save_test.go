package nav_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/internal/world/rewind"
)

func save(t *testing.T, g *nav.Grid) []byte {
	t.Helper()
	data, err := g.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// play runs a crowd with moving goals, doors and a starved planner. It passes
// the grid through swap before and after each Plan.
func play(seed uint64, each func(n int, move func(i int)), swap func(*nav.Grid) *nav.Grid) (*nav.Grid, []nav.Vec2) {
	g, r := randomGrid(seed, starved)
	return playOn(g, r, each, swap)
}

var starved = nav.Options{CellSize: 1.5, Origin: at(3, -7), Budget: 150, MaxGoals: 3}

func playOn(g *nav.Grid, r *rand.Rand, each func(n int, move func(i int)), swap func(*nav.Grid) *nav.Grid) (*nav.Grid, []nav.Vec2) {
	agents, goals := make([]nav.Vec2, 40), make([]nav.Vec2, 6)
	for i := range agents {
		agents[i], goals[i%6] = openPoint(g, r), openPoint(g, r)
	}
	var history []nav.Vec2
	for frame := range 150 {
		goals[0] = g.Slide(goals[0], goals[0].Add(at(r.NormFloat64(), r.NormFloat64())), .3)
		each(len(agents), func(i int) { agents[i], _ = walk(g, agents[i], goals[i%6], []float64{.4, .4, 1}[i%3], .6) })
		if x, y := r.IntN(randomSide), r.IntN(randomSide); frame%3 == 0 {
			g.SetBlocked(x, y, !g.Blocked(x, y))
		} else if frame%7 == 0 {
			g.SetCost(x, y, 0.5+r.Float64())
		}
		g = swap(g)
		g.Plan()
		g = swap(g)
		history = append(history, agents...)
	}
	return g, history
}

func inOrder(n int, move func(int)) {
	for i := range n {
		move(i)
	}
}

func keep(g *nav.Grid) *nav.Grid { return g }

func sameAsPlain(t *testing.T, each func(int, func(int)), swap func(*nav.Grid) *nav.Grid) {
	t.Helper()
	for seed := range uint64(6) {
		plain, want := play(seed, inOrder, keep)
		g, got := play(seed, each, swap)
		if !slices.Equal(got, want) || !bytes.Equal(save(t, g), save(t, plain)) || g.Searched() == 0 {
			t.Fatalf("seed %d: the games differ", seed)
		}
	}
}

func TestOrderAndGoroutinesDoNotMatter(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	sameAsPlain(t, func(n int, move func(int)) {
		var group sync.WaitGroup
		for _, i := range r.Perm(n) {
			group.Go(func() { move(i) })
		}
		group.Wait()
	}, keep)
}

func TestDrawingPathsChangesNothing(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	sameAsPlain(t, inOrder, func(g *nav.Grid) *nav.Grid {
		for range 20 {
			g.Path(nil, openPoint(g, r), openPoint(g, r))
		}
		return g
	})
}

func TestASavedGameGoesOnTheSame(t *testing.T) {
	sameAsPlain(t, inOrder, func(g *nav.Grid) *nav.Grid {
		loaded := new(nav.Grid)
		if err := loaded.UnmarshalBinary(save(t, g)); err != nil {
			t.Fatal(err)
		}
		return loaded
	})
}

func TestBadSavesLeaveTheGridAlone(t *testing.T) {
	g, _ := play(1, inOrder, keep)
	g.Next(at(5, -5), at(40, 30), .3)
	good := save(t, g)
	for i := 0; i < len(good); i += 1 + i/100 {
		for _, flip := range []byte{1, 0x40, 0x80} {
			bad := slices.Clone(good)
			bad[i] ^= flip
			if g.UnmarshalBinary(bad) == nil || g.UnmarshalBinary(good[:i]) == nil || !bytes.Equal(save(t, g), good) {
				t.Fatalf("damage at byte %d was accepted or changed the grid", i)
			}
			// With the checksum mended, it is refused or is a grid that works.
			body := bad[:len(bad)-crc32.Size]
			var other nav.Grid
			if other.UnmarshalBinary(binary.LittleEndian.AppendUint32(body, crc32.ChecksumIEEE(body))) == nil {
				other.Plan()
				walk(&other, other.Center(1, 1), other.Center(20, 20), .3, 1)
				other.Plan()
			}
		}
	}
}

func TestAGridOfRelease1Opens(t *testing.T) {
	data, err := os.ReadFile("testdata/format1/divided.grid")
	var g nav.Grid
	if err := errors.Join(err, g.UnmarshalBinary(data)); err != nil {
		t.Fatal(err)
	}
	p, goal := g.Center(1, 1), g.Center(50, 5)
	for range 200 {
		p, _ = walk(&g, p, goal, .3, 2)
		g.Plan()
	}
	if p != at(98, 11) || !g.Blocked(32, 62) || g.Blocked(32, 63) {
		t.Errorf("ended at %v", p)
	}
}

func TestAGridOfFormat2OpensWithItsCostsAndRoutes(t *testing.T) {
	data, err := os.ReadFile("testdata/format2/raid.grid")
	var g nav.Grid
	if err := errors.Join(err, g.UnmarshalBinary(data)); err != nil {
		t.Fatal(err)
	}
	if _, route := g.Next(g.Center(12, 4), g.Center(38, 1), 0.3); route != nav.Found || g.Cost(30, 17) != 4 || !g.Blocked(20, 15) || g.Blocked(20, 16) {
		t.Errorf("the way is %v, and the mud costs %v", route, g.Cost(30, 17))
	}
}

func TestARestoredGridGoesOnAsIfItHadNeverStrayed(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var image rewind.Image
	sameAsPlain(t, inOrder, func(g *nav.Grid) *nav.Grid {
		if r.IntN(4) > 0 {
			return g
		}
		image.Clear()
		image.KeepMarshaled(g)
		for range r.IntN(5) {
			g.Next(openPoint(g, r), openPoint(g, r), .4)
			g.SetCost(r.IntN(randomSide), r.IntN(randomSide), 9)
			g.SetBlocked(r.IntN(randomSide), r.IntN(randomSide), r.IntN(2) == 0)
			g.Plan()
		}
		if err := image.Restore(); err != nil {
			t.Fatal(err)
		}
		return g
	})
}
