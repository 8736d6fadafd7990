package cluster

import (
	"maps"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
)

const namespace = "thicket"

type metrics struct {
	rooms, stopped                        prometheus.Gauge
	ticks, lateTicks, panics, failedSaves prometheus.Counter
	saveTimes                             *prometheus.HistogramVec
	saveSizes                             prometheus.Histogram

	wanted atomic.Bool // or else rooms are not asked for theirs
	mu     sync.Mutex
	sums   map[string]float64 // of the rooms' own
}

func newMetrics() *metrics {
	gauge := func(name, help string) prometheus.Gauge {
		return prometheus.NewGauge(prometheus.GaugeOpts{Namespace: namespace, Name: name, Help: help})
	}
	counter := func(name, help string) prometheus.Counter {
		return prometheus.NewCounter(prometheus.CounterOpts{Namespace: namespace, Name: name, Help: help})
	}
	return &metrics{
		rooms: gauge("rooms", "Rooms that this node is running."), stopped: gauge("rooms_stopped", "Rooms that wait for Reopen."),
		ticks: counter("ticks_total", "Frames run."), lateTicks: counter("late_ticks_total", "Frames dropped, since a room had fallen behind."),
		panics: counter("room_panics_total", "Rooms that went back to their save."), failedSaves: counter("failed_saves_total", "Saves that the store did not take."),
		saveTimes: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Namespace: namespace, Name: "save_seconds", Help: "A save's time in the room, and in the store.", Buckets: prometheus.ExponentialBuckets(0.0001, 4, 9),
		}, []string{"in"}),
		saveSizes: prometheus.NewHistogram(prometheus.HistogramOpts{
			Namespace: namespace, Name: "save_bytes", Help: "A save's size, compressed.", Buckets: prometheus.ExponentialBuckets(256, 4, 8),
		}),
		sums: map[string]float64{},
	}
}

// Metrics returns the node's figures, for you to register with Prometheus. From then on, each room that has a method
// Metrics(report func(name string, value float64)) is asked once a second, and the sum for each name is exported too.
func (n *Node) Metrics() prometheus.Collector {
	n.metrics.wanted.Store(true)
	return n.metrics
}

// Describe says nothing, since the rooms' names for their figures are not known yet.
func (*metrics) Describe(chan<- *prometheus.Desc) {}

// Collect is for Prometheus.
func (m *metrics) Collect(out chan<- prometheus.Metric) {
	for _, c := range []prometheus.Collector{m.rooms, m.stopped, m.ticks, m.lateTicks, m.panics, m.failedSaves, m.saveTimes, m.saveSizes} {
		c.Collect(out)
	}
	m.mu.Lock()
	sums := maps.Clone(m.sums)
	m.mu.Unlock()
	for name, sum := range sums {
		kind, desc := prometheus.GaugeValue, prometheus.NewDesc(namespace+"_"+name, "The sum over this node's rooms.", nil, nil)
		if isCounter(name) {
			kind = prometheus.CounterValue
		}
		if metric, err := prometheus.NewConstMetric(desc, kind, sum); err == nil {
			out <- metric
		}
	}
}

func isCounter(name string) bool { return strings.HasSuffix(name, "_total") }

// gather adds what has changed in a room's figures, and returns them.
func (m *metrics) gather(room Room, before map[string]float64) map[string]float64 {
	source, ok := room.(interface{ Metrics(func(string, float64)) })
	if !ok || !m.wanted.Load() {
		return nil
	}
	now := map[string]float64{}
	source.Metrics(func(name string, value float64) { now[name] = value })
	m.mu.Lock()
	defer m.mu.Unlock()
	for name, value := range now {
		m.sums[name] += value - before[name]
	}
	return now
}

// forget takes out the figures of a room that has closed. What it has counted stays.
func (m *metrics) forget(figures map[string]float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for name, value := range figures {
		if !isCounter(name) {
			m.sums[name] -= value
		}
	}
}

func (m *metrics) tick(dropped int) {
	if m.ticks.Inc(); dropped > 0 {
		m.lateTicks.Add(float64(dropped))
	}
}

// timed compresses a save and writes it.
func (m *metrics) timed(plain []byte, write func(packed []byte) error) error {
	began, packed := time.Now(), pack(plain)
	err := write(packed)
	if err != nil {
		m.failedSaves.Inc()
	} else {
		m.saveTimes.WithLabelValues("store").Observe(time.Since(began).Seconds())
		m.saveSizes.Observe(float64(len(packed)))
	}
	return err
}
