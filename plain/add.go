package plain

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world"
)

// Spec says what an object is to the AI. The zero value is one that agents can sense and the game moves, such as the player.
// Distances are in the game's own units. A cell is one of the level's, or else ecs.Options.Unit. [Get] changes things later.
type Spec struct {
	// Tree makes the object an agent. Use Tree.With to give its variables other values.
	Tree *bt.Tree
	// Name is what tree files call the object, as in "player".
	Name string

	// Speed is in units a second, not a frame. 0 means 3 cells, and a negative one that it never moves.
	Speed float64
	// Radius is half the width of its body. 0 means a third of a cell.
	Radius float64
	// Avoid makes it go round the others that have Avoid. An object without a tree is only gone round.
	Avoid bool
	// Steering limits how quickly it speeds up and turns.
	Steering components.SteeringData

	// Range is how far it senses. 0 means 8 cells, and a negative one nothing.
	Range float64
	// Vision narrows that to a cone, among other things.
	Vision components.VisionData
	// Team is the layers that the object is on, a bit for each, and Sees those that it senses. 0 means the first layer.
	// But agents with no Team are on one of their own, and Hidden, so that monsters hunt the player and not each other.
	Team, Sees components.Layers
	// Hidden keeps it from all senses, as suits a chest that trees only know by name.
	Hidden bool

	// Keys is the bits that it has, for the links that need some.
	Keys uint32
	// Occupant gives it its cell to itself, in a game on cells.
	Occupant bool
	// Platformer makes it run and jump, in a side view. The game's physics then moves it, by its [AI.Pad].
	Platformer components.PlatformerData
}

// Add puts an object into an AI, until [AI.Remove]. It must stay at its address, so do not add an element of a slice that may grow.
// A leaf may call it. It panics if the object is nil, or is in this AI already.
func (k *Kind[T]) Add(ai *AI, object *T, spec Spec) {
	if object == nil {
		panic(fmt.Sprintf("plain: cannot add a nil %T", object))
	}
	layout := spec.layout()
	for kind, part := range k.parts(object) {
		if reflect.ValueOf(part).IsNil() {
			panic(fmt.Sprintf("plain: cannot add a %T whose %T is nil", object, part))
		}
		if ai.Has(part) {
			panic(fmt.Sprintf("plain: this %T has been added already; to give it another tree, call SetTree", part))
		}
		layout = append(layout, kind.component)
	}
	ai.meet(&k.traits)
	entry := ai.Entry(ai.Donburi().Create(layout...))
	for kind, part := range k.parts(object) {
		kind.attach(entry, part)
		ai.entities[part] = entry.Entity()
	}

	state := ai.engine.State()
	state.ReadTerrain()
	cell := state.Ground.Unit
	fill(entry, components.Name, spec.Name)
	fill(entry, components.Brain, components.NewBrain(spec.Tree))
	if spec.Speed = max(cmp.Or(spec.Speed, 3*cell), 0); k.fixed && !ai.ownCollisions {
		spec.Speed = 0
	}
	fill(entry, components.Mover, components.MoverData{Speed: spec.Speed, Radius: cmp.Or(spec.Radius, cell/3)})
	fill(entry, components.Steering, spec.Steering)
	fill(entry, components.Sensor, components.SensorData{Range: cmp.Or(spec.Range, 8*cell), Mask: spec.Sees})
	fill(entry, components.Vision, spec.Vision)
	fill(entry, components.Keys, spec.Keys)
	fill(entry, components.Platformer, spec.Platformer)
	if spec.Tree == nil {
		components.Home.Get(entry).Position, _ = ai.Position(entry.Entity())
	} else if spec.Team == 0 {
		spec.Team, spec.Hidden = noTeam, true
	}
	fill(entry, components.Sensed, components.SensedData{Layers: spec.Team, Hidden: spec.Hidden})
}

// noTeam is the layer of agents that have been given none, on which they alert each other.
const noTeam = 1 << 31

var movedByGame = donburi.NewTag("MovedByGame")

func (ai *AI) meet(k *traits) {
	if k != nil && !slices.Contains(ai.kinds, k) {
		ai.meet(k.base)
		ai.kinds = slices.Insert(ai.kinds, 0, k)
		ai.AddPositions(k.positions)
	}
}

// layout leaves out the components that would cost time and do nothing.
func (s *Spec) layout() (list []donburi.IComponentType) {
	add := func(wanted bool, more ...donburi.IComponentType) {
		if wanted {
			list = append(list, more...)
		}
	}
	add(true, components.Sensed, components.Mover, components.Velocity, components.Facing, components.Home)
	add(s.Tree == nil, movedByGame)
	add(s.Name != "", components.Name)
	add(s.Avoid, components.Avoidance)
	add(s.Occupant, components.Occupant)
	if s.Tree != nil {
		add(true, components.Brain, components.Intent, components.Target, components.Memory, components.Hearing, components.Weapon, components.Keys)
		add(s.Platformer != components.PlatformerData{}, components.Platformer, components.Pad)
		add(!(s.Range < 0), components.Sensor)
		add(s.Vision != components.VisionData{}, components.Vision)
		add(s.Steering != components.SteeringData{}, components.Steering)
	}
	return list
}

func fill[T any](entry *donburi.Entry, c *donburi.ComponentType[T], value T) {
	if entry.HasComponent(c) {
		c.SetValue(entry, value)
	}
}

// Remove takes an object out, and halts what it was doing: at once, or in a leaf or a handler when the tick is over.
// None of its leaves is ticked after that.
func (ai *AI) Remove(object any) {
	if e := ai.Entity(object); e != donburi.Null {
		whole := ai.living(e)
		for _, part := range ai.kindOf(whole).parts(whole) {
			delete(ai.entities, part)
		}
		ai.engine.Remove(e, whole)
	}
}

// SetTree makes an agent start another tree, or stand still if that is nil. It panics if the object was added without one.
func (ai *AI) SetTree(object any, tree *bt.Tree) {
	if brain := Get(ai, object, components.Brain); brain != nil {
		world.SetTree(brain, (*eval.Tree)(tree))
	} else if ai.Has(object) {
		panic(fmt.Sprintf("plain: this %T was added without a tree; remove it, and add it with one", object))
	}
}

// Get returns one of an object's stock components, to read or change it, or nil if it has none:
//
//	plain.Get(ai, orc, components.Mover).Speed = 90
//
// An object has Name, Avoidance, Steering, Vision and Platformer only if its [Spec] sets them. Do not keep the pointer.
func Get[T any](ai *AI, object any, c *donburi.ComponentType[T]) *T {
	return world.Find(ai.engine.State(), ai.Entity(object), c)
}
