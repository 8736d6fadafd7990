package components

import "github.com/yohamta/donburi"

var (
	// Sensor lets perception fill an entity's Target.
	Sensor = donburi.NewComponentType[SensorData]().SetName("Sensor")
	// Sensed lets sensors find an entity.
	Sensed = donburi.NewComponentType[SensedData]().SetName("Sensed")
	// Target is what an agent's sensor found. A game with its own perception writes it instead.
	Target = donburi.NewComponentType[TargetData]().SetName("Target")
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

// TargetData is the nearest entity that a sensor detects. Of equally near ones it is the oldest.
type TargetData struct {
	// Entity is donburi.Null when there is none. It may have been removed since it was sensed.
	Entity donburi.Entity
	// Position is where the target was when it was last sensed.
	Position Vec2
}
