package think

import (
	"cmp"
	"fmt"
	"log/slog"
	"slices"
	"strconv"
	"strings"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/world"
	"github.com/thicket/thicket/internal/world/audit"
)

const (
	// firstAudit is the frame in which mistakes are first looked for. Since that looks at every agent, each wait is
	// then four times as long, up to auditPeriod.
	firstAudit  = 16
	auditPeriod = 16384
	mostLogged  = 1000 // different mistakes, and nodes with faults
)

// journal keeps a world from logging the same thing in every frame.
type journal struct {
	logger   *slog.Logger // or nil
	faults   map[[2]string]int
	mistakes map[string]bool
	audited  uint64 // the frame
	wait     uint64
}

// Logger returns the game's, or else the global one.
func (w *World) Logger() *slog.Logger { return cmp.Or(w.log.logger, slog.Default()) }

// LogValue leaves out what a fault does not have.
func (p *Fault) LogValue() slog.Value {
	attrs := []slog.Attr{slog.String("tree", p.Tree), slog.String("node", p.Node), slog.String("cause", fmt.Sprint(p.Hint, p.Value)), slog.String("stack", string(p.Stack))}
	attrs = slices.DeleteFunc(attrs, func(a slog.Attr) bool { return a.Value.String() == "" })
	if p.Entity != donburi.Null {
		attrs = slices.Insert(attrs, 0, slog.Uint64("entity", uint64(p.Entity.Id())))
	}
	return slog.GroupValue(attrs...)
}

// note logs a node's first fault, its tenth, its hundredth and so on, and each mistake once.
func (j *journal) note(w *world.World, faults []*Fault) {
	if j.faults == nil {
		j.faults, j.mistakes, j.audited, j.wait = map[[2]string]int{}, map[string]bool{}, w.Frame, firstAudit
	}
	for _, p := range faults {
		if len(j.faults) == mostLogged {
			clear(j.faults)
		}
		node := [2]string{p.Tree, p.Node}
		if j.faults[node]++; strings.TrimRight(strconv.Itoa(j.faults[node]), "0") == "1" {
			j.logger.Error("thicket: fault", "fault", p, "frame", w.Frame, "count", j.faults[node])
		}
	}
	if w.Closed || w.Frame < j.audited+j.wait {
		j.audited = min(j.audited, w.Frame) // after a load or a rollback
		return
	}
	j.audited, j.wait = w.Frame, min(4*j.wait, auditPeriod)
	for _, m := range audit.Mistakes(w) {
		if !j.mistakes[m.What] && len(j.mistakes) < mostLogged {
			j.mistakes[m.What] = true
			j.logger.Warn("thicket: mistake", "mistake", m, "frame", w.Frame)
		}
	}
}
