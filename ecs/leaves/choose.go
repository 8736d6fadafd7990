package leaves

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/frame/sense/sight"
	"github.com/thicket/thicket/internal/world/nav"
	"github.com/thicket/thicket/internal/world/neighbours"
)

// ChooseTarget makes the best of what the agent's sensor sees its Target, and succeeds. It fails, and changes nothing, if none has a score.
// The choice holds until the sensor loses it, the agent chooses again or gets a new Brain, or the game writes another Target.
func ChooseTarget() bt.Leaf[ChooseTargetParams] { return chooseTarget }

// ChooseTargetParams are the params of [ChooseTarget].
type ChooseTargetParams struct {
	Score  bt.Param[float64] `read:"demand" required:"true" doc:"An expression in which target is each candidate in turn, such as -target.Health.HP. The highest wins."`
	Margin bt.Param[float64] `min:"0" doc:"By how much another must beat the last choice to take over."`
}

// chosen has perception hold on to a target. It is a command, since a parallel leaf cannot make room for the note.
var chosen = ecs.NewCommand(func(w *ecs.World, chooser, target donburi.Entity) {
	if shared := stateOf(w); shared.Alive(chooser) {
		shared.Choices.Cover(shared.Entities)
		*shared.Choices.Of(chooser) = target
	}
})

// choiceScratch is the scratch space of one batch.
type choiceScratch struct {
	candidates [bt.ChunkSize][]*neighbours.Item
	held       [bt.ChunkSize]donburi.Entity // the target, if it was chosen
	viewer     nav.Viewer
	scores     [bt.ChunkSize]float64
	best       [bt.ChunkSize]struct {
		components.TargetData
		score float64
		found bool
	}
}

var choiceScratches = sync.Pool{New: func() any { return new(choiceScratch) }}

var chooseTarget = ecs.Define(ecs.Leaf[ChooseTargetParams, ecs.None]{
	Name: "ChooseTarget", Doc: "Makes the best of those in sight the target, by a score. Fails with none.", Free: true, Parallel: true,
	Needs: needs{components.Sensor, components.Target, components.Position},
	Batch: func(b *ecs.Batch, p *ChooseTargetParams, _ []ecs.None) {
		targets, margins, v := need(b, components.Target), p.Margin.Of(b), choiceScratches.Get().(*choiceScratch)
		defer choiceScratches.Put(v)
		v.nominate(b, targets)
		var list rowList
		for round, agents := 0, bt.MaskOf(b.Rows()); ; round++ {
			standing := list[:0]
			for _, row := range agents.Rows(new(rowList)) {
				if round < len(v.candidates[row]) {
					standing = append(standing, row)
					*targets.At(row) = components.TargetData{Entity: v.candidates[row][round].Entity, Position: v.candidates[row][round].Position}
				}
			}
			if agents = bt.MaskOf(standing); agents.Empty() {
				break
			}
			absent := bt.Evaluate(&p.Score, b, agents, &v.scores)
			for _, row := range standing {
				score, best := v.scores[row], &v.best[row]
				if targets.At(row).Entity == v.held[row] {
					score += margins.At(row)
				}
				if !absent.Has(row) && !math.IsNaN(score) && (!best.found || score > best.score) {
					best.TargetData, best.score, best.found = *targets.At(row), score, true
				}
			}
		}
		memories, w := optional(b, components.Memory), stateOf(b.World())
		for _, row := range b.Rows() {
			best := &v.best[row]
			clear(v.candidates[row])
			*targets.At(row) = best.TargetData
			if b.Set(row, bt.SuccessIf(best.found)); !best.found {
				continue
			}
			if memories.At(row) != nil {
				*memories.At(row) = components.MemoryData{Position: best.Position, Time: sightedAt(w, b.Entity(row), nil), Known: true}
			}
			if v.held[row] != best.Entity {
				chosen.Send(b.Agent(row), best.Entity)
			}
		}
	},
})

// nominate lists each agent's candidates in the order in which they win ties: the last choice, and then the nearest.
func (v *choiceScratch) nominate(b *ecs.Batch, targets column[components.TargetData]) {
	g, positions, sensors := groundOf(b.World()), positionsOf(b), need(b, components.Sensor)
	visions, facings := optional(b, components.Vision), optional(b, components.Facing)
	eye := sight.Eye{Grid: &g.world.Sensed, Ground: g.Ground, Viewer: &v.viewer}
	for _, row := range b.Rows() {
		eye.Sensor = sight.Sensor{SensorData: *sensors.At(row), Self: b.Entity(row), Current: targets.At(row).Entity, From: positions.At(row), Facing: facings.At(row)}
		if vision := visions.At(row); vision != nil {
			eye.VisionData = *vision
		}
		v.held[row] = donburi.Null
		if note := g.world.Choices.Find(eye.Self); note != nil && *note == eye.Current {
			v.held[row] = *note
		}
		reach, found := eye.Open(), v.candidates[row][:0]
		g.world.Gather(eye.From, reach, max(eye.Mask, 1))
		items, _ := eye.Grid.Contents()
		eye.Grid.Visit(eye.From, reach, max(eye.Mask, 1), func(i int32) {
			if item := &items[i]; b.Alive(item.Entity) && eye.Sees(item) {
				found = append(found, item)
			}
		})
		rank := func(item *neighbours.Item) float64 {
			if item.Entity == v.held[row] {
				return -1
			}
			return distanceSquared(item.Position, eye.From)
		}
		slices.SortFunc(found, func(a, b *neighbours.Item) int {
			return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Serial, b.Serial))
		})
		v.candidates[row], v.best[row].TargetData, v.best[row].found = found, *targets.At(row), false
	}
}
