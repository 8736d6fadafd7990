package render

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
)

// walled puts a wall from (4, 2) to (5, 18) into a room of 20 by 20.
func (f fixture) walled() *nav.Grid {
	grid := nav.NewGrid(20, 20, nav.Options{})
	for y := 2; y < 18; y++ {
		grid.SetBlocked(4, y, true)
	}
	*btecs.Resource[nav.Terrain](f.ai.World) = nav.Terrain{Walls: grid, Paths: grid}
	return grid
}

func TestWallsStopViewCones(t *testing.T) {
	f, at := newFixture(Options{}), vec{X: 1, Y: 10}
	f.walled()
	entry := f.spawn(at, components.Agent(components.Vision)...)
	components.Sensor.Get(entry).Range = 10
	components.Vision.Get(entry).FieldOfView = 90
	drawn := f.drawn()
	if len(drawn[slate]) != 16*6 || slices.ContainsFunc(drawn[slate], func(p vec) bool { return p.X < 4 || p.X > 5 || p.Y < 2 || p.Y > 18 }) {
		t.Errorf("the wall is drawn at %v", drawn[slate])
	}
	edge := slices.DeleteFunc(drawn[blue], func(p vec) bool { return p == at })
	if len(edge) == 0 || slices.ContainsFunc(edge, func(p vec) bool { return p.X < 3.9 || p.X > 4.001 || math.Abs(p.Y-10) > 3.001 }) {
		t.Errorf("the cone ends at %v, want along the wall from (4, 7) to (4, 13)", edge)
	}
	components.Vision.Get(entry).ThroughWalls, f.Walls = true, false
	drawn = f.drawn()
	wantDistance(t, "a nose's cone", slices.DeleteFunc(drawn[blue], func(p vec) bool { return p == at }), at, 10, 10)
	if len(drawn[slate]) > 0 {
		t.Error("walls are drawn while off")
	}
}

func TestOverlayPathGoesRoundWalls(t *testing.T) {
	f, goal := newFixture(Options{}), vec{X: 8, Y: 10}
	grid, agent := f.walled(), f.guard(vec{X: 1, Y: 10})
	components.Home.Get(agent).Position = goal
	components.Brain.SetValue(agent, components.NewBrain(bt.MustCompile("homing", leaves.ReturnHome())))
	f.step()
	f.step()
	o, ends := f.overlay(OverlayOptions{}), 0
	o.mesh.draw = func(vertices []ebiten.Vertex, _ []uint16) {
		for _, v := range vertices {
			if (paint{v.ColorR, v.ColorG, v.ColorB, v.ColorA}) == pathPaint && v.DstX == 4.5 && (v.DstY < 2 || v.DstY > 18) {
				ends++
			}
		}
	}
	searched := grid.Searched()
	o.Select(agent.Entity())
	if o.build(screen); ends == 0 || grid.Searched() != searched {
		t.Errorf("the path drawn is %v, and drawing searched %d cells", o.path, grid.Searched()-searched)
	}
}

func TestAgentColor(t *testing.T) {
	f := newFixture(Options{AgentColor: func(entry *donburi.Entry) (color.RGBA, bool) {
		return color.RGBA{R: 255, A: 255}, components.Position.Get(entry).X > 0
	}})
	f.guard(vec{X: 5})
	f.guard(vec{X: -5})
	drawn := f.drawn()
	wantDistance(t, "the chosen colour", drawn[paint{r: 1, a: 1}], vec{X: 5}, 0, 0.5)
	wantDistance(t, "the usual colour", drawn[f.inactive], vec{X: -5}, 0, 0.5)
}
