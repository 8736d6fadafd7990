//go:build unix

package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/thicket/thicket/cluster"
)

func processTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkRooms runs a node in real time, a second an op, and reports how many rooms would fill a core. etcd's own time is not counted.
func BenchmarkRooms(b *testing.B) {
	const rooms = 300
	for _, every := range []time.Duration{time.Hour, 5 * time.Second, time.Second} {
		b.Run(fmt.Sprint("save=", every), func(b *testing.B) {
			r, err := newRig()
			if err != nil {
				b.Skip(err)
			}
			defer r.close()
			game := newBuild(false)
			node, err := cluster.Start(cluster.Game{Open: game.open, Load: game.load}, cluster.Options{Etcd: []string{r.address}, SaveEvery: every, Logger: slog.New(slog.DiscardHandler)})
			if err != nil {
				b.Fatal(err)
			}
			defer func() { _ = node.Close(context.Background()) }()
			heap := liveHeap()
			if err := forRooms(rooms, func(name string) error { _, err := node.Send(b.Context(), name, []byte("rally 40 40")); return err }); err != nil {
				b.Fatal(err)
			}
			before := processTime()
			for seconds := time.Tick(time.Second); b.Loop(); {
				<-seconds
			}
			b.ReportMetric(rooms*b.Elapsed().Seconds()/(processTime()-before).Seconds(), "rooms/core")
			b.ReportMetric((liveHeap()-heap)/rooms/1024, "KiB/room")
		})
	}
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc + stats.StackInuse)
}

// BenchmarkSave is the time for which a save holds its room up, and the whole of a send that waits for one.
func BenchmarkSave(b *testing.B) {
	game := newBuild(false)
	b.Run("in=room", func(b *testing.B) {
		room, _ := game.open("a")
		_, _ = room.Handle([]byte("rally 40 40"))
		for range 100 {
			room.Step(step)
		}
		var save, packed bytes.Buffer
		for b.Loop() {
			save.Reset()
			_ = room.Save(&save)
		}
		packer, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
		_, _ = packer.Write(save.Bytes())
		_ = packer.Close()
		b.ReportMetric(float64(save.Len()), "bytes")
		b.ReportMetric(float64(packed.Len()), "compressed-bytes")
	})
	for _, atOnce := range []int{1, 64} {
		b.Run(fmt.Sprint("in=etcd/senders=", atOnce), func(b *testing.B) {
			r, err := newRig()
			if err != nil {
				b.Skip(err)
			}
			defer r.close()
			if _, err := r.startNode(time.Hour, false); err != nil {
				b.Fatal(err)
			}
			var sent atomic.Int64
			var senders sync.WaitGroup
			b.ResetTimer()
			for i := range atOnce {
				senders.Go(func() {
					for sent.Add(1) <= int64(b.N) {
						if _, err := r.SendSaved(b.Context(), roomName(i), nil); err != nil {
							b.Error(err)
						}
					}
				})
			}
			senders.Wait()
			b.StopTimer()
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "saves/s")
		})
	}
}
