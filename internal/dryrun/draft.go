package dryrun

import (
	"encoding/json"
	"fmt"
	"math"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/jsonfile"
	"github.com/thicket/thicket/internal/tree/evidence"
	"github.com/thicket/thicket/internal/tree/expr"
	"github.com/thicket/thicket/internal/world/record"
)

// draft is one try at a test of some ticks. It runs the test as it writes it, to see what must be set.
type draft struct {
	*Run
	Replay
	ticks []tick
	// late takes a variable that changes in a frame to have changed after the tree read it.
	late bool
	// timed sets the clock wherever the game's was not steady.
	timed    bool
	failedIn uint64
	lead     int     // frames that repeat the first tick
	origin   float64 // the game's clock in the test's first frame
	used     string  // the params of the built-in nodes
	cues     *jsontree.Value
}

func (d *draft) write() {
	d.From, d.cues = d.ticks[0].frame, jsontree.NewObject()
	for i := range d.Tree.Len() {
		if node := d.Tree.Node(i); node.BuiltIn() {
			d.used += node.Params()
		}
	}
	entries, tps := d.entries(), d.pace()
	if d.Cause != "" || !d.follow(d.fileOf(entries, tps)) {
		return
	}
	var before Outcome
	for i := 0; i < len(d.ticks); i++ {
		frame, cue := strconv.Itoa(i+d.lead), d.cueFor(i)
		d.script.cues[i+d.lead] = d.script.readCue(cue)
		if node := d.departure(d.Step().Events, d.ticks[i].Events, i == 0); node >= 0 && (i > 0 || d.lead == mostLeadIn) {
			d.fail(node, i)
			return
		} else if node >= 0 {
			d.lead, i = d.lead+1, i-1
			for key, letters := range entries {
				entries[key] = letters[:1] + letters
				d.script.entries[key].Text = entries[key]
			}
		} else if now := d.Outcome(); i == 0 || i == len(d.ticks)-1 || now.Status != before.Status || now.Halted != nil || !slices.Equal(now.Running, before.Running) {
			before = now
			cue.Add("expect", jsontree.NewObject().Add("status", jsontree.NewString(now.Status)).Add("running", listOf(now.Running)).AddFilled("halted", listOf(now.Halted)))
		}
		d.cues.AddFilled(frame, cue)
	}
	d.Text = d.fileOf(entries, tps)
}

func (d *draft) fail(node, at int) {
	d.Node, d.failedIn = node, d.ticks[at].frame
	d.Cause = fmt.Sprintf("%s (frame %d)", d.obstacle(d.Tree.Node(node), d.ticks[:at+1]), d.failedIn)
}

func (d *draft) follow(text string) bool {
	file, err := jsonfile.Open(fstest.MapFS{"test": {Data: []byte(text)}}, "test")
	if err == nil {
		err = d.Follow(file)
	}
	if err != nil {
		d.Cause = "cannot be scripted: " + err.Error()
	}
	return err == nil
}

func (d *draft) fileOf(entries map[string]string, tps float64) string {
	root := jsontree.NewObject()
	for _, p := range d.Parts() {
		if key := d.cast.keyOf(p); root.Get(key) == nil {
			letters := entries[key]
			root.Add(key, jsontree.NewString(strings.TrimRight(letters, letters[len(letters)-1:])+letters[len(letters)-1:]+forEver))
		}
	}
	if tps != DefaultTPS {
		root.Add(tpsKey, literalOf(fmt.Sprint(tps)))
	}
	if len(d.cues.Items) == 0 { // a script needs a frame
		return string(root.Add(framesKey, literalOf(`{"0": {}}`)).Format())
	}
	return string(root.Add(framesKey, d.cues).Format())
}

// pace returns the most usual number of ticks a second.
func (d *draft) pace() float64 {
	var steps []float64
	for i := 1; i < len(d.ticks); i++ {
		steps = append(steps, d.ticks[i].seconds-d.ticks[i-1].seconds)
	}
	if slices.Sort(steps); len(steps) == 0 || steps[len(steps)/2] <= 0 {
		return DefaultTPS
	}
	return min(max(math.Round(1000/steps[len(steps)/2])/1000, MinTPS), MaxTPS)
}

