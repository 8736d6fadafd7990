package render

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/systems"
)

// These tests read the triangles, which needs no display. The demo's tests check real pixels.

var (
	screen = image.Rect(0, 0, 800, 600)
	reach  = bt.NewVar("reach", 2.0)
	guard  = bt.MustCompile("guard", bt.Selector(
		bt.Sequence(leaves.TargetWithin(reach), leaves.Attack()),
		bt.Sequence(leaves.HasTarget(), leaves.Chase()),
		leaves.Idle(),
	))
)

type fixture struct {
	*Renderer
	ai *systems.Systems
}

func newFixture(options Options) fixture {
	ai := systems.New(donburi.NewWorld(), systems.Options{})
	return fixture{New(ai.World, options), ai}
}

func (f fixture) spawn(at vec, with ...donburi.IComponentType) *donburi.Entry {
	entry := f.ai.Entry(f.ai.Donburi().Create(with...))
	components.Position.SetValue(entry, at)
	return entry
}

func (f fixture) guard(at vec) *donburi.Entry {
	entry := f.spawn(at, components.Agent()...)
	components.Brain.SetValue(entry, components.NewBrain(guard))
	components.Sensor.Get(entry).Range = 10
	return entry
}

// drawn returns where in the world the corners of the triangles are, by colour.
func (f fixture) drawn() map[paint][]vec {
	points := map[paint][]vec{}
	f.mesh.draw = func(vertices []ebiten.Vertex, indices []uint16) {
		for _, i := range indices {
			if v := vertices[i]; v.ColorA > 0 {
				p := paint{v.ColorR, v.ColorG, v.ColorB, v.ColorA}
				points[p] = append(points[p], f.Camera.ToWorld(vec{X: float64(v.DstX), Y: float64(v.DstY)}, screen))
			}
		}
	}
	f.build(screen)
	return points
}

func wantDistance(t *testing.T, what string, points []vec, from vec, least, most float64) {
	t.Helper()
	if len(points) == 0 {
		t.Errorf("%s is not drawn", what)
	}
	for _, p := range points {
		if d := p.Distance(from); !(d >= least-1e-3 && d <= most+1e-3) {
			t.Fatalf("%s has a corner %v from %v, want %v to %v", what, d, from, least, most)
		}
	}
}

func TestColoursFollowActions(t *testing.T) {
	f := newFixture(Options{Colors: map[string]color.Color{"Idle": color.RGBA{1, 2, 3, 255}}})
	places := map[string]vec{"Attack": {X: 1}, "Chase": {Y: 6}, "Idle": {X: -15}}
	for _, at := range places {
		f.guard(at)
	}
	f.spawn(vec{}, components.Position, components.Sensed)
	f.spawn(vec{X: 5}, components.Position) // scenery, which is not ours to draw
	f.ai.Step(0)
	places[""] = vec{}
	drawn := f.drawn()
	for action, at := range places {
		wantDistance(t, "action "+action, drawn[paintOf(f.Color(action))], at, 0, 0.5)
	}
	if f.Color("Idle") != (color.RGBA{1, 2, 3, 255}) || f.Color("Dance") == f.Color("Sing") || f.Color("Dance") != newFixture(Options{}).Color("Dance") {
		t.Error("a given colour must win, and unknown actions must get stable colours of their own")
	}
}

func TestDartPointsAlongFacing(t *testing.T) {
	f := newFixture(Options{AgentSize: 4})
	components.Facing.SetValue(f.guard(vec{}), vec{Y: -3})
	if !slices.ContainsFunc(f.drawn()[f.inactive], func(p vec) bool { return p.Distance(vec{Y: -2}) < 0.1 }) {
		t.Error("the dart has no tip at (0, -2)")
	}
	if f.world.Agents != 0 {
		t.Error("drawing started an agent")
	}
}

func TestGizmos(t *testing.T) {
	f := newFixture(Options{MaxGizmos: 1})
	offScreen := vec{X: 27}
	f.guard(vec{X: -30})
	reach.Set(f.ai.Agent(f.guard(offScreen).Entity()), 3.5)
	f.guard(vec{X: 29})
	drawn := f.drawn()
	wantDistance(t, "the detection range", drawn[blue], offScreen, 10, 10)
	wantDistance(t, "the attack range", drawn[red], offScreen, 3.5, 3.5)
	f.Gizmos = false
	if drawn := f.drawn(); len(drawn) > 0 {
		t.Errorf("without gizmos, agents off the screen are drawn in %d colours", len(drawn))
	}
}

func TestBadNumbersAreNotDrawn(t *testing.T) {
	f := newFixture(Options{})
	for _, bad := range []float64{math.NaN(), math.Inf(1), -1e300} {
		f.guard(vec{X: bad})
		entry := f.guard(vec{})
		components.Sensor.Get(entry).Range = bad
		components.Facing.Get(entry).X = bad
	}
	drawn := f.drawn()
	wantDistance(t, "a body", drawn[f.inactive], vec{}, 0, 0.5)
	if len(drawn) != 1 {
		t.Errorf("drew %d colours, want only the bodies'", len(drawn))
	}
}

func crowd(agents int) fixture {
	f := newFixture(Options{})
	random := rand.New(rand.NewPCG(1, 2))
	for range agents {
		f.guard(vec{X: 500*random.Float64() - 250, Y: 500*random.Float64() - 250})
	}
	f.ai.Step(time.Second / 60)
	f.Camera.Zoom = 1
	return f
}

func TestCrowdIsDrawnWholeWithoutAllocating(t *testing.T) {
	const agents = 30_000 // more vertices than 16 bits can index
	f := crowd(agents)
	distinct := map[vec]bool{}
	for _, p := range f.drawn()[paintOf(f.Color("Idle"))] {
		distinct[p] = true
	}
	if len(distinct) != 3*agents {
		t.Errorf("drew %d corners, want %d", len(distinct), 3*agents)
	}
	f.mesh.draw = func([]ebiten.Vertex, []uint16) {}
	if n := testing.AllocsPerRun(3, func() { f.build(screen) }); n > 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}

func TestCamera(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	point := func() vec { return vec{X: 999 * random.NormFloat64(), Y: 999 * random.NormFloat64()} }
	for i := range 100 {
		c, pixel, part := Camera{Center: point(), Zoom: float64(i) / 7}, point(), image.Rect(i, 0, 640, 480)
		under := c.ToWorld(pixel, part)
		c.ZoomAt(0.1+9*random.Float64(), pixel, part)
		if got := c.ToScreen(under, part); got.Distance(pixel) > 1e-6 {
			t.Fatalf("zooming at %v moved what was there to %v", pixel, got)
		}
	}
}

func ExampleRenderer_Render() {
	world := donburi.NewWorld()
	ai := systems.New(world, systems.Options{})
	defer ai.Close()
	renderer := New(ai.World, Options{})
	renderer.Camera.Zoom = 24
	ecs.NewECS(world).AddSystem(ai.Update).AddRenderer(ecs.LayerDefault, renderer.Render)
	// Output:
}

func BenchmarkBuild(b *testing.B) {
	const agents = 100_000
	f := crowd(agents)
	f.mesh.draw = func([]ebiten.Vertex, []uint16) {}
	for b.Loop() {
		f.build(screen)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/agents, "ns/agent")
}
