package live

import (
	"slices"
	"time"

	"github.com/thicket/thicket/ecs"
)

const (
	mistakesAge = time.Second // before the world is asked again, for it looks at every agent
	// mistakesShare makes a large world wait longer: this many times as long as it took to answer.
	mistakesShare = 200
	maxMistakes   = 50
)

// mistakes is what the world last said is wrong with its set-up.
type mistakes struct {
	First []string `json:"first"` // replaced, never changed
	Total int      `json:"total"`
	due   time.Time
}

func (m *mistakes) of(world *ecs.World) mistakes {
	if began := time.Now(); !began.Before(m.due) {
		all := world.Mistakes()
		*m = mistakes{First: slices.Clone(all[:min(len(all), maxMistakes)]), Total: len(all), due: began.Add(max(mistakesAge, mistakesShare*time.Since(began)))}
	}
	return *m
}
