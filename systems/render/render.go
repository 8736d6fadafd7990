package render

import (
	"image"
	"image/color"
	"maps"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/frame/think"
	"github.com/thicket/thicket/internal/tree/eval"

	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/world"
)

// Options configures [New]. The zero value works.
type Options struct {
	// Colors adds to or replaces the colours of actions, by the type of the leaf. See [Renderer.Color].
	Colors map[string]color.Color
	// AgentColor, if not nil, chooses an entity's colour, by its team say. Where it returns false,
	// the action's colour is used. It is called in every frame for every entity in view, and must only read.
	AgentColor func(entry *donburi.Entry) (color.RGBA, bool)
	// WallColor is the colour of walls. nil means slate grey.
	WallColor color.Color
	// AgentSize is an agent's length in units of the world. 0 or less means 1.
	// However far the camera zooms out, an agent stays a few pixels long.
	AgentSize float64
	// MaxGizmos is how many agents have their ranges drawn: those nearest to the camera's centre. 0 or less means 256.
	MaxGizmos int
}

// Renderer draws every entity that has a position and a Brain or Sensed. One without Facing is a disc.
// Use it from the goroutine that owns the world, and change its fields at any time.
type Renderer struct {
	// Camera says which part of the world is drawn.
	Camera Camera
	// Gizmos, which is on at first, draws Sensor.Range as a blue circle, or as a cone where Vision narrows it,
	// and the range of the first TargetWithin in the agent's tree as a red one.
	Gizmos bool
	// Walls, which is on at first, draws the world's walls and links if they are a nav.Grid, or a type that embeds one.
	Walls bool

	ai         *btecs.World
	agentColor func(*donburi.Entry) (color.RGBA, bool)
	wall       paint
	world      *world.World
	agentSize  float64
	colors     map[string]color.Color
	inactive   paint
	styles     map[*eval.Tree]*style
	recent     *style

	nearest nearest
	canvas  canvas
	mesh    mesh
}

// New returns a renderer of a world. A systems.Systems has its own in the field World.
func New(ai *btecs.World, options Options) *Renderer {
	r := &Renderer{
		Gizmos: true, Walls: true, ai: ai, agentColor: options.AgentColor, wall: slate,
		world: (*think.World)(ai).State(), agentSize: 1,
		colors: maps.Clone(options.Colors), styles: map[*eval.Tree]*style{}, nearest: nearest{limit: 256},
	}
	if options.AgentSize > 0 {
		r.agentSize = options.AgentSize
	}
	if options.WallColor != nil {
		r.wall = paintOf(options.WallColor)
	}
	if options.MaxGizmos > 0 {
		r.nearest.limit = options.MaxGizmos
	}
	r.inactive, r.mesh.draw = paintOf(r.Color("")), r.canvas.draw
	return r
}

// Draw draws the world over what is on screen.
func (r *Renderer) Draw(screen *ebiten.Image) {
	r.canvas.target = screen
	r.build(screen.Bounds())
	r.canvas.target = nil
}

// Render is [Renderer.Draw] in the form that donburi's ECS.AddRenderer takes.
func (r *Renderer) Render(_ *ecs.ECS, screen *ebiten.Image) { r.Draw(screen) }

func (r *Renderer) build(screen image.Rectangle) {
	v := newView(&r.Camera, screen)
	if grid, ok := terrainOf(r.ai).Walls.(tiled); ok && r.Walls {
		r.addWalls(&v, grid)
	}
	if grid := r.world.Ground.Grid; grid != nil && r.Walls {
		r.addFixtures(&v, grid)
	}
	if r.Gizmos {
		r.addGizmos(&v)
	}
	// What can be sensed comes last, so that a pack of chasers does not hide its target.
	for span := range r.world.Each(components.Brain, r.world.Positions.Component) {
		if world.Column(span, components.Sensed).Absent() {
			r.addBodies(&v, span)
		}
	}
	for span := range r.world.Each(components.Sensed, r.world.Positions.Component) {
		r.addBodies(&v, span)
	}
	r.mesh.flush()
}

func (r *Renderer) addBodies(v *view, span *world.View) {
	const smallestRadius = 1.5 // pixels
	radius := max(r.agentSize*v.scale/2, smallestRadius)
	positions, facings := span.Positions(), world.Column(span, components.Facing)
	for _, row := range span.Rows {
		at, visible := v.project(*positions.At(row), radius+feather)
		switch {
		case !visible:
		case !facings.Absent():
			r.mesh.dart(at, *facings.At(row), radius, r.paintOf(span.Entities[row]))
		default:
			r.mesh.disc(at, 0.75*radius, r.paintOf(span.Entities[row]))
		}
	}
}

func (r *Renderer) paintOf(e donburi.Entity) paint {
	if r.agentColor != nil {
		if c, ok := r.agentColor(r.world.Entry(e)); ok {
			return paint{float32(c.R) / 0xff, float32(c.G) / 0xff, float32(c.B) / 0xff, float32(c.A) / 0xff}
		}
	}
	if chunk, row, ok := r.world.Locate(e); ok {
		if action, ok := chunk.State.Action(row); ok {
			return r.styleOf(chunk.Tree).paints[action.Index()]
		}
	}
	return r.inactive
}
