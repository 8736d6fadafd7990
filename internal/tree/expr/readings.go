package expr

import "github.com/thicket/thicket/internal/base/simd"

// reading is a piece of the text that reads the world: a variable, a field, the time or a distance.
type reading struct {
	term
	start, end int // in characters
}

// noteReading takes a term that began with a name, and the state of the parser at that time.
func (p *parser) noteReading(t term, first token, called bool, earlier, draws int) {
	name := first.text
	if name == "true" || name == "false" || name == "nil" || name == "self" && t.kind == Entity || called && name != "distance" || draws != p.draws {
		return
	}
	p.program.readings = append(p.program.readings[:earlier], reading{t, first.column - 1, p.end})
}

// Reads reports whether the program reads anything of the world.
func (p *Program) Reads() bool { return len(p.readings) > 0 }

// Readings calls visit with each value that a program reads for one row, or nil if it is absent, and the characters of the text
// that read it. It draws no random number, so it changes nothing.
func (m *Machine) Readings(p *Program, row uint8, visit func(start, end int, value any)) {
	var in simd.Set
	in[row>>6] = 1 << (row & 63)
	for _, r := range p.readings {
		values := make([]any, int(row)+1)
		m.Store(&Program{Kind: r.kind, root: r.term}, in, values)
		visit(r.start, r.end, values[row])
	}
}
