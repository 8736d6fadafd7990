package session

import (
	"fmt"
	"time"

	"github.com/thicket/thicket/ecs"
)

// faultShown is in game time, so that a pause keeps a fault on screen.
const faultShown = 5 * time.Second

// faults is what has gone wrong since the scene or its trees last changed.
type faults struct {
	latest *ecs.LeafPanic
	at     time.Duration
	logged map[[2]string]bool // by tree and node, since thousands of agents may meet one fault in every frame
}

// Fault returns the summary of the latest fault, or "" if there has been none for a while.
func (s *Session) Fault() string {
	if s.faults.latest == nil || s.Scene.Systems.Now()-s.faults.at > faultShown {
		return ""
	}
	return s.faults.latest.Summary()
}

func (s *Session) noteFault(fault *ecs.LeafPanic) {
	f, node := &s.faults, [2]string{fault.Tree, fault.Node}
	if s.Scene != nil { // the first scene may fault while it loads
		f.latest, f.at = fault, s.Scene.Systems.Now()
	}
	if f.logged == nil {
		f.logged = map[[2]string]bool{}
	}
	if s.options.Log != nil && !f.logged[node] {
		f.logged[node] = true
		fmt.Fprintln(s.options.Log, fault)
	}
}
