// Command tiled plays a level that was made in the Tiled map editor, and prints where everyone is once a second.
//
//	go run . [LEVEL.tmx]
//
// The level's trees are the files NAME.json beside it.
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/yohamta/donburi"

	"github.com/thicket/thicket/components"
)

func main() {
	path := filepath.Join("level", "keep.tmx")
	if len(os.Args) > 1 {
		path = os.Args[1]
	}
	if err := play(os.Stdout, path); err != nil {
		log.Fatal(err)
	}
}

func play(out io.Writer, path string) error {
	ai, err := load(donburi.NewWorld(), path)
	if errors.Is(err, io.EOF) {
		return fmt.Errorf("%s: the file holds no map", path)
	} else if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	defer ai.Close()
	for second := 1; second <= 10; second++ {
		for range 60 {
			ai.Step(time.Second / 60)
		}
		for entry := range components.Brain.Iter(ai.Donburi()) {
			at := components.Position.Get(entry)
			if _, err := fmt.Fprintf(out, "%2d s  %-8s %-8s %3.0f, %3.0f\n", second, *components.Name.Get(entry), ai.Action(entry.Entity()), at.X, at.Y); err != nil {
				return err
			}
		}
	}
	return nil
}