// cueFor makes the run's next frame meet what a tick did.
func (d *draft) cueFor(i int) *jsontree.Value {
	t, cue, set := d.ticks[i], jsontree.NewObject(), jsontree.NewObject()
	due := d.timeOf(d.current.Number + 1).Seconds()
	if i == 0 && !readsNow(d.ticks) {
		d.origin = t.seconds - due
	}
	if d.timed && i > 0 && (t.frame == t.From || t.frame == t.To) || d.current.Number < 0 {
		if seconds := max(t.seconds-d.origin, d.current.Time.Seconds()); math.Abs(seconds-due) > 1e-4 {
			cue.Add("time", literalOf(strconv.FormatFloat(math.Round(seconds*1e6)/1e6, 'f', -1, 64)))
		}
	}
	heard := slices.Clone(t.Heard)
	for _, own := range d.posted {
		if at := slices.Index(heard, own.name); at >= 0 {
			heard = slices.Delete(heard, at, at+1)
		}
	}
	earlier := d.ticks[max(i-1, 0)].Values
	for at, v := range t.Values {
		name := path.Base(v.Path)
		if (d.late || d.writes(t, name)) && at < len(earlier) {
			v = earlier[at]
		}
		if strings.Contains(d.used, name) {
			d.setIfNew(set, v.Path, v.Value)
		}
	}
	for _, read := range t.Read {
		if strings.Contains(d.used, read.Of) {
			d.setReading(set, read)
		}
	}
	return cue.AddFilled("signal", listOf(heard)).AddFilled("set", set)
}

func readsNow(ticks []tick) bool {
	return slices.ContainsFunc(ticks, func(t tick) bool {
		return slices.ContainsFunc(t.Read, func(r evidence.Reading) bool { return r.Of == "now" })
	})
}

// writes reports whether a built-in node sets a variable in a tick.
func (d *draft) writes(t tick, name string) bool {
	return slices.ContainsFunc(t.Events, func(e record.Event) bool {
		node := d.Tree.Node(e.Node())
		var params struct{ Var json.RawMessage }
		return (node.Type() == "SetVar" || node.Type() == "AddVar") && json.Unmarshal([]byte(node.Params()), &params) == nil &&
			strings.Contains(string(params.Var), strconv.Quote(name))
	})
}

var distanceTo = regexp.MustCompile(`^distance\((?:self, *)?(\w+)\)$`)

func (d *draft) setReading(set *jsontree.Value, read evidence.Reading) {
	to := distanceTo.FindStringSubmatch(read.Of)
	ofTarget := strings.HasPrefix(read.Of, "target.") || to != nil && to[1] == "target"
	if _, isVariable := d.stage.variables[read.Of]; isVariable {
		return
	}
	switch distance, err := strconv.ParseFloat(read.Value, 64); {
	case ofTarget && read.Value == "":
		d.setIfNew(set, "target", "")
	case to != nil && err == nil:
		if pointer, _ := d.stage.find(to[1]); !ofTarget && pointer != nil { // a variable, which names its entity
			to[1] = strings.Trim(d.stage.format(pointer), `"`)
		}
		at := d.stage.component(self, expr.Position.Name, expr.Position.Type)
		d.setIfNew(set, to[1]+".Position", fmt.Sprintf(`{"x": %v, "y": %v}`, at.Field(0).Float()+distance, at.Field(1).Float()))
	default:
		d.setIfNew(set, read.Of, read.Value)
	}
}

// setIfNew passes over what a script cannot set. If that matters, the replay departs from the recording.
func (d *draft) setIfNew(set *jsontree.Value, key, text string) {
	nobody := *d.stage.target() == donburi.Null
	pointer, err := d.stage.find(key)
	if err != nil || set.Get(key) != nil {
		return
	}
	nobody = nobody && *d.stage.target() != donburi.Null // naming the target's fields makes one
	kind := reflect.TypeOf(pointer).Elem()
	if text == "none" && expr.KindOf(kind) == expr.Entity {
		text = ""
	}
	for _, v := range []*jsontree.Value{literalOf(text), jsontree.NewString(text), jsontree.NewString(text + "s")} { // expressions read durations as seconds
		if wanted := reflect.New(kind).Interface(); !d.stage.omits(v, pointer) && d.stage.parse(v, wanted) == nil {
			if nobody || d.stage.format(wanted) != d.stage.format(pointer) {
				set.Add(key, v)
				_ = d.stage.parse(v, pointer)
			}
			return
		}
	}
}

func literalOf(text string) *jsontree.Value {
	if f, err := jsontree.Read(strings.NewReader(text)); err == nil {
		return f.Root
	}
	return jsontree.NewString(text)
}

func listOf(names []string) *jsontree.Value {
	var items []*jsontree.Value
	for _, name := range names {
		items = append(items, jsontree.NewString(name))
	}
	return jsontree.NewArray(items...)
}
