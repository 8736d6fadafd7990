package session_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/demo/internal/session"
	"github.com/thicket/thicket/demo/scenes"
	"github.com/thicket/thicket/internal/tests/long"
)

type object = map[string]any

type nodeType struct {
	Type, Category string
	Needs          []string
	MinChildren    int
	Params         []param
}

type param struct {
	Name, Type, Form   string
	Required, PerChild bool
	Enum               []any
	Params             []param
}

var (
	far = object{"x": 1e308, "y": -1e308}
	// extremes holds values of each type. Those beyond a param's limits get to it through variables.
	extremes = map[string][]any{
		"number":   {0, 1, 1e-300, 180, 1e9, 1e308, -1, -1e308},
		"bool":     {true, false},
		"int":      {0, 1, 1 << 53, -1},
		"duration": {"0s", "1ns", "50ms", "2562047h", "-2562047h"},
		"string":   {"", "noise", "alert"},
		"entity":   {"", "player", "dog", "nobody"},
		"vec2":     {object{}, object{"x": 9, "y": 9}, object{"x": -1e9}, far},
		"[]vec2":   {[]any{}, []any{far, object{}}},
		"[]entity": {[]any{}, []any{"player", "nobody", ""}},
	}
	expressions = map[string][]string{
		"bool": {"target.Health.HP < 1", "distance(target) > 1e308", "0/0 < 1"}, "entity": {"target", "self"},
		"number": {"1/0", "0/0", "random(-1e308, 1e308)"}, "int": {"1e300"}, "duration": {"-1/0", "1e300"}, "vec2": {"target.Position"},
	}
	plainTypes = []string{"number", "int", "duration", "string", "entity", "vec2"}
)

// designer makes tree files from the catalog file, as the editor does.
type designer struct {
	*rand.Rand
	types     []nodeType
	variables object
}

func pick[T any](d *designer, from []T) T { return from[d.IntN(len(from))] }

func (d *designer) variable(name, kind string) object {
	d.variables[name] = object{"type": kind, "default": pick(d, extremes[kind])}
	return object{"var": name}
}

func (d *designer) anyNode() object {
	for {
		if t := pick(d, d.types); t.Category == "condition" || t.Category == "action" {
			return d.node(t)
		}
	}
}

func (d *designer) node(t nodeType) object {
	if t.Type == "Subtree" {
		return object{"type": t.Type, "params": object{"tree": pick(d, []string{"notice", "fight", "search", "soldier-fight"})}}
	}
	node := object{"type": t.Type, "params": d.params(t.Params)}
	if t.Category == "composite" || t.Category == "decorator" {
		children := make([]object, max(t.MinChildren, 1))
		for i := range children {
			children[i] = d.anyNode()
			children[i]["name"] = "alert"
		}
		node["children"] = children
	}
	return node
}

func (d *designer) params(of []param) object {
	params, own := object{}, pick(d, plainTypes)
	for _, p := range of {
		kind := cmp.Or(p.Type, own)
		value := pick(d, extremes[kind])
		switch {
		case !p.Required && d.IntN(4) == 0:
			continue
		case p.Form == "group":
			value = []any{d.params(p.Params)}
		case p.Enum != nil:
			value = pick(d, p.Enum)
		case p.Form == "variable" || p.Form != "literal" && d.IntN(2) == 0:
			value = d.variable(fmt.Sprint("v", len(d.variables)), kind)
		case p.Form != "literal" && expressions[kind] != nil && d.IntN(2) == 0:
			value = object{"expr": pick(d, expressions[kind])}
		}
		if params[p.Name] = value; p.PerChild {
			params[p.Name] = []any{value}
		}
	}
	return params
}

