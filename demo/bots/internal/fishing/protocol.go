// Package fishing is a small fishing game played over TCP on loopback, one JSON object a line.
package fishing

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
)

// The operations, in the order of a visit.
const (
	Login = "login"
	Lobby = "lobby"
	Join  = "join"
	Fire  = "fire"
	Leave = "leave"
)

// ShotCost is the price of one Fire, in coins.
const ShotCost = 1

// Request is one move of a player. A player numbers its requests from 1, and sends each, on any connection, until it
// is answered. The server carries a number out once and then repeats its reply, so a retry is never charged twice.
type Request struct {
	Player, Number int
	Op             string
	// Fish is the place in the last Reply's Fish to fire at.
	Fish int
}

// Reply is the outcome of a request.
type Reply struct {
	// Refusal says why nothing was done, or is "".
	Refusal string
	// Paid is the coins that the player gets: a purse at Login, or the worth of a catch.
	Paid int
	// Fish is the worth of each fish at the player's table.
	Fish []int
}

// Account is one player's line in a ledger.
type Account struct{ Coins, Shots, Catches, Visits int }

// Client is a connection to a [Server].
type Client struct {
	conn    net.Conn
	replies *json.Decoder
}

// Dial connects to the server.
func (s *Server) Dial(ctx context.Context) (*Client, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", s.Address())
	if err != nil {
		return nil, err
	}
	return &Client{conn, json.NewDecoder(conn)}, nil
}

// Call sends a request and waits for the reply. After an error the client is closed, and the request may or may not have been carried out.
func (c *Client) Call(ctx context.Context, request Request) (reply Reply, err error) {
	defer context.AfterFunc(ctx, c.Close)()
	if err = json.NewEncoder(c.conn).Encode(request); err == nil {
		err = c.replies.Decode(&reply)
	}
	if err != nil {
		c.Close()
		return Reply{}, fmt.Errorf("%s: %w", request.Op, err)
	}
	return reply, nil
}

// Close hangs up. It may be called again, from any goroutine, and on nil.
func (c *Client) Close() {
	if c != nil {
		_ = c.conn.Close()
	}
}
