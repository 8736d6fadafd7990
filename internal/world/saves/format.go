package saves

import (
	"reflect"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/nav"
	"github.com/thicket/thicket/internal/world/neighbours"
)

// The body of a save, format 1, is these sections in order. Structs are stored by field name, so the names
// below and those of the stock components' fields are part of the format: add fields, but do not rename them.
//
//	entities     savedEntity, oldest first
//	clock        savedClock
//	components   for each: its name, the entities that have it, its values
//	trees        for each that a Brain holds: its name and its overrides
//	brains       savedBrain
//	board        for each world-wide variable: its name and value
//	chunks       for each: savedChunk, its savedAgents, its nodes' memory, its variables by path
//	resources    for each that marshals itself: its type's name and its bytes
//
// An entity is written as 0 for Null, 2n for the nth of the first section, and 2n-1 for the nth that is gone.

type savedEntity struct{ ID, Serial uint64 }

type savedClock struct {
	Seed, Frame, Looks, LastSerial uint64
	Now, Step                      time.Duration
	Noises                         []components.Noise

	// The rest is absent from the saves of release 1.
	Trees []savedTree
	// BrainTrees says which of Trees, counted from 1, each entry of the section of trees is a variant of.
	BrainTrees []int
	// Kinds is those entries that are kinds of a tree. They have their base tree's name, and all their starting values.
	Kinds []savedKind
	// Sensed and Reach are perception's grid, which range queries use until perception runs again.
	Sensed []neighbours.Item
	Reach  float64
	// What steering and movement keep about entities. Saves hold these field names.
	Trails    []world.Note[world.PathCache]
	Jostles   []world.Note[world.CrowdState]
	Fractions []world.Note[world.Fraction]
	Moved     bool

	// The rest is absent from the saves of release 2. Carried is the values of waiting events.
	Carried  []savedValue
	Choices  []world.Note[donburi.Entity]
	Guides   []world.Note[world.Guide]
	Homeless []donburi.Entity
	Unheard  int
	Passages []world.Note[world.Passage]
	Pilots   []world.Note[nav.Pilot]
	Strides  []world.Note[world.Stride]
	Acts     uint64
	ByTurns  bool
}

// savedValue is what one of an agent's events carries.
type savedValue struct {
	Chunk, Row, Place int
	Variable          string // the path of one that has its type
	Value             string // a value on its own
}

// savedTree is what it takes to carry agents over to a later version of a tree.
type savedTree struct {
	Name, Outline string
	Defaults      map[string]string // by path; each is a value on its own
}

type savedKind struct {
	Entry int // from 0
	Name  string
	Given []string // the variables whose starting values came from Tree.With
}

type savedBrain struct {
	Entity   donburi.Entity
	Tree     int // counts from 1; 0 is none
	Interval uint16
}

type savedChunk struct {
	Tree, Fingerprint string
	Version           int // in savedClock.Trees, from 1
	Capacity          int
	Paced             bool
	State             string // from bt.Chunk.MarshalBinary
}

type savedAgent struct {
	Entity donburi.Entity
	// Held is false if the entity or its Brain has gone, and the agent is only waiting to be halted.
	Held     bool
	LastTurn time.Duration
}

type savedComponent struct {
	name string
	donburi.IComponentType
}

// savedComponents is every stock component but Brain, by the name that saves know it by.
var savedComponents = []savedComponent{
	{"Position", components.Position}, {"Velocity", components.Velocity}, {"Facing", components.Facing},
	{"Mover", components.Mover}, {"Steering", components.Steering}, {"Intent", components.Intent},
	{"Home", components.Home}, {"Weapon", components.Weapon}, {"Name", components.Name},
	{"Sensor", components.Sensor}, {"Sensed", components.Sensed}, {"Target", components.Target},
	{"Vision", components.Vision}, {"Hearing", components.Hearing}, {"Memory", components.Memory},
	{"Avoidance", components.Avoidance}, {"Keys", components.Keys}, {"Platformer", components.Platformer}, {"Pad", components.Pad},
}

func componentOf(entry *donburi.Entry, c donburi.IComponentType) reflect.Value {
	return reflect.NewAt(c.Typ(), entry.Component(c)).Elem()
}
