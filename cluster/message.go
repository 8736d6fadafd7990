package cluster

import (
	"maps"
	"time"
)

type verb string

const (
	apply  verb = ""
	wake   verb = "wake" // opens a room that has a save, and no other
	reopen verb = "reopen"
	remove verb = "delete"
)

// request is what goes to a room. It may be sent any number of times, and is applied once.
type request struct {
	Verb    verb   `json:"verb,omitempty"`
	Message []byte `json:"message,omitempty"`
	// Saved holds the answer back until a save has the message's effect.
	Saved  bool   `json:"saved,omitempty"`
	Sender string `json:"sender,omitempty"`
	Number uint64 `json:"number,omitempty"`
	// Oldest is the lowest number for which the sender still awaits this room's answer.
	Oldest uint64 `json:"oldest,omitempty"`
}

type outcome string

const (
	applied outcome = "applied"
	refused outcome = "refused"
	stopped outcome = "stopped"
	// absent says that this try did nothing, since the room is not here or not ready.
	absent outcome = "absent"
	// lost says nothing of what this try did.
	lost outcome = "lost"
)

type answer struct {
	Outcome outcome `json:"outcome"`
	Reply   []byte  `json:"reply,omitempty"`
	Reason  string  `json:"reason,omitempty"`
}

// call is a request with the way back to its sender, which does not block.
type call struct {
	request
	answer func(answer)
}

// keptReceipts is how long a room remembers a sender that has gone quiet. It is far longer than a send lasts.
const keptReceipts = 10 * time.Minute

// receipts is the answers that senders may ask for again. They are saved with the room, so a message
// that is repeated after a kill is applied again exactly if its effect was lost.
type receipts map[string]*ledger

type ledger struct {
	Oldest  uint64            `json:"oldest"`
	Answers map[uint64]answer `json:"answers"`
	Heard   time.Time         `json:"heard"`
}

// of returns a request's sender's, without the answers that it has had.
func (r receipts) of(q request) *ledger {
	l := r[q.Sender]
	if l == nil {
		l = &ledger{Answers: map[uint64]answer{}}
		r[q.Sender] = l
	}
	if l.Heard = time.Now(); q.Oldest > l.Oldest {
		l.Oldest = q.Oldest
		maps.DeleteFunc(l.Answers, func(number uint64, _ answer) bool { return number < l.Oldest })
	}
	return l
}

func (r receipts) expire() {
	maps.DeleteFunc(r, func(_ string, l *ledger) bool { return time.Since(l.Heard) > keptReceipts })
}
