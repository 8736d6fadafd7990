package treetest

import (
	"strings"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/ecs"
)

func (c *Chaos) onFault(p *ecs.LeafPanic) {
	f, ok := p.Value.(*fault)
	if !ok {
		c.t.Fatalf("frame %d: a fault that is not the spy's: %v", c.spy.Frame, p)
	}
	f.reported++
	named := f.kind == score || strings.Contains(p.Node, f.leaf.Leaf)
	if !named || p.Tree == "" || len(p.Stack) == 0 || f.entity != donburi.Null && p.Entity != f.entity {
		c.t.Fatalf("frame %d: a panic in the %s of %v for %v is reported as %s", c.spy.Frame, f.kind, f.leaf, f.entity, p.Summary())
	}
}

// guard makes a call that may reach leaves. Each command must run once. Each panic must be reported once,
// or else, without a handler, one of them must come out of the call.
func (c *Chaos) guard(call func()) {
	escaped := c.survive(call)
	raised, sent := c.spy.raised, c.spy.sent
	c.spy.raised, c.spy.sent = nil, nil
	if escaped != (len(raised) > 0 && !c.options.Handler) {
		c.t.Fatalf("frame %d: there were %d faults, and whether the call panicked is %v", c.spy.Frame, len(raised), escaped)
	}
	for _, f := range raised {
		if c.Tally["panic in "+string(f.kind)]++; c.options.Handler && f.reported != 1 {
			c.t.Fatalf("frame %d: a panic in the %s of %v was reported %d times", c.spy.Frame, f.kind, f.leaf, f.reported)
		}
	}
	for _, o := range sent {
		if o.runs != 1 {
			c.t.Fatalf("frame %d: a %s of %v ran %d times for its sender", c.spy.Frame, o.kind, o.leaf, o.runs)
		}
	}
}

func (c *Chaos) survive(call func()) (escaped bool) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case *ecs.LeafPanic:
			c.onFault(value)
			escaped = true
		case *fault: // that of a command comes out as it is
			escaped = true
		default:
			panic(value)
		}
	}()
	call()
	return false
}
