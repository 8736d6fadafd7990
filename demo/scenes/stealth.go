package scenes

import (
	"math/rand/v2"
	"time"

	"github.com/thicket/thicket/demo/internal/stealth"
)

func populateStealth(s *Scene, random *rand.Rand) {
	game := stealth.New(s.Systems.World, s.Trees, s.Agents, random)
	s.Stealth, s.Player = game, game.Player
	_, s.Size = game.Grid.Bounds()
	s.Center = s.Size.DivScalar(2)
	s.Stages = append(s.Stages, Stage{Name: "rules", step: func(time.Duration) { game.Update() }})
}

func act(game *stealth.Game, input Input) {
	game.SetRunning(input.Run)
	if input.Use {
		game.UseDoor()
	}
	if input.Throw {
		game.Throw(input.Aim)
	}
}
