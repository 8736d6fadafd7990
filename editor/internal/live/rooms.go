package live

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/thicket/thicket/ecs"
)

const maxRooms = 200 // listed at a time

type room struct {
	ID     int    `json:"id"`
	Name   string `json:"name"`
	Paused bool   `json:"paused"`
	Faults int64  `json:"faults"`
	world  *ecs.World
}

var errOtherRoom = errors.New("another room is being debugged now")

// AddRoom lists a world for pages to choose. Any goroutine may call it, and remove.
func (d *Debugger) AddRoom(name string, world *ecs.World) (remove func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.lastRoom++
	id := d.lastRoom
	d.rooms[id] = room{ID: id, Name: name, world: world}
	d.faults.Store(world, new(atomic.Int64))
	d.game.Store(true)
	d.world.CompareAndSwap(nil, world)
	return func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.faults.Delete(world)
		if delete(d.rooms, id); d.world.Load() == world {
			d.switchTo(nil)
		}
	}
}

type roomsRequest struct {
	Query string `json:"query"` // part of a name
}

type roomList struct {
	Rooms   []room `json:"rooms"`
	Total   int    `json:"total"`
	Current *room  `json:"current"`
	// Attached says that the debugger has a hold on the game. Asking for the rooms does not give it one.
	Attached bool `json:"attached"`
}

func (d *Debugger) listRooms(_ context.Context, r roomsRequest) (list roomList, _ error) {
	d.mu.Lock()
	for _, room := range d.rooms {
		if faults, ok := d.faults.Load(room.world); ok {
			room.Faults = faults.(*atomic.Int64).Load()
		}
		if room.world == d.world.Load() {
			room.Paused, list.Current = d.session != nil && !d.session.closed && d.session.paused, &room
		}
		list.Rooms = append(list.Rooms, room)
	}
	list.Total, list.Attached = len(d.rooms), d.session != nil
	d.mu.Unlock()
	list.Rooms = slices.DeleteFunc(list.Rooms, func(room room) bool { return !containsFold(room.Name, strings.ToLower(r.Query)) })
	slices.SortFunc(list.Rooms, func(a, b room) int {
		return cmp.Or(cmp.Compare(min(b.Faults, 1), min(a.Faults, 1)), cmp.Compare(a.ID, b.ID))
	})
	list.Rooms = list.Rooms[:min(len(list.Rooms), maxRooms)]
	return list, nil
}

type roomRequest struct {
	Room int `json:"room"`
}

// roomName returns that of the world being debugged, or "". It needs d.mu.
func (d *Debugger) roomName() string {
	for _, room := range d.rooms {
		if room.world == d.world.Load() {
			return room.Name
		}
	}
	return ""
}

func (d *Debugger) enter(_ context.Context, r roomRequest) (done, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	room, ok := d.rooms[r.Room]
	if !ok {
		return done{}, errors.New("that room has closed")
	}
	if d.session != nil && room.world != d.world.Load() {
		d.session.room += " (left)" // since two rooms may have one name
	}
	d.switchTo(room.world)
	return done{}, nil
}
