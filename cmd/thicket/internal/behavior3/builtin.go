package behavior3

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/base/jsontree"
)

type builtIn struct {
	category bt.Category
	convert  func(*draft)
}

// builtIns is the node types of behavior3js that have a counterpart here.
var builtIns = map[string]builtIn{
	"Sequence":           {bt.Composite, sequence},
	"MemSequence":        {bt.Composite, sequence},
	"Priority":           {bt.Composite, priority("Selector")},
	"MemPriority":        {bt.Composite, priority("MemSelector")},
	"Inverter":           {bt.Decorator, rename("Invert")},
	"Repeater":           {bt.Decorator, repeater},
	"RepeatUntilFailure": {bt.Decorator, repeatUntil("UntilFailure", "Repeat")},
	"RepeatUntilSuccess": {bt.Decorator, repeatUntil("UntilSuccess", "Retry")},
	"MaxTime":            {bt.Decorator, maxTime},
	"Limiter":            {bt.Decorator, limiter},
	"Wait":               {bt.Action, wait},
	"Succeeder":          {bt.Action, rename("Succeed")},
	"Failer":             {bt.Action, rename("Fail")},
	"Error":              {bt.Action, standIn("Fail", "there is no error status, so a Selector above this goes on where Behavior3 would stop")},
	"Runner":             {bt.Action, standIn("Idle", "there is no Runner; the stock leaf Idle also runs for ever")},
}

func rename(ours string) func(*draft) { return func(d *draft) { d.typ = ours } }

func standIn(ours, remark string) func(*draft) {
	return func(d *draft) {
		d.typ = ours
		d.remark("%s", remark)
	}
}

func sequence(d *draft) {
	if d.typ = d.name; len(d.children) == 0 {
		d.typ = "Succeed"
		d.remark("an empty %s succeeds in Behavior3 but would fail here, so it is a Succeed", d.name)
	}
}

func priority(ours string) func(*draft) {
	return func(d *draft) {
		if d.typ = ours; len(d.children) == 0 {
			d.failAtOnce("the " + d.name + " has no children")
		}
	}
}

func (d *draft) failAtOnce(why string) {
	d.typ = "Fail"
	d.remark("%s, so it is a Fail", why)
}

func repeater(d *draft) {
	times, limited := d.maxLoop()
	if limited && times == 0 {
		d.skipRounds("Succeed")
		return
	}
	d.typ = "Repeat"
	d.params.Add("times", jsontree.NewInt(times))
	d.remark("Repeater loops within one tick; Repeat runs its child once a tick")
	if times != 1 {
		d.around = "ForceSuccess"
		d.remark("Repeater goes on after a failure, so its child is in a ForceSuccess, which also hides a failure in the last round")
	}
}

func repeatUntil(endless, counted string) func(*draft) {
	return func(d *draft) {
		switch times, limited := d.maxLoop(); {
		case !limited:
			d.typ = endless
		case times == 0:
			d.skipRounds("Fail") // Behavior3's returns an error
			return
		default:
			d.typ = counted
			d.params.Add("times", jsontree.NewInt(times))
		}
		d.remark("%s loops within one tick; %s runs its child once a tick", d.name, d.typ)
	}
}

func (d *draft) maxLoop() (times int, limited bool) {
	if n, ok := d.number("maxLoop"); ok {
		times, limited = rounds(n)
	}
	if !limited {
		d.remark("a maxLoop that is negative, absent or over %d means no limit, as in behavior3js; behavior3go refuses it", math.MaxInt32)
	}
	return times, limited
}

// rounds returns how often a loop that counts up to n runs.
func rounds(n float64) (times int, limited bool) {
	if n < 0 || n > math.MaxInt32 {
		return 0, false
	}
	return int(math.Ceil(n)), true
}

// skipRounds makes a leaf of a loop that has no rounds, since here 0 times means for ever.
func (d *draft) skipRounds(leaf string) {
	d.typ, d.children = leaf, nil
	d.remark("a loop of 0 rounds never runs its child, so it is a %s", leaf)
}

func maxTime(d *draft) {
	const shortest = 1e-6 // a nanosecond: a Timeout of 0 would never tick its child
	d.typ = "Timeout"
	limit, _ := d.number("maxTime")
	d.params.Add("duration", d.duration(max(limit, shortest)))
	d.remark("MaxTime counts wall-clock time and ticks its child once more when it is up; Timeout counts game time and halts the child without that tick")
	if limit <= 0 {
		d.remark("Behavior3 needs a maxTime above 0; this Timeout gives its child one tick")
	}
}

func limiter(d *draft) {
	d.typ = "Limit"
	if n, ok := d.number("maxLoop"); ok {
		d.params.Add("times", activations(n))
	}
	d.remark("Limit counts only its child's successes, and keeps the count for good; Limiter counts failures too, and in behavior3js restarts on each entry")
}

// activations is the times of a Limit, which has no way to say for ever.
func activations(n float64) *jsontree.Value {
	times, _ := rounds(min(n, math.MaxInt32))
	return jsontree.NewInt(times)
}

func wait(d *draft) {
	milliseconds, _ := d.number("milliseconds")
	d.typ = "Wait"
	d.params.Add("duration", d.duration(milliseconds))
	d.remark("Wait counts game time and ends on reaching its duration; Behavior3's counts wall-clock time and ends only after it")
}

// number takes a property that is a number, or a string that holds one. It reports whether there is such a one.
func (d *draft) number(key string) (n float64, ok bool) {
	if p := d.take(key); p != nil {
		if n, ok = numberIn(p); !ok {
			d.warn("the property %q is %s, not a number, so the node does without it", key, p.Compact())
		}
	}
	return n, ok
}

// numberIn is infinite for a number out of range, as in JavaScript.
func numberIn(v *jsontree.Value) (float64, bool) {
	n, err := strconv.ParseFloat(strings.TrimSpace(v.Text), 64)
	if errors.Is(err, strconv.ErrSyntax) || math.IsNaN(n) {
		return 0, false
	}
	return n, true
}

func (d *draft) duration(milliseconds float64) *jsontree.Value {
	const longest = 1e12 // well inside a time.Duration
	if milliseconds > longest {
		d.remark("%g milliseconds is cut to %g, which is over 30 years", milliseconds, longest)
	}
	return jsontree.NewString(time.Duration(math.Round(min(max(milliseconds, 0), longest) * float64(time.Millisecond))).String())
}
