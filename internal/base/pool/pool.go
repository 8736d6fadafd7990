// Package pool spreads numbered tasks over goroutines.
package pool

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Job is a set of independent tasks. worker is below [Pool.Workers], and no two calls share one at the same time.
type Job interface {
	Do(worker, task int)
}

// agentsPerWorker is the least work that repays waking another thread.
const agentsPerWorker = 2048

// maxSpins is a few hundred microseconds of yielding.
const maxSpins = 2000

// Pool runs one job at a time. Its goroutines last for one job, so an idle pool holds none.
type Pool struct {
	helpers []func() // made once, because starting a ready-made func allocates nothing

	job           Job
	tasks, stride int64
	next          atomic.Int64
	busy          atomic.Int64 // helpers that have not finished
	done          sync.WaitGroup

	mu       sync.Mutex
	panicked any
	panicAt  int64
}

// New returns a pool of so many workers, the caller's goroutine included. 0 means GOMAXPROCS.
func New(workers int) *Pool {
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	p := &Pool{}
	for worker := 1; worker < workers; worker++ {
		p.helpers = append(p.helpers, func() {
			defer p.done.Done()
			defer p.busy.Add(-1)
			p.work(worker)
		})
	}
	return p
}

// Workers returns the most workers that a job can get.
func (p *Pool) Workers() int { return len(p.helpers) + 1 }

// Run does tasks 0 to tasks-1, which together cover so many agents, and returns when all are done.
// If tasks panic, the panic of the lowest is passed on to the caller.
func (p *Pool) Run(job Job, tasks, agents int) { p.run(job, tasks, agents/agentsPerWorker) }

// RunFunc is Run for work that is not counted in agents. It takes perWorker tasks to repay another goroutine.
func (p *Pool) RunFunc(tasks, perWorker int, do func(worker, task int)) {
	p.run(funcJob(do), tasks, tasks/perWorker)
}

type funcJob func(worker, task int)

func (do funcJob) Do(worker, task int) { do(worker, task) }

func (p *Pool) run(job Job, tasks, workers int) {
	workers = min(p.Workers(), workers, tasks)
	if workers <= 1 {
		for task := range tasks {
			job.Do(0, task)
		}
		return
	}
	// Runs of neighbouring tasks keep the prefetcher busy; several runs a worker even out the load.
	p.job, p.tasks, p.stride = job, int64(tasks), int64(max(1, tasks/(workers*32)))
	p.next.Store(0)
	p.done.Add(workers - 1)
	p.busy.Store(int64(workers - 1))
	for _, helper := range p.helpers[:workers-1] {
		go helper()
	}
	p.work(0)
	p.join()
	if panicked := p.panicked; panicked != nil {
		p.panicked = nil
		panic(panicked)
	}
}

// join waits for the helpers. They are on their last tasks, so it first yields for a while:
// going to sleep and being woken would take longer than they do.
func (p *Pool) join() {
	for spins := 0; spins < maxSpins && p.busy.Load() > 0; spins++ {
		runtime.Gosched()
	}
	p.done.Wait()
}

func (p *Pool) work(worker int) {
	var task int64
	defer func() {
		if value := recover(); value != nil {
			p.fail(task, value)
		}
	}()
	for {
		end := p.next.Add(p.stride)
		if task = end - p.stride; task >= p.tasks {
			return
		}
		for ; task < min(end, p.tasks); task++ {
			p.job.Do(worker, int(task))
		}
	}
}

func (p *Pool) fail(task int64, value any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.panicked == nil || task < p.panicAt {
		p.panicked, p.panicAt = value, task
	}
}
