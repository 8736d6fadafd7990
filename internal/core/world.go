// Package core is the bookkeeping that package ecs, the systems and the tools share about one donburi world:
// which entities are alive, their serials, where their positions are, and where each agent's state is kept.
// It is a resource of every ecs.World.
package core

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/pool"
)

// World is the shared bookkeeping.
type World struct {
	*Entities
	Roster
	Donburi   donburi.World
	Tables    donburi.StorageAccessor // refreshed by Refresh
	Pool      *pool.Pool
	Positions Positions
	Noises    []components.Noise // that perception has yet to deliver

	Seed  uint64
	Now   time.Duration
	Step  time.Duration // of the current or last tick
	Looks uint64        // runs of perception so far
	Frame uint64        // behaviour ticks so far

	Selected  donburi.Entity // the agent that the tools show, or Null
	Watchers  []Watcher      // changed by AddWatcher and RemoveWatcher
	audiences []audience     // by worker
}

// New starts keeping books on a world.
func New(world donburi.World, workers int) *World {
	w := &World{Entities: watchEntities(world), Donburi: world, Pool: pool.New(workers), Positions: StockPositions}
	w.init(w)
	return w
}

// Refresh makes Tables show archetypes that have been made since the last call.
func (w *World) Refresh() { w.Tables = w.Donburi.StorageAccessor() }
