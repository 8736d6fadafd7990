package pool_test

import (
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/thicket/thicket/internal/base/pool"
)

func TestAWorkerIsTakenForEvery2048Agents(t *testing.T) {
	for agents, want := range map[int]int32{4095: 1, 4096: 2, 6143: 2, 6144: 3, crowd: 4} {
		synctest.Test(t, func(t *testing.T) {
			var working atomic.Int32
			release := make(chan struct{})
			go pool.New(4).Run(job(func(int, int) {
				working.Add(1)
				<-release
			}), 16, agents)
			if synctest.Wait(); working.Load() != want {
				t.Errorf("%d agents got %d workers, want %d", agents, working.Load(), want)
			}
			close(release)
		})
	}
}
