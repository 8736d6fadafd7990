//go:build unix

package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/big"
	"net"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/thicket/thicket/cluster"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/nav"
)

const rooms = 24

func TestMain(m *testing.M) {
	if os.Getenv(nodeVariable) != "" {
		main()
		return
	}
	m.Run()
}

type trial struct {
	*rig
	t *testing.T
}

func (r trial) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func begin(t *testing.T, nodes int, saveEvery time.Duration) trial {
	if _, err := exec.LookPath("etcd"); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	t.Parallel()
	rig, err := newRig()
	r := trial{rig, t}
	r.must(err)
	t.Cleanup(r.close)
	for range nodes {
		_, err := r.startNode(saveEvery, false)
		r.must(err)
	}
	return r
}

func (r trial) settle(nodes ...*process) {
	r.t.Helper()
	began := time.Now()
	r.must(until("each room runs once, and each node has some", func() bool {
		counts, whole := running(rooms, nodes...)
		return whole && !slices.Contains(counts, 0)
	}))
	r.t.Log("settled in", time.Since(began))
}

// order sends each room an order that waits for its save.
func (r trial) order(remark string) {
	r.t.Helper()
	r.must(forRooms(rooms, func(name string) error { _, err := r.ask(r.SendSaved, name, "rally 40 5 "+remark); return err }))
}

// compare wants each room to be as if undisturbed, with just the orders that have these remarks.
func (r trial) compare(remarks ...string) {
	r.t.Helper()
	b := newBuild(false)
	r.must(forRooms(rooms, func(name string) error {
		s, err := r.verify(b, name)
		return cmp.Or(err, hasOrders(name, s, remarks))
	}))
}

func hasOrders(name string, s status, remarks []string) error {
	if !slices.EqualFunc(s.Orders, remarks, func(o order, remark string) bool { return o.Text == "rally 40 5 "+remark }) {
		return fmt.Errorf("%s has the orders %v, want %q", name, s.Orders, remarks)
	}
	return nil
}

// during sends saved orders from before something begins until it is over, and returns their remarks.
func (r trial) during(event func()) (remarks []string) {
	over := make(chan struct{})
	failed := make(chan error, 1)
	go func() {
		var err error
		for pace := time.Tick(300 * time.Millisecond); err == nil; {
			remark := strconv.Itoa(len(remarks))
			remarks = append(remarks, remark)
			err = forRooms(rooms, func(name string) error { _, err := r.ask(r.SendSaved, name, "rally 40 5 "+remark); return err })
			select {
			case <-over:
				failed <- err
				return
			case <-pace:
			}
		}
		failed <- err
	}()
	event()
	close(over)
	r.must(<-failed)
	return remarks
}

// handedOver wants each room that has left one node to have gone on from the very same frame.
func (r trial) handedOver(from *process, to ...*process) {
	r.t.Helper()
	from.mu.Lock()
	defer from.mu.Unlock()
	for name, frame := range from.closed {
		if !slices.ContainsFunc(to, func(p *process) bool {
			p.mu.Lock()
			defer p.mu.Unlock()
			return p.open[name] > 0 && p.opened[name] == frame
		}) {
			r.t.Errorf("%s closed in frame %d, and has not gone on from there", name, frame)
		}
	}
	if len(from.closed) == 0 {
		r.t.Error("no room has moved")
	}
}

func TestAJoinAndAStopLoseNoFrame(t *testing.T) {
	r := begin(t, 1, time.Hour)
	r.order("first")
	second, err := r.startNode(time.Hour, false)
	r.must(err)
	r.settle(r.nodes...)
	r.handedOver(r.nodes[0], second)
	r.must(forRooms(rooms, func(name string) error { _, err := r.ask(r.Send, name, "rally 40 5 unsaved"); return err }))
	clear(second.closed)
	r.must(second.stop())
	r.settle(r.nodes[0])
	r.handedOver(second, r.nodes[0])
	r.compare("first", "unsaved")
}

func TestAKilledNodesRoomsComeBackUnaskedAndSavedMessagesCountOnce(t *testing.T) {
	r := begin(t, 3, time.Second)
	r.order("first")
	r.nodes[0].kill()
	r.settle(r.nodes[1:]...)
	remarks := r.during(func() {
		r.nodes[1].kill()
		r.settle(r.nodes[2])
	})
	r.compare(append([]string{"first"}, remarks...)...)
}

func TestAFrozenNodeOverwritesNothingAndJoinsAgain(t *testing.T) {
	r := begin(t, 2, 200*time.Millisecond)
	r.order("before")
	frozen := r.nodes[0]
	r.must(frozen.Process.Signal(syscall.SIGSTOP))
	r.settle(r.nodes[1])
	r.order("meanwhile")
	r.must(frozen.Process.Signal(syscall.SIGCONT))
	r.settle(r.nodes...)
	r.order("after")
	r.compare("before", "meanwhile", "after")
}

