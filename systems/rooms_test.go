package systems_test

import (
	"bytes"
	"runtime"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/systems"
)

// room is a stage that notes its faults.
type room struct {
	stage
	faults []string
}

func openRoom(grid *nav.Grid) *room {
	r := &room{stage: stage{world: donburi.NewWorld(), level: grid}}
	options := btecs.Options{Workers: 1, OnFault: func(f *btecs.LeafPanic) { r.faults = append(r.faults, f.Summary()) }}
	r.Systems = systems.New(r.world, systems.Options{World: options, Terrain: nav.Terrain{Walls: grid, Paths: grid}})
	return r
}

func (r *room) refused() bool { return len(r.faults) > 0 && strings.Contains(r.faults[0], "Fork") }

func levelOf(t *testing.T, rows []string) *nav.Grid {
	t.Helper()
	level, err := nav.ParseGrid(rows, nav.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return level
}

func TestARoomOnAForkPlaysAsItWouldAlone(t *testing.T) {
	level, tree := levelOf(t, halls(60)), goTo(vec{X: 30, Y: 55})
	forked, alone := openRoom(level.Fork()), openRoom(levelOf(t, halls(60)))
	for _, r := range []*room{forked, alone} {
		r.add(tree, vec{X: 3, Y: 3})
		r.run(20)
		r.level.SetBlocked(10, 9, false)
		r.run(20)
	}
	var file bytes.Buffer
	var snapshot btecs.Snapshot
	if forked.Save(&file, btecs.SaveOptions{}) != nil || forked.Snapshot(&snapshot) != nil {
		t.Fatal("it cannot be saved")
	}
	forked.level.SetBlocked(10, 9, true)
	forked.run(20)
	if err := forked.Restore(&snapshot); err != nil {
		t.Fatal(err)
	}
	forked.level.SetBlocked(11, 9, false)
	if _, err := forked.Load(&file, btecs.LoadOptions{Trees: []*bt.Tree{tree}}); err != nil {
		t.Fatal(err)
	}
	forked.run(100)
	if alone.run(100); forked.Hash() != alone.Hash() || len(forked.faults) > 0 {
		t.Errorf("the rooms differ, with the faults %q", forked.faults)
	}
}

func TestARoomWithDoorsAndWideBodiesIsSmall(t *testing.T) {
	level, tree := levelOf(t, halls(256)), goTo(vec{X: 30, Y: 100})
	level.Prepare(0.8, 1.3)
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before, rooms := heap(), make([]*room, 20)
	for i := range rooms {
		r := openRoom(level.Fork())
		r.add(tree, vec{X: 3, Y: 3})
		for door := range 40 { // all but the last few are shut again
			r.level.SetBlocked(6*door, 29, false)
			r.level.SetBlocked(6*max(door-4, 0), 29, true)
			r.level.Next(vec{X: 3, Y: 3}, vec{X: 30, Y: 100}, []float64{0.8, 1.3}[door%2])
			r.run(1)
		}
		rooms[i] = r
	}
	if each := (heap() - before) / int64(len(rooms)); each > 300<<10 {
		t.Errorf("a room takes %d KiB", each>>10)
	}
	runtime.KeepAlive(rooms)
}

func TestTwoWorldsThatTakeTurnsOnOneGridAreToldToFork(t *testing.T) {
	level := levelOf(t, twoRooms)
	first, second := openRoom(level), openRoom(level)
	first.run(1)
	second.run(1)
	if first.run(1); !first.refused() || second.refused() {
		t.Errorf("the faults are %q and %q", first.faults, second.faults)
	}
	second.Close()
	first.faults = nil
	if first.run(1); first.refused() {
		t.Error("it is still refused when the other has closed")
	}
}

func TestAWorldCannotStepAGridThatAnotherIsInTheMiddleOf(t *testing.T) {
	level := levelOf(t, twoRooms)
	first, second := openRoom(level), openRoom(level)
	first.add(treeOf(btecs.Action("Overlap", func(*btecs.Agent) bt.Status { second.run(1); return bt.Success })), vec{X: 2, Y: 2})
	if first.run(2); first.refused() || !second.refused() {
		t.Errorf("the faults are %q and %q", first.faults, second.faults)
	}
}

func TestAGridServesOneWorldAfterAnother(t *testing.T) {
	level := levelOf(t, twoRooms)
	for name, leave := range map[string]func(*room){
		"closed":  func(r *room) { r.Close() },
		"dropped": func(*room) {},
	} {
		for range 2 {
			r := openRoom(level)
			if r.run(2); r.refused() {
				t.Errorf("refused after a world was %s", name)
			}
			leave(r)
		}
	}
}
