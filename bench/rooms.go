package bench

const (
	guardsPerRoom = 30
	roomAgents    = 500 * guardsPerRoom
)

// newRoomScene is a small crowd with one intruder or two. No two rooms are alike.
func newRoomScene(room int) crowdScene { return seededCrowd(3*room, guardsPerRoom, 1+room%2) }

// rooms is many small worlds. A server plays one room's whole frame before the next room's, while it is
// in the cache, so the stages cannot be timed apart: decide stands for them all.
type rooms []simulation

func newRooms(agents int, open func(crowdScene) simulation) simulation {
	r := make(rooms, agents/guardsPerRoom)
	for i := range r {
		r[i] = open(newRoomScene(i))
	}
	return r
}

func (rooms) respawn()  {}
func (rooms) perceive() {}
func (rooms) move()     {}

func (r rooms) decide() {
	for _, room := range r {
		stepFrame(room)
	}
}

func (r rooms) observe(agent int) (vec, int) {
	return r[agent/guardsPerRoom].observe(agent % guardsPerRoom)
}

func (r rooms) close() {
	for _, room := range r {
		room.close()
	}
}
