package systems_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/internal/tests/long"
	"github.com/thicket/thicket/internal/world/storage"
	"github.com/thicket/thicket/systems"
)

type purseData struct {
	coins int
	owner string // a pointer, which the collector must hear of when it moves
}

var (
	purse = donburi.NewComponentType[purseData]().SetName("Purse")
	badge = donburi.NewTag("Badge")
)

// untidyGame does all that donburi allows, between systems, in leaves, in hooks and in commands.
type untidyGame struct {
	*systems.Systems
	random *rand.Rand
	trees  []*bt.Tree
	all    []donburi.Entity
}

func newUntidyGame(seed uint64, agents int, dense bool) *untidyGame {
	g := &untidyGame{Systems: systems.New(donburi.NewWorld(), systems.Options{World: ecs.Options{Dense: dense}}), random: rand.New(rand.NewPCG(seed, 2))}
	for _, layout := range untidyLayouts() {
		g.Donburi().Remove(g.Donburi().Create(layout...))
	}
	earn := ecs.Do("Earn", purse, func(p *purseData) bt.Status { p.coins++; return bt.Success })
	swap := ecs.Define(ecs.Leaf[ecs.None, ecs.None]{Name: "Swap", Batch: func(b *ecs.Batch, _ *ecs.None, _ []ecs.None) {
		b.SetAll(bt.Success)
		if g.random.IntN(4) == 0 {
			purse.Set(g.Donburi().Entry(b.Entity(b.Rows()[0])), &purseData{coins: g.random.IntN(100)})
		}
	}})
	meddle := ecs.Define(ecs.Leaf[ecs.None, ecs.None]{
		Name: "Meddle",
		Tick: func(a *ecs.Agent, _, _ *ecs.None) bt.Status {
			if g.random.IntN(100) == 0 {
				g.meddle()
				a.Defer(g.meddle)
			}
			return bt.Running
		},
		Halt: func(a *ecs.Agent, _, _ *ecs.None) {
			if entry := a.Entry(); entry != nil {
				held := purse.Get(entry) // kept only within the step
				a.Defer(func() { held.coins += 1000 })
			}
		},
	})
	roam := bt.Selector(leaves.Chase(), bt.MemSequence(leaves.Wander(), bt.Sleep(4*time.Second)))
	g.trees = []*bt.Tree{
		bt.MustCompile("plain", bt.Sequence(earn, roam)), bt.MustCompile("swap", bt.Sequence(earn, swap, earn, roam)),
		bt.MustCompile("meddle", bt.Sequence(earn, bt.Parallel(bt.Thresholds{}, meddle, roam))),
	}
	for range agents {
		g.spawn()
	}
	return g
}

func untidyLayouts() (layouts [][]donburi.IComponentType) {
	for extras := range 8 {
		layout := components.Agent(purse)[extras&1:] // with a Brain or without
		if extras&2 != 0 {
			layout = append(layout, badge)
		}
		if extras&4 != 0 {
			layout = append(layout, components.Sensed)
		}
		layouts = append(layouts, layout)
	}
	return layouts
}

func (g *untidyGame) somewhere() *components.Vec2 {
	return &components.Vec2{X: g.random.Float64() * 100, Y: g.random.Float64() * 100}
}

func (g *untidyGame) spawn() {
	entry := g.Entry(g.Donburi().Create(untidyLayouts()[[]int{0, 0, 0, 0, 0, 0, 2, 2, 4}[g.random.IntN(9)]]...))
	components.Brain.SetValue(entry, components.NewBrain(g.trees[g.random.IntN(len(g.trees))]))
	components.Position.Set(entry, g.somewhere())
	components.Sensor.Get(entry).Range = float64(g.random.IntN(4))
	purse.Get(entry).owner = fmt.Sprint("owner ", len(g.all))
	g.all = append(g.all, entry.Entity())
}

func toggle(entry *donburi.Entry, c donburi.IComponentType) {
	if entry.HasComponent(c) {
		entry.RemoveComponent(c)
	} else {
		entry.AddComponent(c)
	}
}

