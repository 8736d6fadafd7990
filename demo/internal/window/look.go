package window

import (
	"fmt"
	"image/color"
	"time"

	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/scenes"
	"github.com/thicket/thicket/systems/render"
)

var teamColors = [2]rgba{blue, red}

// lookOf returns the renderer of a scene, and the legend of its colours.
func lookOf(scene *scenes.Scene) (*render.Renderer, []swatch) {
	if scene.Battle() != nil {
		r := render.New(scene.Systems.World, render.Options{AgentSize: 1.3, MaxGizmos: 64, AgentColor: func(entry *donburi.Entry) (color.RGBA, bool) {
			return color.RGBA(soldierColor(scenes.Soldier.Get(entry), scene.Systems.Now())), true
		}})
		return r, []swatch{
			{"blue army", blue}, {"blue, wounded", wounded(blue)}, {"red army", red}, {"red, wounded", wounded(red)}, {"just hit", hitColor},
		}
	}
	if scene.Town() != nil {
		r := render.New(scene.Systems.World, render.Options{AgentSize: 0.8, AgentColor: func(entry *donburi.Entry) (color.RGBA, bool) {
			c, ok := townColors[components.Brain.Get(entry).Tree().Name()]
			return color.RGBA(c), ok
		}})
		return r, []swatch{{"on an errand", teal}, {"cart", gold}, {"archer", red}, {"road", roadColor}, {"mud", mudColor}}
	}
	if scene.Name == "boss" {
		r := render.New(scene.Systems.World, render.Options{AgentSize: 1.8, Colors: map[string]color.Color{"": white, "Wait": gold, "MoveTo": color.RGBA{120, 170, 255, 255}}})
		return r, []swatch{{"you", white}, {"waiting", r.Color("Idle")}, {"moving", r.Color("MoveTo")}, {"attacking", r.Color("Attack")}, {"stunned", r.Color("Wait")}}
	}
	r := render.New(scene.Systems.World, render.Options{
		AgentSize: 1.8, MaxGizmos: 64, Colors: map[string]color.Color{"": white, "Roam": white},
	})
	return r, []swatch{
		{"intruder", white}, {"idle", r.Color("Idle")}, {"chase", r.Color("Chase")},
		{"attack", r.Color("Attack")}, {"return home", r.Color("ReturnHome")},
	}
}

var (
	townColors          = map[string]rgba{"townsman": teal, "cart": gold, "archer": red}
	roadColor, mudColor = mix(groundColor, white, 0.09), mix(groundColor, gold, 0.25)
)

var hitColor = mix(gold, white, 0.6)

func wounded(team rgba) rgba { return mix(team, groundColor, 0.42) }

func soldierColor(soldier *scenes.SoldierData, now time.Duration) rgba {
	switch {
	case soldier.LastHit > 0 && now-soldier.LastHit < 150*time.Millisecond:
		return hitColor
	case soldier.Wounded:
		return wounded(teamColors[soldier.Team])
	}
	return teamColors[soldier.Team]
}

var captions = map[string]string{
	"guard":     "Step into a blue circle to be chased, and a red one to be attacked",
	"boss":      "All that the boss and its minions do is in tree files. Strike it twice, and wear it down",
	"town":      "Errands through doors that open and shut, carts that need the roads, archers who take cover. Zoom in and click one",
	"platforms": "All use the same physics as you. Red ones chase, violet ones cannot climb, and gold ones run away",
	"crowd":     "One tree runs every guard. Zoom in and click one",
}

// drawSummary draws the line under the tabs in the scenes that are not the game.
func (h *hud) drawSummary(scene *scenes.Scene) {
	h.pen.rect(0, tabsHeight, h.size.X, statusHeight, panelColor)
	if battle := scene.Battle(); battle != nil {
		h.drawArmies(battle, scene.Agents)
		return
	}
	h.print(captions[scene.Name], 2*margin, tabsHeight+9, strong, text.AlignStart, textColor)
}

// drawArmies draws each army's strength as a bar that shrinks towards the middle.
func (h *hud) drawArmies(battle *scenes.Battle, soldiers int) {
	middle, y := h.size.X/2, tabsHeight+statusHeight/2.0
	full, army := middle-110, float64((soldiers+1)/2)
	for team, side := range [2]float64{-1, 1} {
		h.pen.rect(middle+2*side, y-5, side*full, 10, tileColor)
		h.pen.rect(middle+2*side, y-5, side*full*float64(battle.Alive[team])/army, 10, teamColors[team])
		h.print(fmt.Sprint(battle.Alive[team]), middle+side*(full+45), y-9, strong, text.AlignCenter, teamColors[team])
	}
}
