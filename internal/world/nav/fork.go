package nav

import (
	"encoding/binary"
	"hash/crc64"
	"sync"
)

// level is a copy of a grid that never changes. Forks share its tiles and its layers, and keep only what differs.
type level struct {
	*Grid
	takenAt     uint64 // a version of the grid
	fingerprint func() uint64
}

func (g *Grid) Fork() *Grid {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.wall == nil {
		panic("nav: cannot fork the zero Grid")
	}
	if !g.forked && (g.level == nil || g.level.takenAt != g.version) {
		g.freeze()
	}
	fork := gridOn(g.share(), g.options)
	fork.level, fork.forked, fork.fixtures = g.level, true, g.fixtures
	return fork
}

// freeze makes the grid as it is now its level, and hands over all that has been built.
func (g *Grid) freeze() {
	frozen := &level{Grid: gridOn(g.share(), g.options), takenAt: g.version}
	frozen.fixtures = g.fixtures
	frozen.fingerprint = sync.OnceValue(frozen.tiles.fingerprint)
	for body := range g.layers {
		if g.layers[body].Load() != nil || g.level != nil && g.level.layers[body].Load() != nil {
			l := g.lockedLayer(body)
			kept := l.lend(&frozen.tiles)
			kept.base, l.base, l.borrowed = nil, kept, true
			frozen.layers[body].Store(kept)
		}
	}
	g.level = frozen
}

// fingerprint tells a patched level from the one that was saved.
func (t *tiles) fingerprint() uint64 {
	var walls []byte
	for _, word := range t.solid[0].words[:t.solid[0].perRow*t.height] {
		walls = binary.LittleEndian.AppendUint64(walls, word)
	}
	table := crc64.MakeTable(crc64.ECMA)
	return crc64.Update(crc64.Checksum(walls, table), table, t.unevenWeights())
}
