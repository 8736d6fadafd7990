package render

import (
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/thicket/thicket/components"
	btecs "github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/frame/think"
	"github.com/thicket/thicket/internal/world"
)

// OverlayOptions configures [NewOverlay]. The zero value works.
type OverlayOptions struct {
	// View returns the matrix that takes the world to a screen with these bounds: a [Camera.GeoM],
	// or that of a game's own camera. nil means that positions are pixels.
	View func(screen image.Rectangle) ebiten.GeoM
	// Button is the mouse button that selects. The zero value is the left one.
	Button ebiten.MouseButton
	// PickRadius is how near to an agent a click must be, in pixels times Scale. 0 or less means 20.
	PickRadius float64
	// Font draws the characters that the built-in font lacks, such as Korean, Chinese and Japanese ones.
	Font *text.GoTextFaceSource
}

// Overlay shows the agent that was clicked: its tree, with each node coloured by its result in the agent's latest tick,
// its variables, its path and its view cone. The wheel scrolls the panel, a click on a node folds it, and a click
// on the title or on empty ground closes it. It only reads the world, and costs nothing while no agent is selected.
// Use it from the goroutine that owns the world, and change its fields at any time.
type Overlay struct {
	// Scale enlarges the panel, as for a dense display. 0 or less means 1.
	Scale float64
	// Area is the part of the screen that the panel may use. Empty means all. The panel starts
	// at the top right, and changes sides rather than hide the agent.
	Area image.Rectangle

	options OverlayOptions
	ai      *btecs.World
	world   *world.World
	trace   *trace // nil unless a started agent is selected
	panel   panel
	screen  image.Rectangle // at the last Draw
	path    []vec
	canvas  canvas
	mesh    mesh
}

// NewOverlay returns an overlay of a world. Call its AddTo, or else its Update and Draw from the game's own.
func NewOverlay(ai *btecs.World, options OverlayOptions) *Overlay {
	if options.View == nil {
		options.View = func(image.Rectangle) ebiten.GeoM { return ebiten.GeoM{} }
	}
	if !(options.PickRadius > 0) {
		options.PickRadius = 20
	}
	o := &Overlay{options: options, ai: ai, world: (*think.World)(ai).State()}
	o.mesh.draw = o.canvas.draw
	return o
}

// AddTo makes donburi's ECS update the overlay, and draw it on a layer. It returns the overlay.
func (o *Overlay) AddTo(game *ecs.ECS, layer ecs.LayerID) *Overlay {
	game.AddSystem(func(*ecs.ECS) { o.Update() })
	game.AddRenderer(layer, func(_ *ecs.ECS, screen *ebiten.Image) { o.Draw(screen) })
	return o
}

// Selected returns the entity that is shown, or donburi.Null. All tools on one world share the selection.
func (o *Overlay) Selected() donburi.Entity {
	if !o.world.Alive(o.world.Selected) {
		return donburi.Null
	}
	return o.world.Selected
}

// Select shows an entity, or none if it is donburi.Null. Do not call it from a leaf.
func (o *Overlay) Select(e donburi.Entity) {
	o.world.Selected = e
	o.follow()
}

// Update reads the mouse. It reports whether the overlay has used it, in which case the game should not:
// the cursor is over the panel, or a click has just selected an agent.
func (o *Overlay) Update() (used bool) {
	o.follow()
	cursor := image.Pt(ebiten.CursorPosition())
	if inpututil.IsMouseButtonJustPressed(o.options.Button) {
		return o.Click(cursor)
	}
	if !o.covers(cursor) {
		return false
	}
	_, wheel := ebiten.Wheel()
	o.panel.scroll -= 3 * min(max(wheel, -2), 2) // browsers report pixels where desktops report notches
	return true
}

// Click acts as a click on a pixel does, for a game that reads touches or the mouse itself.
// It reports whether the click met the panel or an agent.
func (o *Overlay) Click(pixel image.Point) (used bool) {
	if !o.covers(pixel) {
		o.Select(o.pick(vec{X: float64(pixel.X), Y: float64(pixel.Y)}))
		return o.world.Selected != donburi.Null
	}
	if closed := o.panel.click(pixel); closed {
		o.Select(donburi.Null)
	}
	return true
}