// file returns a tree that loads, and whose root is or uses a type of node.
func (d *designer) file(t *testing.T, of nodeType) string {
	var err error
	for range 200 {
		d.variables = object{}
		d.variable(pick(d, []string{"mood", "damage", "left", "beat"}), pick(d, plainTypes)) // the game sets or reads these
		root := d.node(of)
		if of.Category == "score" {
			root = object{"type": "Utility", "params": object{"scores": []any{root}}, "children": []any{object{"type": "Idle"}}}
		}
		text, _ := json.Marshal(object{"format": 1, "variables": d.variables, "root": root})
		files := fstest.MapFS{"t.json": {Data: text}}
		for _, name := range []string{"notice.json", "fight.json", "search.json", "soldier-fight.json"} {
			file, _ := scenes.Files().Open(name)
			data, _ := io.ReadAll(file)
			files[name] = &fstest.MapFile{Data: data}
		}
		if _, err = catalog.Load(files, "t.json"); err == nil {
			return string(text)
		}
	}
	t.Fatalf("no tree with %s loads: %v", of.Type, err)
	return ""
}

var catalog = scenes.Catalog()

// save writes a tree file, and returns what the screen then shows.
func (s sitting) save(dir, name, text string) (problems, notices string) {
	s.t.Helper()
	must(s.t, os.WriteFile(filepath.Join(dir, name+".json"), []byte(text), 0o644))
	s.Refresh()
	return strings.Join(s.Reload(), "\n"), s.notices()
}

// agentsOf returns the entities that run a tree.
func (s sitting) agentsOf(tree string) []*donburi.Entry {
	brains := donburi.NewQuery(filter.Contains(components.Brain)) // Brain.Iter would race with parallel tests
	return slices.DeleteFunc(slices.Collect(brains.Iter(s.Scene.World)), func(e *donburi.Entry) bool {
		return components.Brain.Get(e).Tree().Name() != tree
	})
}

var refusal = regexp.MustCompile(`^tree "\w+": node \S.* needs the component (\w+), which entity \d+ lacks$`)

func TestTheDemoSurvivesAnyTree(t *testing.T) {
	var described struct{ Nodes []nodeType }
	file, err := catalog.File()
	must(t, err)
	must(t, json.Unmarshal(file, &described))
	for i, c := range []struct{ scene, tree string }{
		{"stealth", "dog"}, {"stealth", "sentry"}, {"stealth", "patroller"}, {"guard", "guard"}, {"crowd", "intruder"}, {"battle", "soldier"},
	} {
		t.Run(c.tree, func(t *testing.T) {
			t.Parallel()
			dir, log := t.TempDir(), &strings.Builder{}
			s := open(t, session.Options{First: c.scene, Scene: scenes.Options{Agents: 12, Dense: i%2 == 0}, Trees: dir, Log: log})
			d := &designer{Rand: rand.New(rand.NewPCG(1, uint64(i))), types: described.Nodes}
			original, err := os.ReadFile(filepath.Join(dir, c.tree+".json"))
			must(t, err)
			// In a quick run the six trees share the node types out, so that each is still tried once.
			for k := long.Size(0, i); k < len(described.Nodes); k += long.Size(1, 6) {
				nodeType := described.Nodes[k]
				s.save(dir, c.tree, string(original))
				s.Start(c.scene)
				s.run(2)
				s.survive(dir, c.tree, d.file(t, nodeType), nodeType.Needs, log)
			}
		})
	}
}

func (s sitting) survive(dir, tree, text string, needs []string, log *strings.Builder) {
	agent := s.agentsOf(tree)[0]
	has := func(name string) bool {
		return slices.ContainsFunc(agent.Archetype().ComponentTypes(), func(c donburi.IComponentType) bool { return c.Name() == name })
	}
	before := s.Scene.Hash()
	problems, notices := s.save(dir, tree, text)
	if named := refusal.FindStringSubmatch(problems); named != nil {
		if has(named[1]) || strings.Contains(notices, "Reloaded") || s.Scene.Hash() != before {
			s.t.Fatalf("%s\nwas refused wrongly, or not cleanly: %s\n%s", text, problems, notices)
		}
	} else if slices.ContainsFunc(needs, func(need string) bool { return !has(need) }) || !strings.Contains(notices, "Reloaded "+tree) {
		s.t.Fatalf("%s\nneeds %v, and gave %q and %q", text, needs, problems, notices)
	}
	s.run(20)
	if err := s.Scene.Save(io.Discard); err != nil || log.Len() > 0 {
		s.t.Errorf("%s\nsaving: %v; faults: %.300s", text, err, log)
	}
	if !s.Start(s.Scene.Name) { // with the file, even if it was refused
		s.t.Fatalf("%s\ndoes not start: %s", text, s.notices())
	}
	if s.run(5); problems == "" && log.Len() > 0 {
		s.t.Errorf("%s\nfaults after a restart: %.300s", text, log)
	}
	log.Reset()
}

