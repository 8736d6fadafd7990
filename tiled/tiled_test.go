package tiled_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	tmx "github.com/lafriks/go-tiled"
	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/components"
	"github.com/thicket/thicket/ecs"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/ecs/nav"
	"github.com/thicket/thicket/systems"
	"github.com/thicket/thicket/tiled"
)

type vec = components.Vec2

// Tile 1 is plain, 2 is solid, 3 has a shape in its top right quarter, 4 costs 5, 5 is not walkable, and 6 is an orc.
const tileset = `<tileset name="t" tilewidth="16" tileheight="16" tilecount="8" columns="8">
 <tile id="1"><properties><property name="Solid" type="bool" value="true"/></properties></tile>
 <tile id="2"><objectgroup><object id="1" x="8" y="0" width="8" height="8"/></objectgroup></tile>
 <tile id="3"><properties><property name="cost" type="int" value="5"/></properties></tile>
 <tile id="4"><properties><property name="walkable" type="bool" value="false"/></properties></tile>
 <tile id="5" type="orc"><properties><property name="tree" value="guard"/><property name="mood" value="grim"/></properties></tile>
</tileset>`

var files = fstest.MapFS{
	"t.tsx":    {Data: []byte(tileset)},
	"tall.tsx": {Data: []byte(`<tileset name="tall" tilewidth="16" tileheight="32"><tileoffset x="16" y="0"/><tile id="0"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile></tileset>`)},
	"parts/orc.tx": {Data: []byte(`<template><tileset firstgid="40" source="../t.tsx"/>
		<object name="orc" gid="45" width="32" height="16"><properties><property name="pause" type="float" value="0.5"/><property name="foe" type="object" value="0"/></properties></object></template>`)},
	"parts/crate.tx": {Data: []byte(`<template><object type="wall" width="32" height="16"/></template>`)},
	"guard.json": {Data: []byte(`{"format": 1, "variables": {"route": {"type": "[]vec2"}, "pause": {"type": "duration"}, "foe": {"type": "entity"},
		"mood": {"type": "string"}, "home": {"type": "vec2"}, "lives": {"type": "int"}, "alarms": {"type": "int", "scope": "world"}},
		"root": {"type": "MoveTo", "params": {"entity": {"var": "foe"}}}}`)},
}

func findTree(name string) (*bt.Tree, error) { return leaves.Catalog().Load(files, name+".json") }

// read takes the layers of a map of 4 by 3 tiles.
func read(t *testing.T, layers string, options tiled.Options, edits ...string) (*tiled.Level, error) {
	t.Helper()
	text := `<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">
		<tileset firstgid="1" source="t.tsx"/><tileset firstgid="9" source="tall.tsx"/>` + layers + `</map>`
	m, err := tmx.LoadReader(".", strings.NewReader(strings.NewReplacer(edits...).Replace(text)), tmx.WithFileSystem(files))
	if err != nil {
		t.Fatal(err)
	}
	options.Tree = findTree
	return tiled.Read(m, options)
}

func tiles(attributes, digits string, inside ...string) string {
	return fmt.Sprintf(`<layer %s>%s<data encoding="csv">%s</data></layer>`, attributes, strings.Join(inside, ""), strings.Join(strings.Split(strings.ReplaceAll(digits, " ", ""), ""), ","))
}

func objects(name, inside string) string {
	return fmt.Sprintf(`<objectgroup name=%q>%s</objectgroup>`, name, inside)
}

func property(name, sort, value string) string {
	return fmt.Sprintf(`<properties><property name=%q type=%q value=%q/></properties>`, name, sort, value)
}

func picture(l *tiled.Level) string {
	var rows []string
	width, height := l.Grid.Size()
	for y := range height {
		row := ""
		for x := range width {
			if l.Grid.Blocked(x, y) {
				row += "#"
			} else {
				row += strings.Replace(fmt.Sprint(l.Grid.Cost(x, y)), "1", ".", 1)
			}
		}
		rows = append(rows, row)
	}
	return strings.Join(rows, " ")
}

