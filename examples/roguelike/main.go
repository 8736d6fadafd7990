// Roguelike is a game of turns in a terminal, with plain structs. Type some of w, a, s and d, or a dot to wait, and press Enter.
package main

import (
	"bufio"
	"fmt"
	"image"
	"io"
	"log"
	"os"
	"slices"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/plain"
)

var rows = []string{
	"####################",
	"#......#.....r..r..#",
	"#..@...............#",
	"#......#...........#",
	"#......#.....r...b.#",
	"####################",
}

// Actor is the player or a monster.
type Actor struct {
	image.Point
	Mark      rune
	HP, Turns int
}

var actors = plain.NewKind("Actor", func(a *Actor) (x, y *int) { return &a.X, &a.Y })

var monster = bt.MustCompile("monster", bt.Selector(
	bt.Sequence(actors.Test("Hurt", func(a *Actor) bool { return a.HP == 1 }), leaves.StepAway()),
	bt.Sequence(leaves.TargetAdjacent(), leaves.Attack()),
	leaves.StepToward(),
	leaves.Investigate(),
	leaves.StepRandomly(),
))

type game struct {
	level    *nav.Grid
	ai       *plain.AI
	player   *Actor
	monsters []*Actor
}

func newGame() *game {
	level, err := nav.ParseGrid(rows, nav.Options{Moves: nav.FourWay})
	if err != nil {
		log.Fatal(err)
	}
	g := &game{level: level, ai: plain.New(plain.Options{Level: level})}
	for y, row := range rows {
		for x, mark := range row {
			switch actor := (&Actor{image.Pt(x, y), mark, 3, 1}); mark {
			case '@':
				g.player, actor.HP = actor, 30
				actors.Add(g.ai, actor, plain.Spec{Occupant: true})
			case 'b':
				actor.Turns = 2
				fallthrough
			case 'r':
				g.monsters = append(g.monsters, actor)
				actors.Add(g.ai, actor, plain.Spec{Tree: monster, Occupant: true, Range: 12})
			}
		}
	}
	plain.OnHit(g.ai, func(_, victim *Actor, damage float64) { victim.HP -= int(damage) })
	return g
}

func (g *game) round(way image.Point) {
	to := g.player.Add(way)
	if i := slices.IndexFunc(g.monsters, func(m *Actor) bool { return m.Point == to }); i >= 0 {
		if g.monsters[i].HP--; g.monsters[i].HP == 0 {
			g.ai.Remove(g.monsters[i])
			g.monsters = slices.Delete(g.monsters, i, i+1)
		}
	} else if !g.level.Blocked(to.X, to.Y) {
		g.player.Point = to
	}
	for _, m := range g.monsters {
		for range m.Turns {
			g.ai.Act(m)
		}
	}
	g.ai.EndRound()
}

func (g *game) draw(out io.Writer) {
	marks := map[image.Point]rune{g.player.Point: '@'}
	for _, m := range g.monsters {
		marks[m.Point] = m.Mark
	}
	screen := make([][]rune, len(rows))
	for y := range screen {
		screen[y] = slices.Repeat([]rune{' '}, len(rows[y]))
	}
	for x, y := range g.level.FieldOfView(g.level.Center(g.player.X, g.player.Y), 12) {
		if screen[y][x] = marks[image.Pt(x, y)]; g.level.Blocked(x, y) {
			screen[y][x] = '#'
		} else if screen[y][x] == 0 {
			screen[y][x] = '.'
		}
	}
	for _, line := range screen {
		fmt.Fprintln(out, string(line))
	}
	fmt.Fprintf(out, "HP %d, %d monsters left\n", g.player.HP, len(g.monsters))
}

func (g *game) play(in io.Reader, out io.Writer) {
	ways := map[rune]image.Point{'w': {Y: -1}, 'a': {X: -1}, 's': {Y: 1}, 'd': {X: 1}}
	lines := bufio.NewScanner(in)
	for g.draw(out); g.player.HP > 0 && len(g.monsters) > 0 && lines.Scan(); g.draw(out) {
		for _, key := range lines.Text() {
			g.round(ways[key])
		}
	}
}

func main() {
	g := newGame()
	defer g.ai.Close()
	g.play(os.Stdin, os.Stdout)
}
