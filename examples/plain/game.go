package main

import (
	"embed"
	"image"
	"math"
	"slices"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/plain"
)

const tile, side = 16, 12 // pixels

var rows = []string{
	"####################",
	"#@.....#...........#",
	"#......#....g......#",
	"#..##......###.....#",
	"#..##..#...#c#..g..#",
	"#......#...........#",
	"####.#####.#########",
	"#........#.........#",
	"#...g....#....g....#",
	"#..................#",
	"#........#......c..#",
	"####################",
}

// Body is a square, in whole pixels.
type Body struct{ Corner image.Point }

func (b *Body) box() image.Rectangle {
	return image.Rectangle{b.Corner, b.Corner.Add(image.Pt(side, side))}
}

func (b *Body) middle() components.Vec2 {
	return components.Vec2{X: float64(b.Corner.X + side/2), Y: float64(b.Corner.Y + side/2)}
}

type Hero struct {
	Body
	HP int
}

type Goblin struct {
	Body
	HP int
}

// Cauldron heals the goblins that stand by it.
type Cauldron struct {
	X, Y int
	Brew int
}

var (
	heroes    = plain.NewKindAt("Hero", (*Hero).middle, nil)
	goblins   = plain.NewKindAt("Goblin", (*Goblin).middle, nil)
	cauldrons = plain.NewKind("Cauldron", func(c *Cauldron) (x, y *int) { return &c.X, &c.Y })

	pot = bt.NewVar("pot", ecs.Ref{})

	drink = goblins.Action("Drink", func(a *ecs.Agent, g *Goblin) bt.Status {
		c := cauldrons.Find(a, pot.Get(a))
		if c == nil || c.Brew == 0 {
			return bt.Failure
		}
		c.Brew, g.HP = c.Brew-1, 3
		return bt.Success
	}, pot)

	catalog = leaves.Catalog(drink, goblins.Fields(), cauldrons.Fields())

	//go:embed goblin.json
	files embed.FS
)

type game struct {
	ai        *plain.AI
	level     *nav.Grid
	hero      *Hero
	goblins   []*Goblin
	cauldrons []*Cauldron
}

func newGame() (*game, error) {
	level, err := nav.ParseGrid(rows, nav.Options{CellSize: tile})
	if err != nil {
		return nil, err
	}
	tree, err := catalog.Load(files, "goblin.json", pot)
	if err != nil {
		return nil, err
	}
	g := &game{level: level, ai: plain.New(plain.Options{Level: level, OwnCollisions: true})}
	for _, at := range marked('c') {
		c := &Cauldron{X: at.X + side/2, Y: at.Y + side/2, Brew: 2}
		cauldrons.Add(g.ai, c, plain.Spec{Hidden: true})
		g.cauldrons = append(g.cauldrons, c)
	}
	for i, at := range marked('g') {
		goblin, own := &Goblin{Body{at}, 3}, g.cauldrons[i/2]
		goblins.Add(g.ai, goblin, plain.Spec{Tree: tree.With(pot.Is(g.ai.Ref(own))), Speed: 50, Radius: side / 2, Avoid: true})
		g.goblins = append(g.goblins, goblin)
	}
	g.hero = &Hero{Body{marked('@')[0]}, 20}
	heroes.Add(g.ai, g.hero, plain.Spec{Radius: side / 2, Avoid: true})
	plain.OnHit(g.ai, func(_ *Goblin, hero *Hero, damage float64) {
		if hero.HP -= int(damage); hero.HP <= 0 {
			g.ai.Remove(hero)
		}
	})
	return g, nil
}

func marked(mark rune) (corners []image.Point) {
	for y, row := range rows {
		for x, m := range row {
			if m == mark {
				corners = append(corners, image.Pt(x*tile+(tile-side)/2, y*tile+(tile-side)/2))
			}
		}
	}
	return corners
}

// step plays one frame, in which the hero walks a pixel and may strike.
func (g *game) step(walk image.Point, strikes bool) {
	if g.hero.HP > 0 {
		if g.move(&g.hero.Body, walk); strikes {
			g.strike()
		}
	}
	g.ai.Update()
	for _, goblin := range g.goblins {
		by := g.ai.Motion(goblin)
		g.move(&goblin.Body, image.Pt(int(math.Round(by.X)), int(math.Round(by.Y))))
	}
}

func (g *game) strike() {
	g.ai.MakeNoise(components.Noise{Position: g.hero.middle(), Radius: 7 * tile})
	g.goblins = slices.DeleteFunc(g.goblins, func(goblin *Goblin) bool {
		if goblin.box().Overlaps(g.hero.box().Inset(-side)) {
			goblin.HP--
		}
		if goblin.HP == 0 {
			g.ai.Remove(goblin)
		}
		return goblin.HP == 0
	})
}

// move is the game's own collisions: an axis at a time, and not at all into a wall.
func (g *game) move(b *Body, by image.Point) {
	for _, step := range []image.Point{{X: by.X}, {Y: by.Y}} {
		if box := b.box().Add(step); !g.inWall(box) {
			b.Corner = box.Min
		}
	}
}

func (g *game) inWall(box image.Rectangle) bool {
	left, top, right, bottom := box.Min.X/tile, box.Min.Y/tile, (box.Max.X-1)/tile, (box.Max.Y-1)/tile
	return g.level.Blocked(left, top) || g.level.Blocked(right, top) || g.level.Blocked(left, bottom) || g.level.Blocked(right, bottom)
}
