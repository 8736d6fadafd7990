package scenes_test

import (
	"fmt"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/internal/stealth"
	"github.com/thicket/thicket/demo/scenes"
	btecs "github.com/thicket/thicket/ecs"
)

type vec = components.Vec2

// play is a game of stealth. It looks at the world as a player does, and changes it only through input.
type play struct {
	*scenes.Scene
	t *testing.T
	// before, if not nil, sees each input before its frame.
	before func(scenes.Input)
}

func (p play) Step(input scenes.Input) {
	if p.before != nil {
		p.before(input)
	}
	p.Scene.Step(input)
}

func newPlay(t *testing.T) play {
	return play{Scene: open(t, "stealth", scenes.Options{Seed: 1}), t: t}
}

func (p play) entity(name string) donburi.Entity {
	p.t.Helper()
	e, ok := p.Systems.Resolve(btecs.Ref{Name: name})
	if !ok {
		p.t.Fatalf("nothing is called %q", name)
	}
	return e
}

func (p play) place(name string) vec {
	at, _ := p.Systems.Position(p.entity(name))
	return at
}

func (p play) facing(name string) vec {
	return components.Facing.GetValue(p.Systems.Entry(p.entity(name)))
}

func (p play) body(name string) *stealth.BodyData {
	return stealth.Body.Get(p.Systems.Entry(p.entity(name)))
}

func (p play) mood(name string) string   { return p.Stealth.MoodOf(p.entity(name)) }
func (p play) action(name string) string { return p.Systems.Action(p.entity(name)) }

func (p play) near(name string, to vec, distance float64) bool {
	return p.place(name).Distance(to) < distance
}

// until repeats an input, and fails the test if a minute is not enough.
func (p play) until(what string, input scenes.Input, done func() bool) {
	p.t.Helper()
	for start := p.Frames; !done(); p.Step(input) {
		if p.Frames-start > 3600 {
			p.t.Fatalf("frame %d: still waiting for %s, with the player at %v and %v", p.Frames, what, p.place("player"), p.Stealth.Outcome)
		}
	}
	p.t.Logf("frame %d: %s; health %v, seen %v", p.Frames, what, p.body("player").Health, p.Stealth.Seen)
}

func (p play) await(what string, done func() bool) {
	p.t.Helper()
	p.until(what, scenes.Input{}, done)
}

func (p play) walk(x, y int) { p.t.Helper(); p.travel(stealth.Cell(x, y), false) }
func (p play) dash(x, y int) { p.t.Helper(); p.travel(stealth.Cell(x, y), true) }

func (p play) travel(to vec, running bool) {
	p.t.Helper()
	p.until(fmt.Sprint("arrival at ", to), scenes.Input{GoTo: true, Point: to, Run: running}, func() bool {
		return p.near("player", to, 0.05) || p.Stealth.Outcome != stealth.Playing
	})
}

func (p play) use()         { p.Step(scenes.Input{Use: true}) }
func (p play) throw(at vec) { p.Step(scenes.Input{Throw: true, Aim: at}) }
