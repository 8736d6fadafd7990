package live

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/thicket/thicket/ecs"
)

const maxRooms = 200 // listed at a time

type room struct {
	ID    int    `json:"id"`
	Name  string `json:"name"`
	world *ecs.World
}

// AddRoom lists a world for pages to choose. Any goroutine may call it, and remove.
func (d *Debugger) AddRoom(name string, world *ecs.World) (remove func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.lastRoom++
	id := d.lastRoom
	d.rooms[id] = room{id, name, world}
	d.game.Store(true)
	d.world.CompareAndSwap(nil, world)
	return func() {
		d.mu.Lock()
		defer d.mu.Unlock()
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
		if list.Rooms = append(list.Rooms, room); room.world == d.world.Load() {
			list.Current = &room
		}
	}
	list.Total, list.Attached = len(d.rooms), d.session != nil
	d.mu.Unlock()
	list.Rooms = slices.DeleteFunc(list.Rooms, func(room room) bool { return !containsFold(room.Name, strings.ToLower(r.Query)) })
	slices.SortFunc(list.Rooms, func(a, b room) int { return cmp.Compare(a.ID, b.ID) })
	list.Rooms = list.Rooms[:min(len(list.Rooms), maxRooms)]
	return list, nil
}

type roomRequest struct {
	Room int `json:"room"`
}

// enter leaves the pause behind, since looking into a room must not stop its players.
func (d *Debugger) enter(_ context.Context, r roomRequest) (done, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	room, ok := d.rooms[r.Room]
	if !ok {
		return done{}, errors.New("that room has closed")
	}
	if d.session != nil && room.world != d.world.Load() {
		d.session.paused, d.session.sought = false, nil
	}
	d.switchTo(room.world)
	return done{}, nil
}
