// Package handle lets a Brain carry the mark of having started without showing it to users.
package handle

// Holder is embedded in a Brain.
type Holder struct{ mark uint32 }

func (h *Holder) holder() *Holder { return h }

// Of returns the mark held by a value that embeds a Holder. It is 0 until the agent starts.
func Of(embedder interface{ holder() *Holder }) *uint32 { return &embedder.holder().mark }
