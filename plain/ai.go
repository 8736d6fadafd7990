package plain

import (
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/frame/think"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/systems"
)

// Options configures [New]. The zero value works.
type Options struct {
	// Level is the walls that block sight and movement, and the paths round them. For others than a grid, set the nav.Terrain resource.
	Level *nav.Grid
	// OwnCollisions is for a game that moves its objects itself, each by its [AI.Motion]. Thicket then writes no position.
	OwnCollisions bool
	// World holds the seed, the handler of faults and the like. Without a Level, set its Unit if you count in pixels.
	World ecs.Options
}

// AI is the AI of one game or room. Use it from one goroutine. Close it when it is done with, to halt running actions.
// It has all the methods of systems.Systems and ecs.World, such as Step, EndRound, Mistakes, MakeNoise, AddPlace, Snapshot and Hash.
// Those below take the game's own objects in place of entities.
type AI struct {
	*systems.Systems
	engine        *think.World
	kinds         []*traits // each before those that it extends
	ownCollisions bool
	hitHandlers   []func(attacker, victim any, damage float64) (fits bool)
	entities      map[any]donburi.Entity
}

// New returns an AI with no objects. Any number of goroutines may call it at once.
func New(options Options) *AI {
	var terrain nav.Terrain
	if options.Level != nil {
		terrain = nav.Terrain{Walls: options.Level, Paths: options.Level}
	}
	s := systems.New(ecs.NewDonburi(), systems.Options{World: options.World, Terrain: terrain, OwnCollisions: options.OwnCollisions})
	ai := &AI{Systems: s, engine: (*think.World)(s.World), entities: map[any]donburi.Entity{}, ownCollisions: options.OwnCollisions}
	ecs.SetResource(s.World, ai)
	return ai
}

// AIOf returns the AI that a leaf's agent is in.
func AIOf(a *ecs.Agent) *AI {
	ai := ecs.Resource[AI](a.World())
	if ai == nil {
		panic("plain: the agent's world was not made by plain.New")
	}
	return ai
}

// Step runs one frame that stands for dt of game time.
func (ai *AI) Step(dt time.Duration) {
	ai.followTheGame(dt)
	ai.Systems.Step(dt)
}

// followTheGame gives the objects without a tree a Velocity and a Facing, by how the game has moved them. Their Home is where they were last.
func (ai *AI) followTheGame(dt time.Duration) {
	for v := range ai.engine.State().Each(movedByGame) {
		positions, homes := v.Positions(), world.Column(v, components.Home)
		velocities, facings := world.Column(v, components.Velocity), world.Column(v, components.Facing)
		for i := 0; i < len(v.Rows) && dt > 0; i++ {
			row := v.Rows[i]
			moved := geom.Sub(*positions.At(row), homes.At(row).Position)
			if direction, distance := geom.Direction(moved); distance > 0 {
				*facings.At(row) = direction
			}
			*velocities.At(row), homes.At(row).Position = geom.Scale(moved, 1/dt.Seconds()), *positions.At(row)
		}
	}
}

// Update runs one frame of a sixtieth of a second, which is Ebitengine's default. For another, call Step.
func (ai *AI) Update() { ai.Step(time.Second / 60) }

// Act gives one object its turn, in a game that takes turns, and reports whether it was used. It is as [systems.Systems.Act].
func (ai *AI) Act(object any) (used bool) { return ai.Systems.Act(ai.Entity(object)) }

// Pad returns the inputs that a platformer wants in this frame.
func (ai *AI) Pad(object any) components.PadData { return valueOf(ai, object, components.Pad) }

// Entity returns what stands for an object in the rest of Thicket, as for an overlay's Select.
// It panics if the object is not a pointer.
func (ai *AI) Entity(object any) donburi.Entity {
	if object != nil && reflect.TypeOf(object).Kind() != reflect.Pointer {
		panic(fmt.Sprintf("plain: a %T is not an object; pass the pointer that you added", object))
	}
	return ai.entities[object]
}

