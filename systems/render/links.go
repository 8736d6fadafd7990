package render

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/thicket/thicket/internal/world/nav"
)

var linkPaint = paintOf(color.NRGBA{0xf5, 0xb8, 0x42, 0xff})

// links draws each as a line, with a dot at each end that it can be entered by.
func (m *mesh) links(toScreen *ebiten.GeoM, links []nav.Crossing, dot float64, p paint) {
	for _, link := range links {
		from, to := apply(toScreen, link.From), apply(toScreen, link.To)
		m.line(from, to, p)
		if m.disc(from, dot, p); !link.OneWay {
			m.disc(to, dot, p)
		}
	}
}

// addFixtures draws a grid's links, platforms and ladders.
func (r *Renderer) addFixtures(v *view, grid *nav.Grid) {
	half := grid.CellSize() * v.scale / 2
	grid.Tiles(func(x, y int, tile nav.Tile) {
		if at, visible := v.project(grid.Center(x, y), half); visible && tile == nav.Platform {
			r.mesh.rect(at.X-half, at.Y-half, at.X+half, at.Y-half/2, r.wall)
		} else if visible {
			r.mesh.rect(at.X-half/3, at.Y-half, at.X+half/3, at.Y+half, r.wall.faded(0.5))
		}
	})
	r.mesh.links(&v.matrix, grid.Links(), 3, linkPaint)
}
