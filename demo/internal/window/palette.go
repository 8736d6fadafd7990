package window

import "image/color"

type rgba = color.NRGBA

// The palette is a house at night: cold stone, and warm colours only for what matters.
var (
	groundColor = opaque(0x10151e)
	gridColor   = opaque(0x18202c)
	panelColor  = opaque(0x0a0d14)
	textColor   = opaque(0xdce3ee)
	quietColor  = opaque(0x8b98ad)
	white       = opaque(0xffffff)
	ink         = opaque(0x070910)

	tileColor  = opaque(0x252b3f)
	grassColor = opaque(0x193333)
	bladeColor = opaque(0x274d45)
	wallColor  = opaque(0x556187)
	woodColor  = opaque(0x8a6345)
	stoneColor = opaque(0xc3c9d6)
	skinColor  = opaque(0xf0c9a5)

	teal   = opaque(0x4fe3c1)
	gold   = opaque(0xffc145)
	red    = opaque(0xff5c49)
	blue   = opaque(0x5aa2ff)
	violet = opaque(0xb483f5)
	tan    = opaque(0xd99257)
	lamp   = opaque(0xd8e6ff)
)

func opaque(rgb uint32) rgba {
	return rgba{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 0xff}
}

func fade(c rgba, opacity float64) rgba {
	c.A = uint8(float64(c.A) * max(min(opacity, 1), 0))
	return c
}

func mix(a, b rgba, share float64) rgba {
	share = max(min(share, 1), 0)
	blend := func(x, y uint8) uint8 { return uint8(float64(x) + (float64(y)-float64(x))*share) }
	return rgba{R: blend(a.R, b.R), G: blend(a.G, b.G), B: blend(a.B, b.B), A: a.A}
}
