package nav

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/thicket/thicket/internal/base/geom"
	"github.com/thicket/thicket/internal/world/storage"
)

const (
	// MaxSide is the most cells that a grid can have in a row or a column.
	MaxSide = 4096
	// MaxCells is the most cells that a grid can have, as in 1024 by 1024.
	MaxCells = 1 << 20

	// maxOffset keeps rounding in world coordinates well under skin.
	maxOffset = 1e8
)

// resolve checks a grid's size and options, and fills in the defaults.
func (o Options) resolve(width, height int) (Options, error) {
	if width < 1 || height < 1 || width > MaxSide || height > MaxSide || width*height > MaxCells {
		return o, fmt.Errorf("a grid of %d by %d cells: want 1 to %d a side and at most %d in all", width, height, MaxSide, MaxCells)
	}
	o.CellSize = cmp.Or(o.CellSize, 1)
	if !(o.CellSize >= 1e-100 && o.CellSize <= 1e100) {
		return o, fmt.Errorf("CellSize is %v: want 1e-100 to 1e100", o.CellSize)
	}
	if !(max(math.Abs(o.Origin.X), math.Abs(o.Origin.Y))/o.CellSize <= maxOffset) {
		return o, fmt.Errorf("the Origin is %v: want it within %g cells of zero", o.Origin, maxOffset)
	}
	if o.Budget < 0 || o.MaxGoals < 0 {
		return o, fmt.Errorf("the Budget is %d and MaxGoals is %d: neither may be negative", o.Budget, o.MaxGoals)
	}
	if o.Moves > SideView {
		return o, fmt.Errorf("Moves is %d: want one of the constants, such as FourWay", o.Moves)
	}
	o.Budget, o.MaxGoals = min(o.Budget, math.MaxInt32), min(cmp.Or(o.MaxGoals, 256), math.MaxInt32)
	return o, nil
}

type Grid struct {
	stock
	tenancy
	tiles
	planner
	options Options
	version uint64
	hashed  cellsHash
	layers  [maxSize + 1]atomic.Pointer[layer] // by size, each made on first use
	mu      sync.Mutex                         // for building those, and between Fork and whatever changes cells

	distances [keptDistances]distances
	lookups   uint64   // of those
	sideViews sync.Map // by Body
	sidesMade int

	// level is the cells that a fork started from, or those of another grid when it was last forked. Nothing changes it.
	level  *level
	forked bool
}

func NewGrid(width, height int, options Options) *Grid {
	g, err := newGrid(width, height, options)
	if err != nil {
		panic("nav: " + err.Error())
	}
	return g
}

func ParseGrid(rows []string, options Options) (*Grid, error) {
	if len(rows) == 0 {
		return nil, errors.New("nav: a grid needs at least one row")
	}
	g, err := newGrid(utf8.RuneCountInString(rows[0]), len(rows), options)
	if err != nil {
		return nil, fmt.Errorf("nav: %w", err)
	}
	var tiles growing[placedTile]
	for y, row := range rows {
		if n := utf8.RuneCountInString(row); n != g.width {
			return nil, fmt.Errorf("nav: row %d has %d cells, but row 0 has %d", y, n, g.width)
		}
		for x, mark := range []rune(row) {
			if g.setWall(x, y, mark == '#'); options.Moves == SideView && tileMarks[mark] != Air {
				tiles = tiles.with(placedTile{Cell(g.index(x, y)), tileMarks[mark]})
			}
		}
	}
	g.fixtures = fixturesOf(growing[Crossing]{}, tiles)
	return g, nil
}

func newGrid(width, height int, options Options) (*Grid, error) {
	options, err := options.resolve(width, height)
	if err != nil {
		return nil, err
	}
	return gridOn(newTiles(width, height), options), nil
}

func gridOn(t tiles, options Options) *Grid {
	g := &Grid{tiles: t, options: options}
	g.routes, g.asked.asked = map[routeKey]*route{}, map[uint64]asking{}
	return g
}

func (g *Grid) Size() (width, height int) { return g.width, g.height }

func (g *Grid) CellSize() float64 { return g.options.CellSize }

func (g *Grid) Bounds() (least, greatest Vec2) {
	return g.options.Origin, g.toWorld(Vec2{X: float64(g.width), Y: float64(g.height)})
}

func (g *Grid) Version() uint64 { return g.version }

func (g *Grid) Cell(p Vec2) (x, y int, inside bool) {
	if p = g.toCells(p); !g.contains(p) {
		return -1, -1, false
	}
	return int(p.X), int(p.Y), true
}

func (g *Grid) Center(x, y int) Vec2 { return g.toWorld(middle(x, y)) }

func (g *Grid) Blocked(x, y int) bool { return g.blocked(x, y) }

func (g *Grid) SetBlocked(x, y int, blocked bool) {
	if g.mustHave(x, y); g.blocked(x, y) != blocked {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.setWall(x, y, blocked)
		if g.changed(x, y, !blocked); blocked {
			g.built(x, y)
		}
	}
}

func (g *Grid) mustHave(x, y int) {
	if !g.has(x, y) {
		panic(fmt.Sprintf("nav: cell (%d, %d) is outside the grid of %d by %d", x, y, g.width, g.height))
	}
}

func (g *Grid) toCells(p Vec2) Vec2 {
	p = geom.Sub(p, g.options.Origin)
	return Vec2{X: p.X / g.options.CellSize, Y: p.Y / g.options.CellSize}
}

func (g *Grid) toWorld(p Vec2) Vec2 {
	return geom.Add(g.options.Origin, geom.Scale(p, g.options.CellSize))
}

// radiusInCells converts a radius and keeps it between skin and what the grid could hold.
func (g *Grid) radiusInCells(radius float64) float64 {
	if r := radius / g.options.CellSize; r > skin {
		return min(r, float64(min(g.width, g.height)/2+1))
	}
	return skin
}

// Options is those of ecs/nav. Saves hold its fields by name.
type Options struct {
	CellSize         float64
	Origin           Vec2
	Budget, MaxGoals int
	Moves            Moves
}

// stock is the first field of Grid. The public type, which is defined as Grid, has its method too, and so has a type that embeds that.
type stock struct{}

func (s *stock) grid() *Grid { return storage.At[Grid](storage.Pointer(s)) }

func embeddedIn(terrain any) *Grid {
	if holder, ok := terrain.(interface{ grid() *Grid }); ok {
		return holder.grid()
	}
	return nil
}

// GridOf returns the grid that walls or paths are, or nil if they are of a game's own type, such as one that embeds a grid.
func GridOf(terrain any) *Grid {
	if g := embeddedIn(terrain); g != nil {
		if t := reflect.TypeOf(terrain); t.Kind() == reflect.Pointer && t.Elem().Size() == reflect.TypeFor[Grid]().Size() {
			return g
		}
	}
	return nil
}