func TestWallsAndCosts(t *testing.T) {
	ground := tiles(`name="ground"`, "2135 1141 1111")
	for name, c := range map[string]struct {
		layers  string
		options tiled.Options
		want    string
	}{
		"usual marks":       {ground, tiled.Options{}, "#.#. ..5. ...."},
		"only shapes":       {ground, tiled.Options{WallShapes: true}, "..#. ..5. ...."},
		"a value":           {ground, tiled.Options{WallProperty: "walkable=false", CostProperty: "toll"}, "...# .... ...."},
		"a hidden layer":    {tiles(`name=" Collisions" visible="0"`, "0000 0110 0000"), tiled.Options{}, ".... .##. ...."},
		"a layer's class":   {tiles(`name="a" class="rock"`, "1000 0000 0000"), tiled.Options{WallLayers: []string{"Rock"}}, "#... .... ...."},
		"a layer's mark":    {tiles(`name="a"`, "1000 0000 0000", property("collides", "bool", "true")), tiled.Options{}, "#... .... ...."},
		"offsets in groups": {`<group name="g" offsetx="16"><group offsety="32">` + tiles(`offsety="-16"`, "1001 0000 0000") + `</group></group>`, tiled.Options{WallLayers: []string{"g"}}, ".... .#.. ...."},
		"a tall tile":       {tiles("", "0000 0000 9000"), tiled.Options{}, ".... .#.. ...."},
		"costs in order": {tiles("", "1110 0000 0002", property("cost", "", "3")) + tiles("", "0400 0000 0000") +
			objects("o", `<object x="32" y="0" width="16" height="32">`+property("cost", "float", "7")+`</object><object gid="1" x="0" y="48">`+property("cost", "", "3 gold")+`</object>`),
			tiled.Options{}, "357. ..7. ...#"},
		"a sloppy rectangle": {objects("walls", `<object x="15.2" y="14.6" width="33.9" height="18"/><object x="3" y="3"><point/></object>`), tiled.Options{}, ".... .##. ...."},
		"a thin fence":       {objects("walls", `<object x="16" y="0" width="1" height="32"/>`), tiled.Options{}, ".#.. .#.. ...."},
		"a line on an edge":  {objects("walls", `<object x="0" y="16"><polyline points="0,0 32,0"/></object>`), tiled.Options{}, ".... ##.. ...."},
		"a line's far edges": {objects("walls", `<object x="0" y="0"><polyline points="0,0 0,32 48,32 48,0"/></object>`), tiled.Options{}, "#..# #..# ###."},
		"crates":             {objects("o", `<object gid="3" x="16" y="16"/><object x="0" y="0" width="16" height="16">`+property("cost", "int", "100")+`</object><object>`+property("tree", "bool", "true")+`</object>`), tiled.Options{WallShapes: true}, ".#.. .... ...."},
		"a turned rectangle": {objects("walls", `<object x="32" y="0" width="48" height="16" rotation="90"/>`), tiled.Options{}, ".#.. .#.. .#.."},
		"a triangle":         {objects("walls", `<object x="0" y="0"><polygon points="0,0 48,0 0,48"/></object>`), tiled.Options{}, "###. ##.. #..."},
		"a vast ellipse":     {objects("walls", `<object x="-1e9" y="-1e9" width="2e9" height="2e9"><ellipse/></object>`), tiled.Options{}, "#### #### ####"},
		"a template":         {`<group>` + objects("o", `<object template="parts/crate.tx" x="16" y="32"/>`) + `</group>`, tiled.Options{}, ".... .... .##."},
		"tile objects":       {objects("o", `<object gid="2" x="0" y="16"/><object gid="3" x="16" y="16"/>`) + objects("walls", `<object gid="3" x="32" y="48" width="32" height="32"/><object gid="6" x="0" y="48"/>`), tiled.Options{}, "#... ...# ...."},
		"another alignment":  {objects("walls", `<object gid="1" x="24" y="24" width="16" height="16"/>`), tiled.Options{ObjectAlignment: "center"}, ".... .#.. ...."},
		"an open field":      {"", tiled.Options{Open: true}, ".... .... ...."},
	} {
		if level, err := read(t, c.layers, c.options); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := picture(level); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestShapesFlipWithTheirTiles(t *testing.T) {
	const horizontal, vertical, diagonal = 1 << 31, 1 << 30, 1 << 29
	for flips, want := range map[uint32]string{
		0: ".# ..", horizontal: "#. ..", vertical: ".. .#", diagonal: ".. #.", diagonal | horizontal: ".. .#", diagonal | vertical: "#. ..",
	} {
		level, err := read(t, fmt.Sprintf(`<layer><data encoding="csv">%d</data></layer>`, flips+3), tiled.Options{CellSize: 8}, `width="4" height="3"`, `width="1" height="1"`)
		if err != nil || picture(level) != want {
			t.Errorf("flips %x: got %v and %s, want %s", flips, err, picture(level), want)
		}
	}
}

func TestOblongTilesAreCutIntoSquares(t *testing.T) {
	level, err := read(t, tiles(`name="walls"`, "0100 0000 0000"), tiled.Options{}, `tilewidth="16"`, `tilewidth="32"`)
	if err != nil || picture(level) != "..##.... ........ ........" {
		t.Error(err, picture(level))
	}
}

func TestNobodySeesOrWalksThroughALine(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		a, b := 16+32*random.Float64(), 16+32*random.Float64()
		if random.IntN(4) == 0 {
			a, b = math.Round(a/16)*16, math.Round(b/16)*16
		}
		level, err := read(t, objects("walls", fmt.Sprintf(`<object x="0" y="0"><polyline points="%v,0 %v,48"/></object>`, a, b)), tiled.Options{CellSize: 4})
		if err != nil {
			t.Fatal(err)
		}
		if _, ok := level.Grid.Reach(vec{X: 2, Y: 2}, vec{X: 62, Y: 2}, 0, 0); ok || level.Grid.Sees(vec{X: 2, Y: 48 * random.Float64()}, vec{X: 62, Y: 24}) {
			t.Fatalf("from %v to %v there is a gap: %s", a, b, picture(level))
		}
	}
}

func TestAgentsTakeTheirTemplatesTilesAndReferences(t *testing.T) {
	level, err := read(t, `<group offsetx="2">`+objects("cast", `
		<object id="1" template="parts/orc.tx" x="0" y="32"><properties>
			<property name="Route" type="object" value="3"/><property name="foe" type="object" value="4"/><property name="home" type="object" value="4"/>
			<property name="lives" type="int" value="3"/><property name="speed" type="int" value="40"/>
		</properties></object>
		<object id="2" template="parts/orc.tx" x="0" y="48" width="8"><properties><property name="pause" value="2s"/><property name="mood" value="7"/></properties></object>
		<object id="3" x="10" y="10"><polyline points="0,0 10,0 10,5"/></object>
		<object id="4" x="50" y="8"><point/></object>
		<object id="5" name="dog" x="1" y="1"><properties><property name="tree" type="file" value="../trees/guard.json"/></properties><polygon points="0,0 4,0 4,4"/></object>
		<object id="6" x="1" y="1"/><object id="7" name="player" x="9" y="9"/>`)+`</group>`, tiled.Options{Open: true})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range map[int]struct {
		name, class string
		at          vec
		values      map[string]any
	}{
		0: {"orc", "orc", vec{X: 18, Y: 24}, map[string]any{"route": []vec{{X: 12, Y: 10}, {X: 22, Y: 10}, {X: 22, Y: 15}, {X: 22, Y: 10}},
			"foe": ecs.Ref{Name: "#4"}, "home": vec{X: 52, Y: 8}, "lives": 3, "pause": time.Second / 2, "mood": "grim"}},
		1: {"orc#2", "orc", vec{X: 6, Y: 40}, map[string]any{"pause": 2 * time.Second, "mood": "7"}},
		4: {"dog", "", vec{X: 3, Y: 1}, map[string]any{"route": []vec{{X: 3, Y: 1}, {X: 7, Y: 1}, {X: 7, Y: 5}}}},
	} {
		o, values := level.Objects[i], map[string]any{}
		for name, pointer := range o.Tree.Overrides() {
			values[name] = reflect.ValueOf(pointer).Elem().Interface()
		}
		if o.Name != want.name || o.Class != want.class || o.Position != want.at || !reflect.DeepEqual(values, want.values) || o.Tree.Base() != level.Objects[0].Tree.Base() {
			t.Errorf("object %d is %+v, with %v", i, o, values)
		}
	}

	world, o := donburi.NewWorld(), level.Objects[0]
	ai := systems.New(world, systems.Options{Terrain: nav.Terrain{Walls: level.Grid, Paths: level.Grid}})
	orc := world.Entry(world.Create(components.Agent(components.Name)...))
	components.Brain.SetValue(orc, components.NewBrain(o.Tree))
	components.Name.SetValue(orc, o.Name)
	components.Position.SetValue(orc, o.Position)
	components.Mover.Get(orc).Speed = o.Number("speed")
	ai.AddPlace("player", vec{})
	level.AddPlaces(ai.World)
	if ai.Step(time.Second); components.Position.GetValue(orc).Distance(vec{X: 52, Y: 8}) > 0.01 || world.Len() != 4 {
		t.Errorf("the orc is at %v, among %d entities", components.Position.GetValue(orc), world.Len())
	}
}

func TestMistakesAreNamed(t *testing.T) {
	agent := func(name, sort, value string) string {
		return objects("o", `<object id="1" name="Bob" gid="6">`+property(name, sort, value)+`</object><object id="2"/>`)
	}
	open := tiled.Options{Open: true}
	for _, c := range []struct {
		layers  string
		options tiled.Options
		edits   []string
		want    []string
	}{
		{tiles(`name="Mauern"`, "5511 1111 1111") + objects("Dinge", `<object type="tree"/>`), tiled.Options{}, nil,
			[]string{"found no wall", `tile layers, for WallLayers: "Mauern"`, `object layers, for WallLayers: "Dinge"`, `tiles, for WallProperty: "walkable=false"`, `classes, for WallProperty: "tree"`}},
		{tiles(`name="walls"`, "3000 0000 0000"), tiled.Options{WallLayers: []string{"walls", "trees"}}, nil, []string{`"trees", but the map has no such layer`, "for WallShapes"}},
		{"", open, []string{"orthogonal", "isometric"}, []string{"is isometric, with 4 by 3 tiles"}},
		{"", open, []string{`tilewidth="16"`, `tilewidth="17"`}, []string{"17 by 16", "pass a CellSize"}},
		{"", open, []string{`width="4"`, `width="2000000000"`}, []string{"pass a CellSize over 16"}},
		{"", open, []string{`width="4"`, ""}, []string{"0 by 3 tiles"}},
		{"", tiled.Options{CellSize: math.NaN()}, nil, []string{"CellSize is NaN"}},
		{"", tiled.Options{ObjectAlignment: "middle"}, nil, []string{`"center"`}},
		{tiles(`name="road"`, "0000 0000 0000", property("cost", "", "0,5")), open, nil, []string{`layer "road": its cost is "0,5"`}},
		{agent("tree", "", "gaurd"), open, nil, []string{`object "Bob", with the tree "gaurd"`}},
		{agent("lives", "float", "1.5"), open, nil, []string{`property "lives"`}},
		{agent("lives", "object", "2"), open, nil, []string{"the variable is a int"}},
		{agent("foe", "object", "9"), open, nil, []string{"object 9, which the map does not have"}},
		{agent("alarms", "int", "1"), open, nil, []string{"is shared"}},
		{`<group>` + objects("o", `<object template="lost.tx"/>`) + `</group>`, open, nil, []string{"lost.tx"}},
	} {
		_, err := read(t, c.layers, c.options, c.edits...)
		for _, want := range c.want {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q in it", err, want)
			}
		}
	}
	if _, err := tiled.Read(nil, open); err == nil {
		t.Error("a nil map is read")
	}
}

