package cluster

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	proto "github.com/asynkron/protoactor-go/cluster"
	"github.com/asynkron/protoactor-go/cluster/clusterproviders/etcd"
	"github.com/asynkron/protoactor-go/cluster/identitylookup/disthash"
)

const clusterName, roomKind = "nodes", "room"

// member is one Proto.Actor system, from its joining the cluster to its leaving.
type member struct {
	node       *Node
	id         string
	hosts      bool  // or else it only sends
	registered int64 // etcd's revision when it came
	cluster    *proto.Cluster
	provider   *etcd.Provider
	joined     chan error
	ready      atomic.Bool
	retired    atomic.Bool
	view       atomic.Pointer[view]
	lines      lines
	stopping   sync.Once
}

// view is the members at one time.
type view struct {
	owners *proto.Rendezvous
	ids    []string
	// current ends when there is a later view.
	current context.Context
	end     context.CancelFunc
}

func newMember(n *Node) (m *member, err error) {
	m = &member{node: n, hosts: n.game.Open != nil, joined: make(chan error, 2)}
	if m.provider, err = etcd.NewWithConfig(membersBase(n.options), etcdConfig(n.options, m.lines.noting()...)); err != nil {
		return nil, err
	}
	logger := slog.New(quiet{n.options.Logger.Handler()})
	system := actor.NewActorSystem(actor.WithLoggerFactory(func(*actor.ActorSystem) *slog.Logger { return logger }))
	m.id = clusterName + "@" + system.ID
	m.see(nil)
	// Before Proto.Actor's own placement subscribes, so that this knows of a change by the time that a room is moved.
	system.EventStream.Subscribe(func(event any) {
		if topology, ok := event.(*proto.ClusterTopology); ok {
			m.see(topology.Members)
			n.stir()
		}
	})
	var kinds []*proto.Kind
	if m.hosts {
		kinds = append(kinds, proto.NewKind(roomKind, actor.PropsFromProducer(func() actor.Actor { return &grain{member: m} })))
	}
	listening, err := listeningOf(n.options, m.lines.noting())
	m.cluster = proto.New(system, proto.Configure(clusterName, m, disthash.New(), listening, proto.WithKinds(kinds...)))
	return m, err
}

func (m *member) see(members proto.Members) {
	v := &view{owners: proto.NewRendezvous()}
	v.current, v.end = context.WithCancel(context.Background())
	v.owners.UpdateMembers(members)
	for _, other := range members {
		v.ids = append(v.ids, other.Id)
	}
	if old := m.view.Swap(v); old != nil {
		old.end()
		m.node.options.Logger.Info("cluster: the nodes have changed", "nodes", len(members))
	}
}

func (m *member) start() error {
	go func() { // Proto.Actor fails by panicking, and sleeps for a second once it has joined
		m.joined <- guarded(func() error {
			if m.hosts {
				m.cluster.StartMember()
			} else {
				m.cluster.StartClient()
			}
			return nil
		})
	}()
	var err error
	select {
	case err = <-m.joined:
	case <-time.After(2 * storeTimeout):
		err = errors.New("etcd does not answer")
	}
	if err != nil {
		m.stop(m.node.life)
		return fmt.Errorf("cannot join: %s", strings.TrimPrefix(err.Error(), "panic: "))
	}
	m.ready.Store(true)
	m.node.stir()
	return nil
}

// StartMember, StartClient and Shutdown stand between Proto.Actor and its provider, to learn when it has joined.
func (m *member) StartMember(c *proto.Cluster) error {
	err := m.provider.StartMember(c)
	m.joined <- err
	return err
}

func (m *member) StartClient(c *proto.Cluster) error { return m.provider.StartClient(c) }

func (m *member) Shutdown(graceful bool) error { return m.provider.Shutdown(graceful) }

// stop does without Proto.Actor's own shutdown, which sleeps for seconds, and waits for ever if etcd is down.
func (m *member) stop(ctx context.Context) {
	m.stopping.Do(func() {
		m.retired.Store(true)
		m.ready.Store(false)
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		_, _ = await(ctx, func() error { return guarded(func() error { return m.Shutdown(true) }) }) // or else its lease runs out
		m.cluster.ActorSystem.Shutdown()
		m.lines.cut()
		_ = guarded(func() error { m.cluster.Remote.Shutdown(false); return nil }) // it may not have come to listen
		m.view.Load().end()
	})
}

// agrees reports whether the members that etcd lists are those that this one knows, apart from any that it has shut out.
func (m *member) agrees(listed map[string]int64) bool {
	known := m.view.Load().ids
	for id := range listed {
		if !slices.Contains(known, id) && !m.cluster.Remote.BlockList().IsBlocked(id) {
			return false
		}
	}
	return !slices.ContainsFunc(known, func(id string) bool { return listed[id] == 0 })
}

func (m *member) owns(room string) bool {
	return !m.retired.Load() && m.view.Load().owners.GetByClusterIdentity(proto.NewClusterIdentity(room, roomKind)) == m.cluster.ActorSystem.Address()
}

// deliver makes one try. Proto.Actor's own Request would make several, and could not say what became of them.
func (m *member) deliver(ctx context.Context, room string, q request) answer {
	if !m.ready.Load() {
		return answer{Outcome: absent, Reason: "this process is not in the cluster now"}
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(m.view.Load().current, cancel)() // the room's node may be the one that has gone
	pid, known := m.cluster.PidCache.Get(room, roomKind)
	if !known {
		if pid, _ = await(ctx, func() *actor.PID { return m.cluster.Get(room, roomKind) }); pid == nil {
			return answer{Outcome: absent, Reason: "no node has answered for the room"}
		}
		m.cluster.PidCache.Set(room, roomKind, pid)
	}
	future := m.cluster.ActorSystem.Root.RequestFuture(pid, wrap(q), longestTry)
	a, ok := await(ctx, func() (a answer) {
		result, err := future.Result()
		if a.Outcome = lost; errors.Is(err, actor.ErrDeadLetter) {
			a.Outcome = absent
		}
		if err == nil {
			unwrap(result, &a)
		}
		return a
	})
	if !ok || a.Outcome == lost && a.Reason == "" {
		a = answer{Outcome: lost, Reason: "the room's node did not answer"}
	}
	if a.Outcome == absent || a.Outcome == lost {
		m.cluster.PidCache.Remove(room, roomKind)
	}
	return a
}

// await is for calls that take no context. They all end by themselves.
func await[T any](ctx context.Context, work func() T) (result T, ok bool) {
	done := make(chan T, 1)
	go func() { done <- work() }()
	select {
	case result = <-done:
		return result, true
	case <-ctx.Done():
		return result, false
	}
}
