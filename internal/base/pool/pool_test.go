package pool_test

import (
	"sync/atomic"
	"testing"

	"github.com/thicket/thicket/internal/base/pool"
)

type job func(worker, task int)

func (j job) Do(worker, task int) { j(worker, task) }

const crowd = 1 << 20

func TestEachTaskRunsOnceOnAWorkerOfItsOwn(t *testing.T) {
	for _, workers := range []int{0, 1, 3, 8} {
		p := pool.New(workers)
		for _, tasks := range []int{0, 1, 2, 97, 1000} {
			runs, busy := make([]atomic.Int32, tasks), make([]atomic.Bool, p.Workers())
			p.Run(job(func(worker, task int) {
				if busy[worker].Swap(true) {
					t.Errorf("worker %d has two tasks at once", worker)
				}
				runs[task].Add(1)
				busy[worker].Store(false)
			}), tasks, crowd)
			for task := range runs {
				if n := runs[task].Load(); n != 1 {
					t.Fatalf("%d workers: task %d of %d ran %d times", workers, task, tasks, n)
				}
			}
		}
	}
}

func TestTheLowestPanicReachesTheCallerAndThePoolRecovers(t *testing.T) {
	p := pool.New(4)
	for first := range 50 {
		func() {
			defer func() {
				if got := recover(); got != first {
					t.Errorf("got the panic of task %v, want %d", got, first)
				}
			}()
			p.Run(job(func(_, task int) {
				if task >= first {
					panic(task)
				}
			}), 200, crowd)
		}()
		p.Run(job(func(int, int) {}), 200, crowd)
	}
}
