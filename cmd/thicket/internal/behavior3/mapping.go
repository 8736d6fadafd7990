package behavior3

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/internal/base/jsontree"
	"github.com/thicket/thicket/internal/base/suggest"
)

// Mapping turns a project's own composites and decorators into built-in ones, or a game's. The zero value turns none.
type Mapping struct {
	targets map[string]string
	game    *jsontree.Value // its catalog file, or nil
}

// mappable is the types that a name can be mapped to, with the params that properties can fill.
// Utility is not among them, as no property can be a scoring function.
var mappable = map[string]struct {
	category bt.Category
	params   []string
}{
	"Sequence": {bt.Composite, nil}, "Selector": {bt.Composite, nil},
	"MemSequence": {bt.Composite, nil}, "MemSelector": {bt.Composite, nil},
	"Random": {bt.Composite, nil}, "Parallel": {bt.Composite, []string{"success", "failure"}},
	"Invert": {bt.Decorator, nil}, "ForceSuccess": {bt.Decorator, nil}, "ForceFailure": {bt.Decorator, nil},
	"UntilSuccess": {bt.Decorator, nil}, "UntilFailure": {bt.Decorator, nil},
	"Repeat": {bt.Decorator, []string{"times"}}, "Retry": {bt.Decorator, []string{"times"}},
	"Limit": {bt.Decorator, []string{"times"}}, "If": {bt.Composite, nil},
	"When": {bt.Decorator, []string{"event"}}, "Token": {bt.Decorator, []string{"pool", "count"}},
	"Timeout": {bt.Decorator, []string{"duration"}}, "Cooldown": {bt.Decorator, []string{"duration"}},
}

// ParseMapping reads pairs of the form OLD=NEW. game is a sound catalog file, or nil.
func ParseMapping(pairs []string, game *jsontree.Value) (Mapping, error) {
	m := Mapping{targets: map[string]string{}, game: game}
	for _, pair := range pairs {
		at := strings.LastIndexByte(pair, '=')
		if at < 1 {
			return Mapping{}, fmt.Errorf("--map %q: write OLD=NEW, such as select=Selector", pair)
		}
		old, ours := pair[:at], pair[at+1:]
		if _, ok := mappable[ours]; !ok && m.branch(ours) == nil {
			known := slices.Sorted(maps.Keys(mappable))
			for _, game := range m.branches() {
				known = append(known, game.Get("type").Text)
			}
			return Mapping{}, fmt.Errorf("--map %q: NEW must be one of %s, or a composite or a decorator in the game's --catalog%s", pair, strings.Join(known, ", "), suggest.Hint(ours, known))
		}
		if earlier, ok := m.targets[old]; ok && earlier != ours {
			return Mapping{}, fmt.Errorf("--map %q: %q is already mapped to %s", pair, old, earlier)
		}
		m.targets[old] = ours
	}
	return m, nil
}

// checkUsed catches a misspelt OLD, which would otherwise leave a placeholder behind.
func (m Mapping) checkUsed(p *project) error {
	names := p.names()
	for _, old := range slices.Sorted(maps.Keys(m.targets)) {
		if !names[old] {
			return fmt.Errorf("--map: %s has no node called %q%s", p.name, old, suggest.Hint(old, slices.Sorted(maps.Keys(names))))
		}
	}
	return nil
}

func (d *draft) mapTo(ours string) {
	target := mappable[ours]
	if own := d.walk.ownTypes[d.name]; own != nil && len(d.children) == 0 && (own.category == bt.Action || own.category == bt.Condition) {
		d.fail("--map is for composites and decorators, and this is a leaf")
	}
	if !d.fits(target.category) {
		return
	}
	d.typ = ours
	d.remark("mapped from %q", d.name)
	switch {
	case len(d.children) == 0:
		d.failAtOnce("it has no children")
		return
	case ours == "Random":
		d.remark(`its children are equally likely until you give it "weights"`)
	}
	for _, param := range target.params {
		key := param
		if len(target.params) == 1 && len(d.unused) == 1 {
			key = d.unused[0].Key
		}
		if p := d.take(key); p != nil {
			d.fill(param, p)
		} else if param == "duration" || param == "event" || param == "pool" {
			d.warn("%s needs a property %q, or a single property of any name", ours, param)
		} else {
			d.remark("no property gives %q, so it has its default%s", param, map[string]string{"Repeat": ", for ever", "Retry": ", for ever"}[ours])
		}
	}
}

func (d *draft) fill(param string, p *jsontree.Value) {
	n, isNumber := numberIn(p)
	written, err := time.ParseDuration(p.Text)
	times, limited := rounds(n)
	var value *jsontree.Value
	switch variable := d.walk.tree.variables.byName[strings.Trim(p.Text, "{}")]; {
	case (param == "event" || param == "pool") && p.Text != "":
		value = jsontree.NewString(p.Text)
	case param == "duration" && isNumber:
		value = d.duration(n)
	case param == "duration" && err == nil && written >= 0:
		value = jsontree.NewString(written.String())
	case param == "times" && isNumber && d.typ == "Limit":
		value = activations(n)
	case param == "times" && isNumber && limited && times == 0:
		d.skipRounds(map[string]string{"Repeat": "Succeed", "Retry": "Fail"}[d.typ])
		return
	case param == "times" && isNumber:
		value = jsontree.NewInt(times)
	case param == "times" && variable != nil && variable.typ == "int" && p.Text == "{{"+variable.name+"}}":
		value = jsontree.NewObject().Add("var", jsontree.NewString(variable.name))
	case isNumber && n == math.Floor(n) && n <= math.MaxInt32 && (d.typ != "Parallel" || n <= float64(len(d.children))):
		value = jsontree.NewInt(times)
	default:
		d.warn("the property %q, %s, cannot be the %q of a %s, so the node does without it", p.Key, p.Compact(), param, d.typ)
		return
	}
	d.params.Add(param, value)
	d.remark("the property %q, %s, became %q: %s", p.Key, p.Compact(), param, value.Compact())
}
