package cluster_test

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/thicket/thicket/cluster"
)

// memory is a store that can be made to fail.
type memory struct {
	sync.Mutex
	saves     map[string][]byte
	revisions map[string]int64
	last      int64
	down      bool
	mute      int // writes that are made, but seem to fail
}

var errDown = errors.New("it is down")

func (m *memory) change(how func()) {
	m.Lock()
	defer m.Unlock()
	how()
}

func (m *memory) Get(_ context.Context, name string) ([]byte, int64, error) {
	m.Lock()
	defer m.Unlock()
	if m.down {
		return nil, 0, errDown
	}
	return m.saves[name], m.revisions[name], nil
}

func (m *memory) Put(_ context.Context, name string, save []byte, revision int64) (int64, error) {
	m.Lock()
	defer m.Unlock()
	switch {
	case m.down:
		return 0, errDown
	case len(save) > 5000:
		return 0, cluster.ErrTooLarge
	case m.revisions[name] != revision:
		return 0, cluster.ErrStale
	}
	if m.last++; save == nil {
		delete(m.saves, name)
		delete(m.revisions, name)
	} else {
		m.saves[name], m.revisions[name] = save, m.last
	}
	if m.mute--; m.mute >= 0 {
		return 0, errDown
	}
	return m.last, nil
}

func (m *memory) Names(context.Context) ([]string, error) {
	m.Lock()
	defer m.Unlock()
	return slices.Collect(maps.Keys(m.saves)), nil
}

// trial is a vault that does what a test tells it.
type trial struct {
	vault
	Ballast string
	over    bool
}

func (r *trial) Handle(message []byte) ([]byte, error) {
	switch string(message) {
	case "frames":
		return []byte(strconv.Itoa(r.Frames)), nil
	case "panic":
		panic("boom")
	case "dawdle":
		time.Sleep(5 * time.Second)
		message = []byte("1")
	case "swell":
		for range 1000 {
			r.Ballast += rand.Text()
		}
		return nil, nil
	case "end":
		r.over = true
		return nil, nil
	}
	return r.vault.Handle(message)
}

func (r *trial) Save(out io.Writer) error             { return json.NewEncoder(out).Encode(r) }
func (r *trial) Ended() bool                          { return r.over }
func (r *trial) Metrics(report func(string, float64)) { report("gold", float64(r.Gold)) }

var trials = cluster.Game{
	Open: func(name string) (cluster.Room, error) {
		if name == "forbidden" {
			return nil, errors.New("no such level")
		}
		return &trial{}, nil
	},
	Load: func(_ string, save io.Reader) (cluster.Room, error) {
		r := &trial{}
		return r, json.NewDecoder(save).Decode(r)
	},
}

// node runs in a bubble, whose clock moves only when all wait.
type node struct {
	*cluster.Node
	t *testing.T
}

func inBubble(t *testing.T, test func(t *testing.T, store *memory, start func() node)) {
	synctest.Test(t, func(t *testing.T) {
		store := &memory{saves: map[string][]byte{}, revisions: map[string]int64{}}
		test(t, store, func() node {
			n, err := cluster.Start(trials, cluster.Options{Store: store, Step: 100 * time.Millisecond, Logger: slog.New(slog.DiscardHandler)})
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { _ = n.Close(context.Background()) })
			return node{n, t}
		})
	})
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (n node) want(room, message, want string) {
	n.t.Helper()
	if reply, err := n.Send(n.t.Context(), room, []byte(message)); err != nil || string(reply) != want {
		n.t.Errorf("%s to %s: got %q and %v, want %q", message, room, reply, err, want)
	}
}

func (n node) fails(room, message string, want error, words string) {
	n.t.Helper()
	if _, err := n.Send(n.t.Context(), room, []byte(message)); !errors.Is(err, want) || !strings.Contains(err.Error(), words) {
		n.t.Errorf("%.20s to %s: got %v, want %v and %q", message, room, err, want, words)
	}
}