func TestLinks(t *testing.T) {
	walls := tiles(`name="walls"`, "0100 0100 0100")
	more := `<properties><property name="kind" value="drop"/><property name="One-Way" type="bool" value="true"/><property name="cost" type="int" value="3"/><property name="needs" type="int" value="6"/></properties>`
	for object, want := range map[string]nav.PlacedLink{
		`<object id="1" type="Link" x="8" y="8">` + more + `<polyline points="0,0 16,30 40,0"/></object>`:                                             {From: vec{X: 8, Y: 8}, To: vec{X: 48, Y: 8}, Link: nav.Link{Kind: "drop", OneWay: true, Cost: 3, Needs: 6}},
		`<object id="1" type="link" x="8" y="8">` + property("to", "object", "2") + `<point/></object><object id="2" x="60" y="40"><point/></object>`: {From: vec{X: 8, Y: 8}, To: vec{X: 60, Y: 40}},
		`<object id="1" type="link" x="16" y="16" width="16" height="16">` + property("kind", "string", "door") + `</object>`:                         {From: vec{X: 8, Y: 24}, To: vec{X: 40, Y: 24}, Link: nav.Link{Kind: "door"}},
	} {
		level, err := read(t, walls+objects("things", object), tiled.Options{})
		if err != nil || len(level.Grid.Links()) != 1 || level.Grid.Links()[0] != want || level.Grid.Cost(0, 0) != 1 {
			t.Errorf("%s gives %v, want %v", object, err, want)
		}
	}
	for object, want := range map[string]string{
		`<object id="7" type="link" x="8" y="8"><polyline points="0,0 16,0"/></object>`:               `object 7 on layer "things": nav: cannot link`,
		`<object id="7" type="link" x="8" y="8"><point/></object>`:                                    "it has no far end",
		`<object id="7" type="link" x="8" y="8">` + property("to", "object", "9") + `</object>`:       "no such object",
		`<object id="7" type="link" x="24" y="8">` + property("needs", "string", "red") + `</object>`: `its needs is "red"`,
	} {
		if _, err := read(t, walls+objects("things", object), tiled.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", object, err, want)
		}
	}
}

func TestSideViews(t *testing.T) {
	layers := tiles(`name="walls"`, "0000 0000 1111") + tiles(`name="Ladders"`, "1000 1000 0000") + objects("things", `<object type="oneway" x="32" y="16" width="32" height="3"/>`)
	level, err := read(t, layers, tiled.Options{Moves: nav.SideView})
	if err != nil {
		t.Fatal(err)
	}
	var got string
	for cell := range 8 {
		got += string(".=H"[level.Grid.Tile(cell%4, cell/4)])
	}
	if got != "H...H.==" {
		t.Errorf("got %q", got)
	}
}
