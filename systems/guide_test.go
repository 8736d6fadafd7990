package systems_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/systems"
)

// boxGame keeps square bodies on 16-pixel tiles, and moves them by their Velocity.
type boxGame struct {
	*systems.Systems
	world  donburi.World
	level  *nav.Grid
	solid  *nav.Grid // what it collides with, which may be more than the level
	bodies []*donburi.Entry
	round  func(from, step float64) float64
	slides bool
	radius float64
}

func newBoxGame(t *testing.T, rows ...string) *boxGame {
	g := &boxGame{world: donburi.NewWorld(), slides: true, radius: 7, round: func(from, step float64) float64 { return from + step }}
	g.level, _ = nav.ParseGrid(rows, nav.Options{CellSize: 16})
	g.solid = g.level.Fork()
	g.Systems = systems.New(g.world, systems.Options{Terrain: nav.Terrain{Walls: g.level, Paths: g.level}})
	t.Cleanup(g.Close)
	return g
}

func (g *boxGame) send(from, to vec, speed float64) *donburi.Entry {
	e := g.world.Entry(g.world.Create(components.Agent(components.Avoidance)...))
	components.Brain.SetValue(e, components.NewBrain(errand.With(errandGoal.Is(to))))
	components.Position.SetValue(e, from)
	components.Mover.SetValue(e, components.MoverData{Speed: speed, Radius: g.radius})
	g.bodies = append(g.bodies, e)
	return e
}

func (g *boxGame) fits(at vec) bool {
	r := g.radius - 1e-9
	return !slices.ContainsFunc([]vec{{X: r, Y: r}, {X: -r, Y: r}, {X: r, Y: -r}, {X: -r, Y: -r}}, func(corner vec) bool {
		x, y, _ := g.solid.Cell(at.Add(corner))
		return g.solid.Blocked(x, y)
	})
}

// finish returns how long it takes until all are at their goals.
func (g *boxGame) finish(t *testing.T, limit time.Duration) time.Duration {
	t.Helper()
	for g.Now() == 0 || slices.ContainsFunc(g.bodies, func(e *donburi.Entry) bool { return g.Action(e.Entity()) != "Idle" }) {
		g.Behaviour.Step(step)
		g.Steering.Step(step)
		for _, e := range g.bodies {
			at, by := components.Position.Get(e), components.Velocity.Get(e).MulScalar(step.Seconds())
			to := vec{X: g.round(at.X, by.X), Y: g.round(at.Y, by.Y)}
			if g.fits(to) {
				*at = to
			} else if g.slides && g.fits(vec{X: to.X, Y: at.Y}) {
				at.X = to.X
			} else if g.slides && g.fits(vec{X: at.X, Y: to.Y}) {
				at.Y = to.Y
			}
			if g.Now() > limit && g.Action(e.Entity()) != "Idle" {
				t.Fatalf("after %v one is at %v, on its way to %v", limit, *at, errandGoal.Get(g.Agent(e.Entity())))
			}
		}
	}
	return g.Now()
}

func eachWayOfMoving(t *testing.T, rows []string, test func(t *testing.T, g *boxGame)) {
	for name, round := range map[string]func(from, step float64) float64{
		"exact":     func(from, step float64) float64 { return from + step },
		"rounded":   func(from, step float64) float64 { return math.Round(from + step) },
		"truncated": func(from, step float64) float64 { return from + math.Trunc(step) },
		"floored":   func(from, step float64) float64 { return math.Floor(from + step) },
	} {
		for _, slides := range []bool{true, false} {
			t.Run(fmt.Sprint(name, " sliding ", slides), func(t *testing.T) {
				g := newBoxGame(t, rows...)
				g.round, g.slides = round, slides
				test(t, g)
			})
		}
	}
}

func TestSteeringWritesVelocityAndLeavesThePosition(t *testing.T) {
	g := newBoxGame(t, twoRooms...)
	e := g.send(vec{X: 24.25, Y: 24}, vec{X: 70, Y: 24}, 40)
	for range 60 {
		g.Behaviour.Step(step)
		g.Steering.Step(step)
		if velocity := components.Velocity.GetValue(e); where(e) != (vec{X: 24.25, Y: 24}) || velocity.Distance(vec{X: 40}) > 1e-9 {
			t.Fatalf("it is at %v with the velocity %v", where(e), velocity)
		}
	}
}

func TestSquareBodiesKeepTheirSpeedHoweverTheGameRounds(t *testing.T) {
	for _, speed := range []float64{20, 45, 100} {
		eachWayOfMoving(t, twoRooms, func(t *testing.T, g *boxGame) {
			goal := g.level.Center(8, 3).Add(vec{X: 0.4, Y: 0.3})
			e := g.send(g.level.Center(2, 3), goal, speed)
			const way = 115 // pixels, through a door
			took := g.finish(t, time.Duration((1.2*way/speed+2.5)*float64(time.Second)))
			if took.Seconds() < 0.85*way/speed || where(e).Distance(goal) > 2.5 {
				t.Errorf("at speed %v it came to %v in %v", speed, where(e), took)
			}
		})
	}
}

func TestSquareBodiesSwapRooms(t *testing.T) {
	eachWayOfMoving(t, twoRooms, func(t *testing.T, g *boxGame) {
		for y := 1; y <= 5; y += 2 {
			g.send(g.level.Center(1, y), g.level.Center(9, y), 50)
			g.send(g.level.Center(9, y), g.level.Center(1, y), 50)
		}
		g.finish(t, 40*time.Second)
	})
}

func TestABodyGoesRoundACrateThatIsNotInTheGrid(t *testing.T) {
	eachWayOfMoving(t, slices.Repeat([]string{"............"}, 9), func(t *testing.T, g *boxGame) {
		g.solid.SetBlocked(5, 4, true)
		g.send(g.level.Center(1, 4), g.level.Center(10, 4), 50)
		g.finish(t, 20*time.Second)
	})
}

func TestBodiesAsWideAsADoorOrOfAnOddSizeGetThrough(t *testing.T) {
	rows := []string{"##########", "#...#....#", "#...#....#", "#........#", "#...#....#", "#...#.####", "#...#....#", "##########"}
	for name, round := range map[string]func(from, step float64) float64{
		"exact":     func(from, step float64) float64 { return from + step },
		"rounded":   func(from, step float64) float64 { return from + math.Round(step) },
		"truncated": func(from, step float64) float64 { return from + math.Trunc(step) },
		"Thicket's": nil,
	} {
		t.Run(name, func(t *testing.T) {
			for i := range 48 {
				g := newBoxGame(t, rows...)
				g.round, g.radius = round, []float64{8, 7.5}[i%2]
				e := g.send(vec{X: float64(16+i/8*5) + g.radius, Y: float64(16+i*7%75) + g.radius}, vec{X: 136, Y: 104}, []float64{30, 60, 90, 130}[i/2%4])
				if round != nil {
					g.finish(t, 12*time.Second)
				}
				for ; g.Action(e.Entity()) != "Idle"; g.Step(step) {
					if g.Now() > 12*time.Second {
						t.Fatalf("walk %d is stuck at %v", i, components.Position.Get(e))
					}
				}
			}
		})
	}
}
