package main

import (
	"context"
	"errors"
	"net"
	"time"

	"github.com/thicket/thicket/demo/bots/internal/fishing"
)

// bot is one player. Only the world's goroutine touches it.
type bot struct {
	server *fishing.Server
	stats  *stats
	client *fishing.Client
	// account is reckoned from the replies alone, so that it can be checked against the server's.
	account fishing.Account
	fish    int

	// last is sent again while it is unanswered, whatever the tree asks for: the server may have carried it out.
	last       fishing.Request
	firstSent  time.Time
	unanswered bool
	waiting    bool // for an attempt that has not yet ended in an answer or an error
}

// attempt is what one try at a request takes to another goroutine.
type attempt struct {
	server  *fishing.Server
	client  *fishing.Client // nil to connect afresh
	request fishing.Request
}

// answer is what it brings back.
type answer struct {
	fishing.Reply
	client *fishing.Client
	at     time.Time
}

// attempt prepares a try at op. aim, in [0, 1), picks the fish.
func (b *bot) attempt(op string, aim float64) attempt {
	if b.unanswered {
		b.hangUp()
	} else {
		b.last = fishing.Request{Player: b.last.Player, Number: b.last.Number + 1, Op: op, Fish: int(aim * float64(b.fish))}
		b.firstSent = time.Now()
	}
	b.unanswered, b.waiting = true, true
	return attempt{b.server, b.client, b.last}
}

func (t attempt) send(ctx context.Context) (_ answer, err error) {
	if t.client == nil {
		if t.client, err = t.server.Dial(ctx); err != nil {
			return answer{}, err
		}
	}
	reply, err := t.client.Call(ctx, t.request)
	return answer{reply, t.client, time.Now()}, err
}

// receive returns the operation that was answered.
func (b *bot) receive(got answer) string {
	b.client, b.fish, b.unanswered, b.waiting = got.client, len(got.Fish), false, false
	b.stats.latencies[b.last.Op] = append(b.stats.latencies[b.last.Op], got.at.Sub(b.firstSent))
	if got.Refusal != "" {
		b.stats.errors["refused: "+got.Refusal]++
	}
	b.book(got.Reply)
	return b.last.Op
}

func (b *bot) book(reply fishing.Reply) {
	b.account.Coins += reply.Paid
	switch {
	case reply.Refusal != "":
	case b.last.Op == fishing.Leave:
		b.account.Visits++
	case b.last.Op == fishing.Fire:
		b.account.Coins -= fishing.ShotCost
		b.account.Shots++
		if reply.Paid > 0 {
			b.account.Catches++
		}
	}
}

func (b *bot) fail(err error) {
	b.waiting = false
	if op := new(net.OpError); errors.As(err, &op) && op.Op == "dial" {
		b.stats.errors["cannot "+op.Op+": "+op.Err.Error()]++
	} else {
		b.stats.errors[dropped]++
	}
}

// hangUp also notices that the tree's Timeout halted the last attempt.
func (b *bot) hangUp() {
	if b.waiting {
		b.stats.errors[timedOut]++
	}
	b.client.Close()
	b.client, b.waiting = nil, false
}

func (b *bot) quit() {
	b.hangUp()
	if b.account.Visits > 0 {
		b.stats.completed++
	} else {
		b.stats.gaveUp++
	}
}

// settle learns what became of a request that was in doubt when the run ended.
func (b *bot) settle(ctx context.Context) error {
	b.client.Close()
	if !b.unanswered {
		return nil
	}
	got, err := attempt{server: b.server, request: b.last}.send(ctx)
	if err == nil {
		got.client.Close()
		b.book(got.Reply)
	}
	return err
}
