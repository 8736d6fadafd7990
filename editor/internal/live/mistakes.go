package live

import (
	"slices"
	"time"

	"github.com/thicket/thicket/ecs"
)

const (
	mistakesAge = time.Second // before the world is asked again, for it looks at every agent
	maxMistakes = 50
)

// mistakes is what the world last said is wrong with its set-up.
type mistakes struct {
	First []string `json:"first"` // replaced, never changed
	Total int      `json:"total"`
	found time.Time
}

func (m *mistakes) of(world *ecs.World) mistakes {
	if time.Since(m.found) >= mistakesAge {
		all := world.Mistakes()
		*m = mistakes{First: slices.Clone(all[:min(len(all), maxMistakes)]), Total: len(all), found: time.Now()}
	}
	return *m
}
