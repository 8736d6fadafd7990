package world

import "github.com/yohamta/donburi"

// ShrinkTimer tells when buffers that were sized for a flood can go. Unlike [Recycle] it waits,
// so a burst that comes every second or so does not allocate them each time.
type ShrinkTimer struct{ peak, calm int }

// ShrinkFrames is how long use must have been low.
const ShrinkFrames = 256

// Due takes how much a frame used, and reports, once, that this has long been far below the peak.
func (e *ShrinkTimer) Due(use int) bool {
	if e.peak <= 1024+4*use {
		e.peak, e.calm = max(e.peak, use), 0
		return false
	}
	if e.calm++; e.calm < ShrinkFrames {
		return false
	}
	*e = ShrinkTimer{peak: use}
	return true
}

// shrinkBuffers follows a scan, after which nothing refers to a removed entity's id.
func (w *World) shrinkBuffers() {
	if w.entityShrink.Due(w.Donburi.Len()) {
		w.Trim()
		w.names.named, w.names.entities = nil, map[string]donburi.Entity{}
	}
	if d := w.dense; d != nil {
		if d.shrink.Due(d.mostStrays) {
			d.relocator = relocator{}
			clear(w.scan.findings)
			for _, s := range d.stores {
				s.spare, s.spares = nil, 0
			}
		}
		d.mostStrays = 0
	}
}
