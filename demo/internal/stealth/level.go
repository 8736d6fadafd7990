package stealth

import "github.com/thicket/thicket/components"

type vec = components.Vec2

// The marks of [Plan]. Any other is floor.
const (
	Wall  = '#'
	Crate = 'x'
	Grass = ','
	door  = 'D'
	gem   = '$'
	start = '@'
	exit  = 'E'
)

// Plan is the level, a cell to a unit of the world, with its corner at the origin.
var Plan = []string{
	"########################################",
	"#.........#..................#.........#",
	"#.$.......#..................#.......$.#",
	"#...###...#...##........##...#..x......#",
	"#.........D...##........##...#.........#",
	"#.........#..................#......x..#",
	"#...###...#........xx........#.........#",
	"#.........#........xx........####D######",
	"#.........#............................#",
	"#x........#...##........##.............#",
	"####D######...##........##...#........E#",
	"#,,,,,,,,,#..................#..xx.....#",
	"#,,,,,,,,,######...###########.........#",
	"#,,x,,,,,,#x..........#,,,,,,######..###",
	"#,,,,,,,,,#...........#,,,,,,,,,,,,,,,,#",
	"#,,,,,,,,,............#,,x,,,,,,,,,,,,,#",
	"#,,,,,,,,,............#,,,,,xx,,,,###,,#",
	"#,,####,,,#...........#,,,,,xx,,,,,,#,,#",
	"#,,,,,#,,,#..xx....x..D,,,,,,,,,,,$,#,,#",
	"#,,,@,#,,x#..xx.......#,,,,,,,,,,,###,,#",
	"#,,,,,#,xx#...........#x,,,,,,,,,,,,,,,#",
	"########################################",
}

// The places that [Plan] marks, in reading order.
var (
	Doors = marked(door)
	Gems  = marked(gem)
	Start = marked(start)[0]
	Exit  = marked(exit)[0]
	// Kennel is where a hurt dog hides.
	Kennel = Cell(38, 17)
)

// Cell returns the middle of a cell.
func Cell(x, y int) components.Vec2 { return vec{X: float64(x) + 0.5, Y: float64(y) + 0.5} }

func marked(mark rune) (places []vec) {
	for y, row := range Plan {
		for x, m := range row {
			if m == mark {
				places = append(places, Cell(x, y))
			}
		}
	}
	return places
}

// landmarks become entities, so that trees can refer to them by name.
var landmarks = []struct {
	name string
	at   vec
}{
	{"kennel", Kennel},
	{"garden gate", Cell(10, 16)}, {"yard door", Cell(21, 19)},
	{"hall arch", Cell(29, 9)}, {"yard steps", Cell(36, 13)},
	{"hall north-west", Cell(12, 1)}, {"hall north-east", Cell(27, 1)},
	{"hall south-east", Cell(27, 11)}, {"hall south-west", Cell(12, 11)},
	{"fountain north", Cell(20, 4)}, {"fountain east", Cell(22, 8)}, {"fountain west", Cell(17, 8)},
	{"library north-west", Cell(2, 1)}, {"library north-east", Cell(8, 1)},
	{"library south-east", Cell(8, 8)}, {"library south-west", Cell(2, 8)},
}
