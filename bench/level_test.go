package bench

import (
	"fmt"
	"testing"

	"github.com/thicket/thicket/ecs"
)

// levelWarmUp is how many frames a level plays before it is timed: all have set off by then, and crowds have formed.
const levelWarmUp = 300

var levelPlayers = []player{
	{"impl=donburi/workers=1", func(agents int) simulation { return newDonburiLevel(newLevelScene(agents)) }},
	{"impl=thicket/workers=1", func(agents int) simulation { return newThicketLevel(newLevelScene(agents), ecs.Options{Workers: 1}) }},
	{"impl=thicket/workers=2", func(agents int) simulation { return newThicketLevel(newLevelScene(agents), ecs.Options{Workers: 2}) }},
	{"impl=plain/workers=1", func(agents int) simulation { return newPlainLevel(newLevelScene(agents), ecs.Options{Workers: 1}) }},
}

func played(s simulation, frames int) simulation {
	for range frames {
		stepFrame(s)
	}
	return s
}

func benchmarkLevel(b *testing.B) {
	for _, agents := range []int{200, 2000, 10_000} {
		for _, p := range levelPlayers {
			b.Run(fmt.Sprintf("scene=level/%s/agents=%d", p.name, agents), func(b *testing.B) {
				measureWindows(b, agents, func() simulation { return played(p.start(agents), levelWarmUp) })
			})
		}
	}
}

// The two avoid each other in their own ways, so they cannot play the same frames.
func TestTheLevelAndItsBaselineGetAsMuchDone(t *testing.T) {
	const agents, frames = 400, 2400
	var done []int
	for _, p := range levelPlayers {
		s := played(p.start(agents), frames)
		done = append(done, s.(interface{ errandsDone() int }).errandsDone())
		s.close()
	}
	if t.Log(done); done[1] != done[2] || 20*done[3] < 19*done[1] || done[1] < agents || 5*done[0] < 4*done[1] || 5*done[1] < 4*done[0] {
		t.Errorf("errands done by hand, on one worker, on two and with plain structs: %v", done)
	}
}
