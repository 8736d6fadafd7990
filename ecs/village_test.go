package ecs_test

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/systems"
)

// The village is a small game on the real systems. testdata/format1 was saved from it, so its entities,
// its leaf and its script must stay as they are.
const villagers = 16

type tallyState struct {
	first donburi.Entity
	ticks map[donburi.Entity]int
}

var (
	suspect  = bt.NewVar("suspect", ecs.Ref{})
	reach    = bt.NewVar("reach", 1.0)
	pursuits = bt.NewWorldVar("pursuits", 0)

	tally = ecs.Define(ecs.Leaf[ecs.None, tallyState]{Name: "Tally", Uses: []bt.Variable{pursuits},
		Tick: func(a *ecs.Agent, _ *ecs.None, s *tallyState) bt.Status {
			target := components.Target.Get(a.Entry()).Entity
			if s.ticks == nil {
				s.first, s.ticks = target, map[donburi.Entity]int{}
			}
			if s.ticks[target]++; s.first == target {
				pursuits.Set(a, pursuits.Get(a)+s.ticks[target])
			}
			return bt.Running
		},
		Halt: func(a *ecs.Agent, _ *ecs.None, s *tallyState) { pursuits.Set(a, pursuits.Get(a)-len(s.ticks)) },
	})
)

type village struct {
	*systems.Systems
	t            testing.TB
	grid         *nav.Grid
	guard, thief *bt.Tree
	entities     [villagers]donburi.Entity
	frame        int
}

func villageTrees(t testing.TB) (guard, thief *bt.Tree) {
	catalog, files := leaves.Catalog(tally), os.DirFS("testdata/format1")
	guard, err := catalog.Load(files, "guard.json")
	must(t, err)
	thief, err = catalog.Load(files, "thief.json")
	must(t, err)
	return guard, thief
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// lastFrameOf is the frame after which a villager is removed.
func lastFrameOf(i int) int {
	if frame, ok := map[int]int{3: 60, 5: 100, 6: 150}[i]; ok {
		return frame
	}
	return 1 << 30
}

// blankVillage has the entities that there are after some frames, in an order that depends on the frame, and no data.
func blankVillage(t testing.TB, frame int, guard, thief *bt.Tree) *village {
	v := &village{t: t, frame: frame, guard: guard, thief: thief, grid: nav.NewGrid(20, 12, nav.Options{Budget: 40, MaxGoals: 8})}
	v.Systems = systems.New(donburi.NewWorld(), systems.Options{
		World: ecs.Options{Seed: uint64(frame), Workers: 1}, Terrain: nav.Terrain{Walls: v.grid, Paths: v.grid},
	})
	t.Cleanup(v.Close)
	for n := range villagers {
		i, layout := (n*(2*frame+1)+frame)%villagers, components.Agent(components.Sensed)
		if i == 0 {
			layout = []donburi.IComponentType{components.Position, components.Name}
		} else if i%3 != 0 {
			layout = append(layout, components.Steering, components.Vision, components.Hearing, components.Memory)
		}
		if frame < lastFrameOf(i) {
			v.entities[i] = v.Donburi().Create(layout...)
		}
	}
	return v
}

func newVillage(t testing.TB) *village {
	guard, thief := villageTrees(t)
	v := blankVillage(t, 0, guard, thief)
	for y := range 9 {
		v.grid.SetBlocked(10, y, true)
	}
	for i, e := range v.entities {
		entry := v.Entry(e)
		components.Position.SetValue(entry, components.Vec2{X: float64(i*7%9+i%2*11) + 0.5, Y: float64(i*5%12) + 0.5})
		if i == 0 {
			components.Name.SetValue(entry, "well")
			continue
		}
		brain, side := components.NewBrain(thief), components.Layers(2)
		if i%3 != 0 {
			brain, side = components.NewBrain(guard.With(reach.Is(1+float64(i)/16))), 1
			components.Steering.SetValue(entry, components.SteeringData{Acceleration: 20, TurnRate: 500, Separation: 1})
			components.Vision.SetValue(entry, components.VisionData{FieldOfView: 200, LoseRange: 6})
		}
		brain.Interval = uint16(i % 4)
		components.Brain.SetValue(entry, brain)
		components.Mover.SetValue(entry, components.MoverData{Speed: float64(5 - side), Radius: 0.3})
		components.Sensor.SetValue(entry, components.SensorData{Range: float64(6 - 2*side), Mask: 3 - side, Interval: uint16(i % 3)})
		components.Sensed.Get(entry).Layers = side
	}
	return v
}

// run plays frames. After each, the script leaves work that the next must pick up.
func (v *village) run(frames int) {
	for range frames {
		v.Step(time.Second / time.Duration(40+v.frame%7))
		if v.frame++; v.frame%50 == 0 {
			v.MakeNoise(components.Noise{Position: components.Vec2{X: float64(v.frame%19) + 0.5, Y: 10.5}, Radius: 6})
			v.Signal(v.entities[7], "noise")
			v.Sleep(v.entities[11], 200*time.Millisecond)
			v.grid.SetBlocked(10, 4, v.frame%100 == 0)
			components.Brain.SetValue(v.Entry(v.entities[2]), components.NewBrain(v.guard.With(reach.Is(2))))
		}
		for i, e := range v.entities {
			if lastFrameOf(i) == v.frame {
				v.Donburi().Remove(e)
			}
		}
	}
}

func (v *village) numberOf(e donburi.Entity) int {
	if !v.Alive(e) {
		return -1
	}
	return slices.Index(v.entities[:], e)
}

func (v *village) save() []byte {
	var save bytes.Buffer
	must(v.t, v.Save(&save, ecs.SaveOptions{ID: func(e donburi.Entity) (uint64, bool) { return uint64(v.numberOf(e)), true }}))
	return save.Bytes()
}

func (v *village) options() ecs.LoadOptions {
	return ecs.LoadOptions{
		Trees:  []*bt.Tree{v.guard, v.thief},
		Entity: func(id uint64) (donburi.Entity, bool) { return v.entities[id%villagers], id < villagers },
	}
}

func (v *village) load(save []byte) {
	v.t.Helper()
	report, err := v.Load(bytes.NewReader(save), v.options())
	if err != nil || len(report.Restarted)+len(report.Dropped) > 0 {
		v.t.Fatalf("the load gave %v, %+v", err, report)
	}
}

// String is what a player could see, without the help of Save.
func (v *village) String() string {
	var text strings.Builder
	fmt.Fprintln(&text, v.Now(), pursuits.Get(v))
	for i, e := range v.entities[1:] {
		if entry := v.Entry(e); entry != nil {
			at, suspected := components.Position.Get(entry), -1
			if v.Action(e) != "" { // asking a Brain that has not started would start it
				if ref, ok := suspect.Lookup(v.Agent(e)); ok {
					suspected = v.numberOf(ref.Entity)
				}
			}
			fmt.Fprintln(&text, i+1, v.Action(e), at.X, at.Y, v.numberOf(components.Target.Get(entry).Entity), suspected)
		}
	}
	return text.String()
}
