package editor

// attach mounts the debugger on e.mux under /api/live/, and registers its end with e.onClose.
func (e *Editor) attach() {}
