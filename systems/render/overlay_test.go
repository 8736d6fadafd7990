package render

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs/leaves"
)

func (f fixture) overlay(options OverlayOptions) *Overlay {
	o := NewOverlay(f.ai.World, options)
	o.mesh.draw = func([]ebiten.Vertex, []uint16) {}
	o.build(screen)
	return o
}

func (f fixture) step() { f.ai.Step(time.Second / 60) }

// shown returns a letter for each node in the panel.
func shown(o *Overlay) (letters string) {
	if !o.build(screen) {
		return ""
	}
	for _, l := range o.panel.visible {
		if l.node >= 0 && !l.continued {
			letters += string(".SFRH"[l.outcome])
		}
	}
	return letters
}

func rowPixel(o *Overlay, row int) image.Point {
	at := o.panel.at(5, lineTop(row)+lineHeight/2)
	return image.Pt(int(at.X), int(at.Y))
}

func TestOverlayShowsTheLatestTick(t *testing.T) {
	f := newFixture(Options{})
	for i := range 9000 { // enough for several workers, and all doing something else
		f.guard(vec{X: 100, Y: float64(i)})
	}
	agent, prey := f.guard(vec{}), f.spawn(vec{X: 50}, components.Position, components.Sensed)
	f.step()
	o, second := f.overlay(OverlayOptions{}), f.overlay(OverlayOptions{})
	o.Select(agent.Entity())
	want := func(when, letters string) {
		t.Helper()
		if got, other := shown(o), shown(second); got != letters || other != letters {
			t.Errorf("%s: two overlays show %q and %q, want %q", when, got, other, letters)
		}
	}
	want("before a tick", "R......R")
	f.step()
	want("idle", "RFF.FF.R")
	components.Position.SetValue(prey, vec{X: 6})
	f.step()
	want("interrupted", "RFF.RSRH")
	f.step()
	want("chasing", "RFF.RSR.")
	if n := testing.AllocsPerRun(5, f.step); n > 0 {
		t.Errorf("a watched frame allocates %v times", n)
	}
	components.Brain.Get(agent).Interval = 60_000
	f.step()
	want("between turns", "RFF.RSR.")
	components.Brain.SetValue(agent, components.NewBrain(bt.MustCompile("other", leaves.Idle())))
	f.step()
	want("with a new tree", "R")
	agent.Remove()
	f.guard(vec{})
	f.step()
	want("removed", "")
	if n := testing.AllocsPerRun(5, func() { o.build(screen) }); n > 0 || len(f.world.Watchers) > 0 || o.Selected() != donburi.Null {
		t.Errorf("with nothing to show there are %v allocations, %d watchers and selection %v", n, len(f.world.Watchers), o.Selected())
	}
}

func TestClicksFollowTheGamesOwnCamera(t *testing.T) {
	f := newFixture(Options{})
	var view ebiten.GeoM
	view.Rotate(math.Pi / 2)
	view.Scale(10, 10)
	view.Translate(100, 200)
	f.guard(vec{X: 4})
	agent := f.guard(vec{X: 5}).Entity()
	f.step()
	o := f.overlay(OverlayOptions{View: func(image.Rectangle) ebiten.GeoM { return view }})
	if !o.Click(image.Pt(103, 247)) || f.world.Selected != agent {
		t.Fatalf("a click selected %v, want the nearer agent, %v", f.world.Selected, agent)
	}
	whole := shown(o)
	if o.Click(rowPixel(o, 1)); len(shown(o)) != len(whole)-2 {
		t.Errorf("folding a Sequence of two turned %q into %q", whole, shown(o))
	}
	if o.Click(rowPixel(o, 1)); shown(o) != whole {
		t.Errorf("unfolding gave %q, want %q", shown(o), whole)
	}
	if !o.Click(o.panel.bounds.Min.Add(image.Pt(5, 5))) || shown(o) != "" {
		t.Error("a click on the title left the panel open")
	}
	if o.Select(agent); o.Click(image.Pt(10, 590)) || shown(o) != "" {
		t.Error("a click on empty ground was used, or left the panel open")
	}
}

func TestPanelHidesNeitherTheAgentNorItsAction(t *testing.T) {
	f, at := newFixture(Options{}), image.Pt(700, 50)
	dull := bt.Sequence(slices.Repeat([]bt.Node{leaves.HasTarget()}, 60)...)
	agent := f.guard(vec{X: float64(at.X), Y: float64(at.Y)})
	components.Brain.SetValue(agent, components.NewBrain(bt.MustCompile("tall", bt.Selector(dull, leaves.Idle(), dull))))
	f.step()
	o := f.overlay(OverlayOptions{})
	o.Click(at)
	if f.step(); shown(o) != "RFR." || o.covers(at) {
		t.Errorf("the panel shows %q at %v", shown(o), o.panel.bounds)
	}
	if o.Click(rowPixel(o, 1)); !strings.HasPrefix(shown(o), "RFF....") {
		t.Errorf("a click on a folded branch gave %q", shown(o))
	}
}

func TestBigTreeFitsAndScrolls(t *testing.T) {
	f := newFixture(Options{})
	root := bt.Named(strings.Repeat("long\nname ", 20), leaves.Patrol().With(leaves.PatrolParams{Points: bt.Lit(make([]vec, 99))}))
	for range 100 {
		root = bt.Sequence(leaves.TargetWithin(reach), root)
	}
	agent := f.guard(vec{})
	components.Brain.SetValue(agent, components.NewBrain(bt.MustCompile("deep", root)))
	reach.Set(f.ai.Agent(agent.Entity()), 3.5)
	o := f.overlay(OverlayOptions{})
	o.Select(agent.Entity())
	for _, scale := range []float64{1, 2, 3} {
		o.Scale, o.panel.scroll = scale, 1e9
		o.build(screen)
		if last := o.panel.visible[len(o.panel.visible)-1]; last.label != "reach" || last.detail != "3.5" || !o.panel.bounds.In(screen) {
			t.Errorf("scale %v: the panel is at %v and ends with %+v", scale, o.panel.bounds, last)
		}
		if i := slices.IndexFunc(o.panel.all, func(l line) bool {
			return bullet+l.indent+len([]rune(strings.TrimSpace(l.label+" "+l.detail))) > o.panel.columns || strings.Contains(l.label, "\n")
		}); i >= 0 {
			t.Errorf("scale %v: %+v does not fit %d columns", scale, o.panel.all[i], o.panel.columns)
		}
	}
	for _, tiny := range []image.Rectangle{{}, image.Rect(0, 0, 9, 9)} {
		if o.build(tiny); len(o.panel.visible) != 1 {
			t.Errorf("on a screen of %v there are %d lines", tiny, len(o.panel.visible))
		}
	}
}
