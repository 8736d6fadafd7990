package cluster

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// storeTimeout bounds one call to the store.
const storeTimeout = 5 * time.Second

// errTaken says that another run has the room now.
var errTaken = errors.New("another node has taken the room over")

// hold is one run's claim on a room's save. Each write names the revision before it, so a run that has been replaced can write nothing.
type hold struct {
	node              *Node
	name, member, run string
	revision          int64
}

// read returns a record whose Format is 0 if there is none. If it is damaged, that is the second error.
func (h *hold) read(ctx context.Context) (r record, down, damage error) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	raw, revision, down := h.node.store.Get(ctx, h.name)
	if down != nil {
		return r, down, nil
	}
	if h.revision = revision; revision != 0 {
		r, damage = readRecord(h.name, raw)
	}
	return r, nil, damage
}

// isBusy reports whether another process, which is alive, has yet to hand the room over.
func (h *hold) isBusy(ctx context.Context, r record) (bool, error) {
	if r.Holder == "" || r.Holder == h.member {
		return false, nil
	}
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	return h.node.placement.isMember(ctx, r.Holder)
}

// keep writes a save and holds on to the room, and release lets it go.
func (h *hold) keep(packed []byte) error {
	return h.put(record{Format: recordFormat, Room: h.name, Holder: h.member, Run: h.run, packed: packed}.bytes())
}

func (h *hold) release(packed []byte, stopped string) error {
	return h.put(record{Format: recordFormat, Room: h.name, Run: h.run, Stopped: stopped, packed: packed}.bytes())
}

// abandon lets the room go, with the save that the store has.
func (h *hold) abandon(stopped string) error {
	own := *h
	r, down, damage := own.read(h.node.life)
	if down != nil || damage != nil || r.Run != h.run {
		return down
	}
	return own.release(r.packed, stopped)
}

func (h *hold) put(raw []byte) error {
	ctx, cancel := context.WithTimeout(h.node.life, storeTimeout)
	defer cancel()
	for {
		revision, err := h.node.store.Put(ctx, h.name, raw, h.revision)
		if err == nil {
			h.revision = revision
			return nil
		} else if errors.Is(err, ErrTooLarge) {
			return fmt.Errorf("%w (it has %d bytes, compressed)", err, len(raw))
		} else if !errors.Is(err, ErrStale) {
			return err
		}
		// An earlier write of this run's may have been made although its answer was lost.
		own := *h
		switch r, down, _ := own.read(ctx); {
		case down != nil:
			return down
		case raw == nil && own.revision == 0:
			return nil
		case r.Run != h.run || own.revision == h.revision:
			return errTaken
		}
		h.revision = own.revision
	}
}
