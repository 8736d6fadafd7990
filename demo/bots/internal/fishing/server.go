package fishing

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"math/rand/v2"
	"net"
	"sync"
	"time"
)

// Server runs the game on a free port of 127.0.0.1.
type Server struct {
	listener net.Listener
	stop     context.CancelFunc
	serving  sync.WaitGroup

	mu     sync.Mutex
	game   game
	faults float64
}

// Listen starts a server. Close it when done.
func Listen(seed uint64) (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	s := &Server{listener: listener, stop: stop, game: game{random: rand.New(rand.NewPCG(seed, 0)), players: map[int]*player{}}}
	s.serving.Go(func() { s.accept(ctx) })
	return s, nil
}

// Address returns the host and port.
func (s *Server) Address() string { return s.listener.Addr().String() }

// SetFaults makes a share of the requests go unanswered. Half of those drop their connection and half stall it;
// half are carried out all the same.
func (s *Server) SetFaults(share float64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = share
}

// Account returns the server's record of a player.
func (s *Server) Account(player int) Account {
	s.mu.Lock()
	defer s.mu.Unlock()
	if p := s.game.players[player]; p != nil {
		return p.Account
	}
	return Account{}
}

// Close hangs up on everyone, and waits for the server's goroutines.
func (s *Server) Close() {
	s.stop()
	_ = s.listener.Close()
	s.serving.Wait()
}

func (s *Server) accept(ctx context.Context) {
	for ctx.Err() == nil {
		if conn, err := s.listener.Accept(); err == nil {
			s.serving.Go(func() { s.serve(ctx, conn) })
			continue
		}
		select { // out of file descriptors, perhaps
		case <-ctx.Done():
		case <-time.After(10 * time.Millisecond):
		}
	}
}

func (s *Server) serve(ctx context.Context, conn net.Conn) {
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	for lines := bufio.NewScanner(conn); lines.Scan(); {
		var request Request
		if json.Unmarshal(lines.Bytes(), &request) != nil {
			return
		}
		reply, fault := s.handle(request)
		if fault == stall {
			_, _ = io.Copy(io.Discard, conn) // until either side hangs up
		}
		if fault != none || json.NewEncoder(conn).Encode(reply) != nil {
			return
		}
	}
}

type fault int

const (
	none fault = iota
	drop
	stall
)

func (s *Server) handle(request Request) (Reply, fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	random := s.game.random
	if random.Float64() >= s.faults {
		return s.game.answer(request), none
	}
	if random.IntN(2) == 0 {
		s.game.answer(request)
	}
	return Reply{}, drop + fault(random.IntN(2))
}