func TestRoomsGoOnUnaskedAfterACloseAndLoseNoFrame(t *testing.T) {
	inBubble(t, func(t *testing.T, _ *memory, start func() node) {
		first := start()
		first.want("a", "5", "5")
		pass(1250 * time.Millisecond)
		if err := first.Close(t.Context()); err != nil {
			t.Fatal(err)
		}
		first.fails("a", "1", cluster.ErrNotApplied, "closed")
		second := start()
		pass(350 * time.Millisecond)
		second.want("a", "frames", "15")
		second.want("a", "1", "6")
	})
}

func TestASenderLearnsWhatBecameOfItsMessage(t *testing.T) {
	inBubble(t, func(t *testing.T, store *memory, start func() node) {
		n := start()
		n.fails("a", "five", cluster.ErrRefused, "invalid syntax")
		n.fails("forbidden", "1", cluster.ErrRefused, "no such level")
		n.fails("", "1", cluster.ErrNotApplied, "name")
		n.fails("a", strings.Repeat("1", cluster.MaxMessage+1), cluster.ErrNotApplied, "bytes")
		n.want("a", "dawdle", "1") // which is sent three times
		brief, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := n.Send(brief, "a", []byte("dawdle")); !errors.Is(err, cluster.ErrUnknown) || errors.Is(err, cluster.ErrNotApplied) {
			t.Errorf("without an answer: %v", err)
		}
		n.want("a", "0", "2")
		if names, _ := store.Names(t.Context()); !slices.Equal(names, []string{"a"}) {
			t.Errorf("the store has %q", names)
		}
	})
}

func TestRoomsPlayOnWhileTheStoreIsDownAndASavedSendWaitsForIt(t *testing.T) {
	inBubble(t, func(t *testing.T, store *memory, start func() node) {
		n := start()
		n.want("a", "1", "1")
		store.change(func() { store.down = true })
		n.fails("new", "1", cluster.ErrNotApplied, "the store is down")
		var answered atomic.Bool
		go func() {
			reply, err := n.SendSaved(t.Context(), "a", []byte("1"))
			answered.Store(err == nil && string(reply) == "2")
		}()
		pass(9950 * time.Millisecond)
		if n.want("a", "frames", "399"); answered.Load() {
			t.Error("it answered with nothing saved")
		}
		store.change(func() { store.down, store.mute = false, 1 })
		if pass(3 * time.Second); !answered.Load() {
			t.Error("it has not answered")
		}
		start().want("a", "0", "2") // as after a kill
	})
}

func TestARunThatHasBeenReplacedCannotSave(t *testing.T) {
	inBubble(t, func(t *testing.T, store *memory, start func() node) {
		stale := start()
		stale.want("a", "1", "1")
		newer := start()
		if _, err := newer.SendSaved(t.Context(), "a", []byte("10")); err != nil {
			t.Fatal(err)
		}
		before, _, _ := store.Get(t.Context(), "a")
		if err := stale.Close(t.Context()); err == nil || !strings.Contains(err.Error(), `"a"`) {
			t.Errorf("the stale node closes with %v", err)
		}
		if after, _, _ := store.Get(t.Context(), "a"); !bytes.Equal(before, after) {
			t.Error("the newer save was replaced")
		}
	})
}

func TestACloseGivesUpAtItsDeadline(t *testing.T) {
	inBubble(t, func(t *testing.T, store *memory, start func() node) {
		n := start()
		n.want("a", "1", "1")
		store.change(func() { store.down = true })
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if err := n.Close(ctx); err == nil || !strings.Contains(err.Error(), "1 rooms were not saved") {
			t.Errorf("got %v", err)
		}
	})
}

