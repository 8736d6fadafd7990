package world

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/base/simd"
	"github.com/thicket/thicket/internal/tree/eval"
	"github.com/thicket/thicket/internal/world/handle"
)

// draft is the variables of an agent that game code has read before its Brain started. To start it for that would
// change its serial and its row, and so the game.
type draft struct {
	*eval.Draft
	started bool
}

// draftSalt marks the Brain that a draft was made for.
const draftSalt = 0x5bd1e995

// Blackboard returns an entity's variables. Only writing starts a Brain that has just been set.
func (r *Roster) Blackboard(e donburi.Entity, writing bool) *eval.Agent {
	brain := Find(r.world, e, components.Brain)
	if brain == nil || TreeOf(brain) == nil || r.world.Closed {
		return &eval.Agent{}
	}
	if _, _, started := r.locate(e, brain); started || writing {
		if c, row, ok := r.Start(e); ok {
			return c.State.Agent(row)
		}
		return &eval.Agent{}
	}
	if r.draftFor(e, brain) == nil {
		made := eval.NewDraft(r.Current(TreeOf(brain)), &r.Board)
		if made == nil {
			return &eval.Agent{}
		}
		if r.drafts == nil {
			r.drafts = map[donburi.Entity]*draft{}
		}
		r.drafts[e], *handle.Of(brain) = &draft{Draft: made}, simd.Stamp(uint64(e), draftSalt)
	}
	return r.drafts[e].Agent()
}

// draftFor takes a Brain that has not started, and forgets the draft of an earlier one.
func (r *Roster) draftFor(e donburi.Entity, brain *components.BrainData) *draft {
	if len(r.drafts) > 0 && *handle.Of(brain) != simd.Stamp(uint64(e), draftSalt) {
		delete(r.drafts, e)
	}
	return r.drafts[e]
}

// catchUp gives an agent that has started what has been written to its draft.
func (r *Roster) catchUp(e donburi.Entity) {
	if d := r.drafts[e]; d != nil && d.started {
		if c, row, ok := r.Locate(e); ok {
			d.CopyChanges(c.State, row)
		}
	}
}

// StartWritten starts the agents whose drafts have been written to, so that a save, a hash or a reload misses nothing.
func (r *Roster) StartWritten() {
	r.Board.Settle()
	var written []donburi.Entity
	for e, d := range r.drafts {
		if r.world.Alive(e) && d.Changed() {
			written = append(written, e)
		}
	}
	slices.SortFunc(written, r.world.Compare)
	for _, e := range written {
		if brain := Find(r.world, e, components.Brain); r.drafts[e].started {
			r.catchUp(e)
		} else if brain != nil && r.draftFor(e, brain) != nil {
			r.Start(e)
		}
	}
}

// ForgetDrafts is for when they have been copied, or no longer count.
func (r *Roster) ForgetDrafts() {
	r.drafts = nil
	r.Board.ForgetDrafts()
}
