package bench

import (
	"bytes"
	"testing"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
)

// measureOnCrowd times work on 100,000 guards, also in frames of that crowd on one worker.
func measureOnCrowd(b *testing.B, work func(crowd *thicketCrowd, save []byte) error) {
	const agents = 100_000
	crowd := newThicketCrowd(newCrowdScene(agents), ecs.Options{Workers: 1}).(*thicketCrowd)
	defer crowd.close()
	for range warmFrames {
		stepFrame(crowd)
	}
	begin := time.Now()
	for range windowFrames {
		stepFrame(crowd)
	}
	frame := time.Since(begin) / windowFrames
	var save bytes.Buffer
	if err := crowd.ai.Save(&save, ecs.SaveOptions{}); err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		if err := work(crowd, save.Bytes()); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(frame), "frames")
	b.ReportMetric(float64(save.Len())/agents, "bytes/agent")
}

func BenchmarkSave(b *testing.B) {
	measureOnCrowd(b, func(crowd *thicketCrowd, _ []byte) error { return crowd.ai.Save(&bytes.Buffer{}, ecs.SaveOptions{}) })
}

// BenchmarkLoad loads into the running world, so it includes halting every guard.
func BenchmarkLoad(b *testing.B) {
	measureOnCrowd(b, func(crowd *thicketCrowd, save []byte) error {
		_, err := crowd.ai.Load(bytes.NewReader(save), ecs.LoadOptions{Trees: []*bt.Tree{guardTree, intruderTree}})
		return err
	})
}

func BenchmarkMistakes(b *testing.B) {
	measureOnCrowd(b, func(crowd *thicketCrowd, _ []byte) error {
		if all := crowd.ai.Mistakes(); len(all) > 0 {
			b.Log(all)
		}
		return nil
	})
}
