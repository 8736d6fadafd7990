package cluster

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"
	"unicode/utf8"
)

const (
	// longestSend is how long a send keeps trying, if its context lets it.
	longestSend = 30 * time.Second
	// longestTry is how long it waits for one answer before it asks again.
	longestTry = 2 * time.Second
)

// Send has a room handle a message, and returns the reply. It opens the room if there is none of that name, and keeps trying while
// the room moves, for 30 seconds or until ctx ends. However often it tries, the message is applied at most once.
// A nil error means that it was applied; a kill can still undo that, back to the room's last save.
// Any other matches [ErrNotApplied] or [ErrUnknown].
//
// Do not call it from a room's own methods, which would hold that room up. Start a goroutine.
func (n *Node) Send(ctx context.Context, room string, message []byte) (reply []byte, err error) {
	return n.send(ctx, room, request{Message: message})
}

// SendSaved is [Node.Send], but answers only once a save has the message's effect, so that no kill can undo it. It costs a save.
func (n *Node) SendSaved(ctx context.Context, room string, message []byte) (reply []byte, err error) {
	return n.send(ctx, room, request{Message: message, Saved: true})
}

// Reopen has a stopped room try its last save again, once you have mended that or the game. It does nothing to any other room.
func (n *Node) Reopen(ctx context.Context, room string) error {
	_, err := n.send(ctx, room, request{Verb: reopen})
	return err
}

// Delete closes a room, also a stopped one, and deletes its save. The next message to that name opens a new room.
func (n *Node) Delete(ctx context.Context, room string) error {
	_, err := n.send(ctx, room, request{Verb: remove})
	return err
}

func (n *Node) send(ctx context.Context, room string, q request) ([]byte, error) {
	fail := func(kind error, reason string) ([]byte, error) {
		return nil, fmt.Errorf("cluster: room %.80q: %w: %s", room, kind, reason)
	}
	switch {
	case room == "" || len(room) > MaxName || !utf8.ValidString(room):
		return fail(ErrNotApplied, fmt.Sprintf("a room's name is 1 to %d bytes of UTF-8", MaxName))
	case len(q.Message) > MaxMessage:
		return fail(ErrNotApplied, fmt.Sprintf("a message can have %d bytes, and this has %d", MaxMessage, len(q.Message)))
	}
	ctx, cancel := context.WithTimeout(ctx, longestSend)
	defer cancel()
	defer context.AfterFunc(n.life, cancel)()
	q.Message, q.Sender = bytes.Clone(q.Message), n.id
	q.Number, q.Oldest = n.awaited.add(room)
	defer n.awaited.remove(room, q.Number)

	doubt, reason := ErrNotApplied, "no time was left to try"
	for wait := time.Millisecond; ctx.Err() == nil && n.life.Err() == nil; wait = min(4*wait, 250*time.Millisecond) {
		try, end := context.WithTimeout(ctx, longestTry)
		a := n.placement.deliver(try, room, q)
		switch end(); a.Outcome {
		case applied:
			return a.Reply, nil
		case refused:
			return fail(ErrRefused, a.Reason)
		case stopped:
			if errors.Is(doubt, ErrUnknown) {
				return fail(doubt, "the room is stopped: "+a.Reason)
			}
			return fail(ErrStopped, a.Reason)
		case absent:
		default:
			doubt = ErrUnknown
		}
		reason = cmp.Or(a.Reason, reason)
		pause(ctx, wait)
	}
	if n.life.Err() != nil {
		return fail(doubt, "this node has been closed")
	}
	return nil, fmt.Errorf("cluster: room %q: %w: %s: %w", room, doubt, reason, ctx.Err())
}

// awaited is the numbers of the messages that have not been answered, by room and in order.
type awaited struct {
	mu     sync.Mutex
	last   uint64
	byRoom map[string][]uint64
}

func (a *awaited) add(room string) (number, oldest uint64) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.last++
	a.byRoom[room] = append(a.byRoom[room], a.last)
	return a.last, a.byRoom[room][0]
}

func (a *awaited) remove(room string, number uint64) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.byRoom[room] = slices.DeleteFunc(a.byRoom[room], func(other uint64) bool { return other == number }); len(a.byRoom[room]) == 0 {
		delete(a.byRoom, room)
	}
}

// pause returns false if ctx ends first.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
