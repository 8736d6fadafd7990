package world

import "github.com/yohamta/donburi"

// Ebb tells when buffers that were sized for a flood can go. Unlike [Recycle] it waits,
// so a burst that comes every second or so does not allocate them each time.
type Ebb struct{ peak, calm int }

// EbbFrames is how long use must have been low.
const EbbFrames = 256

// Out takes how much a frame used, and reports, once, that this has long been far below the peak.
func (e *Ebb) Out(use int) bool {
	if e.peak <= 1024+4*use {
		e.peak, e.calm = max(e.peak, use), 0
		return false
	}
	if e.calm++; e.calm < EbbFrames {
		return false
	}
	*e = Ebb{peak: use}
	return true
}

// tidy follows a survey, after which nothing refers to a removed entity's id.
func (w *World) tidy() {
	if w.entityEbb.Out(w.Donburi.Len()) {
		w.Trim()
		w.names.named, w.names.entities = nil, map[string]donburi.Entity{}
	}
	if d := w.dense; d != nil {
		if d.ebb.Out(d.mostStrays) {
			d.mover = mover{}
			clear(w.survey.findings)
			for _, s := range d.stores {
				s.spare, s.spares = nil, 0
			}
		}
		d.mostStrays = 0
	}
}
