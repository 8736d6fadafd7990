package determinism_test

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/systems"
)

type vec = components.Vec2

var (
	vigour = donburi.NewComponentType[float64](1.0).SetName("Vigour")
	strike = ecs.NewCommand[donburi.Entity]()
	goal   = bt.NewVar("goal", vec{})
)

func parallel(name string, do func(a *ecs.Agent), uses ...bt.Variable) bt.Node {
	return ecs.Define(ecs.Leaf[ecs.None, ecs.None]{Name: name, Parallel: true, Uses: uses,
		Tick: func(a *ecs.Agent, _, _ *ecs.None) bt.Status {
			do(a)
			return bt.Success
		}})
}

var (
	hit = parallel("Hit", func(a *ecs.Agent) {
		target := components.Target.Get(a.Entry()).Entity
		strike.Send(a, target)
		a.Signal(target, "hit")
	})
	pickGoal = parallel("PickGoal", func(a *ecs.Agent) {
		here := components.Position.Get(a.Entry())
		goal.Set(a, vec{X: here.X + float64(a.Random()*6) - 3, Y: here.Y + float64(a.Random()*6) - 3})
	}, goal)
	recuperate = parallel("Recuperate", func(a *ecs.Agent) {
		*vigour.Get(a.Entry()) += float64(float64(a.Elapsed()) * 3e-9)
	})
	boldness = ecs.DefineScorer(ecs.Scorer[ecs.None]{Name: "Boldness", Parallel: true,
		Batch: func(b *ecs.Batch, _ *ecs.None, scores []float64) {
			column := ecs.Need(b, vigour)
			for _, row := range b.Rows() {
				scores[row] = *column.At(row)
			}
		}})(ecs.None{})

	roam = bt.MemSequence(pickGoal, bt.Timeout(700*time.Millisecond, leaves.MoveTo(goal, leaves.Approach{Stop: bt.Lit(0.1)})))

	brawler = bt.MustCompile("brawler", bt.Selector(
		bt.MemSequence(bt.OnEvent("hit"), bt.Sleep(100*time.Millisecond)),
		bt.Utility(0.05,
			bt.Scored(boldness, bt.Selector(
				bt.Sequence(leaves.TargetWithin(1), bt.Cooldown(300*time.Millisecond, hit)),
				bt.Sequence(leaves.HasTarget(), leaves.Chase()),
				bt.Random(roam, bt.Wait(200*time.Millisecond)),
			)),
			bt.Scored(0.6, bt.MemSequence(recuperate, bt.WeightedRandom([]float64{0.3, 0.7}, roam, bt.Wait(50*time.Millisecond)))),
		),
	))
	// sentry has a leaf that is not parallel, and sleeps by itself.
	sentry = bt.MustCompile("sentry", bt.MemSequence(
		bt.ForceSuccess(bt.Timeout(time.Second, bt.WaitForEvent("hit"))),
		ecs.Action("Tire", func(a *ecs.Agent) bt.Status {
			*vigour.Get(a.Entry()) *= 0.9
			return bt.Success
		}),
		roam,
	))
)

// busy is a brawl that uses whatever could depend on order: random numbers, scores, timers, intervals,
// events, commands, and entities that come and go.
type busy struct {
	*systems.Systems
	random  *rand.Rand
	side    float64
	agents  []donburi.Entity
	strikes uint64 // a digest of all so far, in order
	deaths  int
}

func newBusy(agents, workers int, dense bool) *busy {
	b := &busy{
		Systems: systems.New(donburi.NewWorld(), systems.Options{World: ecs.Options{Seed: seed, Workers: workers, Dense: dense}}),
		random:  rand.New(rand.NewPCG(seed, 0)), side: math.Sqrt(float64(agents) * 12), agents: make([]donburi.Entity, agents),
	}
	strike.Handle(b.World, func(_, target donburi.Entity) {
		if entry := b.Entry(target); entry != nil {
			left := vigour.Get(entry)
			*left -= float64(b.random.Float64() * 0.7)
			if b.strikes = b.strikes*31 + math.Float64bits(*left); *left < 0.1 {
				entry.Remove()
				b.deaths++
			}
		}
	})
	return b
}

func (b *busy) spawn() donburi.Entity {
	entry := b.Entry(b.Donburi().Create(components.Agent(components.Sensed, vigour)...))
	brain := components.NewBrain(brawler)
	if b.random.IntN(10) == 0 {
		brain = components.NewBrain(sentry)
	}
	brain.Interval = []uint16{0, 0, 0, 0, 0, 0, 2, 7}[b.random.IntN(8)]
	components.Brain.SetValue(entry, brain)
	components.Sensor.SetValue(entry, components.SensorData{Range: 2, Interval: max(brain.Interval, 4)})
	components.Mover.SetValue(entry, components.MoverData{Speed: 3})
	components.Position.SetValue(entry, vec{X: b.random.Float64() * b.side, Y: b.random.Float64() * b.side})
	return entry.Entity()
}

func (b *busy) play(frames int) string {
	defer b.Close()
	for range frames {
		for i, e := range b.agents {
			if !b.Alive(e) {
				b.agents[i] = b.spawn()
			}
		}
		components.Brain.Get(b.Entry(b.anyone())).Interval = uint16(b.random.IntN(5))
		b.Sleep(b.anyone(), time.Second/2)
		b.Step(time.Second / time.Duration(50+b.random.IntN(20)))
	}
	return b.hash()
}

func (b *busy) anyone() donburi.Entity { return b.agents[b.random.IntN(len(b.agents))] }

func (b *busy) hash() string {
	hash, record := fnv.New64a(), binary.LittleEndian.AppendUint64(nil, b.strikes)
	for _, e := range b.agents {
		if entry := b.Entry(e); entry != nil {
			at := components.Position.Get(entry)
			for _, number := range []float64{at.X, at.Y, *vigour.Get(entry)} {
				record = binary.LittleEndian.AppendUint64(record, math.Float64bits(number))
			}
			record = append(record, b.Action(e)...)
		}
	}
	hash.Write(record)
	return fmt.Sprintf("%016x", hash.Sum64())
}
