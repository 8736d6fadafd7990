package render

import (
	"hash/fnv"
	"image/color"
	"math"

	"github.com/thicket/thicket/internal/tree/eval"
)

// The colours are chosen for a dark background.
var (
	blue         = paintOf(color.NRGBA{0x4c, 0x8d, 0xff, 0x99})
	red          = paintOf(color.NRGBA{0xff, 0x4d, 0x5a, 0xe6})
	slate        = paintOf(color.NRGBA{0x3a, 0x45, 0x5c, 0xff})
	actionColors = map[string]color.RGBA{
		"":           {0xf2, 0xf5, 0xfa, 0xff},
		"Idle":       {0x7f, 0x90, 0xab, 0xff},
		"Wait":       {0x7f, 0x90, 0xab, 0xff},
		"Chase":      {0xff, 0xc1, 0x45, 0xff},
		"Attack":     {0xff, 0x5c, 0x49, 0xff},
		"ReturnHome": {0x4f, 0xd6, 0xa0, 0xff},
	}
)

// Color returns the colour of agents that are running an action, for a legend say. The action "" stands
// for entities that are running none. One without a stock colour gets a hue that depends on its name alone.
func (r *Renderer) Color(action string) color.Color {
	if c := r.colors[action]; c != nil {
		return c
	}
	if c, ok := actionColors[action]; ok {
		return c
	}
	name := fnv.New32a()
	name.Write([]byte(action))
	hue := float64(name.Sum32()%360) / 360
	channel := func(peak float64) uint8 { return uint8(175 + 80*math.Cos(2*math.Pi*(hue-peak))) }
	return color.RGBA{channel(0), channel(1.0 / 3), channel(2.0 / 3), 0xff}
}

// paint is a colour as vertices hold it, with alpha premultiplied.
type paint struct{ r, g, b, a float32 }

func paintOf(c color.Color) paint {
	r, g, b, a := c.RGBA()
	return paint{float32(r) / 0xffff, float32(g) / 0xffff, float32(b) / 0xffff, float32(a) / 0xffff}
}

func (p paint) faded(by float32) paint { return paint{p.r * by, p.g * by, p.b * by, p.a * by} }

// style is what drawing needs to know of a tree, worked out once so that no agent costs a look-up by name.
type style struct {
	tree       *eval.Tree
	paints     []paint // by node
	attackNode int     // the first TargetWithin, or -1
}

func (r *Renderer) styleOf(tree *eval.Tree) *style {
	if r.recent == nil || r.recent.tree != tree {
		if r.recent = r.styles[tree]; r.recent == nil {
			r.recent = r.newStyle(tree)
		}
	}
	return r.recent
}

func (r *Renderer) newStyle(tree *eval.Tree) *style {
	// A game that keeps reloading its trees must not have the old ones kept alive here.
	if len(r.styles) > 2*len(r.world.Chunks) {
		clear(r.styles)
	}
	s := &style{tree: tree, paints: make([]paint, tree.Len()), attackNode: -1}
	for i := range s.paints {
		kind := tree.Node(i).Type()
		s.paints[i] = paintOf(r.Color(kind))
		if kind == "TargetWithin" && s.attackNode < 0 {
			s.attackNode = i
		}
	}
	r.styles[tree] = s
	return s
}