func (o *Overlay) covers(pixel image.Point) bool { return o.trace != nil && pixel.In(o.panel.bounds) }

func (o *Overlay) scale() float64 {
	if o.Scale > 0 {
		return o.Scale
	}
	return 1
}

func (o *Overlay) pick(pixel vec) donburi.Entity {
	toScreen, reach := o.options.View(o.screen), o.options.PickRadius*o.scale()
	best, least := donburi.Null, reach*reach
	for span := range o.world.Each(components.Brain, o.world.Positions.Component) {
		positions, brains := span.Positions(), world.Column(span, components.Brain)
		for _, row := range span.Rows {
			if d := geom.DistanceSquared(apply(&toScreen, *positions.At(row)), pixel); d < least && brains.At(row).Tree() != nil {
				best, least = span.Entities[row], d
			}
		}
	}
	return best
}

// follow moves the trace to the selected agent, which another tool may have changed, or which may have a new tree.
func (o *Overlay) follow() {
	e, old := o.world.Selected, o.trace
	chunk, row, ok := o.world.Locate(e)
	if old != nil {
		if ok && old.Entity == e && old.chunk == chunk && old.row == row {
			return
		}
		o.world.RemoveWatcher(old)
		o.trace = nil
	}
	if ok {
		o.trace = newTrace(o.world, e, chunk, row)
		o.world.AddWatcher(o.trace)
		o.panel.show(chunk.Tree)
	}
}

// Draw draws the overlay over what is on screen.
func (o *Overlay) Draw(screen *ebiten.Image) {
	o.canvas.target = screen
	if o.build(screen.Bounds()) {
		o.panel.print(screen, o.options.Font)
	}
	o.canvas.target = nil
}

// build draws all but the text, and reports whether there is anything to show.
func (o *Overlay) build(screen image.Rectangle) bool {
	o.screen = screen
	if o.follow(); o.trace == nil {
		return false
	}
	if !o.Area.Empty() {
		screen = screen.Intersect(o.Area)
	}
	o.addMarks(o.trace.Entity)
	o.panel.layOut(o.world, o.trace, screen, o.scale())
	if at, ok := o.world.PositionOf(o.trace.Entity); ok {
		toScreen := o.options.View(o.screen)
		at = apply(&toScreen, at)
		o.panel.dodge(image.Pt(int(at.X), int(at.Y)), screen)
	}
	o.panel.addShapes(&o.mesh)
	o.mesh.flush()
	return true
}

var (
	markPaint = paintOf(color.White)
	pathPaint = paintOf(color.NRGBA{0x5e, 0xea, 0xd4, 0xff})
)

// addMarks draws an agent's view cone, its path, the links and a ring around it.
func (o *Overlay) addMarks(e donburi.Entity) {
	at, ok := o.world.PositionOf(e)
	if !ok {
		return
	}
	toScreen, terrain := o.options.View(o.screen), terrainOf(o.ai)
	if eye, ok := eyeOf(o.world, terrain.Walls, e, at); ok {
		o.mesh.cone(&toScreen, &eye, markPaint.faded(0.5))
	}
	if grid := o.world.Ground.Grid; grid != nil {
		o.mesh.links(&toScreen, grid.Links(), 3*o.scale(), linkPaint)
		o.mesh.links(&toScreen, o.world.JumpsNear(e), 2*o.scale(), linkPaint.faded(0.35))
	}
	if intent := world.Find(o.world, e, components.Intent); intent != nil && intent.Move {
		o.path = o.world.PathAhead(o.path[:0], e)
		for i := 1; i < len(o.path); i++ {
			o.mesh.line(apply(&toScreen, o.path[i-1]), apply(&toScreen, o.path[i]), pathPaint)
		}
		o.mesh.disc(apply(&toScreen, intent.Destination), 4*o.scale(), pathPaint)
	}
	o.mesh.ring(apply(&toScreen, at), o.options.PickRadius*o.scale(), markPaint)
}
