package scenes_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/internal/stealth"
	"github.com/thicket/thicket/demo/scenes"
)

// depthInWall is how far a character reaches into the nearest blocked cell, worked out without the grid's own sliding.
func depthInWall(s *scenes.Scene, at vec) (depth float64) {
	for y := int(at.Y) - 1; y <= int(at.Y)+1; y++ {
		for x := int(at.X) - 1; x <= int(at.X)+1; x++ {
			if s.Stealth.Grid.Blocked(x, y) {
				offset := at.Sub(stealth.Cell(x, y))
				depth = max(depth, stealth.Radius-math.Hypot(max(math.Abs(offset.X)-0.5, 0), max(math.Abs(offset.Y)-0.5, 0)))
			}
		}
	}
	return depth
}

// troublemaker runs about, works doors and throws stones.
func troublemaker(s *scenes.Scene, random *rand.Rand) scenes.Input {
	somewhere := vec{X: random.Float64() * s.Size.X, Y: random.Float64() * s.Size.Y}
	at, _ := s.Systems.Position(s.Player)
	input := scenes.Input{Run: s.Frames%900 < 600, Use: random.IntN(20) == 0, Throw: random.IntN(100) == 0, Aim: somewhere}
	if input.GoTo, input.Point = s.Frames%200 == 0, somewhere; input.GoTo && random.IntN(3) == 0 {
		door := stealth.Doors[random.IntN(len(stealth.Doors))]
		input.Point = door.Add(at.Sub(door).Normalized())
	}
	return input
}

func TestNobodyIsInAWallOrStuckIn10000Frames(t *testing.T) {
	const patience = 300 // frames in which one who wants to go somewhere must get a cell further
	for seed := range uint64(4) {
		s, random := open(t, "stealth", scenes.Options{Seed: seed}), rand.New(rand.NewPCG(seed, 1))
		stealth.Body.Get(s.Systems.Entry(s.Player)).Health = math.Inf(1)
		bodies := having(s, stealth.Body)
		anchors, since, strides := make([]vec, len(bodies)), make([]int, len(bodies)), make([]int, len(bodies))
		doorMoves := s.Stealth.Grid.Version()
		for range 10_000 {
			var input scenes.Input
			if seed > 0 {
				input = troublemaker(s, random)
			}
			if s.Step(input); s.Frames%600 == 0 {
				s.Stealth.Stones = [3]stealth.Stone{}
			}
			for i, body := range bodies {
				name, at := components.Name.GetValue(body), components.Position.GetValue(body)
				if depth := depthInWall(s, at); !(depth < 1e-6) {
					t.Fatalf("seed %d, frame %d: %s is %v deep in a wall at %v", seed, s.Frames, name, depth, at)
				}
				switch {
				case at.Distance(anchors[i]) > 1:
					anchors[i], since[i] = at, s.Frames
					strides[i]++
				case body.Entity() == s.Player || !components.Intent.Get(body).Move:
					since[i] = s.Frames
				case s.Frames-since[i] > patience:
					t.Fatalf("seed %d, frame %d: %s is stuck at %v in %s", seed, s.Frames, name, at, s.Systems.Action(body.Entity()))
				}
			}
		}
		for i, body := range bodies {
			if kind := stealth.Body.Get(body).Kind; strides[i] < 30 && (kind == stealth.Patroller || kind == stealth.Dog) {
				t.Errorf("seed %d: %s went only %d cells", seed, components.Name.GetValue(body), strides[i])
			}
		}
		if seed > 0 && (!s.Stealth.Seen || s.Stealth.Grid.Version() == doorMoves) {
			t.Errorf("seed %d: the player was not seen, or worked no door", seed)
		}
	}
}

func TestTheLevelIsWhole(t *testing.T) {
	s := run(open(t, "stealth", scenes.Options{}), 1, scenes.Input{})
	if names := s.Systems.Unresolved(); len(names) > 0 {
		t.Errorf("the trees name what is not there: %q", names)
	}
	if len(stealth.Doors) != len(s.Stealth.Open) || len(stealth.Gems) != len(s.Stealth.Taken) {
		t.Error("the state has not one entry for each door and gem")
	}
	if slices.ContainsFunc(having(s, components.Position), func(e *donburi.Entry) bool { return depthInWall(s, components.Position.GetValue(e)) > 0 }) {
		t.Error("something starts in a wall")
	}
	if run(s, 3600, scenes.Input{}); s.Stealth.Seen {
		t.Error("a player who stays at the start is seen")
	}
}

func TestHashCoversTheGame(t *testing.T) {
	p := newPlay(t)
	run(p.Scene, 5, scenes.Input{})
	for what, change := range map[string]func(){
		"a door":  func() { p.Stealth.Open[1] = true },
		"a gem":   func() { p.Stealth.Taken[2] = true },
		"a stone": func() { p.Stealth.Stones[0].At.X += 1e-12 },
		"health":  func() { p.body("dog").Health-- },
		"a mood":  func() { stealth.Mood.Set(p.Systems.Agent(p.entity("dog")), stealth.Afraid) },
		"memory":  func() { components.Memory.Get(p.Systems.Entry(p.entity("librarian"))).Known = true },
	} {
		before := p.Hash()
		if change(); p.Hash() == before {
			t.Errorf("the hash missed %s", what)
		}
	}
}

func TestOddThrowsKeepTheStone(t *testing.T) {
	p := newPlay(t)
	for _, at := range []vec{stealth.Start, {X: math.NaN()}, {Y: math.Inf(1)}} {
		if p.throw(at); p.Stealth.StonesLeft() != 3 {
			t.Fatalf("a throw at %v cost a stone", at)
		}
	}
}
