package window

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/scenes"
	"github.com/thicket/thicket/ecs/nav"
)

func (g *game) drawPlatforms(screen *ebiten.Image) {
	p, camera, level := &g.pen, &g.renderer.Camera, g.scene.Level()
	screen.Fill(groundColor)
	p.begin(screen, camera.ToScreen(vec{}, g.screen), camera.Scale())
	width, height := level.Size()
	for cell := range width * height {
		x, y := cell%width, cell/width
		switch left, top := float64(x), float64(y); {
		case level.Blocked(x, y):
			if p.rect(left, top, 1, 1, mix(wallColor, ink, 0.35+0.1*grain(x, y))); !level.Blocked(x, y-1) {
				p.rect(left, top, 1, 0.16, mix(bladeColor, teal, 0.3))
			}
		case level.Tile(x, y) == nav.Platform:
			p.rect(left+0.02, top, 0.96, 0.22, woodColor)
		case level.Tile(x, y) == nav.Ladder:
			for _, part := range [][4]float64{{0.15, 0, 0.08, 1}, {0.77, 0, 0.08, 1}, {0.15, 0, 0.7, 0.08}, {0.15, 0.5, 0.7, 0.08}} {
				p.rect(left+part[0], top+part[1], part[2], part[3], mix(tan, ink, 0.35))
			}
		}
	}
	for entry := range components.Platformer.Iter(g.scene.World) {
		at, body, c := components.Position.GetValue(entry), components.Platformer.Get(entry), red
		switch {
		case entry.Entity() == g.scene.Player:
			health := scenes.Health.Get(entry)
			if c = teal; health.LastHit > 0 && g.scene.Systems.Now()-health.LastHit < 150*time.Millisecond {
				p.glow(at, 1.5, hitColor)
			}
			p.rect(at.X-0.6, at.Y-0.85, 1.2*health.HP/health.Max, 0.14, teal)
		case components.Brain.Get(entry).Tree().Name() == "imp":
			c = gold
		case body.ClimbSpeed == 0:
			c = violet
		}
		p.rect(at.X-body.Width/2, at.Y-body.Height/2, body.Width, body.Height, c)
		for _, eye := range [...]float64{-0.2, 0.2} {
			p.disc(at.Add(vec{X: body.Width * (eye + 0.15*components.Pad.Get(entry).Run), Y: -body.Height / 6}), 0.07, ink)
		}
	}
	p.flush()
	g.hud.begin(screen)
	g.hud.drawSummary(g.scene)
}