func TestRoomsPlayOnWhileEtcdRestarts(t *testing.T) {
	r := begin(t, 2, 500*time.Millisecond)
	r.order("before")
	r.killEtcd()
	r.must(forRooms(rooms, func(name string) error { // for longer than a membership lasts
		first, err := r.ask(r.Send, name, "rally 40 5 meanwhile")
		return cmp.Or(err, until("it plays on", func() bool {
			s, _ := r.ask(r.Send, name, "")
			return s.Frame > first.Frame+uint64(4*time.Second/step)
		}))
	}))
	r.must(r.startEtcd())
	r.order("after")
	r.nodes[0].kill()
	r.settle(r.nodes[1])
	r.compare("before", "meanwhile", "after")
}

func TestARollingDeployWithAnEditedTreeAndAPatchedLevelKeepsItsRooms(t *testing.T) {
	r := begin(t, 2, time.Second)
	r.order("first")
	remarks := r.during(func() {
		for _, old := range r.nodes[:2] {
			_, err := r.startNode(time.Second, true)
			r.must(cmp.Or(err, old.stop()))
		}
		r.settle(r.nodes[2:]...)
	})
	r.must(forRooms(rooms, func(name string) error {
		s, err := r.ask(r.Send, name, "")
		return cmp.Or(err, hasOrders(name, s, append([]string{"first"}, remarks...)))
	}))
}

func TestAPatchStaysThroughALoad(t *testing.T) {
	var save bytes.Buffer
	old, _ := newBuild(false).open("a")
	if old.Step(step); old.Save(&save) != nil {
		t.Fatal("not saved")
	}
	patched := newBuild(true)
	room, err := patched.load("a", &save)
	if err != nil {
		t.Fatal(err)
	}
	a := room.(*arena)
	if !ecs.Resource[nav.Terrain](a.World).Walls.(*nav.Grid).Blocked(0, 0) || components.Brain.Get(a.Entry(a.villagers[0])).Tree() != patched.tree {
		t.Error("the room has the old level, or the old tree")
	}
}

// ballast is a room whose save is as large as it is told, and cannot be compressed.
type ballast struct{ size int64 }

func (b *ballast) Handle(message []byte) (_ []byte, err error) {
	b.size, err = strconv.ParseInt(string(message), 10, 64)
	return nil, err
}
func (b *ballast) Save(out io.Writer) error { _, err := io.CopyN(out, rand.Reader, b.size); return err }
func (*ballast) Step(time.Duration)         {}
func (*ballast) Close()                     {}

var ballasts = cluster.Game{
	Open: func(string) (cluster.Room, error) { return &ballast{}, nil },
	Load: func(string, io.Reader) (cluster.Room, error) { return &ballast{}, nil },
}

func (r trial) inProcess(game cluster.Game, secure *tls.Config) *cluster.Node {
	options, start := cluster.Options{Etcd: []string{r.address}, TLS: secure, Logger: slog.New(slog.DiscardHandler)}, cluster.Start
	if game.Open == nil {
		start = func(_ cluster.Game, o cluster.Options) (*cluster.Node, error) { return cluster.Connect(o) }
	}
	n, err := start(game, options)
	r.must(err)
	r.t.Cleanup(func() { _ = n.Close(context.Background()) })
	return n
}

func TestEtcdsLimitStopsARoom(t *testing.T) {
	r := begin(t, 0, 0)
	n := r.inProcess(ballasts, nil)
	for size, want := range map[string]error{"1000000": nil, "1800000": cluster.ErrStopped, "5000000": cluster.ErrStopped} {
		if _, err := n.SendSaved(t.Context(), size, []byte(size)); !errors.Is(err, want) && (want == nil || !strings.Contains(err.Error(), "too large")) {
			t.Errorf("%s bytes: %v", size, err)
		}
	}
}

// selfSigned is its own authority.
func selfSigned() *tls.Config {
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{SerialNumber: big.NewInt(1), NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	raw, _ := x509.CreateCertificate(rand.Reader, template, template, public, private)
	parsed, _ := x509.ParseCertificate(raw)
	config := &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{raw}, PrivateKey: private}}, RootCAs: x509.NewCertPool()}
	config.RootCAs.AddCert(parsed)
	return config
}

func TestWithTLSOnlyThoseWithACertificateGetIn(t *testing.T) {
	r, ours, stranger := begin(t, 0, 0), selfSigned(), selfSigned()
	stranger.RootCAs = ours.RootCAs
	node := r.inProcess(ballasts, ours)
	_, err := r.inProcess(cluster.Game{}, ours).Send(t.Context(), "ours", []byte("1"))
	r.must(err)
	for _, secure := range []*tls.Config{stranger, nil} {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		if _, err := r.inProcess(cluster.Game{}, secure).Send(ctx, "theirs", []byte("1")); !errors.Is(err, cluster.ErrNotApplied) {
			t.Errorf("a stranger gets %v", err)
		}
		cancel()
	}
	if got := node.Rooms(); !slices.Equal(got, []string{"ours"}) {
		t.Errorf("the node runs %q", got)
	}
}
