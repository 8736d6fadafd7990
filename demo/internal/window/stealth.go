package window

import (
	"fmt"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/internal/stealth"
)

// maxCones bounds the drawing in a level that -agents has crowded.
const maxCones = 48

var (
	enemies   = donburi.NewQuery(filter.Contains(stealth.Body, components.Brain))
	moodMarks = map[string]string{stealth.Curious: "?", stealth.Alert: "!", stealth.Afraid: "!!"}
)

func (g *game) drawStealth(screen *ebiten.Image, game *stealth.Game) {
	p, camera, player := &g.pen, &g.renderer.Camera, g.scene.Systems.Entry(game.Player)
	screen.Fill(ink)
	shake := heading(2.4 * float64(game.Frame)).MulScalar(0.12 * flash(stealth.Body.Get(player), game.Frame))
	p.begin(screen, camera.ToScreen(shake, g.screen), camera.Scale())
	drawFloor(p)
	cones := 0
	for enemy := range enemies.Iter(g.scene.World) {
		if cones++; cones <= maxCones && g.renderer.Gizmos {
			drawCone(p, game.Grid, enemy, game.MoodOf(enemy.Entity()))
		}
	}
	drawWalls(p)
	drawDoors(p, game)
	drawGoals(p, game)
	for enemy := range enemies.Iter(g.scene.World) {
		drawCharacter(p, enemy, game.Frame)
	}
	if game.Outcome != stealth.Escaped {
		p.glow(components.Position.GetValue(player), 1.6, fade(teal, 0.25))
		drawCharacter(p, player, game.Frame)
	}
	if game.Outcome == stealth.Playing && game.StonesLeft() > 0 && g.mouseMoved {
		_, landing := game.Aim(camera.ToWorld(g.cursor, g.screen))
		p.ring(landing, 0.25, 0.05, fade(stoneColor, 0.7))
	}
	drawSounds(p, game)
	p.flush()
	g.drawMarks(screen, game)
}

func drawSounds(p *pen, game *stealth.Game) {
	const life = 45 // frames
	for _, ring := range game.Rings {
		if age := float64(game.Frame-ring.Frame) / life; ring.Radius > 0 && age < 1 {
			c, radius := white, ring.Radius*(1-(1-age)*(1-age))
			if ring.Call {
				c = red
			}
			p.ring(ring.At, radius, 0.08, fade(c, 0.8*(1-age)))
			p.ring(ring.At, 0.75*radius, 0.06, fade(c, 0.4*(1-age)))
		}
	}
	for _, stone := range game.Stones {
		if stone.Thrown {
			height := 0.6 * math.Sin(math.Pi*float64(stone.Left)/float64(stone.Flight))
			p.disc(stone.At, 0.17, fade(ink, 0.6))
			p.disc(stone.At.Add(vec{Y: -0.03 - height}), 0.13+0.08*height, stoneColor)
		}
	}
}

// drawMarks draws the words and signs that float over the level.
func (g *game) drawMarks(screen *ebiten.Image, game *stealth.Game) {
	h, camera := g.hud, &g.renderer.Camera
	h.begin(screen)
	above := func(at vec, by float64) vec { return camera.ToScreen(at.Add(vec{Y: -by}), g.screen).DivScalar(h.scale) }
	label := func(words string, at vec, c rgba) {
		width := h.width(words, small) + 12
		h.pen.rect(at.X-width/2, at.Y-17, width, 18, fade(ink, 0.75))
		h.print(words, at.X, at.Y-15, small, text.AlignCenter, c)
	}
	label("EXIT", above(stealth.Exit, 0.6), teal)
	if door, ok := game.DoorInReach(); ok && game.Outcome == stealth.Playing {
		label(map[bool]string{false: "E  open", true: "E  shut"}[game.Open[door]], above(stealth.Doors[door], 0.7), textColor)
	}
	if at, _ := g.scene.Systems.Position(game.Player); at == stealth.Start {
		label("YOU", above(at, 0.6), teal)
	}
	marks, size := 0, math.Round(max(7, min(camera.Scale()/h.scale/3, 14)))
	for enemy := range enemies.Iter(g.scene.World) {
		if mood := game.MoodOf(enemy.Entity()); moodMarks[mood] != "" && marks < maxCones {
			at := above(components.Position.GetValue(enemy), 0.6).Add(vec{Y: -size})
			h.pen.disc(at, size+1.5, ink)
			h.pen.disc(at, size, moodColors[mood])
			h.print(moodMarks[mood], at.X, at.Y-0.9*size, style{1.5 * size, true}, text.AlignCenter, ink)
			marks++
		}
	}
	h.pen.flush()
}

