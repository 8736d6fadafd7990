package think

import (
	"errors"
	"fmt"
	"io"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/world/saves"
)

func (w *World) Save(out io.Writer, id func(donburi.Entity) (uint64, bool)) error {
	if w.state.Ticking {
		return errors.New("thicket: cannot save from inside a tick")
	}
	if w.state.Closed {
		return errors.New("thicket: cannot save a closed world, whose actions have been halted; save before Close")
	}
	w.state.StartWritten()
	return saves.Write(out, w.state, id)
}

func (w *World) Load(in io.Reader, options saves.Options) (restarted, dropped []string, err error) {
	if w.state.Ticking || w.state.Closed {
		return nil, nil, errors.New("thicket: cannot load inside a tick, or into a closed world")
	}
	l, err := saves.Read(in, w.state, options)
	// The hooks of halted actions must find the resources as they left them, and must not change the loaded ones.
	halts := w.state.Agents > 0
	if err == nil {
		err = l.RestoreResources(halts)
	}
	var met []*Fault
	defer func() { w.Report(met) }()
	if err == nil && halts {
		met = w.haltAll("Load")
		w.state.Closed = false
		err = l.RestoreResources(false)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("thicket: cannot load: %w", err)
	}
	l.RestoreEntities()
	met = append(met, w.Turn("Load", func() { l.RestoreAgents(w.worker(0).dismiss) })...)
	restarted, dropped = l.Report()
	return restarted, dropped, nil
}
