package bench

import (
	"testing"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
)

// edits change the guard's tree one way in even rounds, and back in odd ones.
var edits = []struct {
	name  string
	apply func(branches []bt.Node) []bt.Node
}{
	{"param", func(branches []bt.Node) []bt.Node {
		branches[0] = bt.Sequence(leaves.TargetWithin(attackRange+1), leaves.Attack())
		return branches
	}},
	{"branch", func(branches []bt.Node) []bt.Node {
		return append([]bt.Node{bt.MemSequence(bt.OnEvent("horn"), bt.Cooldown(time.Minute, leaves.Chase()))}, branches...)
	}},
	{"everything", func([]bt.Node) []bt.Node { return []bt.Node{bt.Wait(time.Minute)} }},
}

// BenchmarkReload edits the tree of 500 rooms of 30, and gives the time in ordinary frames of the same rooms.
func BenchmarkReload(b *testing.B) {
	for _, edit := range edits {
		b.Run("edit="+edit.name, func(b *testing.B) {
			all := newRooms(roomAgents, func(s crowdScene) simulation { return newThicketCrowd(s, ecs.Options{Workers: 1}) }).(rooms)
			defer all.close()
			var frames, reloads time.Duration
			for round := 0; b.Loop(); round++ {
				for range warmFrames {
					all.decide()
				}
				branches := guardBranches()
				if round%2 == 0 {
					branches = edit.apply(branches)
					frames += 2 * timed(all.decide)
				}
				tree := bt.MustCompile("guard", bt.Selector(branches...))
				reloads += timed(func() {
					for _, room := range all {
						if err := room.(*thicketCrowd).ai.Reload(tree); err != nil {
							b.Fatal(err)
						}
					}
				})
			}
			b.ReportMetric(float64(reloads)/float64(b.N), "ns/op")
			b.ReportMetric(float64(reloads)/float64(frames), "frames")
		})
	}
}

func timed(work func()) time.Duration {
	begin := time.Now()
	work()
	return time.Since(begin)
}
