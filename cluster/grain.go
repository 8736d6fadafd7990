package cluster

import (
	"encoding/json"

	"github.com/asynkron/protoactor-go/actor"
	proto "github.com/asynkron/protoactor-go/cluster"
	"google.golang.org/protobuf/types/known/wrapperspb"
)

// grain is a room as Proto.Actor knows it: an actor that it starts on the room's node, and stops when the room is to move.
// It lasts as long as the room's runner.
type grain struct {
	member *member
	runner *runner
}

// Receive is for Proto.Actor.
func (g *grain) Receive(ctx actor.Context) {
	root, self, sender := ctx.ActorSystem().Root, ctx.Self(), ctx.Sender()
	var q request
	if _, leaving := ctx.Message().(*actor.Stopping); leaving && g.runner != nil {
		g.runner.dismiss()
	}
	if !unwrap(ctx.Message(), &q) || sender == nil {
		return
	}
	c := call{q, func(a answer) { root.Send(sender, wrap(a)) }}
	if g.runner != nil && g.runner.stay.Err() != nil {
		c.answer(answer{Outcome: absent, Reason: "the room is moving"})
		return
	}
	switch r := g.member.node.host(proto.GetClusterIdentity(ctx).Identity, g.member.id, c); {
	case r == nil:
		ctx.Poison(self)
	case r != g.runner:
		g.runner = r
		go func() {
			<-r.done
			root.Poison(self)
		}()
	}
}

// Requests and answers travel as JSON in one of protobuf's stock messages, so that versions of a game can be mixed in a deploy.
func wrap[T request | answer](value T) *wrapperspb.BytesValue {
	text, _ := json.Marshal(value)
	return wrapperspb.Bytes(text)
}

func unwrap[T request | answer](message any, into *T) bool {
	wrapped, ok := message.(*wrapperspb.BytesValue)
	return ok && json.Unmarshal(wrapped.Value, into) == nil
}
