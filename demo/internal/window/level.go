package window

import (
	"math"

	"github.com/thicket/thicket/demo/internal/stealth"
)

func markAt(x, y int) byte {
	if y < 0 || y >= len(stealth.Plan) || x < 0 || x >= len(stealth.Plan[y]) {
		return stealth.Wall
	}
	return stealth.Plan[y][x]
}

// grain is a number from 0 to 1 that is fixed for a cell.
func grain(x, y int) float64 {
	h := uint32(x*73856093) ^ uint32(y*19349663)
	return float64(h*2654435761>>24) / 255
}

func drawFloor(p *pen) {
	for y, row := range stealth.Plan {
		for x, mark := range row {
			left, top, g := float64(x), float64(y), grain(x, y)
			outdoors := mark == stealth.Grass || mark != '.' && (markAt(x-1, y) == stealth.Grass || markAt(x+1, y) == stealth.Grass)
			switch {
			case mark == stealth.Wall:
				continue
			case outdoors:
				p.rect(left, top, 1, 1, mix(grassColor, bladeColor, 0.16*g))
				if tuft := (vec{X: left + 0.2 + 0.5*grain(y, x), Y: top + 0.2 + g}); g < 0.45 {
					p.rect(tuft.X, tuft.Y, 0.06, 0.2, bladeColor)
					p.rect(tuft.X+0.12, tuft.Y+0.07, 0.06, 0.13, bladeColor)
				}
			default:
				p.rect(left, top, 1, 1, mix(tileColor, ink, 0.22))
				p.rect(left+0.03, top+0.03, 0.94, 0.94, mix(tileColor, wallColor, 0.07*g+0.05*float64((x+y)%2)))
			}
			if above := markAt(x, y-1); above == stealth.Wall || above == stealth.Crate {
				p.gradient(left, top, 1, 0.6, fade(ink, 0.6), fade(ink, 0))
			}
			if markAt(x-1, y) == stealth.Wall {
				p.rect(left, top, 0.14, 1, fade(ink, 0.25))
			}
		}
	}
}

func drawWalls(p *pen) {
	const face, rim = 0.34, 0.07
	for y, row := range stealth.Plan {
		for x, mark := range row {
			left, top := float64(x), float64(y)
			switch mark {
			case stealth.Crate:
				p.rect(left, top, 1, 1, mix(woodColor, ink, 0.65))
				p.rect(left+0.04, top+0.04, 0.92, 0.74, mix(woodColor, ink, 0.15))
				for plank := range 3 {
					p.rect(left+0.13+0.255*float64(plank), top+0.14, 0.22, 0.54, mix(woodColor, ink, 0.38))
				}
			case stealth.Wall:
				p.rect(left, top, 1, 1, mix(wallColor, ink, 0.12+0.05*grain(x, y)))
				if y == 0 || markAt(x, y-1) != stealth.Wall {
					p.rect(left, top, 1, rim, mix(wallColor, white, 0.2))
				}
				if y == len(stealth.Plan)-1 || markAt(x, y+1) != stealth.Wall {
					p.rect(left, top+1-face, 1, face, mix(wallColor, ink, 0.68))
					p.rect(left+0.02, top+1-face, 0.45, face-0.05, mix(wallColor, ink, 0.48))
					p.rect(left+0.52, top+1-face, 0.45, face-0.05, mix(wallColor, ink, 0.53))
				}
			}
		}
	}
}

func drawDoors(p *pen, game *stealth.Game) {
	for i, at := range stealth.Doors {
		along := vec{Y: 1}
		if markAt(int(at.X)-1, int(at.Y)) == stealth.Wall {
			along = vec{X: 1}
		}
		if game.Open[i] {
			for _, side := range []float64{-0.44, 0.44} {
				p.shape(jambShape, at.Add(along.MulScalar(side)), along, tan)
			}
			continue
		}
		p.shape(doorShape, at, along, mix(tan, ink, 0.5))
		p.shape(doorShape, at, along.MulScalar(0.8), mix(tan, ink, 0.1))
		p.disc(at, 0.08, ink)
	}
}

var (
	doorShape = mirrored(0.5, 0.26, -0.5, 0.26)
	jambShape = mirrored(0.07, 0.3, -0.07, 0.3)
)

// drawGoals draws the gems, the way out and the kennel's mat.
func drawGoals(p *pen, game *stealth.Game) {
	pulse := math.Sin(float64(game.Frame) / 18)
	for i, at := range stealth.Gems {
		p.disc(at, 0.42, fade(ink, 0.45))
		if !game.Taken[i] {
			p.glow(at, 1.5+0.15*pulse, fade(gold, 0.4))
			p.gem(at.Add(vec{Y: -0.08 + 0.06*pulse}), 0.42, gold)
		}
	}
	exit := mix(teal, tileColor, 0.55)
	if game.GemsTaken() == len(stealth.Gems) {
		exit = teal
		p.glow(stealth.Exit, 2.6+0.4*pulse, fade(teal, 0.5))
	}
	p.ring(stealth.Exit, 0.46, 0.06, exit)
	p.shape(arrowShape, stealth.Exit, vec{X: 0.3}, exit)
	p.disc(stealth.Kennel, 0.46, mix(tan, ink, 0.5))
	p.disc(stealth.Kennel, 0.34, mix(tan, ink, 0.7))
}
