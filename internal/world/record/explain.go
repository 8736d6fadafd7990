package record

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

var excuses = map[Mode]string{
	Stopped: "had its tree halted", Joined: "has not been ticked while it was recorded", Asleep: "is asleep", Skipped: "was not ticked",
	Treeless: "has no running tree", Gone: "has been removed",
}

// Explain returns [Span.Why] for a frame, as text.
func (t *Timeline) Explain(frame uint64) string {
	at := len(t.Spans) - 1
	for at > 0 && (t.Spans[at].Frame > frame || t.Spans[at].Mode == Changed) {
		at--
	}
	s := &t.Spans[at]
	if s.Frame > frame {
		return fmt.Sprintf("Frame %d is not recorded; the earliest is %d.", frame, s.Frame)
	}
	var out strings.Builder
	fmt.Fprintf(&out, "In frame %d, %s ", frame, cmp.Or(t.Name, "the entity"))
	if s.Mode == Ticked {
		fmt.Fprintf(&out, "ran the tree %s.", s.Tree.Name())
	} else {
		out.WriteString(excuses[s.Mode] + ".")
	}
	for _, before := range slices.Backward(t.Spans[:at]) { // an agent that is not ticked goes on with what it last decided
		if s.Mode != Asleep && s.Mode != Skipped || before.Tree != s.Tree {
			break
		}
		if before.Mode == Ticked {
			fmt.Fprintf(&out, " Its last tick was in frame %d.", before.lastFrame())
			s = &before
		}
	}
	if s.Situation != "" {
		out.WriteString(" " + s.Situation)
	}
	for _, line := range s.Why() {
		fmt.Fprintf(&out, "\n%s%s %s", strings.Repeat("  ", line.Depth), line.Subject, line.Text)
	}
	return out.String()
}
