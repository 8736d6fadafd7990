package window

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

const slowness = 4

// clock decides in which of the window's updates the scene takes a step. A step always stands for
// the same game time, so that pausing and slow motion change no result.
type clock struct {
	paused, slow bool
	held         bool // by the debugger
	updates      int
}

// due reads the keys that control time, and reports whether to step. The debugger's pause takes the place of the
// window's, and the frame that it then allows is never skipped, or its Step would be lost in slow motion.
func (c *clock) due(allowed bool) bool {
	c.updates++
	if c.held || !allowed {
		c.held, c.paused = !allowed, false
		return allowed
	}
	c.paused = c.paused != inpututil.IsKeyJustPressed(ebiten.KeyP)
	c.slow = c.slow != inpututil.IsKeyJustPressed(ebiten.KeyT)
	if inpututil.IsKeyJustPressed(ebiten.KeyN) {
		c.paused = true
		return true
	}
	return !c.paused && (!c.slow || c.updates%slowness == 0)
}

func (c *clock) describe(frame int) string {
	switch {
	case c.held:
		return fmt.Sprintf("paused by the debugger at frame %d", frame)
	case c.paused:
		return fmt.Sprintf("paused at frame %d", frame)
	case c.slow:
		return "slow motion"
	}
	return ""
}
