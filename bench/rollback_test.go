package bench

import (
	"fmt"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
)

func BenchmarkRollback(b *testing.B) { benchmarkRollback(b, ecs.Options{Workers: 1}) }

func BenchmarkDenseRollback(b *testing.B) { benchmarkRollback(b, ecs.Options{Workers: 1, Dense: true}) }

// benchmarkRollback plays as a peer does whose inputs are late. Each round takes a ring of snapshots, a frame apart, in a crowd in which
// guards are replaced; goes back to the oldest; and plays on. Frames are timed in runs of their own, where no snapshot disturbs the cache.
func benchmarkRollback(b *testing.B, options ecs.Options) {
	for _, agents := range []int{200, 10_000} {
		b.Run(fmt.Sprintf("agents=%d", agents), func(b *testing.B) {
			crowd := newThicketCrowd(newCrowdScene(agents), options).(*thicketCrowd)
			defer crowd.close()
			for range warmFrames {
				stepFrame(crowd)
			}
			var ring [8]ecs.Snapshot
			var rollbacks, hashes, frames []float64
			check := func(err error) {
				if err != nil {
					b.Fatal(err)
				}
			}
			timed := func(work func()) float64 {
				begin := time.Now()
				work()
				return float64(time.Since(begin))
			}
			for b.Loop() {
				var frame, snapshot, hash float64
				for i := range ring {
					snapshot += timed(func() { check(crowd.ai.Snapshot(&ring[i])) })
					crowd.replaceWithTwin(crowd.agents[i])
					stepFrame(crowd)
					hash += timed(func() { crowd.ai.Hash() })
				}
				restore := timed(func() { check(crowd.ai.Restore(&ring[0])) })
				stepFrame(crowd)
				for range ring {
					frame += timed(func() { stepFrame(crowd) })
				}
				rollbacks, hashes = append(rollbacks, (snapshot+restore*float64(len(ring)))/frame), append(hashes, hash/frame)
				frames = append(frames, frame/float64(len(ring)))
			}
			b.ReportMetric(median(rollbacks), "frames")
			b.ReportMetric(median(hashes), "hash-frames")
			b.ReportMetric(testing.AllocsPerRun(8, func() {
				check(crowd.ai.Snapshot(&ring[0]))
				check(crowd.ai.Restore(&ring[7]))
				check(crowd.ai.Restore(&ring[0]))
			}), "allocs/rollback")
			b.ReportMetric(median(rollbacks)*median(frames), "ns/op")
			b.ReportMetric(median(hashes)*median(frames), "hash-ns/op")
		})
	}
}

func (c *thicketCrowd) replaceWithTwin(e donburi.Entity) {
	old := c.ai.Entry(e)
	twin := c.ai.Entry(c.ai.Donburi().Create(old.Archetype().ComponentTypes()...))
	components.Position.SetValue(twin, components.Position.GetValue(old))
	components.Brain.SetValue(twin, components.NewBrain(components.Brain.Get(old).Tree()))
	old.Remove()
}
