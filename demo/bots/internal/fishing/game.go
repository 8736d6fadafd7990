package fishing

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

const (
	purse  = 20
	seats  = 4
	school = 5
	// payout is the share of the coins fired that catches bring back, on average.
	payout = 0.6
)

// place is where a player is.
type place string

const (
	outside  place = "outside"
	loggedIn place = "at the door"
	inLobby  place = "in the lobby"
	seated   place = "at a table"
)

// moves says from where each operation is allowed, and where it leads.
var moves = map[string]struct{ from, to place }{
	Login: {outside, loggedIn}, Lobby: {loggedIn, inLobby}, Join: {inLobby, seated}, Fire: {seated, seated}, Leave: {seated, outside},
}

type player struct {
	Account
	place     place
	table     *table
	number    int // of the last request carried out
	lastReply Reply
}

type table struct {
	players int
	fish    [school]int
}

// game is the rules, with no thought of the network.
type game struct {
	random  *rand.Rand
	players map[int]*player
	tables  []*table
}

func (g *game) answer(r Request) Reply {
	p := g.players[r.Player]
	if p == nil {
		p = &player{place: outside}
		g.players[r.Player] = p
	}
	switch {
	case r.Number == p.number+1:
		p.number, p.lastReply = r.Number, g.play(p, r)
	case r.Number != p.number || r.Number == 0: // an old request can still arrive, on a connection that was given up
		return Reply{Refusal: fmt.Sprintf("request %d is out of turn", r.Number)}
	}
	return p.lastReply
}

func (g *game) play(p *player, r Request) (reply Reply) {
	move, known := moves[r.Op]
	switch {
	case !known:
		return Reply{Refusal: fmt.Sprintf("there is no operation %q", r.Op)}
	case move.from != p.place:
		return Reply{Refusal: fmt.Sprintf("cannot %s while %s", r.Op, p.place)}
	}
	p.place = move.to
	switch r.Op {
	case Login:
		reply.Paid = purse
	case Join:
		p.table = g.freeTable()
		p.table.players++
	case Fire:
		reply = g.fire(p, r.Fish)
	case Leave:
		p.table.players--
		p.table = nil
		p.Visits++
	}
	p.Coins += reply.Paid
	if p.table != nil {
		reply.Fish = slices.Clone(p.table.fish[:])
	}
	return reply
}

func (g *game) fire(p *player, at int) Reply {
	switch {
	case at < 0 || at >= school:
		return Reply{Refusal: "there is no such fish"}
	case p.Coins < ShotCost:
		return Reply{Refusal: "out of coins"}
	}
	p.Coins -= ShotCost
	p.Shots++
	worth := p.table.fish[at]
	if g.random.Float64()*float64(worth) >= payout*ShotCost {
		return Reply{}
	}
	p.Catches++
	p.table.fish[at] = g.newFish()
	return Reply{Paid: worth}
}

func (g *game) freeTable() *table {
	if i := slices.IndexFunc(g.tables, func(t *table) bool { return t.players < seats }); i >= 0 {
		return g.tables[i]
	}
	t := &table{}
	for i := range t.fish {
		t.fish[i] = g.newFish()
	}
	g.tables = append(g.tables, t)
	return t
}

func (g *game) newFish() int { return 2 + g.random.IntN(9) }
