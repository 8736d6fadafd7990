package leaves

import (
	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/internal/world"
)

// AtLink succeeds when the agent's way has brought it to a link of some kind, or of any if that is "". So a branch above the walk can take over:
//
//	bt.Selector(bt.Sequence(leaves.AtLink("door"), openDoor), leaves.Patrol())
//
// It stays true for as long as that branch runs. Once the branch has ended it is false, and the walk goes on across the link,
// unless the branch has put the agent on the other side itself.
func AtLink(kind string) bt.Node { return atLink.With(atLinkParams{bt.Lit(kind)}) }

type atLinkParams struct {
	Kind bt.Param[string] `doc:"The kind of link, such as door. Omitted, any."`
}

type atLinkState struct {
	Seen uint32 // an arrival
	Over bool   // the branch has ended since
}

var atLink = ecs.Define(ecs.Leaf[atLinkParams, atLinkState]{
	Name: "AtLink", Doc: "Succeeds on coming to a link, and for as long as the branch that it guards runs.", Condition: true, Parallel: true, Lasting: true,
	Batch: func(b *ecs.Batch, p *atLinkParams, states []atLinkState) {
		w, kinds := stateOf(b.World()), p.Kind.Of(b)
		b.SetAll(bt.Failure)
		for _, row := range b.Rows() {
			passage, s := w.Passages.Find(b.Entity(row)), &states[row]
			if passage == nil || passage.Phase < world.AtLink || kinds.At(row) != "" && kinds.At(row) != passage.Link.Kind {
				continue
			}
			if s.Seen == passage.Arrivals {
				s.Over = s.Over || !engine(b).GuardRuns(row)
			} else if passage.Phase == world.AtLink {
				*s = atLinkState{Seen: passage.Arrivals}
			}
			b.Set(row, bt.SuccessIf(s.Seen == passage.Arrivals && !s.Over))
		}
	},
})

// LinkAt returns the link that an agent is at or is crossing, with From on its own side, or false if there is none.
func LinkAt(a *ecs.Agent) (nav.PlacedLink, bool) {
	if p := stateOf(a.World()).Passages.Find(a.Entity()); p != nil && p.Phase >= world.AtLink {
		return nav.PlacedLink{From: p.Link.From, To: p.Link.To, Link: nav.Link(p.Link.Link)}, true
	}
	return nav.PlacedLink{}, false
}
