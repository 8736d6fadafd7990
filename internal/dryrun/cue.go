package dryrun

import (
	"maps"
	"slices"
	"strconv"

	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/base/printable"
	"github.com/thicket/thicket/internal/base/suggest"
)

const (
	framesKey  = "@frames"
	tpsKey     = "@tps"
	maxFrames  = 1_000_000
	maxSeconds = 1e9
)

// cue is what a script says of one frame.
type cue struct {
	signals []event
	set     *jsontree.Value
	expect  *jsontree.Value
	time    *jsontree.Value // may be nil
}

type event struct {
	name  string
	value *jsontree.Value // may be nil
}

// readCues returns the last frame that has one, or -1. fixed, if not nil, is an entry that gives the script's length.
func (s *script) readCues(fixed *jsontree.Value) (last int) {
	s.cues, last = map[int]*cue{}, -1
	for _, v := range s.Member(s.Root, framesKey, jsontree.Object).Items {
		switch frame, err := strconv.Atoi(v.Key); {
		case err != nil || frame < 0 || frame >= maxFrames:
			s.Fail(v, "a frame is a whole number from 0 to %d, not %q", maxFrames-1, v.Key)
		case fixed != nil && frame >= s.frames:
			s.Fail(v, "frame %d never comes: %q has %s, counted from 0; end entries in * to let them go on", frame, fixed.Key, printable.Count(s.frames, "frame"))
		case s.cues[frame] != nil:
			s.Fail(v, "frame %d is listed twice", frame)
		case s.Expect(v, jsontree.Object, "a frame"):
			s.cues[frame], last = s.readCue(v), max(last, frame)
		}
	}
	return last
}

func (s *script) readCue(v *jsontree.Value) *cue {
	s.Only(v, "signal", "set", "expect", "time", "note")
	c := &cue{set: s.Member(v, "set", jsontree.Object), expect: s.Member(v, "expect", jsontree.Object)}
	c.time = s.number(v, "time", 0, maxSeconds)
	for _, item := range s.Member(v, "signal", jsontree.Array).Items {
		if item.Kind == jsontree.Object {
			for _, carried := range item.Items {
				c.signals = append(c.signals, event{carried.Key, carried})
			}
		} else if s.Expect(item, jsontree.String, "an event") {
			c.signals = append(c.signals, event{name: item.Text})
		}
	}
	s.Only(c.expect, "status", "running", "started", "halted", "signalled", "variables")
	s.Member(c.expect, "variables", jsontree.Object)
	if status := s.Member(c.expect, "status", jsontree.String); status.Kind == jsontree.String && !slices.Contains(statuses, status.Text) {
		s.Fail(status, `"status" must be success, failure or running, not %q`, status.Text)
	}
	for _, key := range []string{"running", "started", "halted", "signalled"} {
		for _, item := range s.Member(c.expect, key, jsontree.Array).Items {
			if s.Expect(item, jsontree.String, "a name") && key != "signalled" && !s.cast.known[item.Text] {
				s.Fail(item, "no node has the name or the type %q%s", item.Text, suggest.Hint(item.Text, slices.Sorted(maps.Keys(s.cast.known))))
			}
		}
	}
	return c
}

var statuses = []string{"success", "failure", "running"}

// number returns nil for a member that is absent or wrong.
func (s *script) number(object *jsontree.Value, key string, least, most float64) *jsontree.Value {
	v := s.Member(object, key, jsontree.Number)
	if v.Kind != jsontree.Number {
		return nil
	}
	if n := numberOf(v); n < least || n > most {
		s.Fail(v, "%q must be from %v to %.0f, not %s", key, least, most, v.Text)
		return nil
	}
	return v
}

func numberOf(v *jsontree.Value) float64 {
	n, _ := strconv.ParseFloat(v.Text, 64) // one that is too large is infinite
	return n
}