func (g *untidyGame) meddle() {
	a, b := g.Entry(g.all[g.random.IntN(len(g.all))]), g.Entry(g.all[g.random.IntN(len(g.all))])
	if a == nil || b == nil {
		g.spawn()
		return
	}
	switch g.random.IntN(11) {
	case 0:
		a.Remove()
	case 1:
		components.Position.Set(a, g.somewhere())
	case 2:
		first, second := components.Position.Get(a), components.Position.Get(b)
		components.Position.Set(a, second)
		components.Position.Set(b, first)
	case 3:
		purse.Set(a, purse.Get(b))
	case 4:
		purse.Set(a, purse.Get(b))
		b.Remove()
	case 5: // what is not an agent shares an agent's, and may outlive it
		marker := g.Entry(g.Donburi().Create(purse, components.Position))
		purse.Set(marker, purse.Get(a))
		components.Position.Set(marker, components.Position.Get(a))
	case 6:
		toggle(a, []donburi.IComponentType{badge, components.Sensed}[g.random.IntN(2)])
	case 7:
		toggle(a, components.Brain)
	case 8:
		if a.HasComponent(components.Brain) {
			brain := components.NewBrain(g.trees[g.random.IntN(len(g.trees))])
			components.Brain.Set(a, &brain)
		}
	case 9:
		components.Intent.Set(a, &components.IntentData{Move: true, Destination: *g.somewhere()})
	default:
		purse.Get(a).coins *= 2
	}
}

// describe shows the world as the game's own query sees it, and which entities share a purse.
func (g *untidyGame) describe() string {
	var text strings.Builder
	first := map[*purseData]int{}
	for entry := range donburi.NewQuery(filter.Contains(purse)).Iter(g.Donburi()) {
		held := purse.Get(entry)
		if first[held] == 0 {
			first[held] = int(entry.Id())
		}
		fmt.Fprint(&text, entry.Id(), first[held], *held, *components.Position.Get(entry))
		if entry.HasComponent(components.Target) {
			fmt.Fprint(&text, *components.Target.Get(entry), *components.Velocity.Get(entry), g.Action(entry.Entity()))
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func (g *untidyGame) play(frames int) (story []string) {
	defer g.Close()
	for frame := range frames {
		for _, system := range []*systems.System{g.Perception, g.Behaviour, g.Movement} {
			for range g.random.IntN(8) {
				g.meddle()
			}
			system.Step(time.Second / 4)
		}
		for i := 0; frame == frames/2 && i < len(g.all); i += 2 {
			g.Donburi().Remove(g.all[i])
		}
		story = append(story, strings.Split(g.describe(), "\n")...)
	}
	return story
}

func sameStory(t *testing.T, seed uint64, got, want []string) {
	t.Helper()
	if i := slices.Compare(got, want); i != 0 {
		for i = 0; got[i] == want[i]; {
			i++
		}
		t.Fatalf("seed %d, line %d:\n got %s\nwant %s", seed, i, got[i], want[i])
	}
}

func TestDenseStorageShowsTheGameWhatDonburisOwnDoes(t *testing.T) {
	for seed := range uint64(long.Size(12, 4)) {
		agents := []int{1200, 10, 60, 200}[seed%4]
		sameStory(t, seed, newUntidyGame(seed, agents, true).play(40), newUntidyGame(seed, agents, false).play(40))
	}
}

func TestAnotherLayoutOfDonburisTablesChangesNoResult(t *testing.T) {
	want := newUntidyGame(1, 400, false).play(20)
	storage.Direct = false
	defer func() { storage.Direct = true }()
	sameStory(t, 1, newUntidyGame(1, 400, true).play(20), want)
}

func TestDenseComponentsLieSideBySideAfterChurn(t *testing.T) {
	const agents = 2048
	world, random := donburi.NewWorld(), rand.New(rand.NewPCG(1, 1))
	ai := systems.New(world, systems.Options{World: ecs.Options{Dense: true}})
	defer ai.Close()
	earn := ecs.Do("Earn", purse, func(p *purseData) bt.Status { p.coins++; return bt.Success })
	trees := []*bt.Tree{bt.MustCompile("a", earn), bt.MustCompile("b", earn)}
	all := make([]donburi.Entity, agents)
	for frame := range 30 {
		for i := range all {
			if frame == 0 || frame < 27 && random.IntN(20) == 0 {
				world.Remove(all[i])
				all[i] = world.Create(untidyLayouts()[random.IntN(4)*2]...)
				components.Brain.SetValue(world.Entry(all[i]), components.NewBrain(trees[i%2]))
			}
		}
		ai.Step(time.Second)
	}
	for _, c := range components.Agent(purse) {
		var addresses []uintptr
		for _, e := range all {
			addresses = append(addresses, reflect.NewAt(c.Typ(), world.Entry(e).Component(c)).Pointer())
		}
		slices.Sort(addresses)
		arrays := 1
		for i := range addresses[1:] {
			if addresses[i+1]-addresses[i] != c.Typ().Size() {
				arrays++
			}
		}
		if arrays > agents/bt.ChunkSize {
			t.Errorf("%s lies in %d pieces, want at most %d", c.Name(), arrays, agents/bt.ChunkSize)
		}
	}
}
