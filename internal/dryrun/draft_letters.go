package dryrun

import (
	"cmp"
	"iter"
	"slices"

	"github.com/thicket/thicket/internal/world/record"
)

// entries returns a letter for each part and tick. A part that is not asked in a tick keeps its last.
func (d *draft) entries() map[string]string {
	rows := map[string][]byte{}
	for _, p := range d.Parts() {
		rows[d.cast.keyOf(p)] = make([]byte, len(d.ticks))
	}
	for i, t := range d.ticks {
		players := map[string]int{}
		for node, played := range d.lettersOf(t.Events) {
			if rival, taken := players[played.key]; !taken {
				players[played.key], rows[played.key][i] = node, played.letter
			} else if rows[played.key][i] != played.letter {
				d.clash(i, rival, node)
			}
		}
	}
	entries := map[string]string{}
	for _, p := range d.Parts() {
		row := rows[d.cast.keyOf(p)]
		last := cmp.Or(cmp.Or(row...), d.unasked(p))
		for i := range row {
			last = cmp.Or(row[i], last)
			row[i] = last
		}
		entries[d.cast.keyOf(p)] = string(row)
	}
	return entries
}

func (d *draft) clash(at, rival, node int) {
	if d.Cause == "" {
		d.fail(node, at)
	}
	for _, twin := range []int{rival, node} {
		if rival != node && !d.Tree.Node(twin).BuiltIn() && !slices.Contains(d.Twins, twin) {
			d.Twins = append(d.Twins, twin)
		}
	}
}

type played struct {
	key    string
	letter byte
}

// lettersOf yields what makes each node do as it did. A scoring function is 9 for the child that was chosen, and else 0.
func (d *draft) lettersOf(events []record.Event) iter.Seq2[int, played] {
	return func(yield func(int, played) bool) {
		chosen := map[int]int{} // by node, the place of the first child that it ticked
		for _, e := range events {
			node := d.Tree.Node(e.Node())
			if e.Outcome() == record.Halted {
				continue
			}
			if _, known := chosen[node.Parent()]; !known {
				chosen[node.Parent()] = d.cast.places[e.Node()]
			}
			place, descended := chosen[e.Node()]
			for i, scorer := range scorersOf(node) {
				letter := byte('0')
				if descended && i == place {
					letter = '9'
				}
				if scorer != "" && !yield(e.Node(), played{scorer, letter}) {
					return
				}
			}
			letter := actionLetters[e.Outcome()]
			if descended {
				letter = digits[min(place, len(digits)-1)]
			}
			if !node.BuiltIn() && !yield(e.Node(), played{d.cast.keyOf(Part{Type: node.Type(), Name: node.Name()}), letter}) {
				return
			}
		}
	}
}

// unasked is the letter of a part that the timeline never asks. If a node with a memory had passed it, it is one that passes.
func (d *draft) unasked(p Part) byte {
	for node := p.node; node > 0 && !p.Role.Branches(); node = d.Tree.Node(node).Parent() {
		parent := d.Tree.Node(d.Tree.Node(node).Parent())
		passing := map[string]byte{"MemSequence": 'S', "MemSelector": 'F'}[parent.Type()]
		if passing != 0 && slices.ContainsFunc(d.ticks[0].Events, func(e record.Event) bool {
			return e.Node() > node && d.Tree.Node(e.Node()).Parent() == parent.Index()
		}) {
			return passing
		}
	}
	return p.Usual()
}
