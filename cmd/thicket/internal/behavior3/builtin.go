package behavior3

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/jsontree"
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
	d.typ = "Repeat"
	d.params.Add("times", jsontree.NewInt(d.maxLoop()))
	d.remark("Repeater loops within one tick and goes on after a failure; Repeat runs its child once a tick and fails when it fails " +
		"(put a ForceSuccess around the child to go on)")
}

func repeatUntil(endless, counted string) func(*draft) {
	return func(d *draft) {
		d.typ = endless
		if times := d.maxLoop(); times > 0 {
			d.typ = counted
			d.params.Add("times", jsontree.NewInt(times))
		}
		d.remark("%s loops within one tick; %s runs its child once a tick", d.name, d.typ)
	}
}

// maxLoop returns 0 for no limit.
func (d *draft) maxLoop() int {
	times := math.Ceil(d.number("maxLoop"))
	if times > math.MaxInt32 {
		d.fail(`"maxLoop" is over the limit of %d`, math.MaxInt32)
	} else if times <= 0 {
		d.remark("a maxLoop below 1, or none, means no limit, as in behavior3js; behavior3go refuses it")
	}
	return int(min(max(times, 0), math.MaxInt32))
}

func maxTime(d *draft) {
	const shortest = 1e-6 // a nanosecond: a Timeout of 0 would never tick its child
	d.typ = "Timeout"
	limit := d.number("maxTime")
	d.params.Add("duration", d.duration(max(limit, shortest)))
	d.remark("MaxTime counts wall-clock time and ticks its child once more when it is up; Timeout counts game time and halts the child without that tick")
	if limit <= 0 {
		d.remark("Behavior3 needs a maxTime above 0; this Timeout gives its child one tick")
	}
}

func limiter(d *draft) {
	if d.typ = "Limit"; slices.ContainsFunc(d.unused, keyed("maxLoop")) {
		times := math.Ceil(d.number("maxLoop"))
		d.params.Add("times", jsontree.NewInt(int(min(max(times, 0), math.MaxInt32))))
	}
	d.remark("Limit counts only its child's successes, and keeps the count for good; Limiter counts failures too, and in behavior3js restarts on each entry")
}

func wait(d *draft) {
	d.typ = "Wait"
	d.params.Add("duration", d.duration(d.number("milliseconds")))
	d.remark("Wait counts game time and ends on reaching its duration; Behavior3's counts wall-clock time and ends only after it")
}

// number takes a property that is a number, or a string that holds one. An absent one is 0.
func (d *draft) number(key string) float64 {
	p := d.take(key)
	if p == nil {
		return 0
	}
	n, ok := numberIn(p)
	if !ok {
		d.fail("%q must be a number, not %s", key, p.Describe())
	}
	return n
}

func numberIn(v *jsontree.Value) (float64, bool) {
	n, err := strconv.ParseFloat(strings.TrimSpace(v.Text), 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		return 0, false
	}
	return n, true
}

func (d *draft) duration(milliseconds float64) *jsontree.Value {
	const longest = 1e12 // about 30 years, well inside a time.Duration
	if milliseconds > longest {
		d.fail("%g milliseconds is over the limit of %g", milliseconds, longest)
	}
	return jsontree.NewString(time.Duration(math.Round(min(max(milliseconds, 0), longest) * float64(time.Millisecond))).String())
}
