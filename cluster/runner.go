package cluster

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"
)

const (
	inboxLength = 256
	// These bound the pause before the store, or a room's holder, is tried again.
	firstRetry, lastRetry = 20 * time.Millisecond, 500 * time.Millisecond
	// And these the pause before a room that has panicked goes on from its last save.
	firstRevival, lastRevival = time.Second, 30 * time.Second
)

// runner is the goroutine of one room on this node. It waits for the room's save, plays the room, and lets it go.
type runner struct {
	node    *Node
	name    string
	log     *slog.Logger
	hold    hold
	inbox   chan call
	stay    context.Context // ends when the room is to leave this node
	dismiss context.CancelFunc
	done    chan struct{}
	playing atomic.Bool
	unsaved atomic.Bool // it has played frames that no node can go on from
}

func newRunner(n *Node, name, member string) *runner {
	r := &runner{
		node: n, name: name, log: n.options.Logger.With("room", name), hold: hold{node: n, name: name, member: member},
		inbox: make(chan call, inboxLength), done: make(chan struct{}),
	}
	r.stay, r.dismiss = context.WithCancel(n.life)
	return r
}

// stop is why a room stays closed until someone sees to it.
type stop struct{ error }

func (r *runner) run() {
	defer r.finish()
	first := <-r.inbox
	if first.Verb == wake {
		first.answer(answer{Outcome: applied})
		first.answer = func(answer) {}
	}
	for revival := firstRevival; r.stay.Err() == nil; {
		r.hold.run = rand.Text()
		p, err := r.open(&first)
		began := time.Now()
		if p != nil {
			err = p.play(first)
			first = call{request{Verb: wake}, func(answer) {}}
		}
		var crash *panicked
		switch halt := (stop{}); {
		case errors.As(err, &halt):
			r.log.Error("cluster: a room has stopped", "error", halt.error)
			first = r.stayStopped(halt, first)
		case errors.As(err, &crash):
			if time.Since(began) > lastRevival {
				revival = firstRevival
			}
			r.node.metrics.panics.Inc()
			r.log.Error("cluster: a room has panicked, and will go on from its last save", "error", crash, "after", revival)
			r.turnAway(revival, "the room has panicked: "+crash.Error())
			revival = min(2*revival, lastRevival)
		case errors.Is(err, errTaken):
			r.log.Warn("cluster: "+err.Error(), "saved", false)
			r.node.stir()
			return
		default:
			return
		}
	}
	first.answer(answer{Outcome: absent, Reason: "the room is moving"})
}

func (r *runner) finish() {
	r.node.retire(r)
	r.dismiss()
	for len(r.inbox) > 0 {
		(<-r.inbox).answer(answer{Outcome: absent, Reason: "the room is moving"})
	}
	close(r.done)
}

// open returns the room once this run holds its save. Without a room or an error, the call has been answered and there is nothing more to do.
// While it cannot, senders are told to try again, so that they know that their messages have not been applied.
func (r *runner) open(first *call) (*playing, error) {
	for wait := firstRetry; ; wait = min(2*wait, lastRetry) {
		p, obstacle, err := r.tryOpen(first)
		if obstacle == nil {
			return p, err
		}
		first.answer(answer{Outcome: absent, Reason: obstacle.Error()})
		*first = call{request{Verb: wake}, func(answer) {}}
		if !r.turnAway(wait, obstacle.Error()) {
			return nil, nil
		}
	}
}

func (r *runner) tryOpen(first *call) (p *playing, obstacle, err error) {
	saved, down, damage := r.hold.read(r.stay)
	busy := false
	if down == nil && damage == nil {
		busy, down = r.hold.isBusy(r.stay, saved)
	}
	switch {
	case down != nil:
		return nil, fmt.Errorf("the store is down: %w", down), nil
	case busy:
		return nil, errors.New("the room's last node is still handing it over"), nil
	case first.Verb == remove && r.hold.revision != 0:
		if err := r.hold.put(nil); err != nil {
			return nil, err, nil
		}
		fallthrough
	case first.Verb != apply && r.hold.revision == 0:
		first.answer(answer{Outcome: applied})
		return nil, nil, nil
	case damage != nil:
		return nil, nil, stop{damage}
	case saved.Stopped != "" && first.Verb != reopen:
		return nil, nil, stop{errors.New(saved.Stopped)}
	case saved.Format == 0:
		p, saved.packed, err = r.create()
	default:
		p, err = r.load(saved)
	}
	if err == nil {
		if err = r.hold.keep(saved.packed); err == nil {
			return p, nil, nil
		}
		if p.close(); !errors.Is(err, ErrTooLarge) {
			return nil, fmt.Errorf("the store is down, or the room was taken: %w", err), nil
		}
	}
	if saved.Format != 0 {
		return nil, nil, stop{err}
	}
	r.log.Debug("cluster: a room did not open", "error", err)
	first.answer(answer{Outcome: refused, Reason: err.Error()})
	return nil, nil, nil
}

func (r *runner) create() (p *playing, packed []byte, err error) {
	p = &playing{runner: r, receipts: receipts{}}
	if err := guarded(func() (err error) { p.room, err = r.node.game.Open(r.name); return err }); err != nil {
		return nil, nil, err
	}
	plain, err := p.snapshot()
	if err != nil {
		p.close()
	}
	return p, pack(plain), err
}

func (r *runner) load(saved record) (p *playing, err error) {
	p = &playing{runner: r}
	var save []byte
	if p.receipts, save, err = saved.unpack(); err != nil {
		return nil, err
	}
	if err := guarded(func() (err error) { p.room, err = r.node.game.Load(r.name, bytes.NewReader(save)); return err }); err != nil {
		return nil, fmt.Errorf("its save does not load: %w", err)
	}
	return p, nil
}

// turnAway tells senders to try again, for a while. It returns false if the room is to leave this node.
func (r *runner) turnAway(d time.Duration, reason string) bool {
	for over := time.After(d); ; {
		select {
		case c := <-r.inbox:
			c.answer(answer{Outcome: absent, Reason: reason})
		case <-over:
			return true
		case <-r.stay.Done():
			return false
		}
	}
}

// stayStopped answers calls, of which the first has come already, until one asks for the room to be reopened or deleted.
func (r *runner) stayStopped(why stop, c call) call {
	r.node.metrics.stopped.Inc()
	defer r.node.metrics.stopped.Dec()
	for {
		c.answer(answer{Outcome: stopped, Reason: why.Error()})
		select {
		case c = <-r.inbox:
		case <-r.stay.Done():
			return call{answer: func(answer) {}}
		}
		if c.Verb == reopen || c.Verb == remove {
			return c
		}
	}
}

// persist does a write until the store has taken it or refused it, or the node has ended. It turns senders away meanwhile.
func (r *runner) persist(write func() error) error {
	for wait := firstRetry; ; wait = min(2*wait, lastRetry) {
		err := write()
		if err == nil || errors.Is(err, errTaken) || errors.Is(err, ErrTooLarge) || !pause(r.node.life, wait) {
			return err
		}
		for len(r.inbox) > 0 {
			(<-r.inbox).answer(answer{Outcome: absent, Reason: "the room is moving, and the store is down: " + err.Error()})
		}
	}
}