// Object is the reverse of [AI.Entity], as for the entity of a fault. It returns nil for any other entity.
func (ai *AI) Object(e donburi.Entity) any {
	if object := ai.living(e); object != nil {
		return object
	}
	return ai.engine.Keepsake(e)
}

func (ai *AI) living(e donburi.Entity) any {
	for _, k := range ai.kinds {
		if object := k.objectOf(ai.engine.State(), e); object != nil {
			return object
		}
	}
	return nil
}

// kindOf returns nil for a value of a type that has never been added.
func (ai *AI) kindOf(value any) *traits {
	if i := slices.IndexFunc(ai.kinds, func(k *traits) bool { return k.describes(value) }); i >= 0 {
		return ai.kinds[i]
	}
	return nil
}

// as returns an object, or the first of its parts, that has a type.
func as[I any](ai *AI, object any) (own I, ok bool) {
	if own, ok = object.(I); ok || object == nil {
		return own, ok
	}
	for _, part := range ai.kindOf(object).parts(object) {
		if own, ok = part.(I); ok {
			break
		}
	}
	return own, ok
}

// Has reports whether an object has been added, and not removed.
func (ai *AI) Has(object any) bool { return ai.Entity(object) != donburi.Null }

// Ref returns a value for a param or a variable of the type "entity".
func (ai *AI) Ref(object any) ecs.Ref { return ecs.Ref{Entity: ai.Entity(object)} }

// Agent returns an object's agent, to read or set its variables. It is valid until the next frame.
func (ai *AI) Agent(object any) *ecs.Agent { return ai.World.Agent(ai.Entity(object)) }

// Action returns the type of the leaf that an object is running, such as "Chase", or "" if there is none.
func (ai *AI) Action(object any) string { return ai.World.Action(ai.Entity(object)) }

// Running lists all the nodes that an object is running, parents first.
func (ai *AI) Running(object any) []string { return ai.World.Running(ai.Entity(object)) }

// Result returns what an object's tree returned in its latest tick, or false if it has had none.
func (ai *AI) Result(object any) (bt.Status, bool) { return ai.World.Result(ai.Entity(object)) }

// Record keeps an object's last 3,600 frames for [AI.Explain], until stop is called.
func (ai *AI) Record(object any) (stop func()) { return ai.World.Record(ai.Entity(object)) }

// Explain says why an object does what it does.
func (ai *AI) Explain(object any) string { return ai.World.Explain(ai.Entity(object)) }

// Target returns the object that an agent senses, or nil.
func (ai *AI) Target(object any) any {
	return ai.living(valueOf(ai, object, components.Target).Entity)
}

// Facing returns the unit vector along which an agent looks.
func (ai *AI) Facing(object any) components.Vec2 { return valueOf(ai, object, components.Facing) }

// Motion returns how far an agent has gone in the last frame. With [Options.OwnCollisions], it is how far the game is to move it now.
func (ai *AI) Motion(object any) components.Vec2 {
	return geom.Scale(valueOf(ai, object, components.Velocity), ai.engine.State().Step.Seconds())
}

func valueOf[T any](ai *AI, object any, c *donburi.ComponentType[T]) (value T) {
	if held := Get(ai, object, c); held != nil {
		value = *held
	}
	return value
}

// Signal sends an object an event. A leaf may call it.
func (ai *AI) Signal(to any, event string) { ai.SignalWith(to, event, nil) }

// SignalWith sends an event with a value. One of the AI's objects fits a variable of the type "entity".
func (ai *AI) SignalWith(to any, event string, value any) {
	if ai.kindOf(value) != nil {
		value = ai.Entity(value)
	}
	ai.World.SignalWith(ai.Entity(to), event, value)
}

// Sleep stops ticking an object for some game time, or until it is signalled.
func (ai *AI) Sleep(object any, d time.Duration) { ai.World.Sleep(ai.Entity(object), d) }
