package window

import (
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/internal/dungeon"
	"github.com/thicket/thicket/demo/scenes"
)

var breedColors = map[string]rgba{"player": teal, "wolf": stoneColor, "kobold": gold, "archer": red, "bat": violet, "ogre": tan}

var flagColor = opaque(0x4a3f36)

var cellColors = map[byte]rgba{
	dungeon.Rock: wallColor, dungeon.Floor: flagColor, dungeon.Corridor: mix(flagColor, ink, 0.2), dungeon.Door: mix(flagColor, tan, 0.3), dungeon.Stairs: flagColor,
}

// drawDungeon lights what the player sees, and shows dimly what it has seen.
func (g *game) drawDungeon(screen *ebiten.Image, state *scenes.Dungeon) {
	p, camera, level := &g.pen, &g.renderer.Camera, g.scene.Level()
	screen.Fill(ink)
	p.begin(screen, camera.ToScreen(vec{}, g.screen), camera.Scale())
	eye, _ := g.scene.Systems.Position(g.scene.Player)
	lit := map[image.Point]bool{}
	for x, y := range level.FieldOfView(eye, scenes.Torch) {
		lit[image.Pt(x, y)] = true
	}
	for y, row := range state.Known {
		for x, known := range row {
			if known == 0 && !g.renderer.Gizmos {
				continue
			}
			mark, at, dim := state.Plan[y][x], level.Center(x, y), 0.62
			if lit[image.Pt(x, y)] {
				dim = 0.3 * at.Distance(eye) / scenes.Torch
			}
			p.rect(at.X-0.48, at.Y-0.48, 0.96, 0.96, mix(cellColors[mark], ink, dim+0.06*grain(x, y)))
			if mark == dungeon.Door && level.Blocked(x, y) {
				p.rect(at.X-0.4, at.Y-0.4, 0.8, 0.8, mix(woodColor, ink, dim))
			} else if mark == dungeon.Stairs {
				p.shape(arrowShape, at, vec{Y: 0.4}, teal)
			}
		}
	}
	var letters []func()
	for entry := range scenes.Health.Iter(g.scene.World) {
		at, health, name := components.Position.GetValue(entry), scenes.Health.Get(entry), components.Name.GetValue(entry)
		if !lit[image.Pt(int(at.X), int(at.Y))] && !g.renderer.Gizmos {
			continue
		}
		if name == "archer" && g.scene.Systems.Action(entry.Entity()) == "Attack" {
			for share := 0.0; share < 1; share += 0.4 / at.Distance(eye) {
				p.disc(at.Add(eye.Sub(at).MulScalar(share)), 0.05, fade(red, 0.7))
			}
		}
		if health.LastHit > 0 && health.LastHit == g.scene.Systems.Now() {
			p.glow(at, 1, red)
		}
		p.disc(at, 0.43, breedColors[name])
		if health.HP < health.Max {
			p.rect(at.X-0.45, at.Y+0.4, 0.9*health.HP/health.Max, 0.12, red)
		}
		letter := map[bool]string{true: "@", false: name[:min(len(name), 1)]}[entry.Entity() == g.scene.Player]
		letters = append(letters, func() {
			point, size := camera.ToScreen(at, g.screen).DivScalar(g.hud.scale), float64(int(0.65*camera.Scale()/g.hud.scale))
			g.hud.print(letter, point.X, point.Y-0.62*size, style{size, true}, text.AlignCenter, ink)
		})
	}
	p.flush()
	g.hud.begin(screen)
	for _, draw := range letters[:min(len(letters), 500)] {
		draw()
	}
	g.hud.drawQuest(g.scene)
}

func (h *hud) drawQuest(scene *scenes.Scene) {
	h.pen.rect(0, tabsHeight, h.size.X, statusHeight, panelColor)
	health := scenes.Health.Get(scene.Systems.Entry(scene.Player))
	words, c := fmt.Sprintf("Health %.0f   Turn %d   Find the stairs", health.HP, scene.Systems.Frame()), textColor
	if scene.Escaped() {
		words, c = fmt.Sprintf("You found the stairs in %d turns. Press R to play again", scene.Systems.Frame()), teal
	} else if health.HP == 0 {
		words, c = "You have fallen. Fight in doorways, and press R to play again", red
	}
	x, right := 2*margin+h.print(words, 2*margin, tabsHeight+9, strong, text.AlignStart, c), h.size.X-2*margin
	for _, foe := range [][2]string{{"ogre", "slow"}, {"bat", "fast"}, {"archer", "keeps off"}, {"kobold", "coward"}, {"wolf", "pack"}} {
		if right-x > 150 {
			right -= h.print(foe[0]+": "+foe[1], right, tabsHeight+10, normal, text.AlignEnd, breedColors[foe[0]]) + 18
		}
	}
}