// drawStatus draws health, stones, gems and the objective along a line of the HUD.
func (h *hud) drawStatus(game *stealth.Game, body *stealth.BodyData) {
	h.pen.rect(0, tabsHeight, h.size.X, statusHeight, panelColor)
	x, y := 2.0*margin, tabsHeight+statusHeight/2.0
	icons := func(count int, full float64, c rgba, draw func(at vec, c rgba)) {
		for i := range count {
			if float64(i) >= full {
				c = mix(quietColor, ink, 0.7)
			}
			draw(vec{X: x + 9, Y: y}, c)
			x += 23
		}
		x += 18
	}
	icons(int(body.MaxHealth), body.Health, red, func(at vec, c rgba) { h.pen.shape(heartShape, at, up.MulScalar(9), c) })
	icons(len(game.Stones), float64(game.StonesLeft()), stoneColor, func(at vec, c rgba) { h.pen.disc(at, 6.5, c) })
	icons(len(game.Taken), float64(game.GemsTaken()), gold, func(at vec, c rgba) { h.pen.gem(at, 10, c) })
	objective, c := fmt.Sprintf("Steal the gems (%d of %d) and keep out of the light", game.GemsTaken(), len(game.Taken)), textColor
	if game.Outcome == stealth.Escaped {
		objective, c = "You got away with them all", teal
	} else if game.GemsTaken() == len(game.Taken) {
		objective, c = "You have them all. Get to the exit!", teal
	}
	x += h.print(objective, x, y-9, strong, text.AlignStart, c)

	right := h.size.X - 2*margin
	for _, foe := range []struct {
		kind stealth.Kind
		name string
	}{{stealth.Dog, "dog"}, {stealth.Patroller, "patroller"}, {stealth.Sentry, "sentry"}} {
		if h.size.X-x > 320 {
			right -= h.print(foe.name, right, y-8, normal, text.AlignEnd, quietColor) + 20
			drawFigure(&h.pen, foe.kind, vec{X: right, Y: y}, vec{X: 19}, 0, 0)
			right -= 32
		}
	}
}

// drawOutcome tints the screen at a hit, and shows how the game ended.
func (h *hud) drawOutcome(game *stealth.Game, body *stealth.BodyData) {
	if hit := flash(body, game.Frame); hit > 0 {
		h.pen.rect(0, 0, h.size.X, h.size.Y, fade(red, 0.2*hit))
	}
	if game.Outcome == stealth.Playing {
		return
	}
	title, c, detail := "Caught", red, "A thrown stone draws guards away, and a shut door holds them up."
	if game.Outcome == stealth.Escaped {
		title, c, detail = "Escaped", teal, fmt.Sprintf("Out in %d:%02d, and never seen.", game.Ended/3600, game.Ended/60%60)
		if game.Seen {
			detail = fmt.Sprintf("Out in %d:%02d. Can you do it unseen?", game.Ended/3600, game.Ended/60%60)
		}
	}
	shown, x, y := min(float64(game.Frame-game.Ended+4)/20, 1), h.size.X/2, h.size.Y/2
	h.pen.rect(0, 0, h.size.X, h.size.Y, fade(ink, 0.45*shown))
	h.pen.rect(0, y-92, h.size.X, 184, fade(panelColor, shown))
	h.pen.rect(0, y-92, h.size.X, 2, fade(c, shown))
	h.pen.rect(0, y+90, h.size.X, 2, fade(c, shown))
	h.print(title, x, y-70, huge, text.AlignCenter, fade(c, shown))
	h.print(detail, x, y+8, strong, text.AlignCenter, fade(textColor, shown))
	h.print("Press R to play again", x, y+44, normal, text.AlignCenter, fade(quietColor, shown))
}
