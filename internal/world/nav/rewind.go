package nav

import (
	"bytes"
	"math/bits"

	"github.com/thicket/thicket/internal/world/rewind"
)

func init() { rewind.Shortcut((*Terrain).keep, (*Terrain).hash) }

func (t *Terrain) keep(im *rewind.Image) { im.Keep(t) }

func (t *Terrain) hash(h *rewind.Hasher) uint64 { return h.Of(t) }

// keptCells is a snapshot's copy of a grid's cells. It is made and put back only when they have changed.
type keptCells struct {
	grid          *Grid
	version       uint64 // at which the grid had these cells
	options       Options
	width, height int
	walls         []uint64
	weights       []uint8 // empty if all are plain
}

func (g *Grid) Keep(im *rewind.Image) {
	im.Keep(&g.planner)
	l := rewind.Extra[keptCells](im)
	if l.grid != g || l.version != g.version {
		*l = keptCells{g, g.version, g.options, g.width, g.height, append(l.walls[:0], g.solid[0].words...), append(l.weights[:0], g.unevenWeights()...)}
	}
}

func (t *tiles) unevenWeights() []uint8 {
	if t.uneven == 0 {
		return nil
	}
	return t.weights
}

// Restore does not tell the planner of the changes, since that has been put back too.
func (l *keptCells) Restore() {
	g := l.grid
	if g.search.lost, g.via.search.lost = true, true; g.version == l.version {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.version++ // its links may be others
	if g.options = l.options; g.width != l.width || g.height != l.height {
		g.tiles = newTiles(l.width, l.height)
		g.version++
		g.dropLayers()
	}
	solid := &g.solid[0]
	for i, was := range l.walls {
		for differ := was ^ solid.words[i]; differ != 0; differ &= differ - 1 {
			x, y := i%solid.perRow*64+bits.TrailingZeros64(differ), i/solid.perRow
			g.setWall(x, y, !g.blocked(x, y))
			g.disturb(x, y)
		}
	}
	l.restoreWeights()
	l.version = g.version
}

func (l *keptCells) restoreWeights() {
	g := l.grid
	for y := 0; y < g.height && (g.uneven > 0 || len(l.weights) > 0); y++ {
		first := int(g.index(0, y))
		if g.uneven > 0 && len(l.weights) > 0 && bytes.Equal(g.weights[first:][:g.width], l.weights[first:][:g.width]) {
			continue
		}
		for x := range g.width {
			weight := uint8(plainWeight)
			if len(l.weights) > 0 {
				weight = l.weights[first+x]
			}
			if g.weight(x, y) != weight {
				g.setWeight(x, y, weight)
				g.disturb(x, y)
			}
		}
	}
}

// cellsHash is a hash of the walls and the costs, as of a version.
type cellsHash struct{ hash, version uint64 }

func (g *Grid) Hash(h *rewind.Hasher) uint64 {
	if g.hashed.hash == 0 || g.hashed.version != g.version {
		g.hashed = cellsHash{rewind.Mix(h.Of(&g.solid[0].words), rewind.Bytes(g.unevenWeights())), g.version}
	}
	hash := rewind.Mix(g.hashed.hash, h.Of(&g.planner))
	if g.fixtures != nil {
		hash = rewind.Mix(hash, g.fixtures.hash()+uint64(g.via.search.steps))
	}
	if g.searching {
		hash = rewind.Mix(hash, h.Of(&g.search))
	}
	for i := range g.asked.lines {
		for _, q := range g.asked.lines[i].waiting() {
			hash = rewind.Mix(hash, q.number())
		}
	}
	return rewind.Mix(hash, h.Of(&g.options))
}
