package cluster

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"strings"
	"sync/atomic"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
)

// clustered is the placement of a node among others. Proto.Actor never takes a member back that has once been missed, and does not
// tell it so. This notices, and joins again as a new member.
type clustered struct {
	node    *Node
	etcd    *clientv3.Client
	current atomic.Pointer[member]
	left    chan struct{}
}

func joinCluster(n *Node) error {
	client, err := clientv3.New(etcdConfig(n.options))
	if err != nil {
		return fmt.Errorf("cannot reach etcd at %s: %w", strings.Join(n.options.Etcd, ", "), err)
	}
	c := &clustered{node: n, etcd: client, left: make(chan struct{})}
	saves := etcdStore{client, "/thicket/" + n.options.Name + "/rooms/"}
	n.placement, n.store = c, cmp.Or[Store](n.store, saves)
	if err := c.join(); err != nil {
		_ = client.Close()
		return err
	}
	if n.options.Store == nil && n.game.Open != nil && !n.options.KeepEtcdHistory {
		go saves.compact(n.life)
	}
	go c.supervise()
	return nil
}

// membersKey is where Proto.Actor's provider keeps them.
func (c *clustered) membersKey() string { return membersBase(c.node.options) + "/" + clusterName + "/" }

func membersBase(o Options) string { return "/thicket/" + o.Name + "/members" }

func (c *clustered) join() error {
	if _, err := c.listed(); err != nil { // the provider would wait for ever
		return fmt.Errorf("cannot reach etcd at %s: %w", strings.Join(c.node.options.Etcd, ", "), err)
	}
	m, err := newMember(c.node)
	if err == nil {
		c.current.Store(m)
		err = m.start()
	}
	if err == nil && m.hosts {
		listed, _ := c.listed()
		m.registered = listed[m.id]
	}
	return err
}

// listed returns, for each member that etcd has, the revision at which it came.
func (c *clustered) listed() (map[string]int64, error) {
	ctx, cancel := context.WithTimeout(c.node.life, storeTimeout)
	defer cancel()
	found, err := c.etcd.Get(ctx, c.membersKey(), clientv3.WithPrefix(), clientv3.WithKeysOnly())
	if err != nil {
		return nil, err
	}
	members := map[string]int64{}
	for _, kv := range found.Kvs {
		members[path.Base(string(kv.Key))] = kv.CreateRevision
	}
	return members, nil
}

const (
	checkPeriod = 500 * time.Millisecond
	// patience is how many checks running may find other members in etcd than Proto.Actor knows of. Its watch can miss a change.
	patience = 6
)

func (c *clustered) supervise() {
	defer close(c.left)
	for disagreed := 0; pause(c.node.life, checkPeriod); {
		m := c.current.Load()
		listed, err := c.listed()
		if disagreed++; err != nil || m.agrees(listed) {
			disagreed = 0
		}
		if err == nil && (m.hosts && listed[m.id] != m.registered || disagreed >= patience) {
			c.rejoin(m)
			disagreed = 0
		}
	}
}

func (c *clustered) rejoin(old *member) {
	n := c.node
	n.options.Logger.Warn("cluster: this node has lost touch with the others, and joins them again")
	old.retired.Store(true)
	ctx, cancel := context.WithTimeout(n.life, storeTimeout)
	n.handOverAll(ctx) // those that no other node has taken lose nothing
	cancel()
	old.stop(n.life)
	for n.life.Err() == nil {
		err := c.join()
		if err == nil {
			return
		}
		n.options.Logger.Error("cluster: cannot join", "error", err)
		pause(n.life, time.Second)
	}
}

func (c *clustered) leave(ctx context.Context) {
	select {
	case <-c.left:
	case <-ctx.Done():
	}
	c.current.Load().stop(ctx)
	_ = c.etcd.Close()
}

func (c *clustered) deliver(ctx context.Context, room string, q request) answer {
	return c.current.Load().deliver(ctx, room, q)
}

func (c *clustered) owns(room string) bool { return c.current.Load().owns(room) }

func (c *clustered) isMember(ctx context.Context, id string) (bool, error) {
	found, err := c.etcd.Get(ctx, c.membersKey()+id, clientv3.WithCountOnly())
	return err == nil && found.Count > 0, err
}
