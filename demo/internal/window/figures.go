package window

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/internal/stealth"
	"github.com/thicket/thicket/ecs/nav"
)

const flashFrames = 20

var (
	moodColors = map[string]rgba{stealth.Calm: lamp, stealth.Curious: gold, stealth.Alert: red, stealth.Afraid: blue}
	kindColors = [...]rgba{stealth.Thief: teal, stealth.Sentry: blue, stealth.Patroller: violet, stealth.Dog: tan}

	cloakShape  = mirrored(0.3, 0.1, 0.18, 0.32, -0.1, 0.38, -0.36, 0.26, -0.56, 0)
	armourShape = mirrored(0.28, 0.34, 0.16, 0.48, -0.24, 0.48, -0.36, 0.34)
	bladeShape  = mirrored(0.24, 0, -0.02, 0.11, -0.12, 0)
	coatShape   = ellipse(0.28, 0.46)
	houndShape  = ellipse(0.4, 0.21)
	muzzleShape = mirrored(0.32, 0.06, 0, 0.18, -0.16, 0.1)
	tailShape   = ellipse(0.2, 0.055)
)

// flash falls from 1 to 0 after a body is hit.
func flash(body *stealth.BodyData, frame int) float64 {
	if body.HitAt == 0 {
		return 0
	}
	return max(1-float64(frame-body.HitAt)/flashFrames, 0)
}

// drawFigure draws a character from above. axis is the way that it faces, as long as it is large; gait swings from -1 to 1.
func drawFigure(p *pen, kind stealth.Kind, at, axis vec, gait, flash float64) {
	c := mix(kindColors[kind], white, flash)
	dark, size := mix(c, ink, 0.5), axis.Magnitude()
	spot := func(x, y float64) vec { return at.Add(turn(vec{X: x, Y: y}, axis)) }
	outlined := func(outline []vec, at vec) {
		p.shape(outline, at, axis.MulScalar(1.16), ink)
		p.shape(outline, at, axis, c)
	}
	p.glow(at.Add(vec{X: 0.06 * size, Y: 0.14 * size}), 0.75*size, fade(ink, 0.7))
	p.disc(spot(0.26*gait, 0.17), 0.12*size, dark)
	p.disc(spot(-0.26*gait, -0.17), 0.12*size, dark)
	switch kind {
	case stealth.Thief:
		outlined(cloakShape, at)
		p.disc(spot(0.14, 0), 0.17*size, skinColor)
		p.disc(spot(0.02, 0), 0.21*size, dark)
	case stealth.Sentry:
		for i := range 12 { // discs, since the edge of so thin a shape would be ragged
			p.disc(spot(0.08*float64(i)-0.3, 0.56), 0.05*size, woodColor)
		}
		p.shape(bladeShape, spot(0.68, 0.56), axis, stoneColor)
		outlined(armourShape, at)
		p.disc(at, 0.25*size, dark)
		p.disc(spot(0.03, 0), 0.19*size, stoneColor)
	case stealth.Patroller:
		outlined(coatShape, at)
		p.disc(spot(0.14, 0), 0.17*size, skinColor)
		p.disc(at, 0.22*size, dark)
		p.glow(spot(0.4, 0.3), 0.5*size, fade(gold, 0.6))
		p.disc(spot(0.4, 0.3), 0.1*size, mix(gold, white, 0.5))
	case stealth.Dog:
		p.shape(tailShape, spot(-0.55, 0.06*gait), turn(heading(-0.5*gait), axis), c)
		outlined(houndShape, spot(-0.08, 0))
		outlined(muzzleShape, spot(0.34, 0))
		p.disc(spot(0.25, 0.18), 0.09*size, dark)
		p.disc(spot(0.25, -0.18), 0.09*size, dark)
		p.disc(spot(0.64, 0), 0.05*size, ink)
	}
}

func drawCharacter(p *pen, entry *donburi.Entry, frame int) {
	body, at := stealth.Body.Get(entry), components.Position.GetValue(entry)
	speed, hit := components.Velocity.Get(entry).Magnitude(), flash(body, frame)
	if hit > 0 {
		p.ring(at, 1.2-0.8*hit, 0.12, fade(red, hit))
	}
	drawFigure(p, body.Kind, at, components.Facing.Get(entry).MulScalar(1.1), min(speed/1.5, 1)*math.Sin(float64(frame)/4), hit)
	if body.Kind != stealth.Thief && body.Health < body.MaxHealth {
		p.rect(at.X-0.45, at.Y+0.55, 0.9, 0.16, ink)
		p.rect(at.X-0.42, at.Y+0.58, 0.84*body.Health/body.MaxHealth, 0.1, red)
	}
}

// drawCone lights what an enemy sees.
func drawCone(p *pen, walls nav.Walls, enemy *donburi.Entry, mood string) {
	const rays = 64
	at, facing := components.Position.GetValue(enemy), components.Facing.GetValue(enemy)
	reach, field := components.Sensor.Get(enemy).Range, components.Vision.Get(enemy).FieldOfView*math.Pi/180
	c := moodColors[mood]
	if mood == stealth.Calm || mood == stealth.Afraid {
		c = fade(c, 0.7)
	}
	apex := p.vertex(at, fade(c, 0.48))
	for i := range rays + 1 {
		ray := turn(heading(field*(float64(i)/rays-0.5)), facing)
		length := clearLength(walls, at, ray, reach)
		if end := p.vertex(at.Add(ray.MulScalar(length)), fade(c, 0.48-0.34*length/reach)); i > 0 {
			p.indices = append(p.indices, apex, end-1, end)
		}
	}
}

// clearLength asks the same walls as the sensors do, so a cone shows just what is seen.
func clearLength(walls nav.Walls, from, ray vec, reach float64) float64 {
	if walls.Sees(from, from.Add(ray.MulScalar(reach))) {
		return reach
	}
	near, far := 0.0, reach
	for range 8 {
		if middle := (near + far) / 2; walls.Sees(from, from.Add(ray.MulScalar(middle))) {
			near = middle
		} else {
			far = middle
		}
	}
	return far
}
