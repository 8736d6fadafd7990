package components

import (
	"time"

	"github.com/yohamta/donburi"
)

var (
	// Sensor lets perception fill an entity's Target.
	Sensor = donburi.NewComponentType[SensorData]().SetName("Sensor")
	// Sensed lets sensors find an entity.
	Sensed = donburi.NewComponentType[SensedData]().SetName("Sensed")
	// Target is what an agent's sensor found. A game with its own perception writes it instead.
	Target = donburi.NewComponentType[TargetData]().SetName("Target")
	// Vision narrows a Sensor to a cone, and lets it hold on to a target beyond its range.
	Vision = donburi.NewComponentType[VisionData]().SetName("Vision")
	// Hearing lets an entity notice noises.
	Hearing = donburi.NewComponentType[HearingData]().SetName("Hearing")
	// Memory is where an entity last sensed a target or heard a noise. Perception writes it.
	Memory = donburi.NewComponentType[MemoryData]().SetName("Memory")
)

// Layers is a set of up to 32 kinds of entity, one a bit, such as teams. 0 stands for 1, the first layer.
type Layers = uint32

// SensorData says what an entity can detect.
type SensorData struct {
	// Range is how far it detects, inclusively.
	Range float64
	// Mask is the layers that it detects.
	Mask Layers
	// Interval makes it look only in every nth frame; 0 and 1 mean every frame.
	// With the same Interval as the entity's Brain, it looks just before the agent thinks.
	Interval uint16
}

// SensedData says which sensors can find an entity.
type SensedData struct {
	// Layers is the layers that the entity is on.
	Layers Layers
	// Hidden keeps it from all sensors.
	Hidden bool
}

// TargetData is the nearest entity that a sensor detects, unless the agent has chosen another. Of equally near ones it is the oldest.
type TargetData struct {
	// Entity is donburi.Null when there is none. It may have been removed since it was sensed.
	Entity donburi.Entity
	// Position is where the target was when it was last sensed.
	Position Vec2
}

// VisionData refines a sensor. With or without it, walls block the view in a world that has them.
type VisionData struct {
	// FieldOfView is the whole angle of the cone around Facing, in degrees. 0 means all round.
	FieldOfView float64
	// LoseRange, if more than the sensor's Range, is how far away its present target is still seen.
	LoseRange float64
	// ThroughWalls makes walls no obstacle, as for a nose.
	ThroughWalls bool
	// Hold is how much nearer than its present target another must be to take over.
	Hold float64
}

// HearingData says what an entity hears.
type HearingData struct {
	// Mask is the layers of the noises that it hears.
	Mask Layers
}

// Noise is a sound. Every entity with Hearing within Radius, walls or not, is signalled [NoiseEvent],
// and remembers the nearest noise that it heard unless it has a target in view.
type Noise struct {
	Position Vec2
	Radius   float64
	Layers   Layers
}

// NoiseEvent is the event of hearing a [Noise].
const NoiseEvent = "noise"

// MemoryData is a place worth a look.
type MemoryData struct {
	Position Vec2
	// Time is the world's clock when it was sensed.
	Time time.Duration
	// Known is false until there is such a place, and after it has been investigated.
	Known bool
}
