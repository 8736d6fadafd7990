package scenes

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
)

// Soldier marks the agents of scene battle. The dead are removed.
var Soldier = donburi.NewComponentType[SoldierData]().SetName("Soldier")

// SoldierData is one soldier's state.
type SoldierData struct {
	// Team is 0 for the army on the left and 1 for that on the right.
	Team int32
	// Company is an index into [Battle.Companies].
	Company int32
	// Slot is the soldier's place in a full company, counted from its Anchor.
	Slot components.Vec2
	// Health goes from 1 down to 0, and Nerve is the health under which the soldier runs.
	Health, Nerve float64
	// Wounded is true from then until it has healed.
	Wounded bool
	// LastHit is the world's clock when it was last hit, or 0.
	LastHit time.Duration
}

// Battle is all the state of scene battle that is not in components.
type Battle struct {
	// Companies is the first army's, and then the second's.
	Companies []Company
	// Alive counts each team's soldiers. A team has lost when it has none.
	Alive [2]int32
	// Field is half the width and height of the ground that the armies keep to.
	Field components.Vec2
	// Depth is a full company's, from its front rank to its last.
	Depth float64
	// NextMuster is when the companies next get their orders, on the world's clock.
	NextMuster time.Duration
}

// Battle returns the state of scene battle, and nil in any other.
func (s *Scene) Battle() *Battle { return btecs.Resource[Battle](s.Systems.World) }

const (
	companySize    = 200
	mostCompanies  = 64 // in an army; orders compare each company with every other
	rankSpacing    = 1.4
	soldierSpeed   = 4.5
	soldierSight   = 5
	soldierThought = 8 // frames from one look and thought to the next
)

// populateBattle draws up two armies of companies, face to face.
func populateBattle(s *Scene, random *rand.Rand) {
	army := (s.Agents + 1) / 2
	companies := min((army+companySize-1)/companySize, mostCompanies)
	files := int(math.Ceil(math.Sqrt(float64(2 * ((army + companies - 1) / companies)))))
	lanes := int(math.Sqrt(float64(companies)))
	width := float64(float64(files) * rankSpacing)
	b := &Battle{Depth: float64(width / 2)}
	across, behind := width+3, b.Depth+6
	b.Field = components.Vec2{X: float64(behind*float64((companies+lanes-1)/lanes)) + 40, Y: float64(across*float64(lanes)/2) + 6}
	s.Size = b.Field.MulScalar(2)
	for team, soldiers := range [2]int{army, s.Agents - army} {
		for i := range companies {
			anchor := components.Vec2{
				X: float64(-forward(int32(team)) * (float64(behind*float64(i/lanes+1)) + spread(random.Float64(), 5))),
				Y: float64(across * float64(2*(i%lanes)-lanes+1) / 2),
			}
			size := int32((soldiers + i) / companies)
			b.Companies = append(b.Companies, Company{Team: int32(team), Size: size, Anchor: anchor, Center: anchor, Spread: 1})
			s.enlist(b, s.Trees["soldier"], files, random)
		}
	}
	btecs.SetResource(s.Systems.World, b)
	leaves.Hits.Handle(s.Systems.World, s.woundSoldier)
	s.Stages = append(s.Stages, Stage{Name: "orders", step: newStaff(s).step})
}

// enlist fills the newest company. Companies differ in strength and nerve, so that a front gives way unevenly.
func (s *Scene) enlist(b *Battle, tree *bt.Tree, files int, random *rand.Rand) {
	index := len(b.Companies) - 1
	c := &b.Companies[index]
	damage := 0.11 + spread(random.Float64(), 0.08)
	brain := components.NewBrain(tree.WithOverrides(map[string]any{"damage": &damage})) // an edited tree may lack it
	brain.Interval = soldierThought
	nerve, ranks := 0.36+spread(random.Float64(), 0.1), (int(c.Size)+files-1)/files
	for i := range int(c.Size) {
		slot := components.Vec2{
			X: float64(forward(c.Team) * float64(ranks-1-2*(i/files)) * (rankSpacing / 2)),
			Y: float64(float64(2*(i%files)-files+1) * (rankSpacing / 2)),
		}.Add(scatter(random, 0.2))
		entry := s.spawn(c.Anchor.Add(slot), soldierSpeed, components.Agent(Soldier, components.Sensed, components.Steering, components.Memory)...)
		Soldier.SetValue(entry, SoldierData{Team: c.Team, Company: int32(index), Slot: slot, Health: 1, Nerve: nerve + spread(random.Float64(), 0.3)})
		components.Brain.SetValue(entry, brain)
		components.Facing.SetValue(entry, components.Vec2{X: forward(c.Team)})
		components.Sensed.Get(entry).Layers = 1 << c.Team
		components.Sensor.SetValue(entry, components.SensorData{Range: soldierSight, Mask: 2 >> c.Team, Interval: soldierThought})
		components.Steering.SetValue(entry, components.SteeringData{Acceleration: 20, Separation: 1.1})
	}
	b.Alive[c.Team] += c.Size
}

// forward is the sign of X towards a team's enemy.
func forward(team int32) float64 { return float64(1 - 2*team) }

func (s *Scene) woundSoldier(_ donburi.Entity, hit leaves.Hit) {
	entry := s.Systems.Entry(hit.Target)
	if entry == nil {
		return
	}
	soldier := Soldier.Get(entry)
	soldier.Health, soldier.LastHit = min(soldier.Health-hit.Damage, 1), s.Systems.Now()
	soldier.Wounded = soldier.Wounded || soldier.Health < soldier.Nerve
	if soldier.Health <= 0 {
		s.Battle().Alive[soldier.Team]--
		entry.Remove()
	}
}

// appendSoldier adds a soldier's state to a record for [Scene.Hash]. It adds nothing for other entities.
func appendSoldier(record []byte, entry *donburi.Entry) []byte {
	if !entry.HasComponent(Soldier) {
		return record
	}
	return appendPlain(record, Soldier.Get(entry), components.Weapon.Get(entry))
}

// appendTo adds the battle, if there is one, to a record for [Scene.Hash].
func (b *Battle) appendTo(record []byte) []byte {
	if b == nil {
		return record
	}
	return appendPlain(record, b.Companies, b.Alive, b.Field, b.Depth, b.NextMuster)
}

// appendPlain appends every field of values of a fixed size, so that a new field cannot be left out.
func appendPlain(record []byte, values ...any) []byte {
	for _, v := range values {
		var err error
		if record, err = binary.Append(record, binary.LittleEndian, v); err != nil {
			panic(err)
		}
	}
	return record
}
