package bt

import "github.com/thicket/thicket/internal/backstage"

// What Thicket's own hosts need beyond the public API. Package internal/host has the other end.
func init() {
	backstage.Lend("Agents", func(b *Batch) Mask { return b.agents })
	backstage.Lend("Abort", (*Batch).abort)
	backstage.Lend("Results", func(b *Batch) *[ChunkSize]byte { return (*[ChunkSize]byte)(&b.results) })
	backstage.Lend("Resumed", (*Batch).resumes)
	backstage.Lend("Edited", (*Batch).edited)
	backstage.Lend("Node", (*Batch).info)

	backstage.Lend("Free", func(c *Chunk) Mask { return c.free })
	backstage.Lend("Result", (*Chunk).result)
	backstage.Lend("AsleepAt", (*Chunk).asleepAt)
	backstage.Lend("Swap", (*Chunk).swap)
	backstage.Lend("SignalWith", (*Chunk).signalWith)
	backstage.Lend("Notify", (*Chunk).notify)
	backstage.Lend("EachCarried", (*Chunk).eachCarried)
	backstage.Lend("AddCarried", (*Chunk).addCarried)
	backstage.Lend("AppendState", (*Chunk).appendState)
	backstage.Lend("EachColumn", (*Chunk).eachColumn)
	backstage.Lend("Muster", (*Board).muster)

	backstage.Lend("HasTokens", func(c *Chunk) bool { return len(c.program.tokens) > 0 })
	backstage.Lend("Holders", (*Chunk).holders)
	backstage.Lend("NewDealer", func() any { return new(dealer) })

	backstage.Lend("Migrate", func(from, to *Tree) any { return migration{from, to} })
	backstage.Lend("OnRequest", func(t *Tree) bool { return t.program.onRequest })
	backstage.Lend("Pinned", func(t *Tree) bool { return t.program.pinned })
	backstage.Lend("Concurrent", concurrent)
	backstage.Lend("Fail", (*Batch).fail)
	backstage.Lend("NewDraft", func(t *Tree, b *Board) any {
		if d := newDraft(t, b); d != nil {
			return d
		}
		return nil
	})
	backstage.Lend("Follow", func(find func(writing bool) *Agent) *Agent { return &Agent{find: find} })
	backstage.Lend("SettleBoard", (*Board).settle)
	backstage.Lend("ForgetDrafts", func(b *Board) { b.drafts = nil })
	backstage.Lend("Latest", (*Tree).latest)
	backstage.Lend("Outline", func(t *Tree) string { return t.program.described().text() })
	backstage.Lend("Former", (*Tree).former)

	backstage.Lend("Needs", NodeInfo.needs)
	backstage.Lend("NewComponent", newComponent)
	backstage.Lend("Components", (*Catalog).components)
	backstage.Lend("WithStandIns", (*Catalog).withStandIns)
}
