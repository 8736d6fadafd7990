package codec

import "slices"

// Raw is a value whose type the reader does not know. Bytes is what a [Writer] wrote for it.
type Raw struct{ Bytes string }

// Raw reads past a list of one. It returns nil if the value holds entities, whose numbers mean nothing outside this save.
func (r *Reader) Raw() *Raw {
	start := *r
	bytes := start.Bytes
	if r.Skip(1); r.Err != nil || start.shape(0).holdsEntities() {
		return nil
	}
	return &Raw{string(bytes[:len(bytes)-len(r.Bytes)])}
}

// Decode reads the value into what pointer points to, and reports whether it fitted.
func (raw *Raw) Decode(pointer any) bool { return (&Reader{Bytes: []byte(raw.Bytes)}).Value(pointer) }

func (s *shape) holdsEntities() bool {
	return s.kind == entityKind || slices.ContainsFunc(s.parts, (*shape).holdsEntities)
}
