package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"sync"
	"time"

	"github.com/thicket/thicket/cluster"
)

// patience is the longest that the rig waits for anything.
const patience = time.Minute

// rig is an etcd and some nodes, each a process on loopback, and a connection to their rooms.
type rig struct {
	*cluster.Node
	dir            string
	address, peers string
	etcd           *exec.Cmd
	nodes          []*process
}

// process is a node, as far as its news tells.
type process struct {
	*exec.Cmd
	input  io.Closer
	exited chan struct{}
	err    error

	mu     sync.Mutex
	ready  bool
	open   map[string]int    // how many times each room is open
	opened map[string]uint64 // the frame at which each last opened, and closed
	closed map[string]uint64
}

func freeAddress() string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "127.0.0.1:0"
	}
	defer listener.Close()
	return listener.Addr().String()
}

func newRig() (r *rig, err error) {
	r = &rig{address: freeAddress(), peers: "http://" + freeAddress()}
	if r.dir, err = os.MkdirTemp("", "thicket-etcd"); err == nil {
		err = r.startEtcd()
	}
	if err == nil {
		r.Node, err = cluster.Connect(cluster.Options{Etcd: []string{r.address}, Logger: slog.New(slog.DiscardHandler)})
	}
	if err != nil {
		r.close()
	}
	return r, err
}

func (r *rig) startEtcd() error {
	url := "http://" + r.address
	r.etcd = exec.Command("etcd", "--data-dir", r.dir, "--listen-client-urls", url, "--advertise-client-urls", url,
		"--listen-peer-urls", r.peers, "--initial-advertise-peer-urls", r.peers, "--initial-cluster", "default="+r.peers)
	if err := r.etcd.Start(); err != nil {
		return fmt.Errorf("%w; install Debian's etcd-server, or conda-forge's etcd", err)
	}
	return until("etcd answers", func() bool {
		response, err := http.Get(url + "/health")
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	})
}

func (r *rig) killEtcd() {
	if r.etcd != nil && r.etcd.Process != nil {
		_ = r.etcd.Process.Kill()
		_ = r.etcd.Wait()
	}
}

func (r *rig) startNode(saveEvery time.Duration, patched bool) (*process, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	settings, _ := json.Marshal(nodeSettings{r.address, saveEvery, patched})
	p := &process{Cmd: exec.Command(self), exited: make(chan struct{}), open: map[string]int{}, opened: map[string]uint64{}, closed: map[string]uint64{}}
	p.Env, p.Stderr = append(os.Environ(), nodeVariable+"="+string(settings)), os.Stderr
	p.input, _ = p.StdinPipe()
	output, _ := p.StdoutPipe()
	if err := p.Start(); err != nil {
		return nil, err
	}
	go p.listen(json.NewDecoder(output))
	r.nodes = append(r.nodes, p)
	return p, until("the node has joined", func() bool {
		p.mu.Lock()
		defer p.mu.Unlock()
		return p.ready
	})
}

func (p *process) listen(output *json.Decoder) {
	for n := (news{}); output.Decode(&n) == nil; {
		p.mu.Lock()
		switch {
		case n.Room == "":
			p.ready = true
		case n.Open:
			p.open[n.Room], p.opened[n.Room] = p.open[n.Room]+1, n.Frame
		default:
			p.open[n.Room], p.closed[n.Room] = p.open[n.Room]-1, n.Frame
		}
		p.mu.Unlock()
	}
	p.mu.Lock()
	p.open = nil
	p.mu.Unlock()
	p.err = p.Wait()
	close(p.exited)
}

func (p *process) rooms() (names []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for name, times := range p.open {
		if times > 0 {
			names = append(names, name)
		}
	}
	return names
}

func (p *process) stop() error {
	_ = p.input.Close()
	<-p.exited
	return p.err
}

func (p *process) kill() {
	_ = p.Process.Kill()
	<-p.exited
}

// running returns how many rooms each node has, and whether that is all of so many, each once.
func running(rooms int, nodes ...*process) (counts []int, whole bool) {
	var all []string
	for _, p := range nodes {
		own := p.rooms()
		all, counts = append(all, own...), append(counts, len(own))
	}
	slices.Sort(all)
	return counts, len(all) == rooms && len(slices.Compact(all)) == rooms
}

func (r *rig) ask(send func(context.Context, string, []byte) ([]byte, error), room, message string) (s status, err error) {
	reply, err := send(context.Background(), room, []byte(message))
	if err == nil {
		err = json.Unmarshal(reply, &s)
	}
	return s, err
}

func (r *rig) close() {
	if r.Node != nil {
		_ = r.Close(context.Background())
	}
	for _, p := range r.nodes {
		p.kill()
	}
	r.killEtcd()
	_ = os.RemoveAll(r.dir)
}

func until(what string, holds func() bool) error {
	for looks, began := time.Tick(20*time.Millisecond), time.Now(); !holds(); <-looks {
		if time.Since(began) > patience {
			return fmt.Errorf("after %v, it is still not so that %s", patience, what)
		}
	}
	return nil
}

func roomName(i int) string { return fmt.Sprint("village-", i) }

// forRooms does something for each of so many rooms, several at a time.
func forRooms(rooms int, do func(name string) error) error {
	const atOnce = 16
	errs := make([]error, rooms)
	var all sync.WaitGroup
	for first := range atOnce {
		all.Go(func() {
			for i := first; i < rooms; i += atOnce {
				errs[i] = do(roomName(i))
			}
		})
	}
	all.Wait()
	return errors.Join(errs...)
}

// verify compares a room with one that has had the same orders undisturbed, and returns how it is.
func (r *rig) verify(b build, name string) (status, error) {
	s, err := r.ask(r.Send, name, "")
	if err == nil && b.undisturbed(name, s) != s.Hash {
		err = fmt.Errorf("%s differs from an undisturbed run in frame %d", name, s.Frame)
	}
	return s, err
}