func TestExtremeNumbersLeaveAGameThatSaves(t *testing.T) {
	const approach = `{"type": "MoveTo", "params": {"entity": "player", "stop": 1}}`
	for _, c := range []struct{ scene, tree, root string }{
		{"stealth", "sentry", `{"type": "Sequence", "children": [` + approach + `, {"type": "Attack", "params": {"interval": 0, "damage": {"var": "n"}}}]}`},
		{"stealth", "dog", `{"type": "LickWounds", "params": {"rate": {"var": "n"}}}`},
		{"stealth", "patroller", `{"type": "Shout", "params": {"range": {"var": "n"}}}`},
		{"battle", "soldier", `{"type": "Heal", "params": {"rate": {"var": "n"}}}`},
		{"battle", "soldier", `{"type": "Selector", "children": [{"type": "Sequence", "children": [{"type": "HasTarget"},
			{"type": "Attack", "params": {"interval": 0, "damage": {"var": "n"}}}]}, {"type": "MoveTo"}]}`},
	} {
		for _, number := range []string{`"var": "n"`, `"expr": "0/0"`, `"expr": "1/0"`, `"expr": "-1/0"`} {
			dir, root := t.TempDir(), strings.ReplaceAll(c.root, `"var": "n"`, number)
			s := open(t, session.Options{First: c.scene, Scene: scenes.Options{Agents: 4}, Trees: dir})
			problems, _ := s.save(dir, c.tree, `{"format": 1, "variables": {"n": {"type": "number", "default": -1e308}}, "root": `+root+`}`)
			s.run(900)
			if err := s.Scene.Save(io.Discard); err != nil || problems != "" {
				t.Errorf("%s: %v %s", root, err, problems)
			}
		}
	}
}

func TestAFaultIsShownForAWhileAndLoggedOnce(t *testing.T) {
	dir, log := t.TempDir(), &strings.Builder{}
	s := open(t, session.Options{First: "guard", Trees: dir, Log: log})
	const tree = `{"format": 1, "root": {"type": "MemSelector", "children": [{"type": "Investigate"}, {"type": "Wait", "params": {"duration": "6s"}}]}}`
	if problems, _ := s.save(dir, "guard", tree); !strings.Contains(problems, "Investigate[0] needs the component Memory") {
		t.Fatalf("the screen shows %q", problems)
	}
	s.guardsDo("Idle")
	s.Start("guard") // which has no old tree to keep
	s.said("Investigate[0] needs the component Memory")
	for _, c := range []struct {
		frames int
		shown  bool
	}{{2, true}, {320, false}, {60, true}} {
		if s.run(c.frames); strings.Contains(s.Fault(), "Memory") != c.shown {
			t.Errorf("in frame %d the fault on screen is %q", s.Scene.Frames, s.Fault())
		}
	}
	if times := strings.Count(log.String(), "thicket: "); times != 1 {
		t.Errorf("the fault was logged %d times", times)
	}
	if s.save(dir, "guard", `{"format": 1, "root": {"type": "Idle"}}`); s.Fault() != "" {
		t.Errorf("after mending: %s", s.Fault())
	}
}

func TestTheScenesHaveNoMistakes(t *testing.T) {
	for _, name := range scenes.Names() {
		s := open(t, session.Options{First: name, Scene: scenes.Options{Agents: 200}})
		s.run(300) // until blows fall
		if notices, mistakes := s.notices(), s.Scene.Systems.Mistakes(); notices != "" || mistakes != nil {
			t.Errorf("%s: %q at the start, and then %q", name, notices, mistakes)
		}
	}
}
