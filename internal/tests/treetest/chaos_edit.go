package treetest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/internal/frame/think"
)

// Delivery is the way in which edits reach a [Chaos]. Its digests do not depend on it, unless hooks meddle.
type Delivery int

// The ways. The zero value means no edits.
const (
	ByReload Delivery = iota + 1
	ByLoad            // of a save, into a new world that has the edited trees
)

// source is what one of the trees is compiled from.
type source struct {
	draft
	shape    Shape
	parallel bool
	mood     int // the default of that variable
	history  []string
}

// String shows the tree, and the latest edits that led to it.
func (s *source) String() string {
	return strings.Join(s.history[max(len(s.history)-3, 0):], "\n") + "\n" + s.root().String()
}

const moods = 3

func moodVar(initial int) bt.Var[int] { return bt.NewVar("mood", initial) }

func (c *Chaos) compile(i int) *bt.Tree {
	from := c.sources[i]
	c.spy.Parallel = from.parallel
	return bt.MustCompile(fmt.Sprint(i), c.spy.Build(from.root()), friend, moodVar(from.mood))
}

// revise may edit trees, several times over.
func (c *Chaos) revise() {
	for odds := 6; c.options.Edits != 0 && c.random.IntN(odds) == 0; odds = 2 {
		i := c.random.IntN(len(c.sources))
		from := c.sources[i]
		before, spies, mood := from.portraits(), spiesIn(from.root()), from.mood
		from.generator.shape = from.shape
		from.history = append(from.history, fmt.Sprintf("%v\nin frame %d:", from.root(), c.spy.Frame))
		for more := true; more; more = from.labelAll && c.random.IntN(2) == 0 {
			kind := from.edit()
			c.Tally[kind]++
			from.history[len(from.history)-1] += " " + kind
		}
		if c.random.IntN(4) == 0 {
			from.mood = c.random.IntN(moods)
		}
		after := from.portraits()
		c.trees[i] = c.compile(i)
		c.publish(c.trees[i], slices.DeleteFunc(spies, func(n *Node) bool { return after[n].spies != nil }))
		unclear := ambiguous(before, after)
		for _, s := range c.subjects {
			if s.tree == from && !s.ownMood && s.mood == mood {
				s.mood = from.mood
			}
			c.checkEdit(s, from, unclear)
		}
	}
}

// publish gives the world an edited tree. A load can halt the leaves that are gone only if some other tree has them.
func (c *Chaos) publish(tree *bt.Tree, gone []*Node) {
	if c.options.Edits == ByLoad {
		c.move(c.shuffle, c.Save(), bt.MustCompile("retired", c.spy.Build(&Node{Type: "Sequence", Children: gone})))
		return
	}
	c.guard(func() {
		if err := c.Reload(tree); err != nil {
			c.t.Fatal(err)
		}
	})
}

// checkEdit holds a subject to the hooks that an edit owes it at once.
func (c *Chaos) checkEdit(s *subject, edited *source, unclear bool) {
	got, exact := c.book(s), !c.options.HooksMeddle && !s.cutShort
	var want []Event
	follow := func(r *Reference, from *source) {
		if r == nil || from != edited || !exact {
			return
		}
		if r.open = r.open || unclear; !r.open {
			want = append(want, r.edit(edited.root(), c.Now())...)
		}
		if exact = !r.open; exact {
			c.Tally["exact edit"]++
		} else {
			c.Tally["open edit"]++
		}
	}
	follow(s.reference, s.tree)
	exact = !c.options.HooksMeddle && !s.cutShort && (exact || s.former != nil)
	follow(s.former, s.formerTree)
	if c.Tally["halt by edit"] += len(want); exact && !slices.Equal(got, want) {
		c.t.Fatalf("agent %d:\n got %v\nwant %v\n%v", s.id, got, want, edited)
	}
}

// rejoin gives a new Brain, after a while, to a subject that its reference no longer follows.
func (c *Chaos) rejoin(s *subject) {
	if s.reference != nil && s.reference.open && !s.changed && c.random.IntN(4) == 0 {
		components.Brain.SetValue(c.Entry(s.entity), c.brainFor(s))
	}
}

func (c *Chaos) checkMood(s *subject) {
	if chunk, row, ok := (*think.World)(c.World).State().Locate(s.entity); ok && s.tree != nil && !s.changed {
		if got := moodVar(0).Get(chunk.State.Agent(row)); got != s.mood {
			c.t.Fatalf("frame %d, agent %d: the variable is %d, want %d", c.spy.Frame, s.id, got, s.mood)
		}
	}
}
