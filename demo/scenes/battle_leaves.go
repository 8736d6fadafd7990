package scenes

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
)

// battleDefinitions is what the soldier's tree needs beyond the stock catalog. All of it runs in parallel:
// each function writes only to its own agents, and the Battle changes only between ticks.
var battleDefinitions = []bt.Definition{
	panicScore(panicParams{}), furyScore(btecs.None{}), woundsScore(btecs.None{}), disorderScore(btecs.None{}),
	retreatLeaf, healLeaf, regroupLeaf, advanceLeaf,
}

type panicParams struct {
	Calm bt.Param[time.Duration] `default:"4s" min:"0s" doc:"How long after last seeing an enemy the panic lasts."`
}

var panicScore = btecs.DefineScorer(btecs.Scorer[panicParams]{
	Name: "Panic", Doc: "From 1 to 2 for a wounded soldier that has lately seen an enemy and has room to run.", Parallel: true,
	Needs: []donburi.IComponentType{Soldier, components.Memory, components.Position},
	Batch: func(b *btecs.Batch, p *panicParams, scores []float64) {
		soldiers, memories, positions, calms := btecs.Need(b, Soldier), btecs.Need(b, components.Memory), b.Positions(), p.Calm.Of(b)
		now, edge := b.World().Now(), btecs.Resource[Battle](b.World()).Field.X
		for _, row := range b.Rows() {
			if s := soldiers.At(row); s.Wounded && now-memories.At(row).Time < calms.At(row) && positions.At(row).X*forward(s.Team) > 1-edge {
				scores[row] = 2 - s.Health
			}
		}
	},
})

var furyScore = btecs.DefineScorer(btecs.Scorer[btecs.None]{
	Name: "Fury", Doc: "From 0.5 for an enemy at the edge of sight to 0.8 for one at hand.", Parallel: true,
	Needs: []donburi.IComponentType{components.Target, components.Position},
	Batch: func(b *btecs.Batch, _ *btecs.None, scores []float64) {
		targets, positions := btecs.Need(b, components.Target), b.Positions()
		for _, row := range b.Rows() {
			if target := targets.At(row); b.Alive(target.Entity) {
				scores[row] = 0.8 - float64(lengthOf(target.Position.Sub(positions.At(row)))*(0.3/soldierSight))
			}
		}
	},
})

var woundsScore = btecs.DefineScorer(btecs.Scorer[btecs.None]{
	Name: "Wounds", Doc: "0.9 for a wounded soldier with no enemy in sight.", Parallel: true,
	Needs: []donburi.IComponentType{Soldier, components.Target},
	Batch: func(b *btecs.Batch, _ *btecs.None, scores []float64) {
		soldiers, targets := btecs.Need(b, Soldier), btecs.Need(b, components.Target)
		for _, row := range b.Rows() {
			if soldiers.At(row).Wounded && !b.Alive(targets.At(row).Entity) {
				scores[row] = 0.9
			}
		}
	},
})

var disorderScore = btecs.DefineScorer(btecs.Scorer[btecs.None]{
	Name: "Disorder", Doc: "Up to 0.44 far from the soldier's post, and 0.4 more in a broken company.", Parallel: true,
	Needs: []donburi.IComponentType{Soldier, components.Position},
	Batch: func(b *btecs.Batch, _ *btecs.None, scores []float64) {
		soldiers, positions, companies := btecs.Need(b, Soldier), b.Positions(), btecs.Resource[Battle](b.World()).Companies
		for _, row := range b.Rows() {
			soldier := soldiers.At(row)
			company := &companies[soldier.Company]
			scores[row] = min(float64(lengthOf(company.post(soldier).Sub(positions.At(row)))*0.03), 0.44)
			if company.Broken {
				scores[row] += 0.4
			}
		}
	},
})

var retreatLeaf = btecs.Define(btecs.Leaf[btecs.None, btecs.None]{
	Name: "Retreat", Doc: "Runs for its army's edge of the field. Keeps running.", Endless: true, Parallel: true,
	Needs: []donburi.IComponentType{Soldier, components.Intent, components.Position},
	Batch: func(b *btecs.Batch, _ *btecs.None, _ []btecs.None) {
		soldiers, positions, intents := btecs.Need(b, Soldier), b.Positions(), btecs.Need(b, components.Intent)
		edge := btecs.Resource[Battle](b.World()).Field.X
		for _, row := range b.Rows() {
			rear := components.Vec2{X: -edge * forward(soldiers.At(row).Team), Y: positions.At(row).Y}
			*intents.At(row) = components.IntentData{Move: true, Destination: rear, Pace: 0.8}
		}
		b.SetAll(bt.Running)
	},
})

type healParams struct {
	Rate bt.Param[float64] `default:"0.1" min:"0" doc:"The health regained in a second."`
}

var healLeaf = btecs.Define(btecs.Leaf[healParams, btecs.None]{
	Name: "Heal", Doc: "Stands and regains health. Succeeds once whole.", Parallel: true,
	Needs: []donburi.IComponentType{Soldier},
	Batch: func(b *btecs.Batch, p *healParams, _ []btecs.None) {
		soldiers, rates := btecs.Need(b, Soldier), p.Rate.Of(b)
		b.SetAll(bt.Running)
		for _, row := range b.Rows() {
			soldier := soldiers.At(row)
			if gain := float64(rates.At(row) * b.Elapsed(row).Seconds()); gain > 0 { // and not NaN
				soldier.Health += gain
			}
			if soldier.Health >= 1 {
				soldier.Health, soldier.Wounded = 1, false
				b.Set(row, bt.Success)
			}
		}
	},
})

type postParams struct {
	Pace bt.Param[float64] `min:"0" doc:"The share of its speed that the soldier uses. 0 means all."`
}

// The two differ only in name, which is what the renderer and the overlay show.
var (
	regroupLeaf = postLeaf("Regroup", "Runs back to its post in the company. Keeps running.")
	advanceLeaf = postLeaf("Advance", "Keeps its post as the company marches. Keeps running.")
)

func postLeaf(name, doc string) bt.Leaf[postParams] {
	return btecs.Define(btecs.Leaf[postParams, btecs.None]{
		Name: name, Doc: doc, Endless: true, Parallel: true,
		Needs: []donburi.IComponentType{Soldier, components.Intent},
		Batch: func(b *btecs.Batch, p *postParams, _ []btecs.None) {
			soldiers, intents, paces := btecs.Need(b, Soldier), btecs.Need(b, components.Intent), p.Pace.Of(b)
			companies := btecs.Resource[Battle](b.World()).Companies
			for _, row := range b.Rows() {
				soldier := soldiers.At(row)
				post := companies[soldier.Company].post(soldier)
				*intents.At(row) = components.IntentData{Move: true, Destination: post, StopDistance: 0.3, Pace: float32(paces.At(row))}
			}
			b.SetAll(bt.Running)
		},
	})
}
