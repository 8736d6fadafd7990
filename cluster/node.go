package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"
	"time"
)

// placement decides which process runs a room, and gets requests there.
type placement interface {
	deliver(ctx context.Context, room string, q request) answer
	owns(room string) bool
	// isMember reports whether a room's holder may still be running it.
	isMember(ctx context.Context, member string) (bool, error)
	leave(ctx context.Context)
}

// Node is this process's part of a cluster, or all of it. Any number of goroutines may use it at once.
type Node struct {
	game      Game
	options   Options
	id        string
	store     Store
	placement placement
	metrics   *metrics
	awaited   awaited
	// stirred says that rooms may have lost their node.
	stirred chan struct{}
	life    context.Context
	end     context.CancelFunc
	closing sync.Once

	mu       sync.Mutex
	rooms    map[string]*runner
	draining bool
}

// Start runs rooms until [Node.Close]. Those that have a save go on at once, whether or not anyone asks for them.
func Start(game Game, options Options) (*Node, error) {
	if game.Open == nil || game.Load == nil {
		return nil, errors.New("cluster: a Game needs both Open and Load")
	}
	n, err := newNode(game, options)
	if err == nil {
		go n.keepAwake()
	}
	return n, err
}

// Connect joins a cluster only to send to its rooms. It needs [Options.Etcd], and listens as a node does, for the answers.
func Connect(options Options) (*Node, error) { return newNode(Game{}, options) }

func newNode(game Game, options Options) (*Node, error) {
	options, err := options.completed()
	n := &Node{
		game: game, options: options, id: rand.Text(), store: options.Store, metrics: newMetrics(),
		awaited: awaited{byRoom: map[string][]uint64{}}, stirred: make(chan struct{}, 1), rooms: map[string]*runner{},
	}
	n.life, n.end = context.WithCancel(context.Background())
	switch {
	case err != nil:
	case len(options.Etcd) > 0:
		err = joinCluster(n)
	case game.Open == nil:
		err = errors.New("there is no cluster to connect to without Options.Etcd")
	default:
		err = beAlone(n)
	}
	if err != nil {
		n.end()
		return nil, fmt.Errorf("cluster: %w", err)
	}
	return n, nil
}

// Close saves every room and hands it over, and then leaves the cluster. If ctx ends first, as when the store is down,
// it gives up, and its error names the rooms that go back to an earlier save. Later calls do nothing.
func (n *Node) Close(ctx context.Context) (err error) {
	n.closing.Do(func() {
		n.mu.Lock()
		n.draining = true
		n.mu.Unlock()
		if unsaved := n.handOverAll(ctx); len(unsaved) > 0 {
			err = fmt.Errorf("cluster: %d rooms were not saved, such as %q", len(unsaved), unsaved[:min(len(unsaved), 5)])
		}
		n.end()
		n.placement.leave(ctx)
	})
	return err
}

func (n *Node) runners() []*runner {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Collect(maps.Values(n.rooms))
}

func (n *Node) handOverAll(ctx context.Context) (unsaved []string) {
	all := n.runners()
	for _, r := range all {
		r.dismiss()
	}
	for _, r := range all {
		select {
		case <-r.done:
		case <-ctx.Done():
		}
		if r.unsaved.Load() {
			unsaved = append(unsaved, r.name)
		}
	}
	return unsaved
}

// Rooms lists, sorted, those that this process is running now.
func (n *Node) Rooms() (names []string) {
	for _, r := range n.runners() {
		if r.playing.Load() {
			names = append(names, r.name)
		}
	}
	slices.Sort(names)
	return names
}

// host gives a call to a room's runner, which it starts if need be. It returns nil if the room does not belong here.
// member is the name under which this process holds rooms.
func (n *Node) host(name, member string, c call) *runner {
	n.mu.Lock()
	defer n.mu.Unlock()
	r := n.rooms[name]
	if r == nil && !n.draining && n.placement.owns(name) {
		r = newRunner(n, name, member)
		n.rooms[name] = r
		go r.run()
	}
	if r == nil {
		c.answer(answer{Outcome: absent, Reason: "the room is moving"})
		return nil
	}
	select {
	case r.inbox <- c:
	default:
		c.answer(answer{Outcome: absent, Reason: "too many messages are waiting for the room"})
	}
	return r
}

// retire takes a runner off the list, after which nothing more comes into its inbox.
func (n *Node) retire(r *runner) {
	n.mu.Lock()
	defer n.mu.Unlock()
	delete(n.rooms, r.name)
}

func (n *Node) stir() {
	select {
	case n.stirred <- struct{}{}:
	default:
	}
}

const (
	firstSweep, lastSweep = 500 * time.Millisecond, 30 * time.Second
	wakers                = 32
)

// keepAwake opens the saved rooms that belong here: at once when the members change, and then ever more rarely.
func (n *Node) keepAwake() {
	for wait := firstSweep; ; {
		if !n.sweep() {
			wait = firstSweep
		}
		select {
		case <-n.life.Done():
			return
		case <-n.stirred:
			wait = firstSweep
		case <-time.After(wait):
			wait = min(2*wait, lastSweep)
		}
	}
}

// sweep reports whether all was as it should be.
func (n *Node) sweep() bool {
	ctx, cancel := context.WithTimeout(n.life, storeTimeout)
	defer cancel()
	names, err := n.store.Names(ctx)
	n.mu.Lock()
	names = slices.DeleteFunc(names, func(name string) bool { return n.draining || n.rooms[name] != nil })
	n.mu.Unlock()
	names = slices.DeleteFunc(names, func(name string) bool { return !n.placement.owns(name) })
	var waking sync.WaitGroup
	for part := range slices.Chunk(names, len(names)/wakers+1) {
		waking.Go(func() {
			for _, name := range part {
				n.placement.deliver(ctx, name, request{Verb: wake})
			}
		})
	}
	waking.Wait()
	return err == nil && len(names) == 0
}

// alone is the placement of a single process.
type alone struct {
	*Node
	lock io.Closer
}

func beAlone(n *Node) error {
	if n.store != nil {
		n.placement = alone{n, io.NopCloser(nil)}
		return nil
	}
	folder, err := openFolder(n.options.Dir)
	if err == nil {
		n.store, n.placement = folder, alone{n, folder.lock}
	}
	return err
}

func (a alone) deliver(ctx context.Context, room string, q request) answer {
	answers := make(chan answer, 1)
	a.host(room, a.id, call{q, func(given answer) { answers <- given }})
	select {
	case given := <-answers:
		return given
	case <-ctx.Done():
		return answer{Outcome: lost, Reason: "the room did not answer in time"}
	}
}

func (alone) owns(string) bool { return true }

func (alone) isMember(context.Context, string) (bool, error) { return false, nil }

func (a alone) leave(context.Context) { _ = a.lock.Close() }
