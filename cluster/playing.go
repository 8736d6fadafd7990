package cluster

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"
)

// mostWaiting bounds the answers that wait for a save while the store is down.
const mostWaiting = 4096

// playing is a room that is open. Saves are written on another goroutine, one at a time, so that the store never holds a frame up.
type playing struct {
	*runner
	room     Room
	receipts receipts
	figures  map[string]float64 // of the room's, as last exported

	saving   chan error // gets the result of the save that is being written, or is nil
	inSave   []held     // the answers that wait for that save
	nextSave []held     // and for the one after
	failing  bool
}

type held struct {
	call
	given answer
}

// errEnded says that the room is over, and its save to be deleted.
var errEnded = errors.New("the room has ended")

// play runs the room until it has to go, and then sees to its save. It returns nil if that is all.
func (p *playing) play(first call) error {
	p.log.Debug("cluster: a room has opened")
	p.unsaved.Store(true)
	p.setPlaying(true)
	err := p.loop(first)
	p.setPlaying(false)
	if p.saving != nil {
		err = cmp.Or(p.saved(<-p.saving), err)
	}
	if err == nil {
		err = p.handOver()
	}
	switch halt := (stop{}); {
	case errors.Is(err, errEnded):
		err = p.persist(func() error { return p.hold.put(nil) })
	case errors.As(err, &halt):
		_ = p.persist(func() error { return p.hold.abandon(halt.Error()) })
	case errors.As(err, new(*panicked)):
		_ = p.hold.abandon("") // in case the room moves before it goes on
	}
	p.unsaved.Store(err != nil && p.stay.Err() != nil)
	for _, h := range p.nextSave {
		if errors.As(err, &stop{}) {
			h.given = answer{Outcome: stopped, Reason: err.Error()}
		} else if err != nil {
			h.given = answer{Outcome: lost, Reason: err.Error()}
		}
		h.answer(h.given)
	}
	p.close()
	return err
}

func (p *playing) setPlaying(is bool) {
	if p.playing.Store(is); is {
		p.node.metrics.rooms.Inc()
	} else {
		p.node.metrics.rooms.Dec()
	}
}

// close does not wait long, since the room's save is safe by now.
func (p *playing) close() {
	p.node.metrics.forget(p.figures)
	closed := make(chan error, 1)
	go func() { closed <- guarded(func() error { p.room.Close(); return nil }) }()
	select {
	case err := <-closed:
		if err != nil {
			p.log.Error("cluster: a room's Close has panicked", "error", err)
		}
	case <-time.After(time.Second):
		p.log.Warn("cluster: a room's Close has not returned")
	}
}

func (p *playing) loop(first call) error {
	step, every := p.node.options.Step, p.node.options.SaveEvery
	frames, figures := time.NewTicker(step), time.NewTicker(time.Second)
	// Rooms that open together then save at different times.
	due := time.NewTimer(every - rand.N(every/2+1))
	defer frames.Stop()
	defer figures.Stop()
	defer due.Stop()
	last, overdue, err := time.Now(), false, p.take(first)
	for err == nil && p.stay.Err() == nil {
		if p.saving == nil && (overdue || len(p.nextSave) > 0 && !p.failing) {
			due.Reset(every)
			overdue, err = false, p.save()
			continue
		}
		select {
		case <-p.stay.Done():
		case c := <-p.inbox:
			err = p.take(c)
		case at := <-frames.C:
			p.node.metrics.tick(int((at.Sub(last) - step/2) / step))
			last, err = at, p.game(func() { p.room.Step(step) })
		case <-due.C:
			overdue = true
		case result := <-p.saving:
			if err = p.saved(result); p.failing {
				due.Reset(min(every, time.Second))
			}
		case <-figures.C:
			err = guarded(func() error { p.figures = p.node.metrics.gather(p.room, p.figures); return nil })
		}
	}
	return err
}

// game calls the room, and then asks whether it has ended.
func (p *playing) game(call func()) error {
	return guarded(func() error {
		call()
		if room, ok := p.room.(interface{ Ended() bool }); ok && room.Ended() {
			return errEnded
		}
		return nil
	})
}

func (p *playing) take(c call) error {
	switch {
	case c.Verb == remove:
		p.nextSave = append(p.nextSave, held{c, answer{Outcome: applied}})
		return errEnded
	case c.Verb != apply:
		c.answer(answer{Outcome: applied})
		return nil
	}
	ledger := p.receipts.of(c.request)
	given, repeated := ledger.Answers[c.Number]
	var err error
	switch {
	case c.Number < ledger.Oldest:
		given = answer{Outcome: lost, Reason: "its sender has stopped waiting"}
	case c.Saved && len(p.nextSave) >= mostWaiting:
		given = answer{Outcome: absent, Reason: "too many messages are waiting for a save"}
	case !repeated:
		given, err = p.handle(c.Message)
		ledger.Answers[c.Number] = given
	}
	if c.Saved && given.Outcome == applied {
		p.nextSave = append(p.nextSave, held{c, given})
	} else {
		c.answer(given)
	}
	return err
}

func (p *playing) handle(message []byte) (answer, error) {
	var reply []byte
	var refusal error
	err := p.game(func() { reply, refusal = p.room.Handle(message) })
	if len(reply) > MaxMessage { // the message has had its effect, which only going back to the save undoes
		err = &panicked{value: fmt.Sprintf("a reply can have %d bytes, and this has %d", MaxMessage, len(reply))}
	}
	if errors.As(err, new(*panicked)) {
		refusal = err
	}
	if refusal != nil {
		return answer{Outcome: refused, Reason: refusal.Error()}, err
	}
	return answer{Outcome: applied, Reply: bytes.Clone(reply)}, err
}

func (p *playing) snapshot() ([]byte, error) {
	var plain bytes.Buffer
	began := time.Now()
	p.receipts.expire()
	_ = json.NewEncoder(&plain).Encode(p.receipts)
	if err := guarded(func() error { return p.room.Save(&plain) }); err != nil {
		return nil, stop{fmt.Errorf("it cannot be saved: %w", err)}
	}
	p.node.metrics.saveTimes.WithLabelValues("room").Observe(time.Since(began).Seconds())
	return plain.Bytes(), nil
}

func (p *playing) save() error {
	plain, err := p.snapshot()
	if err == nil {
		result := make(chan error, 1)
		p.saving, p.inSave, p.nextSave = result, p.nextSave, nil
		go func() { result <- p.node.metrics.timed(plain, p.hold.keep) }()
	}
	return err
}

// saved takes the result of a save. It returns nil if the room can play on, as it does while the store is down.
func (p *playing) saved(err error) error {
	waiting, wasFailing := p.inSave, p.failing
	if p.saving, p.inSave, p.failing = nil, nil, err != nil; err == nil {
		for _, h := range waiting {
			h.answer(h.given)
		}
		return nil
	}
	switch p.nextSave = append(waiting, p.nextSave...); {
	case errors.Is(err, errTaken):
		return err
	case errors.Is(err, ErrTooLarge):
		return stop{err}
	case !wasFailing:
		p.log.Warn("cluster: a room was not saved, and plays on", "error", err)
	}
	return nil
}

// handOver saves the room as it is, for the next node.
func (p *playing) handOver() error {
	plain, err := p.snapshot()
	if err != nil {
		return err
	}
	err = p.persist(func() error {
		return p.node.metrics.timed(plain, func(packed []byte) error { return p.hold.release(packed, "") })
	})
	if errors.Is(err, ErrTooLarge) {
		return stop{err}
	}
	return err
}
