// Package dungeon makes the levels of the demo's roguelike.
package dungeon

import (
	"bytes"
	"image"
	"math/rand/v2"
)

// The marks of a Plan.
const (
	Rock     = '#'
	Floor    = '.'
	Corridor = ','
	Door     = '+'
	Stairs   = '>'
)

// Each room lies in a sector of this size.
const sectorWidth, sectorHeight = 11, 9

// Plan is a level, by row and column.
type Plan [][]byte

// Dig makes rooms in so many columns and rows, and joins each to the next. The stairs are in the last.
func Dig(columns, rows int, random *rand.Rand) (plan Plan, rooms []image.Rectangle) {
	for range rows * sectorHeight {
		plan = append(plan, bytes.Repeat([]byte{Rock}, columns*sectorWidth))
	}
	for i := range columns * rows {
		middle := image.Pt(i%columns*sectorWidth+sectorWidth/2, i/columns*sectorHeight+sectorHeight/2)
		room := image.Rect(-2-random.IntN(2), -1-random.IntN(2), 3+random.IntN(2), 2+random.IntN(2)).Add(middle)
		plan.fill(room, Floor)
		// Each room has a way to the top row, and that is one long chain, so all are joined.
		if i%columns > 0 && (i < columns || random.IntN(3) > 0) {
			y := middle.Y + random.IntN(3) - 1
			plan.tunnel(image.Rect(rooms[i-1].Max.X, y, room.Min.X, y+1), random)
		}
		if i >= columns {
			x := middle.X + random.IntN(5) - 2
			plan.tunnel(image.Rect(x, rooms[i-columns].Max.Y, x+1, room.Min.Y), random)
		}
		rooms = append(rooms, room)
	}
	end := rooms[len(rooms)-1].Max
	plan[end.Y-1][end.X-1] = Stairs
	return plan, rooms
}

func (p Plan) fill(area image.Rectangle, mark byte) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			p[y][x] = mark
		}
	}
}

func (p Plan) tunnel(area image.Rectangle, random *rand.Rand) {
	if p.fill(area, Corridor); random.IntN(2) == 0 {
		p[area.Min.Y][area.Min.X] = Door
	}
}