func TestADamagedSaveStopsItsRoomAndIsNeverReplaced(t *testing.T) {
	inBubble(t, func(t *testing.T, store *memory, start func() node) {
		first := start()
		first.want("a", "7", "7")
		_ = first.Close(t.Context())
		whole := store.saves["a"]
		flipped := slices.Clone(whole)
		flipped[len(whole)-12] ^= 1
		for words, damaged := range map[string][]byte{
			"damaged: the heading": {}, "damaged: unexpected EOF": whole[:len(whole)-3], "its save is damaged": flipped,
			"has format 2": bytes.Replace(whole, []byte(`"format":1`), []byte(`"format":2`), 1),
		} {
			store.change(func() { store.saves["a"] = damaged })
			n := start()
			n.fails("a", "1", cluster.ErrStopped, words)
			pass(time.Minute)
			if now, _, _ := store.Get(t.Context(), "a"); !bytes.Equal(now, damaged) {
				t.Errorf("%s: the save was replaced", words)
			}
			store.change(func() { store.saves["a"] = whole })
			if err := n.Reopen(t.Context(), "a"); err != nil {
				t.Error(err)
			}
			n.want("a", "0", "7")
			_ = n.Close(t.Context())
		}
	})
}

func TestASaveThatIsTooLargeStopsItsRoomOnEveryNode(t *testing.T) {
	inBubble(t, func(t *testing.T, _ *memory, start func() node) {
		n := start()
		_, _ = n.SendSaved(t.Context(), "a", []byte("7"))
		if _, err := n.SendSaved(t.Context(), "a", []byte("swell")); !errors.Is(err, cluster.ErrStopped) {
			t.Errorf("got %v", err)
		}
		_ = n.Close(t.Context())
		n = start()
		n.fails("a", "1", cluster.ErrStopped, "too large")
		_ = n.Reopen(t.Context(), "a")
		n.want("a", "0", "7")
	})
}

func TestAPanicTakesOneRoomBackToItsSave(t *testing.T) {
	inBubble(t, func(t *testing.T, _ *memory, start func() node) {
		n := start()
		_, _ = n.SendSaved(t.Context(), "a", []byte("7"))
		n.want("a", "1", "8")
		n.want("b", "1", "1")
		n.fails("a", "panic", cluster.ErrRefused, "boom")
		n.want("b", "1", "2")
		n.want("a", "0", "7")
	})
}

func TestARoomThatEndsOrIsDeletedLeavesNothing(t *testing.T) {
	inBubble(t, func(t *testing.T, store *memory, start func() node) {
		n := start()
		n.want("a", "1", "1")
		n.want("b", "1", "1")
		n.want("a", "end", "")
		err := errors.Join(n.Delete(t.Context(), "b"), n.Delete(t.Context(), "never"))
		pass(time.Minute)
		if names, _ := store.Names(t.Context()); err != nil || len(names)+len(n.Rooms()) > 0 {
			t.Errorf("%v; the store has %q, and %q run", err, names, n.Rooms())
		}
		n.want("b", "2", "2")
	})
}

func TestMetricsSumTheRoomsOwnAndCountLateTicks(t *testing.T) {
	inBubble(t, func(t *testing.T, _ *memory, start func() node) {
		n, registry := start(), prometheus.NewRegistry()
		registry.MustRegister(n.Metrics())
		n.want("a", "dawdle", "1")
		n.want("b", "20", "20")
		n.want("c", "300", "300")
		pass(2 * time.Second)
		_ = n.Delete(t.Context(), "c")
		pass(4 * time.Second)
		families, err := registry.Gather()
		got := map[string]float64{}
		for _, f := range families {
			m := f.Metric[0]
			got[f.GetName()] = m.GetGauge().GetValue() + m.GetCounter().GetValue() + float64(m.GetHistogram().GetSampleCount())
		}
		if err != nil || got["thicket_rooms"] != 2 || got["thicket_gold"] != 21 || got["thicket_late_ticks_total"] < 48 || got["thicket_late_ticks_total"] > 50 || got["thicket_save_seconds"] == 0 {
			t.Errorf("got %v and %v", got, err)
		}
	})
}
