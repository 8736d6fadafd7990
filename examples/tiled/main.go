// Command tiled plays a level that was made in the Tiled map editor, and prints where everyone is once a second.
//
//	go run ./examples/tiled [LEVEL.tmx]
//
// The level's trees are the files NAME.json beside it.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	tmx "github.com/lafriks/go-tiled"

	"github.com/thicket/thicket/bt"
	"github.com/thicket/thicket/ecs/leaves"
	"github.com/thicket/thicket/plain"
	"github.com/thicket/thicket/tiled"
)

type person struct {
	name string
	x, y float64
}

var persons = plain.NewKind("Person", func(p *person) (x, y *float64) { return &p.x, &p.y })

func load(path string) (ai *plain.AI, people []*person, err error) {
	m, err := tmx.LoadFile(path)
	if err != nil {
		return nil, nil, err
	}
	catalog, folder := leaves.Catalog(), os.DirFS(filepath.Dir(path))
	level, err := tiled.Read(m, tiled.Options{
		Tree: func(name string) (*bt.Tree, error) { return catalog.Load(folder, name+".json") },
	})
	if err != nil {
		return nil, nil, err
	}

	ai = plain.New(plain.Options{Level: level.Grid})
	for _, o := range level.Objects {
		if o.Tree != nil {
			p := &person{o.Name, o.Position.X, o.Position.Y}
			persons.Add(ai, p, plain.Spec{Tree: o.Tree, Name: o.Name, Avoid: true,
				Speed: o.Number("speed"), Radius: o.Number("radius")})
			people = append(people, p)
		}
	}
	level.AddPlaces(ai.World)
	return ai, people, nil
}

func main() {
	path := "examples/tiled/level/keep.tmx"
	if len(os.Args) > 1 {
		path = os.Args[1]
	}
	ai, people, err := load(path)
	if err != nil {
		log.Fatalf("%s: %v", path, err)
	}
	defer ai.Close()
	for second := 1; second <= 10; second++ {
		for range 60 {
			ai.Update()
		}
		for _, p := range people {
			fmt.Printf("%2d s  %-8s %-8s %3.0f, %3.0f\n", second, p.name, ai.Action(p), p.x, p.y)
		}
	}
}
